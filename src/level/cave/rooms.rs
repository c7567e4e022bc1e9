//! The generator's work on whole regions: removing small ones and joining rooms.
//!
//! Open cells connect through their sides, and rock through its corners too, just as the meshes
//! do at a saddle.

use crate::Result;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::spatial::DisjointSets;
use std::cmp::Reverse;
use std::ops::Range;

pub(super) const OPEN: u8 = 0;
pub(super) const ROCK: u8 = 1;
const UNREACHED: u32 = u32::MAX;

/// Cells, with at least one of them inside the border.
pub(super) struct Grid {
    pub(super) cells: Vec<u8>,
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) border: usize,
}

/// The connected regions of one kind of cell, numbered in the order of their first cells.
struct Regions {
    /// Stretches of that kind within a row, as ranges of cells.
    runs: Vec<Range<u32>>,
    /// Each run's region.
    labels: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let labelled = self.runs.iter().zip(&self.labels);
        labelled.map(|(run, &label)| (run.start as usize..run.end as usize, label as usize))
    }
}

impl Grid {
    pub(super) fn inner_columns(&self) -> Range<usize> {
        self.border..self.columns - self.border
    }

    pub(super) fn inner_rows(&self) -> Range<usize> {
        self.border..self.rows - self.border
    }

    fn regions(&self, kind: u8) -> Result<Regions> {
        let lines = || self.cells.chunks_exact(self.columns).flat_map(|line| line.chunk_by(u8::eq));
        let mut runs = try_with_capacity(lines().filter(|run| run[0] == kind).count())?;
        let mut end = 0;
        for run in lines() {
            end += run.len() as u32;
            if run[0] == kind {
                runs.push(end - run.len() as u32..end);
            }
        }
        let (width, slant) = (self.columns as u32, u32::from(kind == ROCK));
        let mut sets = DisjointSets::from_parents(try_collect(runs.len(), 0..runs.len() as u32)?);
        let mut first_above = 0;
        for (index, run) in runs.iter().enumerate().filter(|(_, run)| run.start >= width) {
            let row_start = run.start - run.start % width;
            let start = (run.start - slant).max(row_start) - width;
            let end = (run.end + slant - width).min(row_start);
            while runs[first_above].end <= start {
                first_above += 1;
            }
            for above in (first_above..index).take_while(|&above| runs[above].start < end) {
                sets.join(index as u32, above as u32);
            }
        }
        let (labels, count) = sets.into_labels();
        let mut sizes = try_filled(0, count)?;
        runs.iter()
            .zip(&labels)
            .for_each(|(run, &label)| sizes[label as usize] += run.len() as u32);
        Ok(Regions { runs, labels, sizes })
    }

    fn paint_small(&mut self, regions: &Regions, least: u32, spared: Option<usize>, kind: u8) {
        for (run, label) in regions.runs() {
            if regions.sizes[label] < least && Some(label) != spared {
                self.cells[run].fill(kind);
            }
        }
    }

    pub(super) fn remove_pillars(&mut self, least: u32) -> Result<()> {
        let frame = (self.border > 0).then_some(0);
        self.paint_small(&self.regions(ROCK)?, least, frame, OPEN);
        Ok(())
    }

    pub(super) fn fill_rooms(&mut self, least: u32) -> Result<()> {
        let rooms = self.regions(OPEN)?;
        let largest = (0..rooms.sizes.len()).min_by_key(|&room| Reverse(rooms.sizes[room]));
        self.paint_small(&rooms, least, largest, ROCK);
        Ok(())
    }

    /// Digs the passages of a minimum spanning tree over the gaps between rooms (Kruskal).
    pub(super) fn join_rooms(&mut self, radius: usize) -> Result<()> {
        let rooms = self.regions(OPEN)?;
        if rooms.sizes.len() < 2 {
            return Ok(());
        }
        let mut room_of = try_filled(UNREACHED, self.cells.len())?;
        rooms.runs().for_each(|(run, room)| room_of[run].fill(room as u32));
        let mut joined = DisjointSets::from_parents(try_collect(
            rooms.sizes.len(),
            0..rooms.sizes.len() as u32,
        )?);
        drop(rooms);
        let sources = self.grow_rooms()?;
        for (_, meeting) in self.gaps(&sources, &room_of)? {
            let ends = self.cells_at(meeting).map(|cell| sources[cell]);
            let [a, b] = ends.map(|cell| joined.root(room_of[cell as usize]));
            if a != b {
                joined.join(a, b);
                self.dig_passage(ends, radius);
            }
        }
        Ok(())
    }

