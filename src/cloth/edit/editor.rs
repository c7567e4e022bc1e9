//! What all edits share.

use crate::Result;
use crate::cloth::object::{Change, Cloth};
use crate::cloth::room::{PARTICLE_BYTES, Room};
use crate::cloth::solver::Makeup;
use crate::cloth::surface::{NONE, Stitch};

/// A cloth that is being edited, and how far it may grow.
pub(crate) struct Editor<'a> {
    pub(crate) cloth: &'a mut Cloth,
    pub(crate) room: Room,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(cloth: &'a mut Cloth, room: Room) -> Self {
        Self { cloth, room }
    }

    /// Refuses new particles that do not fit. Past the spare ones, the lists of them double.
    pub(super) fn admit_new_particles(&self, added: usize) -> Result<()> {
        let count = self.cloth.particle_count() + added;
        self.room.admit_particles(count as u64)?;
        if count <= self.cloth.particles.data.capacity() {
            return Ok(());
        }
        self.room.admit(PARTICLE_BYTES * count as u64 + self.cloth.skin_bytes(count))
    }

    /// A dead triangle is in no fan, where a repair would find it, so its constraints go now.
    pub(super) fn kill_triangle(&mut self, triangle: u32, touched: &mut Vec<u32>) {
        let Cloth { surface, particles, options, solver, .. } = &mut *self.cloth;
        if surface.triangles[triangle as usize].is_alive {
            touched.extend(surface.particles_from(3 * triangle));
            surface.kill_triangle(triangle);
            solver.refresh_triangle(&Makeup { surface, particles, options }, triangle);
        }
    }

    /// Drops the stitches that no longer join two living particles, and numbers the rest anew.
    pub(super) fn rebuild_stitches(&mut self) {
        let surface = &mut self.cloth.surface;
        let mut stitches = std::mem::take(&mut surface.stitches);
        let is_alive = |end: u32| end != NONE && surface.is_alive(end);
        stitches.retain(|&Stitch { ends: [a, b], .. }| a != b && is_alive(a) && is_alive(b));
        surface.stitches = stitches;
        self.cloth.changed(Change::Stitches(0));
    }

    /// Follows up a change to these particles' triangles. One that has none left loses its pin,
    /// its drag and its stitches.
    pub(super) fn finish_edit(&mut self, mut touched: Vec<u32>) {
        if touched.is_empty() {
            return;
        }
        touched.sort_unstable();
        touched.dedup();
        let Cloth { surface, particles, .. } = &mut *self.cloth;
        let mut loses_stitches = false;
        for &particle in touched.iter().filter(|&&particle| !surface.is_alive(particle)) {
            particles.data[particle as usize].is_pinned = false;
            particles.previous[particle as usize] = particles.current[particle as usize];
            loses_stitches |= surface.stitches_at(particle).next().is_some();
        }
        if loses_stitches {
            self.rebuild_stitches();
        }
        self.cloth.changed(Change::Triangles(&touched));
    }
}
