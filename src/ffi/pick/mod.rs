//! Picking: cameras, terrains, mesh trees, shapes and scenes.

mod ray;

mod camera;

mod terrain;

mod mesh_tree;

mod shape;

mod scene;

pub use camera::*;
pub use mesh_tree::*;
pub use ray::*;
pub use scene::*;
pub use shape::*;
pub use terrain::*;

/// cbindgen:ignore
mod cast;
