//! Moves and adds mass properties, and finds their principal axes.

use super::MassProperties;
use glam::{DAffine3, DMat3, DQuat, DVec3};
use std::ops::Add;

/// Jacobi's method converges quadratically, so a 3 by 3 matrix is diagonal well before these end.
const JACOBI_SWEEPS: usize = 8;
/// A product of inertia under this share of the moments is only rounding.
const NEGLIGIBLE_PRODUCT: f64 = 1e-12;

fn trace(matrix: &DMat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}

fn inertia_of(spread: DMat3) -> DMat3 {
    DMat3::IDENTITY * trace(&spread) - spread
}

impl MassProperties {
    /// The second moments about the centre, which unlike inertia follow a linear map.
    fn spread(&self) -> DMat3 {
        DMat3::IDENTITY * (trace(&self.inertia) / 2.0) - self.inertia
    }

    /// The same shape after any stretch, shear or mirror, still at a density of one. The area is
    /// exact only where the scale is even.
    #[must_use]
    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let (axes, scale) = (transform.matrix3, transform.matrix3.determinant().abs());
        // A shape that faces in counts as if it faced out.
        let factor = scale.copysign(self.volume);
        Self {
            volume: self.volume * factor,
            area: self.area * libm::cbrt(scale * scale),
            center: transform.transform_point3(self.center),
            inertia: inertia_of(axes * self.spread() * axes.transpose() * factor),
        }
    }

    /// The inertia as physics engines take it: its moments about three axes, and the rotation
    /// that takes X, Y and Z to those.
    pub fn principal_axes(&self) -> (DVec3, DQuat) {
        let (mut inertia, mut rotation) = (self.inertia, DQuat::IDENTITY);
        for axis in (0..3).cycle().take(3 * JACOBI_SWEEPS) {
            let (first, second) = ((axis + 1) % 3, (axis + 2) % 3);
            let product = inertia.col(first)[second];
            if product.abs() > NEGLIGIBLE_PRODUCT * trace(&inertia).abs() {
                let difference = inertia.col(first)[first] - inertia.col(second)[second];
                let angle = libm::atan(2.0 * product / difference) / 2.0;
                let step = DQuat::from_axis_angle(DVec3::AXES[axis], angle);
                let turn = DMat3::from_quat(step);
                (inertia, rotation) = (turn.transpose() * inertia * turn, rotation * step);
            }
        }
        (DVec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z), rotation.normalize())
    }
}

impl Add for MassProperties {
    type Output = Self;

    /// Both as one body, by the parallel axis theorem.
    fn add(self, other: Self) -> Self {
        let (volume, apart) = (self.volume + other.volume, other.center - self.center);
        if volume == 0.0 {
            return other;
        }
        let share = other.volume / volume;
        let shift = DMat3::from_cols(apart * apart.x, apart * apart.y, apart * apart.z);
        Self {
            volume,
            area: self.area + other.area,
            center: self.center + apart * share,
            inertia: self.inertia + other.inertia + inertia_of(shift * (self.volume * share)),
        }
    }
}
