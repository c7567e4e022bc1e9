//! Finds the shells that only repeat others.

use super::edges::Pairing;
use super::faces::{Faces, HalfEdge};
use super::shells::{Shell, Shells};
use crate::Result;
use crate::geometry::rank;
use crate::memory::try_filled;
use crate::spatial::{DisjointSets, KeyTable};

/// A part of a mesh is two-sided if this share of its area is doubled: half, but for rounding.
const TWO_SIDED: f64 = 0.499;

impl Shells {
    /// Marks the shells that only repeat others: a duplicate face, or the back of a two-sided
    /// surface. A closed shell that faces out always counts, so boxes that abut keep their faces.
    pub(super) fn mark_doubled(&mut self, faces: &Faces<'_>, pairing: &Pairing) -> Result<()> {
        if pairing.crowded.is_empty() {
            return Ok(());
        }
        let mut is_open = vec![false; self.all.len()];
        pairing.borders.iter().for_each(|&side| is_open[self.of_side(side) as usize] = true);
        let mut table = KeyTable::try_new(pairing.crowded.len())?;
        let (mut place_of, mut copies) = (try_filled(usize::MAX, faces.corners.len())?, Vec::new());
        for &triangle in &pairing.crowded {
            if place_of[triangle as usize] == usize::MAX {
                let mut corners = faces.corners[triangle as usize];
                corners.sort_unstable();
                let place = table.insert(corners).0 as usize;
                copies.resize(copies.len().max(place + 1), 0u32);
                (place_of[triangle as usize], copies[place]) = (place, copies[place] + 1);
            }
        }

        let Self { all, members, .. } = self;
        let mut order: Vec<_> = (0..all.len()).rev().collect();
        order.sort_by_cached_key(|&it| rank(all[it].volume));
        // The back of a closed shell may have its quads split the other way.
        let (mut shapes, mut fronts) = (KeyTable::try_new(all.len())?, Vec::new());
        let shape_of = |shell: &Shell| {
            let corners =
                members[shell.members.clone()].iter().flat_map(|&at| faces.corners[at as usize]);
            let (low, high) =
                corners.fold((u32::MAX, 0), |(low, high), at| (at.min(low), at.max(high)));
            [low, high, shell.members.len() as u32]
        };
        for shell in all.iter().filter(|shell| shell.volume > 0.0) {
            fronts.extend(shapes.insert(shape_of(shell)).1.then_some(shell.bounds));
        }
        for number in order {
            let shell = &mut all[number];
            if !is_open[number] && shell.volume > 0.0 {
                continue;
            }
            let places = members[shell.members.clone()].iter().map(|&at| place_of[at as usize]);
            let is_repeat = places.clone().all(|at| copies.get(at).is_some_and(|&count| count > 1));
            if is_repeat {
                places.for_each(|at| copies[at] = copies[at].saturating_sub(1));
            }
            let is_back = |front: u32| !is_open[number] && fronts[front as usize] == shell.bounds;
            shell.is_doubled = is_repeat || shapes.get(shape_of(shell)).is_some_and(is_back);
        }
        Ok(())
    }

    /// For a closed mesh, whose pieces must be closed as drawn. So a connected part of it counts
    /// once only if it is two-sided throughout. In any other every shell is closed, and a solid.
    pub(super) fn kept_closed(mut self, faces: &Faces<'_>, pairing: &mut Pairing) -> Result<Self> {
        let mut parts = DisjointSets::new(faces.weld.len());
        parts.join_corners(&faces.corners);
        let part_of = |triangle: u32, parts: &mut DisjointSets| {
            parts.root(faces.corners[triangle as usize][0]) as usize
        };
        // Each part's count of shells, and how far its doubled area is above that share.
        let mut tallies = try_filled((0, 0.0), faces.weld.len())?;
        for shell in &self.all {
            let tally = &mut tallies[part_of(self.members[shell.members.start], &mut parts)];
            let surplus = shell.area * (f64::from(u8::from(shell.is_doubled)) - TWO_SIDED);
            *tally = (tally.0 + 1, tally.1 + surplus);
        }
        let mut is_mixed = |triangle: u32| {
            let (count, surplus) = tallies[part_of(triangle, &mut parts)];
            count > 1 && surplus <= 0.0
        };
        for shell in &mut self.all {
            shell.is_doubled &= !is_mixed(self.members[shell.members.start]);
        }

        let is_doubled =
            |triangle: u32| self.all[self.of_triangle[triangle as usize] as usize].is_doubled;
        let keyed = |&side: &HalfEdge| (faces.edge(side), side.triangle());
        let mut sides: Vec<_> =
            pairing.borders.iter().map(keyed).filter(|it| !is_doubled(it.1)).collect();
        sides.sort_unstable();
        for pair in sides.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            pairing.patches.join(pair[0].1, pair[1].1);
        }
        let mut joined = Self::measure(faces, &mut pairing.patches, self.is_turned.clone())?;
        for shell in &mut joined.all {
            let first = joined.members[shell.members.start];
            shell.is_doubled = is_doubled(first);
            shell.must_be_solid |= is_mixed(first);
        }
        Ok(joined)
    }
}
