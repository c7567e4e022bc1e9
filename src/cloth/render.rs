//! What the host draws: vertices with normals and tangents, and the triangles between them.

use super::normals::{Sums, find_normals};
use super::object::Cloth;
use super::surface::Triangle;
use crate::geometry::wide::unit;
use crate::zone::Zone;
use glam::{Vec2, Vec3, Vec4};

/// A render vertex, in the cloth's space.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::NoUninit)]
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
        self.surface.triangles.iter().enumerate().map(|(number, it)| {
            let is_drawn = it.is_alive || self.surface.back_face(number as u32).is_some();
            if is_drawn { it.vertices } else { [it.vertices[0]; 3] }
        })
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
        let _zone = Zone::ReadCloth.enter();
        let mut sums = (shading >= Shading::Normals).then(|| self.scratch.0.lock());
        if let Some(sums) = &mut sums {
            find_normals(&self.surface, &self.particles.shown, &mut sums.normals);
            self.mark_back_vertices(&mut sums.is_back);
            if shading == Shading::Tangents {
                self.sum_tangents(sums);
            }
        }
        let mut chunk = [ClothVertex::default(); CHUNK];
        for (first, vertices) in (0..).step_by(CHUNK).zip(self.surface.vertices.chunks(CHUNK)) {
            for (index, (out, vertex)) in chunk.iter_mut().zip(vertices).enumerate() {
                (out.position, out.uv) =
                    (self.particles.shown[vertex.particle as usize].position, vertex.uv);
                let Some(sums) = &sums else { continue };
                out.normal = sums.normals[vertex.particle as usize].position;
                if sums.is_back.get(first + index) == Some(&true) {
                    out.normal = -out.normal;
                }
                if shading == Shading::Tangents {
                    out.tangent = tangent_across(out.normal, sums.tangents[first + index]);
                }
            }
            visit(first, &chunk[..vertices.len()]);
        }
    }

    fn back_faces(&self) -> impl Iterator<Item = &Triangle> {
        self.surface.backs.iter().map(|back| &self.surface.triangles[back.triangle as usize])
    }

    fn front_faces(&self) -> impl Iterator<Item = &Triangle> {
        self.surface.triangles.iter().filter(|triangle| triangle.is_alive)
    }

    /// A vertex that both sides share has the front's normal.
    fn mark_back_vertices(&self, is_back: &mut Vec<bool>) {
        is_back.clear();
        if !self.surface.backs.is_empty() {
            is_back.resize(self.vertex_count(), true);
            let vertices = self.front_faces().flat_map(|triangle| triangle.vertices);
            vertices.for_each(|vertex| is_back[vertex as usize] = false);
        }
    }

    fn sum_tangents(&self, Sums { tangents, is_back, .. }: &mut Sums) {
        tangents.clear();
        tangents.resize(self.vertex_count(), Vec4::ZERO);
        let apart =
            self.back_faces().filter(|it| it.vertices.iter().any(|&at| is_back[at as usize]));
        for triangle in self.front_faces().chain(apart) {
            let [a, b, c] = triangle.particles.map(|at| self.particles.shown[at as usize].position);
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
    let tangent = unit(across).unwrap_or_else(|| normal.any_orthonormal_vector());
    tangent.extend(if rough.w < 0.0 { -1.0 } else { 1.0 })
}
