//! One of the meshes that a compound is made of.

use crate::mesh::Mesh;
use glam::DAffine3;
use std::sync::Arc;

/// A mesh, and where it belongs in a compound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Rigid or skinned, with a layout and materials of its own.
    pub mesh: Arc<Mesh>,
    /// From the mesh's space to the compound's, in the bind pose.
    pub transform: DAffine3,
    /// The joint that an attachment rides. It takes the place of any skin that the mesh has.
    pub joint: Option<u32>,
    /// The compound's joint for each of the mesh's. If it is empty they are the same.
    pub joint_map: Vec<u32>,
    /// For the host's use.
    pub name: String,
}

impl Part {
    /// A part that is in the compound's space already.
    pub fn new(mesh: Arc<Mesh>) -> Self {
        let (joint, joint_map, name) = Default::default();
        Self { mesh, transform: DAffine3::IDENTITY, joint, joint_map, name }
    }
}
