//! Keeps particles outside colliders.
//!
//! A particle looks at the colliders rarely. It remembers up to three planes and how far it may
//! move before it must look again; each substep checks that and solves the planes, eight particles
//! at a time. A resting particle never looks again, so its planes cannot make it shiver.

mod block;

use super::body::{Body, survey};
use super::fabric::Fabric;
use super::findings::Probe;
use super::record::{Reader, Writer, record};
use super::response::Law;
use crate::Result;
use crate::cloth::points::{Point, load_block, store_block};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Vectors, Wide, bits, lanes_of, row};
use crate::memory::heap_bytes;
use block::{Block, PLANES};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// How often a particle may look in one pass.
const MAX_LOOKS: u32 = 4;

/// A budget that no particle is within.
const SPENT: f32 = -1.0;

/// A particle this many thicknesses from where it last looked looks again at the next step.
const SETTLING: f32 = 0.25;

/// How many thicknesses edges and faces keep from colliders. It is less than particles keep, so
/// that on a gentle curve they need no contacts.
pub(super) const SPAN_CLEARANCE: f32 = 0.5;

/// What one substep gives to every search.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) bodies: &'a [Body],
    pub(super) fabric: &'a Fabric,
    pub(super) law: &'a Law,
    pub(super) is_first_substep: bool,
    /// This one included.
    pub(super) substeps_left: f32,
}

/// The rest of what a particle found.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    flags: u32,
    /// Within this of the anchor, every surface lies behind one of the planes.
    clear: f32,
    /// The budget at the start of a step.
    patience: f32,
    /// How much nearer a surface comes in a substep.
    pub(super) approach: f32,
}
record!(Status: flags, clear, patience, approach);

/// It is known to be outside everything.
const SURE: u32 = 1;
/// It is inside a collider.
pub(super) const EMBEDDED: u32 = 2;
/// Its share of the triangles around it may touch a collider.
pub(super) const CLOSE: u32 = 4;
/// Its edges and faces have not been looked at since it looked.
pub(super) const PENDING: u32 = 8;
/// They cannot wait for the next step.
pub(super) const URGENT: u32 = 16;

impl Status {
    #[inline]
    pub(super) fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}

#[derive(Clone, Default)]
pub(super) struct Contacts {
    blocks: Vec<Block>,
    pub(super) statuses: Vec<Status>,
    /// The flags of every particle that looked since its edges and faces were looked at.
    raised: u32,
}

/// How far from a particle its edges and faces feel a collider.
fn guard(share: f32, thickness: f32) -> f32 {
    (1.1 * share + SPAN_CLEARANCE * thickness).max(thickness)
}

impl Contacts {
    /// Particles that are added have yet to look.
    pub(super) fn resize(&mut self, count: usize) {
        self.blocks.resize(count / LANES, Block { budgets: [SPENT; LANES], ..Block::default() });
        self.statuses.resize(count, Status::default());
    }

    /// Makes the particles that `reach` may concern look again. Says whether it may touch one.
    pub(super) fn disturb(
        &mut self,
        reach: &Aabb,
        fabric: &Fabric,
        law: &Law,
        current: &[Point],
    ) -> bool {
        let mut touches = false;
        for (index, point) in current.iter().enumerate() {
            let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
            let range = point.position.distance_squared(point.position.clamp(reach.min, reach.max));
            let felt = guard(fabric.shares[index], law.thickness) + law.thickness;
            let known = felt + 2.0 * block.budgets[lane].max(0.0);
            if range <= known * known {
                block.budgets[lane] = SPENT;
                touches |= point.inverse_mass > 0.0 && range <= felt * felt;
            }
        }
        touches
    }

    pub(super) fn begin_step(&mut self, current: &[Point]) {
        let statuses = self.statuses.as_chunks_mut::<LANES>().0;
        let blocks = self.blocks.iter_mut().zip(statuses).zip(current.as_chunks().0);
        with_lanes!(simd => {
            for ((block, statuses), points) in blocks {
                let (positions, inverse_masses) = Wide::from_rows(load_block(simd, points));
                for lane in lanes_of(bits(inverse_masses.simd_eq(0.0))) {
                    statuses[lane] = Status::default();
                }
                let (mut patiences, mut stale) = ([0.0; LANES], block.moving);
                for (lane, status) in statuses.iter().enumerate() {
                    patiences[lane] = status.patience;
                    stale |= u32::from(status.has(PENDING)) << lane;
                }
                let (moves, patiences) = (positions - block.anchors.load(simd), row(simd, &patiences));
                block.spend(simd, stale | bits(moves.dot(moves).simd_ge(patiences * patiences)));
            }
        });
    }

