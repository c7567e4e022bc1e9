//! A ray in `f32`, for vector kernels that rule out boxes and triangles.
//!
//! Every margin errs towards "maybe", so nothing that the exact test would accept is lost.

use super::cast::{Cast, largest};
use glam::{DVec3, Vec3};

/// More than the relative error of the few roundings in a box test.
pub(super) const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// Beyond every box, yet far from overflow.
const FAR: f64 = 1e30;

pub(super) struct Probe {
    /// On the ray, and near the bounds however far away the ray began.
    pub(super) origin: Vec3,
    /// At most 1 along each axis.
    pub(super) step: Vec3,
    /// Steps a unit of each axis.
    pub(super) pace: Vec3,
    /// How much boxes must grow, for the origin's rounding and for a sphere's size.
    pub(super) margin: Vec3,
    /// The steps from the ray's origin to this one.
    skipped: f64,
    steps_per_distance: f64,
}

impl Probe {
    /// A probe for what lies within `reach` of `datum` on each axis, in coordinates from there.
    #[inline(always)]
    pub(super) fn new(cast: &Cast<'_>, datum: DVec3, reach: f32) -> Self {
        let (mut margin, mut widest) = (Vec3::ZERO, 0.0);
        if cast.ray.radius > 0.0 {
            let extents = cast.placement().extents_of_sphere(cast.ray.radius * 1.000_001);
            (margin, widest) = (extents.min(DVec3::splat(FAR)).as_vec3(), largest(extents));
        }
        // No step covers more than one unit of any axis.
        let (origin, slack) = (cast.origin - datum, 2.0 * cast.slack);
        let gap = largest(origin.abs()) - (f64::from(reach) * 1.000_001 + widest + slack);
        let (mut skipped, mut origin) = (0.0, origin);
        if gap > f64::from(reach) {
            let far = DVec3::splat(FAR);
            (skipped, origin) = (gap, (origin + cast.step * gap).clamp(-far, far));
        }
        let (origin, step, pace) = (origin.as_vec3(), cast.step.as_vec3(), cast.pace.as_vec3());
        let slack = if slack < FAR { slack } else { FAR } as f32 + 1e-30;
        let margin = margin + slack + origin.abs() * (ROUNDING / 2.0);
        Self { origin, step, pace, margin, skipped, steps_per_distance: cast.step_length.recip() }
    }

    /// A count of steps that reaches at least the world distance; negative if that is.
    #[inline(always)]
    pub(super) fn steps_to(&self, distance: f64) -> f32 {
        if distance == f64::INFINITY {
            return FAR as f32;
        }
        let steps = distance * (self.steps_per_distance * (1.0 + 1e-9)) - self.skipped;
        let steps = if steps < FAR { steps } else { FAR } as f32 * (1.0 + ROUNDING);
        if distance < 0.0 { f32::MIN } else { steps }
    }

    /// For the sides of a box that the ray meets first and last: the origin and the pace that
    /// give the earliest entry and the latest exit.
    #[inline(always)]
    pub(super) fn slabs(&self) -> [(Vec3, Vec3); 2] {
        let lead = self.margin.copysign(self.pace);
        [
            (self.origin + lead, self.pace * (1.0 - ROUNDING)),
            (self.origin - lead, self.pace * (1.0 + ROUNDING)),
        ]
    }

    /// How far rounding to `f32` may move a point within `reach` of the datum, as the ray sees it.
    #[inline(always)]
    pub(super) fn blur(&self, reach: f32) -> f32 {
        (self.origin.abs().max_element() + reach) * ROUNDING + 2.0 * self.margin.max_element()
    }
}

/// Asks for the cache lines of `bytes` bytes, which need not be readable.
#[inline(always)]
pub(super) fn prefetch<T>(start: *const T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..bytes).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch reads nothing and cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(start.cast::<i8>().wrapping_add(offset)) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (start, bytes);
}
