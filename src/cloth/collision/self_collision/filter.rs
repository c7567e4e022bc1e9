//! Tests exactly the pairs of features that the broad phase lets through, and lists them.

use super::pairs::{Kind, Pairs};
use super::tangles::{Crossing, piercings};
use crate::cloth::collision::budget::{Budget, cost};
use crate::cloth::collision::faces::Faces;
use crate::cloth::points::Point;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, bits, lanes_of, least, most};
use fearless_simd::{f32x8, prelude::*};

/// The pairs of each kind that there is room for, for each particle.
pub(super) const ROOM: usize = 32;

/// What to look for.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) origins: &'a [Point],
    /// How far each particle is expected to move.
    pub(super) motions: &'a [Point],
    pub(super) faces: &'a Faces,
    /// The factor on their rest shape.
    pub(super) scale: f32,
    /// How far apart layers are kept. With zero, only crossings are found.
    pub(super) separation: f32,
    /// How much nearer than expected two features may come.
    pub(super) slack: f32,
}

#[derive(Clone, Default)]
pub(super) struct Found {
    /// By [`Kind`].
    pub(super) pairs: [Vec<Pairs>; 2],
    pub(super) crossings: Vec<Crossing>,
}

impl Found {
    pub(super) fn clear(&mut self) {
        self.pairs.iter_mut().for_each(Vec::clear);
        self.crossings.clear();
    }

    pub(super) fn batch_count(&self) -> usize {
        self.pairs.iter().map(Vec::len).sum()
    }
}

/// Tests exactly what the boxes let through.
pub(super) struct Filter<'a> {
    pub(super) query: Query<'a>,
    waiting: [Pairs; 2],
    budget: &'a mut Budget,
    /// For how many particles' pairs there is room.
    room: usize,
    /// Whether the budget or the room has run out.
    pub(super) is_full: bool,
    found: &'a mut Found,
}

impl<'a> Filter<'a> {
    pub(super) fn new(
        query: Query<'a>,
        budget: &'a mut Budget,
        room: usize,
        found: &'a mut Found,
    ) -> Self {
        Self { query, waiting: [Pairs::EMPTY; 2], budget, room, is_full: false, found }
    }

    pub(super) fn finish(mut self) {
        Kind::BOTH.into_iter().for_each(|kind| self.flush(kind));
    }

    #[inline]
    pub(super) fn take(&mut self, units: u32) -> bool {
        self.is_full = self.is_full || !self.budget.take(units);
        !self.is_full
    }

    #[inline]
    pub(super) fn offer(&mut self, kind: Kind, particles: [u32; 4]) {
        self.waiting[kind as usize].push(particles, 0.0);
        if self.waiting[kind as usize].count as usize == LANES {
            self.flush(kind);
        }
    }

    #[inline(never)]
    fn flush(&mut self, kind: Kind) {
        let Query { origins, motions, faces, scale, separation, slack } = self.query;
        let pairs = self.waiting[kind as usize];
        self.waiting[kind as usize].count = 0;
        if pairs.count == 0 || !self.take(4 * cost::TRIANGLES) {
            return;
        }
        let list = &mut self.found.pairs[kind as usize];
        with_lanes!(simd => {
            let now = pairs.witnesses(simd, kind, origins);
            let parting = pairs.least_along(kind, now.normals, motions);
            let nearest = now.distances + least(parting, f32x8::splat(simd, 0.0)) - slack;
            let lanes = bits(nearest.simd_lt(separation)) & ((1 << pairs.count) - 1);
            if lanes == 0 {
                return;
            }
            // What lies close in the rest shape may stay so; what touches there is one piece.
            let rest = pairs.witnesses(simd, kind, &faces.rest).distances * scale;
            let kept = most(least(rest * 0.7, f32x8::splat(simd, separation)), f32x8::splat(simd, 0.1 * separation));
            for lane in lanes_of(lanes & bits(nearest.simd_lt(kept) & rest.simd_gt(0.01 * separation))) {
                if list.last().is_none_or(|last| last.count as usize == LANES) {
                    if list.len() >= self.room * ROOM / LANES {
                        self.is_full = true;
                        return self.budget.give_up();
                    }
                    list.push(Pairs::EMPTY);
                }
                let last = list.len() - 1;
                list[last].push(pairs.get(lane), kept[lane]);
            }
        });
    }

    #[inline(never)]
    pub(super) fn offer_crossing(&mut self, crossing: Crossing) {
        if !crossing[0].iter().any(|corner| crossing[1].contains(corner))
            && self.found.crossings.len() < self.room
            && self.take(cost::TRIANGLES)
            && piercings(crossing, self.query.origins).is_some()
        {
            self.found.crossings.push(crossing);
        }
    }
}
