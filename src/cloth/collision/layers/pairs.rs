//! Pairs of features that may touch: a particle and a triangle, or two edges.

use crate::cloth::points::{Point, fetch};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Row, TINY, Vectors, Wide, bits, least, most, row};
use crate::spatial::closest_wide::{nearest_on_segments, nearest_on_triangles};
use fearless_simd::{f32x8, prelude::*};

/// The separation of a lane that holds no pair.
const VACANT: f32 = -1e30;

/// A pair that is not shown to be safe in this many steps counts as colliding.
const MAX_ADVANCES: u32 = 8;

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
#[derive(Clone, Copy)]
pub(super) struct Pairs {
    particles: [[u32; LANES]; 4],
    /// How far apart each is kept.
    pub(super) separations: Row,
    pub(super) count: usize,
}

/// Where eight pairs come nearest.
pub(super) struct Witnesses {
    /// The particles, weighted so, add up to the way from the second feature to the first.
    pub(super) weights: [Row; 4],
    /// The direction of that way.
    pub(super) normals: Vectors,
    pub(super) distances: Row,
}

impl Pairs {
    pub(super) const EMPTY: Self =
        Self { particles: [[0; LANES]; 4], separations: [VACANT; LANES], count: 0 };

    #[inline]
    pub(super) fn push(&mut self, particles: [u32; 4], separation: f32) {
        for (row, &particle) in self.particles.iter_mut().zip(&particles) {
            row[self.count] = particle;
        }
        self.separations[self.count] = separation;
        self.count += 1;
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> [u32; 4] {
        [0, 1, 2, 3].map(|index| self.particles[index][lane])
    }

    pub(super) fn vacate(&mut self, lane: usize) {
        self.separations[lane] = VACANT;
    }

    pub(super) fn witnesses(&self, kind: Kind, points: &[Point]) -> Witnesses {
        with_lanes!(simd => find_witnesses(simd, self.offsets(simd, points), kind))
    }

    /// The least that each pair's particles lie apart along its normal, in `points`.
    pub(super) fn least_along(&self, kind: Kind, normals: &Vectors, points: &[Point]) -> Row {
        with_lanes!(simd => *gap_along(self.offsets(simd, points), kind, normals.load(simd)))
    }

    /// A bit for each pair that may all but touch on its way from `previous` to `current`.
    ///
    /// Time advances as far as a plane is sure to part the two features.
    pub(super) fn colliding(&self, kind: Kind, current: &[Point], previous: &[Point]) -> u32 {
        with_lanes!(simd => {
            let (mut from, to) = (self.offsets(simd, previous), self.offsets(simd, current));
            let separations = row(simd, &self.separations);
            let (mut open, mut hits, mut nearest) = (bits(separations.simd_gt(0.0)), 0, separations * 0.1);
            for advance in 0..MAX_ADVANCES {
                let now = find_witnesses(simd, from, kind);
                let distance = row(simd, &now.distances);
                if advance == 0 {
                    nearest = least(nearest, distance * 0.8);
                }
                let end = gap_along(to, kind, now.normals.load(simd));
                let is_closing = end.simd_lt(nearest);
                open &= bits(is_closing);
                hits |= open & bits(distance.simd_lt(nearest * 1.1));
                open &= !hits;
                if open == 0 {
                    break;
                }
                let share = (distance - nearest) / (most(distance - end, distance - nearest) + TINY);
                for (from, to) in from.iter_mut().zip(to) {
                    *from = *from + (to - *from) * share;
                }
            }
            hits | open
        })
    }

    /// How far each pair's witnesses lie apart along its normal, in `points`.
    pub(super) fn gaps(&self, witnesses: &Witnesses, points: &[Point]) -> Row {
        with_lanes!(simd => {
            let ([b, c, d], [_, u, v, w]) = (self.offsets(simd, points), witnesses.weights);
            let way = b * u.simd_into(simd) + c * v.simd_into(simd) + d * w.simd_into(simd);
            *way.dot(witnesses.normals.load(simd))
        })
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
fn find_witnesses<S: Simd>(simd: S, [b, c, d]: [Wide<S>; 3], kind: Kind) -> Witnesses {
    let one = f32x8::splat(simd, 1.0);
    let (way, weights) = match kind {
        Kind::Face => {
            let nearest = nearest_on_triangles(b, c, d);
            let [v, w] = nearest.weights;
            (nearest.point * -one, [*one, *(v + w - one), *-v, *-w])
        }
        Kind::Edges => {
            let [s, t] = nearest_on_segments(b, c, d - c);
            (b * s - c - (d - c) * t, [*(one - s), *s, *(t - one), *-t])
        }
    };
    let distance = way.dot(way).sqrt();
    Witnesses {
        weights,
        normals: Vectors::of(way * (one / (distance + TINY))),
        distances: *distance,
    }
}
