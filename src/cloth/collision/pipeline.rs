//! A cloth's colliders and contacts, and the order in which a substep meets them.

use super::blows::Blows;
use super::broad_phase::BroadPhase;
use super::budget::{Budget, Work};
use super::collider::{Collider, Shape};
use super::contact_cache::ContactCache;
use super::edge_contacts::EdgeContacts;
use super::faces::Faces;
use super::response::{Pushes, Response};
use super::self_collision::SelfCollision;
use super::solid_contacts::{self, Substep};
use super::swept::{Change, SweptCollider};
use crate::Result;
use crate::cloth::drive::{Advance, Landmarks, Timing};
use crate::cloth::options::ClothOptions;
use crate::cloth::particles::Particles;
use crate::cloth::room::Room;
use crate::cloth::surface::Surface;
use crate::geometry::wide::LANES;
use crate::geometry::{Aabb, Transform};
use crate::memory::heap_bytes;
use crate::zone::Zone;
use glam::Vec3;

/// Work for each particle and substep: on its own contacts with colliders, and on those of edges
/// and faces.
const RATES: [u32; 2] = [30, 12];
/// The second grows by this where blows are passed on: without self collision, and with it.
const BLOW_RATES: [u32; 2] = [48, 16];
/// The most passes over the contacts in a substep.
const MAX_ROUNDS: u32 = 4;
/// Blows are passed on in so many of those. The last must leave the particles outside.
const BLOW_ROUNDS: u32 = 3;

#[derive(Clone, Default)]
pub(crate) struct Collision {
    pub(super) colliders: Vec<SweptCollider>,
    /// As in [`Substep`].
    solids: [BroadPhase; 2],
    meshes: BroadPhase,
    pub(super) faces: Faces,
    pub(super) response: Response,
    pub(super) cache: ContactCache,
    pub(super) edges: EdgeContacts,
    pub(super) self_collision: Option<SelfCollision>,
    blows: Blows,
    pub(super) pushes: Pushes,
    /// How many pushes each collider gave in the latest step that was simulated.
    pub(super) supports: Vec<u32>,
    /// Whether a collider was taken away since the last step.
    pub(super) has_lost_one: bool,
    substeps: u32,
    pub(super) origin: Vec3,
    /// By [`RATES`].
    budgets: [Budget; 2],
    pub(crate) work: Work,
}

impl Collision {
    /// Replaces the host's colliders.
    pub(crate) fn set_colliders(&mut self, colliders: &[Collider]) {
        self.replace(colliders, false);
    }

    /// Replaces those that the cloth's ties give it.
    pub(crate) fn set_own_colliders(&mut self, colliders: &[Collider]) {
        let mut own = self.colliders.iter().filter(|it| it.is_own);
        let is_next = |given: &Collider| own.next().is_some_and(|it| it.collider.is(given));
        if !(colliders.iter().all(is_next) && own.next().is_none()) {
            self.replace(colliders, true);
        }
    }

    fn replace(&mut self, colliders: &[Collider], are_own: bool) {
        let count = self.colliders.len();
        self.colliders
            .retain(|old| old.is_own != are_own || colliders.iter().any(|it| it.is(&old.collider)));
        if self.colliders.len() < count {
            // Contacts name colliders by their places.
            self.forget_contacts();
            self.supports.clear();
            self.has_lost_one = true;
        }
        colliders.iter().for_each(|collider| self.add(collider, are_own, self.colliders.len()));
    }

    /// Takes on the colliders of a cloth that is merged into this one, or that this one left.
    /// Unless it `has_the_ties` too, all count as the host's.
    pub(crate) fn adopt(&mut self, other: &Self, has_the_ties: bool) {
        let known = self.colliders.len();
        other
            .colliders
            .iter()
            .for_each(|theirs| self.add(&theirs.collider, has_the_ties && theirs.is_own, known));
    }

    /// Adds a collider, unless it is among the first `known`.
    fn add(&mut self, collider: &Collider, is_own: bool, known: usize) {
        if !self.colliders[..known].iter().any(|own| own.collider.is(collider)) {
            self.colliders.push(SweptCollider::new(collider, is_own));
        }
    }

    /// The cloth starts again: nothing is swept from where it was.
    pub(crate) fn forget_motion(&mut self) {
        self.colliders.iter_mut().for_each(SweptCollider::forget_motion);
        self.supports.clear();
        self.forget_contacts();
    }

