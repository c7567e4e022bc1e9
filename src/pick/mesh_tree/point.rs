//! The closest point of a mesh.

use super::MeshTree;
use crate::geometry::tolerance::BOX_TEST;
use crate::pick::Hit;
use crate::pick::contact::{Contact, keep_nearest};
use crate::spatial::closest::{area_normal, blend, closest_weights};
use glam::{DVec3, Vec3};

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
}
