//! Turns what the host did since the last step into even motion through the substeps. A jump or
//! a hitch is made up at once, by carrying the cloth along with what holds it.

use super::blend::Blend;
use super::clock::{Clock, Timing};
use super::jumps::{Continuity, JumpDetector, Landmarks};
use super::pins::{Pin, Pins};
use super::rigid_fit::RigidFit;
use super::skin::Skin;
use super::space::{Motion, Space};
use crate::cloth::options::{ClothOptions, Settings};
use crate::cloth::particles::Particles;
use crate::cloth::surface::Surface;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{Aabb, Transform};
use glam::{DAffine3, DVec3, Vec3};

/// A skeleton whose size changes by more than this factor in one step has jumped.
const SUDDEN_SCALE: f32 = 1.5;
/// Past this factor the cloth's folds are lost in rounding, or too coarse to keep.
const LOST_SCALE: f32 = 8.0;
/// Things have jumped as one if a rigid motion explains all but this share of their way.
const AS_ONE: f64 = 0.25;

#[derive(Clone, Default)]
pub(crate) struct Drive {
    pub(crate) clock: Clock,
    pub(crate) space: Space,
    pub(crate) skin: Option<Skin>,
    pub(crate) pins: Pins,
    pub(crate) blend: Blend,
}

/// What the host's motion means for one step.
#[derive(Clone, Copy)]
pub(crate) struct Advance {
    pub(crate) timing: Timing,
    /// From the cloth's space to the world.
    pub(crate) transform: Transform,
    pub(crate) motion: Motion,
    /// The map of its own space that the cloth was carried by before the substeps.
    pub(crate) carry: Option<DAffine3>,
    /// How far the cloth jumped, if it did.
    pub(crate) jump: Option<f64>,
    /// Whether the particles were put elsewhere.
    pub(crate) is_displaced: bool,
    /// How everything has moved as the solver sees it, because its origin has.
    pub(crate) shift: Vec3,
    /// Around the particles, seen from the solver's origin.
    pub(crate) bounds: Aabb,
    /// The skeleton's size at the start and at the end.
    pub(crate) scales: [f32; 2],
    /// Whether a skin holds the whole cloth.
    pub(crate) is_worn: bool,
    /// Whether anything acts that a sleeping cloth would feel.
    pub(crate) is_stirring: bool,
    /// Whether pins move, which in a hitch they do faster than they did for the host.
    pub(crate) is_hurried: bool,
    /// The way in a substep of whatever carried the cloth through a hitch.
    carried_travel: Vec3,
}

impl Advance {
    pub(crate) fn scale_at(&self, fraction: f32) -> f32 {
        self.scales[1] - (self.scales[1] - self.scales[0]) * (1.0 - fraction)
    }

    /// Takes back the speed that came of squeezing a hitch's motion into one step.
    pub(crate) fn slow_down(&self, particles: &mut Particles) {
        let kept = 1.0 - self.timing.skipped as f32;
        for (now, before) in particles.current.iter().zip(&mut particles.previous) {
            let travel = self.carried_travel.lerp(now.position - before.position, kept);
            before.position = now.position - travel;
        }
    }
}

/// How the things that hold a cloth have moved it, beyond what the substeps will.
enum Relocation {
    None,
    /// Each particle gains this velocity.
    Launch(DVec3),
    Jump(DAffine3),
    /// The skin has jumped too wildly to carry the cloth, which starts again on it.
    Restart,
    Hitch(RigidFit),
    /// Pins have jumped apart. That stretches the cloth, as the host asked, and tells no velocity.
    Parted,
}

impl Drive {
    /// The size of the skeleton, which the cloth takes on.
    pub(crate) fn scale(&self) -> f32 {
        self.skin.as_ref().map_or(1.0, |skin| skin.scales[1])
    }

    /// Whether a skin holds the whole cloth.
    pub(crate) fn is_worn(&self) -> bool {
        self.skin.as_ref().is_some_and(|skin| holds_cloth(skin, &self.pins))
    }

    /// Catches up with which particles are held, and with their paint.
    pub(crate) fn follow(&mut self, surface: &Surface, particles: &Particles) {
        self.pins.follow(surface, particles);
        if let Some(skin) = &mut self.skin {
            skin.follow_paint(particles);
            skin.follow_bindings(surface, particles);
        }
    }

