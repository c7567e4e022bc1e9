//! A transform with what queries need of it, worked out once.

use crate::geometry::Transform;
use glam::{DMat3, DVec3, Vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(super) transform: Transform,
    pub(super) inverse: DMat3,
    /// A bound on how much `inverse` magnifies relative rounding errors.
    pub(super) condition: f64,
}

impl Placement {
    pub(super) const IDENTITY: Self =
        Self { transform: Transform::IDENTITY, inverse: DMat3::IDENTITY, condition: 1.0 };

    pub(super) fn new(transform: Transform) -> Self {
        let linear = transform.linear();
        let lengths = DVec3::from([linear.x_axis, linear.y_axis, linear.z_axis].map(DVec3::length));
        let skew = lengths.element_product() / linear.determinant();
        let condition = 4.0 * skew * skew * lengths.max_element() / lengths.min_element();
        Self { transform, inverse: linear.inverse(), condition }
    }

    #[inline]
    pub(super) fn to_local(self, point: DVec3) -> DVec3 {
        self.inverse * (point - self.transform.translation())
    }

    /// A point of the object as seen from `eye`, which keeps its digits in a large world.
    #[inline]
    pub(super) fn relative_to(&self, eye: DVec3, point: DVec3) -> DVec3 {
        self.transform.linear() * point + (self.transform.translation() - eye)
    }

    /// A normal of the object, in the world. It points out whether or not that is mirrored.
    #[inline]
    pub(super) fn normal(&self, normal: DVec3) -> Option<Vec3> {
        self.inverse.transpose_mul_vec3(normal).try_normalize().map(|normal| normal.as_vec3())
    }

    /// Half the sides of the object's box around a world sphere.
    pub(super) fn extents_of_sphere(&self, radius: f64) -> DVec3 {
        DVec3::from([0, 1, 2].map(|axis| self.inverse.row(axis).length())) * radius
    }
}
