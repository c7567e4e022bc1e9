//! The simple shapes of physics engines, as points to build a hull from.

use crate::Result;
use crate::error::ensure;
use crate::geometry::check_points;
use glam::{DVec3, Quat, Vec3};
use std::f64::consts::{FRAC_PI_2, TAU};

/// Each end of a capsule has a pole, and so many rings of so many points.
const RINGS: u32 = 3;
const MERIDIANS: u32 = 12;

/// A simple shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive {
    /// A box that is turned about its centre.
    Box {
        /// Its middle.
        center: Vec3,
        /// Half its size along each of its own axes.
        half_extents: Vec3,
        /// Of any length. Zero turns nothing.
        rotation: Quat,
    },
    /// All within `radius` of a segment. It is a sphere if the ends are equal.
    Capsule {
        /// The centres of its two caps.
        ends: [Vec3; 2],
        /// Its radius.
        radius: f32,
    },
}

impl Primitive {
    /// A box's 8 corners, or 74 points on a capsule's surface.
    pub fn points(&self) -> Result<Vec<Vec3>> {
        let points: Vec<Vec3> = match *self {
            Self::Box { center, half_extents, rotation } => {
                ensure!(
                    rotation.is_finite(),
                    "the box's rotation is {rotation}, which is not finite"
                );
                let (rotation, length) = (rotation.as_dquat(), rotation.as_dquat().length());
                let corner = |bits: u32| {
                    let signs =
                        DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
                    let offset = half_extents.as_dvec3() * signs;
                    let turned = if length > 0.0 { rotation / length * offset } else { offset };
                    (center.as_dvec3() + turned).as_vec3()
                };
                (0..8).map(corner).collect()
            }
            Self::Capsule { ends, radius } => {
                let [first, second] = ends.map(Vec3::as_dvec3);
                let axis = (second - first).normalize_or(DVec3::Y);
                let u =
                    axis.cross(if axis.x.abs() < 0.5 { DVec3::X } else { DVec3::Y }).normalize();
                let (v, radius) = (axis.cross(u), f64::from(radius));
                let pair = |at: u32| {
                    let latitude = FRAC_PI_2 * f64::from(at / MERIDIANS) / f64::from(RINGS);
                    let (height, width) = libm::sincos(latitude);
                    let (sine, cosine) = libm::sincos(TAU * f64::from(at) / f64::from(MERIDIANS));
                    let outward = (u * cosine + v * sine) * (radius * width);
                    let along = axis * (radius * height);
                    [first + outward - along, second + outward + along].map(|it| it.as_vec3())
                };
                (0..=RINGS * MERIDIANS).flat_map(pair).collect()
            }
        };
        check_points(&points, "the shape's points")?;
        Ok(points)
    }
}
