//! Spheres and capsules, which a transform may stretch.

use super::hits::{first_ahead, hit_on};
use crate::pick::placement::Placement;
use crate::pick::sweep::{line_in_capsule, line_in_sphere};
use crate::pick::{Hit, Ray};
use crate::spatial::closest::along_segment;
use glam::{DMat3, DVec3};

/// A capsule, or with equal ends a sphere.
#[derive(Clone, Copy)]
pub(in crate::pick) struct Round {
    pub(in crate::pick) ends: [DVec3; 2],
    pub(in crate::pick) radius: f64,
}

impl Round {
    /// Where the line through the origin enters and leaves it.
    fn span(&self, direction: DVec3) -> Option<[f64; 2]> {
        match self.ends {
            [from, to] if from == to => line_in_sphere(direction, from, self.radius),
            ends => line_in_capsule(direction, ends, self.radius),
        }
    }

    /// The way out from its axis to `point`, and how far along the axis that starts.
    fn outward(&self, point: DVec3) -> (DVec3, f64) {
        let along = along_segment(point, self.ends[0], self.ends[1]);
        (point - self.ends[0].lerp(self.ends[1], along), along)
    }

    pub(super) fn cross(&self, ray: &Ray, placement: &Placement) -> Option<Hit> {
        let (origin, direction) =
            (placement.to_local(ray.origin), placement.inverse * ray.direction);
        let seen = Self { ends: self.ends.map(|end| end - origin), ..*self };
        let (distance, is_back_face) = first_ahead(seen.span(direction)?)?;
        let normal = placement.inverse.transpose_mul_vec3(seen.outward(direction * distance).0);
        Some(hit_on(distance, ray.at(distance), normal, is_back_face))
    }

    /// An ellipsoid of matrix M, grown by a ball of radius r, is the common part of all the
    /// ellipsoids (1 + 1/k) M + (1 + k) r² I (Kurzhanski and Vályi's external approximation).
    /// So this bisects for the k whose ellipsoid is entered last. Without stretch, the first is it.
    pub(super) fn sweep(&self, ray: &Ray, placement: &Placement) -> Option<Hit> {
        let axes = placement.transform.linear() * self.radius;
        let shape = axes * axes.transpose();
        let ends = self.ends.map(|end| placement.relative_to(ray.origin, end));
        // A ball too small to matter would overflow the weights.
        let ball = ray.radius.max(1e-40);
        let mut low = self.radius / placement.extents_of_sphere(ball).length();
        let mut high = placement.extents_in_world(self.radius).length() / ball;
        let mut found = None;
        for _ in 0..48 {
            let k = (low * high).sqrt();
            let grown = shape * (1.0 + 1.0 / k) + DMat3::IDENTITY * ((1.0 + k) * ball * ball);
            let to_unit = cholesky(&grown).inverse();
            let unit = Self { ends: ends.map(|end| to_unit * end), radius: 1.0 };
            let direction = to_unit * ray.direction;
            let distance = unit.span(direction).filter(|span| span[1] >= 0.0)?[0].max(0.0);
            let (outward, along) = unit.outward(direction * distance);
            let normal = to_unit.transpose_mul_vec3(outward).normalize_or(-ray.direction);
            let reach = axes.transpose_mul_vec3(normal).length();
            found = Some((distance, ends[0].lerp(ends[1], along) + shape * normal / reach, normal));
            let tightest = reach / ball;
            if (tightest - k).abs() <= 1e-9 * k {
                break;
            }
            *(if tightest > k { &mut low } else { &mut high }) = k;
        }
        let (distance, point, normal) = found?;
        let is_inside = self.outward(placement.to_local(ray.origin)).0.length() < self.radius;
        Some(hit_on(distance, ray.origin + point, normal, is_inside))
    }
}

/// The lower triangular matrix whose product with its transpose is `matrix`.
fn cholesky(matrix: &DMat3) -> DMat3 {
    let x = matrix.x_axis / matrix.x_axis.x.sqrt();
    let y = (matrix.y_axis - x * x.y).with_x(0.0);
    let y = y / y.y.sqrt();
    DMat3::from_cols(x, y, DVec3::Z * (matrix.z_axis.z - x.z * x.z - y.z * y.z).sqrt())
}
