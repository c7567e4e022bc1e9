//! A ray in one object's space, and the test that decides whether it crosses a triangle.
//!
//! The test is Möller and Trumbore's (1997), with a bound on its error. Where rounding could have
//! changed a sign, exact arithmetic on the world's ray and the object's transform decides instead.

use super::contact::{Contact, Visitor, unit_in_world};
use super::exact::{Exact, determinant};
use super::parallel::{Parallels, runs_along};
use super::placement::Placement;
use super::sweep::sweep_sphere;
use super::{Ray, RayOptions};
use crate::geometry::Aabb;
use crate::geometry::wide::lanes_of;
use crate::spatial::closest::{area_normal, closest_weights};
use glam::{DVec3, Vec3};

pub(super) struct Cast<'a> {
    pub(super) ray: &'a Ray,
    placement: Option<&'a Placement>,
    back_faces: bool,
    /// No contact is wanted past this world distance.
    pub(super) limit: f64,
    pub(super) origin: DVec3,
    /// The direction, scaled to be 1 or -1 along the axis where it is longest.
    pub(super) step: DVec3,
    /// Steps a unit of each axis, at most 1e20: that keeps zero times infinity out of box tests.
    pub(super) pace: DVec3,
    /// The world distance of one step.
    pub(super) step_length: f64,
    /// That axis.
    pub(super) main_axis: usize,
    /// The largest coordinate within the object's bounds.
    pub(super) reach: f32,
    /// How far rounding may have moved the ray, anywhere within the object's bounds.
    pub(super) slack: f64,
    parallels: Parallels,
}

impl<'a> Cast<'a> {
    #[inline(always)]
    pub(super) fn new(
        ray: &'a Ray,
        placement: Option<&'a Placement>,
        options: &RayOptions,
        bounds: &Aabb,
        limit: f64,
    ) -> Self {
        // The heading is ready long before the direction, which waits for a root.
        let (origin, heading, condition) = match placement {
            Some(placed) => {
                (placed.to_local(ray.origin), placed.inverse * ray.heading, placed.condition)
            }
            None => (ray.origin, ray.heading, 1.0),
        };
        let size = heading.abs();
        let longest = largest(size);
        // Arithmetic, since a branch here could not be predicted.
        let main_axis = usize::from(size.x < longest) * (1 + usize::from(size.y < longest));
        let (shrink, reach) = (longest.recip(), reach_of(bounds));
        Self {
            ray,
            placement,
            back_faces: options.back_faces,
            limit,
            reach,
            origin,
            step: heading * shrink,
            pace: (longest / size.max(DVec3::splat(longest * 1e-20))).copysign(heading),
            step_length: ray.heading_length * shrink,
            main_axis,
            parallels: Parallels::default(),
            slack: 16.0 * f64::EPSILON * condition * (largest(origin.abs()) + f64::from(reach)),
        }
    }

    pub(super) fn placement(&self) -> &Placement {
        self.placement.unwrap_or(&Placement::IDENTITY)
    }

    /// A bit for each of the object's axes on which a ray does not move at all.
    #[inline(always)]
    pub(super) fn level_axes(&self) -> u32 {
        let may_be = self.step.abs().cmplt(DVec3::splat(1e-12)).bitmask();
        if may_be == 0 || self.ray.radius > 0.0 { 0 } else { self.exactly_level_axes(may_be) }
    }

