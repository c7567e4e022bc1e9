//! What the host draws: vertices with normals and tangents, and the triangles between them.

use super::Cloth;
use super::normals::find_normals;
use super::points::Point;
use super::room::reserve_up_to;
use crate::memory::heap_bytes;
use glam::{Vec2, Vec3, Vec4};
use parking_lot::Mutex;

/// A render vertex, in the cloth's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct ClothVertex {
    /// Where it is.
    pub position: Vec3,
    /// Of unit length, and smooth across UV seams.
    pub normal: Vec3,
    /// Of unit length, along increasing U; then the bitangent's sign.
    pub tangent: Vec4,
    /// The mesh's first UV set, or zero.
    pub uv: Vec2,
}

/// How much of a [`ClothVertex`] is worked out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shading {
    Positions,
    Normals,
    Tangents,
}

#[derive(Default)]
struct Sums {
    normals: Vec<Point>,
    /// For each vertex, the direction of U and a vote on the sign.
    tangents: Vec<Vec4>,
}

/// Memory that reading reuses. Readers of one cloth take turns with it.
#[derive(Default)]
pub(super) struct Scratch(Mutex<Sums>);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    pub(super) fn reserve(&mut self, particles: usize, vertices: usize) {
        let sums = self.0.get_mut();
        reserve_up_to(&mut sums.normals, particles);
        reserve_up_to(&mut sums.tangents, vertices);
    }

    pub(super) fn bytes(&self) -> usize {
        let sums = self.0.lock();
        heap_bytes(&sums.normals) + heap_bytes(&sums.tangents)
    }
}

/// Vertices that are handed over at a time: few enough for the stack and the nearest cache.
pub(super) const CHUNK: usize = 128;

impl Cloth {
    /// Replaces `vertices` with the cloth's render vertices.
    pub fn read_vertices(&self, vertices: &mut Vec<ClothVertex>) {
        vertices.clear();
        self.shade(Shading::Tangents, &mut |_, chunk| vertices.extend_from_slice(chunk));
    }

    /// The triangles, over render vertices and in the standard winding. One that was removed keeps
    /// its place, with one vertex three times.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> + Clone {
        let triangles = self.surface.triangles.iter();
        triangles.map(|it| if it.is_alive { it.vertices } else { [it.vertices[0]; 3] })
    }

    /// Each render vertex's particle.
    pub fn vertex_particles(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.surface.vertices.iter().map(|vertex| vertex.particle)
    }

    /// For each render vertex, the vertex of the original mesh whose other attributes it has.
    pub fn vertex_origins(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.surface.vertices.iter().map(|vertex| vertex.origin)
    }

    /// For each triangle, its number in the original mesh.
    pub fn triangle_origins(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.surface.triangles.iter().map(|triangle| triangle.origin)
    }

    /// Calls `visit` with each run of render vertices and the number of its first.
    pub(crate) fn shade(&self, shading: Shading, visit: &mut dyn FnMut(usize, &[ClothVertex])) {
        let mut sums = (shading >= Shading::Normals).then(|| self.scratch.0.lock());
        if let Some(sums) = &mut sums {
            find_normals(&self.surface, &self.current, &mut sums.normals);
            if shading == Shading::Tangents {
                self.sum_tangents(&mut sums.tangents);
            }
        }
        let mut chunk = [ClothVertex::default(); CHUNK];
        for (first, vertices) in (0..).step_by(CHUNK).zip(self.surface.vertices.chunks(CHUNK)) {
            for (index, (out, vertex)) in chunk.iter_mut().zip(vertices).enumerate() {
                (out.position, out.uv) =
                    (self.current[vertex.particle as usize].position, vertex.uv);
                let Some(sums) = &sums else { continue };
                out.normal = sums.normals[vertex.particle as usize].position;
                if shading == Shading::Tangents {
                    out.tangent = tangent_across(out.normal, sums.tangents[first + index]);
                }
            }
            visit(first, &chunk[..vertices.len()]);
        }
    }

    /// Runs `work` with each particle's normal.
    pub(super) fn with_normals(&self, work: impl FnOnce(&[Point])) {
        let mut sums = self.scratch.0.lock();
        find_normals(&self.surface, &self.current, &mut sums.normals);
        work(&sums.normals);
    }

    fn sum_tangents(&self, tangents: &mut Vec<Vec4>) {
        tangents.clear();
        tangents.resize(self.vertex_count(), Vec4::ZERO);
        for triangle in self.surface.triangles.iter().filter(|triangle| triangle.is_alive) {
            let [a, b, c] = triangle.particles.map(|at| self.current[at as usize].position);
            let [u, v, w] = triangle.vertices.map(|at| self.surface.vertices[at as usize].uv);
            let sign = 1f32.copysign((v - u).perp_dot(w - u));
            let tangent = ((b - a) * (w.y - u.y) - (c - a) * (v.y - u.y)).extend(1.0) * sign;
            triangle.vertices.iter().for_each(|&vertex| tangents[vertex as usize] += tangent);
        }
    }
}

/// The unit tangent nearest to `rough` that is at right angles to `normal`.
pub(super) fn tangent_across(normal: Vec3, rough: Vec4) -> Vec4 {
    let across = rough.truncate() - normal * normal.dot(rough.truncate());
    let tangent = across.try_normalize().unwrap_or_else(|| normal.any_orthonormal_vector());
    tangent.extend(if rough.w < 0.0 { -1.0 } else { 1.0 })
}
