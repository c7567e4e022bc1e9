//! The rim that split triangles leave in the plane.

mod cap_points;
mod split;
mod vertices;

use super::classify::SIDE_BITS;
use super::subject::Subject;
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::mesh::groups::{Group, Layer};
use crate::mesh::{Blend, is_collapsed};
use crate::spatial::KeyTable;
use glam::Vec3;

const UNNUMBERED: u32 = u32::MAX;

/// The piece of rim that one triangle left.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// Rim vertices, in the direction of the outline.
    pub(super) ends: [u32; 2],
    /// The triangle, starting at the corner that is alone on its side.
    pub(super) triangle: [u32; 3],
    /// The end that makes a triangle with the other two corners.
    pub(super) over_base: u32,
    pub(super) group: Group,
}

/// A position on the rim, as one layer has it. Outlines run through these.
#[derive(Clone, Copy)]
pub(super) struct RimPoint {
    pub(super) position: Vec3,
    /// The first vertex there.
    pub(super) vertex: u32,
    /// The same for all layers, and below the count of points.
    pub(super) place: u32,
    pub(super) layer: Layer,
}

/// A vertex in the plane: one of the mesh's own, or a new one on an edge.
pub(super) struct RimVertex {
    /// Its place in [`Rim::points`].
    pub(super) point: u32,
    /// How many corners and edges of triangles lead to it.
    pub(super) uses: u32,
    /// Its number in each half that uses it.
    numbers: [u32; 2],
}

/// How a triangle meets the plane. `on_rim` are the rim's vertices that it needs.
#[derive(Clone, Copy)]
enum Meeting {
    /// The first corner lies alone on its side, and its two edges cross.
    Across { triangle: [u32; 3], on_rim: [u32; 2] },
    /// The first corner lies in the plane, and the edge opposite it crosses.
    ThroughCorner { triangle: [u32; 3], on_rim: [u32; 2] },
    /// No edge crosses. Corners off the plane have [`UNNUMBERED`].
    Touching { triangle: [u32; 3], on_rim: [u32; 3] },
}

/// The vertices and edges that lie in the plane.
pub(super) struct Rim<'a> {
    subject: &'a Subject<'a>,
    plane: &'a Plane,
    codes: &'a [u32],
    by_edge: KeyTable,
    by_position: KeyTable,
    /// Vertices that meet in this pose alone are not one point, so their bind position and their
    /// joint count too.
    in_pose: Option<[KeyTable; 2]>,
    /// Needed only where there is more than one layer.
    by_layer: Option<KeyTable>,
    /// That of the triangles that are being split.
    group: Group,
    /// What one step of a split leaves for the next.
    meetings: Vec<Meeting>,
    blends: Vec<Blend>,
    positions: Vec<Vec3>,
    pub(super) vertices: Vec<RimVertex>,
    /// The vertices' attributes.
    rows: Vec<f32>,
    /// In a pose, where each place lies in bind space.
    pub(super) bind_positions: Vec<Vec3>,
    pub(super) points: Vec<RimPoint>,
    /// For each half, the vertices that it uses, in the order of their numbers.
    pub(super) used: [Vec<u32>; 2],
    first_numbers: [u32; 2],
    /// Where triangles were split, directed as their front parts run.
    crossings: Vec<[u32; 2]>,
    /// The same for lids.
    pub(super) gaps: Vec<[u32; 2]>,
    /// Edges that lay in the plane already, each with the side that took its triangle.
    resting: Vec<([u32; 2], Side)>,
    /// The crossings whose needless points may be removed.
    pub(super) spans: Vec<Span>,
    /// How many points were.
    pub(super) removed_points: usize,
}

impl<'a> Rim<'a> {
    /// Each half has `counts` vertices off the plane, and `touching` triangles will be split.
    pub(super) fn new(
        subject: &'a Subject<'a>,
        plane: &'a Plane,
        codes: &'a [u32],
        counts: [usize; 2],
        touching: usize,
        has_layers: bool,
    ) -> Result<Self> {
        let usual = touching + touching / 8 + 8;
        let table = || KeyTable::try_new(touching * 3);
        Ok(Self {
            subject,
            plane,
            codes,
            by_edge: table()?,
            by_position: table()?,
            in_pose: if subject.skinner.is_some() { Some([table()?, table()?]) } else { None },
            by_layer: has_layers.then(table).transpose()?,
            group: Group::plain(0),
            meetings: Vec::new(),
            blends: Vec::new(),
            positions: Vec::new(),
            gaps: Vec::new(),
            vertices: Vec::with_capacity(usual),
            rows: Vec::with_capacity(usual * subject.mesh.layout.width()),
            points: Vec::with_capacity(usual),
            used: [Vec::with_capacity(usual), Vec::with_capacity(usual)],
            first_numbers: counts.map(|count| count as u32),
            crossings: Vec::with_capacity(touching),
            resting: Vec::new(),
            spans: Vec::new(),
            bind_positions: Vec::new(),
            removed_points: 0,
        })
    }

