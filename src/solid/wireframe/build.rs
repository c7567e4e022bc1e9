//! Pairs a mesh's edges, and decides which of its triangles bound a solid.

use super::walls::mark_walls;
use super::{Edge, Faces, NONE, Point, Wireframe};
use crate::Result;
use crate::memory::{try_filled, try_grow, try_with_capacity};
use crate::mesh::Mesh;
use crate::spatial::DisjointSets;
use glam::DVec3;

/// A shell is a solid if its holes have no more than this share of its area.
const SMALL_HOLES: f64 = 0.05;

impl Wireframe {
    /// With `span_all_holes`, a shell is a solid however large its holes are.
    pub(crate) fn of_mesh(mesh: &Mesh, span_all_holes: bool) -> Result<(Self, Faces)> {
        let (weld, void) = (mesh.try_weld_ids()?, mesh.triangles.len() as u32);
        let mut frame = Self { points: try_with_capacity(weld.len())?, edges: Vec::new() };
        let mut numbers = try_filled(NONE, weld.len())?;
        let mut triangles = try_with_capacity(mesh.triangles.len())?;
        let mut sheets = try_filled(true, void as usize + 1)?;
        for (triangle, face) in mesh.triangles.iter().zip(0u32..) {
            let [a, b, c] = triangle.map(|vertex| weld[vertex as usize]);
            if a == b || b == c || c == a {
                continue;
            }
            let mut number = |vertex: u32| {
                let number = &mut numbers[vertex as usize];
                if *number == NONE {
                    *number = frame.points.len() as u32;
                    let position = mesh.positions[vertex as usize].as_dvec3();
                    frame.points.push(Point { position, between: [vertex; 2] });
                }
                *number
            };
            triangles.push((face, [number(a), number(b), number(c)]));
            sheets[face as usize] = false;
        }
        frame.add_edges(&triangles)?;
        let is_open = frame.edges.iter().any(|edge| edge.faces[1] == NONE);
        if is_open && mark_walls(&frame, &triangles, &mut sheets)? {
            frame.edges.clear();
            let (walls, others): (Vec<_>, Vec<_>) =
                triangles.iter().partition(|triangle| sheets[triangle.0 as usize]);
            frame.add_edges(&others)?;
            frame.add_edges(&walls)?;
        }

        let (shell_of_point, count) = frame.groups();
        let mut faces = Faces { void, sheets, shells: numbers };
        for (point, shell) in frame.points.iter().zip(shell_of_point) {
            faces.shells[point.between[0] as usize] = shell;
        }
        if is_open {
            frame.span_holes(&triangles, count, span_all_holes, &mut faces);
        }
        Ok((frame, faces))
    }

    /// Twice the area of a triangle of points, along its normal.
    pub(super) fn area_of(&self, corners: [u32; 3]) -> DVec3 {
        let [a, b, c] = corners.map(|corner| self.position(corner));
        (b - a).cross(c - a)
    }

    /// An edge that finds no partner is left with [`NONE`] for its second face.
    fn add_edges(&mut self, triangles: &[(u32, [u32; 3])]) -> Result<()> {
        // Each bucket lists the edges that still wait for a partner.
        let mut buckets = try_filled(NONE, triangles.len().next_power_of_two())?;
        let mut older = try_filled(NONE, self.edges.len())?;
        try_grow(&mut self.edges, triangles.len() * 3 / 2 + 3)?;
        try_grow(&mut older, triangles.len() * 3 / 2 + 3)?;
        for &(face, [a, b, c]) in triangles {
            try_grow(&mut self.edges, 3)?;
            try_grow(&mut older, 3)?;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let key = u64::from(from.min(to)) << 32 | u64::from(from.max(to));
                let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
                let bucket = hash as usize & (buckets.len() - 1);
                let (mut newer, mut at) = (NONE, buckets[bucket]);
                let is_other = |edge: &Edge| edge.ends != [to, from] && edge.ends != [from, to];
                while self.edges.get(at as usize).is_some_and(is_other) {
                    (newer, at) = (at, older[at as usize]);
                }
                match self.edges.get_mut(at as usize).filter(|edge| edge.ends[0] == to) {
                    Some(partner) => {
                        partner.faces[1] = face;
                        let rest = older[at as usize];
                        *older.get_mut(newer as usize).unwrap_or(&mut buckets[bucket]) = rest;
                    }
                    None => {
                        let number = self.edges.len() as u32;
                        older.push(std::mem::replace(&mut buckets[bucket], number));
                        self.edges.push(Edge { ends: [from, to], faces: [face, NONE] });
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives each hole in a solid a face, and turns the shells that are too open into sheets.
    fn span_holes(
        &mut self,
        triangles: &[(u32, [u32; 3])],
        shell_count: usize,
        span_all: bool,
        faces: &mut Faces,
    ) {
        let is_rim = |edge: &&Edge| edge.faces[1] == NONE && !faces.is_sheet(edge.faces[0]);
        let mut holes = DisjointSets::new(self.points.len());
        self.edges.iter().filter(is_rim).for_each(|edge| holes.join(edge.ends[0], edge.ends[1]));
        let hole_of = holes.roots();
        let mut hole_areas = vec![DVec3::ZERO; hole_of.len()];
        for &Edge { ends: [from, to], .. } in self.edges.iter().filter(is_rim) {
            let hole = hole_of[from as usize];
            hole_areas[hole as usize] += self.area_of([hole, from, to]);
        }
        let mut allowances = vec![0.0; shell_count];
        let shell_of = |point: u32| faces.shell_of(&self.points[point as usize]) as usize;
        for &(_, corners) in triangles {
            allowances[shell_of(corners[0])] += SMALL_HOLES * self.area_of(corners).length();
        }
        for (area, hole) in hole_areas.iter().zip(0..) {
            allowances[shell_of(hole)] -= area.length();
        }
        let is_too_open = |(_, corners): &&(u32, [u32; 3])| allowances[shell_of(corners[0])] < 0.0;
        let loose = triangles.iter().filter(is_too_open).filter(|_| !span_all);
        for face in loose.map(|triangle| triangle.0).collect::<Vec<_>>() {
            faces.sheets[face as usize] = true;
        }

        let mut face_of_hole = vec![NONE; hole_of.len()];
        for edge in self.edges.iter_mut().filter(|edge| edge.faces[1] == NONE) {
            let face = &mut face_of_hole[hole_of[edge.ends[0] as usize] as usize];
            let is_sheet = faces.is_sheet(edge.faces[0]);
            if !is_sheet && *face == NONE {
                *face = faces.first_cap();
                faces.sheets.push(false);
            }
            edge.faces[1] = if is_sheet { faces.void } else { *face };
        }
    }
}
