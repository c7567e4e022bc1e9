//! Works out a mass or a constraint from the surface, the paint and the material.

use super::batches::Constraint;
use super::kernels::denominator;
use crate::cloth::options::ClothOptions;
use crate::cloth::particles::{Paint, Particles};
use crate::cloth::surface::Surface;
use glam::DVec3;

/// A triangle lower than this fraction of its edge has no usable normal, and so no hinge there.
const SLIVER: f64 = 1e-3;

/// Hinges on equilateral triangles bend like a plate whose Poisson ratio is -1/3 (Seung and
/// Nelson, 1988). A strip of that is softer by this factor, and a strip is how cloth is measured.
const STRIP_FACTOR: f64 = 8.0 / 9.0;

/// A triangle's rest shape, seen from one of its edges.
#[derive(Clone, Copy)]
struct Wing {
    tip: u32,
    /// The edge's ends, then the tip.
    rest: [DVec3; 3],
    length: f64,
    /// How far along the edge the tip lies, as a fraction.
    along: f64,
    height: f64,
}

impl Wing {
    fn area(&self) -> f64 {
        0.5 * self.length * self.height
    }

    fn is_on_longest_edge(&self) -> bool {
        let [from, to, tip] = self.rest;
        tip.distance(from).max(tip.distance(to)) < self.length * 0.999
    }
}

/// Two triangles on one edge.
pub(super) struct Hinge {
    particles: [u32; 4],
    wings: [Wing; 2],
    length: f64,
    rest_angle: f64,
}

impl Hinge {
    /// The distance between the tips at the rest angle.
    fn span(&self) -> f64 {
        let [left, right] = self.wings;
        let (sine, cosine) = libm::sincos(self.rest_angle);
        let along = (left.along - right.along) * self.length;
        DVec3::new(along, left.height + right.height * cosine, right.height * sine).length()
    }
}

/// All that masses and constraints follow from.
pub(crate) struct Makeup<'a> {
    pub(crate) surface: &'a Surface,
    pub(crate) particles: &'a Particles,
    pub(crate) options: &'a ClothOptions,
}

