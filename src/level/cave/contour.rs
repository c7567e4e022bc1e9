//! Links the border of a patch's surface into loops, straight from the bits.

use super::frame::Frame;
use super::patch::{Patch, for_each_column};
use super::sweep::{Node, Sweep};
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::memory::{try_filled, try_grow, try_with_capacity};
use glam::Vec2;
use std::ops::Range;

const VISITED: u32 = u32::MAX;

/// The closed loops around a surface. No two share a node.
pub(super) struct Contour {
    /// Each node's map coordinates.
    pub(super) points: Vec<Vec2>,
    /// The nodes, loop after loop, each in the direction that the triangles turn.
    pub(super) order: Vec<u32>,
    /// Where each loop ends in `order`.
    ends: Vec<u32>,
}

impl Contour {
    /// Bytes that tracing takes for each node.
    pub(super) const NODE_BYTES: usize = 17;

    pub(super) fn trace(patch: &Patch<'_>, node_count: usize, frame: &Frame) -> Result<Self> {
        let mut links = Links {
            points: try_with_capacity(node_count)?,
            next: try_filled(VISITED, node_count)?,
            sweep: Sweep::new(patch, 0)?,
        };
        with_lanes!(_ => links.link_rows(patch, frame));
        let Links { points, mut next, .. } = links;
        let (mut order, mut ends) = (try_with_capacity(node_count)?, Vec::new());
        for first in 0..node_count {
            if next[first] != VISITED {
                let mut node = first as u32;
                while next[node as usize] != VISITED {
                    order.push(node);
                    node = std::mem::replace(&mut next[node as usize], VISITED);
                }
                try_grow(&mut ends, 1)?;
                ends.push(order.len() as u32);
            }
        }
        Ok(Self { points, order, ends })
    }

    /// Each loop's range of `order`.
    pub(super) fn loops(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        let start = |index: usize| index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends.iter().enumerate().map(move |(index, &end)| start(index) as usize..end as usize)
    }

    /// The two ends of each edge of a loop.
    #[inline]
    pub(super) fn edges(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = [Vec2; 2]> {
        let nodes = &self.order[range];
        (0..nodes.len()).map(move |at| {
            let to = nodes.get(at + 1).unwrap_or(&nodes[0]);
            [self.points[nodes[at] as usize], self.points[*to as usize]]
        })
    }
}

struct Links {
    points: Vec<Vec2>,
    next: Vec<u32>,
    sweep: Sweep,
}

impl Links {
    #[inline(always)]
    fn link_rows(&mut self, patch: &Patch<'_>, frame: &Frame) {
        for row in 0..patch.rows {
            self.sweep.number_nodes(
                patch,
                row,
                #[inline(always)]
                |column, node| {
                    self.points.push(match node {
                        Node::Sample => patch.point(column, row),
                        Node::Across => patch.crossing(column, row, false, frame.margin),
                        Node::Above => patch.crossing(column, row - 1, true, frame.margin),
                    });
                },
            );
            if row > 0 {
                self.link_squares(patch, row, frame.is_mirrored);
                self.link_rim(patch, row, frame.is_mirrored);
            }
        }
    }

    #[inline(always)]
    fn link_squares(&mut self, patch: &Patch<'_>, row: usize, is_mirrored: bool) {
        for word in 0..patch.words {
            let squares = patch.squares_above(row, word);
            for_each_column(
                word,
                squares.mixed(),
                #[inline(always)]
                |column| {
                    let case = patch.case(squares, column, row, is_mirrored);
                    let numbers = self.sweep.square(column, row);
                    let mut link = |[from, to]: [u8; 2]| {
                        self.next[numbers[from as usize % 8] as usize] = numbers[to as usize % 8];
                    };
                    link(case.segments[0]);
                    if case.segment_count == 2 {
                        link(case.segments[1]);
                    }
                },
            );
        }
    }

    /// Closes the loops along the sides of squares that lie on the patch's rim.
    fn link_rim(&mut self, patch: &Patch<'_>, row: usize, is_mirrored: bool) {
        let mut link_side = |column: usize, first: usize| {
            let is_set = |point: usize| {
                patch.is_set(
                    column + usize::from(point >= 4),
                    row - usize::from(matches!(point, 0 | 6)),
                )
            };
            let last = (first + 2) % 8;
            let (from, to) = match (is_set(first), is_set(last)) {
                (true, true) => (first, last),
                (true, false) => (first, first + 1),
                (false, true) => (first + 1, last),
                (false, false) => return,
            };
            let (from, to) = if is_mirrored { (to, from) } else { (from, to) };
            let numbers = self.sweep.square(column, row);
            self.next[numbers[from] as usize] = numbers[to];
        };
        link_side(0, 0);
        link_side(patch.columns - 2, 4);
        if row == 1 {
            (0..patch.columns - 1).for_each(|column| link_side(column, 6));
        }
        if row == patch.rows - 1 {
            (0..patch.columns - 1).for_each(|column| link_side(column, 2));
        }
    }
}
