//! Volume integrals over a closed surface, summed from signed tetrahedra.

use glam::{DMat3, DVec3, Vec3};

/// What a rigid body needs, at a density of one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties {
    /// The enclosed volume; negative for a surface that faces in. Overlapping shells each count.
    pub volume: f64,
    /// The area of the surface.
    pub area: f64,
    /// The centre of mass, or the centre of the surface where there is no volume.
    pub center: DVec3,
    /// The inertia tensor about the centre of mass. Multiply by the density.
    pub inertia: DMat3,
}

impl MassProperties {
    /// Integrates over outward triangles. An `origin` near them keeps the sums precise.
    pub(crate) fn of_triangles(origin: Vec3, triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let origin = origin.as_dvec3();
        let (mut volume, mut area) = (0.0, 0.0);
        let [mut moment, mut area_moment, mut squares, mut products] = [DVec3::ZERO; 4];
        let next_axes = |p: DVec3| DVec3::new(p.y, p.z, p.x);
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3() - origin);
            let normal = (b - a).cross(c - a);
            let (six_volumes, two_areas, sum) = (a.dot(normal), normal.length(), a + b + c);
            volume += six_volumes;
            area += two_areas;
            moment += sum * six_volumes;
            area_moment += sum * two_areas;
            squares += (a * a + b * b + c * c + sum * sum) * six_volumes;
            products +=
                (a * next_axes(a) + b * next_axes(b) + c * next_axes(c) + sum * next_axes(sum))
                    * six_volumes;
        }
        // Rounding leaves a flat surface a trace of volume, which must not be divided by.
        if volume.abs() <= 1e-12 * area * area.sqrt() {
            let center = if area > 0.0 { area_moment / (3.0 * area) } else { DVec3::ZERO };
            return Self {
                volume: 0.0,
                area: area / 2.0,
                center: center + origin,
                inertia: DMat3::ZERO,
            };
        }
        let center = moment / (4.0 * volume);
        let volume = volume / 6.0;
        let [xx, yy, zz] = (squares / 120.0 - center * center * volume).to_array();
        let [xy, yz, zx] = (products / 120.0 - center * next_axes(center) * volume).to_array();
        let inertia =
            DMat3::from_cols_array(&[yy + zz, -xy, -zx, -xy, zz + xx, -yz, -zx, -yz, xx + yy]);
        Self { volume, area: area / 2.0, center: center + origin, inertia }
    }
}