    pub(crate) fn forget_contacts(&mut self) {
        self.cache.forget();
        self.edges.forget();
        self.self_collision.iter_mut().for_each(SelfCollision::forget);
    }

    /// One particle was put elsewhere. Colliders still sweep.
    pub(crate) fn forget_particle(&mut self, particle: usize) {
        self.cache.forget_particle(particle);
        self.self_collision.iter_mut().for_each(SelfCollision::forget);
    }

    /// Which of the cache, the edges' contacts and self collision the cloth needs.
    fn needs(&self, has_self_collision: bool) -> [bool; 3] {
        let shapes = || self.colliders.iter().map(|collider| &collider.shape);
        let has_meshes = shapes().any(|shape| !matches!(shape, Shape::Solid(_)));
        // The cloth's own stand off by what shows between particles, so they need meet no edge.
        let mut of_host = self.colliders.iter().filter(|it| !it.is_own);
        let has_curves =
            of_host.any(|it| !matches!(it.shape, Shape::Solid(solid) if solid.is_flat()));
        [has_meshes, has_curves, has_self_collision]
    }

    /// Refuses a step whose lists there is no room for.
    pub(crate) fn admit(
        &self,
        room: &Room,
        surface: &Surface,
        has_self_collision: bool,
    ) -> Result<()> {
        let deformed =
            self.colliders.iter().map(SweptCollider::missing_bytes).sum::<Result<usize>>()?;
        let needs = self.needs(has_self_collision);
        let has = [!self.cache.is_empty(), !self.edges.is_empty(), self.self_collision.is_some()];
        let is_idle = self.colliders.is_empty() && !has_self_collision;
        if is_idle || (self.faces.version == Some(surface.version()) && needs == has) {
            return room.admit(deformed as u64);
        }
        let [particles, faces] =
            [surface.particle_count(), surface.triangle_count()].map(|it| it as u64);
        let parts = [
            ContactCache::estimate_bytes(particles),
            EdgeContacts::estimate_bytes(particles),
            SelfCollision::estimate_bytes(particles, faces),
        ];
        let wanted = parts.into_iter().zip(needs).filter(|it| it.1).map(|it| it.0).sum::<u64>();
        let wanted = wanted + Faces::estimate_bytes(particles, faces) + Blows::BYTES * particles;
        room.admit(wanted.saturating_sub(self.list_bytes() as u64) + deformed as u64)
    }

    /// Catches up with edits, and with which lists are needed.
    pub(super) fn fit(&mut self, surface: &Surface, has_self_collision: bool) {
        let count = surface.particle_count().next_multiple_of(LANES);
        let is_edited = self.faces.version != Some(surface.version());
        if is_edited {
            self.faces.rebuild(surface, count);
        }
        let [has_meshes, has_curves, _] = self.needs(has_self_collision);
        self.cache.resize(if has_meshes { count } else { 0 });
        if !has_curves {
            self.edges = EdgeContacts::default();
        } else if is_edited || self.edges.is_empty() {
            self.edges.fit(&self.faces);
        }
        self.self_collision.take_if(|_| is_edited || !has_self_collision);
        if has_self_collision {
            self.self_collision
                .get_or_insert_with(|| SelfCollision::new(&self.faces, surface.stitches()));
        }
        self.blows.resize(count);
        self.pushes.blocks.resize(count / LANES, false);
        self.pushes.struck.resize(count / LANES, 0);
        self.supports.resize(self.colliders.len(), 0);
    }

    /// For a hitch: where the collider that the cloth lies on was at the last step, and is now.
    pub(crate) fn support_motion(
        &self,
        cloth: &Transform,
        timing: &Timing,
        particles: &Particles,
    ) -> Option<[Landmarks; 2]> {
        let supports = self.supports.iter().zip(&self.colliders).filter(|_| timing.is_hitch());
        let (_, support) = supports.filter(|it| *it.0 > 0).max_by_key(|it| it.0)?;
        let Aabb { min, max } = particles.free_bounds();
        support.motion(cloth, &Aabb { min: min + particles.origin, max: max + particles.origin })
    }

