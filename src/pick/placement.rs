//! A transform with what queries need of it, worked out once.

use super::rounded_out;
use crate::geometry::{Aabb, Transform};
use glam::{DMat3, DVec3};

/// What every ray reads comes first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Placement {
    pub(super) inverse: DMat3,
    translation: DVec3,
    /// A bound on how much `inverse` magnifies relative rounding errors.
    pub(super) condition: f64,
    pub(super) transform: Transform,
}

impl Placement {
    pub(super) const IDENTITY: Self = Self {
        inverse: DMat3::IDENTITY,
        translation: DVec3::ZERO,
        condition: 1.0,
        transform: Transform::IDENTITY,
    };

    pub(super) fn new(transform: Transform) -> Self {
        let linear = transform.linear();
        let lengths = DVec3::from([linear.x_axis, linear.y_axis, linear.z_axis].map(DVec3::length));
        let skew = lengths.element_product() / linear.determinant();
        let condition = 4.0 * skew * skew * lengths.max_element() / lengths.min_element();
        Self {
            inverse: linear.inverse(),
            translation: transform.translation(),
            condition,
            transform,
        }
    }

    #[inline(always)]
    pub(super) fn to_local(self, point: DVec3) -> DVec3 {
        self.inverse * (point - self.translation)
    }

    /// A point of the object as seen from `eye`, which keeps its digits in a large world.
    #[inline]
    pub(super) fn relative_to(&self, eye: DVec3, point: DVec3) -> DVec3 {
        self.transform.linear() * point + (self.translation - eye)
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
