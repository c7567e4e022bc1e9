//! What a host sets between steps: the material, the settings, pins, drags, paint, the skin, the
//! transform and colliders.

use super::collision::Collider;
use super::drive::{Skin, SkinWeights, check_matrix};
use super::object::{Change, Cloth};
use super::options::{Material, Settings, check_amount, check_place, check_range, is_amount};
use super::particles::{MASS_FACTORS, Paint, UNLIMITED};
use super::room::{Room, SKIN_BYTES};
use super::ties::Ties;
use crate::Result;
use crate::error::{ensure, error};
use crate::geometry::Transform;
use crate::memory::{self, try_filled};
use glam::{Mat4, Vec3};

impl Cloth {
    /// Changes the fabric.
    pub fn set_material(&mut self, material: &Material) -> Result<()> {
        material.check()?;
        let old = std::mem::replace(&mut self.options.material, *material);
        let elastic = |it: &Material| [it.density, it.stretch_compliance, it.bend_compliance];
        if elastic(&old) != elastic(material) {
            self.changed(Change::Makeup);
        } else if old != *material {
            self.changed(Change::Forces);
        }
        Ok(())
    }

    /// Changes the settings. It is cheap, unless the substep rate changes.
    pub fn set_settings(&mut self, settings: &Settings) -> Result<()> {
        settings.check()?;
        self.apply_settings(&Settings { level: self.options.settings.level, ..*settings });
        Ok(())
    }

    pub(super) fn apply_settings(&mut self, settings: &Settings) {
        let old = std::mem::replace(&mut self.options.settings, *settings);
        if old.rate() != settings.rate() {
            let (ratio, particles) = (old.rate() / settings.rate(), &mut self.particles);
            for (previous, now) in particles.previous.iter_mut().zip(&particles.current) {
                previous.position = now.position - (now.position - previous.position) * ratio;
            }
            self.changed(Change::Makeup);
        } else if old != *settings {
            self.changed(Change::Forces);
        }
    }

    /// Keeps the cloth outside these colliders and no others, from the next step on.
    pub fn set_colliders(&mut self, colliders: &[Collider]) {
        self.collision.set_colliders(colliders);
    }

    /// Moves the cloth's space there during the next step; the settings say how much of that the
    /// cloth feels. It must be rigid. Before the first step this is a [`Self::teleport`].
    pub fn set_transform(&mut self, transform: &Transform) -> Result<()> {
        self.drive.space.set(transform)
    }

    /// Moves the cloth's space there at once. The cloth keeps its shape and motion within it.
    pub fn teleport(&mut self, transform: &Transform) -> Result<()> {
        self.drive.space.set(transform)?;
        self.drive.space.is_teleported = true;
        self.changed(Change::Forces);
        Ok(())
    }

    /// Puts every particle back where it started, at rest; on a skeleton, where the pose has it.
    /// Edits stay, drags end, and stitches pull shut again.
    pub fn reset(&mut self) {
        self.take_due_pose();
        self.drive.reset(&mut self.particles, self.options.units_per_meter);
        for stitch in &mut self.surface.stitches {
            stitch.length = self.particles.gap(stitch.ends);
        }
        self.solver.restart(&self.surface, &self.particles, &self.options);
        self.collision.forget_motion();
        self.changed(Change::Places);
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
        self.surface.check_particles(particles, "particles")?;
        self.ties.attachments.remove(particles);
        let mut changed = particles.to_vec();
        changed.retain(|&particle| {
            let data = &mut self.particles.data[particle as usize];
            std::mem::replace(&mut data.is_pinned, is_pinned) != is_pinned
        });
        if !changed.is_empty() {
            self.changed(Change::Pins(&changed));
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
        self.surface.check_each(moves.clone().map(|(particle, _)| particle), "particles")?;
        for (index, (_, to)) in moves.clone().enumerate() {
            check_place(to, format_args!("positions[{index}]"))?;
        }
        for (particle, to) in moves {
            let at = particle as usize;
            let is_new = match self.drive.pins.find(particle) {
                Some(pin) => std::mem::replace(&mut pin.to, to) != to,
                None => {
                    let from = self.particles.shown[at].position;
                    self.particles.set_places(at, self.particles.resting_at(to));
                    self.collision.forget_particle(at);
                    from != to
                }
            };
            if is_new {
                self.changed(Change::Forces);
            }
        }
        Ok(())
    }

    /// Pulls a particle towards `target` until it is released, by a spring of this compliance in
    /// m/N. Unlike a pin it gives way to tethers and colliders. Call again to move the target.
    pub fn drag(&mut self, particle: u32, target: Vec3, compliance: f32) -> Result<()> {
        self.surface.check_particle(particle)?;
        check_place(target, format_args!("target"))?;
        check_amount(compliance, "compliance")?;
        let from = self.particles.shown[particle as usize].position;
        if self.drive.pins.drag(particle, [from, target], compliance) {
            self.changed(Change::Forces);
        }
        Ok(())
    }

    /// Ends the drag of a particle, if it has one.
    pub fn release(&mut self, particle: u32) -> Result<()> {
        self.surface.check_particle(particle)?;
        if self.drive.pins.release(particle) {
            self.changed(Change::Forces);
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
                property != Paint::Mass || MASS_FACTORS.contains(&value),
                "values[{vertex}] is {value}; a factor on mass must be from 1e-6 to 1e6"
            );
        }
        let mut sums = try_filled((0.0, 0.0), self.particles.len())?;
        for (vertex, &value) in self.surface.vertices.iter().zip(values) {
            let (sum, count) = &mut sums[vertex.particle as usize];
            (*sum, *count) = (*sum + f64::from(value.min(UNLIMITED)), *count + 1.0);
        }
        for (particle, (sum, count)) in self.particles.data.iter_mut().zip(sums) {
            if count > 0.0 {
                particle.paints[property as usize] = (sum / count) as f32;
            }
        }
        self.changed(Change::Makeup);
        Ok(())
    }

