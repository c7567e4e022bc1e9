//! Splits the triangles that touch the plane, and gathers the rim that they leave in it.

use super::classify::{NUMBER_MASK, SIDE_BITS};
use super::subject::Subject;
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::mesh::groups::{Group, Layer};
use crate::mesh::{Blend, Role};
use crate::spatial::{KeyTable, position_key};
use glam::Vec3;
use std::hint::select_unpredictable;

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
        // Each step runs over all the triangles or vertices, so that their cache misses and
        // divisions overlap.
        let mut meetings = std::mem::take(&mut self.meetings);
        meetings.clear();
        meetings.extend(triangles.iter().map(|&triangle| self.meet(triangle)));
        self.add_vertices();
        for &meeting in &meetings {
            match meeting {
                Meeting::Across { triangle, on_rim } => {
                    self.split_across(triangle, on_rim, is_lean, &mut halves)
                }
                Meeting::ThroughCorner { triangle, on_rim } => {
                    self.split_through_corner(triangle, on_rim, &mut halves)
                }
                Meeting::Touching { triangle, on_rim } => {
                    self.keep_whole(triangle, on_rim, &mut halves)
                }
            }
        }
        self.meetings = meetings;
        if group.role == Role::Lid {
            self.gaps.extend_from_slice(&self.crossings[first..]);
        }
    }

    #[inline(always)]
    fn meet(&mut self, triangle: [u32; 3]) -> Meeting {
        let [a, b, c] = triangle;
        let code = |vertex: u32| self.codes[vertex as usize];
        let codes @ [ca, cb, cc] = [code(a), code(b), code(c)];
        let turned = |first: usize| {
            let twice = [a, b, c, a, b];
            [twice[first], twice[first + 1], twice[first + 2]]
        };
        if (ca | cb | cc) & !NUMBER_MASK != !NUMBER_MASK {
            let on_rim = [0, 1, 2].map(|corner| match codes[corner] {
                0 => self.vertex(triangle[corner], triangle[corner]),
                _ => UNNUMBERED,
            });
            Meeting::Touching { triangle, on_rim }
        } else if let Some(in_plane) = codes.iter().position(|&code| code == 0) {
            let triangle @ [a, b, c] = turned(in_plane);
            Meeting::ThroughCorner { triangle, on_rim: [self.vertex(a, a), self.vertex(b, c)] }
        } else {
            let (a, b, c) = (side_of(ca), side_of(cb), side_of(cc));
            // The two corners on one side cancel.
            let is_front = side_of(ca ^ cb ^ cc) == Side::Front;
            let triangle @ [a, b, c] = turned(usize::from(a == c) + 2 * usize::from(a == b));
            Meeting::Across {
                triangle,
                on_rim: [self.vertex_on(a, b, is_front), self.vertex_on(a, c, is_front)],
            }
        }
    }

    /// A triangle in the plane goes to the solid that it bounds.
    fn side_of_flat(&self, triangle: [u32; 3]) -> Side {
        let [a, b, c] = self.subject.corners(triangle).map(Vec3::as_dvec3);
        if (b - a).cross(c - a).dot(self.plane.normal()) > 0.0 { Side::Back } else { Side::Front }
    }

    fn keep_whole(&mut self, triangle: [u32; 3], on_rim: [u32; 3], halves: &mut Halves<'_>) {
        let side = match triangle.iter().fold(0, |all, &at| all | self.codes[at as usize]) {
            0 => self.side_of_flat(triangle),
            codes => side_of(codes),
        };
        let on_rim = on_rim.map(|vertex| (vertex != UNNUMBERED).then_some(vertex));
        on_rim.iter().flatten().for_each(|&vertex| self.vertices[vertex as usize].uses += 1);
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

    fn split_through_corner(
        &mut self,
        [_, b, c]: [u32; 3],
        on_rim @ [corner, middle]: [u32; 2],
        halves: &mut Halves<'_>,
    ) {
        on_rim.iter().for_each(|&vertex| self.vertices[vertex as usize].uses += 1);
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

    #[inline(always)]
    fn split_across(
        &mut self,
        triangle: [u32; 3],
        [ab, ca]: [u32; 2],
        is_lean: bool,
        halves: &mut Halves<'_>,
    ) {
        let [a, b, c] = triangle;
        let (vertices, codes) = (&mut self.vertices[..], self.codes);
        let mut visit = |vertex: u32| {
            let vertex = &mut vertices[vertex as usize];
            vertex.uses += 1;
            (vertex.point, vertex.numbers)
        };
        let ((ab_point, ab_numbers), (ca_point, ca_numbers)) = (visit(ab), visit(ca));
        let reach = |from: u32, to: u32| {
            self.points[from as usize]
                .position
                .distance_squared(self.subject.positions[to as usize])
        };
        let is_from_ab_shorter = reach(ab_point, c) <= reach(ca_point, b);
        let near = side_of(codes[a as usize]);
        let number = |vertex: u32| codes[vertex as usize] & NUMBER_MASK;
        let near_first = |[front, back]: [u32; 2]| {
            select_unpredictable(near == Side::Front, [front, back], [back, front])
        };
        let ([ab_near, ab_far], [ca_near, ca_far]) =
            (near_first(ab_numbers), near_first(ca_numbers));
        let (a, b, c) = (number(a), number(b), number(c));
        let third = select_unpredictable(is_from_ab_shorter, c, ca_far);
        let first = select_unpredictable(is_from_ab_shorter, ab_far, b);
        halves[near as usize].push([a, ab_near, ca_near]);
        halves[1 - near as usize].extend_from_slice(&[[ab_far, b, third], [first, c, ca_far]]);
        if ab_point != ca_point {
            self.crossings.push(near_first([ab_point, ca_point]));
        }
        if is_lean && self.position(ab) != self.position(ca) {
            let ends = if near == Side::Front { [ab, ca] } else { [ca, ab] };
            let over_base = if is_from_ab_shorter { ab } else { ca };
            self.spans.push(Span { ends, triangle, over_base, group: self.group });
        }
    }

    /// Records the edge along which the part on `side` meets the plane.
    fn add_crossing(&mut self, ends: [u32; 2], side: Side) {
        let point_of = |vertex: u32| self.vertices[vertex as usize].point;
        let points = [point_of(ends[0]), point_of(ends[1])];
        if points[0] != points[1] {
            self.crossings.push([points[side as usize], points[1 - side as usize]]);
        }
    }

    /// The rim's vertex on an edge that crosses the plane, or at a vertex that is given twice.
    fn vertex(&mut self, a: u32, b: u32) -> u32 {
        self.vertex_on(a, b, side_of(self.codes[a as usize]) == Side::Front)
    }

    #[inline(always)]
    fn vertex_on(&mut self, a: u32, b: u32, is_a_front: bool) -> u32 {
        // Going from back to front always gives the same bits for the same positions.
        let (from, to) =
            (select_unpredictable(is_a_front, b, a), select_unpredictable(is_a_front, a, b));
        self.by_edge.number([from, to, self.group.layer.key()])
    }

    /// Makes the vertices that have a number and nothing else yet.
    fn add_vertices(&mut self) {
        let (Subject { mesh, positions, .. }, plane) = (self.subject, *self.plane);
        let (edges, width) = (&self.by_edge.keys()[self.vertices.len()..], mesh.layout.width());
        self.positions.clear();
        self.positions.resize(edges.len(), Vec3::ZERO);
        self.blends.clear();
        self.blends.extend(edges.iter().zip(&mut self.positions).map(|(&[from, to, _], at)| {
            let t;
            (*at, t) = match from == to {
                true => (positions[from as usize], 0.0),
                false => crossing(&plane, positions[from as usize], positions[to as usize]),
            };
            Blend { ends: [from, to], t }
        }));
        let first = self.rows.len();
        self.rows.resize(first + edges.len() * width, 0.0);
        mesh.layout.blend_all(&mesh.rows, &self.blends, &mut self.rows[first..]);
        (0..edges.len()).for_each(|new| self.place_vertex(self.positions[new], self.blends[new]));
    }

    /// Finds or adds the point of the next vertex, whose row is there already.
    #[inline(always)]
    fn place_vertex(&mut self, position: Vec3, Blend { ends: [from, to], t }: Blend) {
        let Subject { mesh, skinner, .. } = self.subject;
        let (mut place, mut is_new) = self.by_position.insert(position_key(position));
        if let Some((skinner, [by_guess, by_all])) = skinner.as_ref().zip(self.in_pose.as_mut()) {
            let [start, end] = [from, to].map(|vertex| mesh.positions[vertex as usize]);
            let guess = start + (end - start) * t;
            let row =
                &self.rows[self.vertices.len() * mesh.layout.width()..][..mesh.layout.width()];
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
        // Both halves use a vertex on an edge. One of the mesh's own is numbered on need.
        let (vertex, mut numbers) = (self.vertices.len() as u32, [UNNUMBERED; 2]);
        if from != to {
            for (side, used) in self.used.iter_mut().enumerate() {
                numbers[side] = self.first_numbers[side] + used.len() as u32;
                used.push(vertex);
            }
        }
        self.vertices.push(RimVertex { point, uses: 0, numbers });
    }

    /// A rim vertex's number in one half.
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
                let new = |old: u32| old.checked_sub(first).map_or(old, |at| numbers[at as usize]);
                let new = [new(triangle[0]), new(triangle[1]), new(triangle[2])];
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

/// Where an edge from the back to the front meets the plane, and how far along it that is.
#[inline(always)]
fn crossing(plane: &Plane, from: Vec3, to: Vec3) -> (Vec3, f32) {
    let (start, end) = (from.as_dvec3(), to.as_dvec3());
    let (depth, height) = (-plane.signed_distance(start), plane.signed_distance(end));
    let t =
        if depth > 0.0 && height > 0.0 { depth / (depth + height) } else { f64::from(depth > 0.0) };
    ((start + (end - start) * t).as_vec3(), t as f32)
}

#[inline]
fn side_of(code: u32) -> Side {
    if code & SIDE_BITS[0] != 0 { Side::Front } else { Side::Back }
}
