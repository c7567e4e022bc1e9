//! Levels: the colliders of a scene.

mod create;

mod desc;

mod read;

mod scene;

pub use create::*;
pub use desc::*;
pub use read::*;
pub use scene::*;

use super::KerfStatus;
use super::runtime::{Handle, Kind, guard, handle};
use crate::level::Level;

/// The immutable colliders of a scene. Meshes and hulls taken from it outlive it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfLevel {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfLevel, Level, Kind::LEVEL);

/// Stands for no node.
pub const KERF_NO_NODE: u32 = 0xFFFF_FFFF;

/// The material of a section to which its file gives none.
pub const KERF_NO_MATERIAL: u32 = 0xFFFF_FFFF;

/// Destroys a level.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_level_destroy(level: KerfLevel) -> KerfStatus {
    guard(|| level.destroy())
}