    #[inline]
    pub(super) fn position(&self, vertex: u32) -> Vec3 {
        self.point_of(vertex).position
    }

    #[inline]
    pub(super) fn point_of(&self, vertex: u32) -> &RimPoint {
        &self.points[self.vertices[vertex as usize].point as usize]
    }

    pub(super) fn row(&self, vertex: u32) -> &[f32] {
        let width = self.subject.mesh.layout.width();
        &self.rows[vertex as usize * width..][..width]
    }

    /// For each point, the number of some vertex there in one half, if that has any.
    pub(super) fn numbers_at_points(&self, side: Side) -> Vec<u32> {
        let mut numbers = vec![UNNUMBERED; self.points.len()];
        for vertex in self.used[side as usize].iter().map(|&at| &self.vertices[at as usize]) {
            numbers[vertex.point as usize] = vertex.numbers[side as usize];
        }
        numbers
    }

    /// Puts other vertices in the place of some. For each half it gives the function that
    /// renumbers a triangle, or drops one that has collapsed.
    pub(super) fn replace(
        &mut self,
        replacements: &[u32],
    ) -> [impl Fn([u32; 3]) -> Option<[u32; 3]> + use<>; 2] {
        let point_of = |vertex: u32| self.vertices[vertex as usize].point;
        let moved: Vec<u32> =
            self.points.iter().map(|point| point_of(replacements[point.vertex as usize])).collect();
        self.removed_points = moved.iter().zip(0..).filter(|(to, from)| *to != from).count();
        for edges in [&mut self.crossings, &mut self.gaps] {
            edges.retain_mut(|edge| {
                *edge = edge.map(|point| moved[point as usize]);
                edge[0] != edge[1]
            });
        }
        [0, 1].map(|side| {
            let (first, before) = (self.first_numbers[side], self.used[side].clone());
            self.used[side].retain(|&vertex| replacements[vertex as usize] == vertex);
            for (&vertex, number) in self.used[side].iter().zip(first..) {
                self.vertices[vertex as usize].numbers[side] = number;
            }
            let number_of =
                |vertex: u32| self.vertices[replacements[vertex as usize] as usize].numbers[side];
            let numbers: Vec<u32> = before.into_iter().map(number_of).collect();
            move |triangle: [u32; 3]| {
                let new = |old: u32| old.checked_sub(first).map_or(old, |at| numbers[at as usize]);
                let new = [new(triangle[0]), new(triangle[1]), new(triangle[2])];
                (!is_collapsed(new) || is_collapsed(triangle)).then_some(new)
            }
        })
    }

    /// Appends the attributes of rim vertices. They mostly come in order, and are copied in runs.
    pub(super) fn append_rows(&self, vertices: impl Iterator<Item = u32>, rows: &mut Vec<f32>) {
        let width = self.subject.mesh.layout.width();
        let mut run = 0..0;
        for start in vertices.map(|vertex| vertex as usize * width) {
            if start != run.end {
                rows.extend_from_slice(&self.rows[std::mem::replace(&mut run, start..start)]);
            }
            run.end += width;
        }
        rows.extend_from_slice(&self.rows[run]);
    }

    /// The edges between points that both halves lack a triangle for, with the solid on the left
    /// as seen from the front.
    pub(super) fn take_edges(&mut self) -> Vec<[u32; 2]> {
        let mut edges = std::mem::take(&mut self.crossings);
        let undirected = |&([from, to], _): &([u32; 2], Side)| [from.min(to), from.max(to)];
        self.resting.sort_unstable_by_key(undirected);
        for uses in self.resting.chunk_by(|a, b| undirected(a) == undirected(b)) {
            let [low, high] = undirected(&uses[0]);
            let mut net = [0i32; 2];
            for &([from, to], side) in uses {
                net[side as usize] += i32::from(from < to) - i32::from(from > to);
            }
            // An edge that only one side has is the mesh's own border, not part of the cut.
            if net[0].signum() == -net[1].signum() {
                let edge = if net[0] > 0 { [low, high] } else { [high, low] };
                edges.extend(std::iter::repeat_n(edge, net[0].abs().min(net[1].abs()) as usize));
            }
        }
        edges
    }
}

#[inline]
fn side_of(code: u32) -> Side {
    if code & SIDE_BITS[0] != 0 { Side::Front } else { Side::Back }
}
