//! When a cut may be given out.
//!
//! A host resets the blade after a cut, and the next stroke starts a frame later. If the blade is
//! inside something by then, that can no longer be cut. So a cut waits while the blade is in or
//! just before the next thing in its way.

use glam::Vec3;
use std::ops::Range;

/// The next step is taken to be at most this much longer than the last.
const NEXT_STEP: f32 = 1.5;
/// What lies within this share of the blade's length is in its way however slowly it moves.
const NEAR: f32 = 0.1;

/// Step `n` of a stroke goes from position `n` to the next.
pub(super) struct Timeline<'a> {
    pub(super) positions: &'a [[Vec3; 2]],
    /// How far the blade has come at each position, by its faster end.
    travel: Vec<f64>,
    near: f32,
}

pub(super) fn step_length(from: [Vec3; 2], to: [Vec3; 2]) -> f32 {
    from[0].distance(to[0]).max(from[1].distance(to[1]))
}

/// The step that goes on from `to`, `share` times as far as it was from `from`.
pub(super) fn continued(from: [Vec3; 2], to: [Vec3; 2], share: f32) -> [[Vec3; 2]; 2] {
    [to, [0, 1].map(|end| to[end] + (to[end] - from[end]) * share)]
}

impl<'a> Timeline<'a> {
    /// There are at least two positions.
    pub(super) fn new(positions: &'a [[Vec3; 2]]) -> Self {
        let mut travel = vec![0.0];
        for pair in positions.windows(2) {
            travel.push(travel[travel.len() - 1] + f64::from(step_length(pair[0], pair[1])));
        }
        let [hilt, tip] = positions[positions.len() - 1];
        Self { positions, travel, near: NEAR * hilt.distance(tip) }
    }

    /// The last position, and so the step that is yet to come.
    pub(super) fn now(&self) -> u32 {
        self.positions.len() as u32 - 1
    }

    pub(super) fn step(&self, number: u32) -> [[Vec3; 2]; 2] {
        [self.positions[number as usize], self.positions[number as usize + 1]]
    }

    /// Where the blade may go next. Nothing for a rectangle, which is a whole stroke.
    pub(super) fn next_step(&self) -> Option<[[Vec3; 2]; 2]> {
        let [_, .., from, to] = *self.positions else { return None };
        Some(continued(
            from,
            to,
            NEXT_STEP.max(self.near / step_length(from, to).max(1e-6 * self.near)),
        ))
    }

    /// The first position at which the blade had in its way what it entered in this step.
    pub(super) fn first_warning(&self, step: u32) -> u32 {
        let reached = self.travel[step as usize] - f64::from(self.near);
        (self.travel.partition_point(|&travel| travel < reached) as u32).min(step.saturating_sub(1))
    }

    /// The steps before `first` that lie near the end of step `last`.
    pub(super) fn lead_in(&self, first: u32, last: u32) -> Range<u32> {
        let reached = self.travel[last as usize + 1] - f64::from(self.near);
        self.travel.partition_point(|&travel| travel < reached) as u32..first
    }

    /// The latest position at which the blade was busy with nothing, given the steps in which it
    /// entered and left each thing. Zero if there was none.
    pub(super) fn last_clear(&self, mut visits: Vec<[u32; 2]>) -> u32 {
        visits.sort_unstable_by_key(|&[_, left]| std::cmp::Reverse(left));
        let mut clear = self.now();
        for [entered, left] in visits {
            if left < clear {
                break;
            }
            clear = clear.min(self.first_warning(entered).saturating_sub(1));
        }
        clear
    }
}
