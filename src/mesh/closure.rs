//! Tells whether triangles are closed, without welding them or pairing their edges.
//!
//! Each position is hashed to a number `h`, and so to the point `(h, h²)` of a parabola. The signed
//! areas of the triangles there add up to zero if every edge is used equally often in both
//! directions, and otherwise by a chance of about one in 2^30.

use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::memory::try_filled;
use crate::spatial::position_key;
use glam::Vec3;

/// What is known of a mesh before anyone has asked what is solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Closure {
    /// Every cut must ask.
    #[default]
    Unknown,
    /// It is closed as drawn, so a cut whose outlines are simple need not ask.
    Closed,
    /// It is also cut from a mesh that needed no correction, so its mass need not ask either.
    Plain,
}

/// Each vertex's place along the parabola.
pub(crate) struct Embedding(Vec<u32>);

impl Embedding {
    pub(crate) fn of(positions: &[Vec3]) -> Result<Self> {
        let mut points = try_filled(0, positions.len())?;
        with_lanes!(_ => points.iter_mut().zip(positions).for_each(|(to, &at)| *to = hash(at)));
        Ok(Self(points))
    }

    /// Twice a triangle's signed area, modulo 2^64.
    #[inline(always)]
    pub(crate) fn area(&self, [a, b, c]: [u32; 3]) -> u64 {
        let place = |vertex: u32| i64::from(self.0[vertex as usize]);
        let (a, b, c) = (place(a), place(b), place(c));
        (a - b).wrapping_mul(b - c).wrapping_mul(c - a) as u64
    }

    #[inline(always)]
    pub(crate) fn is_closed(&self, triangles: impl Iterator<Item = [u32; 3]>) -> bool {
        triangles.fold(0, |sum: u64, triangle| sum.wrapping_add(self.area(triangle))) == 0
    }
}

/// In 32-bit words, which every instruction set multiplies in lanes. It must not be linear, or
/// the holes at the two ends of a tube would cancel.
#[inline(always)]
fn hash(position: Vec3) -> u32 {
    let [x, y, z] = position_key(position);
    let stir = |word: u32, odd: u32| (word ^ word >> 16).wrapping_mul(odd);
    let first = stir(x, 0x85EB_CA6B);
    let second = stir(y ^ first.rotate_left(13), 0xC2B2_AE35);
    let third = stir(z ^ second.rotate_left(13), 0x27D4_EB2F);
    third ^ third >> 15
}
