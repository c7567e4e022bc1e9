//! Joins two cards that stand back to back, a little apart. They are the top and the underside
//! of a plank whose edges are buried, and the winding number between them is near one.

use super::seams::{SKEW, crack_width};
use super::shells::Shells;
use crate::geometry::{Aabb, rank};
use glam::DVec3;

/// A shell is a card if its opening has this share of its area.
const FLAT: f64 = 0.95;
/// The cosine between the normals of two that stand back to back is below this: within 0.8°.
/// It is strict because some leaves in any crown are nearly opposite by chance.
const OPPOSITE: f64 = -0.9999;
/// The gap between them, as a share of their width. At the widest, the winding number in the
/// middle of two squares is 0.78. Under the narrowest they are the two sides of a leaf.
const GAP: std::ops::RangeInclusive<f64> = 0.01..=0.25;
/// How far one may lie aside of the other, and how much their boxes and areas may differ, as such
/// shares.
const MISMATCH: f64 = 0.1;
/// How many others a card is compared with. It bounds the work on foliage.
const REACH: usize = 32;

struct Card {
    shell: u32,
    center: DVec3,
    size: DVec3,
    normal: DVec3,
    area: f64,
    width: f64,
}

/// Pairs of shells. No shell is in two.
pub(super) fn find(shells: &Shells, bounds: &Aabb) -> Vec<[u32; 2]> {
    let flat = shells.all.iter().zip(0..).filter(|(it, _)| it.opening.length() > FLAT * it.area);
    let mut cards: Vec<_> = flat
        .filter(|(it, _)| !it.is_doubled)
        .map(|(it, shell)| Card {
            shell,
            center: it.origin(),
            size: it.bounds.size().as_dvec3(),
            normal: it.opening.normalize(),
            area: it.area,
            // That of a square or of a long strip, from an area and a diagonal.
            width: (1.25 * it.area / f64::from(it.bounds.diagonal())).min(it.area.sqrt()),
        })
        .collect();
    cards.sort_by_cached_key(|it| rank(it.center.dot(SKEW)));
    let (crack, mut offers) = (crack_width(bounds), Vec::new());
    for (rank, one) in cards.iter().enumerate() {
        let is_in_range = |other: &&Card| (other.center - one.center).dot(SKEW) <= one.width / 2.0;
        for other in cards[rank + 1..].iter().take(REACH).take_while(is_in_range) {
            let step = one.center - other.center;
            let gap = step.dot(one.normal);
            if one.normal.dot(other.normal) < OPPOSITE
                && gap > crack
                && GAP.contains(&(gap / one.width))
                && step.distance(one.normal * gap) <= MISMATCH * one.width
                && one.size.distance(other.size) <= MISMATCH * one.width
                && (one.area - other.area).abs() <= MISMATCH * one.area
            {
                offers.push((gap.to_bits(), [one.shell, other.shell]));
            }
        }
    }
    offers.sort_unstable();
    let mut is_taken = vec![false; shells.all.len()];
    let take = |pair: &[u32; 2]| {
        let is_free = pair.iter().all(|&shell| !is_taken[shell as usize]);
        pair.iter().for_each(|&shell| is_taken[shell as usize] |= is_free);
        is_free
    };
    offers.into_iter().map(|offer| offer.1).filter(take).collect()
}
