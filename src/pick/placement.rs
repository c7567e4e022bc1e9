//! A transform with what queries need of it, worked out once.

use super::rounded_out;
use crate::geometry::tolerance::BOX_TEST;
use crate::geometry::{Aabb, Transform};
use crate::spatial::tree::{highest, lowest};
use glam::{DMat3, DVec3, Vec3};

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

    /// The world's box around eight of the object, given by their sides, none beyond `reach`.
    pub(super) fn around_boxes(&self, sides: &[[[f32; 8]; 2]; 3], reach: Vec3) -> Aabb {
        let linear = self.transform.linear();
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let row = linear.row(axis).as_vec3().to_array();
            let corners = |end: usize| {
                let [x, y, z] = [0, 1, 2].map(|at| &sides[at][end ^ usize::from(row[at] < 0.0)]);
                std::array::from_fn(|lane| x[lane] * row[0] + y[lane] * row[1] + z[lane] * row[2])
            };
            [lowest(&corners(0)), highest(&corners(1))]
        });
        let [low, high] = [0, 1].map(|end| Vec3::new(x[end], y[end], z[end]).as_dvec3());
        // The sums were made in `f32`, and may also have underflowed.
        let rounding = linear.abs() * reach.as_dvec3() * f64::from(BOX_TEST) + 1e-36;
        let margin = rounding + self.translation.abs() * 1e-14;
        rounded_out(self.translation + low - margin, self.translation + high + margin)
    }

    /// Half the sides of the object's box around a world sphere.
    pub(super) fn extents_of_sphere(&self, radius: f64) -> DVec3 {
        // Not `length`, since kernels inline this: see `wide::unit`.
        DVec3::from([0, 1, 2].map(|axis| self.inverse.row(axis).length_squared().sqrt())) * radius
    }
}
