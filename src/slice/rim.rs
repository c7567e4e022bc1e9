//! Splits the triangles that touch the plane, and gathers the rim that they leave in it.

use super::classify::{NUMBER_MASK, SIDE_BITS};
use super::subject::Subject;
use crate::Result;
use crate::geometry::{Plane, Side};

use crate::mesh::Role;
use crate::mesh::groups::{Group, Layer};
use crate::spatial::{KeyTable, position_key};
use glam::Vec3;

const UNNUMBERED: u32 = u32::MAX;

type Halves<'a> = [&'a mut Vec<[u32; 3]>; 2];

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

    /// Adds the parts of a group's triangles to the halves: two at most of each to each. With
    /// `is_lean`, their needless points may be removed later.
    pub(super) fn split(
        &mut self,
        (group, triangles): (Group, &[[u32; 3]]),
        is_lean: bool,
        mut halves: [&mut Vec<[u32; 3]>; 2],
    ) {
        let first = self.crossings.len();
        self.group = group;
        triangles.iter().for_each(|&triangle| self.split_one(triangle, is_lean, &mut halves));
        if group.role == Role::Lid {
            self.gaps.extend_from_slice(&self.crossings[first..]);
        }
    }

    #[inline]
    fn split_one(&mut self, triangle: [u32; 3], is_lean: bool, halves: &mut Halves<'_>) {
        let [ca, cb, cc] = triangle.map(|vertex| self.codes[vertex as usize]);
        let turned =
            |first: usize| [triangle[first], triangle[(first + 1) % 3], triangle[(first + 2) % 3]];
        if (ca | cb | cc) & !NUMBER_MASK != !NUMBER_MASK {
            let side =
                if ca | cb | cc == 0 { self.side_of_flat(triangle) } else { side_of(ca | cb | cc) };
            self.keep_whole(triangle, side, halves);
        } else if let Some(in_plane) = [ca, cb, cc].iter().position(|&code| code == 0) {
            self.split_through_corner(turned(in_plane), halves);
        } else {
            let [a, b, c] = [ca, cb, cc].map(side_of);
            let alone = usize::from(a == c) + 2 * usize::from(a == b);
            self.split_across(turned(alone), is_lean, halves);
        }
    }

    /// A triangle in the plane goes to the solid that it bounds.
    fn side_of_flat(&self, triangle: [u32; 3]) -> Side {
        let [a, b, c] = self.subject.corners(triangle).map(Vec3::as_dvec3);
        if (b - a).cross(c - a).dot(self.plane.normal()) > 0.0 { Side::Back } else { Side::Front }
    }

    fn keep_whole(&mut self, triangle: [u32; 3], side: Side, halves: &mut Halves<'_>) {
        let on_rim = triangle
            .map(|vertex| (self.codes[vertex as usize] == 0).then(|| self.vertex(vertex, vertex)));
        halves[side as usize].push([0, 1, 2].map(|corner| match on_rim[corner] {
            Some(vertex) => self.number(vertex, side),
            None => self.codes[triangle[corner] as usize] & NUMBER_MASK,
        }));
        for corner in 0..3 {
            if let (Some(from), Some(to)) = (on_rim[corner], on_rim[(corner + 1) % 3]) {
                self.resting
                    .push(([from, to].map(|vertex| self.vertices[vertex as usize].point), side));
            }
        }
    }

    /// `a` lies in the plane, and `b` and `c` on opposite sides.
    fn split_through_corner(&mut self, [a, b, c]: [u32; 3], halves: &mut Halves<'_>) {
        let (corner, middle) = (self.vertex(a, a), self.vertex(b, c));
        let [b, c] = [b, c].map(|vertex| self.codes[vertex as usize]);
        let (near, far) = (side_of(b), side_of(c));
        halves[near as usize].push([
            self.number(corner, near),
            b & NUMBER_MASK,
            self.number(middle, near),
        ]);
        halves[far as usize].push([
            self.number(corner, far),
            self.number(middle, far),
            c & NUMBER_MASK,
        ]);
        self.add_crossing([middle, corner], near);
    }

    /// `a` lies alone on its side.
    #[inline]
    fn split_across(&mut self, triangle: [u32; 3], is_lean: bool, halves: &mut Halves<'_>) {
        let [a, b, c] = triangle;
        let (ab, ca) = (self.vertex(a, b), self.vertex(a, c));
        let reach = |from: u32, to: u32| {
            self.position(from).distance_squared(self.subject.positions[to as usize])
        };
        let is_from_ab_shorter = reach(ab, c) <= reach(ca, b);
        let [a, b, c] = [a, b, c].map(|vertex| self.codes[vertex as usize]);
        let (near, far) = (side_of(a), side_of(b));
        halves[near as usize].push([a & NUMBER_MASK, self.number(ab, near), self.number(ca, near)]);
        let quad = [self.number(ab, far), b & NUMBER_MASK, c & NUMBER_MASK, self.number(ca, far)];
        let [third, first] =
            if is_from_ab_shorter { [quad[2], quad[0]] } else { [quad[3], quad[1]] };
        halves[far as usize].extend([[quad[0], quad[1], third], [first, quad[2], quad[3]]]);
        self.add_crossing([ab, ca], near);
        if is_lean && self.position(ab) != self.position(ca) {
            let ends = if near == Side::Front { [ab, ca] } else { [ca, ab] };
            let over_base = if is_from_ab_shorter { ab } else { ca };
            self.spans.push(Span { ends, triangle, over_base, group: self.group });
        }
    }

    /// Records the edge along which the part on `side` meets the plane.
    #[inline]
    fn add_crossing(&mut self, ends: [u32; 2], side: Side) {
        let points = ends.map(|vertex| self.vertices[vertex as usize].point);
        if points[0] != points[1] {
            self.crossings.push([points[side as usize], points[1 - side as usize]]);
        }
    }

    /// The rim's vertex on an edge that crosses the plane, or at a vertex that is given twice.
    #[inline]
    fn vertex(&mut self, a: u32, b: u32) -> u32 {
        // Going from back to front always gives the same bits for the same positions.
        let ends = [a, b];
        let is_a_front = usize::from(side_of(self.codes[a as usize]) == Side::Front);
        let (from, to) = (ends[is_a_front], ends[1 - is_a_front]);
        let (vertex, is_new) = self.by_edge.insert([from, to, self.group.layer.key()]);
        if is_new {
            self.add_vertex(from, to);
        }
        self.vertices[vertex as usize].uses += 1;
        vertex
    }

    fn add_vertex(&mut self, from: u32, to: u32) {
        let Subject { mesh, positions, skinner, .. } = self.subject;
        let (mut position, mut t) = (positions[from as usize], 0.0);
        let row_start = self.rows.len();
        self.rows.extend_from_slice(mesh.row(from));
        if from != to {
            let (start, end) = (position.as_dvec3(), positions[to as usize].as_dvec3());
            let (depth, height) =
                (-self.plane.signed_distance(start), self.plane.signed_distance(end));
            t = if depth > 0.0 && height > 0.0 {
                depth / (depth + height)
            } else {
                f64::from(depth > 0.0)
            };
            position = (start + (end - start) * t).as_vec3();
            mesh.layout.blend(mesh.row(from), mesh.row(to), t as f32, &mut self.rows[row_start..]);
        }
        let (mut place, mut is_new) = self.by_position.insert(position_key(position));
        if let Some((skinner, [by_guess, by_all])) = skinner.as_ref().zip(self.in_pose.as_mut()) {
            let [start, end] = [from, to].map(|vertex| mesh.positions[vertex as usize]);
            let guess = start + (end - start) * t as f32;
            let row = &self.rows[row_start..];
            let joint = skinner.heaviest_joint(row);
            (place, is_new) = by_all.insert([place, by_guess.insert(position_key(guess)).0, joint]);
            // Edges with other weights may round to one place, which the cap has only once.
            if is_new {
                let bound = if from == to { guess } else { skinner.unpose(row, position, guess) };
                self.bind_positions.push(bound);
            }
        }
        let (mut point, layer) = (place, self.group.layer);
        if let Some(by_layer) = &mut self.by_layer {
            (point, is_new) = by_layer.insert([place, layer.key(), 0]);
        }
        if is_new {
            let vertex = self.vertices.len() as u32;
            self.points.push(RimPoint { position, vertex, place, layer });
        }
        self.vertices.push(RimVertex { point, uses: 0, numbers: [UNNUMBERED; 2] });
    }

    /// A rim vertex's number in one half.
    #[inline]
    fn number(&mut self, vertex: u32, side: Side) -> u32 {
        let (number, used) = (
            &mut self.vertices[vertex as usize].numbers[side as usize],
            &mut self.used[side as usize],
        );
        if *number == UNNUMBERED {
            *number = self.first_numbers[side as usize] + used.len() as u32;
            used.push(vertex);
        }
        *number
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
                let is_proper = |[a, b, c]: [u32; 3]| a != b && b != c && c != a;
                let new = triangle.map(|old| {
                    old.checked_sub(first).map_or(old, |on_rim| numbers[on_rim as usize])
                });
                (is_proper(new) || !is_proper(triangle)).then_some(new)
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
