//! A compound as a physics engine wants it.

use super::compound::Compound;
use crate::Result;
use crate::geometry::{MassProperties, Transform};
use crate::mesh::Pose;
use glam::{DAffine3, DMat3, DQuat, DVec3};

/// A compound's mass where it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidBody {
    /// Above zero.
    pub mass: f64,
    /// Of the solids, and of the sheets at their thickness.
    pub volume: f64,
    /// The centre of mass.
    pub center: DVec3,
    /// The inertia tensor about that, along the world's axes.
    pub inertia: DMat3,
    /// Its diagonal along the principal axes.
    pub principal_moments: DVec3,
    /// Takes X, Y and Z to those axes.
    pub principal_rotation: DQuat,
}

impl RigidBody {
    /// Its velocity as a piece of a body that spins about `pivot`, which moves at `velocity`.
    pub fn velocity(&self, pivot: DVec3, velocity: DVec3, angular_velocity: DVec3) -> DVec3 {
        velocity + angular_velocity.cross(self.center - pivot)
    }
}

impl Compound {
    /// Weighs it in a pose, and then under a transform.
    pub fn rigid_body(
        &self,
        pose: Option<&Pose>,
        transform: Option<&Transform>,
    ) -> Result<RigidBody> {
        let mut shape =
            pose.map_or_else(|| self.mesh.try_mass_properties(), |it| self.mesh.mass_in(it))?;
        if let Some(transform) = transform {
            shape = shape.transformed(&DAffine3::from_mat3_translation(
                transform.linear(),
                transform.translation(),
            ));
        }
        let (MassProperties { volume, center, inertia, .. }, density) =
            (shape, self.makeup.density);
        let mass = density.value
            * if density.is_bound { self.mesh.try_mass_properties()?.volume } else { volume };
        let (moments, principal_rotation) = shape.principal_axes();
        Ok(RigidBody {
            mass,
            volume,
            center,
            inertia: inertia / volume * mass,
            principal_moments: moments / volume * mass,
            principal_rotation,
        })
    }
}
