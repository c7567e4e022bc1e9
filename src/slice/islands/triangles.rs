//! The separating axis test, of one triangle against eight.
//!
//! The axes are those of the boxes, the normals, the edges' normals within each triangle and the
//! products of two edges. They find the true distance but between corners, where they find at
//! least 0.57 of it. Any axis that parts two triangles proves them apart, however it was rounded.

use super::blocks::Lanes;
use crate::geometry::tolerance::BOX_TEST;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

pub(super) const PACKET: usize = 8;
/// The cosine between the normals of triangles that face each other: within 2.6° of opposite.
const FACING: f32 = -0.999;

/// A vector in each lane.
type Vectors<S> = [f32x8<S>; 3];

/// How near is near.
#[derive(Clone, Copy)]
pub(super) struct Nearness {
    pub(super) gap: f32,
    /// Scales lengths to at most 1, so that their sixth powers do not overflow.
    pub(super) unit: f32,
}

impl Nearness {
    /// In scaled lengths, with room for the rounding of a projection.
    #[inline(always)]
    pub(super) fn scaled_gap(self) -> f32 {
        self.gap * self.unit + 2.0 * BOX_TEST
    }
}

/// Eight triangles, one in each lane.
pub(super) struct Packet<S: Simd> {
    corners: [Vectors<S>; 3],
    /// Their boxes, grown by the gap.
    low: Vectors<S>,
    high: Vectors<S>,
}

impl<S: Simd> Packet<S> {
    /// `floats` holds each corner's coordinates.
    #[inline(always)]
    pub(super) fn new(simd: S, floats: &[[[f32; PACKET]; 3]; 3], gap: f32) -> Self {
        let zero = [f32x8::splat(simd, 0.0); 3];
        let mut packet = Self { corners: [zero; 3], low: zero, high: zero };
        for axis in 0..3 {
            for (corner, floats) in packet.corners.iter_mut().zip(floats) {
                corner[axis] = f32x8::from_slice(simd, &floats[axis]);
            }
            let [a, b, c] = &packet.corners;
            packet.low[axis] = a[axis].min(b[axis]).min(c[axis]) - gap;
            packet.high[axis] = a[axis].max(b[axis]).max(c[axis]) + gap;
        }
        packet
    }

    /// A bit for each triangle whose box comes within the gap of this one.
    #[inline(always)]
    pub(super) fn near_box(&self, other: &Lanes) -> u64 {
        let ([x, y, z], [to_x, to_y, to_z]) = (self.low, self.high);
        let from_below = to_x.simd_ge(other[0]) & to_y.simd_ge(other[1]) & to_z.simd_ge(other[2]);
        let from_above = (-x).simd_ge(other[4]) & (-y).simd_ge(other[5]) & (-z).simd_ge(other[6]);
        (from_below & from_above).to_bitmask()
    }

    /// Whether one of `lanes` comes within about the gap of a triangle, and faces it if it must.
    #[inline(always)]
    pub(super) fn touches(
        &self,
        mut lanes: u64,
        [origin, p, q]: [Vec3; 3],
        nearness: Nearness,
        must_face: bool,
    ) -> bool {
        let (simd, unit, gap) = (self.low[0].simd, nearness.unit, nearness.scaled_gap());
        let (origin, p, q) = (splat(simd, origin), splat(simd, p), splat(simd, q));
        let [r, s, t] = self.corners;
        let a = [offset(p, origin, unit), offset(q, origin, unit)];
        let b = [offset(r, origin, unit), offset(s, origin, unit), offset(t, origin, unit)];

        let normal_a = cross(a[0], a[1]);
        lanes &= !parts(normal_a, &a, &b, gap);
        let edges_b = [minus(b[1], b[0]), minus(b[2], b[1]), minus(b[0], b[2])];
        let normal_b = cross(edges_b[0], edges_b[1]);
        lanes &= !parts(normal_b, &a, &b, gap);
        if must_face {
            let lengths = dot(normal_a, normal_a).sqrt() * dot(normal_b, normal_b).sqrt();
            lanes &= dot(normal_a, normal_b).simd_lt(lengths * FACING).to_bitmask();
        }
        let edges_a = [a[0], minus(a[1], a[0]), a[1]];
        for edge in 0..3 {
            if lanes == 0 {
                return false;
            }
            lanes &= !parts(cross(normal_a, edges_a[edge]), &a, &b, gap);
            lanes &= !parts(cross(normal_b, edges_b[edge]), &a, &b, gap);
        }
        for edge in edges_a {
            if lanes == 0 {
                return false;
            }
            for other in edges_b {
                lanes &= !parts(cross(edge, other), &a, &b, gap);
            }
        }
        lanes != 0
    }
}

/// A bit for each lane in which `axis` parts the triangles by more than `gap`. The first
/// triangle's third corner is the origin.
#[inline(always)]
fn parts<S: Simd>(axis: Vectors<S>, a: &[Vectors<S>; 2], b: &[Vectors<S>; 3], gap: f32) -> u64 {
    let (p, q) = (dot(a[0], axis), dot(a[1], axis));
    let (r, s, t) = (dot(b[0], axis), dot(b[1], axis), dot(b[2], axis));
    let above = p.min(q).min(0.0) - r.max(s).max(t);
    let below = r.min(s).min(t) - p.max(q).max(0.0);
    // The least length keeps an axis that is too short to square from parting anything.
    let length = (dot(axis, axis) + f32::MIN_POSITIVE).sqrt();
    above.max(below).simd_gt(length * gap).to_bitmask()
}

#[inline(always)]
fn splat<S: Simd>(simd: S, Vec3 { x, y, z }: Vec3) -> Vectors<S> {
    [f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z)]
}

#[inline(always)]
fn offset<S: Simd>(point: Vectors<S>, origin: Vectors<S>, unit: f32) -> Vectors<S> {
    let [x, y, z] = minus(point, origin);
    [x * unit, y * unit, z * unit]
}

#[inline(always)]
fn minus<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x8<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
