//! Turns an overlay into the triangles of one side.

use super::facets::{Facets, NONE};
use super::fill::Filler;
use super::overlay::{MET, Overlay, Segment};
use crate::Result;
use crate::geometry::tolerance;
use crate::memory::try_grow;
use crate::mesh::Blend;
use crate::mesh::groups::Group;
use crate::spatial::closest::area_normal;
use glam::DVec3;
use std::iter::repeat_n;

/// Which part of the mesh is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Outside,
    Inside,
}

/// A triangle of a result, facing out of it.
#[derive(Clone, Copy)]
pub(crate) enum Fragment {
    /// A part of the mesh's surface. Each point comes with the triangle to ask its spot on.
    Outer { group: Group, corners: [(u32, u32); 3] },
    /// A part of one of the tool's faces. It is turned where the mesh is inside out.
    Cap { wall: u32, points: [u32; 3], is_turned: bool },
}

/// The triangles of one side, but for the mesh's own that stay outside as they are.
#[derive(Default)]
pub(crate) struct Fragments {
    /// The caps of each wall lie together.
    pub(crate) all: Vec<Fragment>,
    /// The mesh's faces that are not outside as they are, ascending.
    pub(crate) changed: Vec<u32>,
    /// For each point that was added where caps cross themselves, a point beside it.
    pub(crate) added: Vec<u32>,
}

struct HalfEdge {
    facet: u32,
    ends: [u32; 2],
    /// The triangle along whose edge it runs, if it does.
    along: u32,
}

