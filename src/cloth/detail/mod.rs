//! Carries a detailed mesh on a coarse cloth.
//!
//! Each vertex is skinned to the three particles of its nearest triangle. Half of its way from each
//! follows that particle's own deformation, which rounds the surface so that the coarse triangles
//! do not show (James, "Phong deformation", 2020).

mod bones;
mod cuts;
mod mesh;
mod store;

pub use mesh::Detail;
