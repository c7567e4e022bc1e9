//! Self collision: keeps particles off triangles and edges off edges.
//!
//! Three levels each last until the cloth strays from what they assumed. A search lists the pairs
//! that may meet if every particle keeps its velocity. Those that are nearly touching become
//! contacts, with fixed normals. Every substep solves the contacts, and [`zones`] stop what they
//! cannot hold.

mod boxes;
mod contact;
mod exemptions;
mod pairs;
mod patches;
mod search;
mod tangles;
mod zones;

use super::fabric::Fabric;
use super::record::{Reader, Writer, record};
use super::response::Law;
use crate::Result;
use crate::cloth::frame::Frame;
use crate::cloth::points::{Point, load_block};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, TINY, Wide, each};
use crate::memory::{heap_bytes, try_grow};
use contact::Contact;
use exemptions::Exemptions;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;
use pairs::Kind;
use search::{Query, Search};
use zones::Zones;

/// Layers lie no farther apart than this share of an edge, so that the cloth can still fold.
const MAX_SEPARATION: f32 = 0.25;

/// The share of an edge by which a particle may leave its expected path before a new search.
const SEARCH_SLACK: f32 = 0.15;

/// The share of an edge by which a particle may move before contacts are made anew.
const CONTACT_SLACK: f32 = 0.06;

/// How often a substep lets the impact zones grow.
const MAX_MERGES: u32 = 12;

/// Seconds after which a tangle that does not shrink is left in peace.
const PATIENCE: f32 = 0.4;

/// Room that the contacts start with, for each particle.
const RESERVED_CONTACTS: usize = 16;

/// How far the latest search looked ahead, and how long ago it was, in substeps.
#[derive(Clone, Copy, Default)]
struct Forecast {
    /// Zero when there is no search to go by.
    horizon: u32,
    age: u32,
    /// The fewest crossings since the cloth was last lively, and the seconds since that fell.
    fewest: u32,
    stalled: f32,
    /// The most rounds beyond the first that a substep has needed since the search. Later ones
    /// take as many, since cloth whose stiffness changes from one to the next never rests.
    extra_rounds: u32,
}
record!(Forecast: horizon, age, fewest, stalled, extra_rounds);

#[derive(Clone, Default)]
pub(super) struct Layers {
    search: Search,
    exemptions: Exemptions,
    /// Particles at triangles that cross now. Two such features ignore each other.
    is_loose: Vec<bool>,
    pulls: Vec<Vec3>,
    separation: f32,
    spacing: f32,
    forecast: Forecast,
    origins: Vec<Point>,
    motions: Vec<Point>,
    /// False after a restore, which brings back only what the search was given.
    is_searched: bool,
    contacts: Vec<Contact>,
    /// The previous and the current positions when the contacts were made.
    made_at: [Vec<Point>; 2],
    /// In the current step.
    substeps: u32,
    /// Whether the contacts were made in this substep, and whether its latest round left one
    /// squeezed. Either way they may not be enough.
    is_remade: bool,
    is_squeezed: bool,
    zones: Zones,
}

impl Layers {
    pub(super) fn new(fabric: &Fabric, stitches: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let count = fabric.rest.len();
        let zeros = vec![Point::default(); count];
        let mut layers = Self {
            search: Search::new(fabric),
            is_loose: vec![false; count],
            pulls: vec![Vec3::ZERO; count],
            spacing: fabric.spacing,
            zones: Zones::new(count),
            origins: zeros.clone(),
            motions: zeros.clone(),
            contacts: Vec::with_capacity(count.max(search::LEAST_ROOM) * RESERVED_CONTACTS),
            made_at: [zeros.clone(), zeros],
            ..Self::default()
        };
        let rest = &fabric.rest;
        let motions = &layers.motions;
        layers.search.run(Query { origins: rest, motions, rest, separation: 0.0, slack: 0.0 });
        let crossed = layers.search.found.crossings.as_flattened().as_flattened();
        layers.exemptions = Exemptions::new(fabric, stitches, crossed);
        layers
    }

    pub(super) fn forget(&mut self) {
        self.forecast = Forecast::default();
    }

    pub(super) fn set_thickness(&mut self, thickness: f32) {
        let separation = thickness.min(MAX_SEPARATION * self.spacing);
        if std::mem::replace(&mut self.separation, separation) != separation {
            self.forget();
        }
    }

