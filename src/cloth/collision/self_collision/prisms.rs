//! A quick test of points against eight triangles, by the five planes around each.
//!
//! As in Cohen and Sutherland's clipping, a point gets an outcode: a bit for each plane that it
//! stays outside of. An edge or a triangle whose corners share such a bit cannot come near.

use crate::geometry::wide::{Row, TINY, Vectors, Wide, bits, least, most, row};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// Eight triangles in motion.
#[derive(Clone, Copy, Default)]
pub(super) struct Prisms {
    /// Each one's own plane, then those through its edges, facing out.
    normals: [Vectors; 4],
    offsets: [Row; 4],
    /// The mean of its corners' motions, and how far any differs from that.
    motions: Vectors,
    spreads: Row,
}

/// For each of the planes, a byte with a bit for each triangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcode(u64);

impl Outcode {
    /// What the corners of an edge or a triangle have in common.
    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// A bit for each triangle that it may come near.
    #[inline(always)]
    pub(super) fn near(self) -> u32 {
        let folded = self.0 | self.0 >> 8 | self.0 >> 16 | self.0 >> 24 | self.0 >> 32;
        u32::from(!folded as u8)
    }

    /// A bit for each of those whose plane it is on both sides of now.
    #[inline(always)]
    pub(super) fn straddling(self) -> u32 {
        self.near() & u32::from(!(self.0 >> 40 | self.0 >> 48) as u8)
    }
}

impl Prisms {
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        corners: [Wide<S>; 3],
        motions: [Wide<S>; 3],
        normal: Wide<S>,
    ) -> Self {
        let simd = normal.x.simd;
        let mean = (motions[0] + motions[1] + motions[2]) * f32x8::splat(simd, 1.0 / 3.0);
        let mut prisms = Self { motions: Vectors::of(mean), ..Self::default() };
        (prisms.normals[0], prisms.offsets[0]) = (Vectors::of(normal), *normal.dot(corners[0]));
        let mut spreads = f32x8::splat(simd, 0.0);
        for side in 0..3 {
            let outward = (corners[(side + 1) % 3] - corners[side]).cross(normal).unit(TINY);
            prisms.normals[side + 1] = Vectors::of(outward);
            prisms.offsets[side + 1] = *outward.dot(corners[side]);
            spreads = most((motions[side] - mean).dot(motions[side] - mean), spreads);
        }
        prisms.spreads = *spreads.sqrt();
        prisms
    }

    /// For a point that moves by `motion`, and is near within `margin`.
    #[inline(always)]
    pub(super) fn outcode<S: Simd>(
        &self,
        simd: S,
        [point, motion]: [Vec3; 2],
        margin: f32,
    ) -> Outcode {
        let (zero, margins) = (f32x8::splat(simd, 0.0), row(simd, &self.spreads) + margin);
        let (point, motion) =
            (Wide::splat(simd, point), Wide::splat(simd, motion) - self.motions.load(simd));
        let mut code = 0;
        for plane in 0..4 {
            let normal = self.normals[plane].load(simd);
            let (height, rise) =
                (normal.dot(point) - row(simd, &self.offsets[plane]), normal.dot(motion));
            code |= u64::from(bits((height + least(rise, zero)).simd_gt(margins))) << (8 * plane);
            if plane == 0 {
                code |= u64::from(bits((height + most(rise, zero)).simd_lt(-margins))) << 32
                    | u64::from(bits(height.simd_ge(zero))) << 40
                    | u64::from(bits(height.simd_lt(zero))) << 48;
            }
        }
        Outcode(code)
    }
}
