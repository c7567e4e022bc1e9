//! Traces outlines that branch: touching loops, and the walls and fins of non-manifold art.

use super::fuse::fuse;
use super::{Chains, NONE, Outline};
use crate::spatial::DisjointSets;
use glam::Vec2;
use std::ops::Range;

/// One direction of an edge.
#[derive(Clone, Copy)]
struct Step {
    from: u32,
    to: u32,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Part of an outline in which every point has as many edges in as out. All of it is capped.
    Balanced,
    /// In any other outline both directions are traced. This is the surface's own.
    Along,
    /// The other direction. It directly follows its `Along` in the list of steps.
    Against,
}

pub(super) fn trace(edges: Vec<[u32; 2]>, places: &[Vec2]) -> Outline {
    let edges = cancel_opposites(edges);
    let (mut balanced, mut irregular) = sort_by_balance(edges, places.len());
    irregular.dedup();
    let mut loose = prune_loose_ends(&mut irregular, places.len());
    if !irregular.is_empty() {
        irregular = cancel_opposites(fuse(&irregular, places));
        irregular.dedup();
    }

    let mut steps: Vec<_> =
        balanced.drain(..).map(|[from, to]| Step { from, to, role: Role::Balanced }).collect();
    for [from, to] in irregular {
        steps.extend([
            Step { from, to, role: Role::Along },
            Step { from: to, to: from, role: Role::Against },
        ]);
    }
    let (closed, is_capped) = trace_regions(&steps, places);
    for (index, step) in steps.iter().enumerate() {
        if step.role == Role::Along && !is_capped[index] && !is_capped[index + 1] {
            loose.push([step.from, step.to]);
        }
    }
    Outline { closed, open: chain_loose(loose, places.len()) }
}

