//! Where a collider stands in the cloth's space during one substep.

use crate::geometry::{Aabb, Transform};
use glam::{DAffine3, DMat3, DQuat, DVec3, Mat3, Vec3};

/// The map from a collider's space to a cloth's.
pub(super) fn relative(collider: &Transform, cloth: &Transform) -> DAffine3 {
    let back = cloth.linear().inverse();
    let translation = back * (collider.translation() - cloth.translation());
    DAffine3::from_mat3_translation(back * collider.linear(), translation)
}

/// Whether two poses differ by no more than rounding.
pub(super) fn is_same(a: &DAffine3, b: &DAffine3, thickness: f32) -> bool {
    a.matrix3.abs_diff_eq(b.matrix3, 1e-12 * a.matrix3.x_axis.length())
        && a.translation.abs_diff_eq(b.translation, 1e-6 * f64::from(thickness))
}

/// The rotation that is left of `linear` without its stretch, shear and mirroring.
pub(super) fn rotation_of(linear: DMat3) -> DMat3 {
    let x = linear.x_axis.normalize();
    let z = x.cross(linear.y_axis).normalize();
    DMat3::from_cols(x, z.cross(x), z)
}

/// The pose a share of the way. It turns, so that a spinning collider does not shrink.
pub(super) fn between(from: &DAffine3, to: &DAffine3, share: f64) -> DAffine3 {
    // There is no way from a shape to its mirror image that does not flatten it.
    if from == to || share >= 1.0 || from.matrix3.determinant() * to.matrix3.determinant() < 0.0 {
        return *to;
    }
    let [start, end] = [from, to].map(|pose| rotation_of(pose.matrix3));
    let stretch =
        start.transpose() * from.matrix3 * (1.0 - share) + end.transpose() * to.matrix3 * share;
    let turn = DQuat::from_mat3(&start).slerp(DQuat::from_mat3(&end), share).normalize();
    let translation = from.translation.lerp(to.translation, share);
    DAffine3::from_mat3_translation(DMat3::from_quat(turn) * stretch, translation)
}

/// A box around `bounds` after `pose`.
pub(super) fn place_bounds(bounds: &Aabb, pose: &DAffine3) -> Aabb {
    let center = pose.transform_point3(bounds.center().as_dvec3());
    let half = pose.matrix3.abs() * bounds.size().as_dvec3() * 0.5;
    Aabb { min: (center - half).as_vec3(), max: (center + half).as_vec3() }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// The collider's axes at the start of the substep.
    pub(super) linear: Mat3,
    /// No length grows by more on its way to the collider's space.
    pub(super) local_scale: f32,
    /// -1 if mirrored, else 1.
    pub(super) handedness: f32,
    /// How much of the step has passed, and the share of it that a substep is.
    pub(super) progress: f32,
    pub(super) pace: f32,
    to_local: DAffine3,
    /// Takes a point to its motion in this substep, if there is any.
    motion: Option<DAffine3>,
}

impl Placement {
    pub(super) fn new(now: &DAffine3, next: &DAffine3, progress: f32, pace: f32) -> Self {
        let to_local = now.inverse();
        let motion = (now != next).then(|| {
            let onward = *next * to_local;
            DAffine3::from_mat3_translation(onward.matrix3 - DMat3::IDENTITY, onward.translation)
        });
        let metric = (to_local.matrix3 * to_local.matrix3.transpose()).abs();
        Self {
            linear: now.matrix3.as_mat3(),
            local_scale: (metric * DVec3::ONE).max_element().sqrt() as f32,
            handedness: now.matrix3.determinant().signum() as f32,
            progress,
            pace,
            to_local,
            motion,
        }
    }

    #[inline]
    pub(super) fn local_point(&self, point: Vec3) -> DVec3 {
        self.to_local.transform_point3(point.as_dvec3())
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.motion.is_some()
    }

    /// How far a point that rides the collider moves in this substep.
    #[inline]
    pub(super) fn motion_at(&self, point: Vec3) -> Vec3 {
        let moved = |motion: &DAffine3| motion.transform_point3(point.as_dvec3()).as_vec3();
        self.motion.as_ref().map_or(Vec3::ZERO, moved)
    }
}
