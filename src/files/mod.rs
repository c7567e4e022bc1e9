//! Reads and writes model and map files.

mod gltf;
mod heightmap;
mod image;
mod level;
mod map;
mod materials;
mod model;
mod obj;
mod rays;
mod read;
mod source;
mod text;

pub use gltf::{ReadBuffer, encode_glb};
pub use heightmap::{Heightmap, HeightmapOptions, read_heightmap};
pub use level::{LevelFile, read_level};
pub use map::{MapOptions, decode_map, read_map};
pub use materials::{Materials, NO_MATERIAL};
pub use model::{Model, ReadOptions};
pub use obj::{ObjFiles, encode_level_obj, encode_obj};
pub use rays::read_rays;
pub use read::{read_model, read_model_in_pose};
use source::read_bytes;
