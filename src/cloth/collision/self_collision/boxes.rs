//! Boxes around moving things, which meet only if the things move towards each other.
//!
//! Each bounds positions and motions separately, so cloth that flies as a whole overlaps itself
//! no more than cloth at rest.

use crate::geometry::wide::{LANES, Row, Wide, bits, lanes_of, row};
use fearless_simd::{f32x8, prelude::*};

/// Three coordinates of position, then three of motion.
const AXES: usize = 6;

/// One box.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    low: [f32; AXES],
    high: [f32; AXES],
}

/// Eight boxes.
#[derive(Clone, Copy)]
pub(super) struct Boxes {
    low: [Row; AXES],
    high: [Row; AXES],
}

impl Boxes {
    pub(super) const EMPTY: Self =
        Self { low: [[1e30; LANES]; AXES], high: [[-1e30; LANES]; AXES] };

    #[inline(always)]
    pub(super) fn of_points<S: Simd>(at: Wide<S>, by: Wide<S>) -> Self {
        let rows = [*at.x, *at.y, *at.z, *by.x, *by.y, *by.z];
        Self { low: rows, high: rows }
    }

    /// Lane by lane.
    #[inline(always)]
    pub(super) fn union<S: Simd>(mut self, simd: S, other: &Self) -> Self {
        for axis in 0..AXES {
            self.low[axis] = *row(simd, &self.low[axis]).min(row(simd, &other.low[axis]));
            self.high[axis] = *row(simd, &self.high[axis]).max(row(simd, &other.high[axis]));
        }
        self
    }

    /// The box around all eight.
    #[inline(always)]
    pub(super) fn whole<S: Simd>(&self, simd: S) -> Extent {
        let mut extent = self.get(0);
        for axis in 0..AXES {
            extent.low[axis] = row(simd, &self.low[axis]).reduce_min();
            extent.high[axis] = row(simd, &self.high[axis]).reduce_max();
        }
        extent
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Extent {
        let mut extent = Extent { low: [0.0; AXES], high: [0.0; AXES] };
        for axis in 0..AXES {
            (extent.low[axis], extent.high[axis]) = (self.low[axis][lane], self.high[axis][lane]);
        }
        extent
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, extent: &Extent) {
        for axis in 0..AXES {
            (self.low[axis][lane], self.high[axis][lane]) = (extent.low[axis], extent.high[axis]);
        }
    }

    /// A bit for each box that may come within `margin` of `other`.
    #[inline(always)]
    pub(super) fn near<S: Simd>(&self, simd: S, other: &Extent, margin: f32) -> u32 {
        let zero = f32x8::splat(simd, 0.0);
        let mut gap = f32x8::splat(simd, f32::MIN);
        for axis in 0..3 {
            let rising = (row(simd, &self.high[axis + 3]) - other.low[axis + 3]).max(zero);
            let sinking = (row(simd, &self.low[axis + 3]) - other.high[axis + 3]).min(zero);
            let below = -(row(simd, &self.high[axis]) - other.low[axis] + rising);
            let above = row(simd, &self.low[axis]) - other.high[axis] + sinking;
            gap = gap.max(below.max(above));
        }
        bits(gap.simd_le(margin))
    }
}

/// An eight-wide tree over boxes whose order keeps neighbours together. It has no links: node
/// `i` of a level bounds nodes `8i..8i + 8` of the level below.
#[derive(Clone, Default)]
pub(super) struct BoxTree {
    /// The leaves first.
    levels: Vec<Vec<Boxes>>,
    leaves: usize,
}

impl BoxTree {
    pub(super) fn new(leaves: usize) -> Self {
        let mut levels = vec![vec![Boxes::EMPTY; leaves.div_ceil(LANES).max(1)]];
        while let count @ 2.. = levels[levels.len() - 1].len() {
            levels.push(vec![Boxes::EMPTY; count.div_ceil(LANES)]);
        }
        Self { levels, leaves }
    }

    #[inline(always)]
    pub(super) fn leaf(&self, index: usize) -> Extent {
        self.levels[0][index / LANES].get(index % LANES)
    }

    #[inline(always)]
    pub(super) fn set_leaf(&mut self, index: usize, extent: &Extent) {
        self.levels[0][index / LANES].set(index % LANES, extent);
    }

    #[inline(always)]
    pub(super) fn refit<S: Simd>(&mut self, simd: S) {
        for level in 1..self.levels.len() {
            for index in 0..self.levels[level - 1].len() {
                let extent = self.levels[level - 1][index].whole(simd);
                self.levels[level][index / LANES].set(index % LANES, &extent);
            }
        }
    }

    /// Replaces `found` by the leaves from `first` on that may come within `margin` of that one.
    #[inline(always)]
    pub(super) fn near_leaf<S: Simd>(
        &self,
        simd: S,
        first: usize,
        margin: f32,
        found: &mut Vec<u32>,
    ) {
        let extent = self.leaf(first);
        found.clear();
        found.push(0);
        for (depth, level) in self.levels.iter().enumerate().rev() {
            let [lowest, highest] =
                [first, self.leaves - 1].map(|leaf| (leaf >> (3 * depth)) as u32);
            let parents = found.len();
            for parent in 0..parents {
                let node = found[parent];
                let mut near = level[node as usize].near(simd, &extent, margin);
                near &= !0 << lowest.saturating_sub(node * LANES as u32);
                // A box that has overflowed meets even the empty ones.
                near &= !(!1 << (highest - node * LANES as u32).min(LANES as u32));
                lanes_of(near).for_each(|lane| found.push(node * LANES as u32 + lane as u32));
            }
            found.drain(..parents);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.levels.iter().map(crate::memory::heap_bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::lanes::with_lanes;

    #[test]
    fn a_box_that_has_overflowed_finds_only_leaves_that_exist() {
        let everything = Extent { low: [f32::MIN; AXES], high: [f32::MAX; AXES] };
        for leaves in [1, 9, 64, 70] {
            let (mut tree, mut found) = (BoxTree::new(leaves), Vec::new());
            (0..leaves).for_each(|leaf| tree.set_leaf(leaf, &everything));
            with_lanes!(simd => {
                tree.refit(simd);
                tree.near_leaf(simd, 0, 0.0, &mut found);
            });
            assert_eq!(found, Vec::from_iter(0..leaves as u32));
        }
    }
}