impl Makeup<'_> {
    fn is_held(&self, particle: u32) -> bool {
        self.particles.data[particle as usize].is_held
    }

    /// A particle's mass, and the inverse mass that it moves with.
    pub(super) fn weigh(&self, particle: u32) -> [f32; 2] {
        let (mut area, mut least) = (0.0, 0.0);
        for corner in self.surface.fan(particle) {
            let [a, b, c] = self.surface.rest_from(corner).map(|point| point.as_dvec3());
            area += (b - a).cross(c - a).length() / 6.0;
            least += SLIVER * a.distance_squared(b).max(a.distance_squared(c));
        }
        let is_free = self.surface.is_alive(particle) && !self.is_held(particle);
        let unit = f64::from(self.options.units_per_meter);
        let data = &self.particles.data[particle as usize];
        let density =
            f64::from(self.options.material.density * data.painted(Paint::Mass)) / (unit * unit);
        // A particle of slivers alone moves as if it had a little area.
        let inverse_mass = (1.0 / (area.max(least) * density)).clamp(1e-20, 1e20) as f32;
        [(area * density) as f32, if is_free { inverse_mass } else { 0.0 }]
    }

    pub(super) fn stitch(&self, number: u32) -> Constraint<2, 3> {
        let stitch = self.surface.stitches[number as usize];
        self.spring(stitch.ends, stitch.length.into(), 0.0)
    }

    /// The triangle of `corner`, seen along its edge from the particle `from`.
    fn wing(&self, corner: u32, from: u32) -> Wing {
        let [first, _, tip] = self.surface.particles_from(corner);
        let mut rest = self.surface.rest_from(corner).map(|point| point.as_dvec3());
        if first != from {
            rest.swap(0, 1);
        }
        let (edge, side) = (rest[1] - rest[0], rest[2] - rest[0]);
        let length = edge.length().max(1e-30);
        let (along, height) =
            (side.dot(edge) / (length * length), edge.cross(side).length() / length);
        Wing { tip, rest, length, along, height }
    }

    pub(super) fn edge_spring(&self, corner: u32) -> Option<Constraint<2, 3>> {
        let ends = self.surface.edge_at(corner);
        let corners = self.surface.corners_on_edge(ends);
        if corners.clone().any(|other| other < corner) {
            return None;
        }
        let (mut length, mut area, mut count) = (0.0, 0.0, 0.0);
        for wing in corners.map(|other| self.wing(other, ends[0])) {
            (length, area, count) = (length + wing.length, area + wing.area(), count + 1.0);
        }
        Some(self.stretch_spring(ends, length / count, area))
    }

    /// A spring that stands for `area` of the fabric.
    fn stretch_spring(&self, ends: [u32; 2], length: f64, area: f64) -> Constraint<2, 3> {
        let slenderness = (length * length / area).min(1.0 / SLIVER);
        let compliance = f64::from(self.options.material.stretch_compliance) * slenderness;
        self.spring(ends, length, self.softness(compliance, ends, Paint::Stretch))
    }

    fn spring(&self, ends: [u32; 2], length: f64, softness: f64) -> Constraint<2, 3> {
        let [a, b] = ends.map(|end| self.inverse_mass(end));
        let total = denominator(a + b, softness);
        (ends, [length as f32, share(a / total), share(b / total)])
    }

    /// A compliance over the squared substep, and over the stiffness painted at `ends`.
    fn softness(&self, compliance: f64, ends: [u32; 2], paint: Paint) -> f64 {
        let [a, b] = ends.map(|end| f64::from(self.particles.data[end as usize].painted(paint)));
        let rate = f64::from(self.options.settings.rate());
        if a + b == 0.0 { 1e200 } else { compliance * rate * rate * 2.0 / (a + b) }
    }

    fn inverse_mass(&self, particle: u32) -> f64 {
        self.particles.current[particle as usize].inverse_mass.into()
    }

    pub(super) fn hinge(&self, corner: u32) -> Option<Hinge> {
        let ends @ [from, to] = self.surface.edge_at(corner);
        let other = self.surface.corners_on_edge(ends).filter(|&other| other > corner).min()?;
        let wings @ [left, right] = [corner, other].map(|corner| self.wing(corner, from));
        if left.tip == right.tip || wings.iter().any(|wing| wing.height <= SLIVER * wing.length) {
            return None;
        }
        // Panels that were welded have no angle between them in any rest shape.
        let is_flat = self.options.rest_flat || left.rest[..2] != right.rest[..2];
        let [edge, to_left, to_right] =
            [left.rest[1], left.rest[2], right.rest[2]].map(|point| point - left.rest[0]);
        let normal = edge.cross(to_left);
        let (sine, cosine) = (left.length * normal.dot(to_right), normal.dot(to_right.cross(edge)));
        Some(Hinge {
            particles: [from, to, left.tip, right.tip],
            wings,
            length: 0.5 * (left.length + right.length),
            rest_angle: if is_flat { 0.0 } else { libm::atan2(sine, cosine) },
        })
    }

    pub(super) fn brace(&self, hinge: &Hinge) -> Option<Constraint<2, 3>> {
        let [left, right] = hinge.wings;
        (left.is_on_longest_edge() && right.is_on_longest_edge()).then(|| {
            self.stretch_spring([left.tip, right.tip], hinge.span(), left.area() + right.area())
        })
    }

    /// The softness of the hinge's angle. A triangle that is held whole is a clamp: it cannot
    /// curve, so only the other one's area gives way.
    fn angle_softness(&self, hinge: &Hinge) -> f64 {
        let [from, to, ..] = hinge.particles;
        let can_curve = |wing: &&Wing| [from, to, wing.tip].iter().any(|&at| !self.is_held(at));
        let area: f64 = hinge.wings.iter().filter(can_curve).map(Wing::area).sum();
        let scale = hinge.length * f64::from(self.options.units_per_meter);
        let compliance = f64::from(self.options.material.bend_compliance) * area / (scale * scale);
        self.softness(compliance * STRIP_FACTOR, [from, to], Paint::Bend)
    }

    pub(super) fn dihedral(&self, hinge: &Hinge) -> Constraint<4, 2> {
        (hinge.particles, [hinge.rest_angle as f32, self.angle_softness(hinge).min(1e36) as f32])
    }

    /// The span shrinks with the square of the angle, so its energy can match at only one angle:
    /// a radian.
    pub(super) fn cross_edge(&self, hinge: &Hinge) -> Constraint<2, 3> {
        let [left, right] = hinge.wings;
        let lever = 0.5 * left.height * right.height / (left.height + right.height);
        self.spring([left.tip, right.tip], hinge.span(), self.angle_softness(hinge) * lever * lever)
    }

    pub(super) fn stencil(&self, hinge: &Hinge) -> Constraint<4, 7> {
        let [left, right] = hinge.wings.map(|wing| 1.0 / wing.height);
        let end = -hinge.wings[0].along * left - hinge.wings[1].along * right;
        let weights = [-end - left - right, end, left, right];
        let pulls = [0, 1, 2, 3].map(|k| weights[k] * self.inverse_mass(hinge.particles[k]));
        let inverse_mass = pulls.iter().zip(weights).map(|(pull, weight)| pull * weight).sum();
        let total = denominator(inverse_mass, self.angle_softness(hinge));
        let [a, b, c, d] = pulls.map(|pull| share(pull / total));
        (hinge.particles, [end as f32, left as f32, right as f32, a, b, c, d])
    }
}

/// Shares too small to move anything become zero, since denormals are slow.
fn share(value: f64) -> f32 {
    if value.abs() < 1e-18 { 0.0 } else { value as f32 }
}
