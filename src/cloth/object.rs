//! A cloth's parts, and how a change to one reaches the others.

use super::collision::{Collision, Overlap, Work};
use super::drive::Drive;
use super::options::ClothOptions;
use super::particles::{Paint, Particle, Particles, Places};
use super::room::SKIN_BYTES;
use super::solver::{Makeup, Solver};
use super::surface::Surface;
use super::ties::Ties;
use crate::Result;
use crate::geometry::{Aabb, Transform};
use crate::mesh::Winding;
use glam::Vec3;

/// A piece of cloth, or several. Numbers of particles, vertices and triangles never change: edits
/// append new ones, and leave removed ones in place.
#[derive(Clone)]
pub struct Cloth {
    pub(super) options: ClothOptions,
    pub(super) surface: Surface,
    pub(super) particles: Particles,
    /// What the host moves, and when.
    pub(super) drive: Drive,
    /// These two follow from the parts above: see [`Self::changed`].
    pub(super) solver: Solver,
    pub(super) collision: Collision,
    pub(super) ties: Ties,
    pub(super) scratch: super::normals::Scratch,
}

/// What was done to a cloth's options, surface, particles or drive.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    /// Only a force or a target.
    Forces,
    /// Particles were put elsewhere.
    Places,
    /// The material, the substep rate, paint or the skin: all particles are concerned.
    Makeup,
    /// These particles were pinned or let go.
    Pins(&'a [u32]),
    /// These particles gained or lost triangles.
    Triangles(&'a [u32]),
    /// The stitches from this one on are new.
    Stitches(usize),
    /// Elements of all kinds were appended.
    Everything,
}

impl std::fmt::Debug for Cloth {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cloth").field("particles", &self.particles.len()).finish_non_exhaustive()
    }
}

impl Cloth {
    pub(super) fn empty(options: ClothOptions, winding: Winding) -> Self {
        Self {
            options,
            surface: Surface::new(winding),
            particles: Particles::default(),
            drive: Drive::default(),
            solver: Solver::default(),
            collision: Collision::default(),
            ties: Ties::default(),
            scratch: Default::default(),
        }
    }

    /// Makes room for so many more elements.
    pub(super) fn reserve(&mut self, [particles, vertices, triangles]: [usize; 3]) -> Result<()> {
        self.surface.reserve(particles, vertices, triangles)?;
        self.particles.reserve(particles)
    }

    /// Appends a particle without triangles, and gives its number.
    pub(super) fn add_particle(&mut self, data: Particle, places: Places) -> u32 {
        self.particles.push(data, places);
        self.surface.add_particle()
    }

    /// Brings all that follows from a change up to date. Every call that makes one ends here.
    pub(super) fn changed(&mut self, change: Change) {
        let Self { options, surface, particles, drive, solver, collision, scratch, .. } = self;
        drive.clock.wake();
        let touched = match change {
            Change::Forces => return,
            Change::Places => return collision.forget_contacts(),
            Change::Stitches(first) => {
                surface.index_stitches(first);
                surface.version += 1;
                solver.tethers.surface_changed();
                let makeup = Makeup { surface, particles, options };
                return solver.constraints.restitch(&makeup, first);
            }
            Change::Pins(touched) | Change::Triangles(touched) => Some(touched),
            Change::Makeup | Change::Everything => None,
        };
        match change {
            Change::Triangles(_) => {
                surface.update_back_faces();
                surface.version += 1;
                solver.tethers.surface_changed();
            }
            Change::Everything => surface.index_stitches(0),
            _ => {}
        }
        let mut holds_changed = false;
        let mut update_hold = |at: u32| {
            let data = &mut particles.data[at as usize];
            let rides = drive.skin.is_some() && data.painted(Paint::MaxDistance) == 0.0;
            holds_changed |= data.is_held != (data.is_pinned || rides);
            data.is_held = data.is_pinned || rides;
        };
        match touched {
            Some(touched) => touched.iter().copied().for_each(update_hold),
            None => (0..surface.particle_count() as u32).for_each(&mut update_hold),
        }
        solver.tethers.pins_changed |= holds_changed && !matches!(change, Change::Triangles(_));
        drive.follow(surface, particles);
        solver.repair(surface, particles, options, touched);
        if let Change::Everything = change {
            // With these taken now, neither the first step nor the first read passes a limit.
            solver.finish_building(particles.current.capacity(), options);
            scratch.reserve(particles.current.capacity(), surface.vertices.capacity());
        }
    }

