//! Grows a map from a seed, by a cellular automaton.
//!
//! What a seed generates holds across releases. So all of it is integer arithmetic, and no
//! step, order or default here or in [`rooms`](super::rooms) may change.

use super::rooms::{Grid, OPEN, ROCK};
use super::{CaveMap, check_map_size};
use crate::error::ensure;
use crate::geometry::Random;
use crate::limits::check_limit;
use crate::memory::try_filled;
use crate::{Limits, Result};

/// The most that the generator holds at once, for each cell.
const WORKING_BYTES: u64 = 32;
const MAX_SMOOTHING: u32 = 64;
const MAX_PASSAGE_RADIUS: u32 = 64;

/// How a map is generated. Sizes are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeneratorOptions {
    /// Picks the map. Default 0.
    pub seed: u64,
    /// The chance that a cell starts as rock, from 0 to 1. Default 0.48.
    pub fill: f32,
    /// Passes, at most 64, in which each cell follows the majority of the nine around it.
    /// Default 5.
    pub smoothing: u32,
    /// The width of the frame that is always rock. Default 1.
    pub border: u32,
    /// Smaller rooms are filled, except the largest. Default 16.
    pub min_room: u32,
    /// Smaller pillars of rock are removed. Default 8.
    pub min_pillar: u32,
    /// Whether passages join all rooms into one. Default true.
    pub join_rooms: bool,
    /// Cells cleared to each side of a passage's middle, at most 64. Default 1.
    pub passage_radius: u32,
}

impl Default for GeneratorOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            fill: 0.48,
            smoothing: 5,
            border: 1,
            min_room: 16,
            min_pillar: 8,
            join_rooms: true,
            passage_radius: 1,
        }
    }
}

impl CaveMap {
    /// Generates on/off cells. Equal arguments give the same map in every release.
    pub fn generate(
        columns: u32,
        rows: u32,
        options: &GeneratorOptions,
        limits: &Limits,
    ) -> Result<Self> {
        Self::from_cells(columns, rows, &generate_cells(columns, rows, options, limits)?)
    }
}

/// A byte for each cell: 1 for rock, 0 for open.
pub(crate) fn generate_cells(
    columns: u32,
    rows: u32,
    options: &GeneratorOptions,
    limits: &Limits,
) -> Result<Vec<u8>> {
    let &GeneratorOptions { fill, smoothing, passage_radius, .. } = options;
    let count = check_map_size(columns, rows, limits)?;
    check_limit(count as u64 * WORKING_BYTES, "bytes", limits.max_bytes, "max_bytes")?;
    ensure!((0.0..=1.0).contains(&fill), "fill is {fill}; it must be from 0 to 1");
    ensure!(smoothing <= MAX_SMOOTHING, "smoothing is {smoothing}; it must be at most 64");
    ensure!(
        passage_radius <= MAX_PASSAGE_RADIUS,
        "passage_radius is {passage_radius}; it must be at most 64"
    );

    let (columns, rows) = (columns as usize, rows as usize);
    let border = (options.border as usize).min(columns).min(rows);
    let mut grid = Grid { cells: try_filled(ROCK, count)?, columns, rows, border };
    if 2 * border >= columns.min(rows) {
        return Ok(grid.cells);
    }
    scatter(&mut grid, options.seed, fill);
    let mut before = try_filled(ROCK, count)?;
    for _ in 0..smoothing {
        std::mem::swap(&mut before, &mut grid.cells);
        smooth(&before, &mut grid)?;
    }
    drop(before);
    grid.remove_pillars(options.min_pillar)?;
    grid.fill_rooms(options.min_room)?;
    if options.join_rooms {
        grid.join_rooms(passage_radius as usize)?;
        // Passages may have cut new pillars loose.
        grid.remove_pillars(options.min_pillar)?;
    }
    Ok(grid.cells)
}

/// Gives each cell within the border the next number of SplitMix64.
fn scatter(grid: &mut Grid, seed: u64, fill: f32) {
    let (mut random, rock_below) = (Random(seed), (f64::from(fill) * (1u64 << 32) as f64) as u64);
    for row in grid.inner_rows() {
        let columns = grid.inner_columns();
        for cell in &mut grid.cells[row * grid.columns..][columns] {
            *cell = if random.bits() >> 32 < rock_below { ROCK } else { OPEN };
        }
    }
}

/// One pass of the majority rule. Beyond the map all is rock.
fn smooth(before: &[u8], grid: &mut Grid) -> Result<()> {
    let (width, inner) = (grid.columns, grid.inner_columns());
    let (beyond, mut sums) = (try_filled(ROCK, width)?, try_filled(3 * ROCK, width + 2)?);
    let line = |row: usize| before.chunks_exact(width).nth(row).unwrap_or(&beyond);
    for row in grid.inner_rows() {
        let stacks = line(row.wrapping_sub(1)).iter().zip(line(row)).zip(line(row + 1));
        for (sum, ((above, cell), below)) in sums[1..].iter_mut().zip(stacks) {
            *sum = above + cell + below;
        }
        let cells = &mut grid.cells[row * width..][inner.clone()];
        for (cell, three) in cells.iter_mut().zip(sums[inner.start..].windows(3)) {
            *cell = u8::from(three[0] + three[1] + three[2] >= 5);
        }
    }
    Ok(())
}
