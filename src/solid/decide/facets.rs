//! Spans a bent hole with a few flat lids, where whole faces were left out.
//!
//! A cabinet without its back and its bottom has one hole, around two corners. The least area
//! would cut across the cabinet. Its rim runs through two planes, and those give it back its shape.

use super::loops::Hole;
use glam::DVec3;

/// A hole is flat if no corner is farther from its plane than this share of its radius.
pub(super) const FLAT: f64 = 0.01;
/// A box that keeps three faces in a row lacks three, and a prism a few more.
const MAX_FACETS: usize = 4;
/// The work grows with the square of the corners.
const MAX_CORNERS: usize = 256;
/// The sine of the least angle by which a rim counts as turning.
const TURN: f64 = 0.01;

/// Flat holes that add up to `hole`, if a few do. `outward` is negative on a shell that faces in.
pub(super) fn split(hole: &Hole, outward: f64) -> Option<Vec<Hole>> {
    let (mut rim, mut facets) = (hole.corners.clone(), Vec::new());
    let slack = FLAT * hole.radius;
    // One that faces in would lie on the shell's own faces.
    let faces_out = |facet: &Hole| outward * facet.area.dot(facet.center - hole.center) > 0.0;
    while facets.len() < MAX_FACETS - 1 && rim.len() <= MAX_CORNERS {
        let count = rim.len();
        let runs = (0..count).filter_map(|first| {
            let onward = rim.iter().cycle().skip(first).take(count - 1);
            let length = flat_run(onward.clone().map(|corner| corner.1), slack)?;
            Some((first, Hole::new(onward.take(length).copied().collect())))
        });
        let outer = runs.filter(|(_, facet)| faces_out(facet) && facet.warp <= slack);
        let (first, facet) = outer.max_by_key(|it| it.1.area.length_squared().to_bits())?;
        rim.rotate_left(first);
        rim.drain(1..facet.corners.len() - 1);
        facets.push(facet);
        let rest = Hole::new(rim.clone());
        if rest.warp <= slack && faces_out(&rest) {
            facets.push(rest);
            return Some(facets);
        }
    }
    None
}

/// How many of the points lie in one plane from the first on, if they turn twice in it. Any
/// single turn lies in a plane.
fn flat_run(mut points: impl Iterator<Item = DVec3>, slack: f64) -> Option<usize> {
    let (origin, mut last) = (points.next()?, points.next()?);
    let (mut heading, mut normal, mut turns, mut length) = (last - origin, None, 0, 2);
    for point in points {
        let bend = heading.cross(point - last);
        // By angle, so that a short edge that leaves the plane is not taken along.
        let leaves = |normal: DVec3| {
            (point - last).dot(normal).abs() > TURN * point.distance(last)
                || (point - origin).dot(normal).abs() > slack
        };
        if normal.is_some_and(leaves) {
            break;
        }
        if bend.length() > TURN * heading.length() * point.distance(last) {
            (normal, turns) = (normal.or(bend.try_normalize()), turns + 1);
        }
        (heading, last, length) = (point - last, point, length + 1);
    }
    (turns >= 2).then_some(length)
}
