//! Colliders with a formula for their closest point.

use super::placement::rotation_of;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{TINY, Wide, least, most, unit};
use crate::geometry::{Aabb, Pen, Plane};
use fearless_simd::{f32x8, prelude::*};
use glam::{DAffine3, DVec3, Mat3, Vec3};

/// A convex shape.
#[derive(Clone, Copy)]
pub(super) enum Solid {
    /// Everything behind the plane `dot(normal, p) = distance`.
    HalfSpace {
        normal: Vec3,
        distance: f64,
    },
    /// The hull of two balls.
    Capsule {
        ends: [Vec3; 2],
        radii: [f32; 2],
    },
    Box {
        center: Vec3,
        axes: Mat3,
        half_size: Vec3,
    },
}

impl Solid {
    pub(super) fn behind(plane: &Plane) -> Self {
        Self::HalfSpace { normal: plane.normal().as_vec3(), distance: plane.distance() }
    }

    /// The shape after `pose`. Radii take its largest scale, and a box ignores its shear.
    pub(super) fn placed(&self, pose: &DAffine3) -> Self {
        let place = |point: Vec3| pose.transform_point3(point.as_dvec3()).as_vec3();
        let columns = [pose.matrix3.x_axis, pose.matrix3.y_axis, pose.matrix3.z_axis];
        let scales = Vec3::from(columns.map(|column| column.length() as f32));
        match *self {
            Self::HalfSpace { normal, distance } => {
                let on_plane = pose.transform_point3(normal.as_dvec3() * distance);
                let turned = pose.matrix3.inverse().transpose() * normal.as_dvec3();
                let normal = turned.normalize().as_vec3();
                Self::HalfSpace { normal, distance: normal.as_dvec3().dot(on_plane) }
            }
            Self::Capsule { ends, radii } => Self::Capsule {
                ends: ends.map(place),
                radii: radii.map(|r| r * scales.max_element()),
            },
            Self::Box { center, half_size, .. } => {
                let axes = rotation_of(pose.matrix3).as_mat3();
                Self::Box { center: place(center), axes, half_size: half_size * scales }
            }
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        let around = |center: Vec3, half: Vec3| Aabb { min: center - half, max: center + half };
        match *self {
            Self::HalfSpace { .. } => around(Vec3::ZERO, Vec3::splat(1e18)),
            Self::Capsule { ends, radii } => {
                around(ends[0], Vec3::splat(radii[0])).union(around(ends[1], Vec3::splat(radii[1])))
            }
            Self::Box { center, axes, half_size } => around(center, axes.abs() * half_size),
        }
    }

    /// Whether particles alone can keep cloth outside it.
    pub(super) fn is_flat(&self) -> bool {
        matches!(self, Self::HalfSpace { .. })
    }

    /// The radius of its tightest curve.
    pub(super) fn sharpness(&self) -> f32 {
        match *self {
            Self::Capsule { radii, .. } => radii[0].min(radii[1]),
            _ => 0.0,
        }
    }

    /// A half-space is drawn as a grid, where `region` is.
    pub(super) fn draw(&self, region: &Aabb, pen: &mut Pen) {
        match *self {
            Self::HalfSpace { normal, distance } => {
                let (normal, middle) = (normal.as_dvec3().normalize(), region.center().as_dvec3());
                let center = middle - normal * (normal.dot(middle) - distance);
                let ((u, v), half) = (normal.any_orthonormal_pair(), region.diagonal() / 2.0);
                let [u, v] = [u, v].map(|axis| axis * f64::from(half));
                for share in [-1.0, -0.5, 0.0, 0.5, 1.0] {
                    pen.line(center + u * share - v, center + u * share + v);
                    pen.line(center + v * share - u, center + v * share + u);
                }
            }
            Self::Capsule { ends, radii } => {
                let ([a, b], [first, second]) = (ends.map(Vec3::as_dvec3), radii.map(f64::from));
                let axis = (b - a).normalize_or(DVec3::Y);
                let (u, v) = axis.any_orthonormal_pair();
                for (center, radius, out) in [(a, first, -axis), (b, second, axis)] {
                    for (from, over) in [(u, v), (u, -v), (u, out), (v, out)] {
                        pen.half_circle(center, from * radius, over * radius);
                    }
                }
                for side in [u, v, -u, -v] {
                    pen.line(a + side * first, b + side * second);
                }
            }
            Self::Box { center, axes, half_size } => {
                let axes = [0, 1, 2].map(|at| (axes.col(at) * half_size[at]).as_dvec3());
                pen.cuboid(center.as_dvec3(), axes);
            }
        }
    }

    /// A point's signed distance from the surface, and its way out.
    pub(super) fn distance(&self, point: Vec3) -> (f32, Vec3) {
        with_lanes!(simd => {
            let (distances, normals) = self.distances(Wide::splat(simd, point));
            (distances[0], Vec3::new(normals.x[0], normals.y[0], normals.z[0]))
        })
    }

    /// The signed distances of eight points from the surface, and their ways out.
    #[inline(always)]
    pub(super) fn distances<S: Simd>(&self, points: Wide<S>) -> (f32x8<S>, Wide<S>) {
        let simd = points.x.simd;
        match *self {
            Self::HalfSpace { normal, distance } => {
                let normal = Wide::splat(simd, normal);
                (normal.dot(points) - distance as f32, normal)
            }
            Self::Capsule { ends, radii } => {
                from_capsule(points - Wide::splat(simd, ends[0]), ends[1] - ends[0], radii)
            }
            Self::Box { center, axes, half_size } => {
                let local = (points - Wide::splat(simd, center)).transformed(&axes.transpose());
                let (distances, normals) = from_box(local, half_size);
                (distances, normals.transformed(&axes))
            }
        }
    }
}

#[inline(always)]
fn from_capsule<S: Simd>(
    points: Wide<S>,
    axis: Vec3,
    [first, second]: [f32; 2],
) -> (f32x8<S>, Wide<S>) {
    let simd = points.x.simd;
    let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
    let (squared, taper, way) = (axis.length_squared(), first - second, Wide::splat(simd, axis));
    // Unless one ball holds the other.
    let mut share = if taper < 0.0 { one } else { zero };
    if squared > taper * taper + TINY {
        share = points.dot(way) * (1.0 / squared);
        if taper != 0.0 {
            let out = points - way * share;
            share -= out.dot(out).sqrt()
                * (taper / (squared * (squared - taper * taper)).sqrt().max(1e-18));
        }
        share = least(most(share, zero), one);
    }
    let offsets = points - way * share;
    let lengths = offsets.dot(offsets).sqrt();
    let mut normals = offsets * (one / (lengths + TINY));
    let is_on_axis = lengths.simd_lt(1e-15);
    if is_on_axis.any_true() {
        let across = unit(axis).map_or(Vec3::Y, |axis| axis.any_orthonormal_vector());
        normals = Wide::select(is_on_axis, Wide::splat(simd, across), normals);
    }
    (lengths + share * taper - first, normals)
}

#[inline(always)]
fn from_box<S: Simd>(points: Wide<S>, half_size: Vec3) -> (f32x8<S>, Wide<S>) {
    let simd = points.x.simd;
    let beyond = Wide { x: points.x.abs(), y: points.y.abs(), z: points.z.abs() }
        - Wide::splat(simd, half_size);
    let outside = beyond.most(Wide::splat(simd, Vec3::ZERO));
    let lengths = outside.dot(outside).sqrt();
    let deepest = most(most(beyond.x, beyond.y), beyond.z);
    let across = Wide::select(
        beyond.y.simd_eq(deepest),
        Wide::splat(simd, Vec3::Y),
        Wide::splat(simd, Vec3::Z),
    );
    let face = Wide::select(beyond.x.simd_eq(deepest), Wide::splat(simd, Vec3::X), across);
    let is_outside = lengths.simd_gt(1e-15);
    let Wide { x, y, z } =
        Wide::select(is_outside, outside * (f32x8::splat(simd, 1.0) / (lengths + TINY)), face);
    let normals =
        Wide { x: x.copysign(points.x), y: y.copysign(points.y), z: z.copysign(points.z) };
    (is_outside.select(lengths, deepest), normals)
}
