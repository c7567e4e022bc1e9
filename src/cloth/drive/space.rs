//! The cloth's own space, and what its motion through the world does to the cloth.

use super::clock::Timing;
use super::jumps::Continuity;
use crate::Result;
use crate::cloth::options::ClothOptions;
use crate::error::ensure;
use crate::geometry::Transform;
use crate::record::{Reader, Writer, record, require};
use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};

/// Faster turning than this, in radians a second, is felt as this.
const MAX_SPIN: f64 = 60.0;
/// Across the whole world in the shortest time is slower than this.
const MAX_VELOCITY: f64 = 1e21;

/// A rigid velocity, in the world.
#[derive(Clone, Copy, Default)]
pub(crate) struct Twist {
    pub(crate) velocity: DVec3,
    pub(crate) spin: DVec3,
}
record!(Twist: velocity, spin);

#[derive(Clone, Copy)]
pub(crate) struct Space {
    /// Where the solver last saw it.
    pub(crate) seen: Transform,
    /// Where the host has it.
    pub(crate) to: Transform,
    /// In the latest frame that was no jump, and in the latest frame.
    pub(crate) twists: [Twist; 2],
    pub(crate) knows_velocity: bool,
    /// Whether the host has said that the way to `to` is a jump.
    pub(crate) is_teleported: bool,
}

/// The part of the space's motion that the cloth feels during one step, in its own space.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Motion {
    pub(crate) velocity: Vec3,
    pub(crate) acceleration: Vec3,
    pub(crate) spin: Vec3,
    pub(crate) spin_up: Vec3,
}

impl Default for Space {
    fn default() -> Self {
        Self::at(Transform::IDENTITY)
    }
}

impl Space {
    /// At a velocity that is not known yet.
    pub(crate) fn at(to: Transform) -> Self {
        let twists = Default::default();
        Self { seen: to, to, twists, knows_velocity: false, is_teleported: true }
    }

    /// Takes the nearest exactly rigid transform, if the given one is rigid but for rounding.
    pub(crate) fn set(&mut self, transform: &Transform) -> Result<()> {
        let linear = transform.linear();
        ensure!(
            is_rigid(linear),
            "the transform scales, shears or mirrors; a cloth's may only turn and move"
        );
        let exact = DMat3::from_quat(DQuat::from_mat3(&linear).normalize());
        self.to = Transform::new(exact, transform.translation())?;
        Ok(())
    }

    /// Where the cloth lies in the world: a move waits for the next step, but a teleport does not.
    pub(crate) fn placed(&self) -> Transform {
        if self.is_teleported { self.to } else { self.seen }
    }

    /// A vector of the world, in the cloth's space.
    fn local(&self, vector: DVec3) -> Vec3 {
        (self.to.linear().transpose() * vector).as_vec3()
    }

    /// Moves on to `to`. Also gives how far the `corners` of the cloth jumped, if they did.
    pub(crate) fn advance(
        &mut self,
        timing: &Timing,
        options: &ClothOptions,
        corners: &[DVec3; 8],
    ) -> (Motion, Option<f64>) {
        let settings = &options.settings;
        let turn = self.to.linear() * self.seen.linear().transpose();
        let way = self.to.translation() - self.seen.translation();
        let mut measured = Twist { velocity: way / timing.elapsed, spin: DVec3::ZERO };
        if self.to.linear() != self.seen.linear() {
            let turn = DQuat::from_mat3(&turn);
            measured.spin =
                if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() / timing.elapsed;
        }
        measured.velocity = measured.velocity.clamp_length_max(MAX_VELOCITY);
        let most = |at_corner: &dyn Fn(DVec3) -> DVec3| {
            corners.iter().map(|&corner| at_corner(corner).length()).fold(0.0, f64::max)
        };
        let changes = self.twists.map(|Twist { velocity, spin }| {
            most(&|it| {
                measured.velocity - velocity + (measured.spin - spin).cross(self.to.linear() * it)
            })
        });
        let continuity = match self.is_teleported {
            true => Continuity::Jumped,
            false => Continuity::judge(self.knows_velocity, changes, options.jump_limit()),
        };
        let last = self.twists[0];
        // Through a jump the cloth keeps the motion that it had in its own space.
        let kept = Twist { velocity: turn * last.velocity, spin: turn * last.spin };
        let [before, now] = match continuity {
            Continuity::Smooth => [last, measured],
            Continuity::Launched => [measured; 2],
            Continuity::Jumped => [kept; 2],
        };
        let [spin_before, spin] = [before, now].map(|it| it.spin.clamp_length_max(MAX_SPIN));
        let acceleration = (now.velocity - before.velocity) / timing.simulated;
        let motion = Motion {
            velocity: self.local(now.velocity) * settings.linear_inertia,
            acceleration: self.local(acceleration) * settings.linear_inertia,
            spin: self.local(spin) * settings.angular_inertia,
            spin_up: self.local((spin - spin_before) / timing.simulated) * settings.angular_inertia,
        };
        let has_jumped = continuity == Continuity::Jumped;
        let distance = has_jumped.then(|| most(&|it| self.to.apply(it) - self.seen.apply(it)));
        self.twists = [now, if self.is_teleported { now } else { measured }];
        (self.seen, self.knows_velocity, self.is_teleported) = (self.to, !has_jumped, false);
        (motion, distance)
    }

    pub(crate) fn save(&self, writer: &mut Writer) {
        let affine = |it: Transform| DAffine3::from_mat3_translation(it.linear(), it.translation());
        writer.value([self.seen, self.to].map(affine));
        writer.value((self.twists, [self.knows_velocity, self.is_teleported]));
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self> {
        let [seen, to] = reader.value::<[DAffine3; 2]>()?.map(|it| {
            require(is_rigid(it.matrix3))?;
            Transform::new(it.matrix3, it.translation)
        });
        let (twists, [knows_velocity, is_teleported]): ([Twist; 2], _) = reader.value()?;
        let fits = |vector: DVec3| vector.length() <= 2.0 * MAX_VELOCITY;
        require(twists.iter().all(|twist| fits(twist.velocity) && fits(twist.spin)))?;
        Ok(Self { seen: seen?, to: to?, twists, knows_velocity, is_teleported })
    }
}

fn is_rigid(linear: DMat3) -> bool {
    (linear.transpose() * linear).abs_diff_eq(DMat3::IDENTITY, 1e-3) && linear.determinant() > 0.0
}
