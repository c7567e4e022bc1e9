//! How a contact answers: the push along its normal, and friction across it.

use super::faces::Faces;
use crate::cloth::drive::Advance;
use crate::cloth::options::ClothOptions;
use crate::cloth::points::Point;
use crate::geometry::wide::{TINY, Wide, bits, least, most};
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

/// Metres a second at which what starts too near a surface, or inside it, moves out.
const EASING_SPEED: f32 = 0.25;

/// It is at least this share of the speed of the surface, which would otherwise outrun it.
const KEEPING_UP: f32 = 0.5;

/// The share of that speed at which the last of an overlap goes.
const FINISH: f32 = 0.02;

/// The share of an edge that a push must reach to count as a blow.
const BLOW: f32 = 0.2;

/// The strain that a blow leaves in the edges behind it.
const BLOW_STRAIN: f32 = 0.03;

/// A point that is more thicknesses than this too near is pushed weakly, or the cloth would be
/// torn around the collider.
const DEEP: f32 = 2.0;

/// Turns a push a little aside, so that a sheet that is pressed exactly within its plane buckles.
pub(super) const TILT: Vec3 = Vec3::new(3e-4, 5e-4, 7e-4);

/// A contact is shown up to this many times the distance that it keeps.
pub(super) const TOUCHING: f32 = 1.5;

/// The gap to a plane that is not there.
pub(super) const FAR: f32 = 1e30;

/// The numbers that all of a cloth's contacts share during one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Response {
    /// How far particles stay from colliders.
    pub(super) thickness: f32,
    /// Seconds in a substep.
    pub(super) substep: f32,
    /// The mean length of an edge.
    pub(super) spacing: f32,
    /// The skeleton's size, by which the rest shape is multiplied.
    pub(super) scale: f32,
    /// How much of an old overlap one substep undoes.
    pub(super) easing: f32,
    /// The share that it undoes of an overlap of less than the thickness.
    fading: f32,
    /// One over the least push that is a blow.
    per_blow: f32,
    /// The factor on its rest length that an edge may reach behind a blow, if blows are passed on.
    pub(super) longest: Option<f32>,
    /// Whether a skin holds the cloth.
    pub(super) is_worn: bool,
    /// Gravity's direction, or zero.
    pub(super) down: Vec3,
    static_friction: f32,
    kinetic_friction: f32,
}

/// A surface for each of eight points, at the start of a substep.
#[derive(Clone, Copy)]
pub(super) struct Planes<S: Simd> {
    pub(super) normals: Wide<S>,
    /// Of each point over its plane.
    pub(super) heights: f32x8<S>,
    /// How far the surface moves in the substep.
    pub(super) motions: Wide<S>,
    /// The collider's factor on friction.
    pub(super) frictions: f32x8<S>,
}

impl Response {
    pub(super) fn new(options: &ClothOptions, faces: &Faces, advance: &Advance) -> Self {
        let scale = advance.scales[1];
        let ClothOptions { material, settings, units_per_meter: unit, .. } = *options;
        let thickness = (material.thickness * unit).max(faces.finest);
        let (easing, spacing) = (EASING_SPEED * unit * settings.substep(), faces.spacing * scale);
        Self {
            thickness,
            substep: settings.substep(),
            spacing,
            scale,
            easing,
            fading: easing / thickness,
            per_blow: 1.0 / (BLOW * spacing).max(2.0 * thickness),
            longest: (!advance.is_worn).then(|| settings.strain_limit(BLOW_STRAIN) * scale),
            is_worn: advance.is_worn,
            down: (advance.transform.linear().transpose() * settings.gravity.as_dvec3())
                .as_vec3()
                .normalize_or_zero(),
            static_friction: material.static_friction,
            kinetic_friction: material.kinetic_friction,
        }
    }

    /// Whether a push is more than the cloth around it can follow.
    pub(super) fn is_blow(&self, push: f32) -> bool {
        push * self.per_blow > 1.0
    }