    /// Looks at the colliders, also while the cloth sleeps. Says whether one disturbs the cloth.
    pub(crate) fn observe(
        &mut self,
        options: &ClothOptions,
        surface: &Surface,
        particles: &Particles,
        advance: &Advance,
    ) -> bool {
        let _zone = Zone::ClothColliders.enter();
        let mut is_disturbed = std::mem::take(&mut self.has_lost_one);
        self.work = Work::default();
        if self.colliders.is_empty() && !options.settings.collides_with_itself() {
            if !self.faces.rest.is_empty() {
                *self = Self::default();
            }
            return is_disturbed;
        }
        self.fit(surface, options.settings.collides_with_itself());
        let response = Response::new(options, &self.faces, advance);
        if std::mem::replace(&mut self.response, response).thickness != response.thickness
            || advance.is_displaced
        {
            self.forget_contacts();
        }
        if advance.shift != Vec3::ZERO {
            self.cache.shift(advance.shift);
            self.edges.shift(advance.shift);
            self.self_collision.iter_mut().for_each(|it| it.shift(advance.shift));
        }
        (self.substeps, self.origin) = (advance.timing.substeps, particles.origin);
        let (mut is_replaced, mut reaches) = (false, [Aabb::EMPTY; 2]);
        for collider in &mut self.colliders {
            let before = collider.reach;
            let change = collider.observe(options, advance, self.origin, response.thickness);
            let reach = match change {
                Change::None => continue,
                Change::Moved => collider.reach,
                Change::Jumped => collider.reach.union(before),
                Change::Replaced => {
                    is_replaced = true;
                    continue;
                }
            };
            is_disturbed |=
                reach.grown(response.spacing + response.thickness).overlaps(&advance.bounds);
            let all = &mut reaches[usize::from(change == Change::Jumped)];
            if collider.solid.is_none() || change == Change::Jumped {
                *all = all.union(reach);
            }
        }
        if is_replaced {
            self.cache.forget();
        }
        if is_replaced || reaches[1].grown(response.spacing).overlaps(&advance.bounds) {
            self.edges.forget();
        }
        for (reach, has_jumped) in reaches.iter().zip([false, true]).filter(|it| !it.0.is_empty()) {
            self.cache.disturb(reach, &response, has_jumped);
        }
        let numbered = || (0..).zip(&self.colliders);
        self.meshes.fill(numbered().filter(|it| it.1.solid.is_none()).map(|it| (it.0, it.1.reach)));
        for (solids, are_moving) in self.solids.iter_mut().zip([true, false]) {
            let wanted =
                numbered().filter(|it| it.1.solid.is_some() && it.1.is_moving == are_moving);
            solids.fill(wanted.map(|it| (it.0, it.1.reach)));
        }
        is_disturbed || is_replaced
    }

    /// Runs before the first substep, unless the cloth sleeps.
    pub(crate) fn begin_step(&mut self, particles: &Particles) {
        let blows = self
            .response
            .longest
            .map_or(0, |_| BLOW_RATES[usize::from(self.self_collision.is_some())]);
        let rates = if self.colliders.is_empty() { [0; 2] } else { [RATES[0], RATES[1] + blows] };
        self.budgets = rates.map(|rate| Budget::new(rate, particles.len(), self.substeps));
        let bounds =
            if self.self_collision.is_some() { particles.free_bounds() } else { Aabb::EMPTY };
        let is_busy =
            |it: &SweptCollider| (it.is_animated() || it.is_moving) && it.reach.overlaps(&bounds);
        let shares_step = self.colliders.iter().any(is_busy);
        self.supports.fill(0);
        let seconds = self.substeps as f32 * self.response.substep;
        self.cache.begin_step(&self.faces, &self.response, &particles.current, seconds);
        self.edges.begin_step();
        if let Some(self_collision) = &mut self.self_collision {
            self_collision.begin_step(&self.response, self.substeps, shares_step);
        }
    }

