//! A ray in `f32`, for vector kernels that rule out boxes and triangles.
//!
//! Every margin errs towards "maybe", so nothing that the exact test would accept is lost.

use super::cast::{Cast, largest};
use crate::geometry::tolerance::BOX_TEST;
use crate::spatial::tree::BoxRay;
use glam::{DVec3, Vec3};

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
        let margin = margin + slack + origin.abs() * (BOX_TEST / 2.0);
        Self { origin, step, pace, margin, skipped, steps_per_distance: cast.step_length.recip() }
    }

    /// A count of steps that reaches at least the world distance; negative if that is.
    #[inline(always)]
    pub(super) fn steps_to(&self, distance: f64) -> f32 {
        if distance == f64::INFINITY {
            return FAR as f32;
        }
        let steps = distance * (self.steps_per_distance * (1.0 + 1e-9)) - self.skipped;
        let steps = if steps < FAR { steps } else { FAR } as f32 * (1.0 + BOX_TEST);
        if distance < 0.0 { f32::MIN } else { steps }
    }

    /// What a box test needs of it.
    #[inline(always)]
    pub(super) fn box_ray(&self) -> BoxRay {
        BoxRay { origin: self.origin, pace: self.pace, margin: self.margin, level_axes: 0 }
    }

    /// How far rounding to `f32` may move a point within `reach` of the datum, as the ray sees it.
    #[inline(always)]
    pub(super) fn blur(&self, reach: f32) -> f32 {
        (self.origin.abs().max_element() + reach) * BOX_TEST + 2.0 * self.margin.max_element()
    }
}