    /// Keeps the wanted particles a thickness off their planes, on their ways from `starts` to
    /// `positions`. Gives the pushes, if there are any.
    #[inline(always)]
    pub(super) fn resolve<S: Simd>(
        &self,
        planes: &Planes<S>,
        starts: Wide<S>,
        positions: &mut Wide<S>,
        is_wanted: mask32x8<S>,
    ) -> Option<f32x8<S>> {
        let simd = starts.x.simd;
        let zero = f32x8::splat(simd, 0.0);
        let (normals, moved) = (planes.normals, *positions - starts - planes.motions);
        let (before, rise) = (-planes.heights + self.thickness, normals.dot(moved));
        let is_touching = before.simd_gt(rise) & is_wanted;
        if is_touching.all_false() {
            return None;
        }
        let easing =
            most(planes.motions.dot(planes.motions).sqrt() * KEEPING_UP, zero + self.easing);
        let push = most(self.pushes(before - rise, before, easing), zero);
        let weak = least(push, easing * 2.0);
        let push =
            is_touching.select(before.simd_gt(DEEP * self.thickness).select(weak, push), zero);

        let slip = moved - normals * rise;
        let (taken, _) = self.braking(slip, push * planes.frictions);
        let is_struck = before.simd_lt(-0.1 * self.thickness);
        let aside = Wide::splat(simd, TILT) * is_struck.select(push, zero);
        *positions = Wide::select(
            is_touching,
            *positions + normals * push - slip * taken + aside,
            *positions,
        );
        Some(push)
    }

    /// [`Self::push`] for eight, each with its own easing.
    #[inline(always)]
    pub(super) fn pushes<S: Simd>(
        &self,
        overlaps: f32x8<S>,
        before: f32x8<S>,
        easing: f32x8<S>,
    ) -> f32x8<S> {
        let zero = f32x8::splat(before.simd, 0.0);
        let eased =
            least(most(before, zero) * (1.0 / self.thickness) + FINISH, zero + 1.0) * easing;
        overlaps - most(before - eased, zero)
    }

    /// The shares of eight slips that friction takes back under their loads, and which stick.
    #[inline(always)]
    pub(super) fn braking<S: Simd>(
        &self,
        slips: Wide<S>,
        loads: f32x8<S>,
    ) -> (f32x8<S>, mask32x8<S>) {
        let (lengths, one) = (slips.dot(slips).sqrt(), f32x8::splat(loads.simd, 1.0));
        let sticks = lengths.simd_lt(loads * self.static_friction);
        (sticks.select(one, least(loads * self.kinetic_friction / (lengths + TINY), one)), sticks)
    }

    /// As [`Self::push`], but weak from deep inside.
    #[inline]
    pub(super) fn push_out(&self, overlap: f32, before: f32) -> f32 {
        let push = self.push(overlap, before);
        if before > DEEP * self.thickness { push.min(2.0 * self.easing) } else { push }
    }

    /// The push for an overlap that was `before` when the substep began: all that is new, and a
    /// little of what is old. The last of it goes slowly, or the cloth would hop.
    #[inline]
    pub(super) fn push(&self, overlap: f32, before: f32) -> f32 {
        let eased = (before.max(0.0) * self.fading + FINISH * self.easing).min(self.easing);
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

/// Which blocks of eight particles a substep has pushed, and how hard.
#[derive(Clone, Default)]
pub(super) struct Pushes {
    pub(super) blocks: Vec<bool>,
    /// A bit for each particle of a block that a collider has given a blow.
    pub(super) struck: Vec<u32>,
    pub(super) hardest: f32,
}

impl Pushes {
    /// A collider's pushes on a block.
    #[inline(always)]
    pub(super) fn note_each<S: Simd>(&mut self, block: usize, each: f32x8<S>, response: &Response) {
        self.note(block, each.reduce_max());
        self.struck[block] |= bits((each * response.per_blow).simd_gt(1.0));
    }

    #[inline(always)]
    pub(super) fn note(&mut self, block: usize, push: f32) {
        self.blocks[block] = true;
        self.hardest = self.hardest.max(push);
    }
}
