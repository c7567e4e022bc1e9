//! Shows a cloth's colliders, contacts and tethers.

use super::object::Cloth;
use crate::geometry::{DebugKind, DebugLine, Pen};

/// Meshes, terrains and planes are drawn within this share of the cloth's size of its box.
const SURROUNDINGS: f32 = 0.15;

impl Cloth {
    /// Gives the lines of one kind, in its own space and as the latest step left them.
    pub fn debug_lines(&self, kind: DebugKind, sink: &mut dyn FnMut(DebugLine)) {
        let (mut pen, particles) = (Pen::new(kind, sink), &self.particles);
        let shown = |particle: u32| particles.shown[particle as usize].position.as_dvec3();
        let is_free = |particle: u32| {
            particles.current.get(particle as usize).is_some_and(|it| it.inverse_mass > 0.0)
        };
        match kind {
            DebugKind::Collider => {
                let bounds = Some(self.bounds()).filter(|bounds| !bounds.is_empty());
                if let Some(region) = bounds.map(|it| it.grown(SURROUNDINGS * it.diagonal())) {
                    self.collision.draw_colliders(&region, &mut pen);
                }
            }
            DebugKind::Contact => self.collision.visit_contacts(particles, &mut |particle, way| {
                if is_free(particle) {
                    pen.line(shown(particle), shown(particle) + way.as_dvec3());
                }
            }),
            DebugKind::Tether => {
                for [particle, pin] in self.solver.tethers.pairs().filter(|it| is_free(it[0])) {
                    pen.line(shown(particle), shown(pin));
                }
            }
            _ => {}
        }
    }
}
