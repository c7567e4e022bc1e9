//! Finds the few planes that stand for the triangles around a moving point.
//!
//! Each plane touches a triangle at its closest point. A triangle whose closest point lies behind
//! a nearer plane needs none of its own, so a bulge gives one plane and a corner three.

use super::response::FAR;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{
    LANES, Row, Vectors, Wide, bits, lanes_of, least, least_of, most, row,
};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// The leaves that a query keeps. Past them it looks only for nearer triangles.
pub(super) const MAX_KEPT: usize = 16;
/// A plane hides what is at most this many thicknesses in front of it.
const HIDDEN: f32 = 0.05;
/// The same, on a surface that moves: a skin's triangles never move quite alike.
const HIDDEN_IN_MOTION: f32 = 0.3;

/// A question about one point, at the start of a substep.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) start: Vec3,
    /// How far it is expected to move in each substep, and for how many.
    pub(super) travel: Vec3,
    pub(super) substeps: f32,
    /// Surfaces that come this near are wanted.
    pub(super) reach: f32,
    pub(super) thickness: f32,
    /// How much more than the thickness the point keeps from an animated mesh.
    pub(super) padding: f32,
}

impl Query {
    /// How far in front of a plane a surface may be, and need no plane of its own.
    pub(super) fn hidden_by(&self, plane: &Plane) -> f32 {
        if plane.motion == Vec3::ZERO {
            HIDDEN * self.thickness
        } else {
            HIDDEN_IN_MOTION * self.thickness + 0.5 * self.padding
        }
    }
}

/// A plane that keeps a point from one surface.
#[derive(Clone, Copy, Default)]
pub(super) struct Plane {
    pub(super) normal: Vec3,
    /// Of the query's start over it; negative from inside.
    pub(super) height: f32,
    /// How far the surface moves in a substep.
    pub(super) motion: Vec3,
    pub(super) collider: u32,
    /// Whether the point is at the triangle's back.
    pub(super) is_behind: bool,
}

/// Which triangles a search keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    Nearest,
    /// The nearest one whose back the point is at.
    Exit,
}

/// Eight triangles, as a query sees them.
#[derive(Clone, Copy, Default)]
pub(super) struct Measured {
    /// At the start, and the least on the way. `FAR` in a lane that is of no interest.
    pub(super) distances: Row,
    pub(super) closest: Row,
    /// From the query's start to each closest point.
    pub(super) points: Vectors,
    pub(super) normals: Vectors,
    pub(super) motions: Vectors,
    pub(super) behind: u32,
    pub(super) collider: u32,
}

impl Measured {
    pub(super) fn plane(&self, lane: usize) -> Plane {
        let (normal, is_behind) = (self.normals.get(lane), self.behind >> lane & 1 == 1);
        let (height, motion) = (-normal.dot(self.points.get(lane)), self.motions.get(lane));
        Plane { normal, height, motion, collider: self.collider, is_behind }
    }
}

/// The triangles near one point.
#[derive(Clone, Default)]
pub(super) struct Nearby {
    pub(super) leaves: [Measured; MAX_KEPT],
    pub(super) count: usize,
    /// No other triangle comes nearer than this.
    pub(super) clearance: f32,
}

impl Nearby {
    pub(super) fn clear(&mut self) {
        (self.count, self.clearance) = (0, 1e18);
    }

    /// Forgets a collider's triangles.
    pub(super) fn remove(&mut self, collider: u32) {
        let own = self.leaves[..self.count].iter_mut().filter(|leaf| leaf.collider == collider);
        own.for_each(|leaf| (leaf.distances, leaf.closest) = ([FAR; LANES], [FAR; LANES]));
    }

    /// Fills `planes` from the front, nearest first, and gives how many there are.
    pub(super) fn choose(&mut self, query: &Query, planes: &mut [Plane]) -> usize {
        let leaves = &mut self.leaves[..self.count];
        with_lanes!(simd => {
            let far = f32x8::splat(simd, FAR);
            let mut scores = far;
            for leaf in leaves.iter() {
                scores = least(row(simd, &leaf.distances), scores);
            }
            for count in 0..=planes.len() {
                let best = least_of(scores, !0);
                let mut found = None;
                for leaf in leaves.iter().take_while(|_| best < FAR) {
                    let scores = if count == 0 { &leaf.distances } else { &leaf.closest };
                    if let Some(lane) = lanes_of(bits(row(simd, scores).simd_eq(best))).next() {
                        found = Some(leaf.plane(lane));
                        break;
                    }
                }
                let Some(plane) = found else { return count };
                if count == planes.len() {
                    self.clearance = self.clearance.min(best);
                    return count;
                }
                planes[count] = plane;
                let hidden = query.hidden_by(&plane);
                let (normal, motion) = (Wide::splat(simd, plane.normal), Wide::splat(simd, plane.motion));
                scores = far;
                for leaf in leaves.iter_mut() {
                    let rise = most(normal.dot(leaf.motions.load(simd) - motion), f32x8::splat(simd, 0.0));
                    let heights = normal.dot(leaf.points.load(simd)) + plane.height + rise * query.substeps;
                    let closest = heights.simd_gt(hidden).select(row(simd, &leaf.closest), far);
                    (leaf.closest, scores) = (*closest, least(closest, scores));
                }
            }
            planes.len()
        })
    }
}
