//! The cloth's triangles as collision walks them. It is made anew after an edit.

use crate::cloth::points::Point;
use crate::cloth::surface::Surface;
use crate::geometry::{Aabb, tolerance};
use crate::memory::heap_bytes;

/// A triangle, and the corners and edges that it stands for: each belongs to just one triangle.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) corners: [u32; 3],
    /// A bit for each corner that it owns.
    pub(super) own_corners: u8,
    /// A bit for each edge that it owns. Edge `i` runs from corner `i` to the next.
    pub(super) own_edges: u8,
}

impl Face {
    #[inline]
    pub(super) fn edge(&self, index: usize) -> [u32; 2] {
        [self.corners[index], self.corners[(index + 1) % 3]]
    }
}

#[derive(Clone, Default)]
pub(super) struct Faces {
    /// The version of the surface that this was made from.
    pub(super) version: Option<u64>,
    pub(super) list: Vec<Face>,
    /// The rest shape, padded like the cloth's own points.
    pub(super) rest: Vec<Point>,
    /// For each particle, the radius of its share of the triangles around it.
    pub(super) radii: Vec<f32>,
    /// The mean length of an edge.
    pub(super) spacing: f32,
    /// The least distance that is worth keeping, given the size of the coordinates.
    pub(super) finest: f32,
    fan_starts: Vec<u32>,
    fans: Vec<u32>,
}

impl Faces {
    pub(super) fn rebuild(&mut self, surface: &Surface, padded_count: usize) {
        self.version = Some(surface.version());
        self.rest.clear();
        self.rest.resize(padded_count, Point::default());
        for (particle, point) in self.rest.iter_mut().enumerate().take(surface.particle_count()) {
            point.position = surface.rest_position(particle as u32);
        }
        self.list.clear();
        let face = |(_, corners)| Face { corners, own_corners: 0, own_edges: 0 };
        self.list.extend(surface.live_triangles().map(face));
        self.list_fans();
        self.assign_owners();
        self.measure();
    }

    /// The faces around a particle, ascending.
    pub(super) fn fan(&self, particle: u32) -> &[u32] {
        let starts = &self.fan_starts[particle as usize..];
        &self.fans[starts[0] as usize..starts[1] as usize]
    }

    fn list_fans(&mut self) {
        self.fan_starts.clear();
        self.fan_starts.resize(self.rest.len() + 1, 0);
        for corner in self.list.iter().flat_map(|face| face.corners) {
            self.fan_starts[corner as usize] += 1;
        }
        for particle in 1..self.fan_starts.len() {
            self.fan_starts[particle] += self.fan_starts[particle - 1];
        }
        self.fans.resize(self.list.len() * 3, 0);
        for (index, face) in self.list.iter().enumerate().rev() {
            for corner in face.corners {
                self.fan_starts[corner as usize] -= 1;
                self.fans[self.fan_starts[corner as usize] as usize] = index as u32;
            }
        }
    }

    fn assign_owners(&mut self) {
        for index in 0..self.list.len() {
            let mut face = self.list[index];
            for side in 0..3 {
                let [a, b] = face.edge(side);
                face.own_corners |= u8::from(self.fan(a)[0] as usize == index) << side;
                let (hub, rim) =
                    if self.fan(a).len() < self.fan(b).len() { (a, b) } else { (b, a) };
                let has_rim = |&&other: &&u32| self.list[other as usize].corners.contains(&rim);
                let first = self.fan(hub).iter().find(has_rim);
                face.own_edges |= u8::from(first == Some(&(index as u32))) << side;
            }
            self.list[index] = face;
        }
    }

    fn measure(&mut self) {
        self.radii.clear();
        self.radii.resize(self.rest.len(), 0.0);
        let (mut total, mut bounds) = (0.0, Aabb::EMPTY);
        for face in &self.list {
            let corners = face.corners.map(|corner| self.rest[corner as usize].position);
            let center = (corners[0] + corners[1] + corners[2]) / 3.0;
            let sides = [0, 1, 2].map(|i| corners[i].distance(corners[(i + 1) % 3]));
            for i in 0..3 {
                let reach = corners[i].distance(center).max(0.5 * sides[i].max(sides[(i + 2) % 3]));
                let radius = &mut self.radii[face.corners[i] as usize];
                *radius = radius.max(reach);
                total += f64::from(sides[i]);
                bounds = bounds.including(corners[i]);
            }
        }
        self.spacing = (total / (3 * self.list.len().max(1)) as f64) as f32;
        // The solver's origin stays within a few sizes of the cloth.
        let size = bounds.size().max_element();
        let extent = bounds.center().abs().max_element().min(2.0 * size) + size;
        self.finest = (extent * tolerance::CLOTH_GAP).max(self.spacing * 1e-3).max(1e-12);
    }

    pub(super) fn estimate_bytes(particles: u64, faces: u64) -> u64 {
        24 * particles + (size_of::<Face>() as u64 + 12) * faces
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.list)
            + heap_bytes(&self.rest)
            + heap_bytes(&self.radii)
            + heap_bytes(&self.fan_starts)
            + heap_bytes(&self.fans)
    }
}
