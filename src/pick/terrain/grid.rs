//! A terrain's samples in tiles, under a pyramid of their lowest and highest values.
//!
//! Each level of the pyramid joins 4 by 4 of the one below.

use super::tile::{Ranges, TILE, Tile};
use super::{Sample, SampleType, Spans};
use crate::Result;
use crate::memory::try_filled;

/// After a large edit, a debug build validates about this many cells along each side.
const VALIDATED_SIDE: usize = 64;

/// A rectangle of tiles or of nodes, row by row.
#[derive(Clone, Debug)]
pub(super) struct Sheet<N> {
    columns: u32,
    items: Vec<N>,
}

impl<N: Clone> Sheet<N> {
    fn new([columns, rows]: [u32; 2], item: N) -> Result<Self> {
        Ok(Self { columns, items: try_filled(item, columns as usize * rows as usize)? })
    }

    #[inline(always)]
    fn index(&self, [x, z]: [u32; 2]) -> usize {
        z as usize * self.columns as usize + x as usize
    }

    #[inline(always)]
    pub(super) fn at(&self, place: [u32; 2]) -> &N {
        &self.items[self.index(place)]
    }

    #[inline(always)]
    fn at_mut(&mut self, place: [u32; 2]) -> &mut N {
        let index = self.index(place);
        &mut self.items[index]
    }
}

/// Which of its parent's 4 by 4 children is the one at `place`.
#[inline(always)]
fn lane_of([x, z]: [u32; 2]) -> usize {
    (z % 4 * 4 + x % 4) as usize
}

/// Where a child of the node at `place` lies, one level down.
#[inline(always)]
pub(super) fn child_of([x, z]: [u32; 2], lane: u32) -> [u32; 2] {
    [x * 4 + lane % 4, z * 4 + lane / 4]
}

/// The sizes of the levels above the tiles, lowest first.
fn level_sizes(cells: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let coarser = |size: &[u32; 2]| (*size != [1, 1]).then(|| size.map(|side| side.div_ceil(4)));
    std::iter::successors(Some(cells.map(|side| side.div_ceil(TILE))), coarser).skip(1)
}

#[derive(Clone, Debug)]
pub(super) struct Grid<T> {
    cells: [u32; 2],
    pub(super) tiles: Sheet<Tile<T>>,
    /// Lowest first. Level 0 is the tiles themselves, so this starts at level 1.
    pub(super) levels: Vec<Sheet<Ranges<T>>>,
}

impl<T: Sample> Grid<T> {
    fn flat(cells: [u32; 2]) -> Result<Self> {
        let tiles = Sheet::new(cells.map(|side| side.div_ceil(TILE)), Tile::blank())?;
        let levels = level_sizes(cells).map(|size| Sheet::new(size, Ranges::EMPTY));
        let mut grid = Self { cells, tiles, levels: levels.collect::<Result<_>>()? };
        let blocks = Spans { x: 0..cells[0].div_ceil(4), z: 0..cells[1].div_ceil(4) };
        for block @ [x, z] in blocks.places() {
            let (columns, rows) = ((cells[0] - 4 * x).min(4), (cells[1] - 4 * z).min(4));
            let solid = (((1u32 << columns) - 1) * 0x1111) & ((1 << (4 * rows)) - 1);
            let (tile, lane) = (grid.tiles.at_mut([x / 4, z / 4]), lane_of(block));
            tile.solid[lane] = solid as u16;
            (tile.blocks.low[lane], tile.blocks.high[lane]) = Default::default();
        }
        grid.refresh_levels(blocks);
        Ok(grid)
    }

    fn bytes_for(cells: [u32; 2]) -> u64 {
        let count = |[columns, rows]: [u32; 2]| u64::from(columns) * u64::from(rows);
        count(cells.map(|side| side.div_ceil(TILE))) * size_of::<Tile<T>>() as u64
            + level_sizes(cells).map(count).sum::<u64>() * size_of::<Ranges<T>>() as u64
    }

