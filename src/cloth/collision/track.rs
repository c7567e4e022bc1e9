//! Follows a collider from step to step, and decides where each sweep starts.

use crate::cloth::drive::{Advance, Continuity, JumpDetector, Landmarks, farthest_apart};
use crate::cloth::options::ClothOptions;
use crate::record::record;
use glam::DAffine3;

/// A collider has jumped with the cloth if that leaves its velocity within this many m/s of what
/// it was. A running foot changes less from frame to frame.
const KEEPS_PACE: f64 = 10.0;
/// In a hitch, a collider makes its whole way if it need not pass this many m/s. Legs then stay
/// within their skirt, while the ground under a runner skips ahead.
const MAX_HURRY: f64 = 15.0;

/// Where a collider's sweep starts.
#[derive(Clone, Copy)]
pub(super) enum Start {
    /// Where the last one ended, taken through a map of the cloth's space if there is one.
    Last(Option<DAffine3>),
    /// A share of the way from there.
    Skip(f64),
    /// Where it is now: there is no sweep.
    Here,
}

/// What is kept of a collider from one step to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    /// Where the host had it, and where the last sweep ended. Both take it to the cloth's space.
    pub(super) seen: DAffine3,
    pub(super) end: DAffine3,
    /// From its points to their velocities, as [`JumpDetector`] has them. A rigid collider is
    /// judged near the cloth, since a turn moves the far end of a terrain at any speed.
    pub(super) rates: [DAffine3; 2],
    pub(super) detector: JumpDetector,
    pub(super) friction: f32,
    pub(super) terrain_version: u32,
    /// For how many more seconds it counts as animated.
    pub(super) animated_for: f32,
    /// In the current step only.
    pub(super) is_hurried: bool,
}
record!(Track: seen, end, rates, detector, friction, terrain_version, animated_for);

impl Track {
    /// Tells travel from a jump, and a jump with the cloth from one without.
    pub(super) fn find_start(
        &mut self,
        options: &ClothOptions,
        advance: &Advance,
        pose: &DAffine3,
        marks: &Landmarks,
        is_teleported: bool,
    ) -> Start {
        let (timing, unit) = (&advance.timing, f64::from(options.units_per_meter));
        let (now, last) = (through(pose, marks), self.detector);
        let carry = advance.carry.unwrap_or(DAffine3::IDENTITY);
        let [stayed, came] =
            [last.seen, through(&carry, &last.seen)].map(|it| farthest_apart(&it, &now));
        self.is_hurried = false;
        if last.has_seen
            && let Some(distance) = advance.jump
        {
            let surprise = farthest_apart(&through(&carry, &last.expected(timing.elapsed)), &now);
            if came < 0.5 * distance && surprise <= KEEPS_PACE * unit * timing.elapsed {
                self.detector.seen = now;
                self.detector.turn_velocities(&carry);
                let turn = DAffine3::from_mat3(carry.matrix3);
                self.rates = [turn * self.rates[0]; 2];
                return Start::Last(advance.carry);
            }
        }
        if !last.has_seen || is_teleported || advance.jump.is_some() {
            (self.detector, self.rates) = (JumpDetector::at(&now), [DAffine3::ZERO; 2]);
            return Start::Here;
        }
        // What appears at any speed has not changed it.
        let limit = if last.knows_velocity { options.jump_limit() } else { f64::MAX };
        let continuity = self.detector.observe(&now, timing.elapsed, limit);
        let (linear, shift) =
            (pose.matrix3 - self.seen.matrix3, pose.translation - self.seen.translation);
        self.rates[1] =
            DAffine3::from_mat3_translation(linear / timing.elapsed, shift / timing.elapsed);
        if continuity == Continuity::Jumped {
            return Start::Here;
        }
        self.rates[0] = self.rates[1];
        if !timing.is_hitch() {
            return Start::Last(None);
        }
        if stayed.min(came) > MAX_HURRY * unit * timing.simulated {
            return Start::Skip(timing.skipped);
        }
        self.is_hurried = stayed > 0.0;
        Start::Last(advance.carry.filter(|_| came < stayed))
    }

    /// Makes the detector follow these points of a rigid collider.
    pub(super) fn aim_detector(&mut self, marks: &Landmarks) {
        self.detector.seen = through(&self.seen, marks);
        [self.detector.velocities, self.detector.latest] =
            self.rates.map(|rate| through(&rate, marks));
    }
}

pub(super) fn through(map: &DAffine3, points: &Landmarks) -> Landmarks {
    points.map(|point| map.transform_point3(point))
}
