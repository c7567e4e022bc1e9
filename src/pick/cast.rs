//! A ray in one object's space, and the test that decides whether it crosses a triangle.
//!
//! Triangles are seen down the ray as in Woop, Benthin and Wald, "Watertight Ray/Triangle
//! Intersection" (2013). Where rounding could have changed a sign, exact arithmetic on the
//! world's ray and the object's transform decides instead.

use super::exact::{Exact, determinant};
use super::placement::Placement;
use super::triangle::{area_normal, blend, closest_weights, sweep_sphere};
use super::{Hit, Ray, RayOptions};
use crate::geometry::Aabb;
use glam::{DVec3, Vec3};

/// Where a ray or a sphere meets a triangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) distance: f64,
    /// A weight is zero only if the ray passes exactly through the opposite edge.
    pub(super) weights: DVec3,
    pub(super) is_back_face: bool,
    pub(super) triangle: u32,
    pub(super) corners: [DVec3; 3],
}

impl Contact {
    /// The hit in the world, given the blend of the vertices' normals if there is one.
    #[inline]
    pub(super) fn hit(
        &self,
        ray: &Ray,
        placement: Option<&Placement>,
        smooth: Option<Vec3>,
    ) -> Hit {
        let to_world = |normal: DVec3| match placement {
            Some(placement) => placement.normal(normal),
            None => normal.try_normalize().map(|normal| normal.as_vec3()),
        };
        let mut point = ray.at(self.distance);
        let mut normal = to_world(area_normal(self.corners));
        if ray.radius > 0.0 {
            let touch = blend(self.corners, self.weights);
            let offset = placement.unwrap_or(&Placement::IDENTITY).relative_to(point, touch);
            point += offset;
            if offset.length() > 1e-6 * ray.radius {
                normal = Some(-offset.normalize_or(ray.direction).as_vec3());
            }
        }
        let normal = normal.unwrap_or_else(|| -ray.direction.as_vec3());
        let smooth = smooth.and_then(|smooth| to_world(smooth.as_dvec3()));
        self.hit_with(point, normal, smooth.unwrap_or(normal))
    }

    #[inline]
    pub(super) fn hit_with(&self, point: DVec3, normal: Vec3, smooth_normal: Vec3) -> Hit {
        let Self { distance, triangle, is_back_face, .. } = *self;
        let barycentrics = self.weights.as_vec3();
        let rest = Hit::default();
        Hit { distance, point, normal, smooth_normal, barycentrics, triangle, is_back_face, ..rest }
    }
}

/// Takes each contact, in no order, and returns the distance past which no more are wanted:
/// a negative one to stop.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&Contact) -> f64;

/// A [`Visitor`] that keeps in `best` the nearest contact, and of equals the lowest triangle.
#[inline]
pub(super) fn keep_nearest(best: &mut Option<Contact>, any: bool) -> impl FnMut(&Contact) -> f64 {
    move |contact| {
        let rank = |contact: &Contact| (contact.distance, contact.triangle);
        if best.as_ref().is_none_or(|best| rank(contact) < rank(best)) {
            *best = Some(*contact);
        }
        if any { -1.0 } else { contact.distance }
    }
}

