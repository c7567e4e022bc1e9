//! Finds the leaves along a ray, near a point or in a region.

use super::{Child, MAX_DEPTH, Node, Tree, WIDTH};
use crate::geometry::Aabb;
use crate::geometry::lanes::{prefetch, with_lanes};
use crate::geometry::tolerance::BOX_TEST;
use crate::geometry::wide::{bits, lanes_of, row};
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::ops::Range;

/// All but one of a node's children may wait, on every level.
const STACK: usize = (WIDTH - 1) * MAX_DEPTH;

/// A ray as a box test sees it. Distances along it are in steps, of any length.
#[derive(Clone, Copy)]
pub(crate) struct BoxRay {
    pub(crate) origin: Vec3,
    /// Steps a unit of each axis: finite, and not zero.
    pub(crate) pace: Vec3,
    /// How much boxes must grow.
    pub(crate) margin: Vec3,
    /// A bit for each axis across which the ray runs exactly, so that it meets nothing flat on it.
    pub(crate) level_axes: u32,
}

impl BoxRay {
    /// For the sides of a box that the ray meets first and last: the origin and the pace that
    /// give the earliest entry and the latest exit.
    #[inline(always)]
    pub(crate) fn slabs(&self) -> [(Vec3, Vec3); 2] {
        let lead = self.margin.copysign(self.pace);
        [
            (self.origin + lead, self.pace * (1.0 - BOX_TEST)),
            (self.origin - lead, self.pace * (1.0 + BOX_TEST)),
        ]
    }
}

/// Where a tree's items lie, so that a walk can prefetch the start of a leaf.
#[derive(Clone, Copy)]
pub(crate) struct Items {
    pub(crate) start: *const u8,
    pub(crate) stride: usize,
    /// From 128 to 320.
    pub(crate) hot_bytes: usize,
}

pub(super) type Entries = [MaybeUninit<u64>; STACK];
pub(super) const NO_ENTRIES: Entries = [MaybeUninit::uninit(); STACK];

/// Children that wait their turn, each with a lower bound on its distance.
pub(super) struct Waiting<'a> {
    /// The distance's bits above the child's, so that entries compare by distance. They lie
    /// apart from `len`, which can then stay in a register.
    pub(super) entries: &'a mut Entries,
    pub(super) len: usize,
}

impl Waiting<'_> {
    /// `distance` is not negative, nor a negative zero.
    #[inline(always)]
    fn entry(child: Child, distance: f32) -> u64 {
        u64::from(distance.to_bits()) << 32 | u64::from(child.0)
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, entry: u64) {
        self.entries[self.len].write(entry);
        self.len += usize::from(is_wanted);
    }

    /// The latest child that is not past `limit`.
    #[inline(always)]
    pub(super) fn pop(&mut self, limit: f32) -> Option<Child> {
        loop {
            self.len = self.len.checked_sub(1)?;
            // SAFETY: this entry was written when `len` passed it.
            let entry = unsafe { self.entries.get_unchecked(self.len).assume_init() };
            if (entry >> 32) as i32 <= limit.to_bits() as i32 {
                return Some(Child(entry as u32));
            }
        }
    }

    /// Returns the nearest of the children in `lanes`, and leaves the rest waiting in order.
    /// Their number cannot be predicted, so one branch serves one or two, and one three or four.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        node: &Node,
        mut lanes: u32,
        distances: &[f32; WIDTH],
        warm: impl Fn(Child),
    ) -> Child {
        let entry = |lane: u32| {
            let child = node.children[lane as usize % WIDTH];
            warm(child);
            Self::entry(child, distances[lane as usize % WIDTH])
        };
        let ordered =
            |a: u64, b: u64| (select_unpredictable(a < b, a, b), select_unpredictable(a < b, b, a));
        let (first, last) = (entry(lanes.trailing_zeros()), entry(31 - lanes.leading_zeros()));
        let (count, (a, b)) = (lanes.count_ones(), ordered(first, last));
        if count <= 2 {
            self.push_if(count == 2, b);
            return Child(a as u32);
        }
        let mut next = || {
            lanes &= lanes - 1;
            entry(lanes.trailing_zeros())
        };
        let (c, d) = ordered(next(), select_unpredictable(count == 3, u64::MAX, next()));
        let ((mut a, c), (b, d)) = (ordered(a, c), ordered(b, d));
        let (mut b, mut c) = ordered(b, c);
        let floor = self.len;
        self.push_if(count > 3, d);
        for _ in 4..count {
            let mut other = next();
            (a, other) = ordered(a, other);
            (b, other) = ordered(b, other);
            (c, other) = ordered(c, other);
            for entry in &mut self.entries[floor..self.len] {
                // SAFETY: this entry was written when `len` passed it.
                let (near, far) = ordered(other, unsafe { entry.assume_init() });
                entry.write(far);
                other = near;
            }
            self.push_if(true, other);
        }
        self.push_if(true, c);
        self.push_if(true, b);
        Child(a as u32)
    }
}

