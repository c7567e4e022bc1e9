//! Divides a run of boxes in two, where the surface-area heuristic is least.

use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use fearless_simd::{f32x4, f32x8, i32x8, prelude::*};
use glam::Vec3;
use std::ops::Add;

/// Runs up to this long are sorted, and every way to divide them is tried.
const SORTED_RUN: usize = 16;
/// Longer ones are counted into at most this many bins an axis (Wald, 2007).
const BINS: usize = 32;
/// Below this depth runs are halved, which bounds the depth at 60.
const FREE_DEPTH: u32 = 32;

/// What a side of a split is taken to cost.
#[derive(Clone, Copy)]
pub(super) struct Costing {
    /// Scales lengths so that areas neither overflow nor vanish.
    pub(super) unit: f32,
    /// A ray that enters a subtree meets about the root of its items, as measured on real levels.
    pub(super) is_for_rays: bool,
}

impl Costing {
    #[inline(always)]
    fn of(self, count: u32) -> f32 {
        let count = count as i32 as f32;
        if self.is_for_rays { count.sqrt() } else { count }
    }
}

/// A box as its lowest corner and its negated highest, so that one minimum joins two.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Extent([f32; 8]);

impl Extent {
    const EMPTY: Self = Self([f32::MAX; 8]);
    /// Makes an item's number a normal float, to travel in the spare lane.
    const ITEM_MARK: u32 = 1 << 30;

    pub(super) fn of_item(item: u32, Aabb { min, max }: Aabb) -> Self {
        let item = f32::from_bits(item | Self::ITEM_MARK);
        Self([min.x, min.y, min.z, 0.0, -max.x, -max.y, -max.z, item])
    }

    pub(super) fn item(&self) -> u32 {
        self.0[7].to_bits() ^ Self::ITEM_MARK
    }

    #[inline(always)]
    fn join<S: Simd>(&mut self, simd: S, other: &Self) {
        self.0 = f32x8::load_array(simd, self.0).min(f32x8::load_array(simd, other.0)).to_array();
    }

    /// Instruction sets disagree on the minimum of 0 and -0; adding zero settles it.
    pub(super) fn bounds(&self) -> Aabb {
        Aabb { min: Vec3::from_slice(&self.0) + 0.0, max: 0.0 - Vec3::from_slice(&self.0[4..]) }
    }

    /// Twice the centre.
    #[inline(always)]
    fn middle<S: Simd>(&self, simd: S) -> f32x4<S> {
        f32x4::from_slice(simd, &self.0[..4]) - f32x4::from_slice(simd, &self.0[4..])
    }

    #[inline(always)]
    fn middle_on(&self, axis: usize) -> f32 {
        self.0[axis] - self.0[axis + 4]
    }

    /// Half the surface, after scaling by `unit`.
    #[inline(always)]
    pub(super) fn area(&self, unit: f32) -> f32 {
        let side = |axis: usize| (self.0[axis] + self.0[axis + 4]) * unit;
        let (x, y, z) = (side(0), side(1), side(2));
        x * y + z * (x + y)
    }
}

#[inline(always)]
pub(super) fn around<S: Simd>(simd: S, items: &[Extent]) -> Extent {
    let mut all = Extent::EMPTY;
    for item in items {
        all.join(simd, item);
    }
    all
}

/// Puts the items of one side first, and gives their count and the box of each side. `extent` is
/// around them all.
pub(super) fn split(
    items: &mut [Extent],
    extent: &Extent,
    costing: Costing,
    depth: u32,
) -> (usize, [Extent; 2]) {
    let best = match items.len() {
        _ if depth >= FREE_DEPTH => None,
        ..=SORTED_RUN => Some(with_lanes!(simd => split_sorted(simd, items, costing.unit))),
        _ => with_lanes!(simd => split_binned(simd, items, costing)),
    };
    best.unwrap_or_else(|| halve(items, extent))
}