    /// Starts again, with the particles where they started or where the pose has them.
    pub(crate) fn reset(&mut self, particles: &mut Particles, unit: f32) {
        self.rest_on_skin(particles, unit);
        self.pins.drags.clear();
        self.start_again(|pin| particles.shown[pin.particle as usize].position);
    }

    /// Forgets all motion, with each pin at rest at this place.
    pub(super) fn start_again(&mut self, place: impl Fn(&Pin) -> Vec3) {
        self.skin.iter_mut().for_each(Skin::forget_motion);
        self.pins.held.iter_mut().for_each(|pin| *pin = Pin::resting(pin.particle, place(pin)));
        self.pins.detector = JumpDetector::default();
        (self.clock, self.space) = (Clock::default(), Space::at(self.space.to));
    }

    fn rest_on_skin(&mut self, particles: &mut Particles, unit: f32) {
        let Some(skin) = &mut self.skin else { return particles.rest_at(|_, it| it.start, unit) };
        particles.rest_at(|at, _| skin.anchor(at).to, unit);
        skin.skip_to_pose();
    }

    /// Sends the particles that ride the skin to the pose.
    pub(super) fn aim_riders(&mut self, particles: &Particles) {
        let Some(skin) = &self.skin else { return };
        for pin in &mut self.pins.held {
            if !particles.data[pin.particle as usize].is_pinned {
                pin.to = skin.anchor(pin.particle as usize).to;
            }
        }
    }

    /// Prepares a step that runs substeps. `support` is where the collider that the cloth lies on
    /// was, and is.
    pub(crate) fn advance(
        &mut self,
        timing: &Timing,
        options: &ClothOptions,
        particles: &mut Particles,
        support: Option<[Landmarks; 2]>,
    ) -> Advance {
        let (unit, substep) = (options.units_per_meter, f64::from(options.settings.substep()));
        let corners = corners_of(&self.bounds(particles), particles.origin);
        let has_turned = self.space.seen.linear() != self.space.to.linear();
        let (mut motion, mut jump) = self.space.advance(timing, options, &corners);
        self.aim_riders(particles);

        let (mut carry, mut carried_travel, mut is_displaced) = (None, Vec3::ZERO, false);
        let pace = self.skin.as_ref().map(|skin| skin.detector.mean_velocity());
        let relocation = self.relocation(timing, options.jump_limit(), support);
        let is_jump = matches!(relocation, Relocation::Jump(_));
        let have_parted = matches!(relocation, Relocation::Parted);
        let is_smooth = matches!(relocation, Relocation::None | Relocation::Hitch(_));
        match relocation {
            Relocation::None | Relocation::Parted => {}
            Relocation::Launch(velocity) => {
                particles.carry(&DAffine3::IDENTITY, (velocity * substep).as_vec3());
            }
            Relocation::Jump(map) => {
                let distance = |corner: &DVec3| map.transform_point3(*corner).distance(*corner);
                *jump.get_or_insert(0.0) += corners.iter().map(distance).fold(0.0, f64::max);
                carry = Some(map);
            }
            Relocation::Restart => {
                self.rest_on_skin(particles, unit);
                for pin in &mut self.pins.held {
                    (pin.seen, pin.end) = (pin.to, particles.shown[pin.particle as usize].position);
                }
                (jump, is_displaced) = (Some(0.0), true);
            }
            Relocation::Hitch(fit) => {
                carried_travel = (fit.shift / timing.elapsed * substep).as_vec3();
                carry = Some(fit.map(timing.skipped, 1.0)).filter(|&map| map != DAffine3::IDENTITY);
            }
        }
        if let Some(map) = &carry {
            particles.carry(map, Vec3::ZERO);
            self.pins.carry(map, is_jump);
            self.skin.iter_mut().for_each(|skin| skin.carry(map, is_jump));
        }
        self.limit_inertia(timing, options, pace.filter(|_| is_smooth), &mut motion, particles);
        let overshoot = timing.overshoot() as f32;
        let is_hurried = self.pins.advance(if have_parted { 0.0 } else { overshoot });
        let mut scales = [1.0; 2];
        if let Some(skin) = &mut self.skin {
            skin.advance(overshoot);
            scales = [skin.scales[1], skin.scales[0]];
            skin.scales[1] = skin.scales[0];
        }
        // Loose parts may have fallen far, so the held ones decide.
        let held = self.pins.held.iter().map(|pin| pin.end - particles.origin);
        let (held, bounds) = (held.fold(Aabb::EMPTY, Aabb::including), self.bounds(particles));
        let shift = particles.follow(if held.is_empty() { &bounds } else { &held }, unit);
        let bounds = Aabb { min: bounds.min + shift, max: bounds.max + shift };
        Advance {
            timing: *timing,
            transform: self.space.to,
            motion,
            carry,
            jump,
            is_displaced: is_displaced || carry.is_some(),
            shift,
            bounds,
            scales,
            is_stirring: has_turned || is_hurried || carry.is_some() || motion != Motion::default(),
            is_hurried,
            is_worn: self.is_worn(),
            carried_travel,
        }
    }

