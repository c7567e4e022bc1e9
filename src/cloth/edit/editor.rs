//! What all edits share.

use crate::Result;
use crate::cloth::object::{Change, Cloth};
use crate::cloth::particles::{Paint, UNLIMITED};
use crate::cloth::room::{PARTICLE_BYTES, Room};
use crate::cloth::solver::Makeup;
use crate::cloth::surface::{NONE, Stitch};
use crate::spatial::DisjointSets;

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
        let mut unsewn = Vec::new();
        for &particle in touched.iter().filter(|&&particle| !surface.is_alive(particle)) {
            particles.data[particle as usize].is_pinned = false;
            particles.previous[particle as usize] = particles.current[particle as usize];
            let stitches = surface.stitches_at(particle);
            unsewn.extend(stitches.flat_map(|number| surface.stitches[number as usize].ends));
        }
        if !unsewn.is_empty() {
            self.rebuild_stitches();
        }
        self.cloth.changed(Change::Triangles(&touched));
        self.drop_loose_parts(touched.iter().chain(&unsewn));
    }

    /// Frees from the skin those parts of a dressed cloth that an edit at these particles has
    /// parted from their holds. Their limits would keep them hanging in the air.
    pub(super) fn drop_loose_parts<'p>(&mut self, edited: impl Iterator<Item = &'p u32> + Clone) {
        if !self.cloth.ties.is_dressed {
            return;
        }
        let (Cloth { surface, particles, .. }, mut sets) =
            (&mut *self.cloth, DisjointSets::default());
        let parts = surface.label_parts(&mut sets);
        let (mut is_held, mut is_loose) = (vec![false; parts.len()], vec![false; parts.len()]);
        for (data, &part) in particles.data.iter().zip(parts) {
            is_held[part as usize] |= data.is_held;
        }
        // A removed particle is a part of its own, so a hold that was removed counts here. A panel
        // that never had one hangs by its limits on purpose.
        let edited = edited.map(|&particle| parts[particle as usize] as usize);
        if !edited.clone().any(|part| is_held[part]) {
            return;
        }
        edited.for_each(|part| is_loose[part] = !is_held[part]);
        let is_freed = |&at: &u32| is_loose[parts[at as usize] as usize] && surface.is_alive(at);
        let freed = Vec::from_iter((0..parts.len() as u32).filter(is_freed));
        for &particle in &freed {
            let paints = &mut particles.data[particle as usize].paints;
            paints[Paint::MaxDistance as usize] = UNLIMITED;
            paints[Paint::Backstop as usize] = UNLIMITED;
            paints[Paint::Spring as usize] = 0.0;
        }
        if !freed.is_empty() {
            self.cloth.changed(Change::Pins(&freed));
        }
    }
}
