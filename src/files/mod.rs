//! Reads and writes model and map files.

mod compound;
mod format;
mod gltf;
mod heightmap;
mod image;
mod level;
mod losses;
mod map;
mod materials;
mod model;
mod obj;
mod provenance;
mod read;
mod scene_file;
mod source;
mod stored;
mod text;

pub use compound::read_compound;
pub use format::Format;
pub use gltf::{Player, encode_glb};
pub use heightmap::{Heightmap, HeightmapOptions, RawSample, read_heightmap};
pub use level::read_level;
pub use losses::losses;
pub use map::{MapOptions, decode_map, read_map};
pub use materials::{Materials, NO_MATERIAL};
pub use model::{Model, ReadOptions};
pub use obj::{ObjFiles, encode_level_obj, encode_obj};
pub use read::{read_model, read_model_from, read_model_in_pose};
pub use scene_file::LevelFile;
pub use source::{ReadBuffer, read_bytes};
pub use stored::encode_kerf;
pub use text::{decode_text, quote};
