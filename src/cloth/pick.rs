//! Finds the triangle, the edge and the particle under a ray.

use super::object::Cloth;
use crate::pick::{Ray, cast_at_triangles};
use crate::spatial::closest::along_segment;
use glam::Vec3;

/// Where a ray meets a cloth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClothHit {
    /// How far the ray went.
    pub distance: f64,
    /// The point, in the cloth's space.
    pub point: Vec3,
    /// The triangle's number.
    pub triangle: u32,
    /// The particles of its edge that is nearest to the point.
    pub edge: [u32; 2],
    /// Its particle that is nearest to the point.
    pub particle: u32,
}

impl Cloth {
    /// The nearest place, on either side of the cloth, that a ray in the world meets.
    pub fn raycast(&self, ray: &Ray) -> Option<ClothHit> {
        let place = |particle: u32| self.particles.shown[particle as usize].position.as_dvec3();
        let triangles = self.surface.live_triangles().map(|(id, corners)| (id, corners.map(place)));
        let hit = cast_at_triangles(ray, self.transform(), &self.bounds(), triangles)?;
        let corners @ [a, b, c] = self.surface.particles_from(3 * hit.triangle);
        let weights = hit.barycentrics.as_dvec3();
        let point = place(a) * weights.x + place(b) * weights.y + place(c) * weights.z;
        let to_edge = |ends: &[u32; 2]| {
            let [from, to] = ends.map(place);
            point.distance_squared(from.lerp(to, along_segment(point, from, to))).to_bits()
        };
        Some(ClothHit {
            distance: hit.distance,
            point: point.as_vec3(),
            triangle: hit.triangle,
            edge: [[a, b], [b, c], [c, a]].into_iter().min_by_key(to_edge)?,
            particle: corners.into_iter().min_by_key(|&at| point.distance(place(at)).to_bits())?,
        })
    }
}
