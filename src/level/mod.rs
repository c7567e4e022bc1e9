//! Levels: colliders from scenes, caves from maps, and the outlines of meshes.

pub(crate) mod cave;
pub(crate) mod colliders;
mod outline;

pub use cave::{Cave, CaveChunk, CaveMap, CaveOptions, GeneratorOptions, MapRect};
pub use colliders::{
    Collider, Decompose, Form, Level, LevelOptions, Marks, Node, Pose, Shape, Space,
};
pub use outline::{Outline, Outlines};
