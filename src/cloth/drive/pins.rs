//! The particles that the host holds or drags.

use super::jumps::{JumpDetector, LANDMARKS, Landmarks};
use crate::cloth::particles::Particles;
use crate::cloth::surface::Surface;
use crate::memory::heap_bytes;
use crate::record::record;
use glam::{DAffine3, Vec3};

/// A point that the host moves for a particle. All places are in the cloth's space.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pin {
    pub(crate) particle: u32,
    /// Where the host has it.
    pub(crate) to: Vec3,
    /// Where the host had it when the solver last looked.
    pub(crate) seen: Vec3,
    /// Where the substeps of the latest step started, and where they ended.
    pub(crate) start: Vec3,
    pub(crate) end: Vec3,
}
record!(Pin: particle, to, seen, end);

impl Pin {
    pub(crate) fn resting(particle: u32, at: Vec3) -> Self {
        Self { particle, to: at, seen: at, start: at, end: at }
    }

    pub(crate) fn places_mut(&mut self) -> [&mut Vec3; 3] {
        [&mut self.to, &mut self.seen, &mut self.end]
    }

    /// Seen from `origin`. Exact at the end, and constant for a pin that stands still.
    fn at(&self, fraction: f32, origin: Vec3) -> Vec3 {
        (self.end - origin) - (self.end - self.start) * (1.0 - fraction)
    }
}

/// A spring from a particle to a moving target.
#[derive(Clone, Copy, Default)]
pub(crate) struct Drag {
    pub(crate) target: Pin,
    pub(crate) compliance: f32,
}
record!(Drag: target, compliance);

#[derive(Clone, Default)]
pub(crate) struct Pins {
    /// One for each living particle that is pinned or rides the skin, ascending.
    pub(crate) held: Vec<Pin>,
    pub(crate) drags: Vec<Drag>,
    pub(crate) detector: JumpDetector,
}

impl Pins {
    pub(crate) fn find(&mut self, particle: u32) -> Option<&mut Pin> {
        let index = self.held.binary_search_by_key(&particle, |pin| pin.particle).ok()?;
        Some(&mut self.held[index])
    }

    /// Starts a drag at the first place or moves its target to the second. Says whether that is
    /// a change.
    pub(crate) fn drag(&mut self, particle: u32, [from, to]: [Vec3; 2], compliance: f32) -> bool {
        let Some(drag) = self.drags.iter_mut().find(|drag| drag.target.particle == particle) else {
            // The target is not on its way there, so it has no velocity.
            let target = Pin { end: from, ..Pin::resting(particle, to) };
            self.drags.push(Drag { target, compliance });
            return true;
        };
        let old = (drag.target.to, drag.compliance);
        (drag.target.to, drag.compliance) = (to, compliance);
        old != (to, compliance)
    }

    /// Says whether the particle had a drag.
    pub(crate) fn release(&mut self, particle: u32) -> bool {
        let count = self.drags.len();
        self.drags.retain(|drag| drag.target.particle != particle);
        self.drags.len() < count
    }

    /// Gives a particle that was split off the pin of the one that it came from.
    pub(crate) fn inherit(&mut self, particle: u32, parent: u32) {
        let copy = self.find(parent).map(|pin| Pin { particle, ..*pin });
        self.held.extend(copy);
        self.detector.has_seen &= copy.is_none();
    }

    /// Catches up with which particles are held and alive.
    pub(crate) fn follow(&mut self, surface: &Surface, particles: &Particles) {
        let is_held = |at: u32| particles.data[at as usize].is_held && surface.is_alive(at);
        let count = self.held.len();
        self.held.retain(|pin| is_held(pin.particle));
        self.drags.retain(|drag| surface.is_alive(drag.target.particle));
        let kept = self.held.len();
        for particle in (0..particles.len() as u32).filter(|&at| is_held(at)) {
            if self.held[..kept].binary_search_by_key(&particle, |pin| pin.particle).is_err() {
                let places = particles.places(particle as usize);
                let end = places.current + particles.origin;
                self.held.push(Pin { end, ..Pin::resting(particle, places.shown) });
            }
        }
        if [kept, self.held.len()] != [count; 2] {
            self.held.sort_unstable_by_key(|pin| pin.particle);
            self.detector.has_seen = false;
        }
    }

    /// Pins from all over the list, which must not be empty.
    pub(crate) fn landmarks(&self, place: impl Fn(&Pin) -> Vec3) -> Landmarks {
        let last = self.held.len() - 1;
        std::array::from_fn(|at| place(&self.held[at * last / (LANDMARKS - 1)]).as_dvec3())
    }

    pub(crate) fn all_mut(&mut self) -> impl Iterator<Item = &mut Pin> {
        self.held.iter_mut().chain(self.drags.iter_mut().map(|drag| &mut drag.target))
    }

    /// Takes the places where the coming step starts through a map. After a jump, those that the
    /// velocities count from go too.
    pub(crate) fn carry(&mut self, map: &DAffine3, is_jump: bool) {
        let mapped = |point: Vec3| map.transform_point3(point.as_dvec3()).as_vec3();
        for pin in self.all_mut() {
            (pin.end, pin.seen) =
                (mapped(pin.end), if is_jump { mapped(pin.seen) } else { pin.seen });
        }
    }

    /// Lays out each one's way through the coming step, and says whether any has one.
    pub(crate) fn advance(&mut self, overshoot: f32) -> bool {
        self.all_mut().fold(false, |any_moves, pin| {
            (pin.start, pin.end) = (pin.end, pin.to + (pin.to - pin.seen) * overshoot);
            pin.seen = pin.to;
            any_moves | (pin.start != pin.end)
        })
    }

    /// Places the held particles and pulls the dragged ones, a fraction of the way through a step.
    pub(crate) fn place(&self, fraction: f32, substep: f32, particles: &mut Particles) {
        let (points, origin) = (&mut particles.current, particles.origin);
        for pin in &self.held {
            points[pin.particle as usize].position = pin.at(fraction, origin);
        }
        for Drag { target, compliance } in &self.drags {
            let point = &mut points[target.particle as usize];
            if point.inverse_mass > 0.0 {
                let share = 1.0 / (1.0 + compliance / (substep * substep) / point.inverse_mass);
                point.position += (target.at(fraction, origin) - point.position) * share;
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.held) + heap_bytes(&self.drags)
    }
}
