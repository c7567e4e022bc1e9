//! Planes, boxes, transforms, mass integrals, tolerances and vector instructions.

mod aabb;
mod blade;
mod debug_lines;
mod inertia;
pub(crate) mod lanes;
mod mass;
mod plane;
mod random;
mod rect;
pub(crate) mod tolerance;
mod transform;
pub(crate) mod wide;

pub use aabb::Aabb;
pub use blade::Blade;
pub(crate) use blade::Facet;
pub(crate) use debug_lines::Pen;
pub use debug_lines::{DebugKind, DebugLine};
pub use lanes::InstructionSet;
pub use mass::MassProperties;
pub(crate) use mass::Moments;
pub use plane::{Plane, Side};
pub(crate) use random::Random;
pub use rect::Rect;
pub use transform::Transform;

use crate::Result;
use crate::error::ensure;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;
use lanes::with_lanes;

/// No coordinate may pass this, so that a product of three still fits an `f32`.
pub(crate) const MAX_COORDINATE: f32 = 1e12;

/// Refuses points that are not finite or are past [`MAX_COORDINATE`], naming the first.
pub(crate) fn check_points(points: &[Vec3], name: &str) -> Result<()> {
    if let Some(at) = first_beyond(flatten(points), MAX_COORDINATE) {
        let (index, point) = (at / 3, points[at / 3]);
        ensure!(point.is_finite(), "{name}[{index}] is {point}, which is not finite");
        ensure!(false, "{name}[{index}] is {point}, farther than 1e12 from the origin");
    }
    Ok(())
}

/// The first value that is NaN or larger in magnitude than `limit`.
pub(crate) fn first_beyond(values: &[f32], limit: f32) -> Option<usize> {
    let fits = |value: &f32| value.abs() <= limit;
    let (blocks, rest) = values.as_chunks();
    let blocks_fit = with_lanes!(simd => {
        let mut all = mask32x8::splat(simd, true);
        for block in blocks {
            all &= f32x8::load_array_ref(simd, block).abs().simd_le(limit);
        }
        all.all_true()
    });
    if blocks_fit && rest.iter().all(fits) {
        return None;
    }
    values.iter().position(|value| !fits(value))
}

/// Points as their coordinates, one after another.
pub(crate) fn flatten(points: &[Vec3]) -> &[f32] {
    bytemuck::cast_slice(points)
}

/// Points as their coordinates, for writing.
pub(crate) fn flatten_mut(points: &mut [Vec3]) -> &mut [f32] {
    bytemuck::cast_slice_mut(points)
}

/// A key that sorts as `total_cmp` does. `sort_by_cached_key` shares its code among all keys of one
/// type, where each use of `sort_by` or `sort_by_key` adds 7 KB to the library.
pub(crate) fn rank(number: impl Into<f64>) -> u64 {
    let bits = number.into().to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
