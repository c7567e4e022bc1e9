//! Limits what a garment feels of its wearer's travel.
//!
//! Game characters dash and stop far harder than people do. Felt in full, that drives the body
//! through the cloth, so the cloth and the air around it are carried along with the excess.

use crate::record::record;
use glam::DVec3;

/// In m/s: a fast run.
const MAX_SPEED: f64 = 7.0;
/// In m/s².
const MAX_ACCELERATION: f64 = 100.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct InertiaLimit {
    /// How far the felt velocity is behind the limited one.
    pub(crate) lag: DVec3,
}
record!(InertiaLimit: lag);

impl InertiaLimit {
    /// Takes the wearer's velocities before and during a step. Gives the part of each that the
    /// cloth does not feel.
    pub(crate) fn unfelt(&mut self, velocities: [DVec3; 2], seconds: f64, unit: f64) -> [DVec3; 2] {
        let [before, now] = velocities.map(|it| it.clamp_length_max(MAX_SPEED * unit));
        let felt_before = before - self.lag;
        let change = now - felt_before;
        self.lag = change - change.clamp_length_max(MAX_ACCELERATION * unit * seconds);
        [velocities[0] - felt_before, velocities[1] - (now - self.lag)]
    }
}