    /// Starts a substep.
    pub(super) fn advance(
        &mut self,
        fabric: &Fabric,
        law: &Law,
        frame: &Frame,
        current: &mut [Point],
    ) {
        let substeps = frame.substeps;
        if !self.is_searched && self.forecast.horizon > 0 {
            self.search(fabric);
        }
        self.forecast.age = self.forecast.age.saturating_add(1);
        (self.substeps, self.is_remade) = (substeps, false);
        if self.is_untangling() {
            self.forecast.stalled += frame.substep;
            let stride = (0.1 * law.easing).min(0.1 * self.separation);
            tangles::untangle(&self.search.found.crossings, current, &mut self.pulls, stride);
        }
    }

    fn is_untangling(&self) -> bool {
        !self.search.found.crossings.is_empty() && self.forecast.stalled < PATIENCE
    }

    /// Solves every contact once, and gives the largest push.
    pub(super) fn solve(&mut self, law: &Law, current: &mut [Point], previous: &[Point]) -> f32 {
        let push =
            |most: f32, contact: &mut Contact| most.max(contact.solve(law, current, previous));
        self.contacts.iter_mut().fold(0.0, push)
    }

    /// Catches up with where a round has left the cloth, after pushes of up to `push`. Says
    /// whether it needs another.
    pub(super) fn refresh(
        &mut self,
        fabric: &Fabric,
        round: u32,
        push: f32,
        current: &[Point],
        previous: &[Point],
    ) -> bool {
        let slack = CONTACT_SLACK * self.spacing;
        let is_remade = self.follow(fabric, current, previous)
            || (self.has_pairs()
                && (strays(current, &self.made_at[1], None, slack)
                    || strays(previous, &self.made_at[0], None, slack)));
        if is_remade {
            self.make_contacts(current, previous);
        }
        let is_squeezed = (is_remade || push > 0.1 * self.separation)
            && self.contacts.iter().any(|contact| contact.is_squeezed(current, previous));
        self.is_remade |= is_remade;
        self.is_squeezed = is_squeezed;
        if is_squeezed && !self.is_remade {
            self.forecast.extra_rounds = self.forecast.extra_rounds.max(round + 1);
        }
        is_squeezed || round < self.forecast.extra_rounds
    }

    /// What the contacts could not hold apart moves as one. `keep_outside` gives
    /// the colliders the last word.
    pub(super) fn prevent_crossings(
        &mut self,
        fabric: &Fabric,
        current: &mut [Point],
        previous: &[Point],
        keep_outside: &mut dyn FnMut(&mut [Point]),
    ) {
        if !self.is_remade && !self.is_squeezed {
            return;
        }
        let mut is_searched_anew = false;
        for _ in 0..MAX_MERGES {
            if !self.zones.gather(&self.search.found.pairs, current, previous) {
                break;
            }
            self.zones.move_each_as_one(current, previous);
            keep_outside(current);
            is_searched_anew |= self.follow(fabric, current, previous);
        }
        self.zones.dissolve();
        if is_searched_anew {
            self.make_contacts(current, previous);
        }
    }

    /// Ends a substep. It changes `previous`, which from here on stands only for the velocity.
    pub(super) fn calm(&mut self, current: &[Point], previous: &mut [Point]) {
        self.contacts.iter_mut().for_each(|contact| contact.calm(current, previous));
    }

    fn has_pairs(&self) -> bool {
        !self.search.found.pairs.iter().all(Vec::is_empty)
    }

    /// Searches again if the cloth has left its forecast, and says whether it had.
    fn follow(&mut self, fabric: &Fabric, current: &[Point], previous: &[Point]) -> bool {
        let Forecast { horizon, age, .. } = self.forecast;
        let expected = Some((&self.motions[..], age.min(horizon) as f32 / horizon.max(1) as f32));
        let is_wrong =
            horizon == 0 || strays(current, &self.origins, expected, SEARCH_SLACK * self.spacing);
        if !(is_wrong || (age > self.substeps && self.is_untangling())) {
            return false;
        }
        self.make_forecast(current, previous);
        self.search(fabric);
        let crossings = self.search.found.crossings.len() as u32;
        let is_lively = is_wrong && age <= self.substeps / 2;
        if is_lively || crossings < self.forecast.fewest {
            (self.forecast.fewest, self.forecast.stalled) = (crossings, 0.0);
        }
        true
    }

    fn make_forecast(&mut self, current: &[Point], previous: &[Point]) {
        // Looking farther ahead than forecasts have been holding only lists more pairs.
        let horizon = self.forecast.age.saturating_mul(2).min(2 * self.substeps);
        self.forecast = Forecast { horizon, age: 1, extra_rounds: 0, ..self.forecast };
        self.origins.copy_from_slice(previous);
        for ((motion, now), before) in self.motions.iter_mut().zip(current).zip(previous) {
            motion.position = (now.position - before.position) * horizon as f32;
        }
    }

