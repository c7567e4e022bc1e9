//! What tools and debug lines see of collision.

use super::overlap::{self, Overlap};
use super::pipeline::Collision;
use super::response::{Response, TOUCHING};
use crate::Result;
use crate::cloth::particles::Particles;
use crate::cloth::surface::Surface;
use crate::geometry::{Aabb, Pen};
use glam::Vec3;

impl Collision {
    pub(crate) fn overlap(&self, surface: &Surface, particles: &Particles) -> Result<Overlap> {
        let shift = particles.origin - self.origin;
        overlap::measure(
            &self.colliders,
            self.response.thickness,
            surface,
            &particles.current,
            shift,
        )
    }

    /// Leaves out what meshes, terrains and planes have outside `region` of the cloth's space.
    pub(crate) fn draw_colliders(&self, region: &Aabb, pen: &mut Pen) {
        self.colliders.iter().filter(|it| it.is_placed()).for_each(|it| it.draw(region, pen));
    }

    /// Visits a particle of each contact, with a short way out of what it touches.
    pub(crate) fn visit_contacts(&self, particles: &Particles, visit: &mut dyn FnMut(u32, Vec3)) {
        let (points, Response { thickness, spacing, .. }) = (&particles.current, self.response);
        let (reach, shift) = (TOUCHING * thickness, particles.origin - self.origin);
        let visit = &mut |particle, normal: Vec3| visit(particle, normal * spacing.max(reach));
        for solid in self.colliders.iter().filter_map(|it| it.solid.as_ref()) {
            for (particle, point) in (0..).zip(points) {
                let (distance, normal) = solid.distance(point.position + shift);
                if distance <= reach {
                    visit(particle, normal);
                }
            }
        }
        self.cache.visit_contacts(points, reach, visit);
        self.edges.visit_contacts(visit);
        self.self_collision.iter().for_each(|it| it.visit_contacts(points, visit));
    }
}
