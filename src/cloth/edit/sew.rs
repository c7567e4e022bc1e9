//! Stitches, which pull two particles together.

use super::editor::Editor;
use crate::Result;
use crate::cloth::object::Change;
use crate::cloth::options::check_range;
use crate::cloth::room::STITCH_BYTES;
use crate::cloth::surface::{NONE, Stitch};
use crate::memory::{try_collect, try_grow};
use std::collections::BTreeSet;

impl Editor<'_> {
    pub(crate) fn sew(&mut self, pairs: &[[u32; 2]], speed: f32) -> Result<()> {
        self.cloth.surface.check_living(pairs.as_flattened(), "pairs")?;
        check_range(speed, 1e-6..=1e6, "speed")?;
        let ordered = pairs.iter().map(|&[a, b]| [a.min(b), a.max(b)]);
        let mut pairs = try_collect(pairs.len(), ordered)?;
        pairs.sort_unstable();
        pairs.dedup();
        let firsts = pairs.chunk_by(|a, b| a[0] == b[0]).map(|run| run[0][0]);
        let numbers = firsts.flat_map(|first| self.cloth.surface.stitches_at(first));
        let sewn: BTreeSet<_> =
            numbers.map(|at| self.cloth.surface.stitches[at as usize].ends).collect();
        pairs.retain(|ends| ends[0] != ends[1] && !sewn.contains(ends));
        self.room.admit(STITCH_BYTES * pairs.len() as u64)?;
        try_grow(&mut self.cloth.surface.stitches, pairs.len())?;
        let (first, speed) =
            (self.cloth.surface.stitches.len(), speed * self.cloth.options.units_per_meter);
        for &ends in &pairs {
            // It counts as open until a step has pulled on it.
            let length = self.cloth.particles.gap(ends).max(f32::MIN_POSITIVE);
            self.cloth.surface.stitches.push(Stitch { ends, length, speed });
        }
        if !pairs.is_empty() {
            self.cloth.changed(Change::Stitches(first));
        }
        Ok(())
    }

    pub(crate) fn unsew(&mut self, particles: &[u32]) -> Result<()> {
        self.cloth.surface.check_particles(particles, "particles")?;
        let ends = self.drop_stitches_at(particles);
        self.drop_loose_parts(ends.iter());
        Ok(())
    }

    /// Gives both ends of each stitch that it dropped.
    pub(super) fn drop_stitches_at(&mut self, particles: &[u32]) -> Vec<u32> {
        let distinct = BTreeSet::from_iter(particles.iter().copied());
        let surface = &mut self.cloth.surface;
        let numbers = BTreeSet::from_iter(distinct.iter().flat_map(|&at| surface.stitches_at(at)));
        let take = |at: u32| std::mem::replace(&mut surface.stitches[at as usize].ends, [NONE; 2]);
        let ends = Vec::from_iter(numbers.into_iter().flat_map(take));
        if !ends.is_empty() {
            self.rebuild_stitches();
        }
        ends
    }
}
