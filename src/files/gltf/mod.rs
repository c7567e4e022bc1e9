//! glTF 2.0, as JSON or GLB.
//!
//! A [`Document`] parses the JSON and nothing else. Buffers, views and accessors are read when
//! something asks for them, so a caller that wants positions pays for positions.

mod accessor;
mod animation;
mod appearance;
mod container;
mod document;
mod draco;
mod extensions;
mod json;
mod level;
mod meshopt;
mod model;
mod nodes;
mod parts;
mod player;
mod pose;
mod primitive;
mod provenance;
mod schema;
mod shading;
mod uri;
mod verbatim;
mod write;
mod write_data;
mod write_skin;

use document::Document;
pub(super) use level::read_level;
pub(super) use model::read_model;
pub(super) use parts::read_parts;
pub use player::Player;
pub use write::encode_glb;
