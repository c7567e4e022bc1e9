//! Reads and writes model and map files.

mod geometry;
mod gltf;
mod image;
mod map;
mod materials;
mod model;
mod obj;
mod source;
mod text;

pub use gltf::encode_glb;
pub use map::{MapOptions, decode_map, read_map};
pub use materials::{Materials, NO_MATERIAL};
pub use model::{Model, ReadOptions, read_model};
pub use obj::{ObjFiles, encode_obj};
pub use source::read_bytes;