#[inline(always)]
fn split_sorted<S: Simd>(simd: S, items: &mut [Extent], unit: f32) -> (usize, [Extent; 2]) {
    let (count, mut keys) = (items.len(), [[i32::MAX; SORTED_RUN]; 3]);
    for (at, item) in items.iter().enumerate() {
        for (keys, middle) in keys.iter_mut().zip(item.middle(simd).to_array()) {
            // Integers in the floats' order, made distinct by the item's place.
            let bits = middle.to_bits() as i32;
            keys[at] = (bits ^ (bits >> 31 & i32::MAX)) & -(SORTED_RUN as i32) | at as i32;
        }
    }
    let (mut orders, mut least) = ([[0u8; SORTED_RUN]; 3], u64::MAX);
    for (axis, (keys, order)) in keys.iter().zip(&mut orders).enumerate() {
        for (at, &key) in keys[..count].iter().enumerate() {
            let before = |half: usize| i32x8::from_slice(simd, &keys[8 * half..][..8]).simd_lt(key);
            let rank = (before(0).to_bitmask() | before(1).to_bitmask() << 8).count_ones();
            order[rank as usize % SORTED_RUN] = at as u8;
        }
        let (mut above, mut extent) = ([0.0; SORTED_RUN], Extent::EMPTY);
        for low in (1..count).rev() {
            extent.join(simd, &items[usize::from(order[low])]);
            above[low] = extent.area(unit) * (count - low) as u8 as f32;
        }
        extent = Extent::EMPTY;
        for low in 1..count {
            extent.join(simd, &items[usize::from(order[low - 1])]);
            let cost = (extent.area(unit) * low as u8 as f32 + above[low]).abs();
            // Of equal costs the evenest split wins.
            let choice = (count.abs_diff(2 * low) << 16 | axis << 8 | low) as u64;
            least = least.min(u64::from(cost.to_bits()) << 32 | choice);
        }
    }
    let (order, low) = (&orders[usize::from((least >> 8) as u8)], usize::from(least as u8));
    let mut sorted = [Extent::EMPTY; SORTED_RUN];
    (0..count).for_each(|at| sorted[at] = items[usize::from(order[at])]);
    items.copy_from_slice(&sorted[..count]);
    (low, [around(simd, &sorted[..low]), around(simd, &sorted[low..count])])
}

/// `None` if all items have one centre.
#[inline(always)]
fn split_binned<S: Simd>(
    simd: S,
    items: &mut [Extent],
    costing: Costing,
) -> Option<(usize, [Extent; 2])> {
    let (mut low, mut high) = (f32x4::splat(simd, f32::MAX), f32x4::splat(simd, f32::MIN));
    for item in &*items {
        let middle = item.middle(simd);
        (low, high) = (low.min(middle), high.max(middle));
    }
    let (used, width) = ((items.len() / 2 + 3).min(BINS), high - low);
    let scale = f32x4::splat(simd, used as f32 * 0.999) / width.max(1e-30);
    let (mut extents, mut counts) = ([[Extent::EMPTY; BINS]; 3], [[0; BINS]; 3]);
    for item in &*items {
        let bins = bin_numbers((item.middle(simd) - low) * scale).to_array();
        for axis in 0..3 {
            let bin = bins[axis].to_bits() as usize % BINS;
            extents[axis][bin].join(simd, item);
            counts[axis][bin] += 1;
        }
    }
    let (axis, plane) = cheapest_plane(simd, &extents, &counts, used, costing)?;
    let (mut count, axis, low, scale) = (0, axis.min(2), low[axis], scale[axis]);
    for at in 0..items.len() {
        let item = items[at];
        let bin = bin_numbers((item.middle_on(axis) - low) * scale);
        items[at] = items[count];
        items[count] = item;
        count += usize::from(bin.to_bits() as usize % BINS < plane);
    }
    let (below, above) = extents[axis][..used].split_at(plane);
    Some((count, [around(simd, below), around(simd, above)]))
}

/// Rounds down into the lowest bits, with no conversion.
#[inline(always)]
fn bin_numbers<T: Add<f32, Output = T>>(places: T) -> T {
    places + -0.499 + 12_582_912.0
}

/// The axis, and how many bins lie below the plane.
#[inline(always)]
fn cheapest_plane<S: Simd>(
    simd: S,
    extents: &[[Extent; BINS]; 3],
    counts: &[[u32; BINS]; 3],
    used: usize,
    costing: Costing,
) -> Option<(usize, usize)> {
    let cost = |extent: &Extent, count: u32| match count {
        0 => f32::INFINITY,
        _ => extent.area(costing.unit) * costing.of(count),
    };
    let (mut least, mut best) = (f32::INFINITY, None);
    for axis in 0..3 {
        let (mut above, mut extent, mut count) = ([0.0; BINS], Extent::EMPTY, 0);
        for bin in (1..used).rev() {
            extent.join(simd, &extents[axis][bin]);
            count += counts[axis][bin];
            above[bin] = cost(&extent, count);
        }
        (extent, count) = (Extent::EMPTY, 0);
        for plane in 1..used {
            extent.join(simd, &extents[axis][plane - 1]);
            count += counts[axis][plane - 1];
            let total = cost(&extent, count) + above[plane];
            if total < least {
                (least, best) = (total, Some((axis, plane)));
            }
        }
    }
    best
}

fn halve(items: &mut [Extent], extent: &Extent) -> (usize, [Extent; 2]) {
    let (axis, half) = (extent.bounds().size().max_position(), items.len() / 2);
    items.sort_unstable_by(|a, b| {
        a.middle_on(axis).total_cmp(&b.middle_on(axis)).then(a.item().cmp(&b.item()))
    });
    (half, [&items[..half], &items[half..]].map(|side| with_lanes!(simd => around(simd, side))))
}
