//! Takes a convex tool out of an object's colliders, within a cap on their number.

use super::clip::Halves;
use super::cook::Cooker;
use super::openings::Openings;
use super::{Face, Hull, HullOptions};
use crate::Result;
use crate::geometry::{Plane, Side, rank, tolerance};
use crate::spatial::closest::area_normal;
use glam::DVec3;
use std::sync::Arc;

/// A hull is split by no more of the tool's planes, so a round hole is a little roomier than drawn.
const MOST_SPLITS: usize = 12;
/// The same once the cap is reached. A doorway takes four, and a niche five.
const FEWEST_SPLITS: usize = 6;
/// The partners of a hull that are compared more closely than by their boxes.
const TRIALS: usize = 4;
/// The most pairs that are merged in search of one that leaves the openings free.
const MOST_TRIES: usize = 24;

/// A part of a given hull.
pub(crate) struct Remnant {
    pub(crate) hull: Arc<Hull>,
    /// The number of that hull.
    pub(crate) source: u32,
}

/// What is left of `hulls` in front of the tool's planes, in at most `max_hulls`. They are not cooked.
pub(crate) fn subtract(
    hulls: &[Arc<Hull>],
    tool: &[Plane],
    max_hulls: usize,
    cooker: &Cooker,
) -> Result<Vec<Remnant>> {
    let mut remnants = Vec::new();
    for (at, hull) in hulls.iter().enumerate() {
        let room = max_hulls.saturating_sub(remnants.len() + hulls.len() - at - 1);
        let parts = parts_outside(
            cooker.shape_of(hull),
            tool,
            room.clamp(FEWEST_SPLITS, MOST_SPLITS),
            cooker,
        )?;
        let parts = parts.unwrap_or_else(|| vec![hull.clone()]);
        remnants.extend(parts.into_iter().map(|hull| Remnant { hull, source: at as u32 }));
    }
    if remnants.len() > max_hulls {
        return merge_down(remnants, tool, max_hulls, cooker);
    }
    Ok(remnants)
}

/// How far a hull's nearest and farthest vertices lie in front of a plane.
fn span(hull: &Hull, plane: &Plane) -> (f64, f64) {
    let heights = hull.vertices.iter().map(|vertex| plane.signed_distance(vertex.as_dvec3()));
    heights.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

fn is_in_front(hull: &Hull, plane: &Plane) -> bool {
    let slack = tolerance::hull_contact(&hull.bounds);
    hull.vertices.iter().all(|vertex| plane.signed_distance(vertex.as_dvec3()) >= -slack)
}

/// Nothing if the tool misses. Each split is by the plane that has most in front of it.
fn parts_outside(
    hull: &Hull,
    tool: &[Plane],
    splits: usize,
    cooker: &Cooker,
) -> Result<Option<Vec<Arc<Hull>>>> {
    let (mut parts, mut behind) = (Vec::new(), None);
    for turn in 0.. {
        let rest = behind.as_ref().unwrap_or(hull);
        if tool.iter().any(|plane| is_in_front(rest, plane)) {
            return Ok(None);
        }
        let heights = tool.iter().map(|plane| (span(rest, plane).1, plane));
        let (height, plane) = heights.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a tool has faces");
        if turn == splits || height <= tolerance::hull_contact(&hull.bounds) {
            break;
        }
        match rest.halves(plane, [true; 2], cooker.min_size())? {
            Halves::Whole(Side::Back) => break,
            Halves::Whole(Side::Front) | Halves::Cut([_, None]) => return Ok(None),
            Halves::Cut([front, back]) => {
                parts.extend(front.map(Arc::new));
                behind = back;
            }
        }
    }
    Ok(Some(parts))
}

/// About how much a hull grows by taking in another: a pyramid on each face that the other passes.
fn growth(hull: &Hull, other: &Hull) -> f64 {
    let pyramid = |face: Face<'_>| {
        let height = span(other, &face.plane).1;
        if height <= 0.0 {
            return 0.0;
        }
        let corner = |at: u32| hull.vertices[at as usize].as_dvec3();
        let first = corner(face.corners[0]);
        let fan =
            face.corners.windows(2).map(|it| area_normal([first, corner(it[0]), corner(it[1])]));
        height * fan.sum::<DVec3>().length() / 6.0
    };
    hull.faces().map(pyramid).sum()
}

