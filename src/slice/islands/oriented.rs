//! Oriented boxes, which part slanted planks, stalks and cards whose upright boxes overlap.

use super::shells::{Shells, Subset};
use crate::geometry::rank;
use glam::{Mat3, Vec3};

/// In lengths that are measured from one origin and scaled to at most 1.
#[derive(Clone, Copy)]
pub(super) struct OrientedBox {
    center: Vec3,
    /// Along the longest edge of the shell's largest triangle, across it, and along its normal.
    axes: [Vec3; 3],
    half_sides: Vec3,
}

impl OrientedBox {
    pub(super) fn around(shells: &Shells, shell: u32, origin: Vec3, unit: f32) -> Self {
        let scaled =
            |[a, b, c]: [Vec3; 3]| [(a - origin) * unit, (b - origin) * unit, (c - origin) * unit];
        let triangles = || shells.corners_of(shell, Subset::All).map(scaled);
        let (mut most, mut edges) = (0.0, [Vec3::X, Vec3::Y, Vec3::ZERO]);
        triangles().for_each(|[a, b, c]| {
            let area = (b - a).cross(c - a).length_squared();
            if area > most {
                (most, edges) = (area, [b - a, c - b, a - c]);
            }
        });
        // In `f64` the axes come out at right angles even for a needle.
        let mut edges = edges.map(|edge| edge.as_dvec3());
        edges.sort_by_cached_key(|it| !rank(it.length_squared()));
        let along = edges[0].normalize();
        let normal = edges[0].cross(edges[1]).try_normalize();
        let normal = normal.unwrap_or_else(|| along.any_orthonormal_vector());
        let axes = [along, normal.cross(along), normal].map(|axis| axis.as_vec3());

        let from_box = Mat3::from_cols(axes[0], axes[1], axes[2]);
        let (to_box, mut low, mut high) = (from_box.transpose(), Vec3::MAX, Vec3::MIN);
        triangles().for_each(|[a, b, c]| {
            let (a, b, c) = (to_box * a, to_box * b, to_box * c);
            (low, high) = (low.min(a.min(b).min(c)), high.max(a.max(b).max(c)));
        });
        Self { center: from_box * ((low + high) * 0.5), axes, half_sides: (high - low) * 0.5 }
    }

    /// Whether they are surely more than `gap` apart. Of the fifteen axes that could show it,
    /// one nearly always does for two stalks, and two for two cards.
    pub(super) fn is_apart_from(&self, other: &Self, gap: f32) -> bool {
        let parts = |axis: Vec3| {
            let reach = self.reach_along(axis) + other.reach_along(axis);
            // No axis is longer than 1, so this asks for the gap or more.
            (other.center - self.center).dot(axis).abs() > reach + gap
        };
        parts(self.axes[0].cross(other.axes[0])) || parts(self.axes[2]) || parts(other.axes[2])
    }

    #[inline]
    fn reach_along(&self, axis: Vec3) -> f32 {
        let [x, y, z] = self.axes;
        Vec3::new(x.dot(axis), y.dot(axis), z.dot(axis)).abs().dot(self.half_sides)
    }
}
