//! Tidies a clip whose plane passed through points, edges or whole faces.

use super::passages::Passage;
use super::{Clipper, Edge, HalfEdge, Slab, Wireframe};

impl Clipper {
    /// Lays the edges in the plane anew, so that no flap or spike without volume is left. A face
    /// that lies in the plane stays only if its solid is behind it.
    pub(super) fn settle(&mut self, frame: &mut Wireframe, (plane, thickness): &Slab, cap: u32) {
        let heights = frame.points.iter().map(|point| plane.signed_distance(point.position));
        let is_in_plane: Vec<_> = heights.map(|height| height >= -thickness).collect();
        let rests = |edge: &mut Edge| edge.ends.iter().all(|&end| is_in_plane[end as usize]);
        let mut resting: Vec<_> =
            frame.edges.extract_if(.., rests).flat_map(|edge| edge.halves()).collect();
        resting.retain(|half| half.face != cap && half.face != self.faces.void);
        resting.sort_by_cached_key(|half| half.face);

        let deep_faces = || frame.edges.iter().flat_map(|edge| edge.faces);
        deep_faces().for_each(|face| self.entries[face as usize].0 = 1);
        let mut kept = Vec::new();
        for border in resting.chunk_by(|a, b| a.face == b.face) {
            let HalfEdge { face, ends: [origin, _] } = border[0];
            let area = |&HalfEdge { ends: [from, to], .. }: &HalfEdge| {
                frame.area_of([origin, from, to]).dot(plane.normal())
            };
            if self.entries[face as usize].0 == 1 {
                let ends = border.iter().flat_map(|half| half.ends.into_iter().zip([true, false]));
                self.passages.all.extend(ends.map(|(point, is_exit)| Passage {
                    face,
                    point,
                    is_exit,
                }));
            } else if border.iter().map(area).sum::<f64>() > 0.0 {
                kept.extend_from_slice(border);
            }
        }
        deep_faces().for_each(|face| self.entries[face as usize].0 = 0);
        self.passages.pair(
            |point| &frame.points[point as usize],
            &self.faces,
            |face, ends| kept.push(HalfEdge { face, ends }),
        );

        // Faces that meet along an edge share it, and the cap takes what is left.
        let line = |&HalfEdge { face, ends: [from, to] }: &HalfEdge| {
            (from.min(to), from.max(to), self.faces.is_sheet(face))
        };
        let is_rising = |half: &HalfEdge| half.ends[0] < half.ends[1];
        kept.sort_by_cached_key(|half| (line(half), is_rising(half)));
        for mut shared in kept.chunk_by(|a, b| line(a) == line(b)) {
            while let [one, rest @ .., other] = shared
                && is_rising(one) != is_rising(other)
            {
                let edge = Edge { ends: one.ends, faces: [one.face, other.face] };
                frame.edges.extend((one.face != other.face).then_some(edge));
                shared = rest;
            }
            let rim = shared.iter().map(|half| self.faces.rim_edge(half.face, half.ends, cap));
            frame.edges.extend(rim.flatten());
        }

        let mut unused = vec![1; frame.points.len()];
        frame.edges.iter().flat_map(|edge| edge.ends).for_each(|end| unused[end as usize] = 0);
        if unused.contains(&1) {
            *frame = frame.divide(&unused, 1).swap_remove(0);
        }
    }
}
