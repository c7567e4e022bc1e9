//! Fills the faces that a piece has on its cell's walls.

use super::builder::{Made, ShardBuilder, point_at};
use crate::geometry::{Aabb, tolerance};
use crate::mesh::groups::Group;
use crate::mesh::{Blend, Role};
use crate::slice::fracture::contacts::Patch;
use crate::slice::wall::Wall;
use crate::solid::polygon::{Outline, Untangled, places_in, triangulate, untangle};
use crate::solid::wireframe::{Faces, NONE, Point, Wireframe};
use glam::DVec3;
use std::hint::select_unpredictable;

impl ShardBuilder<'_> {
    pub(super) fn fill_cap(
        &mut self,
        frame: &Wireframe,
        faces: &Faces,
        wall: &Wall,
        cap: u32,
        patches: &mut Vec<Patch>,
    ) {
        let (mut all, first) =
            (std::mem::take(&mut self.inner_edges[cap as usize]), self.caps.triangles.len());
        let layer_of = |edge: &[u32; 2]| faces.origin_of(&frame.points[edge[0] as usize]).layer;
        let (noise, has_layers) = (tolerance::cap_noise(&self.mesh.bounds), self.has_layers);
        if has_layers {
            all.sort_by_cached_key(layer_of);
        }
        for edges in all.chunk_by(|a, b| !has_layers || layer_of(a) == layer_of(b)) {
            if fan(frame, faces, edges, wall.plane.normal(), noise, &mut self.caps.triangles) {
                patches.extend(patch(frame, wall, noise, edges.iter().copied()));
            } else {
                self.sweep(frame, edges, (wall, cap), noise, patches);
            }
            let layer = layer_of(&edges[0]);
            match self.cap_section {
                Some(section) => {
                    self.caps.end_run(Group { section, role: layer.cap_role(), layer })
                }
                None => self.lids.triangles.append(&mut self.caps.triangles),
            }
            self.lids.end_run(Group::lids(layer));
        }
        self.inner_edges[cap as usize] = all;
        if self.caps.triangles.len() > first {
            self.add_cap_vertices(frame, faces, wall, cap, first);
        }
    }

    fn sweep(
        &mut self,
        frame: &Wireframe,
        edges: &[[u32; 2]],
        (wall, cap): (&Wall, u32),
        noise: f32,
        patches: &mut Vec<Patch>,
    ) {
        let points = &mut self.inner_points;
        points.clear();
        let mut number = |point: u32| {
            let seen = &mut self.made[point as usize].traced;
            if seen.0 != cap {
                *seen = (cap, points.len() as u32);
                points.push(point);
            }
            seen.1
        };
        let edges: Vec<_> = edges.iter().map(|edge| edge.map(&mut number)).collect();

        let offsets = points.iter().map(|&point| frame.position(point) - frame.position(points[0]));
        let places = places_in(wall.plane.normal(), offsets);
        let loops = Outline::trace(&edges, &places).closed;
        let point_of = |number: u32| points[number as usize];
        for ring in loops.iter() {
            let onward = ring.iter().cycle().skip(1);
            let edges = ring.iter().zip(onward).map(|(&from, &to)| [from, to].map(point_of));
            patches.extend(patch(frame, wall, noise, edges));
        }
        let filled = triangulate(loops.iter(), &places, noise);
        let Untangled { triangles, turned, crossings, .. } =
            untangle(filled, loops.iter(), &places, noise, false);
        for Blend { ends, t } in crossings {
            let [from, to] = ends.map(|end| frame.points[points[end as usize] as usize]);
            let position = from.position.lerp(to.position, t.into());
            points.push(self.made.len() as u32);
            self.made.push(Made::NOTHING);
            self.crossings.push(Point { position, ..if t < 0.5 { from } else { to } });
        }
        let at_points = |triangle: [u32; 3]| triangle.map(|number| points[number as usize]);
        self.caps.triangles.extend(triangles.into_iter().map(at_points));
        if !turned.is_empty() {
            let list = if self.surface.has(Role::Lid) { &mut self.lids } else { &mut self.caps };
            list.triangles.extend(turned.into_iter().map(at_points));
        }
    }

    /// Replaces the points in the triangles from `first` on by vertices of the cap's own.
    fn add_cap_vertices(
        &mut self,
        frame: &Wireframe,
        faces: &Faces,
        wall: &Wall,
        cap: u32,
        first: usize,
    ) {
        let first_vertex = self.positions.len();
        for corner in self.caps.triangles[first..].as_flattened_mut() {
            let (made, point) =
                (&mut self.made[*corner as usize], point_at(frame, &self.crossings, *corner));
            if made.inner.0 != cap {
                made.inner = (cap, self.positions.len() as u32);
                self.positions.push(point.position.as_vec3());
                let is_own = made.outer[0].1 != NONE;
                let (own, origin) = (made.outer[0].1, faces.origin_of(point).vertex);
                self.rims.push((select_unpredictable(is_own, own, origin), is_own));
            }
            *corner = made.inner.1;
        }
        let (side, painter) = wall.painter(&self.style);
        self.coats.push((first_vertex..self.positions.len(), side, painter));
    }
}

/// Fills a cap from one of its corners, if that sees all its edges. Most are that simple.
fn fan(
    frame: &Wireframe,
    faces: &Faces,
    edges: &[[u32; 2]],
    normal: DVec3,
    noise: f32,
    triangles: &mut Vec<[u32; 3]>,
) -> bool {
    let point = |number: u32| &frame.points[number as usize];
    // The latest edges are those along the cell's own, which are long.
    let (hub, first) = (edges[edges.len() - 1][0], triangles.len());
    let (origin, shell) = (frame.position(hub), faces.origin_of(point(hub)).shell);
    for &[from, to] in edges.iter().filter(|edge| !edge.contains(&hub)) {
        let (a, b) = (frame.position(from) - origin, frame.position(to) - origin);
        let least = f64::from(noise) * (a.abs() + b.abs()).element_sum();
        if a.cross(b).dot(normal) <= least || faces.origin_of(point(from)).shell != shell {
            triangles.truncate(first);
            return false;
        }
        triangles.push([hub, from, to]);
    }
    true
}

/// Measures an outline, if it is wider than rounding and lies between two cells.
fn patch(
    frame: &Wireframe,
    wall: &Wall,
    noise: f32,
    edges: impl Iterator<Item = [u32; 2]>,
) -> Option<Patch> {
    let (mut edges, normal) = (edges.peekable(), wall.plane.normal());
    let (cells, origin) = (wall.cells?, frame.position(edges.peek()?[0]));
    let (mut area, mut moment, mut girth) = (0.0, DVec3::ZERO, 0.0);
    let mut bounds = Aabb::EMPTY;
    for edge in edges {
        bounds = bounds.including(frame.position(edge[0]).as_vec3());
        let (a, b) = (frame.position(edge[0]) - origin, frame.position(edge[1]) - origin);
        let share = a.cross(b).dot(normal);
        (area, moment) = (area + share, moment + (a + b) * share);
        girth += (b - a).abs().element_sum();
    }
    (area.abs() > 0.125 * f64::from(noise) * girth).then(|| Patch {
        cells,
        piece: Some(0),
        area: area / 2.0,
        center: origin + moment / (3.0 * area),
        normal: normal.as_vec3(),
        bounds: bounds.grown(4.0 * noise),
        corner: origin.as_vec3(),
    })
}
