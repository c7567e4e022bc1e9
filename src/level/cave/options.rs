//! What a host can ask of a cave.

use crate::mesh::Winding;
use glam::Vec3;

/// Where a cave lies and how it is meshed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CaveOptions {
    /// Where the sample in column 0 and row 0 lies, on the top. Default zero.
    pub origin: Vec3,
    /// From one column to the next. Default +X.
    pub column_step: Vec3,
    /// From one row to the next. Default +Z.
    pub row_step: Vec3,
    /// Points to the side of the map's plane that the top faces. Default +Y.
    pub up: Vec3,
    /// How far the walls hang below the top. Default 2.
    pub wall_height: f32,
    /// Texture repeats in a unit of length. Default 1.
    pub uv_scale: f32,
    /// Whether walls blend their normals where they meet. Default false.
    pub smooth_walls: bool,
    /// Squares along a chunk's side. Default 0: the whole map is one chunk, and its walls' UVs run
    /// along them. Otherwise the UVs come from position alone.
    pub chunk_size: u32,
    /// The winding that the C ABI reads the meshes back in. Default standard.
    pub winding: Winding,
}

impl Default for CaveOptions {
    fn default() -> Self {
        Self {
            origin: Vec3::ZERO,
            column_step: Vec3::X,
            row_step: Vec3::Z,
            up: Vec3::Y,
            wall_height: 2.0,
            uv_scale: 1.0,
            smooth_walls: false,
            chunk_size: 0,
            winding: Winding::Standard,
        }
    }
}
