//! Levels: colliders from scenes, caves from maps, and the outlines of meshes.

pub(crate) mod cave;
mod outline;

pub use cave::{Cave, CaveChunk, CaveMap, CaveOptions, GeneratorOptions, MapRect};
pub use outline::{Outline, Outlines};