    /// `pace` is the skin's velocity in the step before, if it has gone on smoothly from that.
    fn limit_inertia(
        &mut self,
        timing: &Timing,
        options: &ClothOptions,
        pace: Option<DVec3>,
        motion: &mut Motion,
        particles: &mut Particles,
    ) {
        let Some(skin) = self.skin.as_mut().filter(|skin| holds_cloth(skin, &self.pins)) else {
            return;
        };
        let (seconds, unit) = (timing.simulated, f64::from(options.units_per_meter));
        let velocity = motion.velocity.as_dvec3();
        let velocities = [velocity - motion.acceleration.as_dvec3() * seconds, velocity];
        let [before, now] = skin.limits[0].unfelt(velocities, seconds, unit);
        motion.velocity -= now.as_vec3();
        motion.acceleration -= ((now - before) / seconds).as_vec3();

        let velocity = skin.detector.mean_velocity();
        let [before, now] =
            skin.limits[1].unfelt([pace.unwrap_or(velocity), velocity], seconds, unit);
        motion.velocity -= now.as_vec3();
        if now != before {
            particles
                .carry(&DAffine3::IDENTITY, (now - before).as_vec3() * options.settings.substep());
        }
    }

    fn bounds(&self, particles: &Particles) -> Aabb {
        let held =
            self.pins.held.iter().map(|pin| particles.current[pin.particle as usize].position);
        let bounds = held.fold(particles.free_bounds(), Aabb::including);
        if bounds.is_empty() { bounds.including(Vec3::ZERO) } else { bounds }
    }

    /// A skin that holds the cloth speaks for it, or else its pins, or else what it lies on.
    fn relocation(
        &mut self,
        timing: &Timing,
        limit: f64,
        support: Option<[Landmarks; 2]>,
    ) -> Relocation {
        let in_hitch = |[from, to]: [Landmarks; 2]| match timing.is_hitch() {
            true => Relocation::Hitch(RigidFit::new(&from, &to, 1.0)),
            false => Relocation::None,
        };
        if let Some(skin) = &mut self.skin {
            let seen = skin.detector.seen;
            let holds = holds_cloth(skin, &self.pins);
            // Cloth that is bound while it runs is not in the bind pose, to be carried from there.
            let is_late = !skin.detector.has_seen && self.clock.substeps > 0;
            match follow_skin(skin, timing, limit) {
                Some(relocation) if holds && !is_late => return relocation,
                Some(Relocation::Jump(_) | Relocation::Restart) => skin.skip_to_pose(),
                None if holds => return in_hitch([seen, skin.detector.seen]),
                _ => {}
            }
        }
        if self.pins.held.is_empty() {
            return support.map_or(Relocation::None, in_hitch);
        }
        let [seen, now] = [self.pins.landmarks(|pin| pin.seen), self.pins.landmarks(|pin| pin.to)];
        let detector = &mut self.pins.detector;
        if !detector.has_seen {
            *detector = JumpDetector::at(&seen);
        }
        let expected = detector.expected(timing.elapsed);
        if detector.observe(&now, timing.elapsed, limit) == Continuity::Jumped {
            let fit = RigidFit::new(&expected, &now, 1.0);
            let is_as_one = fit.error < AS_ONE * limit * timing.elapsed;
            return if is_as_one {
                Relocation::Jump(fit.map(1.0, 1.0))
            } else {
                Relocation::Parted
            };
        }
        in_hitch([seen, now])
    }

