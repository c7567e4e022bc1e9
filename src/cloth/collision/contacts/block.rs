//! The planes that eight particles remember, and the kernel that solves them.

use super::super::findings::Findings;
use super::super::record::record;
use super::super::response::{FAR, FINISH, Law, TILT};
use super::{SPENT, Scene};
use crate::cloth::points::{Point, load_block};
use crate::geometry::wide::{LANES, Row, TINY, Vectors, Wide, bits, least, most, row};
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

pub(super) const PLANES: usize = 3;

/// One plane for each of eight particles.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes {
    pub(super) normals: Vectors,
    /// How far the anchor is from being pushed, at the end of the substep.
    pub(super) gaps: Row,
    /// How far the surface moves in a substep.
    pub(super) motions: Vectors,
    pub(super) frictions: Row,
}
record!(Planes: normals, gaps, motions, frictions);

/// What eight particles found when they last looked.
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub(super) anchors: Vectors,
    /// How far from its anchor each may go.
    pub(super) budgets: Row,
    /// For each plane, a bit for each lane that has it.
    pub(super) used: [u32; PLANES],
    /// A bit for each lane near a moving collider. Its anchor drifts, and its budget decays.
    pub(super) moving: u32,
    pub(super) drifts: Vectors,
    pub(super) decays: Row,
    pub(super) planes: [Planes; PLANES],
}
record!(Block: anchors, budgets, used, moving, drifts, decays, planes);

impl Block {
    #[inline]
    pub(super) fn remember(&mut self, lane: usize, scene: &Scene, found: &Findings, drift: Vec3) {
        self.drifts.set(lane, drift);
        self.decays[lane] = if found.is_moving { found.closing } else { 0.0 };
        self.moving = self.moving & !(1 << lane) | u32::from(found.is_moving) << lane;
        for (index, (planes, used)) in self.planes.iter_mut().zip(&mut self.used).enumerate() {
            let Some(touch) = found.touches().get(index) else {
                *used &= !(1 << lane);
                continue;
            };
            if *used == 0 {
                planes.gaps = [FAR; LANES];
            }
            *used |= 1 << lane;
            let gap = touch.height() - found.clearance(touch, scene.law.thickness);
            planes.normals.set(lane, touch.normal);
            planes.gaps[lane] = gap + touch.normal.dot(drift - touch.motion);
            planes.motions.set(lane, touch.motion);
            planes.frictions[lane] = scene.bodies[touch.body as usize].friction;
        }
        for index in found.touches().len()..PLANES {
            if self.used[index] != 0 {
                self.planes[index].gaps[lane] = FAR;
            }
        }
    }

    /// Makes these lanes look again.
    #[inline(always)]
    pub(super) fn spend<S: Simd>(&mut self, simd: S, lanes: u32) {
        let is_spent = mask32x8::from_bitmask(simd, lanes.into());
        self.budgets = *is_spent.select(f32x8::splat(simd, SPENT), row(simd, &self.budgets));
        let still = Wide::splat(simd, Vec3::ZERO);
        self.drifts = Vectors::of(Wide::select(is_spent, still, self.drifts.load(simd)));
        self.moving &= !lanes;
    }

    #[inline(always)]
    pub(super) fn drift<S: Simd>(&mut self, simd: S) {
        let drifts = self.drifts.load(simd);
        self.anchors = Vectors::of(self.anchors.load(simd) + drifts);
        self.budgets = *(row(simd, &self.budgets) - row(simd, &self.decays));
        for (planes, used) in self.planes.iter_mut().zip(self.used) {
            if used != 0 {
                let gain = planes.normals.load(simd).dot(drifts - planes.motions.load(simd));
                planes.gaps = *(row(simd, &planes.gaps) + gain);
            }
        }
    }

    #[inline(always)]
    pub(super) fn beyond_budget<S: Simd>(&self, simd: S, positions: Wide<S>) -> u32 {
        let (offsets, budgets) = (positions - self.anchors.load(simd), row(simd, &self.budgets));
        bits(offsets.dot(offsets).simd_gt(budgets * budgets.abs()))
    }

    /// Gives the new positions, and the largest push that each had.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        &self,
        simd: S,
        law: &Law,
        mut positions: Wide<S>,
        is_free: mask32x8<S>,
        starts: &[Point; LANES],
    ) -> (Wide<S>, f32x8<S>) {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        if self.used[0] == 0 {
            return (positions, zero);
        }
        let (starts, anchors) =
            (Wide::from_rows(load_block(simd, starts)).0, self.anchors.load(simd));
        // The nearest plane has the last word, and in a corner each is visited twice.
        let order: &[usize] = match self.used {
            [_, 0, _] => &[0],
            [_, _, 0] => &[0, 1, 0],
            _ => &[0, 1, 2, 1, 0],
        };
        let mut largest = zero;
        for &index in order {
            let planes = &self.planes[index];
            let (normals, gaps) = (planes.normals.load(simd), row(simd, &planes.gaps));
            let overlap = -(normals.dot(positions - anchors) + gaps);
            let is_touching = overlap.simd_gt(zero) & is_free;
            if is_touching.all_false() {
                continue;
            }
            let motions = planes.motions.load(simd);
            let before = -(normals.dot(starts - anchors + motions) + gaps);
            let eased = least(before * law.fading + FINISH * law.easing, zero + law.easing);
            let push = most(overlap - most(before - eased, zero), zero);
            // Deep inside, the push is too weak to tear the cloth around the collider.
            let weak = least(push, f32x8::splat(simd, 2.0 * law.easing));
            let push =
                is_touching.select(before.simd_gt(2.0 * law.thickness).select(weak, push), zero);

            let moved = positions - starts - motions;
            let slip = moved - normals * normals.dot(moved);
            let (length, blow) = (slip.dot(slip).sqrt(), least(push * law.per_blow, zero + 10.0));
            let load = push * row(simd, &planes.frictions) * (blow * blow + 1.0);
            let braked = least(load * law.kinetic_friction / (length + TINY), one);
            let sticks = length.simd_lt(load * law.static_friction);
            let taken = sticks.select(one, braked);
            let is_struck = before.simd_lt(-0.1 * law.thickness);
            let aside = Wide::splat(simd, TILT) * is_struck.select(push, zero);
            positions = positions + normals * push - slip * taken + aside;
            largest = largest.max(push);
        }
        (positions, largest)
    }
}
