//! A physics engine's collision margin, in a hull's own space.

use crate::geometry::Transform;
use crate::record::record;
use glam::{DMat3, DVec3};

/// Margins this alike are the same: a body's transform changes by roundings as it turns.
const SAME_MARGIN: f64 = 1e-4;

/// A ball in the world, and so an ellipsoid in the hull's space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margin {
    /// `normal · (form * normal)` is the square of its reach along a unit normal.
    form: DMat3,
}
record!(Margin: form);

impl Margin {
    /// With a transform, `radius` is a distance in the world.
    pub(super) fn new(radius: f32, transform: Option<&Transform>) -> Self {
        let to_local = transform.map_or(DMat3::IDENTITY, |it| it.linear().inverse());
        let axes = to_local * f64::from(radius);
        Self { form: axes * axes.transpose() }
    }

    pub(super) fn along(&self, normal: DVec3) -> f64 {
        normal.dot(self.form * normal).max(0.0).sqrt()
    }

    /// At least its reach in any direction.
    pub(super) fn bound(&self) -> f64 {
        (self.form.x_axis.x + self.form.y_axis.y + self.form.z_axis.z).sqrt()
    }

    pub(super) fn is_sound(&self) -> bool {
        self.form.is_finite() && self.bound().is_finite()
    }

    pub(super) fn matches(&self, other: &Self) -> bool {
        self.form.abs_diff_eq(other.form, SAME_MARGIN * self.bound() * self.bound())
    }
}