/// Back-to-back faces enclose nothing. What remains of equal edges comes out side by side.
fn cancel_opposites(mut edges: Vec<[u32; 2]>) -> Vec<[u32; 2]> {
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

/// Parts the edges of balanced outlines from those of the others.
fn sort_by_balance(edges: Vec<[u32; 2]>, point_count: usize) -> (Vec<[u32; 2]>, Vec<[u32; 2]>) {
    let mut surplus = vec![0i32; point_count];
    let mut outlines = DisjointSets::new(point_count);
    for &[from, to] in &edges {
        surplus[from as usize] += 1;
        surplus[to as usize] -= 1;
        outlines.join(from, to);
    }
    let mut is_balanced = vec![true; point_count];
    for point in (0..point_count).filter(|&point| surplus[point] != 0) {
        is_balanced[outlines.root(point as u32) as usize] = false;
    }
    edges.into_iter().partition(|edge| is_balanced[outlines.root(edge[0]) as usize])
}

/// Takes out the edges that lead only to dead ends.
fn prune_loose_ends(edges: &mut Vec<[u32; 2]>, point_count: usize) -> Vec<[u32; 2]> {
    // Once a point has one edge left, the exclusive or of its edges' numbers names that edge.
    let mut meeting = vec![(0u32, 0usize); point_count];
    for (index, edge) in edges.iter().enumerate() {
        for &end in edge {
            let (count, numbers) = meeting[end as usize];
            meeting[end as usize] = (count + 1, numbers ^ index);
        }
    }
    let mut is_loose = vec![false; edges.len()];
    for start in 0..point_count {
        let mut point = start;
        while let (1, index) = meeting[point] {
            is_loose[index] = true;
            meeting[point].0 = 0;
            point ^= (edges[index][0] ^ edges[index][1]) as usize;
            meeting[point] = (meeting[point].0 - 1, meeting[point].1 ^ index);
        }
    }
    let mut is_loose = is_loose.into_iter();
    edges.extract_if(.., |_| is_loose.next() == Some(true)).collect()
}

/// A way around one region, or around the outside of an outline.
#[derive(Default)]
struct Walk {
    steps: Range<usize>,
    /// Twice the signed area, which is negative around an outside.
    area: f64,
    /// The length over which the surface has its solid on this side, and on the other.
    along: f64,
    against: f64,
}

/// Keeps the walks that bound solid, and says which steps those hold. Inner walls face either
/// way, so a region is solid unless all its border faces into it, or it is part of a cavity.
fn trace_regions(steps: &[Step], places: &[Vec2]) -> (Chains, Vec<bool>) {
    let (walks, order) = walk_around(steps, places);
    let mut outlines = DisjointSets::new(places.len());
    for step in steps {
        outlines.join(step.from, step.to);
    }
    let mut outline_of = |walk: &Walk| outlines.root(steps[order[walk.steps.start]].from) as usize;
    let is_around_cavity = |walk: &Walk| walk.area < 0.0 && walk.along > 3.0 * walk.against;
    let mut is_cavity = vec![false; places.len()];
    walks.iter().for_each(|walk| is_cavity[outline_of(walk)] |= is_around_cavity(walk));

    let (mut loops, mut is_capped) = (Chains::default(), vec![false; steps.len()]);
    for walk in &walks {
        let own = &order[walk.steps.clone()];
        let needed = if is_cavity[outline_of(walk)] { walk.against } else { 0.0 };
        let is_solid = is_around_cavity(walk) || (walk.area > 0.0 && walk.along > needed);
        if is_solid || steps[own[0]].role == Role::Balanced {
            loops.points.extend(own.iter().map(|&index| steps[index].from));
            loops.finish(3);
            own.iter().for_each(|&index| is_capped[index] = true);
        }
    }
    (loops, is_capped)
}

/// The walks, and the steps in the order in which they take them.
fn walk_around(steps: &[Step], places: &[Vec2]) -> (Vec<Walk>, Vec<usize>) {
    let mut next = link_steps(steps, places);
    let (mut walks, mut order) = (Vec::new(), Vec::with_capacity(steps.len()));
    for mut index in 0..steps.len() {
        let (first, mut walk) = (order.len(), Walk::default());
        let origin = places[steps[index].from as usize].as_dvec2();
        while next[index] != NONE {
            let Step { from, to, role } = steps[index];
            let [from, to] = [from, to].map(|point| places[point as usize].as_dvec2() - origin);
            walk.area += from.perp_dot(to);
            *if role == Role::Against { &mut walk.against } else { &mut walk.along } +=
                from.distance(to);
            order.push(index);
            index = std::mem::replace(&mut next[index], NONE) as usize;
        }
        walks.extend((order.len() > first).then_some(Walk { steps: first..order.len(), ..walk }));
    }
    (walks, order)
}

/// Gives each step its successor. Going anticlockwise around a point, a wedge of solid opens at
/// a step that leaves and closes at one that arrives, so they pair up like brackets.
fn link_steps(steps: &[Step], places: &[Vec2]) -> Vec<u32> {
    // A spoke is its point, its step, and in the lowest bit whether the step leaves the point.
    let mut spokes: Vec<u64> = Vec::with_capacity(steps.len() * 2);
    for (step, index) in steps.iter().zip(0u64..) {
        spokes.extend([
            u64::from(step.from) << 32 | index << 1 | 1,
            u64::from(step.to) << 32 | index << 1,
        ]);
    }
    spokes.sort_unstable();
    let (step_of, leaves) = (|spoke: u64| spoke as u32 >> 1, |spoke: u64| spoke & 1 == 1);
    let (mut next, mut opened) = (vec![NONE; steps.len()], Vec::new());
    for around in spokes.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
        if around.len() > 2 {
            around.sort_by_cached_key(|&spoke| {
                let Step { from, to, .. } = steps[step_of(spoke) as usize];
                let (centre, tip) = if leaves(spoke) { (from, to) } else { (to, from) };
                (turn_of(places[tip as usize] - places[centre as usize]), tip, leaves(spoke))
            });
        }
        // The second lap closes the wedge that spans the start of the turn.
        for lap in 0..2 {
            for &spoke in around.iter() {
                let step = step_of(spoke);
                if leaves(spoke) {
                    opened.extend((lap == 0).then_some(step));
                } else if next[step as usize] == NONE {
                    next[step as usize] = opened.pop().unwrap_or(NONE);
                }
            }
        }
    }
    next
}

/// A number that grows with a direction's angle.
fn turn_of(direction: Vec2) -> u64 {
    let (x, y) = (f64::from(direction.x), f64::from(direction.y));
    let cosine_like = x / (x.abs() + y.abs()).max(f64::MIN_POSITIVE);
    (if y >= 0.0 { 1.0 - cosine_like } else { 3.0 + cosine_like }).to_bits()
}

/// Joins edges head to tail, starting where more leave than arrive.
fn chain_loose(mut edges: Vec<[u32; 2]>, point_count: usize) -> Chains {
    edges.sort_unstable();
    let (mut surplus, mut next_out) = (vec![0i32; point_count], vec![edges.len(); point_count]);
    for (index, &[from, to]) in edges.iter().enumerate().rev() {
        surplus[from as usize] += 1;
        surplus[to as usize] -= 1;
        next_out[from as usize] = index;
    }
    let true_starts = (0..point_count)
        .flat_map(|point| std::iter::repeat_n(point as u32, surplus[point].max(0) as usize));
    let mut chains = Chains::default();
    for mut point in true_starts.chain(edges.iter().map(|edge| edge[0])) {
        chains.points.push(point);
        while let Some(&[_, to]) =
            edges.get(next_out[point as usize]).filter(|edge| edge[0] == point)
        {
            next_out[point as usize] += 1;
            point = to;
            chains.points.push(point);
        }
        chains.finish(2);
    }
    chains
}
