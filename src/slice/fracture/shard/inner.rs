//! Fills the faces that a piece has on its cell's walls.

use super::{Mason, Wall};
use crate::geometry::{Aabb, Side};
use crate::slice::CapSection;
use crate::slice::cap::{noise_within, places_in};
use crate::slice::fracture::contacts::Patch;
use crate::slice::outline::Outline;
use crate::slice::triangulate::triangulate;
use crate::solid::wireframe::{Faces, NONE, Wireframe};
use glam::DVec3;

/// Marks a number that a point has in an outline, and not yet as a vertex.
const TRACED: u32 = 1 << 31;

impl Mason<'_> {
    pub(super) fn fill_cap(
        &mut self,
        frame: &Wireframe,
        faces: &Faces,
        wall: &Wall,
        cap: u32,
        patches: &mut Vec<Patch>,
    ) {
        let (edges, first) = (&self.inner_edges[cap as usize], self.inner_triangles.len());
        if edges.is_empty() {
            return;
        }
        let noise = noise_within(&self.mesh.bounds);
        if fan(frame, faces, edges, wall.plane.normal(), noise, &mut self.inner_triangles) {
            patches.extend(patch(frame, wall, noise, edges.iter().copied()));
        } else {
            self.sweep(frame, faces, wall, cap, noise, patches);
        }
        match self.options.cap.section {
            CapSection::None => self.inner_triangles.clear(),
            _ => self.add_cap_vertices(frame, wall, cap, first),
        }
    }

    fn sweep(
        &mut self,
        frame: &Wireframe,
        faces: &Faces,
        wall: &Wall,
        cap: u32,
        noise: f32,
        patches: &mut Vec<Patch>,
    ) {
        let points = &mut self.inner_points;
        points.clear();
        let mut number = |point: u32| {
            let seen = &mut self.made[point as usize].inner;
            if seen.0 != cap | TRACED {
                *seen = (cap | TRACED, points.len() as u32);
                points.push(point);
            }
            seen.1
        };
        let edges = self.inner_edges[cap as usize].iter().map(|edge| edge.map(&mut number));
        let edges: Vec<_> = edges.collect();

        let offsets = points.iter().map(|&point| frame.position(point) - frame.position(points[0]));
        let places = places_in(wall.plane.normal(), offsets);
        let loops = Outline::trace(edges, &places).closed;
        let point_of = |number: u32| points[number as usize];
        for ring in loops.iter() {
            let onward = ring.iter().cycle().skip(1);
            let edges = ring.iter().zip(onward).map(|(&from, &to)| [from, to].map(point_of));
            patches.extend(patch(frame, wall, noise, edges));
        }
        let mut shell_of = |number: u32| faces.shell_of(&frame.points[point_of(number) as usize]);
        let triangles = triangulate(&loops, &places, noise, &mut shell_of);
        self.inner_triangles.extend(triangles.iter().map(|triangle| triangle.map(point_of)));
    }

    /// Replaces the points in the triangles from `first` on by vertices of the cap's own.
    fn add_cap_vertices(&mut self, frame: &Wireframe, wall: &Wall, cap: u32, first: usize) {
        let (layout, first_vertex) = (&self.mesh.layout, self.positions.len());
        let width = layout.width();
        for corner in self.inner_triangles[first..].as_flattened_mut() {
            let (made, point) = (&mut self.made[*corner as usize], &frame.points[*corner as usize]);
            if made.inner.0 != cap {
                made.inner = (cap, self.positions.len() as u32);
                self.positions.push(point.position.as_vec3());
                match made.outer[0].1 {
                    NONE => self.rows.extend_from_slice(self.mesh.row(point.between[0])),
                    rim => self
                        .rows
                        .extend_from_within(rim as usize * width..(rim as usize + 1) * width),
                }
            }
            *corner = made.inner.1;
        }
        if width > 0 {
            // Both cells paint from one plane, so their UVs match.
            let is_front = wall.cells.is_some_and(|[own, other]| own > other);
            let side = if is_front { Side::Front } else { Side::Back };
            let rows = &mut self.rows[first_vertex * width..];
            let painter = self.style.painter(&wall.plane.facing_out_of(side));
            painter.paint(side, layout, &self.positions[first_vertex..], rows);
        }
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
    let (origin, shell) = (frame.position(hub), faces.shell_of(point(hub)));
    for &[from, to] in edges.iter().filter(|edge| !edge.contains(&hub)) {
        let [a, b] = [from, to].map(|end| frame.position(end) - origin);
        let least = f64::from(noise) * (a.abs() + b.abs()).element_sum();
        if a.cross(b).dot(normal) <= least || faces.shell_of(point(from)) != shell {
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
        let [a, b] = edge.map(|end| frame.position(end) - origin);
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
