//! Splits the triangles that touch the plane.

use super::{Meeting, Rim, Span, UNNUMBERED, side_of};
use crate::geometry::Side;
use crate::mesh::Role;
use crate::mesh::groups::Group;
use crate::slice::classify::{NUMBER_MASK, side_of_flat};
use std::hint::select_unpredictable;

type Halves<'a> = [&'a mut Vec<[u32; 3]>; 2];

impl Rim<'_> {
    /// Adds the parts of a group's triangles to the halves: two at most of each to each. With
    /// `is_lean`, their needless points may be removed later.
    pub(in crate::slice) fn split(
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

    fn keep_whole(&mut self, triangle: [u32; 3], on_rim: [u32; 3], halves: &mut Halves<'_>) {
        let side = match triangle.iter().fold(0, |all, &at| all | self.codes[at as usize]) {
            0 => side_of_flat(self.plane, self.subject.corners(triangle)),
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
}
