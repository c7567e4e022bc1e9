//! Finds the plane between two convex shapes, or the one that parts them with the least loss.
//!
//! Both are scaled about their centres until they just touch: their growth distance. That is a
//! ray cast on their Minkowski difference, done here by portal refinement. Any normal parts the
//! shapes once they are clipped, so a search that ends early is only less good, never wrong.

use super::point_set::PointSet;
use crate::geometry::Plane;
use crate::geometry::lanes::with_lanes;
use glam::DVec3;

/// Hulls of a few dozen vertices take about five.
const MAX_ITERATIONS: usize = 24;

/// Two shapes, seen along a normal that points from the first to the second.
#[derive(Clone, Copy)]
pub(super) struct Separation {
    normal: DVec3,
    /// The heights of their centres, the first below the second.
    centers: [f64; 2],
    /// How far each reaches from its centre towards the other.
    reaches: [f64; 2],
}

impl Separation {
    /// Ends as soon as the shapes overlap by no more than `tolerance`, which is above zero.
    pub(super) fn of(first: &PointSet, second: &PointSet, tolerance: f64) -> Self {
        let centers = [first.center, second.center].map(|center| center.as_dvec3());
        let ray = (centers[1] - centers[0]).normalize_or(DVec3::X);
        let along = |normal: DVec3| {
            let direction = normal.as_vec3();
            let ends = with_lanes!(simd => [first.support(simd, direction), second.support(simd, -direction)]);
            let [near, far] = ends.map(|end| end.as_dvec3());
            let reaches = [normal.dot(near).max(0.0), (-normal.dot(far)).max(0.0)];
            (
                Self { normal, centers: centers.map(|center| normal.dot(center)), reaches },
                near - far,
            )
        };
        // The portal is a triangle within the difference, through which the ray passes at
        // `weights`. It starts as a speck around the ray's origin.
        let (u, v) = ray.any_orthonormal_pair();
        let (mut portal, mut weights) = ([u, v, -u - v].map(|it| it * tolerance), [1.0 / 3.0; 3]);
        let (mut best, mut vertex) = along(ray);
        let mut normal = ray;
        for _ in 0..MAX_ITERATIONS {
            if best.overlap() <= tolerance || normal.dot(vertex - portal[0]) <= tolerance {
                break;
            }
            // As in the simplex method, the new vertex takes the place of the corner whose weight
            // runs out first, so the ray still passes through.
            let area = |a: DVec3, b: DVec3| (a - vertex).cross(b - vertex).dot(ray);
            let areas = [0, 1, 2].map(|at| area(portal[(at + 1) % 3], portal[(at + 2) % 3]));
            let shares = areas.map(|area| area / (areas[0] + areas[1] + areas[2]));
            let steps =
                (0..3).filter(|&at| shares[at] > 0.0).map(|at| (weights[at] / shares[at], at));
            let Some((step, leaving)) = steps.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            weights = [0, 1, 2].map(|at| (weights[at] - step * shares[at]).max(0.0));
            (portal[leaving], weights[leaving]) = (vertex, step);

            normal = (portal[1] - portal[0]).cross(portal[2] - portal[0]).normalize_or_zero();
            if normal.dot(ray) <= 0.0 {
                break;
            }
            let found;
            (found, vertex) = along(normal);
            // Less reach for each unit of the ray is better.
            if found.reach() * best.normal.dot(ray) < best.reach() * normal.dot(ray) {
                best = found;
            }
        }
        best
    }

    fn reach(&self) -> f64 {
        self.reaches[0] + self.reaches[1]
    }

    /// How far the shapes overlap along the normal; negative if there is a gap.
    pub(super) fn overlap(&self) -> f64 {
        self.reach() - (self.centers[1] - self.centers[0])
    }

    /// For each shape, the plane that touches it and faces the other.
    pub(super) fn supporting_planes(&self) -> [Plane; 2] {
        self.planes_at(self.centers[0] + self.reaches[0], self.centers[1] - self.reaches[1])
    }

    /// One plane, facing out of each shape. Both lose, or gain, the same share of their reach.
    pub(super) fn walls(&self) -> [Plane; 2] {
        let share = if self.reach() > 0.0 { self.reaches[0] / self.reach() } else { 0.5 };
        let level = self.centers[0] + share * (self.centers[1] - self.centers[0]);
        self.planes_at(level, level)
    }

    fn planes_at(&self, first: f64, second: f64) -> [Plane; 2] {
        [Plane::of_unit_normal(self.normal, first), Plane::of_unit_normal(-self.normal, -second)]
    }
}
