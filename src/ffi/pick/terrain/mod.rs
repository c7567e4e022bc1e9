//! Terrains: their handle, and how they are made.

mod edit;

mod query;

pub use edit::*;

pub use query::*;

use crate::error::ensure;
use crate::ffi::runtime::convert::Format;
use crate::ffi::runtime::pointers::choice;
use crate::ffi::runtime::{Handle, Kind, Out, guard, handle, init_desc, read_desc, versioned};
use crate::ffi::{Grid, KerfContext, KerfGrid, KerfStatus};
use crate::limits::check_limit;
use crate::pick::{Diagonal, SampleType, Shared, Terrain, TerrainOptions};

/// A grid of heights along X and Z, with Y up. It can be edited.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfTerrain {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfTerrain, Shared<Terrain>, Kind::TERRAIN);

/// Which way each cell of a terrain is divided into two triangles.
pub type KerfDiagonal = u32;
/// From (x, z) to (x + 1, z + 1), as in Unity and Unreal.
pub const KERF_DIAGONAL_MAIN: KerfDiagonal = 0;
/// From (x + 1, z) to (x, z + 1).
pub const KERF_DIAGONAL_ANTI: KerfDiagonal = 1;

/// How to make a terrain. Sample (x, z) of value `h` lies at
/// `(x * cell_size[0], height_offset + h * height_scale, z * cell_size[1])`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfTerrainDesc {
    /// Set by `kerf_terrain_desc_init`.
    pub struct_size: u32,
    /// Default `KERF_DIAGONAL_MAIN`.
    pub diagonal: KerfDiagonal,
    /// Cells along X: at least one.
    pub cells_x: u32,
    /// Cells along Z: at least one.
    pub cells_z: u32,
    /// `cells_x + 1` columns by `cells_z + 1` rows. Default none: all zero. Even then its format
    /// says how they are kept: U8, U16 and I16 as they are, and any other as F32.
    pub heights: KerfGrid,
    /// A cell's sides along X and Z. Default 1 by 1.
    pub cell_size: [f64; 2],
    /// Default 1. It may be zero or negative.
    pub height_scale: f64,
    /// Default 0.
    pub height_offset: f64,
}
versioned!(KerfTerrainDesc, height_offset);

impl Default for KerfTerrainDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            diagonal: KERF_DIAGONAL_MAIN,
            cells_x: 0,
            cells_z: 0,
            heights: KerfGrid::default(),
            cell_size: [1.0; 2],
            height_scale: 1.0,
            height_offset: 0.0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_desc_init(
    desc: *mut KerfTerrainDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a terrain without holes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_create(
    context: KerfContext,
    desc: *const KerfTerrainDesc,
    terrain: *mut KerfTerrain,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (desc, out) = unsafe { (read_desc(desc, "desc")?, Out::new(terrain, "terrain")?) };
        let diagonals = [Diagonal::Main, Diagonal::Anti];
        let options = TerrainOptions {
            cell_size: desc.cell_size.into(),
            height_scale: desc.height_scale,
            height_offset: desc.height_offset,
            diagonal: choice(desc.diagonal, &diagonals, "diagonal", "KERF_DIAGONAL_")?,
        };
        let cells @ [x, z] = [desc.cells_x, desc.cells_z];
        check_limit(u64::from(x) * u64::from(z), "cells", context.limits.max_cells, "max_cells")?;
        Terrain::check_shape(cells, &options)?;
        let KerfGrid { data, columns, rows, format, .. } = desc.heights;
        let is_flat = data.is_null() && [columns, rows] == [0, 0];
        ensure!(
            is_flat || [columns, rows] == [x + 1, z + 1],
            "heights has {columns} by {rows} samples, but {x} by {z} cells need {} by {}",
            x + 1,
            z + 1
        );
        let samples = match Format::from_code(format, "heights")? {
            Format::U8 => SampleType::U8,
            Format::U16 => SampleType::U16,
            Format::I16 => SampleType::I16,
            _ => SampleType::F32,
        };
        let bytes = Terrain::bytes_for(cells, samples);
        context.check_room(bytes)?;
        // SAFETY: the export's contract.
        let grid = unsafe { Grid::new(&desc.heights, "heights")? };
        let mut terrain = Terrain::flat(cells, samples, &options)?;
        terrain.set_heights_from(grid.at(0, 0)?, &|row, at, to| grid.read(row, at, to))?;
        out.write(KerfTerrain::register(&context, Shared::new(terrain), bytes as usize)?)
    })
}

/// Destroys the handle. Scenes and colliders that hold the terrain keep it.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_terrain_destroy(terrain: KerfTerrain) -> KerfStatus {
    guard(|| terrain.destroy())
}
