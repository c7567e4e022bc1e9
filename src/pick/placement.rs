//! A transform with what queries need of it, worked out once.

use super::rounded_out;
use crate::geometry::{Aabb, Transform};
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

    /// Half the sides of the world's box around a sphere of the object.
    pub(super) fn extents_in_world(&self, radius: f64) -> DVec3 {
        DVec3::from([0, 1, 2].map(|axis| self.transform.linear().row(axis).length())) * radius
    }

    /// The world's box around a box of the object, and `margin` more.
    pub(super) fn around(&self, center: DVec3, half_extents: DVec3, margin: DVec3) -> Aabb {
        let (size, middle) = (self.transform.linear().abs(), self.transform.apply(center));
        let reach = size * half_extents + margin;
        let rounding = (size * center.abs() + reach + middle.abs()) * 1e-14;
        rounded_out(middle - reach - rounding, middle + reach + rounding)
    }

    pub(super) fn around_box(&self, bounds: &Aabb) -> Aabb {
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        self.around((min + max) / 2.0, (max - min) / 2.0, DVec3::ZERO)
    }

    /// Half the sides of the object's box around a world sphere.
    pub(super) fn extents_of_sphere(&self, radius: f64) -> DVec3 {
        DVec3::from([0, 1, 2].map(|axis| self.inverse.row(axis).length())) * radius
    }
}
