//! Caves: a map of rock and open space becomes a top, outlines, walls and a floor.
//!
//! The method is marching squares, the two-dimensional form of Lorensen and Cline's marching
//! cubes. A [`patch`] classifies squares from rows of bits, [`contour`] links the rock's border
//! into loops, and [`surface`] and [`walls`] write meshes from the two.

mod chunk;
mod contour;
mod frame;
mod generator;
mod map;
mod options;
mod patch;
mod rooms;
mod squares;
mod surface;
mod sweep;
mod walls;
mod writer;

pub use chunk::CaveChunk;
pub use generator::GeneratorOptions;
pub(crate) use generator::generate_cells;
pub use map::CaveMap;
pub(crate) use map::{check_map_size, check_values};
pub use options::CaveOptions;

use crate::Result;
use crate::error::ensure;
use crate::geometry::Rect;
use crate::memory::{heap_bytes, try_filled};
use frame::Frame;
use std::ops::Range;

/// A map that can be meshed and dug, chunk by chunk.
///
/// ```
/// use kerf::{Limits, geometry::Rect, level::{Cave, CaveMap, CaveOptions}};
///
/// let mut cave = Cave::new(CaveMap::from_cells(5, 5, &[1; 25])?, &CaveOptions::default())?;
/// cave.set_samples(Rect { column: 2, row: 2, columns: 1, rows: 1 }, &[0.0])?;
/// let chunk = cave.chunk(0, &Limits::default())?;
/// assert_eq!(chunk.top()?.mass_properties().area, 15.5);
/// assert_eq!(chunk.outlines()?.iter().filter(|outline| outline.is_hole).count(), 1);
/// # Ok::<(), kerf::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cave {
    map: CaveMap,
    options: CaveOptions,
    frame: Frame,
    /// Squares along a whole chunk's side.
    chunk_side: u32,
    chunk_grid: [u32; 2],
    /// A bit for each chunk.
    changed: Vec<u64>,
}

impl Cave {
    /// Checks the options. Nothing is meshed yet, and every chunk counts as changed.
    pub fn new(map: CaveMap, options: &CaveOptions) -> Result<Self> {
        let frame = Frame::new(options, &map)?;
        let chunk_side = if options.chunk_size == 0 { u32::MAX } else { options.chunk_size };
        let chunk_grid =
            [map.columns(), map.rows()].map(|samples| (samples - 1).div_ceil(chunk_side));
        let count = (chunk_grid[0] * chunk_grid[1]) as usize;
        let mut changed = try_filled(u64::MAX, count / 64 + 1)?;
        changed[count / 64] = (1 << (count % 64)) - 1;
        Ok(Self { map, options: *options, frame, chunk_side, chunk_grid, changed })
    }

    /// The map, with all edits so far.
    pub fn map(&self) -> &CaveMap {
        &self.map
    }

    /// How many chunks there are in a row, and how many rows. They are numbered row after row.
    pub fn chunk_grid(&self) -> [u32; 2] {
        self.chunk_grid
    }

    /// Replaces a rectangle of samples, given row by row. Among on/off cells zero is open and
    /// all else is rock.
    pub fn set_samples(&mut self, rect: Rect, samples: &[f32]) -> Result<()> {
        crate::fault::point!();
        let (given, needed) = (samples.len(), rect.area());
        ensure!(given as u64 == needed, "there are {given} samples, but {needed} to fill");
        check_values(samples, 0)?;
        let (width, (rect, [left, top])) =
            (rect.columns as usize, rect.clipped([self.map.columns(), self.map.rows()]));
        let (first, columns) = (rect.column as usize, rect.columns as usize);
        for (line, row) in (rect.row as usize..).take(rect.rows as usize).enumerate() {
            let values = samples[(top + line) * width + left..][..columns].iter().copied();
            if let Some(changed) = self.map.set_run(first, row, values) {
                self.mark_changed(changed, row);
            }
        }
        Ok(())
    }

    /// The chunks that edits have touched since [`Self::clear_changed_chunks`], ascending.
    pub fn changed_chunks(&self) -> impl Iterator<Item = u32> + '_ {
        let without_lowest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        (0..).zip(&self.changed).filter(|(_, bits)| **bits != 0).flat_map(
            move |(word, &bits): (u32, _)| {
                std::iter::successors(Some(bits), without_lowest)
                    .map(move |rest| word * 64 + rest.trailing_zeros())
            },
        )
    }

    /// Empties [`Self::changed_chunks`].
    pub fn clear_changed_chunks(&mut self) {
        self.changed.fill(0);
    }

    fn mark_changed(&mut self, columns: Range<usize>, row: usize) {
        // A sample shapes the squares at its corners, and smooth normals in the next ones.
        let reach = 1 + usize::from(self.options.smooth_walls);
        let side = self.chunk_side as usize;
        let chunks = |samples: Range<usize>, count: u32| {
            let last = ((samples.end + reach - 2) / side).min(count as usize - 1);
            samples.start.saturating_sub(reach) / side..=last
        };
        for down in chunks(row..row + 1, self.chunk_grid[1]) {
            for across in chunks(columns.clone(), self.chunk_grid[0]) {
                let index = down * self.chunk_grid[0] as usize + across;
                self.changed[index / 64] |= 1 << (index % 64);
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.map.heap_bytes() + heap_bytes(&self.changed)
    }
}