    fn search(&mut self, fabric: &Fabric) {
        self.is_searched = true;
        self.search.run(Query {
            origins: &self.origins,
            motions: &self.motions,
            rest: &fabric.rest,
            separation: self.separation,
            slack: 2.0 * SEARCH_SLACK * self.spacing,
        });
        let found = &mut self.search.found;
        if found.crossings.is_empty() && self.exemptions.is_empty() {
            return;
        }
        self.is_loose.fill(false);
        for &particle in found.crossings.as_flattened().as_flattened() {
            self.is_loose[particle as usize] = true;
        }
        found.crossings.retain(|[first, second]| !self.exemptions.covers(fabric, first, second));
        for kind in Kind::BOTH {
            for pairs in &mut found.pairs[kind as usize] {
                for lane in 0..pairs.count {
                    let particles = pairs.get(lane);
                    let (first, second) = particles.split_at(kind.split());
                    let is_tangled =
                        any_of(&self.is_loose, first) && any_of(&self.is_loose, second);
                    if is_tangled || self.exemptions.covers(fabric, first, second) {
                        pairs.vacate(lane);
                    }
                }
            }
        }
    }

    /// Each contact keeps its features on the sides that they had when the substep began.
    fn make_contacts(&mut self, current: &[Point], previous: &[Point]) {
        self.contacts.clear();
        if !self.has_pairs() {
            return;
        }
        self.made_at[0].copy_from_slice(previous);
        self.made_at[1].copy_from_slice(current);
        let slack = 2.0 * CONTACT_SLACK * self.spacing;
        for kind in Kind::BOTH {
            for pairs in &self.search.found.pairs[kind as usize] {
                let before = pairs.witnesses(kind, previous);
                let gaps = pairs.gaps(&before, current);
                for (lane, &gap) in gaps.iter().enumerate() {
                    let (separation, distance) = (pairs.separations[lane], before.distances[lane]);
                    if gap.min(distance) >= separation + slack || distance <= TINY {
                        continue;
                    }
                    let weights = [1, 2, 3].map(|index| before.weights[index][lane]);
                    // The end of an edge is a particle, which has contacts of its own.
                    let is_end = |weight: f32| weight == 0.0 || weight.abs() == 1.0;
                    if kind == Kind::Edges
                        && gap > 0.0
                        && (is_end(weights[0]) || is_end(weights[2]))
                    {
                        continue;
                    }
                    if try_grow(&mut self.contacts, 1).is_err() {
                        return;
                    }
                    let (particles, normal) = (pairs.get(lane), before.normals.get(lane));
                    self.contacts
                        .push(Contact::new(particles, weights, separation, normal, distance));
                }
            }
        }
    }

    /// How many pairs of triangles cross, not counting those that are exempt.
    pub(super) fn count_crossings(mut self, fabric: &Fabric, current: &[Point]) -> usize {
        self.origins.copy_from_slice(current);
        self.search(fabric);
        self.search.found.crossings.len()
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value(self.forecast);
        writer.value(self.separation);
        for points in [&self.origins, &self.motions, &self.made_at[0], &self.made_at[1]] {
            writer.list(points);
        }
        writer.list(&self.contacts);
    }

    pub(super) fn restore(&mut self, reader: &mut Reader, count: usize) -> Result<()> {
        reader.value_into(&mut self.forecast)?;
        reader.value_into(&mut self.separation)?;
        let [before, after] = &mut self.made_at;
        for points in [&mut self.origins, &mut self.motions, before, after] {
            let length = reader.list_into(points, |_| true)?;
            reader.require(length == count)?;
        }
        let is_valid =
            |contact: &Contact| contact.particles.iter().all(|&at| (at as usize) < count);
        reader.list_into(&mut self.contacts, is_valid)?;
        self.is_searched &= !reader.commits;
        Ok(())
    }

    pub(super) fn estimate_bytes(particles: u64, faces: u64) -> u64 {
        let reserved = RESERVED_CONTACTS * size_of::<Contact>() + search::RESERVED_BYTES;
        reserved as u64 * particles.max(search::LEAST_ROOM as u64) + 168 * particles + 36 * faces
    }

    pub(super) fn bytes(&self) -> usize {
        self.search.bytes()
            + self.exemptions.bytes()
            + heap_bytes(&self.is_loose)
            + heap_bytes(&self.pulls)
            + self.zones.bytes()
            + 4 * heap_bytes(&self.origins)
            + heap_bytes(&self.contacts)
    }
}

fn any_of(flags: &[bool], particles: &[u32]) -> bool {
    particles.iter().any(|&particle| flags[particle as usize])
}

/// Whether any point is farther than `slack` from its origin, moved by a share of its motion.
fn strays(points: &[Point], origins: &[Point], moved: Option<(&[Point], f32)>, slack: f32) -> bool {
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
