//! The surface over which two members are bonded.

use crate::geometry::Moments;
use crate::record::record;
use crate::spatial::closest::area_normal;
use glam::{DMat3, DVec3, Vec3};

/// Eight directions in the section's plane find all four corners of any rectangle. Two more find
/// the ends of a socket.
const DIRECTIONS: [[f64; 3]; 10] = [
    [1.0, 0.0, 0.0],
    [1.0, 1.0, 0.0],
    [0.0, 1.0, 0.0],
    [-1.0, 1.0, 0.0],
    [-1.0, 0.0, 0.0],
    [-1.0, -1.0, 0.0],
    [0.0, -1.0, 0.0],
    [1.0, -1.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.0, 0.0, -1.0],
];

/// Under this share of the area the faces' normals have cancelled, as around a peg that passes
/// right through.
const CANCELLED: f64 = 1e-4;

/// In the world. It need not be flat, nor in one piece.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Section {
    pub(super) area: f64,
    pub(super) center: DVec3,
    /// The mean normal, from the first member to the second.
    pub(super) normal: DVec3,
    /// The second moments of area about the centre, as an inertia tensor.
    pub(super) moments: DMat3,
    /// The outermost points, from the centre. Stress peaks at one of them.
    pub(super) extremes: [Vec3; DIRECTIONS.len()],
}
record!(Section: area, center, normal, moments, extremes);

impl Section {
    /// Of triangles about `origin`. Giving them a slight `depth` keeps the moments of a sliver
    /// invertible. `apart` serves as the normal if the triangles have none in common.
    pub(super) fn of(
        triangles: &[[DVec3; 3]],
        origin: DVec3,
        depth: f64,
        apart: DVec3,
    ) -> Option<Self> {
        // Moments about a point of the section keep their digits however small it is.
        let (near, mut sums) = (triangles.first()?[0], Moments::default());
        let area = sums.add_plates(triangles.iter().map(|it| it.map(|at| at - near)), depth);
        let plate = sums.properties(near, area);
        let facing = triangles.iter().map(|&it| area_normal(it)).sum::<DVec3>() / 2.0;
        let facing = if facing.length() > CANCELLED * area { facing } else { apart };
        let normal = facing.normalize_or(DVec3::Y);
        let (u, v) = normal.any_orthonormal_pair();
        let extremes = DIRECTIONS.map(|[x, y, z]| {
            let direction = u * x + v * y + normal * z;
            let farther = |a: DVec3, &b: &DVec3| if (b - a).dot(direction) > 0.0 { b } else { a };
            (triangles.as_flattened().iter().fold(near, farther) - plate.center).as_vec3()
        });
        let (center, moments) = (origin + plate.center, plate.inertia / depth);
        Some(Self { area, center, normal, moments, extremes }).filter(Self::is_sound)
    }

    pub(super) fn is_sound(&self) -> bool {
        let are_finite = self.center.is_finite()
            && self.moments.is_finite()
            && self.extremes.iter().all(|it| it.is_finite());
        are_finite && (1e-100..=1e100).contains(&self.area) && self.normal.is_normalized()
    }

    /// The outermost points within its plane, from the centre, in order around it.
    pub(super) fn outline(&self) -> [DVec3; 8] {
        std::array::from_fn(|at| self.extremes[at].as_dvec3())
    }

    /// About the distance between its two farthest points.
    pub(super) fn length(&self) -> f64 {
        2.0 * self.extremes.iter().map(|it| it.as_dvec3().length()).fold(0.0, f64::max)
    }
}
