//! Keeps the colliders of different pieces from starting inside each other.

use super::Hull;
use super::cook::Cooker;
use super::islands::{Islands, contact_between, once};
use super::point_set::PointSet;
use super::separation::Separation;
use crate::Result;
use crate::geometry::{Aabb, Plane, Side, rank};
use crate::memory::{try_collect, try_filled, try_grow, try_reserve_exact};
use std::cell::OnceCell;
use std::sync::Arc;

/// A hull that has found its piece, and is yet to be cooked.
pub(super) struct Collider {
    pub(super) piece: usize,
    pub(super) hull: Arc<Hull>,
    /// The side of the cut that it must keep to, if any.
    pub(super) side: Option<Side>,
    /// Whether it is known to keep to that side already, as a half of a split does.
    pub(super) is_on_side: bool,
}

/// Each island's cooked hulls. `walls_of` gives the cut faces that a side's hulls stay behind.
pub(super) fn cook_apart<'a>(
    colliders: Vec<Collider>,
    islands: &mut Islands<'_>,
    walls_of: impl Fn(Option<Side>) -> &'a [Plane],
    cooker: &Cooker,
) -> Result<Vec<Vec<Arc<Hull>>>> {
    let mut between = walls_between(&colliders, islands, cooker)?;
    between.sort_by_cached_key(|&(collider, _)| collider);
    let mut between = between.into_iter().peekable();
    let (mut hulls, mut walls) = (try_filled(Vec::new(), islands.len())?, Vec::new());
    let mut counts = try_filled(0, islands.len())?;
    colliders.iter().for_each(|collider| counts[collider.piece] += 1);
    hulls.iter_mut().zip(counts).try_for_each(|(hulls, count)| try_reserve_exact(hulls, count))?;
    for (number, Collider { piece, hull, side, is_on_side }) in colliders.into_iter().enumerate() {
        walls.clear();
        while let Some((_, wall)) = between.next_if(|&(collider, _)| collider == number) {
            walls.push(wall);
        }
        if is_on_side && walls.is_empty() && cooker.leaves_alone(&hull) {
            hulls[piece].push(hull);
            continue;
        }
        walls.extend_from_slice(walls_of(side));
        hulls[piece].push(cooker.cook(hull, &walls)?);
    }
    Ok(hulls)
}

/// A wall for each of two hulls that are near each other, with that hull's number. Hulls that are
/// apart get them too, since a cap may yet enlarge them.
fn walls_between(
    colliders: &[Collider],
    islands: &mut Islands<'_>,
    cooker: &Cooker,
) -> Result<Vec<(usize, Plane)>> {
    let (pairs, mut walls) = (near_pairs(colliders, cooker)?, Vec::new());
    if pairs.is_empty() {
        return Ok(walls);
    }
    try_grow(&mut walls, 2 * pairs.len())?;
    let sets = try_collect(colliders.len(), colliders.iter().map(|_| OnceCell::new()))?;
    for pair in pairs {
        let shapes = pair.map(|at| cooker.shape_of(&colliders[at].hull));
        let points = |end: usize| once(&sets[pair[end]], || PointSet::new(&shapes[end].vertices));
        let (first, second) = (points(0)?, points(1)?);
        let slack = contact_between(shapes[0].bounds, shapes[1].bounds);
        let separation = Separation::of(first, second, slack);
        let mut planes = separation.walls();
        // A plane between the islands themselves takes only air from their hulls.
        if separation.overlap() > slack
            && let Some(gap) = islands.gap(colliders[pair[0]].piece, colliders[pair[1]].piece)?
            && gap[0].signed_distance(first.center.as_dvec3()) < slack
            && gap[1].signed_distance(second.center.as_dvec3()) < slack
        {
            planes = gap;
        }
        walls.extend(pair.into_iter().zip(planes));
    }
    Ok(walls)
}

/// The hulls of different pieces whose boxes overlap and that no cut face parts, by sort and
/// sweep.
fn near_pairs(colliders: &[Collider], cooker: &Cooker) -> Result<Vec<[usize; 2]>> {
    let may_meet = |one: &Collider, other: &Collider| {
        one.piece != other.piece && one.side.zip(other.side).is_none_or(|(a, b)| a == b)
    };
    // Mostly each side is one piece, which the first hull on each side shows.
    let is_crowded = |side: Side| {
        let mut there = colliders.iter().filter(|it| it.side.is_none_or(|own| own == side));
        there.next().is_some_and(|first| there.any(|other| other.piece != first.piece))
    };
    let mut pairs = Vec::new();
    if !Side::BOTH.into_iter().any(is_crowded) {
        return Ok(pairs);
    }
    let boxes = colliders.iter().map(|it| cooker.reach_of(cooker.shape_of(&it.hull)));
    let mut boxes = try_collect(colliders.len(), boxes.enumerate())?;
    let axis = boxes.iter().fold(Aabb::EMPTY, |all, it| all.union(it.1)).size().max_position();
    boxes.sort_by_cached_key(|it| rank(it.1.min[axis]));
    for (at, (one, bounds)) in boxes.iter().enumerate() {
        let ahead = boxes[at + 1..].iter().take_while(|it| it.1.min[axis] <= bounds.max[axis]);
        for (other, _) in ahead.filter(|it| it.1.overlaps(bounds)) {
            if may_meet(&colliders[*one], &colliders[*other]) {
                try_grow(&mut pairs, 1)?;
                pairs.push([*one, *other]);
            }
        }
    }
    Ok(pairs)
}
