//! Saved compounds as models, and models as saved compounds.

use super::materials::Materials;
use super::model::Model;
use crate::body::{Collider, Compound, CompoundBuilder, Material, Part};
use crate::convex::Hull;
use crate::mesh::{Mesh, Pose};
use crate::{Limits, Result};
use glam::Mat4;
use std::sync::Arc;

/// A joint that moves by less than this is where it was bound.
const AT_REST: f32 = 1e-4;

pub(super) fn read_model(bytes: &[u8], limits: &Limits) -> Result<Model> {
    let compound = Compound::load(bytes, limits)?;
    let mut materials = Materials { v_points_up: compound.v_points_up(), ..Materials::default() };
    for material in compound.materials() {
        materials.add(&material.name, material.color);
    }
    let mut hulls: Vec<_> = compound.colliders().iter().map(|it| it.hull.clone()).collect();
    let (mut mesh, mut warnings) = (compound.to_mesh()?, Vec::new());
    let pose = Pose::new(compound.joints().iter().map(|joint| joint.rest).collect());
    if pose.joints.iter().any(|joint| !joint.abs_diff_eq(Mat4::IDENTITY, AT_REST)) {
        mesh = mesh.posed(&pose)?;
        let has_hulls = !std::mem::take(&mut hulls).is_empty();
        warnings.extend(has_hulls.then(|| "its colliders were left out, as it is posed".into()));
    }
    Ok(Model { mesh, materials, warnings, hulls })
}

/// Saves a mesh and its colliders as a compound of one part. Of the materials it keeps the names
/// and the colours.
pub fn encode_kerf(
    mesh: Arc<Mesh>,
    hulls: &[Arc<Hull>],
    materials: &Materials,
    id: u64,
) -> Result<Vec<u8>> {
    let builder = CompoundBuilder {
        parts: vec![Part::new(mesh)],
        colliders: hulls.iter().map(|hull| Collider::new(hull.clone(), None)).collect(),
        materials: materials.summaries(),
        v_points_up: materials.v_points_up(),
        id,
        ..CompoundBuilder::default()
    };
    builder.build()?.save()
}

impl Materials {
    /// Their names and colours, which is what a compound keeps.
    pub(super) fn summaries(&self) -> Vec<Material> {
        let summary = |material| Material {
            name: self.name(material).unwrap_or_default().into(),
            color: self.color(material).unwrap_or([1.0; 4]),
        };
        (0..self.count()).map(summary).collect()
    }
}
