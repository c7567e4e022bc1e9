//! Boxes around a few triangles each, in a form that one instruction compares.
//!
//! Most shells are searched once or twice, and these lists are filtered and halved only where two
//! shells meet. Building a [`Tree`](crate::spatial::tree::Tree) for each would cost more than the
//! whole cut.

use crate::geometry::Aabb;
use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};
use glam::Vec3;
use std::ops::Range;

/// Consecutive triangles are usually neighbours, so this many share a box.
pub(super) const BLOCK: usize = 8;
/// How much larger than its first triangle's a block's box may be.
const SPREAD: f32 = 6.0;
/// The lanes that hold coordinates.
const AXES: u64 = 0b0111_0111;

/// A position and a spare lane, which one instruction loads.
pub(super) type Padded = [f32; 4];

/// The lowest corner and the highest one negated, so that a union is one minimum. The lane after
/// each is spare.
pub(super) type Lanes = [f32; 8];

/// Makes a number's bits those of a normal float. Sums with a subnormal one are very slow.
const NORMAL: u32 = 1 << 29;

/// A box whose spare lanes hold the bits of its first triangle's number and of their count,
/// which is 1 or [`BLOCK`].
#[derive(Clone, Copy)]
pub(super) struct Block(pub(super) Lanes);

impl Block {
    #[inline(always)]
    fn new<S: Simd>(bounds: f32x8<S>, first: usize, count: usize) -> Self {
        let simd = bounds.simd;
        let spare = |number: usize| f32::from_bits(number as u32 + NORMAL);
        let numbers = f32x4::splat(simd, spare(first)).combine(f32x4::splat(simd, spare(count)));
        Self(mask32x8::from_bitmask(simd, AXES).select(bounds, numbers).to_array())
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
fn box_of<S: Simd>(simd: S, positions: &[Padded], [a, b, c]: [u32; 3]) -> f32x8<S> {
    let a = f32x4::from_slice(simd, &positions[a as usize]);
    let b = f32x4::from_slice(simd, &positions[b as usize]);
    let c = f32x4::from_slice(simd, &positions[c as usize]);
    a.min(b).min(c).combine(-a.max(b).max(c))
}

/// Appends blocks for a range of triangles. `blocks` has room for one for each, which
/// those get that turn out to lie far apart.
#[inline(always)]
pub(super) fn add_blocks<S: Simd>(
    simd: S,
    positions: &[Padded],
    triangles: &[[u32; 3]],
    range: Range<usize>,
    blocks: &mut Vec<Block>,
) {
    let (whole, rest) = triangles[range.clone()].as_chunks::<BLOCK>();
    let mut boxes = [f32x8::splat(simd, 0.0); BLOCK];
    for (triangles, first) in whole.iter().zip(range.clone().step_by(BLOCK)) {
        let mut around = f32x8::splat(simd, f32::MAX);
        for at in 0..BLOCK {
            boxes[at] = box_of(simd, positions, triangles[at]);
            around = around.min(boxes[at]);
        }
        // The sum of the lanes is the sum of the sides, negated.
        let (low, high) = (around - boxes[0] * SPREAD).split();
        let [x, y, z, _] = (low + high).to_array();
        if x + y + z >= 0.0 {
            blocks.push(Block::new(around, first, BLOCK));
        } else {
            let mut singles = [Block([0.0; 8]); BLOCK];
            for at in 0..BLOCK {
                singles[at] = Block::new(boxes[at], first + at, 1);
            }
            blocks.extend_from_slice(&singles);
        }
    }
    for (&triangle, number) in rest.iter().zip(range.end - rest.len()..) {
        blocks.push(Block::new(box_of(simd, positions, triangle), number, 1));
    }
}

/// Appends a block for each triangle of `blocks` that comes within `gap` of `other`. `found` has
/// room for them all.
#[inline(always)]
pub(super) fn open_near<S: Simd>(
    simd: S,
    (positions, triangles): (&[Padded], &[[u32; 3]]),
    blocks: &[Block],
    (other, gap): (&Lanes, f32),
    found: &mut Vec<Block>,
) {
    let reach = reach_of(f32x8::from_slice(simd, other), gap);
    let (room, mut count) = (found.spare_capacity_mut(), 0);
    for block in blocks {
        let is_near = is_within(f32x8::from_slice(simd, &block.0), reach);
        if block.triangles().len() == 1 {
            room[count].write(*block);
            count += usize::from(is_near);
        } else if is_near {
            let first = block.triangles().start;
            for (&triangle, number) in triangles[first..][..BLOCK].iter().zip(first..) {
                let bounds = box_of(simd, positions, triangle);
                room[count].write(Block::new(bounds, number, 1));
                count += usize::from(is_within(bounds, reach));
            }
        }
    }
    // SAFETY: each of the first `count` places was written before the count passed it.
    unsafe { found.set_len(found.len() + count) };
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
