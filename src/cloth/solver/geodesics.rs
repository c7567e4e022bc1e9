//! Measures distances along the cloth from the pins, a little at a time.
//!
//! It is Dijkstra's search, but a front also crosses each triangle in a straight line from its
//! unfolded source. Paths along edges alone would be up to 41% too long on a grid.

use super::batches::Constraint;
use crate::cloth::points::Point;
use crate::cloth::surface::{NONE, Surface};
use crate::memory::heap_bytes;
use crate::record::record;
use crate::spatial::DisjointSets;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The length of a tether that holds nothing.
pub(super) const SLACK: f32 = 1e18;

/// The shortest known way from a particle to one group of touching pins.
#[derive(Clone, Copy, Default)]
pub(crate) struct Way {
    pub(crate) group: u32,
    pub(crate) anchor: u32,
    pub(crate) distance: f32,
    pub(crate) is_final: bool,
}
record!(Way: group, anchor, distance, is_final);

const NO_WAY: Way = Way { group: NONE, anchor: 0, distance: SLACK, is_final: false };

#[derive(Clone, Default)]
pub(crate) struct Sweep {
    pub(crate) ways: Vec<[Way; 2]>,
    /// A distance's bits, then twice the particle plus which of its ways it is.
    pub(crate) front: BinaryHeap<Reverse<u64>>,
    /// Scratch.
    pub(crate) sets: DisjointSets,
}

impl Sweep {
    pub(crate) fn is_running(&self) -> bool {
        !self.front.is_empty()
    }

    /// Starts from the held particles, and says whether there are any.
    pub(crate) fn start(&mut self, surface: &Surface, points: &[Point]) -> bool {
        let count = surface.particle_count();
        let is_anchor = |at: u32| points[at as usize].inverse_mass == 0.0 && surface.is_alive(at);
        let anchors = (0..count as u32).filter(|&particle| is_anchor(particle));
        self.front.clear();
        self.ways.clear();
        self.sets.reset(count);
        for anchor in anchors.clone() {
            let touching = surface.neighbours(anchor).filter(|&other| is_anchor(other));
            touching.for_each(|other| self.sets.join(anchor, other));
        }
        for anchor in anchors {
            self.ways.resize(count, [NO_WAY; 2]);
            let group = self.sets.root(anchor);
            self.offer(anchor, Way { group, anchor, distance: 0.0, is_final: false });
        }
        self.is_running()
    }

    /// Settles up to `budget` distances, and says whether that was all.
    pub(crate) fn advance(&mut self, surface: &Surface, mut budget: usize) -> bool {
        self.ways.resize(surface.particle_count(), [NO_WAY; 2]);
        while budget > 0 {
            let Some(Reverse(entry)) = self.front.pop() else { break };
            let particle = entry as u32 >> 1;
            let way = &mut self.ways[particle as usize][entry as usize & 1];
            if !way.is_final && way.distance.to_bits() == (entry >> 32) as u32 {
                way.is_final = true;
                let way = Way { is_final: false, ..*way };
                self.spread(surface, particle, way);
                budget -= 1;
            }
        }
        !self.is_running()
    }

    /// Each particle's anchors, its distances to them, and one over their distance from each other.
    pub(crate) fn results(&self, surface: &Surface) -> impl Iterator<Item = Constraint<2, 3>> {
        let mut latest = ([NONE; 2], 0.0);
        self.ways.iter().map(move |&[a, b]| {
            let anchors = [a.anchor, b.anchor];
            if a.group == NONE || b.group == NONE {
                return (anchors, [a.distance, b.distance, 0.0]);
            }
            if latest.0 != anchors {
                latest = (anchors, self.least_span(surface, [a, b]));
            }
            let span = latest.1.min(a.distance + b.distance).max(1e-15);
            (anchors, [a.distance, b.distance, 1.0 / span])
        })
    }

    /// The best lower bound on the distance along the cloth between two ways' anchors.
    fn least_span(&self, surface: &Surface, [a, b]: [Way; 2]) -> f32 {
        let to_group = |from: Way, to: Way| {
            let mut ways = self.ways[from.anchor as usize].into_iter();
            ways.find(|way| way.group == to.group).map_or(0.0, |way| way.distance)
        };
        let straight = surface.rest_position(a.anchor).distance(surface.rest_position(b.anchor));
        straight.max(to_group(a, b)).max(to_group(b, a))
    }

    fn spread(&mut self, surface: &Surface, particle: u32, way: Way) {
        for corner in surface.fan(particle) {
            let [_, next, previous] = surface.particles_from(corner);
            let known = [next, previous].map(|other| {
                let mut ways = self.ways[other as usize].into_iter();
                ways.find(|other| other.is_final && other.group == way.group)
            });
            if known[0].is_some() && known[1].is_some() {
                continue;
            }
            let [here, at_next, at_previous] = surface.rest_from(corner);
            let sides = [at_next - here, at_previous - here];
            for (side, target) in [next, previous].into_iter().enumerate() {
                if known[side].is_none() {
                    let across = known[1 - side]
                        .filter(|other| other.anchor == way.anchor)
                        .and_then(|other| {
                            unfold(sides[1 - side], [way.distance, other.distance], sides[side])
                        });
                    let distance = across.unwrap_or_else(|| way.distance + sides[side].length());
                    self.offer(target, Way { distance, ..way });
                }
            }
        }
        surface.sewn_to(particle).for_each(|other| self.offer(other, way));
    }

    fn offer(&mut self, particle: u32, way: Way) {
        let ways = &mut self.ways[particle as usize];
        let farther = usize::from(ways[1].distance > ways[0].distance);
        let slot = ways.iter().position(|old| old.group == way.group).unwrap_or(farther);
        if !ways[slot].is_final && way.distance < ways[slot].distance {
            ways[slot] = way;
            let place = u64::from(particle) << 1 | slot as u64;
            self.front.push(Reverse(u64::from(way.distance.to_bits()) << 32 | place));
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.ways) + self.sets.bytes() + self.front.capacity() * size_of::<u64>()
    }
}

/// The distance to `tip` from a source that lies `distances` from the origin and from `edge`, on
/// the other side of that edge, if the straight way crosses it.
fn unfold(edge: Vec3, distances: [f32; 2], tip: Vec3) -> Option<f32> {
    let (edge, tip, [near, far]) = (edge.as_dvec3(), tip.as_dvec3(), distances.map(f64::from));
    let length = edge.length();
    let tip_x = tip.dot(edge) / length;
    let tip_y = (tip.length_squared() - tip_x * tip_x).max(0.0).sqrt();
    let source_x = (near * near - far * far + length * length) / (2.0 * length);
    let source_y = (near * near - source_x * source_x).sqrt();
    let (run, rise) = (tip_x - source_x, tip_y + source_y);
    let crossing = source_x + run * source_y / rise;
    (0.0..=length).contains(&crossing).then(|| (run * run + rise * rise).sqrt() as f32)
}
