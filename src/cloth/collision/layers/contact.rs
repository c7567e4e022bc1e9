//! Holds two features of a cloth apart.

use super::super::record::record;
use super::super::response::{Law, TILT, blend, displace};
use crate::cloth::points::Point;
use glam::Vec3;

/// The share of its slip that a contact takes back at once. Several hold each particle, and if
/// each took all, they would overshoot together.
const GRIP: f32 = 0.25;

/// A push of this share of the easing is a heavy load.
const HEAVY: f32 = 0.4;

/// The share of the easing by which a contact gives way under such a load, in a substep.
const GIVING: f32 = 0.1;

/// The share of its separation that a contact never gives up.
const CORE: f32 = 0.4;

/// A contact that a round leaves with less than this share of its separation needs another.
const SQUEEZED: f32 = 0.25;

/// Two features that touch, or nearly.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    pub(super) particles: [u32; 4],
    /// Of the last three particles, seen from the first.
    weights: [f32; 3],
    separation: f32,
    normal: Vec3,
    grip: Vec3,
    hold: Hold,
}
record!(Contact: particles, weights, separation, normal, grip);

/// What a contact did in this substep.
#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    Nothing,
    Slid,
    Stuck,
}

impl Contact {
    /// Between features that lie `distance` apart along `normal`.
    #[inline]
    pub(super) fn new(
        particles: [u32; 4],
        weights: [f32; 3],
        separation: f32,
        normal: Vec3,
        distance: f32,
    ) -> Self {
        let (grip, normal) = (normal * distance, normal + TILT - normal * normal.dot(TILT));
        Self { particles, weights, separation, normal, grip, hold: Hold::Nothing }
    }

    #[inline]
    fn way(&self, points: &[Point]) -> Vec3 {
        let [first, rest @ ..] = self.particles;
        blend(points, rest, self.weights, points[first as usize].position)
    }

    /// Whether it has lost much of its gap in this substep.
    #[inline]
    pub(super) fn is_squeezed(&self, current: &[Point], previous: &[Point]) -> bool {
        let gap = self.normal.dot(self.way(current));
        gap < SQUEEZED * self.separation && gap < 0.9 * self.normal.dot(self.way(previous))
    }

    #[inline]
    pub(super) fn solve(&mut self, law: &Law, current: &mut [Point], previous: &[Point]) -> f32 {
        let way = self.way(current);
        let overlap = self.separation - self.normal.dot(way);
        let push = if overlap > 0.0 { self.push(law, overlap, previous) } else { 0.0 };
        if push <= 0.0 {
            self.grip = way;
            return 0.0;
        }
        let grip = self.grip;
        let friction = law.friction(self.normal, way, &mut self.grip, push / GRIP) * GRIP;
        self.hold = if self.grip == grip { Hold::Stuck } else { Hold::Slid };
        self.displace(current, self.normal * push - friction);
        push
    }

    /// Under a heavy load it slowly gives way, down to its core. In a tight fold there is no room
    /// for the whole separation, and contacts that insisted on it would fight the edges for ever.
    #[inline]
    fn push(&self, law: &Law, overlap: f32, previous: &[Point]) -> f32 {
        let before = self.separation - self.normal.dot(self.way(previous));
        let given = ((1.0 - CORE) * self.separation - before).min(GIVING * law.easing);
        law.push(overlap, before).min((overlap - before - given).max(HEAVY * law.easing))
    }

    /// Takes away the speed that the contact forbids. Left in, it makes a stack of contacts chatter.
    #[inline]
    pub(super) fn calm(&mut self, current: &[Point], previous: &mut [Point]) {
        let hold = std::mem::take(&mut self.hold);
        if hold != Hold::Nothing {
            let moved = self.way(current) - self.way(previous);
            let forbidden =
                if hold == Hold::Stuck { moved } else { self.normal * self.normal.dot(moved) };
            self.displace(previous, forbidden);
        }
    }

    #[inline]
    fn displace(&self, points: &mut [Point], change: Vec3) {
        let [u, v, w] = self.weights;
        displace(points, self.particles, [-(u + v + w), u, v, w], change);
    }
}