    /// Moves the planes on by a substep.
    pub(super) fn advance(&mut self) {
        with_lanes!(simd => {
            for block in self.blocks.iter_mut().filter(|block| block.moving != 0) {
                block.drift(simd);
            }
        });
    }

    /// Pushes every particle out of its planes, and gives the largest push. One that ends past its
    /// budget looks again; a pull into a known plane costs nothing.
    pub(super) fn solve(
        &mut self,
        scene: &Scene,
        current: &mut [Point],
        previous: &[Point],
    ) -> f32 {
        let blocks = current.as_chunks_mut().0.iter_mut().zip(previous.as_chunks().0);
        with_lanes!(simd => {
            let mut largest = f32x8::splat(simd, 0.0);
            for (index, (points, starts)) in blocks.enumerate() {
                let (mut wanted, inverse_masses) = Wide::from_rows(load_block(simd, points));
                let is_free = inverse_masses.simd_gt(0.0);
                let (mut looks, mut aimed) = (0, wanted);
                loop {
                    let block = &self.blocks[index];
                    let (ends, pushes) = block.solve(simd, scene.law, wanted, is_free, starts);
                    let mut stale = block.beyond_budget(simd, ends) & bits(is_free);
                    if looks > 0 {
                        // A hard blow can turn a particle towards a surface that it had not seen.
                        let turn = ends - aimed;
                        stale &= bits(turn.dot(turn).simd_gt(0.25 * scene.law.thickness * scene.law.thickness));
                        wanted = ends;
                    }
                    if looks > 0 || stale == 0 {
                        largest = largest.max(pushes);
                    }
                    if stale == 0 || looks == MAX_LOOKS {
                        if looks > 0 || block.used[0] != 0 {
                            store_block(points, ends.to_rows(inverse_masses));
                        }
                        break;
                    }
                    (looks, aimed) = (looks + 1, ends);
                    let ends = Vectors::of(ends);
                    for lane in lanes_of(stale) {
                        self.look(scene, index * LANES + lane, starts[lane].position, ends.get(lane));
                    }
                }
            }
            largest.reduce_max()
        })
    }

    #[inline(never)]
    fn look(&mut self, scene: &Scene, particle: usize, start: Vec3, end: Vec3) {
        let (block, lane) = (&mut self.blocks[particle / LANES], particle % LANES);
        let status = &mut self.statuses[particle];
        let (thickness, travel) = (scene.law.thickness, end - start);
        let guard = guard(scene.fabric.shares[particle], thickness);
        let expected = status.patience + 4.0 * (thickness + travel.length());
        let has_jumped = start.distance_squared(block.anchors.get(lane)) > expected * expected;
        // Seeing as far as the guard spares the edges and faces their own searches.
        let sees_spans = scene.is_first_substep && guard < 8.0 * thickness;
        // Near a fast surface the answer is soon spent, so looking far ahead would be wasted.
        let lifetime = if status.has(CLOSE) {
            (2.0 * thickness / block.decays[lane]).ceil()
        } else {
            f32::MAX
        };
        let probe = Probe {
            start,
            travel,
            thickness,
            near: (2.0 * thickness).max(if sees_spans { guard } else { 0.0 }),
            horizon: guard + 3.0 * thickness,
            substeps: scene.substeps_left.min(lifetime),
            is_doubtful: has_jumped || !status.has(SURE),
        };
        let mut found = survey(scene.bodies, &probe);
        let nearest = found.nearest();
        let is_close = nearest - found.closing < guard + thickness;
        found.keep(if is_close { PLANES } else { 0 }, travel, guard + 2.0 * thickness);
        found.settle_pinch(thickness);
        let drift = if found.is_moving { travel } else { Vec3::ZERO };
        block.remember(lane, scene, &found, drift);
        block.anchors.set(lane, start + drift);
        let room = (found.clear - thickness).max(SETTLING * thickness);
        // A plane is true only nearby, unless the particle cannot reach it.
        let trust = (nearest - thickness - block.decays[lane]).max(thickness);
        let budget = if is_close { room.min(trust) } else { nearest - guard - block.decays[lane] };
        block.budgets[lane] = budget;
        if found.is_moving && probe.substeps < scene.substeps_left {
            block.decays[lane] = block.decays[lane].max(1.01 * budget / probe.substeps);
        }

        let mut flags = status.flags & (PENDING | URGENT);
        let mut raise = |flag: u32, holds: bool| flags |= if holds { flag } else { 0 };
        raise(SURE, nearest > SETTLING * thickness);
        raise(EMBEDDED, nearest < 0.0);
        raise(CLOSE, is_close);
        raise(PENDING, is_close || status.has(CLOSE));
        let mut approach = 0.0f32;
        for touch in found.touches() {
            approach = approach.max(touch.approach(travel));
            let is_fast = touch.approach(travel)
                > if status.has(CLOSE) { thickness } else { SETTLING * thickness };
            raise(URGENT, is_fast && scene.bodies[touch.body as usize].has_rigid_features());
        }
        let patience = (nearest - guard).max(SETTLING * thickness);
        *status = Status { flags, clear: found.clear, patience, approach };
        self.raised |= flags;
    }