impl Tree {
    /// Visits the leaves that a ray may meet within `limit` steps, about nearest first.
    /// `visit` returns the new limit.
    #[inline(always)]
    pub(crate) fn walk<S: Simd>(
        &self,
        simd: S,
        (root, ray): (usize, BoxRay),
        mut limit: f32,
        layers: Option<u32>,
        items: Items,
        mut visit: impl FnMut(Range<usize>) -> f32,
    ) {
        let [(near_origin, near_pace), (far_origin, far_pace)] = ray.slabs();
        let first_side = ray.pace.to_array().map(|pace| usize::from(pace < 0.0));
        let nodes = self.nodes.as_ptr().cast::<u8>();
        let warm = |child: Child| {
            let either = |leaf, node| select_unpredictable(child.is_leaf(), leaf, node);
            let offset = either(child.index() * items.stride, child.index() * size_of::<Node>());
            let start =
                select_unpredictable(child.is_leaf(), items.start, nodes).wrapping_add(offset);
            prefetch(start, 128);
            prefetch(start.wrapping_add(either(items.hot_bytes.min(256) - 128, 128)), 128);
            if items.hot_bytes > 256 {
                prefetch(start.wrapping_add(either(256, 0)), 64);
            }
        };
        let (mut waiting, mut child) =
            (Waiting { entries: &mut { NO_ENTRIES }, len: 0 }, Child::node(root));
        loop {
            if child.is_leaf() {
                limit = visit(child.items());
            } else {
                let node = &self.nodes[child.index()];
                let (mut enter, mut leave) =
                    ([f32x8::splat(simd, 0.0); 3], [f32x8::splat(simd, 0.0); 3]);
                for (axis, sides) in node.sides.iter().enumerate() {
                    let near = f32x8::load_array_ref(simd, &sides[first_side[axis]]);
                    let far = f32x8::load_array_ref(simd, &sides[1 - first_side[axis]]);
                    enter[axis] = (near - near_origin[axis]) * near_pace[axis];
                    leave[axis] = (far - far_origin[axis]) * far_pace[axis];
                }
                let enter = enter[0].max(0.0).max(enter[1].max(enter[2]));
                let leave = leave[0].min(limit).min(leave[1].min(leave[2]));
                let mut met = enter.simd_le(leave);
                if let Some(layers) = layers {
                    met &= !(u32x8::load_array_ref(simd, &node.layers) & layers).simd_eq(0);
                }
                let mut lanes = met.to_bitmask() as u32;
                for axis in lanes_of(ray.level_axes) {
                    let [low, high] = &node.sides[axis % 3];
                    lanes &= bits(row(simd, low).simd_lt(row(simd, high)));
                }
                if lanes != 0 {
                    child = waiting.choose(node, lanes, &enter.abs().to_array(), warm);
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
        with_lanes!(simd => self.walk_near(simd, point, radius, &mut visit));
    }

    #[inline(always)]
    fn walk_near<S: Simd>(
        &self,
        simd: S,
        point: Vec3,
        radius: f32,
        visit: &mut impl FnMut(Range<usize>) -> f32,
    ) {
        let squared = |radius: f32| (radius * radius * (1.0 + 2.0 * BOX_TEST)).min(f32::MAX);
        let (mut waiting, mut limit) =
            (Waiting { entries: &mut { NO_ENTRIES }, len: 0 }, squared(radius));
        // Cloth that has overflowed is nowhere, and would be near even the empty lanes.
        let mut next = point.is_finite().then_some(Child::node(0));
        while let Some(child) = next {
            next = None;
            if child.is_leaf() {
                limit = squared(visit(child.items()));
            } else {
                let (node, mut gaps) = (&self.nodes[child.index()], f32x8::splat(simd, 0.0));
                for ([low, high], at) in node.sides.iter().zip(point.to_array()) {
                    let below = f32x8::load_array_ref(simd, low) - at;
                    let above = f32x8::splat(simd, at) - f32x8::load_array_ref(simd, high);
                    let gap = below.max(above).max(0.0);
                    gaps += gap * gap;
                }
                let lanes = gaps.simd_le(limit).to_bitmask() as u32;
                if lanes != 0 {
                    next = Some(waiting.choose(node, lanes, &gaps.to_array(), |_| {}));
                }
            }
            if next.is_none() {
                next = waiting.pop(limit);
            }
        }
    }

    /// Visits the leaves whose boxes overlap `region`, borders included. It may be unbounded.
    pub(crate) fn visit_overlapping(&self, region: &Aabb, mut visit: impl FnMut(Range<usize>)) {
        with_lanes!(simd => self.walk_overlapping(simd, region, &mut visit));
    }

    #[inline(always)]
    fn walk_overlapping<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        visit: &mut impl FnMut(Range<usize>),
    ) {
        let mut waiting = Waiting { entries: &mut { NO_ENTRIES }, len: 0 };
        let mut next = Some(Child::node(0));
        while let Some(parent) = next {
            let node = &self.nodes[parent.index()];
            let mut lanes = u32::MAX;
            for (axis, [low, high]) in node.sides.iter().enumerate() {
                let overlaps = f32x8::load_array_ref(simd, low).simd_le(region.max[axis])
                    & f32x8::load_array_ref(simd, high).simd_ge(region.min[axis]);
                lanes &= overlaps.to_bitmask() as u32;
            }
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % WIDTH];
                lanes &= lanes - 1;
                if !child.is_leaf() {
                    waiting.push_if(true, Waiting::entry(child, 0.0));
                } else if child != Child::NONE {
                    // An unbounded region overlaps even the empty lanes.
                    visit(child.items());
                }
            }
            next = waiting.pop(0.0);
        }
    }

