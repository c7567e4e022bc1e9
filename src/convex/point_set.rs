//! Points laid out for support queries, eight at a time.

use crate::Result;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::memory::try_with_capacity;
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::{DVec3, Vec3};

const LANES: usize = 8;
/// Enough points for a mean that lies well within their hull.
const MEAN_SAMPLES: usize = 64;

/// At least one point. They are held relative to `center`, which keeps `f32` precise enough.
pub(super) struct PointSet {
    /// The X, Y and Z of eight points. The last block is filled up with repeats.
    blocks: Vec<[[f32; LANES]; 3]>,
    /// A point within their convex hull.
    pub(super) center: Vec3,
}

impl PointSet {
    pub(super) fn new(points: &[Vec3]) -> Result<Self> {
        let samples = points.iter().step_by(points.len().div_ceil(MEAN_SAMPLES));
        let count = samples.len() as f64;
        let center = (samples.map(|point| point.as_dvec3()).sum::<DVec3>() / count).as_vec3();
        let (whole, rest) = points.as_chunks::<LANES>();
        let mut last = [points[0]; LANES];
        last[..rest.len()].copy_from_slice(rest);
        let mut blocks = try_with_capacity(whole.len() + 1)?;
        with_lanes!(_ => {
            for points in whole.iter().chain((!rest.is_empty()).then_some(&last)) {
                let mut block = [[0.0; LANES]; 3];
                for (lane, point) in points.iter().enumerate() {
                    [block[0][lane], block[1][lane], block[2][lane]] = (point - center).to_array();
                }
                blocks.push(block);
            }
        });
        Ok(Self { blocks, center })
    }

    #[inline(always)]
    fn point(&self, block: usize, lane: usize) -> Vec3 {
        let [x, y, z] = &self.blocks[block];
        Vec3::new(x[lane % LANES], y[lane % LANES], z[lane % LANES])
    }

    /// The point that lies farthest along `direction`, relative to the centre.
    #[inline(always)]
    pub(super) fn support<S: Simd>(&self, simd: S, direction: Vec3) -> Vec3 {
        let (mut best, mut blocks) = (f32x8::splat(simd, f32::MIN), u32x8::splat(simd, 0));
        for (block, number) in self.blocks.iter().zip(0..) {
            let heights = heights(simd, block, direction);
            let is_higher = heights.simd_gt(best);
            best = is_higher.select(heights, best);
            blocks = is_higher.select(u32x8::splat(simd, number), blocks);
        }
        // In pairs, so that the comparisons need not wait for each other.
        let higher = |a: f32, b: f32| if b > a { b } else { a };
        let [a, b, c, d, e, f, g, h] = best.to_array();
        let highest =
            higher(higher(higher(a, e), higher(c, g)), higher(higher(b, f), higher(d, h)));
        let lane = best.simd_eq(highest).to_bitmask().trailing_zeros() as usize % LANES;
        self.point(blocks.to_array()[lane] as usize, lane)
    }

    /// The lowest and highest `dot(axis, point)`, relative to the centre.
    pub(super) fn extent(&self, axis: Vec3) -> [f32; 2] {
        let [low, high] = with_lanes!(simd => {
            let (mut low, mut high) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
            for block in &self.blocks {
                let heights = heights(simd, block, axis);
                (low, high) = (low.min(heights), high.max(heights));
            }
            [low.to_array(), high.to_array()]
        });
        // Instruction sets disagree on the minimum of 0 and -0; adding zero settles it.
        let low = low.into_iter().fold(f32::MAX, |a, b| if b < a { b } else { a });
        [low + 0.0, high.into_iter().fold(f32::MIN, |a, b| if b > a { b } else { a }) + 0.0]
    }

    /// Whether `accepts` holds for a point within `bounds`. It gets them relative to the centre.
    #[inline(always)]
    pub(super) fn any_within<S: Simd>(
        &self,
        simd: S,
        bounds: &Aabb,
        accepts: impl Fn(Vec3) -> bool,
    ) -> bool {
        let (min, max) = (bounds.min - self.center, bounds.max - self.center);
        for (number, block) in self.blocks.iter().enumerate() {
            let [x, y, z] = block;
            let (x, y) = (f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y));
            let z = f32x8::load_array_ref(simd, z);
            let above = x.simd_ge(min.x) & y.simd_ge(min.y) & z.simd_ge(min.z);
            let below = x.simd_le(max.x) & y.simd_le(max.y) & z.simd_le(max.z);
            let mut lanes = (above & below).to_bitmask();
            while lanes != 0 {
                if accepts(self.point(number, lanes.trailing_zeros() as usize)) {
                    return true;
                }
                lanes &= lanes - 1;
            }
        }
        false
    }

    /// Appends for each point, and for the repeats, a bit for each side of `bounds` that it is
    /// beyond.
    #[inline(always)]
    pub(super) fn outcodes<S: Simd>(&self, simd: S, bounds: &Aabb, codes: &mut Vec<u32>) {
        let (min, max) = (bounds.min - self.center, bounds.max - self.center);
        let none = u32x8::splat(simd, 0);
        for block in &self.blocks {
            let mut code = none;
            for (axis, values) in block.iter().enumerate() {
                let values = f32x8::load_array_ref(simd, values);
                code |= values.simd_lt(min[axis]).select(u32x8::splat(simd, 1 << axis), none);
                code |= values.simd_gt(max[axis]).select(u32x8::splat(simd, 8 << axis), none);
            }
            codes.extend_from_slice(&code.to_array());
        }
    }
}

#[inline(always)]
fn heights<S: Simd>(simd: S, [x, y, z]: &[[f32; LANES]; 3], axis: Vec3) -> f32x8<S> {
    f32x8::load_array_ref(simd, x) * axis.x
        + f32x8::load_array_ref(simd, y) * axis.y
        + f32x8::load_array_ref(simd, z) * axis.z
}
