//! Turns what is left of a wireframe into a mesh.

mod builder;
mod inner;
mod outer;

pub(super) use builder::{ShardBuilder, Wall};