    #[inline(always)]
    pub(super) fn ranges(&self, level: usize, place: [u32; 2]) -> &Ranges<T> {
        match level.checked_sub(1) {
            Some(above) => self.levels[above].at(place),
            None => &self.tiles.at(place).blocks,
        }
    }

    /// The lowest and highest sample of any solid cell.
    pub(super) fn range(&self) -> Option<[f32; 2]> {
        let [low, high] = self.ranges(self.levels.len(), [0, 0]).whole();
        (low <= high).then(|| [low.into(), high.into()])
    }

    #[inline(always)]
    pub(super) fn sample(&self, [x, z]: [u32; 2]) -> f32 {
        let tile = [x.min(self.cells[0] - 1) / TILE, z.min(self.cells[1] - 1) / TILE];
        let row = &self.tiles.at(tile).samples[(z - tile[1] * TILE) as usize];
        row[(x - tile[0] * TILE) as usize].into()
    }

    /// The samples at a solid cell's corners.
    pub(super) fn cell(&self, cell @ [x, z]: [u32; 2]) -> Option<[[f32; 2]; 2]> {
        let tile = self.tiles.at([x / TILE, z / TILE]);
        (tile.solid[lane_of([x / 4, z / 4])] >> lane_of(cell) & 1 == 1).then(|| tile.corners(cell))
    }

    /// Writes a run along a row into every tile that holds part of it.
    pub(super) fn set_samples(&mut self, [first, z]: [u32; 2], values: &[f32]) {
        let end = first + values.len() as u32;
        let holders = |start: u32, last: u32, cells: u32| {
            start.saturating_sub(1) / TILE..last.min(cells - 1) / TILE + 1
        };
        let [columns, rows] = self.cells;
        for tile in (Spans { x: holders(first, end - 1, columns), z: holders(z, z, rows) }).places()
        {
            let left = tile[0] * TILE;
            let row = &mut self.tiles.at_mut(tile).samples[(z - tile[1] * TILE) as usize];
            for x in first.max(left)..end.min(left + TILE + 1) {
                row[(x - left) as usize] = T::nearest(values[(x - first) as usize]);
            }
        }
    }

    pub(super) fn set_solid(&mut self, cell @ [x, z]: [u32; 2], is_solid: bool) {
        let bits = &mut self.tiles.at_mut([x / TILE, z / TILE]).solid[lane_of([x / 4, z / 4])];
        *bits = *bits & !(1 << lane_of(cell)) | u16::from(is_solid) << lane_of(cell);
    }

    /// Brings the pyramid up to date over the cells that changed.
    pub(super) fn refresh(&mut self, cells: &Spans) {
        let blocks = parents_of(cells);
        for block @ [x, z] in blocks.places() {
            self.tiles.at_mut([x / 4, z / 4]).refresh_block(lane_of(block));
        }
        self.refresh_levels(blocks);
        if cfg!(debug_assertions) {
            self.validate_around(cells);
        }
    }