    /// What it was made with, and the latest material and settings.
    pub fn options(&self) -> &ClothOptions {
        &self.options
    }

    /// Particles, counting those that have no triangle.
    pub fn particle_count(&self) -> usize {
        self.particles.len()
    }

    /// Render vertices.
    pub fn vertex_count(&self) -> usize {
        self.surface.vertices.len()
    }

    /// A number that grows whenever triangles, vertices or stitches change.
    pub fn topology_version(&self) -> u64 {
        self.surface.version()
    }

    /// The winding of the mesh that it was made from.
    pub(crate) fn winding(&self) -> Winding {
        self.surface.winding
    }

    /// What takes the cloth's own space, in which all its positions are, to the world.
    pub fn transform(&self) -> Transform {
        self.drive.space.to
    }

    /// Whether the cloth is at rest, so that steps cost almost nothing.
    pub fn is_asleep(&self) -> bool {
        self.drive.clock.is_asleep()
    }

    /// What collision did in the latest step that ran a substep.
    pub fn work(&self) -> Work {
        self.collision.work
    }

    /// Each particle's position.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.particles.shown[..self.particles.len()].iter().map(|point| point.position)
    }

    /// Each particle's velocity within the cloth's space, in the mesh's units a second.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        let (Particles { current, previous, .. }, count) = (&self.particles, self.particles.len());
        let rate = self.options.settings.rate();
        let both = current[..count].iter().zip(previous);
        both.map(move |(now, before)| (now.position - before.position) * rate)
    }

    /// Each particle's mass in kilograms; zero for one that has no triangle.
    pub fn masses(&self) -> impl ExactSizeIterator<Item = f32> + Clone {
        self.particles.data.iter().map(|particle| particle.mass)
    }

    /// Whether each particle is pinned.
    pub(crate) fn pinned(&self) -> impl ExactSizeIterator<Item = bool> + Clone {
        self.particles.data.iter().map(|data| data.is_pinned)
    }

    /// The pinned particles, ascending.
    pub fn pins(&self) -> impl Iterator<Item = u32> + Clone {
        (0..).zip(self.pinned()).filter(|&(_, is_pinned)| is_pinned).map(|(particle, _)| particle)
    }

    /// The two particles of each stitch.
    pub fn stitches(&self) -> impl ExactSizeIterator<Item = [u32; 2]> + Clone {
        self.surface.stitches()
    }

    /// The box around the particles that have a triangle.
    pub fn bounds(&self) -> Aabb {
        let living = (0..).zip(self.positions()).filter(|&(at, _)| self.surface.is_alive(at));
        living.fold(Aabb::EMPTY, |bounds, (_, position)| bounds.including(position))
    }

    /// Each edge's particles, and the fraction by which it is longer than at rest.
    pub fn strains(&self) -> impl Iterator<Item = ([u32; 2], f32)> {
        let (edges, scale) = (self.solver.constraints.edges.iter(), self.drive.scale());
        edges.map(move |(_, (ends, [rest, ..]))| {
            (ends, self.particles.gap(ends) / (rest * scale).max(1e-15) - 1.0)
        })
    }

    /// Measures the cloth against its colliders as the latest step saw them, and against itself.
    /// It is for tools and tests: it allocates, and takes as long as many steps.
    pub fn overlap(&self) -> Result<Overlap> {
        self.collision.overlap(&self.surface, &self.particles)
    }

    /// How many constraints there are against stretch, and against bending.
    pub(crate) fn constraint_counts(&self) -> [usize; 2] {
        self.solver.constraints.counts()
    }

    /// What a skin like this cloth's holds for so many particles.
    pub(super) fn skin_bytes(&self, particles: usize) -> u64 {
        if self.drive.skin.is_some() { SKIN_BYTES * particles as u64 } else { 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.surface.bytes()
            + self.particles.bytes()
            + self.drive.bytes()
            + self.solver.bytes()
            + self.collision.bytes()
            + self.ties.bytes()
            + self.scratch.bytes()
    }
}
