//! Lines that show a host what Kerf works with.

use glam::DVec3;
use std::f64::consts::TAU;

/// The lines in a whole circle.
const CIRCLE: u32 = 16;

/// What a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugKind {
    /// An edge of a convex hull.
    Hull = 1,
    /// The normal where cloth touches a collider or itself.
    Contact = 2,
    /// Half of the way from one member's centre, through a bond, to the other's.
    Bond = 4,
    /// A line on a cloth's collider.
    Collider = 8,
    /// The way from a particle to a pin that holds it.
    Tether = 16,
}

impl DebugKind {
    fn color(self) -> [u8; 4] {
        match self {
            Self::Hull => [0, 200, 255, 255],
            Self::Contact => [255, 0, 255, 255],
            Self::Bond => [0, 255, 0, 255],
            Self::Collider => [255, 160, 0, 255],
            // Faint, since there are two for each particle.
            Self::Tether => [130, 130, 255, 64],
        }
    }
}

/// A line to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// Its start and its end.
    pub ends: [DVec3; 2],
    /// What it shows.
    pub kind: DebugKind,
    /// In sRGB, with alpha.
    pub color: [u8; 4],
}

/// Takes the lines of one kind.
pub(crate) struct Pen<'a> {
    kind: DebugKind,
    pub(crate) color: [u8; 4],
    sink: &'a mut dyn FnMut(DebugLine),
}

impl<'a> Pen<'a> {
    pub(crate) fn new(kind: DebugKind, sink: &'a mut dyn FnMut(DebugLine)) -> Self {
        Self { kind, color: kind.color(), sink }
    }

    pub(crate) fn line(&mut self, start: DVec3, end: DVec3) {
        (self.sink)(DebugLine { ends: [start, end], kind: self.kind, color: self.color });
    }

    pub(crate) fn triangle(&mut self, corners: [DVec3; 3]) {
        (0..3).for_each(|at| self.line(corners[at], corners[(at + 1) % 3]));
    }

    /// From `center + u`, by way of `center + v`, to `center - u`.
    pub(crate) fn half_circle(&mut self, center: DVec3, u: DVec3, v: DVec3) {
        let point = |step: u32| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(step) / f64::from(CIRCLE));
            center + u * cosine + v * sine
        };
        (0..CIRCLE / 2).for_each(|step| self.line(point(step), point(step + 1)));
    }

    /// `axes` lead from the centre to three faces.
    pub(crate) fn cuboid(&mut self, center: DVec3, axes: [DVec3; 3]) {
        for along in 0..3 {
            let [a, b, c] = [0, 1, 2].map(|at| axes[(along + at) % 3]);
            for side in [b + c, b - c, c - b, -b - c] {
                self.line(center + side - a, center + side + a);
            }
        }
    }
}
