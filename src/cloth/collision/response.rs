//! How a contact answers: the push along its normal, and friction across it.

use super::fabric::Fabric;
use crate::cloth::frame::Frame;
use crate::cloth::points::Point;
use glam::Vec3;

/// Metres a second at which what starts too near a surface, or inside it, moves out.
const EASING_SPEED: f32 = 0.25;

/// The share of that speed at which the last of an overlap goes.
pub(super) const FINISH: f32 = 0.02;

/// The share of an edge that a push must reach to count as a blow.
const BLOW: f32 = 0.2;

/// Turns a push a little aside, so that a sheet that is pressed exactly within its plane buckles.
pub(super) const TILT: Vec3 = Vec3::new(3e-4, 5e-4, 7e-4);

/// The gap to a plane that is not there.
pub(super) const FAR: f32 = 1e30;

/// The numbers that all of a cloth's contacts share during one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Law {
    /// How far particles stay from colliders.
    pub(super) thickness: f32,
    /// How much of an old overlap one substep undoes.
    pub(super) easing: f32,
    /// The share that it undoes of an overlap of less than the thickness.
    pub(super) fading: f32,
    /// One over the push that doubles friction. Under a blow that the cloth cannot follow, its
    /// particles must stick, or the weave would part around the collider.
    pub(super) per_blow: f32,
    pub(super) static_friction: f32,
    pub(super) kinetic_friction: f32,
}

impl Law {
    pub(super) fn of(frame: &Frame, fabric: &Fabric) -> Self {
        let thickness = frame.thickness.max(fabric.finest);
        let easing = EASING_SPEED * frame.units_per_meter * frame.substep;
        Self {
            thickness,
            easing,
            fading: easing / thickness,
            per_blow: 1.0 / (BLOW * fabric.spacing).max(2.0 * thickness),
            static_friction: frame.static_friction,
            kinetic_friction: frame.kinetic_friction,
        }
    }

    /// The push for an overlap that was `before` when the substep began: all that is new, and a
    /// little of what is old. The last of it goes slowly, or the cloth would hop.
    #[inline]
    pub(super) fn push(&self, overlap: f32, before: f32) -> f32 {
        let eased = (before * self.fading + FINISH * self.easing).min(self.easing);
        overlap - (before - eased).max(0.0)
    }

    /// What friction takes back of the way from `grip` to `offset`, under `load`.
    ///
    /// `grip` is where the contact stuck, and follows when it slips. Measuring from there, not
    /// from the start of the substep, keeps a stack of contacts from creeping.
    #[inline]
    pub(super) fn friction(&self, normal: Vec3, offset: Vec3, grip: &mut Vec3, load: f32) -> Vec3 {
        let moved = offset - *grip;
        let slip = moved - normal * normal.dot(moved);
        let (squared, hold) = (slip.length_squared(), self.static_friction * load);
        if squared <= hold * hold {
            return slip;
        }
        let taken = slip * (self.kinetic_friction * load / squared.sqrt()).min(1.0);
        *grip = offset - taken;
        taken
    }
}

/// The weighted sum of some particles, less `origin` for each. Subtracting first keeps precision.
#[inline]
pub(super) fn blend<const N: usize>(
    points: &[Point],
    particles: [u32; N],
    weights: [f32; N],
    origin: Vec3,
) -> Vec3 {
    let part = |i: usize| (points[particles[i] as usize].position - origin) * weights[i];
    (1..N).fold(part(0), |sum, i| sum + part(i))
}

/// Moves the particles so that their [`blend`] changes by `change`, the lightest farthest.
#[inline]
pub(super) fn displace<const N: usize>(
    points: &mut [Point],
    particles: [u32; N],
    weights: [f32; N],
    change: Vec3,
) {
    let inverse_masses = particles.map(|particle| points[particle as usize].inverse_mass);
    let (mut give, mut lightest) = (0.0, 0.0f32);
    for (weight, inverse_mass) in weights.into_iter().zip(inverse_masses) {
        give += weight * weight * inverse_mass;
        lightest = lightest.max(inverse_mass);
    }
    if lightest > 0.0 {
        // A contact beside a pin would otherwise lever the far particle a long way.
        let scale = 1.0 / give.max(0.1 * lightest);
        for i in 0..N {
            points[particles[i] as usize].position +=
                change * (weights[i] * inverse_masses[i] * scale);
        }
    }
}
