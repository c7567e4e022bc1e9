//! Finds the leaves along a ray, near a point or in a region.

use super::{Child, Node, Tree, WIDTH};
use crate::geometry::Aabb;
use crate::pick::probe::{Probe, ROUNDING, prefetch};
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;
use std::mem::MaybeUninit;
use std::ops::Range;

/// Seven waiting children a level. A built tree is at most 60 deep, and an edited one 80.
const STACK: usize = 7 * 100;

/// Children that wait their turn, each with a lower bound on its distance.
struct Waiting {
    /// The distance's bits above the child's, so that entries compare by distance.
    entries: [MaybeUninit<u64>; STACK],
    len: usize,
}

impl Waiting {
    #[inline(always)]
    fn new() -> Self {
        Self { entries: [const { MaybeUninit::uninit() }; STACK], len: 0 }
    }

    #[inline(always)]
    fn entry(child: Child, distance: f32) -> u64 {
        u64::from(distance.abs().to_bits()) << 32 | u64::from(child.0)
    }

    #[inline(always)]
    fn push(&mut self, entry: u64) {
        self.entries[self.len].write(entry);
        self.len += 1;
    }

    #[inline(always)]
    fn get(&self, at: usize) -> u64 {
        assert!(at < self.len);
        // SAFETY: entries below `len` have been written.
        unsafe { self.entries[at].assume_init() }
    }

    /// The latest child that is not past `limit`.
    #[inline(always)]
    fn pop(&mut self, limit: f32) -> Option<Child> {
        loop {
            let entry = self.get(self.len.checked_sub(1)?);
            self.len -= 1;
            if f32::from_bits((entry >> 32) as u32) <= limit {
                return Some(Child(entry as u32));
            }
        }
    }

    /// Returns the nearest of the children in `lanes`, and leaves the rest waiting in order.
    #[inline(always)]
    fn choose(
        &mut self,
        node: &Node,
        mut lanes: u32,
        distances: &[f32; WIDTH],
        warm: impl Fn(Child),
    ) -> Child {
        let take = |lanes: &mut u32| {
            let lane = lanes.trailing_zeros() as usize % WIDTH;
            *lanes &= *lanes - 1;
            warm(node.children[lane]);
            Self::entry(node.children[lane], distances[lane])
        };
        let (mut nearest, floor) = (take(&mut lanes), self.len);
        while lanes != 0 {
            let next = take(&mut lanes);
            let mut sinking = nearest.max(next);
            nearest = nearest.min(next);
            for at in floor..self.len {
                let other = self.get(at);
                self.entries[at].write(other.max(sinking));
                sinking = other.min(sinking);
            }
            self.push(sinking);
        }
        Child(nearest as u32)
    }
}

impl Tree {
    /// Visits the leaves that a probe may meet within `limit` steps, about nearest first.
    /// `visit` returns the new limit, and `warm` prefetches a leaf.
    #[inline(always)]
    pub(in crate::pick) fn walk<S: Simd>(
        &self,
        simd: S,
        probe: &Probe,
        mut limit: f32,
        layers: Option<u32>,
        warm: impl Fn(usize),
        mut visit: impl FnMut(Range<usize>) -> f32,
    ) {
        let [(near_origin, near_pace), (far_origin, far_pace)] = probe.slabs();
        let first_side = probe.pace.to_array().map(|pace| usize::from(pace < 0.0));
        let warm = |child: Child| match child.is_leaf() {
            true => warm(child.index()),
            false => prefetch(self.nodes.as_ptr().wrapping_add(child.index()), size_of::<Node>()),
        };
        let (mut waiting, mut child) = (Waiting::new(), Child::node(0));
        loop {
            if child.is_leaf() {
                limit = visit(child.items());
            } else {
                let node = &self.nodes[child.index()];
                let (mut enter, mut leave) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
                for (axis, sides) in node.sides.iter().enumerate() {
                    let near = f32x8::load_array_ref(simd, &sides[first_side[axis]]);
                    let far = f32x8::load_array_ref(simd, &sides[1 - first_side[axis]]);
                    enter = enter.max((near - near_origin[axis]) * near_pace[axis]);
                    leave = leave.min((far - far_origin[axis]) * far_pace[axis]);
                }
                let mut met = enter.simd_le(leave);
                if let Some(layers) = layers {
                    met &= !(u32x8::load_array_ref(simd, &node.layers) & layers).simd_eq(0);
                }
                let lanes = met.to_bitmask() as u32;
                if lanes != 0 {
                    child = waiting.choose(node, lanes, &enter.to_array(), warm);
                    continue;
                }
            }
            let Some(next) = waiting.pop(limit) else { return };
            child = next;
        }
    }

    /// Visits the leaves within `radius` of a point, about nearest first. `visit` returns the
    /// new radius.
    pub(crate) fn visit_near(
        &self,
        point: Vec3,
        radius: f32,
        mut visit: impl FnMut(Range<usize>) -> f32,
    ) {
        let squared = |radius: f32| (radius * radius * (1.0 + 2.0 * ROUNDING)).min(f32::MAX);
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let (mut waiting, mut limit) = (Waiting::new(), squared(radius));
        let mut next = Some(Child::node(0));
        while let Some(child) = next {
            next = None;
            if child.is_leaf() {
                limit = squared(visit(child.items()));
            } else {
                let (node, mut gaps) = (&self.nodes[child.index()], [0.0; WIDTH]);
                for ([low, high], at) in node.sides.iter().zip(point.to_array()) {
                    for lane in 0..WIDTH {
                        let gap = larger(larger(low[lane] - at, at - high[lane]), 0.0);
                        gaps[lane] += gap * gap;
                    }
                }
                let lanes = (0..WIDTH)
                    .fold(0, |lanes, lane| lanes | u32::from(gaps[lane] <= limit) << lane);
                next = (lanes != 0).then(|| waiting.choose(node, lanes, &gaps, |_| {}));
            }
            next = next.or_else(|| waiting.pop(limit));
        }
    }

    /// Whether `accepts` holds for a leaf, among those whose box and ancestors' boxes `enters`.
    pub(in crate::pick) fn any_leaf(
        &self,
        enters: impl Fn(&Aabb) -> bool,
        mut accepts: impl FnMut(Range<usize>) -> bool,
    ) -> bool {
        let mut waiting = Waiting::new();
        waiting.push(Waiting::entry(Child::node(0), 0.0));
        while let Some(parent) = waiting.pop(0.0) {
            let node = &self.nodes[parent.index()];
            for lane in node.lanes().filter(|&lane| enters(&node.bounds_of(lane))) {
                let child = node.children[lane];
                if !child.is_leaf() {
                    waiting.push(Waiting::entry(child, 0.0));
                } else if accepts(child.items()) {
                    return true;
                }
            }
        }
        false
    }

    /// Visits the leaves whose boxes overlap `region`.
    #[allow(dead_code, reason = "for cloth collision")]
    pub(crate) fn visit_overlapping(&self, region: &Aabb, mut visit: impl FnMut(Range<usize>)) {
        let accepts = |items| {
            visit(items);
            false
        };
        self.any_leaf(|bounds| bounds.overlaps(region), accepts);
    }
}
