//! Boxes around a few triangles each, in a form that one instruction compares.
//!
//! Most shells are searched once or twice, and these lists are filtered and halved only where two
//! shells meet. Building a [`Tree`](crate::spatial::tree::Tree) for each would cost more than the
//! whole cut.

use crate::geometry::Aabb;
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::Vec3;
use std::hint::select_unpredictable;
use std::ops::Range;

/// Consecutive triangles are usually neighbours, so this many share a box.
pub(super) const BLOCK: usize = 8;
/// How much larger than its first triangle's a block's box may be.
const SPREAD: f32 = 6.0;
/// The lanes that hold coordinates.
const AXES: u64 = 0b0111_0111;

/// The lowest corner and the highest one negated, so that a union is one minimum. The lane after
/// each is spare.
pub(super) type Lanes = [f32; 8];

/// Makes a number's bits those of a normal float. Sums with a subnormal one are very slow.
const NORMAL: u32 = 1 << 29;

/// A box whose spare lanes hold the bits of its first triangle's number and of their count.
#[derive(Clone, Copy)]
pub(super) struct Block(pub(super) Lanes);

impl Block {
    /// The lanes are changed in place: a copy made after that would wait for the changes.
    #[inline(always)]
    fn push<S: Simd>(blocks: &mut Vec<Self>, bounds: f32x8<S>, first: usize, count: usize) {
        let Self(lanes) = blocks.spare_capacity_mut()[0].write(Self(bounds.to_array()));
        (lanes[3], lanes[7]) =
            (f32::from_bits(first as u32 + NORMAL), f32::from_bits(count as u32 + NORMAL));
        // SAFETY: one more was written.
        unsafe { blocks.set_len(blocks.len() + 1) };
    }

    #[inline(always)]
    pub(super) fn triangles(&self) -> Range<usize> {
        let first = (self.0[3].to_bits() - NORMAL) as usize;
        first..first + (self.0[7].to_bits() - NORMAL) as usize
    }
}

pub(super) fn lanes_of(Aabb { min, max }: Aabb) -> Lanes {
    [min.x, min.y, min.z, 0.0, -max.x, -max.y, -max.z, 0.0]
}

pub(super) fn bounds_of(lanes: &Lanes) -> Aabb {
    // Instruction sets disagree on the minimum of 0 and -0; adding zero settles it.
    Aabb { min: Vec3::from_slice(lanes) + 0.0, max: 0.0 - Vec3::from_slice(&lanes[4..]) }
}

/// A box comes within `gap` of this one if it is nowhere above the result.
#[inline(always)]
pub(super) fn reach_of<S: Simd>(bounds: f32x8<S>, gap: f32) -> f32x8<S> {
    let (low, high) = bounds.split();
    f32x8::splat(bounds.simd, gap) - high.combine(low)
}

#[inline(always)]
pub(super) fn is_within<S: Simd>(bounds: f32x8<S>, reach: f32x8<S>) -> bool {
    bounds.simd_le(reach).to_bitmask() & AXES == AXES
}

#[inline(always)]
pub(super) fn box_of<S: Simd>(simd: S, floats: &[f32], [a, b, c]: [u32; 3]) -> f32x8<S> {
    let (a, b, c) = (load(simd, floats, a), load(simd, floats, b), load(simd, floats, c));
    a.min(b).min(c).combine(-a.max(b).max(c))
}

#[inline(always)]
pub(super) fn box_of_point<S: Simd>(simd: S, floats: &[f32], vertex: u32) -> f32x8<S> {
    let point = load(simd, floats, vertex);
    point.combine(-point)
}

/// A position, and whatever follows it in the spare lane.
#[inline(always)]
fn load<S: Simd>(simd: S, floats: &[f32], vertex: u32) -> f32x4<S> {
    let at = 3 * vertex as usize;
    match floats.get(at..at + 4) {
        Some(four) => f32x4::from_slice(simd, four),
        None => f32x4::from_slice(simd, &[floats[at], floats[at + 1], floats[at + 2], 0.0]),
    }
}

