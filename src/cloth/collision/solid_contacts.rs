//! Keeps particles outside solids. A solid's formula is cheap, so each substep asks it anew.

use super::broad_phase::BroadPhase;
use super::budget::{Budget, cost};
use super::response::{FAR, Planes, Pushes, Response};
use super::solids::Solid;
use super::swept::SweptCollider;
use crate::cloth::points::{Point, load_block, store_block};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Rows, Wide, bits, lanes_of, least, most};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// A point that passes a surface by more thicknesses than this in a substep is walked up to it. The
/// plane at its start would also stop what only passes by.
pub(super) const FAST: f32 = 2.0;
/// The most steps of that walk.
pub(super) const MAX_ADVANCES: u32 = 4;

/// The colliders during one substep.
#[derive(Clone, Copy)]
pub(super) struct Substep<'a> {
    pub(super) colliders: &'a [SweptCollider],
    /// The solids that move, and then those that stand: in a pinch the floor has the last word.
    pub(super) solids: [&'a BroadPhase; 2],
    /// Meshes and terrains.
    pub(super) meshes: &'a BroadPhase,
    pub(super) response: &'a Response,
    /// How many substeps of the step have passed, and how many are left with this one.
    pub(super) passed: f32,
    pub(super) left: f32,
}

/// The planes that keep eight points outside a solid while they move by `travel`.
#[inline(always)]
pub(super) fn planes_of<S: Simd>(
    collider: &SweptCollider,
    solid: &Solid,
    starts: Wide<S>,
    travel: Wide<S>,
    thickness: f32,
) -> Planes<S> {
    let simd = starts.x.simd;
    let (zero, frictions) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, collider.friction()));
    let (mut time, mut passed, mut motions) = (zero, Wide::splat(simd, Vec3::ZERO), None);
    let mut advances = 0;
    loop {
        let (distances, normals) = solid.distances(starts + passed);
        let motions = match motions {
            Some(known) => known,
            None => *motions.insert(collider.place.motions_at(starts - normals * distances)),
        };
        let (way, gaps) = (travel - motions, distances - thickness);
        let closing = -normals.dot(way);
        let hits = gaps.simd_gt(0.1 * thickness)
            & gaps.simd_lt(closing * (-time + 1.0))
            & way.dot(way).simd_gt(FAST * FAST * thickness * thickness);
        if hits.all_false() || solid.is_flat() || advances == MAX_ADVANCES {
            let heights = distances + closing * time;
            // A point that starts behind its plane has passed the solid by.
            let is_past = time.simd_gt(zero) & heights.simd_lt(zero);
            return Planes {
                normals,
                heights: is_past.select(zero + FAR, heights),
                motions,
                frictions,
            };
        }
        time += hits.select(gaps / closing, zero);
        (passed, advances) = (way * time, advances + 1);
    }
}

/// The box around two blocks of points.
#[inline(always)]
pub(super) fn around<S: Simd>([a, b, c, d]: Rows<S>, [e, f, g, h]: Rows<S>) -> Aabb {
    let low = least(least(least(a, b), least(c, d)), least(least(e, f), least(g, h))).split();
    let high = most(most(most(a, b), most(c, d)), most(most(e, f), most(g, h))).split();
    let low = low.0.simd_lt(low.1).select(low.0, low.1);
    let high = high.0.simd_gt(high.1).select(high.0, high.1);
    Aabb { min: Vec3::from_slice(&*low), max: Vec3::from_slice(&*high) }
}

/// Pushes the particles out of these solids. `supports` counts each collider's pushes.
pub(super) fn solve(
    substep: &Substep,
    solids: &BroadPhase,
    (current, previous): (&mut [Point], &[Point]),
    (pushes, supports): (&mut Pushes, &mut [u32]),
    budget: &mut Budget,
) {
    let (response, thickness) = (substep.response, substep.response.thickness);
    let blocks = current.as_chunks_mut::<LANES>().0.iter_mut().zip(previous.as_chunks().0);
    with_lanes!(simd => for (index, (points, starts)) in blocks.enumerate() {
        let (rows, start_rows) = (load_block(simd, points), load_block(simd, starts));
        let region = around(rows, start_rows);
        for group in &solids.groups {
            if !budget.take(cost::BOXES) {
                return;
            }
            let near = bits(group.squared_gaps(simd, &region).simd_le(thickness * thickness)) & group.used;
            if near == 0 || !budget.take(cost::SOLID * near.count_ones()) {
                continue;
            }
            let (mut positions, inverse_masses) = Wide::from_rows(load_block(simd, points));
            let (starts, mut hardest) = (Wide::from_rows(start_rows).0, None);
            for number in lanes_of(near).map(|lane| group.colliders[lane] as usize) {
                let collider = &substep.colliders[number];
                let Some(solid) = &collider.solid else { continue };
                let planes = planes_of(collider, solid, starts, positions - starts, thickness);
                if let Some(push) = response.resolve(&planes, starts, &mut positions, inverse_masses.simd_gt(0.0)) {
                    hardest = Some(most(push, hardest.unwrap_or(push)));
                    supports[number] += bits(push.simd_gt(0.0)).count_ones();
                }
            }
            if let Some(hardest) = hardest {
                store_block(points, positions.to_rows(inverse_masses));
                pushes.note_each(index, hardest, response);
            }
        }
    });
}
