//! Tells a jump from travel, by how much a velocity changes between two frames.

use crate::record::record;
use glam::{DAffine3, DVec3};

/// How many points stand for a skin or a collider.
pub(crate) const LANDMARKS: usize = 16;

pub(crate) type Landmarks = [DVec3; LANDMARKS];

/// How a frame's motion goes on from the frames before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Continuity {
    Smooth,
    /// It travels at a velocity that was not known: since it appeared, or since what looked like
    /// a jump. The cloth is taken to have had that velocity all along.
    Launched,
    Jumped,
}

impl Continuity {
    /// `changes` lead to the new velocity from the last one that was travel, and from the last
    /// frame's.
    pub(crate) fn judge(knows_velocity: bool, changes: [f64; 2], limit: f64) -> Self {
        match changes.map(|change| change <= limit) {
            [true, _] if knows_velocity => Self::Smooth,
            [false, false] => Self::Jumped,
            _ => Self::Launched,
        }
    }
}

/// Follows a thing's landmarks from frame to frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct JumpDetector {
    pub(crate) has_seen: bool,
    pub(crate) knows_velocity: bool,
    pub(crate) seen: Landmarks,
    /// In the latest frame that was no jump.
    pub(crate) velocities: Landmarks,
    /// In the latest frame.
    pub(crate) latest: Landmarks,
}
record!(JumpDetector: has_seen, knows_velocity, seen, velocities, latest);

impl JumpDetector {
    /// At rest here, as far as is known.
    pub(crate) fn at(seen: &Landmarks) -> Self {
        Self { has_seen: true, seen: *seen, ..Self::default() }
    }

    pub(crate) fn observe(&mut self, now: &Landmarks, seconds: f64, limit: f64) -> Continuity {
        let velocities = std::array::from_fn(|at| (now[at] - self.seen[at]) / seconds);
        let changes = [&self.velocities, &self.latest].map(|it| farthest_apart(it, &velocities));
        let continuity = Continuity::judge(self.knows_velocity, changes, limit);
        (self.seen, self.latest) = (*now, velocities);
        if continuity != Continuity::Jumped {
            (self.velocities, self.knows_velocity) = (velocities, true);
        }
        continuity
    }

    /// Where the landmarks would be after so long, had they kept their velocities.
    pub(crate) fn expected(&self, seconds: f64) -> Landmarks {
        std::array::from_fn(|at| self.seen[at] + self.velocities[at] * seconds)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let all = [self.seen, self.velocities, self.latest];
        all.as_flattened().iter().all(|it| it.length_squared() < 1e60)
    }

    pub(crate) fn mean_velocity(&self) -> DVec3 {
        self.velocities.iter().sum::<DVec3>() / LANDMARKS as f64
    }

    pub(crate) fn turn_velocities(&mut self, map: &DAffine3) {
        self.velocities = self.velocities.map(|velocity| map.transform_vector3(velocity));
    }
}

/// The greatest distance between two points of the same number.
pub(crate) fn farthest_apart(first: &Landmarks, second: &Landmarks) -> f64 {
    first.iter().zip(second).map(|(a, b)| a.distance_squared(*b)).fold(0.0, f64::max).sqrt()
}