/// Appends blocks for a range of triangles. `blocks` has room for one for each, which
/// those get that turn out to lie far apart.
#[inline(always)]
pub(super) fn add_blocks<S: Simd>(
    simd: S,
    floats: &[f32],
    triangles: &[[u32; 3]],
    range: Range<usize>,
    blocks: &mut Vec<Block>,
) {
    let (whole, rest) = triangles[range.clone()].as_chunks::<BLOCK>();
    let mut boxes = [f32x8::splat(simd, 0.0); BLOCK];
    for (triangles, first) in whole.iter().zip(range.clone().step_by(BLOCK)) {
        let mut around = f32x8::splat(simd, f32::MAX);
        for at in 0..BLOCK {
            boxes[at] = box_of(simd, floats, triangles[at]);
            around = around.min(boxes[at]);
        }
        // The sum of the lanes is the sum of the sides, negated.
        let (low, high) = (around - boxes[0] * SPREAD).split();
        let [x, y, z, _] = (low + high).to_array();
        if x + y + z >= 0.0 {
            Block::push(blocks, around, first, BLOCK);
        } else {
            for (at, &bounds) in boxes.iter().enumerate() {
                Block::push(blocks, bounds, first + at, 1);
            }
        }
    }
    for (&triangle, number) in rest.iter().zip(range.end - rest.len()..) {
        Block::push(blocks, box_of(simd, floats, triangle), number, 1);
    }
}

/// Appends a block for each triangle of `blocks` that comes within `gap` of `other`, and gives
/// the box around those. `found` has room for them all.
#[inline(always)]
pub(super) fn open_near<S: Simd>(
    simd: S,
    (floats, triangles): (&[f32], &[[u32; 3]]),
    blocks: &[Block],
    (other, gap): (&Lanes, f32),
    found: &mut Vec<Block>,
) -> Lanes {
    let reach = reach_of(f32x8::from_slice(simd, other), gap);
    let (none, mut around) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MAX));
    for block in blocks {
        if !is_within(f32x8::from_slice(simd, &block.0), reach) {
            continue;
        }
        for number in block.triangles() {
            let bounds = box_of(simd, floats, triangles[number]);
            let is_near = is_within(bounds, reach);
            Block::push(found, bounds, number, 1);
            found.truncate(found.len() - usize::from(!is_near));
            around = around.min(select_unpredictable(is_near, bounds, none));
        }
    }
    around.to_array()
}

/// Appends the blocks that overlap `region`. `found` has room for them all.
#[inline(always)]
pub(super) fn copy_near<S: Simd>(
    simd: S,
    blocks: &[Block],
    region: &Lanes,
    found: &mut Vec<Block>,
) {
    let reach = reach_of(f32x8::from_slice(simd, region), 0.0);
    let (room, mut count) = (&mut found.spare_capacity_mut()[..blocks.len()], 0);
    for block in blocks {
        room[count].write(*block);
        count += usize::from(is_within(f32x8::from_slice(simd, &block.0), reach));
    }
    // SAFETY: each of the first `count` places was written before the count passed it.
    unsafe { found.set_len(found.len() + count) };
}

#[inline(always)]
pub(super) fn around<S: Simd>(simd: S, blocks: &[Block]) -> Lanes {
    let mut around = f32x8::splat(simd, f32::MAX);
    for block in blocks {
        around = around.min(f32x8::from_slice(simd, &block.0));
    }
    around.to_array()
}

/// Moves the blocks that come within `gap` of `other` to the front. Gives how many they are, and
/// the box around them.
#[inline(always)]
pub(super) fn keep_near<S: Simd>(
    simd: S,
    blocks: &mut [Block],
    other: &Lanes,
    gap: f32,
) -> (usize, Lanes) {
    let reach = reach_of(f32x8::from_slice(simd, other), gap);
    // Often none is near, and then nothing need move.
    let (mut kept, mut index) = (0, 0);
    while index < blocks.len() && !is_within(f32x8::from_slice(simd, &blocks[index].0), reach) {
        index += 1;
    }
    for index in index..blocks.len() {
        let block = blocks[index];
        blocks[index] = std::mem::replace(&mut blocks[kept], block);
        kept += usize::from(is_within(f32x8::from_slice(simd, &block.0), reach));
    }
    (kept, around(simd, &blocks[..kept]))
}

/// Divides two or more blocks across the longest side of the box `around` them. Neither part has
/// under a sixteenth.
pub(super) fn halve<'a>(
    blocks: &'a mut [Block],
    around: &Lanes,
) -> (&'a mut [Block], &'a mut [Block]) {
    let axis = (Vec3::from_slice(around) + Vec3::from_slice(&around[4..])).min_position();
    let middle_of = |lanes: &Lanes| lanes[axis % 4] - lanes[axis % 4 + 4];
    let (middle, mut low) = (middle_of(around), 0);
    for index in 0..blocks.len() {
        let is_low = middle_of(&blocks[index].0) < middle;
        blocks.swap(low, index);
        low += usize::from(is_low);
    }
    if low.min(blocks.len() - low) <= blocks.len() / 16 {
        low = blocks.len() / 2;
        blocks.select_nth_unstable_by(low, |a, b| middle_of(&a.0).total_cmp(&middle_of(&b.0)));
    }
    blocks.split_at_mut(low)
}