    /// Checks what a walk relies on, in and next to some cells: tiles agree on the samples that
    /// they share, and every range above a solid cell holds its corners.
    fn validate_around(&self, cells: &Spans) {
        let spread = |span: &std::ops::Range<u32>, side: u32| {
            let (first, last) =
                (span.start.saturating_sub(1).min(side - 1), span.end.min(side - 1));
            // An odd step meets every place within a tile.
            (first..last).step_by((span.len() / VALIDATED_SIDE) | 1).chain([last])
        };
        for z in spread(&cells.z, self.cells[1]) {
            for x in spread(&cells.x, self.cells[0]) {
                let Some([[a, b], [c, d]]) = self.cell([x, z]) else { continue };
                let shared = [[x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|at| self.sample(at));
                assert_eq!([b, c, d], shared, "tiles disagree at cell ({x}, {z})");
                let mut child = [x / 4, z / 4];
                for level in 0..=self.levels.len() {
                    let (lane, place) = (lane_of(child), child.map(|at| at / 4));
                    let ranges = self.ranges(level, place);
                    let range = ranges.low[lane].into()..=ranges.high[lane].into();
                    let holds = [a, b, c, d].iter().all(|corner| range.contains(corner));
                    assert!(holds, "level {level} does not hold cell ({x}, {z})");
                    child = place;
                }
            }
        }
    }

    fn refresh_levels(&mut self, mut changed: Spans) {
        for level in 0..self.levels.len() {
            changed = parents_of(&changed);
            for place @ [x, z] in changed.places() {
                let [low, high] = self.ranges(level, place).whole();
                let parent = self.levels[level].at_mut([x / 4, z / 4]);
                (parent.low[lane_of(place)], parent.high[lane_of(place)]) = (low, high);
            }
        }
    }

    /// Whether `accepts` holds for a cell, among those in ranges that `enters` lets in.
    pub(super) fn any_cell(&self, enters: Gate<'_>, accepts: CellTest<'_>) -> bool {
        self.any_cell_under(self.levels.len(), [0, 0], enters, accepts)
    }

    fn any_cell_under(
        &self,
        level: usize,
        place: [u32; 2],
        enters: Gate<'_>,
        accepts: CellTest<'_>,
    ) -> bool {
        let (ranges, side) = (self.ranges(level, place), 4 << (2 * level));
        (0..16).filter(|&lane| ranges.low[lane] <= ranges.high[lane]).any(|lane| {
            let child = child_of(place, lane as u32);
            let [x, z] = [0, 1]
                .map(|axis| child[axis] * side..((child[axis] + 1) * side).min(self.cells[axis]));
            let cells = Spans { x, z };
            enters(&cells, ranges.low[lane].into(), ranges.high[lane].into())
                && match level {
                    0 => cells.places().any(&mut *accepts),
                    _ => self.any_cell_under(level - 1, child, enters, accepts),
                }
        })
    }
}

/// Takes cells and the range of their samples.
type Gate<'a> = &'a dyn Fn(&Spans, f32, f32) -> bool;
type CellTest<'a> = &'a mut dyn FnMut([u32; 2]) -> bool;

fn parents_of(Spans { x, z }: &Spans) -> Spans {
    Spans { x: x.start / 4..x.end.div_ceil(4), z: z.start / 4..z.end.div_ceil(4) }
}

#[derive(Clone, Debug)]
pub(super) enum Grids {
    U8(Grid<u8>),
    U16(Grid<u16>),
    I16(Grid<i16>),
    F32(Grid<f32>),
}

/// `with_grid!(grids, grid => expression)` compiles the expression for each sample type.
macro_rules! with_grid {
    ($grids:expr, $grid:ident => $body:expr) => {
        match $grids {
            $crate::pick::terrain::grid::Grids::U8($grid) => $body,
            $crate::pick::terrain::grid::Grids::U16($grid) => $body,
            $crate::pick::terrain::grid::Grids::I16($grid) => $body,
            $crate::pick::terrain::grid::Grids::F32($grid) => $body,
        }
    };
}
pub(super) use with_grid;

impl Grids {
    pub(super) fn flat(cells: [u32; 2], samples: SampleType) -> Result<Self> {
        match samples {
            SampleType::U8 => Grid::flat(cells).map(Self::U8),
            SampleType::U16 => Grid::flat(cells).map(Self::U16),
            SampleType::I16 => Grid::flat(cells).map(Self::I16),
            SampleType::F32 => Grid::flat(cells).map(Self::F32),
        }
    }

    pub(super) fn bytes_for(cells: [u32; 2], samples: SampleType) -> u64 {
        match samples {
            SampleType::U8 => Grid::<u8>::bytes_for(cells),
            SampleType::U16 | SampleType::I16 => Grid::<u16>::bytes_for(cells),
            SampleType::F32 => Grid::<f32>::bytes_for(cells),
        }
    }

    pub(super) fn sample_type(&self) -> SampleType {
        match self {
            Self::U8(_) => SampleType::U8,
            Self::U16(_) => SampleType::U16,
            Self::I16(_) => SampleType::I16,
            Self::F32(_) => SampleType::F32,
        }
    }
}