    /// Binds the cloth to a skeleton; the mesh's positions are the bind pose. Paint
    /// [`Paint::MaxDistance`] and [`Paint::Backstop`] to say what that does. A backstop is a ball
    /// of `backstop_radius` metres behind the skinned position.
    pub fn bind_skin(&mut self, weights: &SkinWeights, backstop_radius: f32) -> Result<()> {
        self.bind_skin_within(&Room::UNLIMITED, weights, backstop_radius)
    }

    pub(crate) fn bind_skin_within(
        &mut self,
        room: &Room,
        weights: &SkinWeights,
        backstop_radius: f32,
    ) -> Result<()> {
        weights.check(self.vertex_count())?;
        check_range(backstop_radius, 0.0..=1e3, "backstop_radius")?;
        let count = self.particles.current.len();
        room.admit(SKIN_BYTES * count as u64 - self.skin_bytes(count))?;
        let backstop_radius = backstop_radius * self.options.units_per_meter;
        let skin = Skin::bind(&self.surface, &self.particles, weights, backstop_radius)?;
        memory::check()?;
        self.drive.skin = Some(skin);
        self.changed(Change::Makeup);
        Ok(())
    }

    /// Frees the cloth from its skeleton, and from the body that it was dressed on.
    pub fn unbind_skin(&mut self) {
        (self.drive.skin, self.ties.wearer, self.ties.is_dressed) = (None, None, false);
        self.ties.pose.clear();
        self.changed(Change::Makeup);
    }

    /// Gives the pose at the end of the next step: for each joint, the affine matrix from the bind
    /// pose to the cloth's space. The first pose is a teleport.
    pub fn set_pose(&mut self, matrices: &[Mat4]) -> Result<()> {
        self.set_pose_from(matrices.len(), |joint| matrices[joint])
    }

    pub(crate) fn set_pose_from(
        &mut self,
        count: usize,
        matrix: impl Fn(usize) -> Mat4,
    ) -> Result<()> {
        let no_skin = || error!(InvalidArgument, "the cloth is not bound to a skeleton");
        let skin = self.drive.skin.as_mut().ok_or_else(no_skin)?;
        let (joints, Ties { wearer, pose, is_pose_due, .. }) =
            (skin.joint_count as usize, &mut self.ties);
        let needed = if wearer.is_some() { joints.max(pose.len()) } else { joints };
        ensure!(count >= needed, "the pose has {count} matrices; the skin has {needed} joints");
        (0..needed).try_for_each(|joint| check_matrix(&matrix(joint), joint))?;
        // A culled cloth only keeps the pose, for when it comes back.
        let is_put_off = self.drive.blend.was_culled && joints <= pose.len();
        pose.iter_mut().zip(0..needed).for_each(|(kept, joint)| *kept = matrix(joint));
        *is_pose_due = [is_put_off, true];
        let set = || {
            if joints <= pose.len() { skin.set_pose(|at| &pose[at]) } else { skin.set_pose(matrix) }
        };
        if (!is_put_off).then(set) == Some(true) {
            self.changed(Change::Forces);
        }
        Ok(())
    }
}
