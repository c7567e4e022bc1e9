//! Makes contacts of the listed pairs that nearly touch, and solves them.

use super::contact::{Contact, Contacts};
use super::filter::Found;
use super::pairs::Kind;
use crate::Result;
use crate::cloth::collision::budget::{Budget, cost};
use crate::cloth::collision::response::{Pushes, Response};
use crate::cloth::points::{Point, load_block};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, TINY, Wide, bits, each, lanes_of, least, row};
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, require};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// The share of an edge by which a particle may move before the contacts are made anew.
const SLACK: f32 = 0.06;
/// The contacts that there is room for, for each particle.
const ROOM: usize = 10;
/// Contacts this far apart in the list seldom share a particle.
const LEAST_BATCHES: usize = 48;
/// The most passes over the contacts in a substep.
const MAX_ROUNDS: u64 = 3;
/// What measuring eight pairs costs, and solving and calming eight contacts.
const MEASURING: u32 = 2 * cost::TRIANGLES;
const SOLVING: u32 = 3 * cost::TRIANGLES;

#[derive(Clone, Default)]
pub(super) struct NarrowPhase {
    contacts: Vec<Contacts>,
    /// The same one by one, while they are made.
    found: Vec<Contact>,
    room: usize,
    /// The previous and the current positions when they were made.
    made_at: [Vec<Point>; 2],
    rounds: u32,
}

impl NarrowPhase {
    /// What it takes for each particle.
    pub(super) const BYTES: usize =
        ROOM * (size_of::<Contact>() + size_of::<Contacts>() / LANES) + 2 * size_of::<Point>();

    pub(super) fn visit_contacts(&self, points: &[Point], visit: &mut dyn FnMut(u32, Vec3)) {
        self.contacts.iter().for_each(|contacts| contacts.visit_touching(points, visit));
    }

    /// For `count` points, with room for the contacts of `room` particles.
    pub(super) fn new(count: usize, room: usize) -> Self {
        Self {
            contacts: Vec::with_capacity(ROOM * room / LANES),
            found: Vec::with_capacity(ROOM * room),
            room: ROOM * room,
            made_at: [(); 2].map(|()| vec![Point::default(); count]),
            rounds: 1,
        }
    }

    pub(super) fn forget(&mut self) {
        self.contacts.clear();
    }

    pub(super) fn shift(&mut self, by: Vec3) {
        self.made_at.iter_mut().flatten().for_each(|point| point.position += by);
    }

    /// Whether the cloth has moved too far for the contacts.
    pub(super) fn is_stale(&self, spacing: f32, (current, previous): (&[Point], &[Point])) -> bool {
        strays(current, &self.made_at[1], None, SLACK * spacing)
            || strays(previous, &self.made_at[0], None, SLACK * spacing)
    }

    /// Each contact keeps its features on the sides that they had when the substep began. Lively
    /// cloth makes them anew in each substep, so it needs only those that all but touch.
    pub(super) fn make_contacts(
        &mut self,
        found: &Found,
        (spacing, is_lively): (f32, bool),
        (current, previous): (&[Point], &[Point]),
        budget: &mut Budget,
    ) {
        self.made_at[0].copy_from_slice(previous);
        self.made_at[1].copy_from_slice(current);
        self.found.clear();
        let slack = SLACK * spacing * if is_lively { 0.5 } else { 2.0 };
        let for_solving = budget.left() / 3;
        with_lanes!(simd => for kind in Kind::BOTH {
            for pairs in &found.pairs[kind as usize] {
                let is_full = self.found.len() + LANES > self.room || budget.left() < for_solving;
                if is_full || !budget.take(MEASURING) {
                    return budget.give_up();
                }
                let (before, gaps) = pairs.measure(simd, kind, previous, current);
                let reach = row(simd, &pairs.separations) + slack;
                let mut is_near = least(gaps, before.distances).simd_lt(reach);
                is_near &= before.distances.simd_gt(TINY);
                let [u, v, w] = before.weights;
                if kind == Kind::Edges {
                    // The end of an edge is a particle, which has contacts of its own.
                    let is_end = u.simd_eq(0.0) | u.simd_eq(1.0) | w.simd_eq(0.0) | w.simd_eq(-1.0);
                    is_near &= !(is_end & gaps.simd_gt(0.0));
                }
                for lane in lanes_of(bits(is_near)) {
                    self.found.push(Contact {
                        particles: pairs.get(lane),
                        weights: [u[lane], v[lane], w[lane]],
                        separation: pairs.separations[lane],
                        normal: before.normals.lane(lane),
                        distance: before.distances[lane],
                    });
                }
            }
        });
        // Neighbours in the list share particles, so a batch takes contacts from far apart in it.
        let batches = self.found.len().div_ceil(LANES).max(self.found.len().min(LEAST_BATCHES));
        self.contacts.clear();
        self.contacts.resize(batches, Contacts::default());
        for (lane, found) in self.found.chunks(batches.max(1)).enumerate() {
            self.contacts
                .iter_mut()
                .zip(found)
                .for_each(|(batch, contact)| batch.set(lane, contact));
        }
    }

