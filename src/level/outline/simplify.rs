//! Leaves points out of a closed loop, by the method of Ramer, Douglas and Peucker.

use super::loops::vector_area;
use crate::Result;
use crate::memory::{try_collect, try_filled};
use glam::{DVec3, Vec3};

/// Deeper than this a stretch is halved, not split at its farthest point. A comb or a spiral
/// would otherwise take quadratic time.
const MAX_UNEVEN_DEPTH: u32 = 48;

/// The places of the points to keep, ascending.
pub(super) fn points_to_keep(points: &[Vec3], tolerance: f64) -> Result<Vec<usize>> {
    let corners = corners_of(points)?;
    if tolerance == 0.0 || corners.len() == 3 {
        return Ok(corners);
    }
    let ring = try_collect(corners.len(), corners.iter().map(|&at| points[at].as_dvec3()))?;
    let marks = mark_needed(&ring, tolerance)?;
    let kept = corners.iter().zip(marks).filter_map(|(&at, is_needed)| is_needed.then_some(at));
    let kept = try_collect(corners.len(), kept)?;
    let normal = |places: &[usize]| vector_area(places.iter().map(|&at| points[at]));
    // A loop that is thinner than the tolerance may come out flat, or turned over.
    Ok(if normal(&kept).dot(normal(&corners)) > 0.0 { kept } else { corners })
}

/// The points where the loop turns; all of them if it has no three corners.
fn corners_of(points: &[Vec3]) -> Result<Vec<usize>> {
    let count = points.len();
    let turns = |&at: &usize| {
        let [before, here, after] =
            [at + count - 1, at, at + 1].map(|at| points[at % count].as_dvec3());
        let (arrival, departure) = (here - before, after - here);
        arrival.cross(departure) != DVec3::ZERO || arrival.dot(departure) <= 0.0
    };
    let corners = try_collect(count, (0..count).filter(turns))?;
    if corners.len() >= 3 { Ok(corners) } else { try_collect(count, 0..count) }
}

fn mark_needed(ring: &[DVec3], tolerance: f64) -> Result<Vec<bool>> {
    let count = ring.len();
    let at = |place: usize| ring[if place < count { place } else { place - count }];
    // The place strictly between two that lies farthest from a chord, and its squared distance.
    let farthest = |from: usize, to: usize, chord: [DVec3; 2]| {
        let distances = (from + 1..to).map(|place| (place, distance_squared(at(place), chord)));
        distances.fold((from, -1.0), |best, next| if next.1 > best.1 { next } else { best })
    };
    // Start from a wide triangle, which keeps the loop from collapsing.
    let first = farthest(0, count, [ring[0]; 2]).0;
    let second = farthest(first, first + count, [ring[first]; 2]).0;
    let third = farthest(first, first + count, [ring[first], at(second)]).0;
    let (second, third) = (second.min(third), second.max(third));

    let mut is_needed = try_filled(false, count)?;
    let mut stretches = vec![(first, second, 0), (second, third, 0), (third, first + count, 0)];
    while let Some((from, to, depth)) = stretches.pop() {
        is_needed[from % count] = true;
        let (place, distance) = farthest(from, to, [at(from), at(to)]);
        if distance > tolerance * tolerance {
            let split = if depth < MAX_UNEVEN_DEPTH { place } else { from.midpoint(to) };
            stretches.extend([(from, split, depth + 1), (split, to, depth + 1)]);
        }
    }
    Ok(is_needed)
}

#[inline]
fn distance_squared(point: DVec3, [from, to]: [DVec3; 2]) -> f64 {
    let (offset, chord) = (point - from, to - from);
    let along = offset.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
    (offset - chord * along.clamp(0.0, 1.0)).length_squared()
}
