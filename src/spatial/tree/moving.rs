//! Finds the leaves of a tree whose items are on their way between two poses.

use super::{Child, Node, Tree, WIDTH};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;
use std::ops::Range;

/// A box that moves in a straight line while the items do.
pub(crate) struct Passage {
    /// Where it starts.
    pub(crate) region: Aabb,
    pub(crate) travel: Vec3,
    /// How far the items are from the first pose to the second when it starts, and when it ends.
    pub(crate) shares: [f32; 2],
}

impl Passage {
    /// A bound on how near each child comes, from the box that it sweeps as the passage sees it.
    #[inline(always)]
    fn squared_gaps<S: Simd>(&self, simd: S, first: &Node, second: &Node) -> [f32; WIDTH] {
        let (zero, [start, end]) = (f32x8::splat(simd, 0.0), self.shares);
        let mut sum = zero;
        for axis in 0..3 {
            let ([low, high], [next_low, next_high]) = (&first.sides[axis], &second.sides[axis]);
            let (low, high) = (f32x8::load_array_ref(simd, low), f32x8::load_array_ref(simd, high));
            let rise = f32x8::load_array_ref(simd, next_low) - low;
            let lift = f32x8::load_array_ref(simd, next_high) - high;
            let lowest = low + (rise * start).min(rise * end - self.travel[axis]);
            let highest = high + (lift * start).max(lift * end - self.travel[axis]);
            let gap =
                (lowest - self.region.max[axis]).max(-(highest - self.region.min[axis])).max(zero);
            sum += gap * gap;
        }
        sum.to_array()
    }
}

impl Tree {
    /// Visits the leaves that may come within `radius` of a passage, about nearest first. `later`
    /// is a clone of this tree, refitted to the second pose. `visit` returns the new radius.
    pub(crate) fn visit_passing(
        &self,
        later: &Self,
        passage: &Passage,
        mut radius: f32,
        visit: &mut impl FnMut(Range<usize>) -> f32,
    ) {
        debug_assert_eq!(self.nodes.len(), later.nodes.len(), "the trees differ in shape");
        self.descend(later, 0, passage, &mut radius, visit);
    }

    /// A built tree is at most 60 deep.
    fn descend(
        &self,
        later: &Self,
        node: usize,
        passage: &Passage,
        radius: &mut f32,
        visit: &mut impl FnMut(Range<usize>) -> f32,
    ) {
        let (first, second) = (&self.nodes[node], &later.nodes[node]);
        let gaps = with_lanes!(simd => passage.squared_gaps(simd, first, second));
        let (mut near, mut count) = ([0u64; WIDTH], 0);
        for (lane, gap) in gaps.into_iter().enumerate() {
            near[count % WIDTH] = u64::from(gap.to_bits()) << 32 | lane as u64;
            count += usize::from(gap <= *radius * *radius && first.children[lane] != Child::NONE);
        }
        near[..count].sort_unstable();
        for lane in near[..count].iter().map(|&entry| entry as usize % WIDTH) {
            match first.children[lane] {
                _ if gaps[lane] > *radius * *radius => break,
                child if child.is_leaf() => *radius = visit(child.items()),
                child => self.descend(later, child.index(), passage, radius, visit),
            }
        }
    }
}
