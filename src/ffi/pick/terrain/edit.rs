//! Reads and changes a terrain's heights and holes.

use super::KerfTerrain;
use crate::ffi::Samples;
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Handle, guard, read_value};
use crate::ffi::{Grid, KerfBuffer, KerfGrid, KerfRect, KerfStatus};
use crate::geometry::Rect;
use crate::pick::Spans;

/// Replaces the samples from `column` and `row` on, at a cost that follows their number. The
/// values come before scale and offset; an integer terrain rounds them, and refuses those that do
/// not fit. What overhangs is left out. To overhang the first column or row, cast a negative
/// number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_set_heights(
    terrain: KerfTerrain,
    column: u32,
    row: u32,
    heights: *const KerfGrid,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.get()?;
        // SAFETY: the export's contract.
        let grid = unsafe { Grid::new(&read_value(heights, "heights")?, "heights")? };
        let rect = grid.at(column, row)?;
        terrain
            .edit(|terrain| terrain.set_heights_from(rect, &|row, at, to| grid.read(row, at, to)))
    })
}

/// Makes each cell from `column` and `row` on a hole where `holes` is not zero, and solid where it
/// is. With `inverted` 1 it is the other way round, as in Unity's `GetHoles`. What overhangs is left
/// out, as in `kerf_terrain_set_heights`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_set_holes(
    terrain: KerfTerrain,
    column: u32,
    row: u32,
    holes: *const KerfGrid,
    inverted: u32,
) -> KerfStatus {
    guard(|| {
        let (terrain, inverted) = (terrain.get()?, flag(inverted, "inverted")?);
        // SAFETY: the export's contract.
        let grid = unsafe { Grid::new(&read_value(holes, "holes")?, "holes")? };
        let rect = grid.at(column, row)?;
        terrain.edit(|terrain| {
            terrain.set_holes_from(rect, &|row, at, to| grid.read(row, at, to), inverted)
        })
    })
}

/// Copies a rectangle of samples row by row, before scale and offset. `heights` needs room for
/// `columns * rows` elements of one component.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_read_heights(
    terrain: KerfTerrain,
    rect: *const KerfRect,
    heights: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.borrow()?;
        let terrain = terrain.read()?;
        // SAFETY: the export's contract.
        let rect = Spans::from(Rect::from(unsafe { read_value(rect, "rect")? }));
        terrain.check_samples(&rect)?;
        // SAFETY: the export's contract.
        let out = unsafe { Samples::new(heights, rect.area(), "heights")? };
        out.write(rect.places().filter_map(|[x, z]| terrain.sample(x, z)))
    })
}
