//! The closest point of a mesh, and whether a point is inside it.

use super::MeshTree;
use crate::geometry::tolerance::BOX_TEST;
use crate::pick::contact::{Contact, keep_nearest};
use crate::pick::{Hit, Ray, RayOptions};
use crate::spatial::closest::{area_normal, blend, closest_weights};
use glam::{DVec3, Vec3};

/// Directions that line up with nothing that people build, and look three different ways.
const SOUNDINGS: [DVec3; 6] = [
    DVec3::new(0.913_742_118_3, 0.172_390_551_7, 0.367_905_482_9),
    DVec3::new(-0.741_269_304_1, -0.218_447_930_3, 0.634_681_277_1),
    DVec3::new(-0.190_836_455_9, 0.391_578_026_3, -0.900_143_766_7),
    DVec3::new(0.287_115_940_7, -0.931_602_448_1, -0.222_918_375_3),
    DVec3::new(-0.331_487_201_9, 0.897_326_115_1, 0.291_408_733_7),
    DVec3::new(0.598_214_677_3, -0.143_952_809_1, -0.788_301_592_9),
];

impl MeshTree {
    /// The mesh's point nearest to `point`, if one lies within `max_distance`. `is_back_face`
    /// says that `point` lies behind the plane of the triangle found. Nothing is near a point
    /// that is not finite.
    pub fn closest_point(&self, point: DVec3, max_distance: f64) -> Option<Hit> {
        if !point.is_finite() {
            return None;
        }
        let (mut best, mut limit) = (None, max_distance);
        let blur = point.abs().max_element() as f32 * BOX_TEST;
        let mut keep = keep_nearest(&mut best, false);
        self.tree.visit_near(point.as_vec3(), limit as f32 + blur, |leaf| {
            for lane in 0..leaf.len() {
                let corners @ [a, b, c] = self.leaves.corners(&leaf, lane);
                let outside = (a.min(b).min(c) - point).max(point - a.max(b).max(c));
                if outside.max(DVec3::ZERO).length_squared() > limit * limit * 1.000_001 {
                    continue;
                }
                let weights = closest_weights(point, corners);
                let distance = point.distance(blend(corners, weights));
                if distance <= limit {
                    let triangle = self.leaves.triangle(&leaf, lane);
                    let is_back_face = area_normal(corners).dot(point - a) < 0.0;
                    let normal = area_normal(corners).normalize_or(DVec3::Y).as_vec3();
                    limit = keep.take(Contact {
                        distance,
                        weights,
                        normal,
                        is_back_face,
                        triangle,
                        corners,
                    });
                }
            }
            limit as f32 + blur
        });
        best.map(|contact| self.hit_at(&contact))
    }

    fn hit_at(&self, contact: &Contact) -> Hit {
        let (smooth_normal, uv) = self.blend(contact);
        let normal = contact.normal;
        let point = blend(contact.corners, contact.weights);
        let smooth_normal = smooth_normal.and_then(Vec3::try_normalize).unwrap_or(normal);
        self.completed(Hit { uv, ..contact.hit_with(point, normal, smooth_normal) })
    }

    /// Whether the surface winds around `point`, or passes through it. Shells may overlap, and
    /// one that faces in makes a cavity. For an open mesh the best of three directions decides.
    pub fn contains(&self, point: DVec3) -> bool {
        let (min, max) = (self.bounds.min.as_dvec3(), self.bounds.max.as_dvec3());
        if !(point.cmpge(min) & point.cmple(max)).all() {
            return false;
        }
        let mut votes = [0; 2];
        for is_inside in SOUNDINGS.into_iter().filter_map(|way| self.sound(point, way)) {
            votes[usize::from(is_inside)] += 1;
            if votes.contains(&2) {
                break;
            }
        }
        votes[1] > votes[0]
    }

    /// Counts the crossings of one ray by their sides. `None` if it meets an edge.
    fn sound(&self, point: DVec3, direction: DVec3) -> Option<bool> {
        let ray = Ray::checked(point, direction, f64::INFINITY).ok()?;
        let (mut winding, mut is_on_surface, mut meets_edge) = (0, false, false);
        self.trace_each(&ray, &RayOptions::default(), &mut |contact| {
            winding += if contact.is_back_face { 1 } else { -1 };
            is_on_surface |= contact.distance == 0.0;
            meets_edge |= contact.weights.min_element() == 0.0;
            f64::INFINITY
        });
        (is_on_surface || !meets_edge).then_some(is_on_surface || winding != 0)
    }
}
