//! The axes along which an object is long, wide and thin.

use crate::Result;
use crate::geometry::rank;
use crate::mesh::Mesh;
use crate::spatial::closest::area_normal;
use glam::{DAffine3, DMat3, DVec3};

/// The cosine within which a face counts as a side of a pane.
const BROADSIDE: f64 = 0.94;

/// Coordinates along three square axes of the world, in its lengths.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its axes in the world, as columns.
    pub(super) axes: DMat3,
    /// From the mesh's own space.
    pub(super) from_local: DMat3,
    pub(super) to_local: DMat3,
    /// The mesh's box in it.
    pub(super) low: DVec3,
    pub(super) high: DVec3,
}

impl Frame {
    /// X is the mesh's longest axis, and Z its shortest.
    pub(super) fn of(mesh: &Mesh, to_world: DMat3) -> Result<Self> {
        let mass = mesh.try_mass_properties()?.transformed(&DAffine3::from_mat3(to_world));
        let principal = Self::along(DMat3::from_quat(mass.principal_axes().1), mesh, to_world);
        let mut order = [0, 1, 2];
        order.sort_by_cached_key(|&it| !rank(principal.size()[it]));
        let [long, _, thin] = order.map(|axis| principal.axes.col(axis));
        // Holes tilt the principal axes a little, but not the faces.
        let mut sum = DVec3::ZERO;
        for section in mesh.sections.iter().filter(|section| !section.is_cap) {
            for &triangle in &mesh.triangles[section.range()] {
                let normal = area_normal(mesh.corners(triangle).map(|it| to_world * it.as_dvec3()));
                let facing = normal.dot(thin);
                if facing * facing > BROADSIDE * BROADSIDE * normal.length_squared() {
                    sum += normal * facing.signum();
                }
            }
        }
        let thin = sum.normalize_or(thin);
        let long = long.reject_from_normalized(thin).normalize();
        Ok(Self::along(DMat3::from_cols(long, thin.cross(long), thin), mesh, to_world))
    }

    pub(super) fn along(axes: DMat3, mesh: &Mesh, to_world: DMat3) -> Self {
        let from_local = axes.transpose() * to_world;
        let (mut low, mut high) = (DVec3::MAX, DVec3::MIN);
        for (position, vertex) in mesh.positions.iter().zip(0..) {
            if mesh.unused.binary_search(&vertex).is_err() {
                let place = from_local * position.as_dvec3();
                (low, high) = (low.min(place), high.max(place));
            }
        }
        Self { axes, from_local, to_local: from_local.inverse(), low, high }
    }

    pub(super) fn size(&self) -> DVec3 {
        self.high - self.low
    }

    pub(super) fn middle(&self) -> DVec3 {
        (self.low + self.high) / 2.0
    }
}
