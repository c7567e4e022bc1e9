//! A whole model file as one mesh.

use super::Materials;
use crate::Limits;
use crate::convex::Hull;
use crate::mesh::Mesh;
use std::sync::Arc;

/// How files are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Sizes past which a file is refused.
    pub limits: Limits,
    /// Lets a file name others by an absolute path, or outside its own folder.
    pub allow_outside_paths: bool,
}

/// What a model file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// Every triangle, in world space and in the file's order. Skinned and morphed meshes are in
    /// their default pose. UVs are as the file has them.
    pub mesh: Mesh,
    /// What the sections' material numbers refer to.
    pub materials: Materials,
    /// What was left out, such as a missing texture, a line each.
    pub warnings: Vec<String>,
    /// The colliders of a `.kerf` file.
    pub hulls: Vec<Arc<Hull>>,
}
