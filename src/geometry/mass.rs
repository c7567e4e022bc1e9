//! Volume integrals, summed from signed tetrahedra and from thin plates.

use glam::{DMat3, DVec3, Vec3};
use std::ops::Add;

/// What a rigid body needs, at a density of one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MassProperties {
    /// The volume. Overlapping shells each count in full.
    pub volume: f64,
    /// The area of the surface.
    pub area: f64,
    /// The centre of mass.
    pub center: DVec3,
    /// The inertia tensor about the centre of mass. Multiply by the density.
    pub inertia: DMat3,
}

impl MassProperties {
    /// Integrates over closed, outward triangles. An `origin` near them keeps the sums precise.
    pub(crate) fn of_triangles(origin: Vec3, triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let (origin, mut moments) = (origin.as_dvec3(), Moments::default());
        let area = moments.add_cones(triangles.map(|it| it.map(|at| at.as_dvec3() - origin)));
        moments.properties(origin, area)
    }
}

/// The integrals of 1, of the position, and of its products with itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    pub(crate) volume: f64,
    first: DVec3,
    /// XX, YY and ZZ.
    squares: DVec3,
    /// XY, YZ and ZX.
    products: DVec3,
}

#[inline]
fn next_axes(p: DVec3) -> DVec3 {
    DVec3::new(p.y, p.z, p.x)
}

impl Moments {
    /// A box about the origin.
    pub(crate) fn of_box(size: DVec3) -> Self {
        let volume = size.element_product();
        Self { volume, squares: size * size * (volume / 12.0), ..Self::default() }
    }

    /// Adds the signed tetrahedra between the origin and some triangles, and gives their area.
    #[inline]
    pub(crate) fn add_cones(&mut self, triangles: impl Iterator<Item = [DVec3; 3]>) -> f64 {
        let (mut sums, mut two_areas) = (Self::default(), 0.0);
        for corners @ [a, b, c] in triangles {
            let normal = (b - a).cross(c - a);
            two_areas += normal.length();
            sums.add_simplex(corners, a.dot(normal));
        }
        *self = *self + sums.divided_by([6.0, 24.0, 120.0]);
        two_areas / 2.0
    }

    /// Adds some triangles as plates of a thickness, and gives their area.
    pub(crate) fn add_plates(
        &mut self,
        triangles: impl Iterator<Item = [DVec3; 3]>,
        thickness: f64,
    ) -> f64 {
        let (mut sums, mut two_areas) = (Self::default(), 0.0);
        for corners @ [a, b, c] in triangles {
            let normal = (b - a).cross(c - a);
            let length = normal.length();
            two_areas += length;
            sums.add_simplex(corners, length * thickness);
            // Without its depth a flat plate's inertia would be at the very edge of what is valid.
            let depth = normal * (thickness * thickness * thickness / length.max(1e-100));
            sums.squares += depth * normal;
            sums.products += depth * next_axes(normal);
        }
        *self = *self + sums.divided_by([2.0, 6.0, 24.0]);
        two_areas / 2.0
    }

    /// The sums that a triangle and a tetrahedron on it have in common, up to constant factors.
    #[inline(always)]
    fn add_simplex(&mut self, [a, b, c]: [DVec3; 3], weight: f64) {
        let sum = a + b + c;
        self.volume += weight;
        self.first += sum * weight;
        self.squares += (a * a + b * b + c * c + sum * sum) * weight;
        self.products +=
            (a * next_axes(a) + b * next_axes(b) + c * next_axes(c) + sum * next_axes(sum))
                * weight;
    }

    fn divided_by(self, [zeroth, first, second]: [f64; 3]) -> Self {
        Self {
            volume: self.volume / zeroth,
            first: self.first / first,
            squares: self.squares / second,
            products: self.products / second,
        }
    }

    /// The same spread of mass, scaled up to `volume` if it has less.
    pub(crate) fn holding_at_least(self, volume: f64) -> Self {
        let is_short = 0.0 < self.volume && self.volume < volume;
        if is_short { self.divided_by([self.volume / volume; 3]) } else { self }
    }

    /// Whether they are no more than those of `volume` at a distance of `reach`.
    pub(crate) fn are_within(&self, volume: f64, reach: f64) -> bool {
        let second = self.squares.abs().max(self.products.abs()).max_element();
        self.volume.abs() <= volume
            && self.first.length() <= volume * reach
            && second <= volume * reach * reach
    }

    /// The centre, and the squares and products about it.
    fn central(&self) -> [DVec3; 3] {
        let center = if self.volume == 0.0 { DVec3::ZERO } else { self.first / self.volume };
        [center, self.squares - center * self.first, self.products - center * next_axes(self.first)]
    }

    /// Whether some body of positive density within a box could have them.
    pub(crate) fn is_real_within(&self, min: DVec3, max: DVec3) -> bool {
        let [center, DVec3 { x: xx, y: yy, z: zz }, DVec3 { x: xy, y: yz, z: zx }] = self.central();
        let spread = DMat3::from_cols_array(&[xx, xy, zx, xy, yy, yz, zx, yz, zz]);
        // Sums of doubles leave a flat surface a trace of volume, which must not be divided by.
        let (size, trace) = ((max - min).length(), 1e-14);
        self.volume > trace * size * size * size
            && (center.cmpge(min) & center.cmple(max)).all()
            && xx > 0.0
            && xx * yy > xy * xy
            && spread.determinant() > 0.0
    }

    /// For moments about `origin`.
    pub(crate) fn properties(&self, origin: DVec3, area: f64) -> MassProperties {
        let [center, DVec3 { x: xx, y: yy, z: zz }, DVec3 { x: xy, y: yz, z: zx }] = self.central();
        let inertia =
            DMat3::from_cols_array(&[yy + zz, -xy, -zx, -xy, zz + xx, -yz, -zx, -yz, xx + yy]);
        MassProperties { volume: self.volume, area, center: center + origin, inertia }
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            volume: self.volume + other.volume,
            first: self.first + other.first,
            squares: self.squares + other.squares,
            products: self.products + other.products,
        }
    }
}
