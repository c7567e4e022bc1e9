//! Finds the pairs of particles that a seam joins, along open borders.

use crate::Result;
use crate::cloth::options::check_amount;
use crate::cloth::particles::Particles;
use crate::cloth::surface::{NONE, Surface};
use crate::error::{ensure, error};
use crate::geometry::rank;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::iter::successors;

/// How much farther apart along a border than through space two of its particles must be, to lie
/// on two sides of a seam.
const DETOUR: f32 = 3.0;
/// A search for seams gives up after comparing this many pairs, which takes about a second.
const MAX_COMPARISONS: usize = 1 << 28;
/// A step along a border costs as much as this many comparisons.
const STEP_COST: usize = 32;

pub(super) struct Borders<'a> {
    pub(super) surface: &'a Surface,
    pub(super) particles: &'a Particles,
}

impl Borders<'_> {
    /// The particles that an edge with one triangle joins to this one.
    fn border_neighbours(&self, particle: u32) -> impl Iterator<Item = u32> {
        let is_open =
            move |&other: &u32| self.surface.corners_on_edge([particle, other]).nth(1).is_none();
        self.surface.neighbours(particle).filter(is_open)
    }

    /// The particles on the shortest way along an open border from `from` to `to`.
    fn border_between(&self, from: u32, to: u32) -> Result<Vec<u32>> {
        let mut came_from = BTreeMap::new();
        let mut front = BinaryHeap::from([Reverse((0, to, to))]);
        while let Some(Reverse((bits, particle, before))) = front.pop() {
            let Entry::Vacant(entry) = came_from.entry(particle) else { continue };
            entry.insert(before);
            if particle == from {
                return Ok(
                    successors(Some(from), |at| (*at != to).then(|| came_from[at])).collect()
                );
            }
            front.extend(self.border_neighbours(particle).map(|next| {
                let distance = f32::from_bits(bits) + self.rest_length([particle, next]);
                Reverse((distance.to_bits(), next, particle))
            }));
        }
        Err(error!(InvalidArgument, "no open border leads from particle {from} to {to}"))
    }

    pub(super) fn border_through(&self, stops: &[u32]) -> Result<Vec<u32>> {
        self.surface.check_living(stops, "border")?;
        let mut path: Vec<u32> = stops.first().copied().into_iter().collect();
        for ends in stops.windows(2) {
            path.extend(&self.border_between(ends[0], ends[1])?[1..]);
            let fits = path.len() <= 2 * self.particles.len();
            ensure!(fits, "the border runs over itself: it is longer than the cloth has particles");
        }
        Ok(path)
    }

    fn rest_length(&self, ends: [u32; 2]) -> f32 {
        let rest = self.surface.corners_on_edge(ends).next().map(|at| self.surface.rest_from(at));
        rest.map_or_else(|| self.particles.gap(ends), |[from, to, _]| from.distance(to))
    }

    pub(super) fn pair_paths(&self, first: &[u32], second: &[u32]) -> Result<Vec<[u32; 2]>> {
        self.surface.check_living(first, "first")?;
        self.surface.check_living(second, "second")?;
        ensure!(!first.is_empty() && !second.is_empty(), "a path to be sewn has no particle");
        let [along_first, along_second] = [first, second].map(|path| {
            let mut along = vec![0.0];
            for (index, ends) in path.windows(2).enumerate() {
                along.push(along[index] + self.rest_length([ends[0], ends[1]]));
            }
            let total = along[path.len() - 1].max(f32::MIN_POSITIVE);
            along.into_iter().map(|distance| distance / total).collect::<Vec<f32>>()
        });
        let nearest = |along: &[f32], wanted: f32| {
            let after = along.partition_point(|&at| at < wanted).min(along.len() - 1);
            let before = after.saturating_sub(1);
            if wanted - along[before] < along[after] - wanted { before } else { after }
        };
        // Two particles on one partner would fight the edge between them.
        let is_swapped = first.len() > second.len();
        let (few, many) =
            if is_swapped { (along_second, along_first) } else { (along_first, along_second) };
        let mut least = 0;
        let pairs = few.iter().enumerate().map(|(at, &wanted)| {
            let partner = nearest(&many, wanted).clamp(least, many.len() - few.len() + at);
            least = partner + 1;
            if is_swapped { [first[partner], second[at]] } else { [first[at], second[partner]] }
        });
        Ok(pairs.collect())
    }

    pub(super) fn pair_borders(&self, distance: f32) -> Result<Vec<[u32; 2]>> {
        check_amount(distance, "distance")?;
        let position = |particle: u32| self.particles.current[particle as usize].position;
        let mut border: Vec<u32> = (0..self.particles.len() as u32)
            .filter(|&particle| self.border_neighbours(particle).next().is_some())
            .collect();
        // No border lies across this direction unless it was made to.
        let depth = |particle: u32| position(particle).dot(Vec3::new(0.48, 0.64, 0.6));
        border.sort_by_cached_key(|&it| rank(depth(it)));
        let (mut pairs, mut along) = (Vec::new(), vec![(NONE, 0.0); self.particles.len()]);
        let mut work = 0;
        for &particle in &border {
            work += STEP_COST * self.walk_border(particle, DETOUR * distance, &mut along);
            let first = border.partition_point(|&other| depth(other) < depth(particle) - distance);
            let end = border.partition_point(|&other| depth(other) <= depth(particle) + distance);
            work += end - first;
            ensure!(
                work <= MAX_COMPARISONS,
                LimitExceeded,
                "too many of the {} border particles lie within {distance} of each other",
                border.len()
            );
            let near = border[first..end].iter();
            let across = near.map(|&other| (self.particles.gap([particle, other]), other)).filter(
                |&(gap, other)| {
                    let (walker, way) = along[other as usize];
                    gap <= distance
                        && (walker != particle || way > DETOUR * gap)
                        && self.surface.corners_on_edge([particle, other]).next().is_none()
                        && other != particle
                },
            );
            let nearest = across.min_by(|a, b| a.0.total_cmp(&b.0));
            pairs.extend(nearest.map(|(_, other)| [particle.min(other), particle.max(other)]));
        }
        pairs.sort_unstable();
        pairs.dedup();
        Ok(pairs)
    }

    /// Marks the particles within `reach` along the border with `start` and their distance.
    /// Gives the steps that it took.
    fn walk_border(&self, start: u32, reach: f32, along: &mut [(u32, f32)]) -> usize {
        let mut steps = 0;
        let mut front = VecDeque::from([(start, 0.0)]);
        while let Some((particle, way)) = front.pop_front() {
            let (walker, known) = along[particle as usize];
            if way <= reach && (walker != start || way < known) {
                along[particle as usize] = (start, way);
                steps += 1;
                let onward = self.border_neighbours(particle);
                front.extend(onward.map(|next| (next, way + self.particles.gap([particle, next]))));
            }
        }
        steps
    }
}
