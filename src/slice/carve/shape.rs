//! The usual tools.

use crate::Result;
use crate::convex::{Hull, HullOptions};
use crate::error::ensure;
use glam::{DVec3, Vec3};
use std::f64::consts::{PI, TAU};

/// A ball with this many sides has some 16,000 faces.
const MOST_SIDES: u32 = 180;

/// A shape that fills the cube from -0.5 to 0.5, to be scaled and placed by a transform. The round
/// ones stand along Y, with their corners on the true surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToolShape {
    /// That cube.
    Box,
    /// With this many sides, from 3 to 180.
    Cylinder(u32),
    /// With this many sides, and its tip at the top.
    Cone(u32),
    /// With this many sides around its equator.
    Sphere(u32),
}

impl ToolShape {
    /// The tool.
    pub fn hull(self) -> Result<Hull> {
        let ring = |sides: u32, radius: f64, height: f64| {
            (0..sides).map(move |side| {
                let (sine, cosine) = libm::sincos(TAU * f64::from(side) / f64::from(sides));
                DVec3::new(cosine * radius, height, sine * radius).as_vec3()
            })
        };
        if let Self::Cylinder(sides) | Self::Cone(sides) | Self::Sphere(sides) = self {
            ensure!(
                (3..=MOST_SIDES).contains(&sides),
                "the tool has {sides} sides; it takes 3 to {MOST_SIDES}"
            );
        }
        let corner = |bits: u32| Vec3::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32 - 0.5));
        let tip = Vec3::Y / 2.0;
        let points: Vec<_> = match self {
            Self::Box => (0..8).map(corner).collect(),
            Self::Cylinder(sides) => ring(sides, 0.5, -0.5).chain(ring(sides, 0.5, 0.5)).collect(),
            Self::Cone(sides) => ring(sides, 0.5, -0.5).chain([tip]).collect(),
            Self::Sphere(sides) => {
                let bands = 2 * sides.div_ceil(4);
                let parallel = |band: u32| {
                    let (sine, cosine) = libm::sincos(PI * f64::from(band) / f64::from(bands));
                    ring(sides, sine / 2.0, cosine / 2.0)
                };
                (1..bands).flat_map(parallel).chain([tip, -tip]).collect()
            }
        };
        Hull::from_points(&points, &HullOptions::default())
    }
}