    /// Has the edges and faces around a particle searched in this substep, however far it is from
    /// a collider.
    pub(super) fn alarm(&mut self, particle: u32) {
        self.statuses[particle as usize].flags |= CLOSE | URGENT;
        self.raised |= URGENT;
    }

    /// Whether any particle has raised the flag since [`Self::lower`].
    pub(super) fn is_raised(&self, flag: u32) -> bool {
        self.raised & flag != 0
    }

    pub(super) fn lower(&mut self, flags: u32) {
        if self.is_raised(flags) {
            self.statuses.iter_mut().for_each(|status| status.flags &= !flags);
            self.raised &= !flags;
        }
    }

    /// How far a particle is from being pushed.
    #[inline(always)]
    pub(super) fn gap(&self, particle: u32, thickness: f32) -> f32 {
        let (block, lane) = (&self.blocks[particle as usize / LANES], particle as usize % LANES);
        let gaps = block.planes.iter().zip(&block.used).filter(|&(_, used)| used >> lane & 1 == 1);
        let unseen = self.statuses[particle as usize].clear - thickness;
        gaps.fold(unseen, |least, (planes, _)| least.min(planes.gaps[lane]))
    }

    /// A bit for each point to which the way has room, by what a particle knows. A point may
    /// have `least_gap` to each plane.
    #[inline(always)]
    pub(super) fn vouches<S: Simd>(
        &self,
        particle: u32,
        points: Wide<S>,
        least_gap: f32,
        thickness: f32,
    ) -> u32 {
        let (block, lane) = (&self.blocks[particle as usize / LANES], particle as usize % LANES);
        let own = |vectors: &Vectors| Wide::splat(points.x.simd, vectors.get(lane));
        let offsets = points + own(&block.drifts) - own(&block.anchors);
        let seen = self.statuses[particle as usize].clear - SPAN_CLEARANCE * thickness;
        let mut vouched = bits(offsets.dot(offsets).simd_le(seen * seen));
        for (planes, used) in block.planes.iter().zip(block.used) {
            if used >> lane & 1 == 1 {
                let gaps = own(&planes.normals).dot(offsets) + planes.gaps[lane];
                vouched &= bits(gaps.simd_ge(least_gap));
            }
        }
        if seen > 0.0 { vouched } else { 0 }
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.list(&self.blocks);
        writer.list(&self.statuses);
        writer.value(self.raised);
    }

    /// Gives the number of particles that it knew.
    pub(super) fn restore(&mut self, reader: &mut Reader) -> Result<usize> {
        let blocks = reader.list_into(&mut self.blocks, |_| true)?;
        let count = reader.list_into(&mut self.statuses, |_| true)?;
        reader.require(blocks * LANES == count)?;
        reader.value_into(&mut self.raised).map(|()| count)
    }

    pub(super) fn estimate_bytes(particles: u64) -> u64 {
        (size_of::<Block>() / LANES + size_of::<Status>()) as u64 * particles
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.blocks) + heap_bytes(&self.statuses)
    }
}
