//! A collider's way through the cloth's space, and where it stands during one substep.

use crate::geometry::wide::Wide;
use crate::geometry::{Aabb, Transform};
use fearless_simd::Simd;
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

/// The even motion from one pose to another. It turns, so that a spinning collider does not shrink.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    pub(super) ends: [DAffine3; 2],
    /// The point of the collider that goes straight.
    pivot: DVec3,
    /// Each end's rotation and what is left of it, unless they are turned alike.
    turning: Option<[(DQuat, DMat3); 2]>,
}

impl Path {
    pub(super) fn new(from: &DAffine3, to: &DAffine3, pivot: DVec3) -> Self {
        // There is no way from a shape to its mirror image that does not flatten it.
        let is_mirrored = from.matrix3.determinant() * to.matrix3.determinant() < 0.0;
        let ends = [if is_mirrored { *to } else { *from }, *to];
        let turning = (ends[0].matrix3 != to.matrix3).then(|| {
            ends.map(|pose| {
                let rotation = rotation_of(pose.matrix3);
                (DQuat::from_mat3(&rotation), rotation.transpose() * pose.matrix3)
            })
        });
        Self { ends, pivot, turning }
    }

    pub(super) fn is_still(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub(super) fn turns(&self) -> bool {
        self.turning.is_some()
    }

    /// The pose a share of the way, which may be past the end.
    pub(super) fn at(&self, share: f64) -> DAffine3 {
        let [from, to] = &self.ends;
        if share == 1.0 || self.is_still() {
            return *to;
        }
        let linear = self.turning.map_or(to.matrix3, |[(start, first), (end, second)]| {
            // Past the end a shrinking collider would turn inside out.
            let stretch = first + (second - first) * share.min(1.0);
            DMat3::from_quat(start.slerp(end, share).normalize()) * stretch
        });
        let [start, end] = [from, to].map(|pose| pose.transform_point3(self.pivot));
        DAffine3::from_mat3_translation(linear, start.lerp(end, share) - linear * self.pivot)
    }
}

/// The pose as the solver sees it, from its origin.
pub(super) fn seen_from(origin: Vec3, pose: &DAffine3) -> DAffine3 {
    DAffine3::from_mat3_translation(pose.matrix3, pose.translation - origin.as_dvec3())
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
    motion: Option<(Mat3, Vec3)>,
}

impl Placement {
    pub(super) fn new(now: &DAffine3, next: &DAffine3, progress: f32, pace: f32) -> Self {
        let to_local = now.inverse();
        let motion = (now != next).then(|| {
            let onward = *next * to_local;
            ((onward.matrix3 - DMat3::IDENTITY).as_mat3(), onward.translation.as_vec3())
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
    pub(super) fn local_vector(&self, vector: Vec3) -> Vec3 {
        self.to_local.transform_vector3(vector.as_dvec3()).as_vec3()
    }

    /// How far a point that rides the collider moves in this substep.
    #[inline]
    pub(super) fn motion_at(&self, point: Vec3) -> Vec3 {
        self.motion.map_or(Vec3::ZERO, |(linear, shift)| linear * point + shift)
    }

    #[inline(always)]
    pub(super) fn motions_at<S: Simd>(&self, points: Wide<S>) -> Wide<S> {
        let simd = points.x.simd;
        match &self.motion {
            Some((linear, shift)) => points.transformed(linear) + Wide::splat(simd, *shift),
            None => Wide::splat(simd, Vec3::ZERO),
        }
    }
}
