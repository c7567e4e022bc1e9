//! Meshes: their handle, attributes and sections.

mod copy;
mod create;
mod pose;
mod read;
mod solidity;

pub use copy::*;
pub use create::*;
pub use pose::*;
pub use read::*;
pub use solidity::*;

use super::KerfStatus;
use super::runtime::pointers::choice;
use super::runtime::{Context, Handle, Kind, guard, handle};
use crate::Result;
use crate::error::ensure;
use crate::mesh::{Attribute, Mesh};
use std::sync::Arc;

/// An immutable triangle mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfMesh {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfMesh, Mesh, Kind::MESH);

impl KerfMesh {
    /// A new handle to `mesh`.
    pub(crate) fn adopt(context: &Arc<Context>, mesh: Arc<Mesh>) -> Result<Self> {
        let bytes = mesh.bytes();
        Self::register(context, mesh, bytes)
    }
}

/// What a vertex stream means, which decides how a cut blends it.
pub type KerfAttribute = u32;
/// Three components. Every mesh has it.
pub const KERF_ATTRIBUTE_POSITION: KerfAttribute = 0;
/// Three components, blended to unit length.
pub const KERF_ATTRIBUTE_NORMAL: KerfAttribute = 1;
/// Three components blended to unit length, and optionally the bitangent's sign.
pub const KERF_ATTRIBUTE_TANGENT: KerfAttribute = 2;
/// Three or four components.
pub const KERF_ATTRIBUTE_COLOR: KerfAttribute = 3;
/// Sets 0 to 7, of one to four components.
pub const KERF_ATTRIBUTE_UV: KerfAttribute = 4;
/// One to eight joint numbers, below 2^24. They are merged, never averaged.
pub const KERF_ATTRIBUTE_JOINTS: KerfAttribute = 5;
/// A weight for each of the joints.
pub const KERF_ATTRIBUTE_WEIGHTS: KerfAttribute = 6;
/// Sets 0 to 7, of one to four components that blend linearly.
pub const KERF_ATTRIBUTE_CUSTOM: KerfAttribute = 7;
/// Sets 0 to 7, of one to four integers that a new vertex takes from the nearer old one.
pub const KERF_ATTRIBUTE_LABEL: KerfAttribute = 8;
/// What a morph target adds to the position: three components. Sets 0 to 1023 are the targets.
pub const KERF_ATTRIBUTE_MORPH_POSITION: KerfAttribute = 9;
/// What a morph target adds to the normal. It is zero on caps.
pub const KERF_ATTRIBUTE_MORPH_NORMAL: KerfAttribute = 10;
/// What a morph target adds to the tangent. It is zero on caps.
pub const KERF_ATTRIBUTE_MORPH_TANGENT: KerfAttribute = 11;

/// `None` stands for the position.
pub(crate) fn read_attribute(code: KerfAttribute, set: u32) -> Result<Option<Attribute>> {
    use Attribute::*;
    let last = if code >= KERF_ATTRIBUTE_MORPH_POSITION { 1023 } else { 7 };
    ensure!(set <= last, "set is {set}; sets are numbered from 0 to {last}");
    let (number, target) = (set as u8, set as u16);
    let others = [
        Normal,
        Tangent,
        Color,
        Uv(number),
        Joints,
        Weights,
        Custom(number),
        Label(number),
        MorphPosition(target),
        MorphNormal(target),
        MorphTangent(target),
    ];
    let all: [_; 12] = std::array::from_fn(|code| code.checked_sub(1).map(|other| others[other]));
    let attribute = choice(code, &all, "attribute", "KERF_ATTRIBUTE_")?;
    ensure!(attribute_code(attribute).1 == set, "set is {set}, but this attribute has only set 0");
    Ok(attribute)
}

fn attribute_code(attribute: Option<Attribute>) -> (KerfAttribute, u32) {
    match attribute {
        None => (KERF_ATTRIBUTE_POSITION, 0),
        Some(Attribute::Normal) => (KERF_ATTRIBUTE_NORMAL, 0),
        Some(Attribute::Tangent) => (KERF_ATTRIBUTE_TANGENT, 0),
        Some(Attribute::Color) => (KERF_ATTRIBUTE_COLOR, 0),
        Some(Attribute::Uv(set)) => (KERF_ATTRIBUTE_UV, set.into()),
        Some(Attribute::Joints) => (KERF_ATTRIBUTE_JOINTS, 0),
        Some(Attribute::Weights) => (KERF_ATTRIBUTE_WEIGHTS, 0),
        Some(Attribute::Custom(set)) => (KERF_ATTRIBUTE_CUSTOM, set.into()),
        Some(Attribute::Label(set)) => (KERF_ATTRIBUTE_LABEL, set.into()),
        Some(Attribute::MorphPosition(set)) => (KERF_ATTRIBUTE_MORPH_POSITION, set.into()),
        Some(Attribute::MorphNormal(set)) => (KERF_ATTRIBUTE_MORPH_NORMAL, set.into()),
        Some(Attribute::MorphTangent(set)) => (KERF_ATTRIBUTE_MORPH_TANGENT, set.into()),
    }
}

/// A run of triangles that share a material. It may be empty.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfSection {
    /// Where its indices start.
    pub first_index: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// Added to each of its indices. Zero when read back.
    pub base_vertex: u32,
    /// The host's own number for the material.
    pub material: u32,
    /// 1 if a cut made it, so that later cuts add their caps to it; else 0.
    pub is_cap: u32,
}

/// Destroys a mesh.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_mesh_destroy(mesh: KerfMesh) -> KerfStatus {
    guard(|| mesh.destroy())
}
