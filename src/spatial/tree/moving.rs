//! Finds the leaves of a tree whose items are on their way between two poses.

use super::walk::{NO_ENTRIES, Waiting};
use super::{Child, Node, Tree};
use crate::geometry::Aabb;
use crate::geometry::wide::{least, most};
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
    /// A bound on how near each child comes, from the box that it sweeps as the passage sees it,
    /// and how near it is at the start.
    #[inline(always)]
    fn squared_gaps<S: Simd>(&self, simd: S, first: &Node, second: &Node) -> [f32x8<S>; 2] {
        let (zero, [start, end]) = (f32x8::splat(simd, 0.0), self.shares);
        let (mut sum, mut at_start) = (zero, zero);
        for axis in 0..3 {
            let ([low, high], [next_low, next_high]) = (&first.sides[axis], &second.sides[axis]);
            let (low, high) = (f32x8::load_array_ref(simd, low), f32x8::load_array_ref(simd, high));
            let rise = f32x8::load_array_ref(simd, next_low) - low;
            let lift = f32x8::load_array_ref(simd, next_high) - high;
            let lowest = low + least(rise * start, rise * end - self.travel[axis]);
            let highest = high + most(lift * start, lift * end - self.travel[axis]);
            let (below, above) = (lowest - self.region.max[axis], -highest + self.region.min[axis]);
            let gap = most(zero, most(below, above));
            let (below, above) = (
                low + rise * start - self.region.max[axis],
                -(high + lift * start) + self.region.min[axis],
            );
            let first_gap = most(zero, most(below, above));
            (sum, at_start) = (sum + gap * gap, at_start + first_gap * first_gap);
        }
        [sum, at_start]
    }
}

/// What a walk along a passage meets.
pub(crate) trait Passenger {
    /// Whether it may look into another node.
    fn enter(&mut self) -> bool;

    /// Gives the new radius, or `None` to stop.
    fn visit(&mut self, leaf: Range<usize>) -> Option<f32>;
}

impl Tree {
    /// Visits the leaves that may come within `radius` of a passage, about nearest first. `later`
    /// is a clone of this tree, refitted to the second pose. Gives how near the other leaves may
    /// come, unless the walk was stopped.
    #[inline(always)]
    pub(crate) fn visit_passing<S: Simd>(
        &self,
        simd: S,
        later: &Self,
        passage: &Passage,
        mut radius: f32,
        passenger: &mut impl Passenger,
    ) -> Option<f32> {
        debug_assert_eq!(self.nodes.len(), later.nodes.len(), "the trees differ in shape");
        let (far, first_radius) = (f32x8::splat(simd, f32::MAX), radius);
        let (mut waiting, mut passed) = (Waiting { entries: &mut { NO_ENTRIES }, len: 0 }, far);
        let mut next = Some(Child::node(0));
        while let Some(child) = next.take() {
            // A lane without a child is farther than any finite radius.
            let limit = |radius: f32| (radius * radius).min(1e37);
            if child == Child::NONE {
                return None;
            } else if child.is_leaf() {
                radius = passenger.visit(child.items())?;
            } else if passenger.enter() {
                let node = &self.nodes[child.index()];
                let [gaps, at_start] =
                    passage.squared_gaps(simd, node, &later.nodes[child.index()]);
                let is_near = gaps.simd_le(limit(radius));
                passed = gaps.simd_lt(passed).select(is_near.select(passed, gaps), passed);
                let lanes = is_near.to_bitmask() as u32;
                if lanes != 0 {
                    // Of those that the passage goes through, the nearest to its start comes first.
                    let order = least(gaps + at_start * 1e-4, f32x8::splat(simd, limit(radius)));
                    next = Some(waiting.choose(node, lanes, &order.to_array(), |_| {}));
                    continue;
                }
            } else {
                return None;
            }
            next = waiting.pop(limit(radius));
        }
        Some(if radius < first_radius { radius } else { passed.reduce_min().sqrt() })
    }
}
