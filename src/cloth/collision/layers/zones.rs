//! The last resort against crossing: particles that would collide move as one for a substep.
//!
//! These are the impact zones of Bridson and others, "Robust treatment of collisions, contact and
//! friction for cloth animation", without their rotation.

use super::pairs::{Kind, Pairs};
use crate::cloth::points::Point;
use crate::geometry::wide::lanes_of;
use crate::memory::heap_bytes;
use crate::spatial::DisjointSets;
use glam::{DVec4, Vec3};

/// How much more say in its zone's way a particle has that a collider stops, and again a pin.
const AUTHORITY: f64 = 1e3;

#[derive(Clone, Copy, Default)]
struct Member {
    is_in_zone: bool,
    /// Where its zone put it.
    placed: Option<Vec3>,
    is_stopped: bool,
    /// In a zone's first particle: the weighted sum of the ways, and of the weights.
    sum: DVec4,
}

#[derive(Clone, Default)]
pub(super) struct Zones {
    members: Vec<Member>,
    zones: DisjointSets,
    /// The particles that are in a zone.
    joined: Vec<u32>,
}

impl Zones {
    pub(super) fn new(count: usize) -> Self {
        Self {
            members: vec![Member::default(); count],
            zones: DisjointSets::new(count),
            joined: Vec::with_capacity(count),
        }
    }

    /// Joins the particles of each pair that collides, and says whether any does.
    pub(super) fn gather(
        &mut self,
        pairs: &[Vec<Pairs>; 2],
        current: &[Point],
        previous: &[Point],
    ) -> bool {
        let mut collides = false;
        for kind in Kind::BOTH {
            for pairs in &pairs[kind as usize] {
                for lane in lanes_of(pairs.colliding(kind, current, previous)) {
                    let particles = pairs.get(lane);
                    for particle in particles {
                        self.enter(particle);
                        self.zones.join(particles[0], particle);
                    }
                    collides = true;
                }
            }
        }
        collides
    }

    fn enter(&mut self, particle: u32) {
        if !std::mem::replace(&mut self.members[particle as usize].is_in_zone, true) {
            self.joined.push(particle);
        }
    }

    /// Gives all the particles of a zone their mean way.
    pub(super) fn move_each_as_one(&mut self, current: &mut [Point], previous: &[Point]) {
        self.joined.iter().for_each(|&particle| self.members[particle as usize].sum = DVec4::ZERO);
        for index in 0..self.joined.len() {
            let particle = self.joined[index] as usize;
            let (member, point) = (&mut self.members[particle], current[particle]);
            member.is_stopped |= member.placed.is_some_and(|placed| placed != point.position);
            let weight = match (point.inverse_mass == 0.0, member.is_stopped) {
                (true, _) => AUTHORITY * AUTHORITY,
                (false, true) => AUTHORITY,
                (false, false) => 1.0,
            };
            let way = (point.position - previous[particle].position).as_dvec3();
            let root = self.zones.root(particle as u32);
            self.members[root as usize].sum += way.extend(1.0) * weight;
        }
        for index in 0..self.joined.len() {
            let particle = self.joined[index] as usize;
            let root = self.zones.root(particle as u32);
            let sum = self.members[root as usize].sum;
            if current[particle].inverse_mass > 0.0 {
                current[particle].position =
                    previous[particle].position + (sum.truncate() / sum.w).as_vec3();
                self.members[particle].placed = Some(current[particle].position);
            }
        }
    }

    pub(super) fn dissolve(&mut self) {
        for particle in self.joined.drain(..) {
            self.members[particle as usize] = Member::default();
            self.zones.isolate(particle);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.members) + self.zones.bytes() + heap_bytes(&self.joined)
    }
}
