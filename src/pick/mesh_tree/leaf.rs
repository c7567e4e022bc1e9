//! The leaves' triangles, laid out so that eight are tested at once and no lane is stored empty.

use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{heap_bytes, try_filled};
use crate::pick::probe::Probe;
use crate::spatial::tree::{Items, Tree, WIDTH};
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
    pub(super) const TRIANGLE_BYTES: usize = ROWS * size_of::<f32>();

    /// A tree over triangles, and its leaves.
    pub(super) fn with_tree(triangles: &[[u32; 3]], positions: &[Vec3]) -> Result<(Tree, Self)> {
        let corners = |triangle: usize| triangles[triangle].map(|at| positions[at as usize]);
        let (tree, order) =
            Tree::build_for(true, triangles.len(), WIDTH, |at| Aabb::of_triangle(corners(at)))?;
        let mut leaves = Self(try_filled(0.0, (triangles.len() + WIDTH) * ROWS)?);
        tree.any_leaf(
            |_| true,
            |items| {
                for (lane, &triangle) in order[items.clone()].iter().enumerate() {
                    leaves.set(&items, lane, triangle, corners(triangle as usize));
                }
                false
            },
        );
        Ok((tree, leaves))
    }

    /// Moves the triangles that these leaves and their tree were made from.
    pub(super) fn refit(&mut self, tree: &mut Tree, triangles: &[[u32; 3]], positions: &[Vec3]) {
        tree.refit(|items| {
            (0..items.len()).fold(Aabb::EMPTY, |bounds, lane| {
                let triangle = self.triangle(&items, lane);
                let corners = triangles[triangle as usize].map(|at| positions[at as usize]);
                self.set(&items, lane, triangle, corners);
                bounds.union(Aabb::of_triangle(corners))
            })
        });
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.0)
    }

    #[inline]
    fn set(&mut self, leaf: &Range<usize>, lane: usize, id: u32, [a, b, c]: [Vec3; 3]) {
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
    pub(super) fn memory(&self) -> Items {
        Items { start: self.0.as_ptr().cast(), stride: Self::TRIANGLE_BYTES, hot_bytes: 320 }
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
            depth[corner] = offset[2] * sight.forward;
            x[corner] = offset[0] - offset[2] * sight.shear[0];
            y[corner] = offset[1] - offset[2] * sight.shear[1];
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

/// A probe with its longest axis last, which sees triangles as in Woop, Benthin and Wald,
/// "Watertight Ray/Triangle Intersection" (2013).
pub(super) struct Sight {
    axes: [usize; 3],
    origin: [f32; 3],
    /// How far the ray drifts along the other two axes in a unit of the last.
    shear: [f32; 2],
    /// 1 if it runs up the last axis, else -1.
    forward: f32,
    blur: f32,
    least_doubt: f32,
}

impl Sight {
    #[inline(always)]
    pub(super) fn new(probe: &Probe, main_axis: usize, reach: f32) -> Self {
        let main = main_axis.min(2);
        let axes = [0b00_10_01 >> (2 * main) & 3, 0b01_00_10 >> (2 * main) & 3, main];
        let ordered = |Vec3 { x, y, z }: Vec3| {
            let turns = [y, z, x, y, z];
            [turns[main], turns[main + 1], turns[main + 2]]
        };
        // A sphere's size is in the blur, so the same test serves sphere casts.
        let blur = probe.blur(reach).max(1e-18);
        let (origin, [x, y, forward]) = (ordered(probe.origin), ordered(probe.step));
        Self {
            axes,
            origin,
            shear: [x * forward, y * forward],
            forward,
            blur,
            least_doubt: 4.0 * blur * blur,
        }
    }
}