    #[inline(never)]
    fn exactly_level_axes(&self, may_be: u32) -> u32 {
        let Some(Placement { transform, .. }) = self.placement else {
            return self.ray.heading.cmpeq(DVec3::ZERO).bitmask();
        };
        let is_level = |&axis: &usize| {
            runs_along(
                self.ray.heading,
                transform,
                [1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3]),
            )
        };
        lanes_of(may_be).filter(is_level).map(|axis| 1 << axis).sum()
    }

    /// Whether a ray certainly misses a triangle in whose plane it nearly lies.
    fn grazes(&mut self, corners @ [a, b, c]: [DVec3; 3]) -> bool {
        let doubt = DVec3::splat(8.0 * self.slack);
        let [first, second, third] = corners.map(|corner| (corner - self.origin).cross(self.step));
        let (low, high) = (first.min(second).min(third), first.max(second).max(third));
        let is_beside = (low.cmpgt(doubt) | high.cmplt(-doubt)).any();
        let (across, transform) =
            ((b - a).cross(c - a), &self.placement.unwrap_or(&Placement::IDENTITY).transform);
        is_beside
            || across.dot(self.step).abs() <= 1e-12 * largest(across.abs())
                && self.parallels.include(self.ray.heading, transform, corners)
    }

    /// Whether this is a ray whose line certainly misses a sphere of the object.
    #[inline(always)]
    pub(super) fn passes_by(&self, center: Vec3, radius: f64) -> bool {
        let (lever, room) =
            ((center.as_dvec3() - self.origin).cross(self.step), radius + 8.0 * self.slack);
        (lever.length_squared() > room * room * self.step.length_squared())
            & (self.ray.radius == 0.0)
    }

    /// Tests a triangle, and hands a contact to `visit`. Says whether it did, and the ray crosses
    /// clear of the edges.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        triangle: u32,
        corners @ [a, b, c]: [DVec3; 3],
        visit: &mut Visitor<'_>,
    ) -> bool {
        let (first, second, offset) = (b - a, c - a, self.origin - a);
        let (normal, lever) = (first.cross(second), offset.cross(self.step));
        let (area, volume) = (-normal.dot(self.step), offset.dot(normal));
        let (v, w) = (second.dot(lever), -first.dot(lever));
        let edges = DVec3::new(area - v - w, v, w);
        // Each term is a side times a length that is off by at most the slack.
        let size = (first.abs() + second.abs()).element_sum();
        let doubt = 8.0 * self.slack * size;
        let is_beside = (-largest(-edges) < -doubt) & (largest(edges) > doubt);
        let is_certain = (-largest(-edges.abs()) > doubt)
            & (area.abs() > 65536.0 * doubt)
            & (volume.abs() > doubt * size);
        if (self.ray.radius > 0.0) | !(is_beside | is_certain) {
            // A copy goes, so that the corners can stay in registers.
            return self.offer_slowly(triangle, &{ corners }, visit);
        }
        let (share, is_back_face) = (area.recip(), area < 0.0);
        let (distance, weights) = (volume * self.step_length * share, edges * share);
        // Found now, the normal is ready by the time the walk has ended.
        let normal = unit_in_world(normal, self.placement, Vec3::Y);
        !is_beside
            && self
                .pass(Contact { distance, weights, normal, is_back_face, triangle, corners }, visit)
    }

    #[inline(never)]
    fn offer_slowly(
        &mut self,
        triangle: u32,
        &corners: &[DVec3; 3],
        visit: &mut Visitor<'_>,
    ) -> bool {
        let is_ray = self.ray.radius == 0.0;
        if is_ray && self.grazes(corners) {
            return false;
        }
        let found = if is_ray { self.cross_exactly(&corners) } else { self.sweep(&corners) };
        let Some((distance, weights, is_back_face)) = found else { return false };
        let normal =
            unit_in_world(area_normal(corners), self.placement, -self.ray.direction.as_vec3());
        self.pass(Contact { distance, weights, normal, is_back_face, triangle, corners }, visit)
            && is_ray
            && weights.cmpgt(DVec3::ZERO).all()
    }

    #[inline(always)]
    fn pass(&mut self, contact: Contact, visit: &mut Visitor<'_>) -> bool {
        let is_wanted = (contact.distance >= 0.0)
            & (contact.distance <= self.limit)
            & (self.back_faces | !contact.is_back_face);
        if is_wanted {
            let limit = visit.take(contact);
            self.limit = if limit < self.limit { limit } else { self.limit };
        }
        is_wanted
    }

    fn cross_exactly(&self, corners: &[DVec3; 3]) -> Option<(f64, DVec3, bool)> {
        let transform = &self.placement().transform;
        let [a, b, c] = corners.map(|corner| {
            [0, 1, 2].map(|axis| {
                let mut offset = Exact::new(transform.translation()[axis]);
                offset.add(-self.ray.origin[axis]);
                let row = transform.linear().row(axis);
                (0..3).for_each(|part| offset.add_product(row[part], corner[part]));
                offset
            })
        });
        let heading = self.ray.heading.to_array().map(Exact::new);
        let edges = [(&b, &c), (&c, &a), (&a, &b)].map(|(p, q)| determinant(&heading, p, q));
        let edges = DVec3::from(edges);
        // Mixed signs pass beside the triangle, and three zeros lie in its plane.
        if (edges.min_element() < 0.0) == (edges.max_element() > 0.0) {
            return None;
        }
        let area = edges.element_sum();
        let distance = determinant(&a, &b, &c) / area * self.ray.heading_length + 0.0;
        let is_back_face = (area > 0.0) != (transform.linear().determinant() < 0.0);
        let weights = edges / area + 0.0;
        (distance >= 0.0 && distance.is_finite()).then(|| {
            let shared = (distance > 0.0).then(|| self.distance_to_border(corners, weights));
            (shared.flatten().unwrap_or(distance), weights, is_back_face)
        })
    }

    /// For a hit on a vertex or an edge, a distance that all the triangles there agree on to the
    /// bit, so that their numbers settle the tie.
    fn distance_to_border(&self, corners: &[DVec3; 3], weights: DVec3) -> Option<f64> {
        let mut used = (0..3).filter(|&at| weights[at] != 0.0).map(|at| corners[at]);
        let (from, to, None) = (used.next()?, used.next(), used.next()) else { return None };
        let (to, placement, direction) = (to.unwrap_or(from), self.placement(), self.ray.direction);
        let [first, second] = [from, to].map(|end| placement.relative_to(self.ray.origin, end));
        let edge = placement.transform.linear() * (to - from);
        let across = direction.cross(edge);
        let distance = first.midpoint(second).cross(edge).dot(across) / across.length_squared();
        // At a vertex that is NaN, which the bounds replace.
        let [first, second] = [first, second].map(|end| end.dot(direction));
        Some(distance.max(first.min(second)).min(first.max(second)).max(f64::MIN_POSITIVE))
    }

    fn sweep(&self, corners: &[DVec3; 3]) -> Option<(f64, DVec3, bool)> {
        let (ray, placement) = (self.ray, self.placement());
        let seen = corners.map(|corner| placement.relative_to(ray.origin, corner));
        let distance = sweep_sphere(ray.direction, ray.radius, seen)?;
        let center = ray.direction * distance;
        let front = placement.inverse.transpose_mul_vec3(area_normal(*corners));
        Some((distance, closest_weights(center, seen), front.dot(center - seen[0]) < 0.0))
    }
}

/// The largest coordinate of a box that is not empty.
#[inline(always)]
fn reach_of(bounds: &Aabb) -> f32 {
    bounds.max.max(-bounds.min).max_element()
}

/// The largest component, in two instructions.
#[inline(always)]
pub(super) fn largest(vector: DVec3) -> f64 {
    let larger = |a: f64, b: f64| if a > b { a } else { b };
    larger(larger(vector.x, vector.y), vector.z)
}
