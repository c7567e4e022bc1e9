//! Keeps each particle within its distance along the cloth of the two nearest groups of pins
//! (Kim and others, 2012).
//!
//! After an edit, parts that came loose are let go at once. The new distances are measured a
//! share at a step, so that no step pays for the whole cloth.

use super::batches::Batch;
use super::geodesics::{SLACK, Sweep, Way};
use crate::Result;
use crate::cloth::points::{Doubled, Point, TINY, gather, load_block, store_block};
use crate::cloth::room::reserve_up_to;
use crate::cloth::surface::Surface;
use crate::geometry::wide::{LANES, Wide, most};
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, require};
use fearless_simd::{f32x8, prelude::*};
use std::cmp::Reverse;

/// A sweep after an edit settles one distance a step for this many particles.
const SWEEP_SHARE: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Tethers {
    /// For each particle two anchors, two lengths, and one over the anchors' distance along the
    /// cloth. Empty while nothing is held.
    blocks: Vec<Batch<2, 3>>,
    sweep: Sweep,
    /// Other particles are held than when the tethers were measured.
    pub(crate) pins_changed: bool,
    /// The surface changed since the latest step.
    just_edited: bool,
    /// The surface changed since the latest sweep began.
    pub(crate) is_stale: bool,
}

impl Tethers {
    pub(crate) fn reserve(&mut self, particles: usize) {
        reserve_up_to(&mut self.blocks, particles.div_ceil(LANES));
        reserve_up_to(&mut self.sweep.ways, particles);
        self.sweep.sets.reset(particles);
    }

    pub(crate) fn surface_changed(&mut self) {
        (self.just_edited, self.is_stale) = (true, true);
    }

    pub(crate) fn is_settled(&self) -> bool {
        !(self.pins_changed || self.is_stale || self.sweep.is_running())
    }

    /// Gives a particle that was split off the tethers of the one that it came from.
    pub(crate) fn inherit(&mut self, particle: usize, parent: usize) {
        if let Some(tethers) =
            self.blocks.get(parent / LANES).map(|block| block.lane(parent % LANES))
        {
            self.blocks.resize(self.blocks.len().max(particle / LANES + 1), untethered());
            self.blocks[particle / LANES].set_lane(particle % LANES, tethers);
        }
    }

    /// Does one step's share of keeping up with edits.
    pub(crate) fn update(&mut self, surface: &Surface, points: &[Point]) {
        let is_urgent = std::mem::take(&mut self.pins_changed);
        let mut may_hold_loose_parts = std::mem::take(&mut self.just_edited) && !is_urgent;
        // A running sweep is finished first, or cloth that tears every step would never get one.
        if is_urgent || (self.is_stale && !self.sweep.is_running()) {
            self.is_stale = false;
            if !self.sweep.start(surface, points) {
                self.blocks.clear();
            }
        }
        let budget = if is_urgent { usize::MAX } else { 64 + points.len() / SWEEP_SHARE };
        if self.sweep.is_running() && self.sweep.advance(surface, budget) {
            self.blocks.clear();
            self.blocks.resize(points.len() / LANES, untethered());
            for (particle, tethers) in self.sweep.results(surface).enumerate() {
                self.blocks[particle / LANES].set_lane(particle % LANES, tethers);
            }
            may_hold_loose_parts = self.is_stale;
        }
        if may_hold_loose_parts && !self.blocks.is_empty() {
            self.release_loose_parts(surface);
        }
    }

    fn release_loose_parts(&mut self, surface: &Surface) {
        let parts = surface.label_parts(&mut self.sweep.sets);
        for (block, own_parts) in self.blocks.iter_mut().zip(parts.chunks(LANES)) {
            for (which, anchors) in block.particles.iter().enumerate() {
                for (lane, &part) in own_parts.iter().enumerate() {
                    if parts[anchors[lane].particle() as usize] != part {
                        (block.values[which][lane], block.values[2][lane]) = (SLACK, 0.0);
                    }
                }
            }
        }
    }

