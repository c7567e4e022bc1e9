//! Traces outlines that branch, as where loops touch.

use super::Chains;
use glam::Vec2;

const NONE: u32 = u32::MAX;

/// The closed loops and the open chains.
pub(super) fn trace_branches(edges: &[[u32; 2]], places: &[Vec2]) -> [Chains; 2] {
    let edges = cancel_opposites(edges);
    let next = link_edges(&edges, places);
    let mut is_first = vec![true; edges.len()];
    next.iter().filter(|&&edge| edge != NONE).for_each(|&edge| is_first[edge as usize] = false);
    let ([mut closed, mut open], mut is_taken) = <([Chains; 2], Vec<_>)>::default();
    is_taken.resize(edges.len(), false);
    // What no open chain takes lies in a loop.
    let firsts = (0..edges.len()).filter(|&edge| is_first[edge]);
    for first in firsts.chain(0..edges.len()) {
        let chains = if is_first[first] { &mut open } else { &mut closed };
        let mut edge = first;
        while is_taken.get(edge) == Some(&false) {
            is_taken[edge] = true;
            chains.points.push(edges[edge][0]);
            chains.points.extend((next[edge] == NONE).then_some(edges[edge][1]));
            edge = next[edge] as usize;
        }
        chains.finish(if is_first[first] { 2 } else { 3 });
    }
    [closed, open]
}

/// Back-to-back faces enclose nothing.
fn cancel_opposites(edges: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let mut edges = edges.to_vec();
    let undirected =
        |&[from, to]: &[u32; 2]| u64::from(from.min(to)) << 32 | u64::from(from.max(to));
    edges.sort_unstable_by_key(undirected);
    let mut remaining = Vec::with_capacity(edges.len());
    for uses in edges.chunk_by(|a, b| undirected(a) == undirected(b)) {
        let net: isize = uses.iter().map(|[from, to]| if from < to { 1 } else { -1 }).sum();
        let (low, high) = (uses[0][0].min(uses[0][1]), uses[0][0].max(uses[0][1]));
        remaining.extend(std::iter::repeat_n(
            if net > 0 { [low, high] } else { [high, low] },
            net.unsigned_abs(),
        ));
    }
    remaining
}

/// Gives each edge its successor, if it has one. Going anticlockwise around a point, a wedge of
/// solid opens at an edge that leaves and closes at one that arrives, so they pair like brackets.
fn link_edges(edges: &[[u32; 2]], places: &[Vec2]) -> Vec<u32> {
    let spokes_of = |(&[from, to], edge): (&[u32; 2], u32)| {
        [Spoke { center: from, edge, leaves: true }, Spoke { center: to, edge, leaves: false }]
    };
    let mut spokes: Vec<_> = edges.iter().zip(0..).flat_map(spokes_of).collect();
    spokes.sort_by_cached_key(|spoke| spoke.center);
    let (mut next, mut opened) = (vec![NONE; edges.len()], Vec::new());
    for around in spokes.chunk_by_mut(|a, b| a.center == b.center) {
        if around.len() > 2 {
            around.sort_by_cached_key(|&Spoke { center, edge, leaves }| {
                let tip = edges[edge as usize][usize::from(leaves)];
                (turn_of(places[tip as usize] - places[center as usize]), tip, leaves)
            });
        }
        // The second lap closes the wedge that spans the start of the turn.
        for lap in 0..2 {
            for &Spoke { edge, leaves, .. } in around.iter() {
                if leaves {
                    opened.extend((lap == 0).then_some(edge));
                } else if next[edge as usize] == NONE {
                    next[edge as usize] = opened.pop().unwrap_or(NONE);
                }
            }
        }
        opened.clear();
    }
    next
}

/// An edge as one of its ends sees it.
#[derive(Clone, Copy)]
struct Spoke {
    center: u32,
    edge: u32,
    leaves: bool,
}

/// A number that grows with a direction's angle.
fn turn_of(direction: Vec2) -> u64 {
    let (x, y) = (f64::from(direction.x), f64::from(direction.y));
    let cosine_like = x / (x.abs() + y.abs()).max(f64::MIN_POSITIVE);
    (if y >= 0.0 { 1.0 - cosine_like } else { 3.0 + cosine_like }).to_bits()
}
