//! Works out masses and constraints from the surface and the material, all at once or around a
//! few particles.

use super::batches::{Constraint, Order};
use super::kernels::{self, Hinges, Springs, Stencils, denominator};
use super::points::Point;
use super::{Bending, Cloth, Paint};
use crate::geometry::lanes::with_lanes;
use glam::{DVec3, Vec3};

/// A triangle lower than this fraction of its edge has no usable normal, and so no hinge there.
const SLIVER: f64 = 1e-3;

/// Hinges on equilateral triangles bend like a plate whose Poisson ratio is -1/3 (Seung and
/// Nelson, 1988). A strip of that is softer by this factor, and a strip is how cloth is measured.
const STRIP_FACTOR: f64 = 8.0 / 9.0;

/// An edge's spring belongs to its lowest corner, and each corner owns the hinge to the next
/// higher one on its edge. A stitch's spring belongs to the stitch.
#[derive(Clone, Default)]
pub(super) struct Constraints {
    pub(super) edges: Springs,
    pub(super) braces: Springs,
    pub(super) stitches: Springs,
    cross_edges: Springs,
    stencils: Stencils,
    hinges: Hinges,
}

impl Constraints {
    /// Bending goes first, so that stretch, which shows more, has the last word.
    pub(super) fn solve(&self, points: &mut [Point]) {
        with_lanes!(simd => kernels::solve_hinges(simd, &self.hinges, points));
        with_lanes!(simd => kernels::solve_stencils(simd, &self.stencils, points));
        for springs in [&self.cross_edges, &self.braces, &self.edges, &self.stitches] {
            with_lanes!(simd => kernels::solve_springs(simd, springs, points));
        }
    }

    /// Every kind but the stitches, whose order follows from their numbers.
    pub(super) fn orders(&self) -> [&dyn Order; 5] {
        [&self.edges, &self.braces, &self.cross_edges, &self.stencils, &self.hinges]
    }

    pub(super) fn orders_mut(&mut self) -> [&mut dyn Order; 5] {
        [
            &mut self.edges,
            &mut self.braces,
            &mut self.cross_edges,
            &mut self.stencils,
            &mut self.hinges,
        ]
    }

    pub(super) fn bend_count(&self) -> usize {
        self.cross_edges.len() + self.stencils.len() + self.hinges.len()
    }

    pub(super) fn trim(&mut self) {
        [&mut self.edges, &mut self.braces, &mut self.cross_edges]
            .into_iter()
            .for_each(Springs::trim);
        self.stencils.trim();
        self.hinges.trim();
    }

    pub(super) fn bytes(&self) -> usize {
        let springs = [&self.edges, &self.braces, &self.stitches, &self.cross_edges];
        springs.map(Springs::bytes).iter().sum::<usize>()
            + self.stencils.bytes()
            + self.hinges.bytes()
    }
}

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
struct Hinge {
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

impl Cloth {
    /// Brings every mass and constraint up to date.
    pub(super) fn repair_all(&mut self) {
        (0..self.particles.len() as u32).for_each(|particle| self.weigh(particle));
        (0..3 * self.surface.triangles.len() as u32).for_each(|corner| self.refresh_corner(corner));
        (0..self.surface.stitches.len() as u32).for_each(|stitch| self.refresh_stitch(stitch));
        self.wake();
    }

    /// Brings up to date what depends on these particles, whose triangles, weights or hold changed.
    pub(super) fn repair(&mut self, particles: &[u32]) {
        if particles.len() > self.particles.len() / 4 {
            return self.repair_all();
        }
        let (mut corners, mut stitches) = (Vec::new(), Vec::new());
        for &particle in particles {
            self.weigh(particle);
            stitches.extend(self.surface.stitches_at(particle));
            for corner in self.surface.fan(particle) {
                // The particle is also a tip of the hinges on the opposite edge.
                let [_, next, previous] = self.surface.particles_from(corner);
                corners.extend(self.surface.corners_on_edge([next, previous]));
                corners.extend([corner, super::surface::previous_corner(corner)]);
            }
        }
        corners.sort_unstable();
        corners.dedup();
        corners.into_iter().for_each(|corner| self.refresh_corner(corner));
        stitches.into_iter().for_each(|stitch| self.refresh_stitch(stitch));
        self.wake();
    }