    pub(crate) fn holds_any(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// The particle and the anchor of each.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.blocks.len() * LANES).flat_map(|particle| {
            let (anchors, lengths) = self.blocks[particle / LANES].lane(particle % LANES);
            let held = anchors.into_iter().zip(lengths).filter(|it| it.1 < SLACK);
            held.map(move |(anchor, _)| [particle as u32, anchor])
        })
    }

    /// Pulls the wanted blocks of particles within their tethers, which are `scale` times as long.
    #[inline(always)]
    pub(crate) fn solve<S: Simd>(
        &self,
        simd: S,
        scale: f32,
        points: &mut [Point],
        is_wanted: &impl Fn(usize) -> bool,
    ) {
        assert!(self.blocks.len() * LANES <= points.len());
        let zero = f32x8::splat(simd, 0.0);
        for (index, block) in self.blocks.iter().enumerate() {
            if !is_wanted(index) {
                continue;
            }
            let rows = load_block(simd, &points.as_chunks().0[index]);
            let (mut position, inverse_mass) = Wide::from_rows(rows);
            let [first, second] = &block.particles;
            // SAFETY: anchors are particles, and `blocks` covers every one that is an anchor.
            let rows = unsafe { [gather(simd, points, first), gather(simd, points, second)] };
            let anchors = [Wide::from_rows(rows[0]).0, Wide::from_rows(rows[1]).0];
            // Pins that are pulled apart stretch their tethers too, or all the strain would
            // gather beside them.
            let span = anchors[1] - anchors[0];
            let spread = span.dot(span).sqrt() * f32x8::load_array_ref(simd, &block.values[2]);
            let scale = most(spread, f32x8::splat(simd, scale));
            for (&anchor, lengths) in anchors.iter().zip(&block.values) {
                let apart = anchor - position;
                let distance = (apart.dot(apart) + TINY).sqrt();
                let excess = distance - f32x8::load_array_ref(simd, lengths) * scale;
                let is_taut = excess.simd_gt(0.0) & inverse_mass.simd_gt(0.0);
                position = position + apart * (is_taut.select(excess, zero) / distance);
            }
            store_block(&mut points.as_chunks_mut().0[index], position.to_rows(inverse_mass));
        }
    }

    pub(crate) fn save(&self, writer: &mut Writer) {
        writer.value([self.pins_changed, self.just_edited, self.is_stale]);
        writer.list(self.blocks.iter().map(|block| (block.particles, block.values)));
        writer.slice(if self.sweep.is_running() { &self.sweep.ways } else { &[] });
        writer.list(self.sweep.front.as_slice().iter().map(|entry| entry.0));
    }

    /// Takes back what was saved of a cloth of `count` particles, or changes nothing.
    pub(crate) fn restore(&mut self, reader: &mut Reader, count: usize) -> Result<()> {
        let flags = reader.value()?;
        let blocks = reader.list(|(anchors, _): &([[Doubled; LANES]; 2], _)| {
            anchors.as_flattened().iter().all(|anchor| anchor.is_below(count))
        })?;
        let ways =
            reader.list(|both: &[Way; 2]| both.iter().all(|it| (it.anchor as usize) < count))?;
        let front = reader.list(|&entry: &u64| (entry as u32 as usize) < 2 * ways.len())?;
        require(blocks.len() <= count.div_ceil(LANES) && ways.len() <= count)?;
        [self.pins_changed, self.just_edited, self.is_stale] = flags;
        self.blocks.clear();
        self.blocks.extend(blocks.iter().map(|(particles, values)| Batch { particles, values }));
        ways.refill(&mut self.sweep.ways);
        self.sweep.front.clear();
        front.iter().for_each(|entry| self.sweep.front.push(Reverse(entry)));
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.blocks) + self.sweep.bytes()
    }
}

fn untethered() -> Batch<2, 3> {
    Batch::splat(([0; 2], [SLACK, SLACK, 0.0]))
}
