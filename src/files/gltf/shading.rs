//! Gives a primitive the normals and tangents that glTF has a renderer work out. Left to itself it
//! could go without, but joined to primitives that have them it cannot.

use super::Document;
use super::schema::Primitive;
use crate::Result;
use crate::files::materials::uv_set_of;
use crate::memory::{try_collect, try_filled};
use crate::mesh::Attribute;
use crate::mesh::draft::Draft;
use bevy_mikktspace::{Geometry, Ops, TangentSpace, generate_tangents};

impl Document<'_> {
    pub(super) fn complete_shading(&self, part: &mut Draft, primitive: &Primitive) -> Result<()> {
        let corners = 3 * part.triangles.len();
        // At worst each corner becomes a vertex.
        let width: usize = part.streams.iter().map(|stream| stream.components).sum();
        let take_room = || self.take_bytes((4 * corners * (width + 32)) as u64);
        if part.stream(Attribute::Normal).is_none() {
            part.streams.retain(|stream| stream.attribute != Attribute::Tangent);
            if !self.shading.normals {
                return Ok(());
            }
            take_room()?;
            let flat = |corner: usize| {
                let [a, b, c] =
                    part.triangles[corner / 3].map(|at| part.positions[at as usize].as_dvec3());
                // Adding zero makes its two signs one.
                ((b - a).cross(c - a).normalize_or_zero().as_vec3() + 0.0).to_array()
            };
            let normals = try_collect(corners, (0..corners).map(flat))?;
            part.add_by_corner(Attribute::Normal, &normals)?;
        }
        if !self.shading.tangents || part.stream(Attribute::Tangent).is_some() {
            return Ok(());
        }
        let material = primitive.material.and_then(|it| self.root.materials.get(it as usize));
        let set = material.map_or(0, |it| uv_set_of(&it.normal_texture)).min(u8::MAX.into());
        if let Some((normals, uvs)) =
            part.stream(Attribute::Normal).zip(part.stream(Attribute::Uv(set as u8)))
        {
            take_room()?;
            let tangents = try_filled([0.0; 4], corners)?;
            let mut surface =
                Surface { part, normals: &normals.values, uvs: &uvs.values, tangents };
            // Its error has no values.
            let _ = generate_tangents(&mut surface);
            let tangents = surface.tangents;
            part.add_by_corner(Attribute::Tangent, &tangents)?;
        }
        Ok(())
    }
}

struct Surface<'a> {
    part: &'a Draft,
    normals: &'a [f32],
    uvs: &'a [f32],
    /// One for each corner.
    tangents: Vec<[f32; 4]>,
}

/// The same bits on every platform.
struct Portable;

impl Ops for Portable {
    fn sqrt(value: f32) -> f32 {
        value.sqrt()
    }

    fn acos(value: f32) -> f32 {
        libm::acosf(value)
    }
}

impl Surface<'_> {
    fn value<const N: usize>(&self, values: &[f32], face: usize, corner: usize) -> [f32; N] {
        let value = values.as_chunks().0[self.part.triangles[face][corner] as usize];
        value.map(|part: f32| if part.is_finite() { part } else { 0.0 })
    }
}

impl Geometry<Portable> for Surface<'_> {
    fn num_faces(&self) -> usize {
        self.part.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.value(crate::geometry::flatten(&self.part.positions), face, corner)
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.value(self.normals, face, corner)
    }

    /// A glTF bitangent points up the image, where V falls.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let [u, v] = self.value(self.uvs, face, corner);
        [u, 1.0 - v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[3 * face + corner] = space.map_or([0.0; 4], |it| it.tangent_encoded());
    }
}
