//! Caves: their handle, their map and digging.

mod build;

mod create;

mod generate;

pub use build::*;
pub use create::*;
pub use generate::*;

use super::runtime::{
    Handle, Kind, Out, OutArray, OutStruct, guard, handle, read_value, versioned,
};
use super::{KerfBuffer, KerfGrid, KerfRect, KerfStatus};

use crate::ffi::grid::{Grid, Samples};
use crate::geometry::Rect;
use crate::level::Cave;
use crate::sync::Lock;

/// A map of rock and open space that can be meshed and dug, chunk by chunk.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCave {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfCave, Lock<Cave>, Kind::CAVE);

/// A cave's size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfCaveInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Samples in a row.
    pub columns: u32,
    /// Rows of samples.
    pub rows: u32,
    /// Chunks in a row. They are numbered row after row.
    pub chunk_columns: u32,
    /// Rows of chunks.
    pub chunk_rows: u32,
}
versioned!(KerfCaveInfo, chunk_rows);

/// Reports a cave's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_get_info(cave: KerfCave, info: *mut KerfCaveInfo) -> KerfStatus {
    guard(|| {
        let lock = cave.borrow()?;
        let cave = lock.read()?;
        let [chunk_columns, chunk_rows] = cave.chunk_grid();
        let (columns, rows) = (cave.map().columns(), cave.map().rows());
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        out.write(KerfCaveInfo { struct_size: 0, columns, rows, chunk_columns, chunk_rows })
    })
}

/// Digs or fills: replaces the samples from `column` and `row` on. What overhangs is left out; to
/// overhang the first column or row, cast a negative number. Chunks whose meshes this may change
/// are noted for `kerf_cave_take_changed_chunks`. It allocates, and waits for builds of this cave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_set_samples(
    cave: KerfCave,
    column: u32,
    row: u32,
    samples: *const KerfGrid,
) -> KerfStatus {
    guard(|| {
        let lock = cave.get()?;
        // SAFETY: the export's contract.
        let grid = unsafe { Grid::new(&read_value(samples, "samples")?, "samples")? };
        let mut cave = lock.write()?;
        let (rect, skipped) =
            grid.at(column, row)?.clipped([cave.map().columns(), cave.map().rows()]);
        cave.set_samples(rect, &grid.read_part(skipped, [rect.columns, rect.rows])?)
    })
}

/// Copies the samples in `rect`, row after row, into elements of one component. On/off cells read
/// back as 1 and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_read_samples(
    cave: KerfCave,
    rect: *const KerfRect,
    samples: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let lock = cave.borrow()?;
        let cave = lock.read()?;
        // SAFETY: the export's contract.
        let rect: Rect = unsafe { read_value(rect, "rect")? }.into();
        cave.map().check_rect(rect)?;
        // SAFETY: the export's contract.
        let out = unsafe { Samples::new(samples, rect.area() as usize, "samples")? };
        let places =
            (0..rect.rows).flat_map(|row| (0..rect.columns).map(move |column| (column, row)));
        let map = cave.map();
        out.write(
            places.filter_map(|(column, row)| map.sample(rect.column + column, rect.row + row)),
        )
    })
}

/// Lists the chunks to build again, ascending: all of them at first, and later those that edits
/// have touched. A call that fills the array empties the list; one that only counts does not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_take_changed_chunks(
    cave: KerfCave,
    chunks: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let lock = cave.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) =
            unsafe { (OutArray::new(chunks, capacity, 0, "chunks")?, Out::new(count, "count")?) };
        let mut cave = lock.write()?;
        if out.announce(cave.changed_chunks().count(), &count)? {
            out.write(cave.changed_chunks());
            cave.clear_changed_chunks();
        }
        Ok(())
    })
}

/// Destroys a cave. The meshes and outlines that were built from it stay.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cave_destroy(cave: KerfCave) -> KerfStatus {
    guard(|| cave.destroy())
}
