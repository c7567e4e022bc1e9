//! Keeps particles outside meshes and terrains.
//!
//! Each particle searches their triangles now and then, and keeps up to three planes, the path
//! that it was expected to take, and how far it may stray from that. Substeps meet only those
//! planes, eight particles at a time. A resting particle never searches again.

use super::budget::Budget;
use super::cached_planes::Block;
use super::faces::Faces;
use super::mesh_query::Nearby;
use super::plane_search::{LIFETIMES, Search};
use super::response::{FAR, Pushes, Response};
use super::snags;
use super::solid_contacts::Substep;
use crate::Result;
use crate::cloth::points::{Point, load_block, store_block};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Vectors, Wide, bits, lanes_of, row};
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, require};
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

/// A particle in contact that is this many thicknesses from where it searched does so again in the
/// next step.
pub(super) const SETTLING: f32 = 0.25;
/// A hard blow can turn a particle towards a surface that it had not seen. It searches this often.
const MAX_SEARCHES: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct ContactCache {
    blocks: Vec<Block>,
    /// The block that the budget last ran out at, where the next substep starts.
    first: u32,
    nearby: Nearby,
}

impl ContactCache {
    /// Particles that are added have yet to search.
    pub(super) fn resize(&mut self, count: usize) {
        self.blocks.resize(count / LANES, Block::default());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(super) fn forget(&mut self) {
        self.blocks.fill(Block::default());
    }

    pub(super) fn forget_particle(&mut self, particle: usize) {
        self.blocks
            .get_mut(particle / LANES)
            .into_iter()
            .for_each(|it| it.forget(particle % LANES));
    }

    /// Every particle and collider has moved so.
    pub(super) fn shift(&mut self, by: Vec3) {
        for block in &mut self.blocks {
            (0..LANES).for_each(|lane| block.anchors.set(lane, block.anchors.get(lane) + by));
        }
    }

    /// Makes the particles search again whose planes a collider in `reach` may concern.
    pub(super) fn disturb(&mut self, reach: &Aabb, response: &Response, has_jumped: bool) {
        with_lanes!(simd => for block in &mut self.blocks {
            let anchors = block.anchors.load(simd);
            let gap = anchors - anchors.most(Wide::splat(simd, reach.min)).least(Wide::splat(simd, reach.max));
            let known = row(simd, &block.leeways) + (response.spacing + response.thickness);
            let is_near = gap.dot(gap).simd_le(known * known);
            block.expire(simd, is_near);
            if has_jumped {
                lanes_of(bits(is_near)).for_each(|lane| block.forget(lane));
            }
        });
    }

    pub(super) fn begin_step(
        &mut self,
        faces: &Faces,
        response: &Response,
        current: &[Point],
        seconds: f32,
    ) {
        snags::release(&mut self.blocks, faces, response, current, seconds);
        let settled = SETTLING * response.thickness;
        with_lanes!(simd => for (block, points) in self.blocks.iter_mut().zip(current.as_chunks().0) {
            let (positions, inverse_masses) = Wide::from_rows(load_block(simd, points));
            let moves = positions - block.anchors.load(simd);
            let has_planes = mask32x8::from_bitmask(simd, block.used[0].into());
            block.expire(simd, has_planes & moves.dot(moves).simd_gt(settled * settled));
            // A held particle may be taken anywhere.
            lanes_of(bits(inverse_masses.simd_eq(0.0)) & (block.sure | block.used[0])).for_each(|it| block.forget(it));
        });
    }

    /// Counts substeps from the start of the next step.
    pub(super) fn end_step(&mut self, substeps: u32) {
        for block in &mut self.blocks {
            // A path that lasts for ever does not drift, so its age is of no account.
            block.births = block.births.map(|birth| (birth - substeps as f32).max(-1e4));
            block.expiries = block.expiries.map(|expiry| if expiry < FAR { 0.0 } else { FAR });
        }
    }

    /// Visits each particle that is within `reach` of one of its planes, with that one's normal.
    pub(super) fn visit_contacts(
        &self,
        points: &[Point],
        reach: f32,
        visit: &mut dyn FnMut(u32, Vec3),
    ) {
        for ((first, block), points) in
            (0..).step_by(LANES).zip(&self.blocks).zip(points.chunks(LANES))
        {
            for (planes, used) in block.planes.iter().zip(block.used) {
                for lane in lanes_of(used).filter(|&lane| lane < points.len()) {
                    let ridden = planes.motions.get(lane) * -block.births[lane];
                    let way = points[lane].position - block.anchors.get(lane) - ridden;
                    let normal = planes.normals.get(lane);
                    if planes.heights[lane] + normal.dot(way) <= reach {
                        visit(first + lane as u32, normal);
                    }
                }
            }
        }
    }

    /// Pushes every particle out of its planes. One whose planes are stale searches, while the
    /// budget lasts. `supports` counts each collider's pushes.
    pub(super) fn solve(
        &mut self,
        substep: &Substep,
        faces: &Faces,
        (current, previous): (&mut [Point], &[Point]),
        (pushes, supports): (&mut Pushes, &mut [u32]),
        budget: &mut Budget,
    ) {
        let (current, previous) = (current.as_chunks_mut::<LANES>().0, previous.as_chunks().0);
        let first = (std::mem::take(&mut self.first) as usize).min(self.blocks.len());
        let mut is_starved = false;
        with_lanes!(simd => for index in (first..self.blocks.len()).chain(0..first) {
            let (mut wanted, inverse_masses) = Wide::from_rows(load_block(simd, &current[index]));
            let starts = Wide::from_rows(load_block(simd, &previous[index])).0;
            let (free, block) = (bits(inverse_masses.simd_gt(0.0)), &mut self.blocks[index]);
            let mut kept = None;
            for searches in 0.. {
                let mut positions = wanted;
                let hardest = block.solve(substep, starts, &mut positions, free & !block.released).or(kept);
                let expired = bits(row(simd, &block.expiries).simd_le(substep.passed));
                let stale = (block.strays(positions, substep.passed) | expired) & free;
                if stale == 0 || searches == MAX_SEARCHES || is_starved {
                    if is_starved {
                        // Old planes are better than none, until they are far behind.
                        let age = -row(simd, &block.births) + substep.passed;
                        lanes_of(stale & bits(age.simd_gt(2.0 * LIFETIMES[1]))).for_each(|lane| block.forget(lane));
                    }
                    if let Some(hardest) = hardest {
                        store_block(&mut current[index], positions.to_rows(inverse_masses));
                        pushes.note_each(index, hardest, substep.response);
                        let lanes = lanes_of(bits(hardest.simd_gt(0.0)));
                        lanes.for_each(|lane| supports[block.colliders[lane] as usize] += 1);
                    }
                    break;
                }
                if searches > 0 {
                    (wanted, kept) = (positions, hardest);
                }
                if block.used[0] != 0 {
                    // A limit or another collider has taken these through their surface.
                    let sunk = bits(block.planes_at(0, starts, substep.passed).heights.simd_lt(0.0));
                    block.behind &= !(sunk & block.used[0]);
                }
                let travels = Vectors::of(positions - starts);
                for lane in lanes_of(stale) {
                    let (start, radius) = (previous[index][lane].position, faces.radii[index * LANES + lane]);
                    let search = Search { substep, start, travel: travels.get(lane), radius };
                    if !is_starved && !search.run(block, lane, &mut self.nearby, budget) {
                        (is_starved, self.first) = (true, index as u32);
                    }
                }
            }
        });
    }

    /// A bit for each particle of a block that is inside a collider, and for each that has new
    /// planes of rigid colliders since this was last asked.
    pub(super) fn take_news(&mut self, block: usize) -> [u32; 2] {
        let Some(block) = self.blocks.get_mut(block) else { return [0; 2] };
        [block.embedded, std::mem::take(&mut block.fresh)]
    }

    /// How far the particles of a block that are near rigid colliders move against those, squared.
    #[inline(always)]
    pub(super) fn squared_speeds<S: Simd>(&self, block: usize, travel: Wide<S>) -> f32x8<S> {
        let (block, simd) = (&self.blocks[block], travel.x.simd);
        let way = travel - block.planes[0].motions.load(simd);
        let is_near = mask32x8::from_bitmask(simd, (block.rigid & block.used[0]).into());
        is_near.select(way.dot(way), f32x8::splat(simd, 0.0))
    }

    pub(super) fn has_news(&self) -> bool {
        self.blocks.iter().any(|block| block.fresh != 0)
    }

    /// A bit for each point that is less than `height` over one of a particle's rigid planes, now
    /// or after so many substeps with the particle's drift.
    #[inline(always)]
    pub(super) fn under_planes<S: Simd>(
        &self,
        particle: u32,
        points: Wide<S>,
        height: f32,
        [passed, substeps]: [f32; 2],
    ) -> u32 {
        let (simd, lane) = (points.x.simd, particle as usize % LANES);
        let Some(block) = self.blocks.get(particle as usize / LANES) else { return 0 };
        let (offsets, mut under) = (points - Wide::splat(simd, block.anchors.get(lane)), 0);
        for (planes, used) in block.planes.iter().zip(block.used) {
            if (used & block.rigid) >> lane & 1 == 1 {
                let (normal, motion) = (planes.normals.get(lane), planes.motions.get(lane));
                let closing = normal.dot(motion - block.drifts.get(lane)).max(0.0) * substeps;
                let own = planes.heights[lane] - normal.dot(motion) * (passed - block.births[lane]);
                // A point that is hardly lower than the particle will be stopped with it.
                let heights = Wide::splat(simd, normal).dot(offsets);
                under |= bits(
                    (heights + own - closing).simd_lt(height) & heights.simd_lt(-0.5 * height),
                );
            }
        }
        under
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value(self.first);
        writer.slice(&self.blocks);
    }

    pub(super) fn restore(
        &mut self,
        reader: &mut Reader,
        count: usize,
        colliders: usize,
    ) -> Result<()> {
        self.first = reader.value()?;
        let blocks = reader.list(|block: &Block| {
            let lanes = [block.sure, block.embedded, block.fresh].into_iter().chain(block.used);
            block.colliders.iter().all(|&it| (it as usize) < colliders)
                && lanes.max() < Some(1 << LANES)
        })?;
        require(blocks.len() * LANES <= count)?;
        blocks.refill(&mut self.blocks);
        Ok(())
    }

    pub(super) fn estimate_bytes(particles: u64) -> u64 {
        (size_of::<Block>() / LANES) as u64 * particles
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.blocks)
    }
}
