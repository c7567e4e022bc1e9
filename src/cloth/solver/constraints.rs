//! A cloth's constraints of every kind, and their repair after a change.

use super::batches::Order;
use super::kernels::{self, Hinges, Springs, Stencils};
use super::makeup::Makeup;
use crate::cloth::options::Bending;
use crate::cloth::points::Point;
use crate::cloth::surface::previous_corner;
use crate::geometry::lanes::with_lanes;

/// An edge's spring belongs to its lowest corner, and each corner owns the hinge to the next
/// higher one on its edge. A stitch's spring belongs to the stitch.
#[derive(Clone, Default)]
pub(crate) struct Constraints {
    pub(crate) edges: Springs,
    braces: Springs,
    stitches: Springs,
    cross_edges: Springs,
    stencils: Stencils,
    hinges: Hinges,
}

impl Constraints {
    /// One pass over those that go before the edges: stretch, which shows more, has the last word.
    pub(super) fn solve_bending(&self, scale: f32, points: &mut [Point]) {
        with_lanes!(simd => kernels::solve_hinges(simd, &self.hinges, points));
        with_lanes!(simd => kernels::solve_stencils(simd, &self.stencils, points));
        [&self.cross_edges, &self.braces]
            .into_iter()
            .for_each(|it| solve_springs(it, scale, points));
    }

    pub(super) fn solve_stitches(&self, points: &mut [Point]) {
        solve_springs(&self.stitches, 1.0, points);
    }

    pub(super) fn repair_all(&mut self, makeup: &Makeup) {
        (0..3 * makeup.surface.triangles.len() as u32)
            .for_each(|it| self.refresh_corner(makeup, it));
        (0..makeup.surface.stitches.len() as u32).for_each(|it| self.refresh_stitch(makeup, it));
    }

    /// Brings up to date what depends on these particles, whose triangles or masses changed.
    pub(super) fn repair(&mut self, makeup: &Makeup, particles: &[u32]) {
        let (surface, mut corners) = (makeup.surface, Vec::new());
        for corner in particles.iter().flat_map(|&particle| surface.fan(particle)) {
            // The particle is also a tip of the hinges on the opposite edge.
            let [_, next, previous] = surface.particles_from(corner);
            corners.extend(surface.corners_on_edge([next, previous]));
            corners.extend([corner, previous_corner(corner)]);
        }
        corners.sort_unstable();
        corners.dedup();
        corners.into_iter().for_each(|corner| self.refresh_corner(makeup, corner));
        let stitches = particles.iter().flat_map(|&particle| surface.stitches_at(particle));
        stitches.for_each(|stitch| self.refresh_stitch(makeup, stitch));
    }

    /// Makes the springs of the stitches from `first` on.
    pub(crate) fn restitch(&mut self, makeup: &Makeup, first: usize) {
        if first == 0 {
            self.stitches = Springs::default();
        }
        (first..makeup.surface.stitches.len())
            .for_each(|it| self.refresh_stitch(makeup, it as u32));
    }

    pub(super) fn refresh_stitch(&mut self, makeup: &Makeup, number: u32) {
        self.stitches.set(number, Some(makeup.stitch(number)));
    }

    pub(super) fn refresh_corner(&mut self, makeup: &Makeup, corner: u32) {
        let (is_alive, options) =
            (makeup.surface.triangles[corner as usize / 3].is_alive, makeup.options);
        self.edges.set(corner, is_alive.then(|| makeup.edge_spring(corner)).flatten());

        let wants_hinge = options.brace_quads || options.bending != Bending::None;
        let hinge = (is_alive && wants_hinge).then(|| makeup.hinge(corner)).flatten();
        let hinge = hinge.as_ref();
        if options.brace_quads {
            self.braces.set(corner, hinge.and_then(|hinge| makeup.brace(hinge)));
        }
        match options.bending {
            Bending::None => {}
            Bending::Distance => {
                self.cross_edges.set(corner, hinge.map(|it| makeup.cross_edge(it)))
            }
            Bending::Isometric => self.stencils.set(corner, hinge.map(|it| makeup.stencil(it))),
            Bending::Dihedral => self.hinges.set(corner, hinge.map(|it| makeup.dihedral(it))),
        }
    }

    /// Every kind but the stitches, whose order follows from their numbers.
    pub(crate) fn orders(&self) -> [&dyn Order; 5] {
        [&self.edges, &self.braces, &self.cross_edges, &self.stencils, &self.hinges]
    }

    pub(crate) fn orders_mut(&mut self) -> [&mut dyn Order; 5] {
        [
            &mut self.edges,
            &mut self.braces,
            &mut self.cross_edges,
            &mut self.stencils,
            &mut self.hinges,
        ]
    }

    /// How many there are against stretch, and against bending.
    pub(crate) fn counts(&self) -> [usize; 2] {
        let bending = self.cross_edges.len() + self.stencils.len() + self.hinges.len();
        [self.edges.len() + self.braces.len(), bending]
    }

    pub(crate) fn trim(&mut self) {
        [&mut self.edges, &mut self.braces, &mut self.cross_edges]
            .into_iter()
            .for_each(Springs::trim);
        self.stencils.trim();
        self.hinges.trim();
    }

    pub(crate) fn bytes(&self) -> usize {
        let springs = [&self.edges, &self.braces, &self.stitches, &self.cross_edges];
        springs.map(Springs::bytes).iter().sum::<usize>()
            + self.stencils.bytes()
            + self.hinges.bytes()
    }
}

fn solve_springs(springs: &Springs, scale: f32, points: &mut [Point]) {
    with_lanes!(simd => kernels::solve_springs(simd, springs, scale, points, |_, _| {}));
}