impl Overlay<'_> {
    /// How often a point's surface counts in the result. A negative count turns it over.
    #[inline]
    fn weight(&self, is_tool: bool, point: u32, keep: Keep) -> i32 {
        match (keep, self.windings[point as usize]) {
            _ if is_tool && !self.is_solid => 0,
            (Keep::Inside, winding) => winding,
            (Keep::Outside, winding) => i32::from(!is_tool) - winding,
        }
    }

    pub(crate) fn fragments(&mut self, keep: Keep) -> Result<Fragments> {
        self.positions.truncate(self.first_crossing() as usize + self.crossings.len());
        let (mut fragments, mut met) = (Fragments::default(), Vec::new());
        let mut sourced = Vec::new();
        for (&points, triangle) in self.triangles.iter().zip(0u32..) {
            let (face, is_met) = (self.face(triangle), self.marks[triangle as usize] & MET != 0);
            let is_changed = is_met || self.windings[points[0] as usize] != 0;
            fragments.changed.extend(face.filter(|_| is_changed).map(|face| face.0));
            if is_met {
                met.push(triangle);
            } else if is_changed {
                let (weight, [a, b, c]) = (self.weight(face.is_none(), points[0], keep), points);
                let points = if weight < 0 { [a, c, b] } else { points };
                let whole = self.fragment(triangle, points.map(|it| (it, triangle)), false);
                try_grow(&mut sourced, weight.unsigned_abs() as usize)?;
                sourced.extend(repeat_n((triangle, whole), weight.unsigned_abs() as usize));
            }
        }
        let facets = self.facets(&met);
        let mut edges = self.kept_edges(&met, &facets, keep);
        self.add_segments(&met, &facets, keep, &mut edges);
        edges.sort_by_cached_key(|edge| edge.facet);

        let mut normals = vec![DVec3::ZERO; met.len()];
        for (&triangle, &seed) in met.iter().zip(&facets.seeds) {
            let corners = self.triangles[triangle as usize].map(|point| self.place(point));
            normals[seed as usize] += area_normal(corners);
        }
        let (mut filler, mut outline) = (Filler::default(), Vec::new());
        let mut hosts = vec![NONE; self.positions.len()];
        let noise = tolerance::cap_noise(&self.mesh.bounds);
        for edges in edges.chunk_by(|a, b| a.facet == b.facet) {
            let (seed, normal) = (met[edges[0].facet as usize], normals[edges[0].facet as usize]);
            let is_cap = seed < self.first_face();
            outline.clear();
            outline.extend(edges.iter().map(|edge| edge.ends));
            for edge in edges.iter().filter(|edge| !is_cap && edge.along != NONE) {
                edge.ends.iter().for_each(|&end| hosts[end as usize] = edge.along);
            }
            let normal = if is_cap && keep == Keep::Outside { -normal } else { normal };
            filler.fill(&outline, &self.positions, (normal, noise), is_cap);
            for &Blend { ends, t } in &filler.filled.crossings {
                let [from, to] = ends.map(|end| self.positions[end as usize]);
                self.positions.push(from.lerp(to, t));
                fragments.added.push(ends[usize::from(t > 0.5)]);
            }
            let with_host = |point: u32| (point, if is_cap { NONE } else { hosts[point as usize] });
            for (triangles, is_turned) in
                [(&filler.filled.triangles, false), (&filler.filled.turned, true)]
            {
                try_grow(&mut sourced, triangles.len())?;
                let fragment =
                    |points: &[u32; 3]| self.fragment(seed, points.map(with_host), is_turned);
                sourced.extend(triangles.iter().map(|points| (seed, fragment(points))));
            }
        }
        sourced.sort_by_cached_key(|it| it.0);
        fragments.all = sourced.into_iter().map(|it| it.1).collect();
        Ok(fragments)
    }

    /// Where a point was before it was rounded, as far as that is known.
    fn place(&self, point: u32) -> DVec3 {
        let of_tool = self.index.tool.points.get(point as usize).copied();
        of_tool.unwrap_or_else(|| self.positions[point as usize].as_dvec3())
    }

    #[inline]
    fn fragment(&self, source: u32, corners: [(u32, u32); 3], is_turned: bool) -> Fragment {
        match self.face(source) {
            Some(&(_, _, group)) => Fragment::Outer { group, corners },
            None => {
                let wall = self.index.tool.walls[source as usize];
                Fragment::Cap { wall, points: corners.map(|it| it.0), is_turned }
            }
        }
    }

    fn facets(&self, met: &[u32]) -> Facets {
        let triangles: Vec<_> = met.iter().map(|&it| self.triangles[it as usize]).collect();
        let mut facets = Facets::new(&triangles);
        let (tool, first) = (self.index.tool, met.partition_point(|&it| it < self.first_face()));
        for at in (1..first).filter(|_| !tool.is_rough) {
            if tool.walls[met[at] as usize] == tool.walls[met[at - 1] as usize] {
                facets.seeds[at] = facets.seeds[at - 1];
            }
        }
        let faces = met[first..].iter().filter_map(|&it| self.face(it));
        let faces: Vec<_> = faces.map(|&(_, vertices, group)| (vertices, group)).collect();
        facets.grow(first, self.mesh, &faces, tolerance::rounding(&self.mesh.bounds));
        facets
    }

    /// The parts of the facets' own borders that are kept.
    fn kept_edges(&self, met: &[u32], facets: &Facets, keep: Keep) -> Vec<HalfEdge> {
        let (mut edges, mut stops) = (Vec::with_capacity(6 * met.len()), [Vec::new(), Vec::new()]);
        let sign = if keep == Keep::Inside { 1 } else { -1 };
        for (at, &along) in met.iter().enumerate() {
            let (points, is_tool) = (self.triangles[along as usize], along < self.first_face());
            for edge in
                (0..3).filter(|&it| !facets.is_within(at, it) && (self.is_solid || !is_tool))
            {
                let given = [points[edge], points[(edge + 1) % 3]];
                let ends @ [from, to] = self.oriented(given);
                // Where the weight rises a kept part starts, and where it falls one ends. Rounding
                // may misorder crossings, but any way of pairing them leaves the outline closed.
                let mut note = |point: u32, rise: i32| {
                    stops[usize::from(rise < 0)]
                        .extend(repeat_n(point, rise.unsigned_abs() as usize))
                };
                note(from, self.weight(is_tool, from, keep));
                if self.marks[along as usize] >> edge & 1 == 1 {
                    let crossing = |number: &u32| &self.crossings[*number as usize];
                    let first = self.along_edges.partition_point(|it| crossing(it).edge < ends);
                    for number in
                        self.along_edges[first..].iter().take_while(|it| crossing(it).edge == ends)
                    {
                        note(self.first_crossing() + number, sign * crossing(number).rise);
                    }
                }
                note(to, -self.weight(is_tool, to, keep));
                let [starts, finishes] = &mut stops;
                debug_assert_eq!(starts.len(), finishes.len());
                for (start, end) in
                    starts.drain(..).zip(finishes.drain(..)).filter(|it| it.0 != it.1)
                {
                    let ends = if ends == given { [start, end] } else { [end, start] };
                    edges.push(HalfEdge { facet: facets.seeds[at], ends, along });
                }
            }
        }
        edges
    }

    /// Adds the lines along which two facets meet. A crossing on an edge within one of them is no
    /// corner, and is passed over.
    fn add_segments(&self, met: &[u32], facets: &Facets, keep: Keep, edges: &mut Vec<HalfEdge>) {
        let mut facet_of = vec![NONE; self.triangles.len()];
        met.iter().zip(&facets.seeds).for_each(|(&it, &seed)| facet_of[it as usize] = seed);
        let pair = |segment: &Segment| segment.triangles.map(|it| facet_of[it as usize]);
        // For each crossing: how many segments it has, the one that leaves and the one that comes.
        let mut links = vec![(0, [NONE; 2]); self.crossings.len()];
        for (segment, number) in self.segments.iter().zip(0..) {
            for (end, &crossing) in segment.ends.iter().enumerate() {
                let link = &mut links[crossing as usize];
                (link.0, link.1[end]) = (link.0 + 1, number);
            }
        }
        let onward = |crossing: u32| {
            let (count, numbers) = links[crossing as usize];
            let [leaving, coming] = numbers.map(|it| self.segments.get(it as usize));
            leaving.filter(|it| count == 2 && coming.map(pair) == Some(pair(it)))
        };
        for segment in self.segments.iter().filter(|it| onward(it.ends[0]).is_none()) {
            let [from, mut to] = segment.ends;
            while let Some(next) = onward(to) {
                to = next.ends[1];
            }
            let ([from, to], [outer, cap]) =
                ([from, to].map(|it| self.first_crossing() + it), pair(segment));
            let [from, to] = if keep == Keep::Outside { [from, to] } else { [to, from] };
            if from != to {
                edges.push(HalfEdge { facet: outer, ends: [from, to], along: NONE });
                let back = HalfEdge { facet: cap, ends: [to, from], along: NONE };
                edges.extend(self.is_solid.then_some(back));
            }
        }
    }
}
