//! Planes and their two sides.

use super::{Aabb, Transform, tolerance};
use crate::Result;
use crate::error::ensure;
use glam::DVec3;

/// One side of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that the normal points to.
    Front = 0,
    /// The other side.
    Back = 1,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Front, Self::Back];
}

/// The points where `dot(normal, p) = distance`, with a unit normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    normal: DVec3,
    distance: f64,
}

impl Plane {
    /// The plane `dot(normal, p) = distance`. The normal may have any length but zero.
    pub fn new(normal: DVec3, distance: f64) -> Result<Self> {
        ensure!(normal.is_finite(), "the plane's normal is {normal}, which is not finite");
        ensure!(distance.is_finite(), "the plane's distance is {distance}, which is not finite");
        let largest = normal.abs().max_element();
        ensure!(largest > 0.0, "the plane's normal is zero");
        // Dividing by the largest component first keeps the length from overflowing.
        let length = (normal / largest).length();
        let distance = (distance / largest / length).clamp(-1e30, 1e30);
        Ok(Self { normal: normal / largest / length, distance })
    }

    /// As [`Self::new`], for a finite distance and a normal that is already of unit length.
    #[inline]
    pub(crate) fn of_unit_normal(normal: DVec3, distance: f64) -> Self {
        debug_assert!(normal.is_normalized() && distance.is_finite());
        Self { normal, distance }
    }

    /// The plane through `point`.
    pub fn through(point: DVec3, normal: DVec3) -> Result<Self> {
        Self::new(normal, normal.dot(point))
    }

    /// The unit normal.
    #[inline]
    pub fn normal(&self) -> DVec3 {
        self.normal
    }

    /// The plane's distance from the origin, along its normal.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// How far `point` lies in front of the plane; negative behind it.
    #[inline]
    pub fn signed_distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    /// This plane as a face of what lies on `side` of it: the normal points away from that side.
    #[inline]
    pub(crate) fn facing_out_of(&self, side: Side) -> Self {
        match side {
            Side::Front => Self { normal: -self.normal, distance: -self.distance },
            Side::Back => *self,
        }
    }

    /// The parallel plane `offset` in front of this one.
    pub(crate) fn moved(&self, offset: f64) -> Self {
        Self { normal: self.normal, distance: self.distance + offset }
    }

    /// This world plane in the space of an object. Its front stays its front, mirrored or not.
    pub fn to_local(&self, object: &Transform) -> Result<Self> {
        let normal = object.linear().transpose() * self.normal;
        Self::new(normal, -self.signed_distance(object.translation()))
    }

    /// How near a point within `bounds` must be to count as lying in the plane.
    pub(crate) fn thickness(&self, bounds: &Aabb) -> f64 {
        tolerance::plane_thickness(self.normal, bounds)
    }
}

impl Aabb {
    /// The side on which the whole box lies, farther than `margin` from the plane.
    pub(crate) fn side_of(&self, plane: &Plane, margin: f64) -> Option<Side> {
        let (min, max) = (self.min.as_dvec3(), self.max.as_dvec3());
        let middle = plane.signed_distance((min + max) * 0.5);
        let reach = plane.normal().abs().dot((max - min) * 0.5) + margin;
        (middle.abs() > reach).then_some(if middle > 0.0 { Side::Front } else { Side::Back })
    }
}
