//! The leaves' triangles, laid out so that eight are tested at once and no lane is stored empty.

use crate::Result;
use crate::memory::{heap_bytes, try_filled};
use crate::pick::probe::{Probe, prefetch};
use crate::pick::tree::WIDTH;
use fearless_simd::{f32x8, prelude::*};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// Nine coordinates and the triangle's number.
const ROWS: usize = 10;

/// A leaf of n triangles is ten rows of n words: X of the three corners, Y, Z, and the bits of
/// the triangles' numbers. A vector load runs on into the next row, and those lanes are ignored.
#[derive(Clone, Debug)]
pub(super) struct Leaves(Vec<f32>);

impl Leaves {
    pub(super) fn new(triangles: usize) -> Result<Self> {
        try_filled(0.0, triangles * ROWS + ROWS * WIDTH).map(Self)
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.0)
    }

    #[inline]
    pub(super) fn set(&mut self, leaf: &Range<usize>, lane: usize, id: u32, [a, b, c]: [Vec3; 3]) {
        let words = [a.x, b.x, c.x, a.y, b.y, c.y, a.z, b.z, c.z, f32::from_bits(id)];
        for (row, word) in words.into_iter().enumerate() {
            self.0[leaf.start * ROWS + row * leaf.len() + lane] = word;
        }
    }

    #[inline(always)]
    fn words(&self, leaf: &Range<usize>) -> (&[f32; ROWS * WIDTH], usize) {
        let words = self.0[leaf.start * ROWS..].first_chunk().expect("the end is padded");
        // The remainder changes nothing, but shows the compiler that rows are in range.
        (words, (leaf.end - leaf.start - 1) % WIDTH + 1)
    }

    #[inline(always)]
    pub(super) fn triangle(&self, leaf: &Range<usize>, lane: usize) -> u32 {
        let (words, count) = self.words(leaf);
        words[9 * count + lane % WIDTH].to_bits()
    }

    #[inline(always)]
    pub(super) fn corners(&self, leaf: &Range<usize>, lane: usize) -> [DVec3; 3] {
        let (words, count) = self.words(leaf);
        let word = |row: usize| f64::from(words[row * count + lane % WIDTH]);
        let corner = |corner: usize| DVec3::new(word(corner), word(3 + corner), word(6 + corner));
        [corner(0), corner(1), corner(2)]
    }

    #[inline(always)]
    pub(super) fn warm(&self, first: usize) {
        prefetch(self.0.as_ptr().wrapping_add(first * ROWS), 320);
    }

    /// The lanes whose triangles the ray may cross within `limit` steps.
    #[inline(always)]
    pub(super) fn candidates<S: Simd>(
        &self,
        simd: S,
        leaf: &Range<usize>,
        sight: &Sight,
        limit: f32,
    ) -> u32 {
        let (words, count) = self.words(leaf);
        let zero = f32x8::splat(simd, 0.0);
        let (mut x, mut y, mut depth) = ([zero; 3], [zero; 3], [zero; 3]);
        for corner in 0..3 {
            let mut offset = [zero; 3];
            for (at, offset) in offset.iter_mut().enumerate() {
                let row = sight.axes[at].min(2) * 3 + corner;
                *offset =
                    f32x8::from_slice(simd, &words[row * count..][..WIDTH]) - sight.origin[at];
            }
            depth[corner] = offset[2] * sight.step[2];
            x[corner] = offset[0] - depth[corner] * sight.step[0];
            y[corner] = offset[1] - depth[corner] * sight.step[1];
        }
        let (u, v, w) =
            (x[1] * y[2] - y[1] * x[2], x[2] * y[0] - y[2] * x[0], x[0] * y[1] - y[0] * x[1]);
        let reach =
            x[0].abs().max(x[1].abs()).max(x[2].abs()) + y[0].abs().max(y[1].abs()).max(y[2].abs());
        let doubt = reach * (4.0 * sight.blur) + sight.least_doubt;
        let is_beside = u.min(v).min(w).simd_lt(-doubt) & u.max(v).max(w).simd_gt(doubt);
        let is_behind = depth[0].max(depth[1]).max(depth[2]).simd_lt(-sight.blur);
        let is_beyond = depth[0].min(depth[1]).min(depth[2]).simd_gt(limit + sight.blur);
        !(is_beside | is_behind | is_beyond).to_bitmask() as u32 & ((1 << count) - 1)
    }
}

/// A probe with its axes in the order of the cast's.
pub(super) struct Sight {
    axes: [usize; 3],
    origin: [f32; 3],
    step: [f32; 3],
    blur: f32,
    least_doubt: f32,
}

impl Sight {
    #[inline(always)]
    pub(super) fn new(probe: &Probe, axes: [usize; 3], reach: f32) -> Self {
        let ordered = |vector: Vec3| axes.map(|axis| vector.to_array()[axis]);
        // A sphere's size is in the blur, so the same test serves sphere casts.
        let blur = probe.blur(reach).max(1e-18);
        let (origin, step) = (ordered(probe.origin), ordered(probe.step));
        Self { axes, origin, step, blur, least_doubt: 4.0 * blur * blur }
    }
}
