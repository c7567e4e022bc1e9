//! Bridges the gaps between open chains, so that they can be capped.

use super::Chains;
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// How many starts on each hand an end looks at. It bounds the work on shredded meshes.
const REACH: usize = 64;
/// How often an end looks again before it gives up and closes on whatever start is left.
const TRIES: u32 = 16;

/// Adds to `loops` the loops that form when the shortest gaps are bridged first. A tube with two
/// windows then gives one ring, not two lenses.
pub(in crate::slice) fn close_gaps(open: &Chains, places: &[Vec2], loops: &mut Chains) {
    let start_of = |chain: usize| places[open.get(chain)[0] as usize];
    let end_of =
        |chain: usize| open.get(chain).last().map_or(Vec2::ZERO, |&point| places[point as usize]);
    let mut by_x: Vec<usize> = (0..open.len()).collect();
    by_x.sort_by(|&a, &b| start_of(a).x.total_cmp(&start_of(b).x));
    let mut free_ranks: BTreeSet<usize> = (0..open.len()).collect();
    let nearest_free = |chain: usize, free_ranks: &BTreeSet<usize>| {
        let end = end_of(chain);
        let middle = by_x.partition_point(|&other| start_of(other).x < end.x);
        let near = free_ranks
            .range(middle..)
            .take(REACH)
            .chain(free_ranks.range(..middle).rev().take(REACH));
        // The bits of a float that is not negative sort as it does.
        near.map(|&rank| (start_of(by_x[rank]).distance_squared(end).to_bits(), rank)).min()
    };

    let mut offers: BinaryHeap<_> = (0..open.len())
        .filter_map(|chain| Some(Reverse((nearest_free(chain, &free_ranks)?, chain, 0))))
        .collect();
    let mut successors = vec![None; open.len()];
    while let Some(Reverse(((_, rank), chain, tries))) = offers.pop() {
        if free_ranks.remove(&rank) {
            successors[chain] = Some(by_x[rank]);
        } else if let Some((gap, rank)) = nearest_free(chain, &free_ranks) {
            // An offer with no gap is the next to be taken.
            offers.push(Reverse(((if tries < TRIES { gap } else { 0 }, rank), chain, tries + 1)));
        }
    }

    for start in 0..open.len() {
        let mut chain = start;
        while let Some(next) = successors[chain].take() {
            let points = open.get(chain);
            let is_joined = points.last() == open.get(next).first();
            loops.points.extend(&points[..points.len() - usize::from(is_joined)]);
            chain = next;
        }
        loops.finish(3);
    }
}
