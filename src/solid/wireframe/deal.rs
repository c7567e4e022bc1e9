//! Deals edges by the fates of their ends.

use super::Edge;
use super::fates::{BATCH, Fate};
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::memory::try_grow;
use fearless_simd::{prelude::*, u32x8};

/// Edges are dealt this many at a time: a bit for each.
const WORD: usize = 64;

/// Appends to `kept` the edges that are behind all the planes, and sends to each plane's list those
/// that it crosses before another has taken them.
pub(super) fn deal(
    edges: &[Edge],
    fates: &[Fate],
    lists: &mut [Vec<Edge>; BATCH],
    kept: &mut Vec<Edge>,
) -> Result<()> {
    try_grow(kept, edges.len())?;
    with_lanes!(simd => deal_words(simd, edges, fates, lists, kept))
}

/// Walking the set bits of a word mispredicts one branch, where a test of each edge would many.
#[inline(always)]
fn deal_words<S: Simd>(
    simd: S,
    edges: &[Edge],
    fates: &[Fate],
    lists: &mut [Vec<Edge>; BATCH],
    kept: &mut Vec<Edge>,
) -> Result<()> {
    let (mut starts, mut ends) = ([0; WORD], [0; WORD]);
    for edges in edges.chunks(WORD) {
        for ((edge, start), end) in edges.iter().zip(&mut starts).zip(&mut ends) {
            (*start, *end) = (fates[edge.ends[0] as usize].0, fates[edge.ends[1] as usize].0);
        }
        let (mut taken, mut alike) = (0, 0);
        for at in (0..WORD).step_by(8) {
            let start = u32x8::from_slice(simd, &starts[at..at + 8]);
            let end = u32x8::from_slice(simd, &ends[at..at + 8]);
            taken |= (start | end).cast_signed().simd_lt(0).to_bitmask() << at;
            alike |= start.simd_eq(end).to_bitmask() << at;
        }
        let present = u64::MAX >> (WORD - edges.len());
        let (room, mut count) = (kept.spare_capacity_mut(), 0);
        for at in set_bits(present & !taken) {
            room[count].write(Edge { ends: [starts[at], ends[at]], faces: edges[at].faces });
            count += 1;
        }
        // SAFETY: the loop wrote that many.
        unsafe { kept.set_len(kept.len() + count) };
        for at in set_bits(present & taken & !alike) {
            let list = &mut lists[Fate(starts[at].max(ends[at])).plane()];
            try_grow(list, 1)?;
            list.push(edges[at]);
        }
    }
    Ok(())
}

#[inline(always)]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then_some(word.trailing_zeros() as usize % WORD);
        word &= word.wrapping_sub(1);
        at
    })
}
