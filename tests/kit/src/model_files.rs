//! Real models, read by Kerf's own file readers.

use crate::assets::asset;
use crate::model::Model;
use kerf::ffi::KerfSection;
use kerf::files::{ReadOptions, read_model};
use kerf::glam::{Vec2, Vec3, Vec4};
use kerf::mesh::{Attribute, Mesh};

/// An asset such as `meshes/spot.obj` in world space, or `None`, recorded as a skip.
pub fn load(name: &str) -> Option<Model> {
    Some(Model::from_mesh(&load_mesh(name)?))
}

/// As [`load`], as the library's own mesh, with every attribute that the file has.
pub fn load_mesh(name: &str) -> Option<Mesh> {
    Some(read_model(&asset(name)?, &ReadOptions::default()).unwrap().mesh)
}

impl Model {
    /// Attributes that the mesh lacks are made up as in [`Self::new`].
    pub fn from_mesh(mesh: &Mesh) -> Self {
        let mut model = Self::new(mesh.positions().iter().copied(), mesh.triangles().to_vec());
        let values = |attribute| mesh.attribute(attribute).into_iter().flatten();
        for (vertex, normal) in model.vertices.iter_mut().zip(values(Attribute::Normal)) {
            vertex.normal = Vec3::from_slice(normal).normalize();
            vertex.tangent = vertex.normal.any_orthonormal_vector().extend(1.0);
        }
        for (vertex, tangent) in model.vertices.iter_mut().zip(values(Attribute::Tangent)) {
            vertex.tangent = Vec4::from_slice(tangent);
        }
        for (vertex, uv) in model.vertices.iter_mut().zip(values(Attribute::Uv(0))) {
            vertex.uv = Vec2::from_slice(uv);
        }
        model.sections.extend(mesh.sections().iter().map(|section| KerfSection {
            first_index: 3 * section.triangles.start,
            index_count: 3 * section.triangles.len() as u32,
            material: section.material,
            ..Default::default()
        }));
        model
    }
}