pub(super) struct Cast<'a> {
    pub(super) ray: &'a Ray,
    placement: Option<&'a Placement>,
    back_faces: bool,
    /// No contact is wanted past this world distance.
    pub(super) limit: f64,
    pub(super) origin: DVec3,
    /// The direction, scaled to be 1 or -1 along the last of `axes`, where it is longest.
    pub(super) step: DVec3,
    /// The world distance of one step.
    pub(super) step_length: f64,
    /// Ordered so that a front's edge functions are positive.
    pub(super) axes: [usize; 3],
    /// The largest coordinate within the object's bounds.
    pub(super) reach: f32,
    /// How far rounding may have moved the ray, anywhere within the object's bounds.
    pub(super) slack: f64,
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
        let (origin, direction, condition) = placement.map_or(
            (ray.origin, ray.direction, 1.0),
            #[inline(always)]
            |placed| {
                (placed.to_local(ray.origin), placed.inverse * ray.direction, placed.condition)
            },
        );
        let size = direction.abs();
        // Arithmetic, since a branch here could not be predicted.
        let longest = largest(size);
        let main = usize::from(size.x < longest) * (1 + usize::from(size.y < longest));
        let is_forward = direction.to_array()[main] > 0.0;
        let axes = AXES[main][usize::from(is_forward)];
        let step_length = longest.recip();
        let reach = bounds.min.abs().max(bounds.max.abs()).max_element();
        Self {
            ray,
            placement,
            back_faces: options.back_faces,
            limit,
            reach,
            origin,
            step: direction * step_length,
            step_length,
            axes,
            slack: 16.0 * f64::EPSILON * condition * (largest(origin.abs()) + f64::from(reach)),
        }
    }

    pub(super) fn placement(&self) -> &Placement {
        self.placement.unwrap_or(&Placement::IDENTITY)
    }

    /// Tests a triangle, hands a contact to `visit`, and returns its weights.
    #[inline]
    pub(super) fn offer(
        &mut self,
        triangle: u32,
        corners: [DVec3; 3],
        visit: Visitor<'_>,
    ) -> Option<DVec3> {
        let found =
            if self.ray.radius == 0.0 { self.cross(&corners) } else { self.sweep(&corners) };
        let (distance, weights, is_back_face) = found?;
        let contact = Contact { distance, weights, is_back_face, triangle, corners };
        (distance <= self.limit && (self.back_faces || !is_back_face)).then(|| {
            self.limit = visit(&contact).min(self.limit);
            weights
        })
    }

    #[inline(always)]
    fn cross(&self, corners: &[DVec3; 3]) -> Option<(f64, DVec3, bool)> {
        let ([across, up, main], step) = (self.axes, self.step.to_array());
        let seen = |corner: DVec3| {
            let offset = (corner - self.origin).to_array();
            let depth = offset[main] * step[main];
            DVec3::new(offset[across] - step[across] * depth, offset[up] - step[up] * depth, depth)
        };
        let (a, b, c) = (seen(corners[0]), seen(corners[1]), seen(corners[2]));
        let edge = |from: DVec3, to: DVec3| from.x * to.y - from.y * to.x;
        let edges = DVec3::new(edge(b, c), edge(c, a), edge(a, b));
        let reach = a.abs().max(b.abs()).max(c.abs());
        let doubt = 8.0 * self.slack * (reach.x + reach.y + self.slack);
        if (-largest(-edges) < -doubt) & (largest(edges) > doubt) {
            return None;
        }
        let (area, depths) = (edges.element_sum(), DVec3::new(a.z, b.z, c.z));
        let volume = edges.dot(depths);
        let is_certain = (-largest(-edges.abs()) > doubt)
            & (area.abs() > 65536.0 * doubt)
            & (volume.abs() > 3.0 * doubt * reach.z + self.slack * area.abs());
        if !is_certain {
            return self.cross_exactly(corners);
        }
        let share = area.recip();
        let distance = volume * share * self.step_length;
        (distance >= 0.0).then_some((distance, edges * share, area < 0.0))
    }

    #[cold]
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
        let distance = determinant(&a, &b, &c) / area * self.ray.heading.length() + 0.0;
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

    #[inline(never)]
    fn sweep(&self, corners: &[DVec3; 3]) -> Option<(f64, DVec3, bool)> {
        let (ray, placement) = (self.ray, self.placement());
        let seen = corners.map(|corner| placement.relative_to(ray.origin, corner));
        let distance = sweep_sphere(ray.direction, ray.radius, seen)?;
        let center = ray.direction * distance;
        let front = placement.inverse.transpose_mul_vec3(area_normal(*corners));
        Some((distance, closest_weights(center, seen), front.dot(center - seen[0]) < 0.0))
    }
}

/// By main axis, then by whether the ray runs up it.
const AXES: [[[usize; 3]; 2]; 3] =
    [[[1, 2, 0], [2, 1, 0]], [[2, 0, 1], [0, 2, 1]], [[0, 1, 2], [1, 0, 2]]];

/// The largest component, in two instructions.
#[inline(always)]
pub(super) fn largest(vector: DVec3) -> f64 {
    let larger = |a: f64, b: f64| if a > b { a } else { b };
    larger(larger(vector.x, vector.y), vector.z)
}