    /// Whether `accepts` holds for a leaf, among those whose box and ancestors' boxes `enters`.
    pub(crate) fn any_leaf(
        &self,
        enters: impl Fn(&Aabb) -> bool,
        accepts: impl FnMut(Range<usize>) -> bool,
    ) -> bool {
        self.any_leaf_under(0..1, enters, accepts)
    }

    pub(crate) fn any_leaf_under(
        &self,
        roots: Range<usize>,
        enters: impl Fn(&Aabb) -> bool,
        mut accepts: impl FnMut(Range<usize>) -> bool,
    ) -> bool {
        let mut waiting = Waiting { entries: &mut { NO_ENTRIES }, len: 0 };
        roots.for_each(|root| waiting.push_if(true, Waiting::entry(Child::node(root), 0.0)));
        while let Some(parent) = waiting.pop(0.0) {
            let node = &self.nodes[parent.index()];
            for lane in node.lanes().filter(|&lane| enters(&node.bounds_of(lane))) {
                let child = node.children[lane];
                if !child.is_leaf() {
                    waiting.push_if(true, Waiting::entry(child, 0.0));
                } else if accepts(child.items()) {
                    return true;
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_set_of_children_comes_nearest_first() {
        let node = Node { children: std::array::from_fn(Child::node), ..Node::EMPTY };
        for (lanes, turn) in (1..256).flat_map(|lanes| (0..WIDTH).map(move |turn| (lanes, turn))) {
            let mut distances = [3.0, 0.0, 7.0, 3.0, 9.0, 1.0, 0.0, 5.0];
            distances.rotate_left(turn);
            let mut waiting = Waiting { entries: &mut { NO_ENTRIES }, len: 0 };
            let first = waiting.choose(&node, lanes, &distances, |_| {});
            let found = std::iter::successors(Some(first), |_| waiting.pop(9.0));
            let mut expected: Vec<_> = (0..WIDTH).filter(|lane| lanes >> lane & 1 == 1).collect();
            expected.sort_by_key(|&lane| distances[lane] as u32);
            assert_eq!(found.map(Child::index).collect::<Vec<_>>(), expected);
        }
    }
}
