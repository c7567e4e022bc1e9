//! Finds each vertex's side of the plane, and its number among that side's vertices.

use super::subject::Subject;
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{Plane, Side, flatten};
use crate::memory::{try_filled, try_with_capacity};

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec3;
use std::mem::MaybeUninit;

/// A vertex's code is its side's bit and its number on that side, or zero in the plane.
pub(super) const SIDE_BITS: [u32; 2] = [1 << 31, 1 << 30];
pub(super) const NUMBER_MASK: u32 = (1 << 30) - 1;

/// Where a mesh's vertices lie. Equal positions lie on equal sides, so seams need no welding.
pub(super) struct Sides {
    /// For each side, a bit for each vertex that lies there.
    pub(super) members: [Vec<u64>; 2],
    pub(super) counts: [usize; 2],
    /// A code for each vertex, and some padding.
    pub(super) codes: Vec<u32>,
    /// Vertices nearer to the plane than this lie in it.
    pub(super) thickness: f64,
}

impl Sides {
    /// Gives the side that the whole mesh lies on, unless it has vertices on both.
    pub(super) fn of(
        subject: &Subject<'_>,
        plane: &Plane,
    ) -> Result<std::result::Result<Self, Side>> {
        let mesh = subject.mesh;
        if mesh.triangles.is_empty() {
            return Ok(Err(Side::Front));
        }
        if let Some(side) = subject.bounds.side_of(plane, 0.0) {
            return Ok(Err(side));
        }
        let thickness = plane.thickness(&subject.bounds);
        let words = mesh.positions.len().div_ceil(64);
        let mut members = [try_filled(0, words)?, try_filled(0, words)?];
        let slab = Slab {
            normal: plane.normal().as_vec3(),
            low: (plane.distance() - thickness) as f32,
            high: (plane.distance() + thickness) as f32,
        };
        with_lanes!(simd => mark_sides(simd, &subject.positions, &slab, &mut members));
        for &vertex in &mesh.unused {
            members.iter_mut().for_each(|side| side[vertex as usize / 64] &= !(1 << (vertex % 64)));
        }
        if members[1].iter().all(|&word| word == 0) {
            return Ok(Err(Side::Front));
        }
        if members[0].iter().all(|&word| word == 0) {
            return Ok(Err(Side::Back));
        }

        let mut codes = try_with_capacity(words * 64)?;
        let room = &mut codes.spare_capacity_mut()[..words * 64];
        let counts = with_lanes!(simd => number_vertices(simd, &members, room));
        // SAFETY: the kernel wrote 64 codes for each word.
        unsafe { codes.set_len(words * 64) };
        Ok(Ok(Self { members, counts, codes, thickness }))
    }
}

/// The points that count as lying in the plane.
struct Slab {
    normal: Vec3,
    low: f32,
    high: f32,
}

/// Blending three loads puts point `p` of eight in lane `3p mod 8`. This undoes that in a mask.
static LANES_TO_POINTS: [u8; 256] = {
    let mut table = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (lanes, point) = (entry / 8, entry % 8);
        table[lanes] |= ((lanes >> (point * 3 % 8) & 1) << point) as u8;
        entry += 1;
    }
    table
};

#[inline(always)]
fn mark_sides<S: Simd>(
    simd: S,
    positions: &[Vec3],
    slab: &Slab,
    [front, back]: &mut [Vec<u64>; 2],
) {
    let from_second = mask32x8::from_bitmask(simd, 0b1001_0010);
    let from_third = mask32x8::from_bitmask(simd, 0b0010_0100);
    let Slab { normal, low, high } = *slab;
    // A word's last loads reach into the next point, so the last word is done one by one.
    let whole_words = (positions.len() - 1) / 64;
    for word in 0..whole_words {
        let floats = flatten(&positions[word * 64..][..65]);
        let (mut in_front, mut behind) = (0, 0);
        for block in 0..8 {
            let mut axes = [f32x8::splat(simd, 0.0); 3];
            for (axis, lanes) in axes.iter_mut().enumerate() {
                let floats = &floats[block * 24 + axis..][..24];
                let first_two = from_second.select(
                    f32x8::from_slice(simd, &floats[8..16]),
                    f32x8::from_slice(simd, &floats[..8]),
                );
                *lanes = from_third.select(f32x8::from_slice(simd, &floats[16..]), first_two);
            }
            let height = axes[0] * normal.x + axes[1] * normal.y + axes[2] * normal.z;
            in_front |=
                u64::from(LANES_TO_POINTS[height.simd_gt(high).to_bitmask() as usize & 255])
                    << (block * 8);
            behind |= u64::from(LANES_TO_POINTS[height.simd_lt(low).to_bitmask() as usize & 255])
                << (block * 8);
        }
        (front[word], back[word]) = (in_front, behind);
    }
    for (bit, point) in positions[whole_words * 64..].iter().enumerate() {
        let height = point.x * normal.x + point.y * normal.y + point.z * normal.z;
        front[whole_words] |= u64::from(height > high) << bit;
        back[whole_words] |= u64::from(height < low) << bit;
    }
}

/// For each byte and bit: how many lower bits are set.
static RANKS: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        table[byte][bit] = (byte & ((1 << bit) - 1)).count_ones();
        entry += 1;
    }
    table
};

#[inline(always)]
fn number_vertices<S: Simd>(
    simd: S,
    members: &[Vec<u64>; 2],
    codes: &mut [MaybeUninit<u32>],
) -> [usize; 2] {
    let mut next = SIDE_BITS;
    let none = u32x8::splat(simd, 0);
    for (word, codes) in codes.chunks_exact_mut(64).enumerate() {
        let words = [members[0][word], members[1][word]];
        if let Some(side) = words.iter().position(|&word| word == u64::MAX) {
            let mut numbers = u32x8::load_array_ref(simd, &RANKS[255]) + next[side];
            for codes in codes.chunks_exact_mut(8) {
                codes.copy_from_slice(&numbers.to_array().map(MaybeUninit::new));
                numbers += 8;
            }
            next = [next[0] + 64 * (1 - side as u32), next[1] + 64 * side as u32];
            continue;
        }
        for (block, codes) in codes.chunks_exact_mut(8).enumerate() {
            let mut lanes = none;
            for side in 0..2 {
                let byte = (words[side] >> (block * 8)) as u8;
                let ranks = &RANKS[usize::from(byte)];
                let numbers = u32x8::load_array_ref(simd, ranks) + next[side];
                lanes = mask32x8::from_bitmask(simd, byte.into()).select(numbers, lanes);
                next[side] += ranks[7] + u32::from(byte >> 7);
            }
            codes.copy_from_slice(&lanes.to_array().map(MaybeUninit::new));
        }
    }
    next.map(|code| (code & NUMBER_MASK) as usize)
}

/// Where an edge from the back to the front meets the plane, and how far along it that is.
#[inline(always)]
pub(super) fn crossing(plane: &Plane, from: Vec3, to: Vec3) -> (Vec3, f32) {
    let (start, end) = (from.as_dvec3(), to.as_dvec3());
    let (depth, height) = (-plane.signed_distance(start), plane.signed_distance(end));
    let t =
        if depth > 0.0 && height > 0.0 { depth / (depth + height) } else { f64::from(depth > 0.0) };
    ((start + (end - start) * t).as_vec3(), t as f32)
}

/// A triangle in the plane goes to the solid that it bounds.
pub(super) fn side_of_flat(plane: &Plane, corners: [Vec3; 3]) -> Side {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    if (b - a).cross(c - a).dot(plane.normal()) > 0.0 { Side::Back } else { Side::Front }
}
