//! Joins patches that meet at seams, and turns each to agree with the majority of its shell.

use super::edges::Pairing;
use super::faces::Faces;
use super::seams::{Seams, Segment};
use super::shells::{Shell, Shells};
use super::wedges;
use crate::Result;
use crate::geometry::rank;
use crate::spatial::DisjointSets;

/// A patch that bulges, and whose opening has at most this share of its area, faces the right way
/// whatever its neighbours do. Two such on one border are nested, as icing on a cake is.
const STANDS_ALONE: f64 = 0.7;

impl Shells {
    /// Joins the patches whose borders meet, the longest seams first.
    pub(super) fn joined_at_seams(self, faces: &Faces<'_>, pairing: &mut Pairing) -> Result<Self> {
        let mut seams = self.seams_between(faces, pairing)?;
        if seams.is_empty() {
            return Ok(self);
        }
        seams.sort_by_cached_key(|it| !rank(it.1));
        // Patch `n` as it is has the number `2n`, and turned over `2n + 1`.
        let mut ways = DisjointSets::new(2 * self.all.len());
        for (([a, b], disagree), _) in seams {
            let (one, other) = (2 * a, 2 * b + u32::from(disagree));
            if ways.root(one) != ways.root(other ^ 1) {
                ways.join(one, other);
                ways.join(one ^ 1, other ^ 1);
                self.join([a, b], &mut pairing.patches);
            }
        }
        let (roots, mut areas) = (ways.roots(), vec![0.0; 2 * self.all.len()]);
        self.all
            .iter()
            .zip(roots.chunks(2))
            .for_each(|(it, way)| areas[way[0] as usize] += it.area);
        let Self { all, members, mut is_turned, .. } = self;
        for (patch, way) in all.iter().zip(roots.chunks(2)) {
            let rank = |way: u32| (areas[way as usize], way ^ 1);
            if rank(way[0]) < rank(way[1]) {
                members[patch.members.clone()].iter().for_each(|&at| is_turned[at as usize] = true);
            }
        }
        Self::measure(faces, &mut pairing.patches, is_turned)
    }

    /// For two patches, and whether they face opposite ways: the length over which they meet.
    #[allow(clippy::type_complexity, reason = "a key and its sum")]
    fn seams_between(
        &self,
        faces: &Faces<'_>,
        pairing: &Pairing,
    ) -> Result<Vec<(([u32; 2], bool), f64)>> {
        let sides = &pairing.borders;
        let borders: Vec<_> = sides.iter().map(|&side| self.border(faces, side, 0)).collect();
        let Seams { nodes, mut segments, .. } = Seams::stitch(faces, &borders)?;
        let side_of = |segment: &Segment| sides[segment.border as usize];
        let stands_alone = |patch: u32| {
            let Shell { area, opening, volume, .. } = self.all[patch as usize];
            volume > 0.0 && opening.length() <= STANDS_ALONE * area
        };
        let mut meetings = Vec::new();
        let mut pairs = Vec::new();
        for shared in segments.chunk_by_mut(|a, b| a.edge() == b.edge()) {
            if shared.len() > 2 {
                shared.sort_by_cached_key(Segment::rises);
                let fan: Vec<_> = shared.iter().map(side_of).collect();
                let falling = shared.partition_point(|segment| !segment.rises());
                let found = wedges::pair(faces, &fan, falling, |side| self.of_side(side));
                pairs.extend(found.into_iter().map(|pair| pair.map(|at| shared[at])));
            }
            pairs.extend(<[Segment; 2]>::try_from(&*shared));
        }
        for [one, other] in &pairs {
            let [a, b] = [one, other].map(|segment| self.of_side(side_of(segment)));
            let disagree = one.rises() == other.rises();
            let are_nested = disagree && stands_alone(a) && stands_alone(b);
            // An edge that other triangles share is no crack.
            let is_seam = (one.border.max(other.border) as usize) < pairing.open_count
                || faces.edge(side_of(one)) == faces.edge(side_of(other));
            if a != b && is_seam && !are_nested && !faces.is_fold(side_of(one), side_of(other)) {
                let [from, to] = one.ends.map(|node| nodes[node as usize].position);
                meetings.push((([a.min(b), a.max(b)], disagree), from.distance(to)));
            }
        }
        meetings.sort_by_cached_key(|meeting| meeting.0);
        let seams = meetings.chunk_by(|a, b| a.0 == b.0);
        Ok(seams.map(|seam| (seam[0].0, seam.iter().map(|it| it.1).sum())).collect())
    }
}
