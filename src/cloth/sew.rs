//! Stitches, which pull two particles together.

use super::Cloth;
use super::kernels::Springs;
use super::options::check_range;
use super::room::STITCH_BYTES;
use super::surface::{NONE, Stitch};
use crate::Result;
use crate::memory::{try_collect, try_grow};
use std::collections::BTreeSet;

impl Cloth {
    /// The two particles of each stitch.
    pub fn stitches(&self) -> impl ExactSizeIterator<Item = [u32; 2]> + Clone {
        self.surface.stitches()
    }

    /// Joins each pair by a stitch that pulls shut at `speed`, in m/s. A pair that is already sewn,
    /// or is one particle twice, is skipped.
    pub fn sew(&mut self, pairs: &[[u32; 2]], speed: f32) -> Result<()> {
        self.check_living(pairs.as_flattened(), "pairs")?;
        check_range(speed, 1e-6..=1e6, "speed")?;
        let ordered = pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]);
        let mut pairs = try_collect(pairs.len(), ordered)?;
        pairs.sort_unstable();
        pairs.dedup();
        let firsts = pairs.chunk_by(|a, b| a[0] == b[0]).map(|run| run[0][0]);
        let numbers = firsts.flat_map(|first| self.surface.stitches_at(first));
        let sewn: BTreeSet<_> = numbers.map(|at| self.surface.stitches[at as usize].ends).collect();
        pairs.retain(|ends| ends[0] != ends[1] && !sewn.contains(ends));
        self.room.admit(STITCH_BYTES * pairs.len() as u64)?;
        try_grow(&mut self.surface.stitches, pairs.len())?;
        let (first, speed) = (self.surface.stitches.len(), speed * self.options.units_per_meter);
        for &ends in &pairs {
            // It counts as open until a step has pulled on it.
            let length = self.gap(ends).max(f32::MIN_POSITIVE);
            self.surface.stitches.push(Stitch { ends, length, speed });
            self.refresh_stitch(self.surface.stitches.len() as u32 - 1);
        }
        if !pairs.is_empty() {
            self.surface.index_stitches(first);
            self.note_edit();
        }
        Ok(())
    }

    /// Takes out every stitch at these particles.
    pub fn unsew(&mut self, particles: &[u32]) -> Result<()> {
        self.check_particles(particles, "particles")?;
        self.drop_stitches_at(particles);
        Ok(())
    }

    pub(super) fn drop_stitches_at(&mut self, particles: &[u32]) {
        let distinct = BTreeSet::from_iter(particles.iter().copied());
        let numbers = Vec::from_iter(distinct.iter().flat_map(|&at| self.surface.stitches_at(at)));
        if !numbers.is_empty() {
            numbers
                .iter()
                .for_each(|&number| self.surface.stitches[number as usize].ends = [NONE; 2]);
            self.rebuild_stitches();
            self.tethers.surface_changed();
            self.note_edit();
        }
    }

    /// Drops the stitches that no longer join two living particles, and numbers the rest anew.
    pub(super) fn rebuild_stitches(&mut self) {
        let mut stitches = std::mem::take(&mut self.surface.stitches);
        let is_alive = |end: u32| self.surface.is_alive(end);
        stitches.retain(|&Stitch { ends: [a, b], .. }| a != b && is_alive(a) && is_alive(b));
        self.surface.stitches = stitches;
        self.surface.index_stitches(0);
        self.constraints.stitches = Springs::default();
        (0..self.surface.stitches.len() as u32).for_each(|number| self.refresh_stitch(number));
    }

    /// Shortens the open stitches by one substep's worth, and says whether any is still open.
    pub(super) fn pull_stitches(&mut self, seconds: f32) -> bool {
        let mut any_open = false;
        for number in 0..self.surface.stitches.len() {
            let Stitch { ends, length, speed } = self.surface.stitches[number];
            if length > 0.0 {
                // A thread only pulls: slack is taken in at once.
                let length = (length - speed * seconds).min(self.gap(ends)).max(0.0);
                self.surface.stitches[number].length = length;
                self.refresh_stitch(number as u32);
                any_open |= length > 0.0;
                self.tethers.is_stale |= length == 0.0;
            }
        }
        any_open
    }

    pub(super) fn reopen_stitches(&mut self) {
        for number in 0..self.surface.stitches.len() {
            self.surface.stitches[number].length = self.gap(self.surface.stitches[number].ends);
            self.refresh_stitch(number as u32);
        }
    }
}
