//! The cloth as it was modelled, where its skin or its pins now have it.

use super::driver::Drive;
use crate::cloth::particles::Particles;
use crate::cloth::surface::Surface;
use glam::Vec3;

/// Cloth hangs near that shape if its particles are no farther from it than this share of its
/// reach from the pins, in the root mean square. A skirt does; a limp flag does not.
const NEAR: f32 = 0.45;

impl Drive {
    /// Moves held cloth towards its modelled shape, no particle by more than `stride`. It is a
    /// substep's motion, so colliders stop it. Gives the pins' travel, which is all the velocity
    /// that the cloth should keep; `None`, and nothing moves, if it does not hang near that shape.
    pub(crate) fn ease_to_modelled_shape(
        &self,
        stride: f32,
        surface: &Surface,
        particles: &mut Particles,
    ) -> Option<Vec3> {
        let Particles { data, current, previous, .. } = particles;
        let skin = self.skin.as_ref().filter(|skin| skin.is_whole);
        let modelled = |at: usize| skin.map_or(data[at].start, |skin| skin.anchor(at).to);
        let held = || self.pins.held.iter().map(|pin| pin.particle as usize);
        // Panels are modelled apart, and only then sewn.
        let first = held().next().filter(|_| surface.stitches.is_empty())?;
        let mean = |of: &dyn Fn(usize) -> Vec3| held().map(of).sum::<Vec3>() / held().len() as f32;
        let shift = mean(&|at| previous[at].position - modelled(at));
        let travel = mean(&|at| current[at].position - previous[at].position);
        let (mut reach, mut farthest, mut squares) = (0.0f32, 0.0f32, 0.0);
        for (at, point) in previous[..data.len()].iter().enumerate() {
            let squared = point.position.distance_squared(modelled(at) + shift);
            reach = reach.max(modelled(at).distance_squared(modelled(first)));
            (farthest, squares) = (farthest.max(squared), squares + squared);
        }
        let is_near = squares < NEAR * NEAR * reach * data.len() as f32 && farthest < reach;
        if is_near {
            let share = stride / farthest.sqrt().max(stride);
            let points = current.iter_mut().zip(previous).take(data.len()).enumerate();
            for (at, (now, before)) in points.filter(|(_, (now, _))| now.inverse_mass > 0.0) {
                now.position = before.position.lerp(modelled(at) + shift, share) + travel;
            }
        }
        is_near.then_some(travel)
    }
}
