//! The planes that eight particles keep between their searches of meshes.

use super::response::Planes;
use super::solid_contacts::Substep;
use crate::geometry::wide::{LANES, Row, Vectors, Wide, bits, most, row};
use crate::record::record;
use fearless_simd::{f32x8, mask32x8, prelude::*};

/// As many as meet in a corner.
pub(super) const PLANES: usize = 3;

/// One plane for each of eight particles.
#[derive(Clone, Copy, Default)]
pub(super) struct CachedPlanes {
    pub(super) normals: Vectors,
    /// Of the anchors, when they were set.
    pub(super) heights: Row,
    pub(super) motions: Vectors,
    pub(super) frictions: Row,
}
record!(CachedPlanes: normals, heights, motions, frictions);

/// What eight particles found when they last searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    /// Each path starts at its anchor, so many substeps into the step, and drifts in each.
    pub(super) anchors: Vectors,
    pub(super) births: Row,
    pub(super) drifts: Vectors,
    /// How far from its path each may go.
    pub(super) leeways: Row,
    /// The substep in which each searches again anyway, and for how many it then looks ahead.
    pub(super) expiries: Row,
    pub(super) lifetimes: Row,
    /// These have a bit for each lane: it has that plane; it is known to be outside everything;
    /// it is at a triangle's back all the same; it is inside.
    pub(super) used: [u32; PLANES],
    pub(super) sure: u32,
    pub(super) behind: u32,
    pub(super) embedded: u32,
    /// Its planes are of rigid colliders, which its edges and faces stay outside of too.
    pub(super) rigid: u32,
    /// It has searched since those were looked at.
    pub(super) fresh: u32,
    /// It ignores its planes, to get off a snag.
    pub(super) released: u32,
    /// For how many seconds each has been snagged, less those for which it has not.
    pub(super) snagged: Row,
    /// The collider of each one's nearest plane.
    pub(super) colliders: [u32; LANES],
    pub(super) planes: [CachedPlanes; PLANES],
}
record!(Block: anchors, births, drifts, leeways, expiries, lifetimes, used, sure, behind, embedded,
    rigid, fresh, released, snagged, colliders, planes);

pub(super) fn set_bit(lanes: &mut u32, lane: usize, is_set: bool) {
    *lanes = *lanes & !(1 << lane) | u32::from(is_set) << lane;
}

impl Block {
    /// The planes of one rank, at the start of a substep.
    #[inline(always)]
    pub(super) fn planes_at<S: Simd>(
        &self,
        rank: usize,
        starts: Wide<S>,
        passed: f32,
    ) -> Planes<S> {
        let (simd, planes) = (starts.x.simd, &self.planes[rank]);
        let (normals, motions) = (planes.normals.load(simd), planes.motions.load(simd));
        let way = starts - self.anchors.load(simd) - motions * (-row(simd, &self.births) + passed);
        let heights = row(simd, &planes.heights) + normals.dot(way);
        Planes { normals, heights, motions, frictions: row(simd, &planes.frictions) }
    }

    /// Gives the hardest push that each particle had.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        &self,
        substep: &Substep,
        starts: Wide<S>,
        positions: &mut Wide<S>,
        free: u32,
    ) -> Option<f32x8<S>> {
        // The nearest plane has the last word, and in a corner each is visited twice.
        let order: &[usize] = match self.used {
            [0, ..] => &[],
            [_, 0, _] => &[0],
            [_, _, 0] => &[0, 1, 0],
            _ => &[0, 1, 2, 1, 0],
        };
        let (mut hardest, mut is_pushed_off) = (None, false);
        for (turn, &rank) in order.iter().enumerate() {
            if turn > order.len() / 2 && !is_pushed_off {
                break;
            }
            let planes = self.planes_at(rank, starts, substep.passed);
            let is_wanted = mask32x8::from_bitmask(starts.x.simd, (self.used[rank] & free).into());
            if let Some(push) = substep.response.resolve(&planes, starts, positions, is_wanted) {
                hardest = Some(most(push, hardest.unwrap_or(push)));
                is_pushed_off |= rank > 0;
            }
        }
        hardest
    }

    /// A bit for each particle that a substep leaves too far from its path.
    #[inline(always)]
    pub(super) fn strays<S: Simd>(&self, positions: Wide<S>, passed: f32) -> u32 {
        let simd = positions.x.simd;
        let age = -row(simd, &self.births) + (passed + 1.0);
        let offsets = positions - self.anchors.load(simd) - self.drifts.load(simd) * age;
        bits(offsets.dot(offsets).simd_gt(row(simd, &self.leeways) * row(simd, &self.leeways)))
    }

    #[inline(always)]
    pub(super) fn expire<S: Simd>(&mut self, simd: S, lanes: mask32x8<S>) {
        self.expiries = *lanes.select(f32x8::splat(simd, 0.0), row(simd, &self.expiries));
    }

    pub(super) fn forget(&mut self, lane: usize) {
        self.used.iter_mut().for_each(|used| set_bit(used, lane, false));
        [&mut self.sure, &mut self.behind, &mut self.embedded]
            .into_iter()
            .for_each(|it| set_bit(it, lane, false));
        self.expiries[lane] = 0.0;
    }
}
