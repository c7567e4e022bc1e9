//! Pinning, moving, dragging and painting particles.

use super::options::{check_amount, check_place, is_amount};
use super::points::Point;
use super::{Cloth, Paint};
use crate::Result;
use crate::error::ensure;
use crate::memory::try_filled;
use glam::Vec3;

/// A particle's way during the next step.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) particle: u32,
    pub(super) from: Vec3,
    pub(super) to: Vec3,
}

impl Move {
    /// Exact at both ends, and constant when they are equal.
    pub(super) fn at(&self, fraction: f32) -> Vec3 {
        if fraction >= 1.0 { self.to } else { self.from + (self.to - self.from) * fraction }
    }
}

/// A spring from a particle to a moving target.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub(super) target: Move,
    pub(super) compliance: f32,
}

impl Drag {
    pub(super) fn pull(&self, fraction: f32, substep: f32, points: &mut [Point]) {
        let point = &mut points[self.target.particle as usize];
        if point.inverse_mass > 0.0 {
            let share = 1.0 / (1.0 + self.compliance / (substep * substep) / point.inverse_mass);
            point.position += (self.target.at(fraction) - point.position) * share;
        }
    }
}

impl Cloth {
    /// Whether the particle is pinned, or rides the skin.
    pub(super) fn is_held(&self, particle: u32) -> bool {
        let data = &self.particles[particle as usize];
        data.is_pinned || (self.skin.is_some() && data.painted(Paint::MaxDistance) == 0.0)
    }

    /// Whether each particle is pinned.
    pub(crate) fn pinned(&self) -> impl ExactSizeIterator<Item = bool> + Clone {
        self.particles.iter().map(|data| data.is_pinned)
    }

    /// The pinned particles, ascending.
    pub fn pins(&self) -> impl Iterator<Item = u32> + Clone {
        (0..).zip(self.pinned()).filter(|&(_, is_pinned)| is_pinned).map(|(particle, _)| particle)
    }

    /// Holds particles where they are in the cloth's space, until they are moved or unpinned.
    pub fn pin(&mut self, particles: &[u32]) -> Result<()> {
        self.set_pinned(particles, true)
    }

    /// Lets particles go, with the velocity that they had.
    pub fn unpin(&mut self, particles: &[u32]) -> Result<()> {
        self.set_pinned(particles, false)
    }

    pub(crate) fn set_pinned(&mut self, particles: &[u32], is_pinned: bool) -> Result<()> {
        self.check_particles(particles, "particles")?;
        let mut changed = particles.to_vec();
        changed.retain(|&particle| {
            std::mem::replace(&mut self.particles[particle as usize].is_pinned, is_pinned)
                != is_pinned
        });
        if !changed.is_empty() {
            self.moves.retain(|way| self.particles[way.particle as usize].is_pinned);
            self.tethers.pins_changed = true;
            self.repair(&changed);
        }
        Ok(())
    }

    /// Moves particles. A pinned one travels evenly during the next step, and arrives at its end.
    /// A free one is put there at once, at rest.
    pub fn move_particles(&mut self, particles: &[u32], positions: &[Vec3]) -> Result<()> {
        let (count, given) = (particles.len(), positions.len());
        ensure!(count == given, "there are {given} positions for {count} particles");
        self.move_each(particles.iter().copied().zip(positions.iter().copied()))
    }

    pub(crate) fn move_each(
        &mut self,
        moves: impl Iterator<Item = (u32, Vec3)> + Clone,
    ) -> Result<()> {
        self.check_each(moves.clone().map(|(particle, _)| particle), "particles")?;
        for (index, (_, to)) in moves.clone().enumerate() {
            check_place(to, format_args!("positions[{index}]"))?;
        }
        for (particle, to) in moves {
            // A host that moves pins and never steps must not fill the memory.
            if self.moves.len() > 2 * self.particles.len() {
                self.moves.reverse();
                self.moves.sort_by_key(|way| way.particle);
                self.moves.dedup_by_key(|way| way.particle);
            }
            let from = self.current[particle as usize].position;
            if self.particles[particle as usize].is_pinned {
                self.moves.push(Move { particle, from, to });
            } else {
                self.current[particle as usize].position = to;
                self.previous[particle as usize].position = to;
                self.collision.forget_layers();
            }
            if from != to {
                self.wake();
            }
        }
        Ok(())
    }

    /// Pulls a particle towards `target` until it is released, by a spring of this compliance in
    /// m/N. Unlike a pin it gives way to tethers and colliders. Call again to move the target.
    pub fn drag(&mut self, particle: u32, target: Vec3, compliance: f32) -> Result<()> {
        self.check_particle(particle)?;
        check_place(target, format_args!("target"))?;
        check_amount(compliance, "compliance")?;
        let from = self.current[particle as usize].position;
        match self.drags.iter_mut().find(|drag| drag.target.particle == particle) {
            Some(drag) if (drag.target.to, drag.compliance) == (target, compliance) => {
                return Ok(());
            }
            Some(drag) => (drag.target.to, drag.compliance) = (target, compliance),
            None => {
                self.drags.push(Drag { target: Move { particle, from, to: target }, compliance })
            }
        }
        self.wake();
        Ok(())
    }

    /// Ends the drag of a particle, if it has one.
    pub fn release(&mut self, particle: u32) -> Result<()> {
        self.check_particle(particle)?;
        if let Some(at) = self.drags.iter().position(|drag| drag.target.particle == particle) {
            self.drags.remove(at);
            self.wake();
        }
        Ok(())
    }

    /// Sets a property from one value for each render vertex. A particle takes the mean of its
    /// vertices' values.
    pub fn paint(&mut self, property: Paint, values: &[f32]) -> Result<()> {
        let (count, given) = (self.vertex_count(), values.len());
        ensure!(count == given, "there are {given} values for {count} vertices");
        for (vertex, &value) in values.iter().enumerate() {
            ensure!(
                is_amount(value),
                "values[{vertex}] is {value}; it must be finite and not negative"
            );
            ensure!(
                property != Paint::Mass || super::MASS_FACTORS.contains(&value),
                "values[{vertex}] is {value}; a factor on mass must be from 1e-6 to 1e6"
            );
        }
        let mut sums = try_filled((0.0, 0.0), self.particles.len())?;
        for (vertex, &value) in self.surface.vertices.iter().zip(values) {
            let (sum, count) = &mut sums[vertex.particle as usize];
            (*sum, *count) = (*sum + f64::from(value.min(super::UNLIMITED)), *count + 1.0);
        }
        for (particle, (sum, count)) in self.particles.iter_mut().zip(sums) {
            if count > 0.0 {
                particle.paints[property as usize] = (sum / count) as f32;
            }
        }
        self.tethers.pins_changed |= property == Paint::MaxDistance;
        self.air_normals.clear();
        self.refresh_skin_limits();
        self.repair_all();
        Ok(())
    }
}
