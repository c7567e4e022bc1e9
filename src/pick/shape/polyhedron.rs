//! Boxes and convex hulls. A ray is clipped by their planes, so it cannot pass between faces.

use super::hits::{first_ahead, hit_on};
use crate::convex::Hull;
use crate::geometry::{Aabb, tolerance};
use crate::pick::cast::Cast;
use crate::pick::contact::keep_nearest;
use crate::pick::placement::Placement;
use crate::pick::{Hit, Ray, RayOptions, rounded_out};
use glam::{DMat3, DQuat, DVec3};

#[derive(Clone, Copy)]
pub(in crate::pick) enum Polyhedron<'a> {
    /// Its faces are -X, +X, -Y, +Y, -Z and +Z.
    Box {
        center: &'a DVec3,
        half_extents: &'a DVec3,
        rotation: &'a DQuat,
    },
    Hull(&'a Hull),
}

/// A face, as a point sees it.
#[derive(Clone, Copy, Default)]
pub(in crate::pick) struct Facing {
    face: u32,
    normal: DVec3,
    /// How far the point lies behind it.
    pub(in crate::pick) depth: f64,
}

fn axes_of(rotation: &DQuat) -> DMat3 {
    DMat3::from_quat(rotation.normalize())
}

impl Polyhedron<'_> {
    #[inline(always)]
    fn for_each_face(&self, point: DVec3, mut visit: impl FnMut(Facing)) {
        match *self {
            Self::Box { center, half_extents, rotation } => {
                let axes = axes_of(rotation);
                for face in 0..6 {
                    let normal = axes.col(face / 2) * [-1.0, 1.0][face % 2];
                    let depth = half_extents[face / 2] - normal.dot(point - center);
                    visit(Facing { face: face as u32, normal, depth });
                }
            }
            Self::Hull(hull) => (0..).zip(hull.planes()).for_each(|(face, plane)| {
                visit(Facing { face, normal: plane.normal(), depth: -plane.signed_distance(point) })
            }),
        }
    }

    /// The face that `point` lies least far behind. The depth is negative outside.
    pub(in crate::pick) fn nearest_face(&self, point: DVec3) -> Facing {
        let mut nearest = Facing { depth: f64::INFINITY, ..Facing::default() };
        self.for_each_face(point, |facing| {
            nearest = if facing.depth < nearest.depth { facing } else { nearest };
        });
        nearest
    }

    pub(super) fn bounds(&self) -> Aabb {
        match *self {
            Self::Box { center, half_extents, rotation } => {
                let reach = axes_of(rotation).abs() * half_extents * (1.0 + 1e-12);
                rounded_out(center - reach, center + reach)
            }
            // Its planes meet a few roundings from its vertices.
            Self::Hull(hull) => {
                let bounds = hull.bounds();
                bounds.grown(bounds.reach().max_element() * tolerance::HULL_CORNER)
            }
        }
    }

    /// Whether `accepts` holds for a triangle, which it takes with the number of its face.
    pub(super) fn any_triangle(&self, accepts: &mut dyn FnMut(u32, [DVec3; 3]) -> bool) -> bool {
        match *self {
            Self::Box { center, half_extents, rotation } => {
                let axes = axes_of(rotation);
                (0..6).any(|face| {
                    let [out, across, up] = [0, 1, 2]
                        .map(|turn| (face / 2 + turn) % 3)
                        .map(|axis| axes.col(axis) * half_extents[axis]);
                    let sign = [-1.0, 1.0][face % 2];
                    let (middle, across) = (center + out * sign, across * sign);
                    let [a, b, c, d] =
                        [-across - up, across - up, across + up, up - across].map(|to| middle + to);
                    accepts(face as u32, [a, b, c]) || accepts(face as u32, [a, c, d])
                })
            }
            Self::Hull(hull) => (0..).zip(hull.faces()).any(|(number, face)| {
                let position = |corner: u32| hull.vertices()[corner as usize].as_dvec3();
                let mut fan = face.corners[1..].windows(2);
                fan.any(|edge| accepts(number, [face.corners[0], edge[0], edge[1]].map(position)))
            }),
        }
    }

    pub(super) fn cross(&self, ray: &Ray, placement: &Placement) -> Option<Hit> {
        let direction = placement.inverse * ray.direction;
        let (mut span, mut faces) = ([f64::NEG_INFINITY, f64::INFINITY], [Facing::default(); 2]);
        self.for_each_face(placement.to_local(ray.origin), |facing| {
            let speed = facing.normal.dot(direction);
            let distance = facing.depth / speed;
            if speed < 0.0 && distance > span[0] {
                (span[0], faces[0]) = (distance, facing);
            } else if speed > 0.0 && distance < span[1] {
                (span[1], faces[1]) = (distance, facing);
            } else if speed == 0.0 && facing.depth < 0.0 {
                span[1] = f64::NEG_INFINITY;
            }
        });
        let (distance, is_back_face) = first_ahead(span)?;
        let Facing { face, normal, .. } = faces[usize::from(is_back_face)];
        let normal = placement.inverse.transpose_mul_vec3(normal);
        Some(Hit { triangle: face, ..hit_on(distance, ray.at(distance), normal, is_back_face) })
    }

    pub(super) fn sweep(&self, ray: &Ray, placement: &Placement, limit: f64) -> Option<Hit> {
        let Facing { face, normal, depth } = self.nearest_face(placement.to_local(ray.origin));
        if depth > 0.0 {
            let point = ray.origin + placement.transform.linear() * (normal * depth);
            let normal = placement.inverse.transpose_mul_vec3(normal);
            return Some(Hit { triangle: face, ..hit_on(0.0, point, normal, true) });
        }
        let mut cast =
            Cast::new(ray, Some(placement), &RayOptions::default(), &self.bounds(), limit);
        let mut best = None;
        self.any_triangle(&mut |face, corners| {
            cast.offer(face, corners, &mut keep_nearest(&mut best, false));
            false
        });
        let Hit { distance, point, normal, triangle, .. } = best?.hit(ray, Some(placement), None);
        Some(Hit { triangle, ..hit_on(distance, point, normal.as_dvec3(), false) })
    }
}
