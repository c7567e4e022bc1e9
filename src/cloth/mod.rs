//! Cloth that can be stepped, torn, cut and sewn.
//!
//! A cloth has particles, which move, and render vertices, which map onto them. Geometry is in the
//! cloth's own space and the mesh's unit; materials and settings are in SI units.
//!
//! ```
//! use kerf::cloth::{Cloth, ClothOptions, grid};
//! use kerf::glam::Vec3;
//!
//! let mut cloth = Cloth::new(&grid(Vec3::ZERO, Vec3::X, Vec3::Z, 8, 8)?, &ClothOptions::default())?;
//! cloth.pin(&[0, 7])?;
//! for _ in 0..120 {
//!     cloth.step(1.0 / 60.0)?;
//! }
//! assert!(cloth.bounds().min.y < -0.9);
//! # Ok::<(), kerf::Error>(())
//! ```

mod batches;
mod build;
mod collision;
mod constraints;
mod cut;
mod detail;
mod forces;
mod frame;
mod geodesics;
mod kernels;
mod normals;
mod options;
mod parts;
mod pick;
mod pins;
mod points;
mod render;
mod room;
mod seams;
mod sew;
mod skin;
mod space;
mod state;
mod step;
mod surface;
mod tethers;
mod weld;

pub use build::grid;
pub use collision::{Collider, Overlap};
pub use detail::Detail;
pub use options::{Bending, ClothOptions, Material, Settings};
pub use pick::ClothHit;
pub use render::ClothVertex;
pub(crate) use render::Shading;
pub(crate) use room::Room;
pub use skin::SkinWeights;

use crate::Result;
use crate::error::ensure;
use crate::geometry::Aabb;
use crate::memory::heap_bytes;
use crate::mesh::Winding;
use glam::Vec3;
use points::Point;

/// A painted distance that never limits anything, and whose square is still finite.
const UNLIMITED: f32 = 1e15;
/// What may be painted as a factor on mass.
const MASS_FACTORS: std::ops::RangeInclusive<f32> = 1e-6..=1e6;

/// What an artist can paint on a cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// A factor on the material's density. It starts at 1.
    Mass,
    /// A factor on the stiffness against stretch. It starts at 1.
    Stretch,
    /// A factor on the stiffness against bending. It starts at 1.
    Bend,
    /// How far a particle may stray from its skinned position, in the mesh's unit. At zero it
    /// rides the skin, and anchors tethers. It starts without a limit.
    MaxDistance,
    /// How far a particle may sink behind its skinned position, against the normal, in the mesh's
    /// unit. It starts without a limit.
    Backstop,
}

/// What the solver does not need in its inner loops.
#[derive(Clone, Copy)]
struct Particle {
    /// Where a reset puts it.
    start: Vec3,
    mass: f32,
    paints: [f32; 5],
    is_pinned: bool,
}

impl Particle {
    fn at(start: Vec3) -> Self {
        Self { start, mass: 0.0, paints: [1.0, 1.0, 1.0, UNLIMITED, UNLIMITED], is_pinned: false }
    }

    fn painted(&self, property: Paint) -> f32 {
        self.paints[property as usize]
    }
}

/// A piece of cloth, or several. Numbers of particles, vertices and triangles never change: edits
/// append new ones, and leave removed ones in place.
#[derive(Clone)]
pub struct Cloth {
    options: ClothOptions,
    pub(crate) winding: Winding,
    pub(crate) room: Room,
    /// The latest batch that listed this cloth.
    pub(crate) batch_mark: u64,
    surface: surface::Surface,
    particles: Vec<Particle>,
    current: Vec<Point>,
    /// A substep ago. The difference is the velocity.
    previous: Vec<Point>,
    step_start: Vec<Point>,
    air_normals: Vec<Point>,
    constraints: constraints::Constraints,
    tethers: tethers::Tethers,
    skin: Option<skin::Skin>,
    moves: Vec<pins::Move>,
    drags: Vec<pins::Drag>,
    space: space::Space,
    clock: step::Clock,
    collision: collision::Collision,
    scratch: render::Scratch,
}

impl std::fmt::Debug for Cloth {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cloth").field("particles", &self.particles.len()).finish_non_exhaustive()
    }
}

impl Cloth {
    /// What it was made with, and the latest material and settings.
    pub fn options(&self) -> &ClothOptions {
        &self.options
    }