struct Weighed {
    remnant: Remnant,
    shape: Arc<Hull>,
    volume: f64,
    /// A bit for each of the tool's first planes that it lies in front of.
    clear: u128,
}

/// Joins the smallest hull to the neighbour with which it encloses least air, again and again. Two
/// that could close the new hole are joined last, since its shards start there, and so are two
/// that would reach into a doorway.
fn merge_down(
    remnants: Vec<Remnant>,
    tool: &[Plane],
    max_hulls: usize,
    cooker: &Cooker,
) -> Result<Vec<Remnant>> {
    let weigh = |remnant: Remnant| {
        let shape = cooker.shape_of(&remnant.hull).clone();
        let planes = tool.iter().zip(0..u128::BITS).filter(|it| is_in_front(&shape, it.0));
        let clear = planes.fold(0, |bits, it| bits | 1 << it.1);
        Weighed { volume: shape.mass_properties().volume, clear, shape, remnant }
    };
    let mut all: Vec<_> = remnants.into_iter().map(weigh).collect();
    let openings = Openings::among(all.iter().map(|it| &*it.shape));
    let mut spare_tries = MOST_TRIES + 2 * (all.len() - max_hulls);
    while all.len() > max_hulls {
        all.sort_by_cached_key(|it| rank(it.volume));
        let ([own, other], hull) = best_pair(&all, &openings, &mut spare_tries)?;
        all[other] = weigh(Remnant { hull: Arc::new(hull), source: all[other].remnant.source });
        all.remove(own);
    }
    Ok(all.into_iter().map(|it| it.remnant).collect())
}

/// The next two of `all`, which come smallest first, to be joined, and the hull around them.
fn best_pair(
    all: &[Weighed],
    openings: &Openings,
    spare_tries: &mut usize,
) -> Result<([usize; 2], Hull)> {
    let fitness = |own: &Weighed, other: &Weighed| {
        let (one, two) = (own.shape.bounds, other.shape.bounds);
        let is_apart = !one.grown(tolerance::hull_contact(&one) as f32).overlaps(&two);
        let growth = one.union(two).size().element_product() - two.size().element_product();
        (u8::from(is_apart) + u8::from(own.clear & other.clear == 0), growth.abs().to_bits())
    };
    let partners = |own: usize| {
        let others = all.iter().enumerate().filter(|it| it.0 != own);
        let mut ranked: Vec<_> =
            others.map(|(at, other)| (fitness(&all[own], other), at)).collect();
        ranked.sort_unstable();
        ranked.truncate(TRIALS);
        (own, ranked)
    };
    let pairs = |wanted: u8| {
        (0..all.len()).map(partners).flat_map(move |(own, mut ranked)| {
            ranked.retain(|it| it.0.0 == wanted);
            ranked.sort_by_cached_key(|it| growth(&all[it.1].shape, &all[own].shape).to_bits());
            ranked.into_iter().take(2).map(move |it| (own, it.1))
        })
    };
    let mut best: Option<(usize, usize, usize, Hull)> = None;
    let mut candidates = (0..3).flat_map(pairs).take(MOST_TRIES);
    let first = candidates.next();
    let others = std::iter::once_with(|| {
        let mut others: Vec<_> = candidates.collect();
        others.sort_by_cached_key(|&(a, b)| openings.between(&all[a].shape, &all[b].shape));
        others
    });
    for (own, other) in first.into_iter().chain(others.flatten()) {
        let points = [&all[own].shape.vertices[..], &all[other].shape.vertices].concat();
        let thickened = HullOptions::default().thickening();
        let hull = Hull::from_points(&points, &thickened)?;
        let taken = openings.taken_by(&hull);
        if best.as_ref().is_none_or(|best| taken < best.0) {
            best = Some((taken, own, other, hull));
        }
        if taken == 0 || (*spare_tries == 0 && Some((own, other)) != first) {
            break;
        }
        *spare_tries = spare_tries.saturating_sub(1);
    }
    let (_, own, other, hull) = best.expect("there are two hulls");
    Ok(([own, other], hull))
}
