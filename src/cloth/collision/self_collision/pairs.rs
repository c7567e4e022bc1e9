//! Pairs of features that may touch: a particle and a triangle, or two edges.

use crate::cloth::points::{Point, fetch};
use crate::geometry::wide::{LANES, Row, TINY, Wide, least, most};
use crate::record::record;
use crate::spatial::closest_wide::{nearest_on_segments, nearest_on_triangles};
use fearless_simd::{f32x8, prelude::*};

/// The separation of a lane that holds no pair.
const VACANT: f32 = -1e30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// The first particle against the triangle of the other three.
    Face = 0,
    /// The edge of the first two against the edge of the other two.
    Edges = 1,
}

impl Kind {
    pub(super) const BOTH: [Self; 2] = [Self::Face, Self::Edges];

    /// How many of the four particles make the first feature.
    pub(super) fn split(self) -> usize {
        self as usize + 1
    }
}

/// Up to eight pairs of one kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Pairs {
    particles: [[u32; LANES]; 4],
    /// How far apart each is kept.
    pub(super) separations: Row,
    pub(super) count: u32,
}
record!(Pairs: particles, separations, count);

/// Where eight pairs come nearest.
pub(super) struct Witnesses<S: Simd> {
    /// The last three particles, seen from the first and weighted so, add up to the way from the
    /// second feature to the first.
    pub(super) weights: [f32x8<S>; 3],
    /// The direction of that way.
    pub(super) normals: Wide<S>,
    pub(super) distances: f32x8<S>,
}

impl Pairs {
    pub(super) const EMPTY: Self =
        Self { particles: [[0; LANES]; 4], separations: [VACANT; LANES], count: 0 };

    #[inline]
    pub(super) fn push(&mut self, particles: [u32; 4], separation: f32) {
        for (row, &particle) in self.particles.iter_mut().zip(&particles) {
            row[self.count as usize] = particle;
        }
        self.separations[self.count as usize] = separation;
        self.count += 1;
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> [u32; 4] {
        let [a, b, c, d] = &self.particles;
        [a[lane], b[lane], c[lane], d[lane]]
    }

    pub(super) fn vacate(&mut self, lane: usize) {
        self.separations[lane] = VACANT;
    }

    pub(super) fn is_sound(&self, particles: usize) -> bool {
        self.count as usize <= LANES
            && self.particles.as_flattened().iter().all(|&at| (at as usize) < particles)
    }

    #[inline(always)]
    pub(super) fn witnesses<S: Simd>(&self, simd: S, kind: Kind, points: &[Point]) -> Witnesses<S> {
        find_witnesses(simd, self.offsets(simd, points), kind)
    }

    /// The least that each pair's particles lie apart along its normal, in `points`.
    #[inline(always)]
    pub(super) fn least_along<S: Simd>(
        &self,
        kind: Kind,
        normals: Wide<S>,
        points: &[Point],
    ) -> f32x8<S> {
        gap_along(self.offsets(normals.x.simd, points), kind, normals)
    }

    /// Where each pair is nearest at the start of a substep, and how far those two points lie apart
    /// along its normal at the end.
    #[inline(always)]
    pub(super) fn measure<S: Simd>(
        &self,
        simd: S,
        kind: Kind,
        previous: &[Point],
        current: &[Point],
    ) -> (Witnesses<S>, f32x8<S>) {
        let before = self.witnesses(simd, kind, previous);
        let ([b, c, d], [u, v, w]) = (self.offsets(simd, current), before.weights);
        let gaps = (b * u + c * v + d * w).dot(before.normals);
        (before, gaps)
    }

    /// The last three particles, seen from the first.
    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, points: &[Point]) -> [Wide<S>; 3] {
        let [a, b, c, d] = &self.particles;
        let a = fetch(simd, points, a);
        [fetch(simd, points, b) - a, fetch(simd, points, c) - a, fetch(simd, points, d) - a]
    }
}

#[inline(always)]
fn gap_along<S: Simd>([b, c, d]: [Wide<S>; 3], kind: Kind, normal: Wide<S>) -> f32x8<S> {
    let (b, rest) = (b.dot(normal), most(c.dot(normal), d.dot(normal)));
    match kind {
        Kind::Face => -most(b, rest),
        Kind::Edges => least(b, f32x8::splat(b.simd, 0.0)) - rest,
    }
}

#[inline(always)]
fn find_witnesses<S: Simd>(simd: S, [b, c, d]: [Wide<S>; 3], kind: Kind) -> Witnesses<S> {
    let one = f32x8::splat(simd, 1.0);
    let (way, weights) = match kind {
        Kind::Face => {
            let nearest = nearest_on_triangles(b, c, d);
            let [v, w] = nearest.weights;
            (nearest.point * -one, [v + w - one, -v, -w])
        }
        Kind::Edges => {
            let [s, t] = nearest_on_segments(b, c, d - c);
            (b * s - c - (d - c) * t, [s, t - one, -t])
        }
    };
    let distance = way.dot(way).sqrt();
    Witnesses { weights, normals: way * (one / (distance + TINY)), distances: distance }
}