    /// Changes the fabric.
    pub fn set_material(&mut self, material: &Material) -> Result<()> {
        material.check()?;
        let old = std::mem::replace(&mut self.options.material, *material);
        let elastic = |it: &Material| [it.density, it.stretch_compliance, it.bend_compliance];
        if elastic(&old) != elastic(material) {
            self.repair_all();
        } else if old != *material {
            self.wake();
        }
        Ok(())
    }

    /// Changes the settings. It is cheap, unless the substep rate changes.
    pub fn set_settings(&mut self, settings: &Settings) -> Result<()> {
        settings.check()?;
        let old = std::mem::replace(&mut self.options.settings, *settings);
        if old.substep_rate != settings.substep_rate {
            let ratio = old.substep_rate / settings.substep_rate;
            for (previous, now) in self.previous.iter_mut().zip(&self.current) {
                previous.position = now.position - (now.position - previous.position) * ratio;
            }
            self.clock.owed = 0.0;
            self.repair_all();
        } else if old != *settings {
            self.wake();
        }
        Ok(())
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

    /// Each particle's position.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.current[..self.particles.len()].iter().map(|point| point.position)
    }

    /// Each particle's velocity within the cloth's space, in the mesh's units a second.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        let rate = self.options.settings.substep_rate;
        self.positions()
            .zip(&self.previous)
            .map(move |(now, before)| (now - before.position) * rate)
    }

    /// Each particle's mass in kilograms; zero for one that has no triangle.
    pub fn masses(&self) -> impl ExactSizeIterator<Item = f32> + Clone {
        self.particles.iter().map(|particle| particle.mass)
    }

    /// The box around the particles that have a triangle.
    pub fn bounds(&self) -> Aabb {
        let living = (0..).zip(self.positions()).filter(|&(at, _)| self.surface.is_alive(at));
        living.fold(Aabb::EMPTY, |bounds, (_, position)| bounds.including(position))
    }

    /// Each edge's particles, and the fraction by which it is longer than at rest.
    pub fn strains(&self) -> impl Iterator<Item = ([u32; 2], f32)> {
        let edges = self.constraints.edges.iter();
        edges.map(|(_, (ends, [rest, ..]))| (ends, self.gap(ends) / rest.max(1e-15) - 1.0))
    }

    /// How many constraints there are against stretch, and against bending.
    pub(crate) fn constraint_counts(&self) -> [usize; 2] {
        [
            self.constraints.edges.len() + self.constraints.braces.len(),
            self.constraints.bend_count(),
        ]
    }

    pub(crate) fn bytes(&self) -> usize {
        let points = [&self.current, &self.previous, &self.step_start, &self.air_normals];
        size_of::<Self>()
            + points.map(heap_bytes).iter().sum::<usize>()
            + heap_bytes(&self.particles)
            + heap_bytes(&self.moves)
            + heap_bytes(&self.drags)
            + self.surface.bytes()
            + self.constraints.bytes()
            + self.tethers.bytes()
            + self.skin.as_ref().map_or(0, skin::Skin::bytes)
            + self.collision.bytes()
            + self.scratch.bytes()
    }

    /// The particles where a reset without a skeleton puts them.
    fn starting_points(&self) -> Vec<Point> {
        let mut points = self.current.clone();
        points
            .iter_mut()
            .zip(&self.particles)
            .for_each(|(point, data)| point.position = data.start);
        points
    }

    /// Records that triangles or stitches changed.
    fn note_edit(&mut self) {
        self.surface.version += 1;
        self.wake();
    }

    fn check_particle(&self, particle: u32) -> Result<()> {
        let count = self.particles.len();
        ensure!(
            (particle as usize) < count,
            "particle is {particle}, out of range for {count} particles"
        );
        Ok(())
    }

    fn check_particles(&self, particles: &[u32], name: &str) -> Result<()> {
        self.check_each(particles.iter().copied(), name)
    }

    fn check_each(&self, particles: impl Iterator<Item = u32>, name: &str) -> Result<()> {
        let count = self.particles.len();
        for (index, particle) in particles.enumerate() {
            let fits = (particle as usize) < count;
            ensure!(fits, "{name}[{index}] is {particle}, out of range for {count} particles");
        }
        Ok(())
    }

    fn check_living(&self, particles: &[u32], name: &str) -> Result<()> {
        self.check_particles(particles, name)?;
        for (index, &particle) in particles.iter().enumerate() {
            let is_alive = self.surface.is_alive(particle);
            ensure!(is_alive, "{name}[{index}] is {particle}, a particle that has no triangle");
        }
        Ok(())
    }
}
