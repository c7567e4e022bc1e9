//! Searches an edge or a face for its deepest point in a collider.

use super::super::body::survey;
use super::super::contacts::{CLOSE, Contacts, EMBEDDED, SPAN_CLEARANCE, Scene};
use super::super::findings::{Probe, Touch};
use super::super::response::blend;
use super::Span;
use crate::cloth::points::Point;
use crate::geometry::wide::{Wide, each};
use fearless_simd::prelude::*;
use glam::Vec3;

/// An edge is halved at most this often in the search for its deepest point.
const MAX_DEPTH: u32 = 5;

/// The most steps that the search of a face takes.
const MAX_DESCENTS: u32 = 4;

/// A point of a face with a weight below this is left to the edge.
const RIM: f32 = 0.03;

/// One point of an edge or a face, and what is nearest to it.
#[derive(Clone, Copy)]
struct Sample {
    weights: [f32; 3],
    position: Vec3,
    /// No surface is nearer.
    range: f32,
    touch: Option<Touch>,
    clearance: f32,
}

pub(super) struct Finder<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) contacts: &'a Contacts,
    pub(super) current: &'a [Point],
    pub(super) previous: &'a [Point],
}

impl Finder<'_> {
    fn position(&self, particle: u32) -> Vec3 {
        self.previous[particle as usize].position
    }

    fn has_pin(&self, particles: &[u32]) -> bool {
        particles.iter().any(|&at| self.current[at as usize].inverse_mass == 0.0)
    }

    /// How much nearer a surface may come to any of the particles before the step ends.
    fn lookahead(&self, particles: [u32; 3]) -> f32 {
        let approach = |at: u32| self.contacts.statuses[at as usize].approach;
        approach(particles[0]).max(approach(particles[1])).max(approach(particles[2]))
            * self.scene.substeps_left
    }

    /// A bit for each edge of the face that its particles cannot vouch for, and a fourth for its
    /// middle.
    #[inline(always)]
    pub(super) fn doubts<S: Simd>(&self, simd: S, corners: [u32; 3]) -> u8 {
        let [a, b, c] = corners;
        let is_close = |at: u32| self.contacts.statuses[at as usize].has(CLOSE);
        if !(is_close(a) || is_close(b) || is_close(c)) {
            return 0;
        }
        let thickness = self.scene.law.thickness;
        // A point that is hardly lower than the lowest particle will be stopped with it.
        let mut lowest = self.lookahead(corners);
        for particle in corners {
            lowest = lowest.min(self.contacts.gap(particle, thickness));
        }
        let least_gap = lowest.max(0.0) - (1.0 - SPAN_CLEARANCE) * thickness;
        let load = |at: u32| self.previous[at as usize].load(simd);
        let (a, b, c) = (load(a), load(b), load(c));
        let middles = [(a + b) * 0.5, (b + c) * 0.5, (c + a) * 0.5, (a + b + c) / 3.0];
        let (points, mut doubts) =
            (Wide::from_rows(each!(I => middles[I].combine(middles[I]))).0, 0);
        for (particle, beside) in corners.into_iter().zip([0b1101, 0b1011, 0b1110]) {
            doubts |= beside & !self.contacts.vouches(particle, points, least_gap, thickness);
        }
        doubts as u8
    }

    /// A point farther than this from every surface needs no contact.
    fn reach(&self, particles: [u32; 3]) -> f32 {
        1.25 * self.scene.law.thickness + self.lookahead(particles)
    }

    /// Looks at most `beyond` past the reach.
    fn sample(&self, particles: [u32; 3], weights: [f32; 3], beyond: f32) -> Sample {
        let (origin, thickness) = (self.position(particles[0]), self.scene.law.thickness);
        let offset = blend(self.previous, particles, weights, origin);
        let probe = Probe {
            start: origin + offset,
            travel: blend(self.current, particles, weights, origin) - offset,
            thickness,
            near: 1.25 * thickness,
            horizon: self.reach(particles) + beyond,
            substeps: 1.0,
            is_doubtful: false,
        };
        let found = survey(self.scene.bodies, &probe);
        let is_curved = |touch: &&Touch| !self.scene.bodies[touch.body as usize].is_flat();
        let touch = found.touches().iter().find(is_curved).copied();
        let wanted = SPAN_CLEARANCE * thickness;
        let clearance = touch.map_or(wanted, |touch| found.clearance(&touch, wanted));
        let range = touch.map_or(found.clear, |touch| touch.range);
        Sample { weights, position: probe.start, range, touch, clearance }
    }

    fn is_buried(&self, particles: &[u32]) -> bool {
        particles.iter().any(|&at| self.contacts.statuses[at as usize].has(EMBEDDED))
    }

    pub(super) fn on_edge(&self, [a, b]: [u32; 2]) -> Option<Span> {
        let (particles, way) = ([a, b, b], self.position(b) - self.position(a));
        let (direction, length) = (way.try_normalize()?, way.length());
        if self.is_buried(&particles) {
            return None;
        }
        let (mut best, mut step) = self.search_edge(particles, length, 0.5, 0.5, 0);
        // Downhill from the best sample, in ever smaller steps.
        while let Some(touch) = best.touch {
            let slope = touch.normal.dot(direction);
            step *= 0.5;
            let gain = slope.abs() * step * length;
            let is_out_of_reach = best.range - 2.0 * gain > self.reach(particles);
            if gain < 0.1 * self.scene.law.thickness || is_out_of_reach || step < 0.004 {
                break;
            }
            let along = best.weights[1] - step.copysign(slope);
            let next = self.sample(particles, [1.0 - along, along, 0.0], step * length);
            best = if next.range < best.range { next } else { best };
        }
        self.span(particles, &best)
    }

    /// The deepest sample within `half` of `middle`, and how far its neighbours are.
    fn search_edge(
        &self,
        particles: [u32; 3],
        length: f32,
        middle: f32,
        half: f32,
        depth: u32,
    ) -> (Sample, f32) {
        let radius = half * length;
        let mut best = (self.sample(particles, [1.0 - middle, middle, 0.0], radius), half);
        let may_touch = best.0.range - radius < self.reach(particles);
        if may_touch && radius > 3.0 * self.scene.law.thickness && depth < MAX_DEPTH {
            best.1 = 0.5 * half;
            for middle in [middle - 0.5 * half, middle + 0.5 * half] {
                let found = self.search_edge(particles, length, middle, 0.5 * half, depth + 1);
                best = if found.0.range < best.0.range { found } else { best };
            }
        }
        best
    }

    /// Goes downhill from the middle. The change of slope between two samples sizes the next step.
    pub(super) fn on_face(&self, particles: [u32; 3]) -> Option<Span> {
        if self.is_buried(&particles) {
            return None;
        }
        let (thickness, [a, b, c]) =
            (self.scene.law.thickness, particles.map(|at| self.position(at)));
        let facing = (b - a).cross(c - a);
        let (normal, center) = (facing.try_normalize()?, (a + b + c) / 3.0);
        let radius = center.distance(a).max(center.distance(b)).max(center.distance(c));
        let slope_at =
            |sample: &Sample| sample.touch.map(|it| it.normal.reject_from_normalized(normal));
        let mut best = self.sample(particles, [1.0 / 3.0; 3], radius);
        // A steep slope means a sharp tip, which lies no farther than its range.
        let mut rate = best.range.max(0.0)
            + if slope_at(&best)?.length() > 0.5 { 0.1 * thickness } else { radius };
        for _ in 0..MAX_DESCENTS {
            let slope = slope_at(&best)?;
            if rate * slope.length_squared() < 0.1 * thickness {
                break;
            }
            let changes =
                [c - b, a - c, b - a].map(|side| side.cross(slope).dot(normal) / facing.length());
            let limits = (0..3)
                .filter(|&at| changes[at] > 0.0)
                .map(|at| (best.weights[at] - RIM) / changes[at]);
            let step = limits.fold(rate, f32::min);
            // Where the way down leaves the face, an edge is deeper.
            if step * slope.length() < 0.01 * radius {
                return None;
            }
            let weights = [0, 1, 2].map(|at| best.weights[at] - step * changes[at]);
            let next = self.sample(particles, weights, best.range.max(0.0) + thickness);
            let turn =
                slope_at(&next).map_or(2.0, |next| 1.0 - next.dot(slope) / slope.length_squared());
            rate = step / turn.max(0.25);
            best = if next.range < best.range { next } else { best };
        }
        self.span(particles, &best)
    }

    /// The contact at the same point of the cloth, as it lies now.
    #[inline(never)]
    pub(super) fn renew(&self, span: &Span) -> Option<Span> {
        self.span(span.particles, &self.sample(span.particles, span.weights, 0.0))
    }

    /// Where an edge or a face only runs up to a surface, it gets no contact: its border is deeper.
    fn span(&self, particles: [u32; 3], sample: &Sample) -> Option<Span> {
        let touch = sample.touch.filter(|touch| touch.range < self.reach(particles))?;
        let [a, b, c] = particles.map(|at| self.position(at));
        let across = match particles[1] == particles[2] {
            true => touch.normal.reject_from_normalized((b - a).try_normalize()?),
            false => touch.normal.project_onto_normalized((b - a).cross(c - a).try_normalize()?),
        };
        let normal = across.try_normalize().filter(|_| across.length() > 0.7)?;
        // A pin may lie inside a collider, and then nothing can get its edges out.
        (touch.range >= 0.0 || !self.has_pin(&particles)).then(|| Span {
            particles,
            weights: sample.weights,
            normal,
            anchor: sample.position + touch.motion,
            gap: -normal.dot(touch.point) - sample.clearance,
            motion: touch.motion,
            body: touch.body,
            load: 0.0,
            grip: Vec3::ZERO,
        })
    }
}