    /// Grows all rooms through the rock at once, and gives the open cell that reaches each first.
    fn grow_rooms(&self) -> Result<Vec<u32>> {
        let count = self.cells.len();
        let mut sources = try_filled(UNREACHED, count)?;
        let open = (0..count as u32).filter(|&cell| self.cells[cell as usize] == OPEN);
        let (mut queue, mut visited) = (try_collect(count, open)?, 0);
        queue.iter().for_each(|&cell| sources[cell as usize] = cell);
        while let Some(&cell) = queue.get(visited) {
            visited += 1;
            for next in self.neighbours(cell) {
                if sources[next] == UNREACHED {
                    sources[next] = sources[cell as usize];
                    queue.push(next as u32);
                }
            }
        }
        Ok(sources)
    }

    /// The squared length of the gap at each meeting of two grown rooms, shortest first.
    fn gaps(&self, sources: &[u32], room_of: &[u32]) -> Result<Vec<(u32, u32)>> {
        let gap_at = |meeting: u32| {
            let [a, b] =
                self.cells_at(meeting).map(|cell| *sources.get(cell).unwrap_or(&UNREACHED));
            let is_gap = room_of.get(a as usize)? != room_of.get(b as usize)?
                && (meeting % 2 == 1 || self.locate(meeting / 2)[0] + 1 < self.columns);
            is_gap.then(|| {
                let ([ax, ay], [bx, by]) = (self.locate(a), self.locate(b));
                let length = (ax.abs_diff(bx) as u64).pow(2) + (ay.abs_diff(by) as u64).pow(2);
                (u32::try_from(length).unwrap_or(u32::MAX), meeting)
            })
        };
        let all = || (0..2 * sources.len() as u32).filter_map(gap_at);
        let mut gaps = try_collect(all().count(), all())?;
        gaps.sort_unstable();
        Ok(gaps)
    }

    /// Meeting `2 * cell` is with the next cell in its row, and `2 * cell + 1` in its column.
    #[inline]
    fn cells_at(&self, meeting: u32) -> [usize; 2] {
        let cell = meeting as usize / 2;
        [cell, cell + if meeting % 2 == 1 { self.columns } else { 1 }]
    }

    #[inline]
    fn locate(&self, cell: u32) -> [usize; 2] {
        [(cell % self.columns as u32) as usize, (cell / self.columns as u32) as usize]
    }

    /// The cells beside one, inside the border.
    #[inline]
    fn neighbours(&self, cell: u32) -> impl Iterator<Item = usize> + use<> {
        let ([column, row], cell) = (self.locate(cell), cell as usize);
        let sides = [
            (column > self.border, cell.wrapping_sub(1)),
            (column + 1 < self.columns - self.border, cell + 1),
            (row > self.border, cell.wrapping_sub(self.columns)),
            (row + 1 < self.rows - self.border, cell + self.columns),
        ];
        sides.into_iter().filter_map(|(is_inside, next)| is_inside.then_some(next))
    }

    /// Clears a straight line whose cells connect through their sides.
    fn dig_passage(&mut self, ends: [u32; 2], radius: usize) {
        let [mut at, goal] = ends.map(|cell| self.locate(cell));
        let spans = [0, 1].map(|axis| at[axis].abs_diff(goal[axis]) as u64);
        let mut taken = [0; 2];
        self.dig_disc(at, radius);
        while at != goal {
            // Step along the axis whose next half step comes first.
            let axis = usize::from((2 * taken[0] + 1) * spans[1] >= (2 * taken[1] + 1) * spans[0]);
            at[axis] = if goal[axis] > at[axis] { at[axis] + 1 } else { at[axis] - 1 };
            taken[axis] += 1;
            self.dig_disc(at, radius);
        }
    }

    fn dig_disc(&mut self, [column, row]: [usize; 2], radius: usize) {
        let around = |middle: usize, reach: usize, inner: Range<usize>| {
            middle.saturating_sub(reach).max(inner.start)..(middle + reach + 1).min(inner.end)
        };
        for line in around(row, radius, self.inner_rows()) {
            let reach = (radius.pow(2) - line.abs_diff(row).pow(2)).isqrt();
            let columns = around(column, reach, self.inner_columns());
            self.cells[line * self.columns..][columns].fill(OPEN);
        }
    }
}