    /// Runs after the constraints of a substep. If anything was pushed, says whether any push was
    /// more than the cloth can follow.
    pub(crate) fn solve(
        &mut self,
        index: u32,
        Particles { current, previous, .. }: &mut Particles,
    ) -> Option<bool> {
        if self.colliders.is_empty() && self.self_collision.is_none() {
            return None;
        }
        let _zone = Zone::ClothCollision.enter();
        let Self { colliders, faces, response, cache, edges, pushes, supports, budgets, .. } = self;
        colliders.iter_mut().for_each(|it| it.begin_substep(index, self.substeps, self.origin));
        budgets.iter_mut().for_each(|budget| budget.begin_substep(index, self.substeps));
        pushes.blocks.fill(false);
        pushes.struck.fill(0);
        pushes.hardest = 0.0;
        let (passed, left) = (index as f32, (self.substeps - index) as f32);
        let substep = Substep {
            colliders,
            solids: self.solids.each_ref(),
            meshes: &self.meshes,
            response,
            passed,
            left,
        };
        let [own_budget, edge_budget] = budgets;
        edges.advance();
        if let Some(self_collision) = &mut self.self_collision {
            self_collision.begin_substep(faces, index, (current, previous), pushes);
        }
        // Rounds for self collision alone pass the edges by: solved again, they lose their loads.
        let mut are_edges_due = true;
        for round in 0..MAX_ROUNDS {
            if let Some(self_collision) = &mut self.self_collision {
                self_collision.solve((current, previous), pushes);
            }
            if are_edges_due {
                edges.solve(response, (current, previous), pushes, edge_budget);
            }
            // Particles go last: that they end outside is the promise.
            let [moving, standing] = substep.solids;
            if !moving.groups.is_empty() {
                solid_contacts::solve(
                    &substep,
                    moving,
                    (current, previous),
                    (pushes, supports),
                    own_budget,
                );
            }
            cache.solve(&substep, faces, (current, previous), (pushes, supports), own_budget);
            if !standing.groups.is_empty() {
                solid_contacts::solve(
                    &substep,
                    standing,
                    (current, previous),
                    (pushes, supports),
                    own_budget,
                );
            }
            let longest = response
                .longest
                .filter(|_| round < BLOW_ROUNDS && response.is_blow(pushes.hardest));
            let has_drawn = longest
                .is_some_and(|it| self.blows.spread(faces, it, current, pushes, edge_budget));
            let has_new_edges = round == 0
                && !edges.is_empty()
                && edges.refresh(
                    &substep,
                    faces,
                    cache,
                    (current, previous),
                    (pushes.hardest, edge_budget),
                );
            are_edges_due = has_new_edges || has_drawn;
            if !(are_edges_due
                || self.self_collision.as_ref().is_some_and(|it| round + 1 < it.rounds()))
            {
                break;
            }
        }
        if let Some(self_collision) = &mut self.self_collision {
            self_collision.end_substep(current, previous);
        }
        (pushes.hardest > 0.0).then(|| response.is_blow(pushes.hardest))
    }

    /// Whether the latest substep pushed a particle of this block.
    #[inline]
    pub(crate) fn has_pushed(&self, block: usize) -> bool {
        self.pushes.blocks[block]
    }

    /// See [`SelfCollision::undo_knots`].
    pub(crate) fn undo_knots(&mut self, ease: impl FnOnce(f32) -> Option<Vec3>) -> Option<Vec3> {
        self.self_collision.as_mut()?.undo_knots(ease)
    }

    /// Which blocks the latest substep pushed, if the cloth rests on itself.
    pub(crate) fn pressed_blocks(&self) -> &[bool] {
        let is_resting = self.self_collision.as_ref().is_some_and(SelfCollision::is_resting);
        if is_resting { &self.pushes.blocks } else { &[] }
    }

    pub(crate) fn end_step(&mut self) {
        self.colliders.iter_mut().for_each(|collider| collider.end_step(self.origin));
        self.cache.end_step(self.substeps);
        self.budgets.iter().for_each(|budget| budget.add_to(&mut self.work));
        self.self_collision.iter().for_each(|it| it.add_work_to(&mut self.work));
    }

    /// Whether a hitch has made a collider that touches the cloth move faster than it did for the
    /// host.
    pub(crate) fn is_hurried(&self) -> bool {
        self.colliders.iter().zip(&self.supports).any(|(it, &pushes)| it.is_hurried() && pushes > 0)
    }

    pub(crate) fn bytes(&self) -> usize {
        let broad_phases = self.solids.iter().chain([&self.meshes]).map(BroadPhase::bytes);
        self.colliders.iter().map(SweptCollider::bytes).chain(broad_phases).sum::<usize>()
            + heap_bytes(&self.supports)
            + self.list_bytes()
    }

    fn list_bytes(&self) -> usize {
        self.faces.bytes()
            + self.cache.bytes()
            + self.edges.bytes()
            + self.blows.bytes()
            + heap_bytes(&self.pushes.blocks)
            + heap_bytes(&self.pushes.struck)
            + self.self_collision.as_ref().map_or(0, SelfCollision::bytes)
    }
}
