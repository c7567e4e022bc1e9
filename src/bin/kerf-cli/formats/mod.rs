//! The files that only the tool reads, so that no game ships their readers.

pub mod animation;
pub mod fbx;
pub mod heightmap;
pub mod rays;