    /// Chooses as many rounds as fit into a substep's `allowance`. They stay until the next search,
    /// since cloth whose stiffness changes from substep to substep never rests.
    pub(super) fn plan_rounds(&mut self, found: &Found, allowance: u64) {
        let spare = allowance.saturating_sub(u64::from(MEASURING) * found.batch_count() as u64);
        let round = u64::from(SOLVING) * self.contacts.len() as u64 + 1;
        self.rounds = (spare / round).clamp(1, MAX_ROUNDS) as u32;
    }

    pub(super) fn rounds(&self) -> u32 {
        if self.contacts.is_empty() { 1 } else { self.rounds }
    }

    /// Solves every contact once.
    pub(super) fn solve(
        &mut self,
        response: &Response,
        (current, previous): (&mut [Point], &[Point]),
        pushes: &mut Pushes,
        budget: &mut Budget,
    ) {
        with_lanes!(simd => for contacts in &mut self.contacts {
            if !budget.take(SOLVING) {
                break;
            }
            if let Some(hardest) = contacts.solve(simd, response, current, previous) {
                contacts.pushed_particles().for_each(|at| pushes.note(at as usize / LANES, hardest));
            }
        });
    }

    /// Ends a substep. It changes `previous`, which from here on stands only for the velocity.
    /// A particle in contact that has moved by less than `least` stays where it was.
    pub(super) fn calm(&mut self, least: f32, current: &mut [Point], previous: &mut [Point]) {
        for at in self.contacts.iter().flat_map(Contacts::pushed_particles).map(|at| at as usize) {
            let (now, before) = (&mut current[at], previous[at].position);
            if now.inverse_mass > 0.0 && now.position.distance_squared(before) < least * least {
                now.position = before;
            }
        }
        with_lanes!(simd => for contacts in self.contacts.iter_mut().filter(|it| it.has_pushed()) {
            contacts.calm(simd, current, previous);
        });
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value(self.rounds);
        self.made_at.iter().for_each(|points| writer.slice(points));
        writer.slice(&self.contacts);
    }

    pub(super) fn restore(&mut self, reader: &mut Reader, count: usize) -> Result<()> {
        self.rounds = reader.value()?;
        self.made_at.iter_mut().try_for_each(|points| reader.overwrite(points, |_| true))?;
        let fits =
            |it: &Contacts| it.particles.as_flattened().iter().all(|&at| (at as usize) < count);
        let contacts = reader.list(fits)?;
        require(contacts.len() * LANES <= self.room).map(|()| contacts.refill(&mut self.contacts))
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.contacts) + heap_bytes(&self.found) + 2 * heap_bytes(&self.made_at[0])
    }
}

/// Whether any point is farther than `slack` from its origin, moved by a share of its motion.
pub(super) fn strays(
    points: &[Point],
    origins: &[Point],
    moved: Option<(&[Point], f32)>,
    slack: f32,
) -> bool {
    let (points, origins) = (points.as_chunks::<LANES>().0, origins.as_chunks::<LANES>().0);
    with_lanes!(simd => {
        let mut farthest = f32x8::splat(simd, 0.0);
        for (index, (point, origin)) in points.iter().zip(origins).enumerate() {
            let (point, origin) = (load_block(simd, point), load_block(simd, origin));
            let mut offsets = each!(I => point[I] - origin[I]);
            if let Some((motions, share)) = moved {
                let motion = load_block(simd, &motions.as_chunks().0[index]);
                offsets = each!(I => offsets[I] - motion[I] * share);
            }
            let offset = Wide::from_rows(offsets).0;
            farthest = farthest.max(offset.dot(offset));
        }
        farthest.reduce_max() > slack * slack
    })
}
