//! Closest points for eight pairs at once, in `f32`, relative to the origin.
//!
//! Cloth asks for these by the thousand in a step. [`super::closest`] answers a host's single
//! query in `f64`, which its far coordinates need.

use crate::geometry::wide::{TINY, Wide, least, most};
use fearless_simd::{f32x8, prelude::*};

/// `part / whole`, held between 0 and 1.
#[inline(always)]
fn fraction<S: Simd>(part: f32x8<S>, whole: f32x8<S>) -> f32x8<S> {
    let simd = part.simd;
    least(most(part / (whole + TINY), f32x8::splat(simd, 0.0)), f32x8::splat(simd, 1.0))
}

/// The points of eight triangles that are nearest to the origin.
#[derive(Clone, Copy)]
pub(crate) struct Nearest<S: Simd> {
    pub(crate) point: Wide<S>,
    /// The weights of the second and third corners.
    pub(crate) weights: [f32x8<S>; 2],
    /// The triangle's normal, of any length.
    pub(crate) facing: Wide<S>,
}

#[inline(always)]
pub(crate) fn nearest_on_triangles<S: Simd>(a: Wide<S>, b: Wide<S>, c: Wide<S>) -> Nearest<S> {
    let (zero, one) = (f32x8::splat(a.x.simd, 0.0), f32x8::splat(a.x.simd, 1.0));
    let (ab, ac, bc) = (b - a, c - a, c - b);
    let along_ab = fraction(-a.dot(ab), ab.dot(ab));
    let along_ac = fraction(-a.dot(ac), ac.dot(ac));
    let along_bc = fraction(-b.dot(bc), bc.dot(bc));
    let (on_ab, on_ac, on_bc) = (a + ab * along_ab, a + ac * along_ac, b + bc * along_bc);

    let takes_ac = on_ac.dot(on_ac).simd_lt(on_ab.dot(on_ab));
    let point = Wide::select(takes_ac, on_ac, on_ab);
    let (v, w) = (takes_ac.select(zero, along_ab), takes_ac.select(along_ac, zero));
    let takes_bc = on_bc.dot(on_bc).simd_lt(point.dot(point));
    let point = Wide::select(takes_bc, on_bc, point);
    let (v, w) = (takes_bc.select(one - along_bc, v), takes_bc.select(along_bc, w));

    let facing = ab.cross(ac);
    let scale = one / (facing.dot(facing) + TINY);
    let (face_v, face_w) = (ac.cross(a).dot(facing) * scale, a.cross(ab).dot(facing) * scale);
    let is_within = face_v.simd_gt(zero) & face_w.simd_gt(zero) & (face_v + face_w).simd_lt(one);
    Nearest {
        point: Wide::select(is_within, facing * (a.dot(facing) * scale), point),
        weights: [is_within.select(face_v, v), is_within.select(face_w, w)],
        facing,
    }
}

/// How far along `0..first` and along `start..start + second` the two come nearest.
#[inline(always)]
pub(crate) fn nearest_on_segments<S: Simd>(
    first: Wide<S>,
    start: Wide<S>,
    second: Wide<S>,
) -> [f32x8<S>; 2] {
    let across = first.cross(second);
    let s = fraction(start.cross(second).dot(across), across.dot(across));
    let t = fraction((first * s - start).dot(second), second.dot(second));
    [fraction((start + second * t).dot(first), first.dot(first)), t]
}