    /// Keeps the wanted blocks of particles within their painted distances.
    pub(crate) fn limit(
        &self,
        fraction: f32,
        scale: f32,
        particles: &mut Particles,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        if let Some(skin) = &self.skin {
            let [freedom, sinking] = self.blend.factors();
            with_lanes!(simd => skin.limit(simd, [fraction, scale, freedom, sinking], particles, &is_wanted));
        }
    }

    /// Pulls the particles by their painted springs.
    pub(crate) fn spring(&self, fraction: f32, substep: f32, particles: &mut Particles) {
        if let Some(skin) = &self.skin {
            with_lanes!(simd => skin.spring(simd, [fraction, substep], particles));
        }
    }

    /// Shows the cloth at the host's time, with the held particles exactly where the host has them.
    pub(crate) fn show(&mut self, particles: &mut Particles, settings: &Settings) {
        particles.show((self.clock.lead as f32 * settings.rate()).clamp(0.0, 1.0));
        if let Some(skin) = self.skin.as_ref().filter(|_| self.blend.weight < 1.0) {
            let bound = particles.shown.iter_mut().zip(&skin.bindings).enumerate();
            for (at, (point, _)) in bound.filter(|(_, (_, binding))| binding.influences[0].1 > 0.0)
            {
                let skinned = skin.anchor(at).to;
                point.position = skinned + (point.position - skinned) * self.blend.weight;
            }
        }
        self.aim_riders(particles);
        for pin in &self.pins.held {
            particles.shown[pin.particle as usize].position = pin.to;
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pins.bytes() + self.skin.as_ref().map_or(0, Skin::bytes)
    }
}

/// Whether the whole cloth goes where the skin goes.
fn holds_cloth(skin: &Skin, pins: &Pins) -> bool {
    skin.is_whole && (skin.has_riders || (skin.has_limits() && pins.held.is_empty()))
}

/// Looks at the skin's new pose. `None` if it goes on smoothly.
fn follow_skin(skin: &mut Skin, timing: &Timing, limit: f64) -> Option<Relocation> {
    let (now, growth) = (skin.landmarks(|anchor| anchor.to), skin.scales[0] / skin.scales[1]);
    let is_beyond = |factor: f32| growth.max(1.0 / growth) > factor;
    let is_first = !skin.detector.has_seen;
    let (expected, velocity) =
        (skin.detector.expected(timing.elapsed), skin.detector.mean_velocity());
    // A sudden change of size tells no velocity, however small the skeleton.
    let allowed = if is_beyond(SUDDEN_SCALE) { 0.0 } else { limit };
    let continuity = skin.detector.observe(&now, timing.elapsed, allowed);
    if is_first {
        skin.detector = JumpDetector::at(&now);
        if expected == now {
            return Some(Relocation::None);
        }
    } else if !is_beyond(SUDDEN_SCALE) {
        match continuity {
            Continuity::Smooth => return None,
            Continuity::Launched => {
                return Some(Relocation::Launch(skin.detector.mean_velocity() - velocity));
            }
            Continuity::Jumped => {}
        }
    }
    let fit = RigidFit::new(&expected, &now, growth.into());
    if is_beyond(LOST_SCALE) || fit.error > AS_ONE * limit * timing.elapsed {
        skin.detector = JumpDetector::at(&now);
        return Some(Relocation::Restart);
    }
    let map = fit.map(1.0, growth.into());
    skin.detector.turn_velocities(&map);
    skin.scales[1] = skin.scales[0];
    Some(Relocation::Jump(map))
}

fn corners_of(bounds: &Aabb, origin: Vec3) -> [DVec3; 8] {
    std::array::from_fn(|corner| {
        let is_high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
        Vec3::select(is_high, bounds.max, bounds.min).as_dvec3() + origin.as_dvec3()
    })
}
