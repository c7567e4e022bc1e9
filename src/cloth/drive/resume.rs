//! Brings a culled cloth back.

use super::driver::Drive;
use super::rigid_fit::RigidFit;
use crate::cloth::particles::Particles;
use glam::{DAffine3, Vec3};

/// Where the skin has changed by so many metres, the old folds may lie within a limb, and the
/// cloth starts on the skin.
const CHANGED: f32 = 0.15;

impl Drive {
    /// Takes the cloth along with what holds it, with the folds that it had, and leaves it at rest.
    pub(crate) fn resume(&mut self, particles: &mut Particles, unit: f32) {
        let map = match self.skin.as_ref().filter(|_| self.is_worn()) {
            Some(skin) => {
                let growth = f64::from(skin.scales[0] / skin.scales[1]);
                RigidFit::new(&skin.detector.seen, &skin.landmarks(|it| it.to), growth)
                    .map(1.0, growth)
            }
            None if self.pins.held.is_empty() => DAffine3::IDENTITY,
            None => {
                let [seen, now] =
                    [self.pins.landmarks(|it| it.seen), self.pins.landmarks(|it| it.to)];
                RigidFit::new(&seen, &now, 1.0).map(1.0, 1.0)
            }
        };
        particles.carry(&map, Vec3::ZERO);
        if let Some(skin) = self.skin.as_ref().filter(|_| self.is_worn()) {
            let (origin, count) = (particles.origin, particles.len());
            for (at, point) in particles.current[..count].iter_mut().enumerate() {
                let anchor = skin.anchor(at);
                let carried = map.transform_point3(anchor.end.as_dvec3()).as_vec3();
                let kept = (1.0 - carried.distance(anchor.to) / (CHANGED * unit)).max(0.0);
                point.position =
                    (anchor.to - origin) + (point.position - (carried - origin)) * kept;
            }
        }
        self.aim_riders(particles);
        for pin in &self.pins.held {
            particles.current[pin.particle as usize].position = pin.to - particles.origin;
        }
        particles.previous.clone_from(&particles.current);
        particles.show(0.0);
        self.skin.iter_mut().for_each(|skin| skin.skip_to_pose());
        self.start_again(|pin| pin.to);
    }
}
