//! Caves: their handle, their map and digging.

mod build;

mod create;

mod generate;

pub use build::*;
pub use create::*;
pub use generate::*;

use super::runtime::convert::{Source, Target};
use super::runtime::{
    Handle, Kind, Out, OutArray, OutStruct, guard, handle, read_value, versioned,
};
use super::{KerfBuffer, KerfStatus, KerfStream};
use crate::Result;
use crate::error::ensure;
use crate::level::{Cave, MapRect};
use crate::memory::try_filled;
use crate::sync::{Holder, Lock};

/// A map of rock and open space that can be meshed and dug, chunk by chunk.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCave {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfCave, Lock<Cave>, Kind::CAVE);

/// A rectangle of a map's samples.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfMapRect {
    /// Its first column.
    pub column: u32,
    /// Its first row.
    pub row: u32,
    /// How many columns it spans.
    pub columns: u32,
    /// How many rows it spans.
    pub rows: u32,
}

impl From<KerfMapRect> for MapRect {
    fn from(KerfMapRect { column, row, columns, rows }: KerfMapRect) -> Self {
        Self { column, row, columns, rows }
    }
}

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
        let cave = lock.read(Holder::Call)?;
        let [chunk_columns, chunk_rows] = cave.chunk_grid();
        let (columns, rows) = (cave.map().columns(), cave.map().rows());
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        out.write(KerfCaveInfo { struct_size: 0, columns, rows, chunk_columns, chunk_rows })
    })
}

/// Digs or fills: sets the samples in `rect`, which must lie within the map. `samples` holds them
/// row after row, or is a single one to fill it with. Chunks whose meshes this may change are
/// noted for `kerf_cave_take_changed_chunks`. Allocates, and waits for builds of this cave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_write_samples(
    cave: KerfCave,
    rect: *const KerfMapRect,
    samples: *const KerfStream,
) -> KerfStatus {
    guard(|| {
        let lock = cave.get()?;
        // SAFETY: the export's contract.
        let (rect, source) = unsafe {
            (read_value(rect, "rect")?.into(), sample_source(&read_value(samples, "samples")?)?)
        };
        let mut cave = lock.write(Holder::Call)?;
        cave.check_edit(rect, source.count())?;
        cave.edit(rect, &read_samples(&source)?)
    })
}

/// Copies the samples in `rect`, row after row, into elements of one component. On/off cells read
/// back as 1 and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_read_samples(
    cave: KerfCave,
    rect: *const KerfMapRect,
    samples: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let lock = cave.borrow()?;
        let cave = lock.read(Holder::Call)?;
        // SAFETY: the export's contract.
        let rect: MapRect = unsafe { read_value(rect, "rect")? }.into();
        cave.map().check_rect(rect)?;
        let count = rect.area() as usize;
        // SAFETY: the export's contract.
        let target = unsafe { Target::new(&read_value(samples, "samples")?, count, "samples")? };
        check_one_component(target.components())?;
        let places =
            (0..rect.rows).flat_map(|row| (0..rect.columns).map(move |column| (column, row)));
        let mut values = places
            .filter_map(|(column, row)| cave.map().value(rect.column + column, rect.row + row));
        let mut block = [0.0; 256];
        for first in (0..count).step_by(block.len()) {
            block.iter_mut().zip(&mut values).for_each(|(place, value)| *place = value);
            target.window(first, block.len()).write_floats(&block, 1);
        }
        Ok(())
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
        let mut cave = lock.write(Holder::Call)?;
        if out.announce(cave.changed_chunks().count(), &count)? {
            cave.changed_chunks().enumerate().for_each(|(index, chunk)| out.set(index, chunk));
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

fn check_one_component(components: usize) -> Result<()> {
    ensure!(components == 1, "samples have {components} components; they take 1");
    Ok(())
}

unsafe fn sample_source(stream: &KerfStream) -> Result<Source> {
    // SAFETY: the caller's contract.
    let source = unsafe { Source::new(stream, "samples")? };
    check_one_component(source.components()).map(|()| source)
}

fn read_samples(source: &Source) -> Result<Vec<f32>> {
    let mut values = try_filled(0.0, source.count())?;
    source.read_floats(source.count(), &mut values, 1);
    Ok(values)
}