    fn weigh(&mut self, particle: u32) {
        let (mut area, mut least) = (0.0, 0.0);
        for corner in self.surface.fan(particle) {
            let [a, b, c] = self.surface.rest_from(corner).map(|point| point.as_dvec3());
            area += (b - a).cross(c - a).length() / 6.0;
            least += SLIVER * a.distance_squared(b).max(a.distance_squared(c));
        }
        let is_free = self.surface.is_alive(particle) && !self.is_held(particle);
        let unit = f64::from(self.options.units_per_meter);
        let data = &mut self.particles[particle as usize];
        let density =
            f64::from(self.options.material.density * data.painted(Paint::Mass)) / (unit * unit);
        data.mass = (area * density) as f32;
        // A particle of slivers alone moves as if it had a little area.
        let inverse_mass = (1.0 / (area.max(least) * density)).clamp(1e-20, 1e20) as f32;
        self.current[particle as usize].inverse_mass = if is_free { inverse_mass } else { 0.0 };
        self.previous[particle as usize].inverse_mass = if is_free { inverse_mass } else { 0.0 };
    }

    pub(super) fn refresh_stitch(&mut self, number: u32) {
        let stitch = self.surface.stitches[number as usize];
        let spring = self.spring(stitch.ends, stitch.length.into(), 0.0);
        self.constraints.stitches.set(number, Some(spring));
    }

    pub(super) fn refresh_corner(&mut self, corner: u32) {
        let is_alive = self.surface.triangles[corner as usize / 3].is_alive;
        let edge = is_alive.then(|| self.edge_spring(corner)).flatten();
        self.constraints.edges.set(corner, edge);

        let wants_hinge = self.options.brace_quads || self.options.bending != Bending::None;
        let hinge = (is_alive && wants_hinge).then(|| self.hinge(corner)).flatten();
        let hinge = hinge.as_ref();
        if self.options.brace_quads {
            self.constraints.braces.set(corner, hinge.and_then(|hinge| self.brace(hinge)));
        }
        match self.options.bending {
            Bending::None => {}
            Bending::Distance => {
                self.constraints.cross_edges.set(corner, hinge.map(|hinge| self.cross_edge(hinge)));
            }
            Bending::Isometric => {
                self.constraints.stencils.set(corner, hinge.map(|hinge| self.stencil(hinge)));
            }
            Bending::Dihedral => {
                self.constraints.hinges.set(corner, hinge.map(|hinge| self.dihedral(hinge)));
            }
        }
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

    fn edge_spring(&self, corner: u32) -> Option<Constraint<2, 3>> {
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
        let [a, b] = ends.map(|end| f64::from(self.particles[end as usize].painted(paint)));
        let rate = f64::from(self.options.settings.substep_rate);
        if a + b == 0.0 { 1e200 } else { compliance * rate * rate * 2.0 / (a + b) }
    }

    fn inverse_mass(&self, particle: u32) -> f64 {
        self.current[particle as usize].inverse_mass.into()
    }

    fn hinge(&self, corner: u32) -> Option<Hinge> {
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

    fn brace(&self, hinge: &Hinge) -> Option<Constraint<2, 3>> {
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

    fn dihedral(&self, hinge: &Hinge) -> Constraint<4, 2> {
        (hinge.particles, [hinge.rest_angle as f32, self.angle_softness(hinge).min(1e36) as f32])
    }

    /// The span shrinks with the square of the angle, so its energy can match at only one angle:
    /// a radian.
    fn cross_edge(&self, hinge: &Hinge) -> Constraint<2, 3> {
        let [left, right] = hinge.wings;
        let lever = 0.5 * left.height * right.height / (left.height + right.height);
        self.spring([left.tip, right.tip], hinge.span(), self.angle_softness(hinge) * lever * lever)
    }

    fn stencil(&self, hinge: &Hinge) -> Constraint<4, 7> {
        let [left, right] = hinge.wings.map(|wing| 1.0 / wing.height);
        let end = -hinge.wings[0].along * left - hinge.wings[1].along * right;
        let weights = [-end - left - right, end, left, right];
        let pulls = [0, 1, 2, 3].map(|k| weights[k] * self.inverse_mass(hinge.particles[k]));
        let inverse_mass = pulls.iter().zip(weights).map(|(pull, weight)| pull * weight).sum();
        let total = denominator(inverse_mass, self.angle_softness(hinge));
        let [a, b, c, d] = pulls.map(|pull| share(pull / total));
        (hinge.particles, [end as f32, left as f32, right as f32, a, b, c, d])
    }

    /// The distance between two particles now.
    pub(super) fn gap(&self, ends: [u32; 2]) -> f32 {
        let [a, b]: [Vec3; 2] = ends.map(|end| self.current[end as usize].position);
        a.distance(b)
    }
}

/// Shares too small to move anything become zero, since denormals are slow.
fn share(value: f64) -> f32 {
    if value.abs() < 1e-18 { 0.0 } else { value as f32 }
}
