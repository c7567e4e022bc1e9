//! The cloth's own space, and what its motion through the world does to the cloth.

use super::{Cloth, Settings};
use crate::Result;
use crate::error::ensure;
use crate::geometry::Transform;
use glam::{DMat3, DQuat, DVec3, Vec3};

/// Faster turning than this, in radians a second, is felt as this.
const MAX_SPIN: f64 = 60.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Space {
    /// Where the latest substep ended.
    pub(super) from: Transform,
    /// Where the next step ends.
    pub(super) to: Transform,
    /// The host's seconds since `from`.
    pub(super) elapsed: f64,
    /// In the world, during the latest step.
    pub(super) velocity: DVec3,
    pub(super) spin: DVec3,
    /// After a teleport the next step's velocity is taken as it comes, with no jolt.
    pub(super) has_jumped: bool,
}

/// The part of the space's motion that the cloth feels during one step, in its own space.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Motion {
    pub(super) velocity: Vec3,
    pub(super) acceleration: Vec3,
    pub(super) spin: Vec3,
    pub(super) spin_up: Vec3,
}

impl Space {
    pub(super) fn at(transform: Transform) -> Self {
        let (velocity, spin) = (DVec3::ZERO, DVec3::ZERO);
        Self { from: transform, to: transform, elapsed: 0.0, velocity, spin, has_jumped: false }
    }

    /// A vector of the world, in the cloth's space.
    pub(super) fn local(&self, vector: DVec3) -> Vec3 {
        (self.to.linear().transpose() * vector).as_vec3()
    }

    /// Moves on to `to`, over a step that simulates `seconds`.
    pub(super) fn advance(&mut self, seconds: f64, settings: &Settings) -> Motion {
        let elapsed = self.elapsed.max(0.5 * seconds);
        let velocity = (self.to.translation() - self.from.translation()) / elapsed;
        let mut spin = DVec3::ZERO;
        if self.to.linear() != self.from.linear() {
            let turn = DQuat::from_mat3(&(self.to.linear() * self.from.linear().transpose()));
            let shortest = if turn.w < 0.0 { -turn } else { turn };
            spin = (shortest.to_scaled_axis() / elapsed).clamp_length_max(MAX_SPIN);
        }
        if self.has_jumped {
            (self.velocity, self.spin) = (velocity, spin);
        }
        let motion = Motion {
            velocity: self.local(velocity) * settings.linear_inertia,
            acceleration: self.local((velocity - self.velocity) / seconds)
                * settings.linear_inertia,
            spin: self.local(spin) * settings.angular_inertia,
            spin_up: self.local((spin - self.spin) / seconds) * settings.angular_inertia,
        };
        *self = Self { velocity, spin, ..Self::at(self.to) };
        motion
    }
}

pub(super) fn is_rigid(linear: DMat3) -> bool {
    (linear.transpose() * linear).abs_diff_eq(DMat3::IDENTITY, 1e-3) && linear.determinant() > 0.0
}

/// The nearest exactly rigid transform, if the given one is rigid but for rounding.
fn rigid(transform: &Transform) -> Result<Transform> {
    let linear = transform.linear();
    ensure!(
        is_rigid(linear),
        "the transform scales, shears or mirrors; a cloth's may only turn and move"
    );
    let exact = DMat3::from_quat(DQuat::from_mat3(&linear).normalize());
    Transform::new(exact, transform.translation())
}

impl Cloth {
    /// What takes the cloth's own space, in which all its positions are, to the world.
    pub fn transform(&self) -> Transform {
        self.space.to
    }

    /// Moves the cloth's space there during the next step; the settings say how much of that the
    /// cloth feels. It must be rigid. Before the first step this is a [`Self::teleport`].
    pub fn set_transform(&mut self, transform: &Transform) -> Result<()> {
        if self.clock.substeps == 0 {
            return self.teleport(transform);
        }
        self.space.to = rigid(transform)?;
        Ok(())
    }

    /// Moves the cloth's space there at once. The cloth keeps its shape and motion within it.
    pub fn teleport(&mut self, transform: &Transform) -> Result<()> {
        self.space = Space { has_jumped: self.clock.substeps != 0, ..Space::at(rigid(transform)?) };
        self.collision.forget_motion();
        self.wake();
        Ok(())
    }
}
