//! Cuts a face into triangles by clipping ears.
//!
//! Every corner is kept, collinear or not, so a closed mesh stays closed.

use crate::Result;
use crate::error::ensure;
use glam::{DVec2, DVec3};

/// Point tests allowed in one file besides those that its corners earn: about a second's worth.
const SPARE_TESTS: u64 = 1 << 28;
const TESTS_PER_CORNER: u64 = 256;

/// Scratch space that serves one face after another.
#[derive(Default)]
pub(super) struct Triangulator {
    points: Vec<DVec2>,
    /// Each corner's neighbours, before and after.
    links: Vec<[usize; 2]>,
    /// Corners that do not turn left. Only they can lie in an ear.
    blockers: Vec<usize>,
    corners_seen: u64,
    tests: u64,
}

fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

impl Triangulator {
    /// Emits `corners.len() - 2` triangles, as positions in `corners`. A convex face gives a fan.
    pub(super) fn run(
        &mut self,
        corners: &[DVec3],
        mut emit: impl FnMut([usize; 3]),
    ) -> Result<()> {
        self.start(corners);
        let (mut left, mut tip, mut misses) = (corners.len(), 1, 0);
        while left > 3 {
            let [before, after] = self.links[tip];
            // A face that crosses itself may have no ear at all.
            if misses >= left || self.is_ear(tip) {
                emit([before, tip, after]);
                self.links[before][1] = after;
                self.links[after][0] = before;
                self.links[tip] = [tip, tip];
                (left, misses) = (left - 1, 0);
            } else {
                misses += 1;
            }
            tip = after;
            ensure!(
                self.tests <= SPARE_TESTS + TESTS_PER_CORNER * self.corners_seen,
                LimitExceeded,
                "a face of {} corners is too intricate; triangulate it when exporting",
                corners.len()
            );
        }
        emit([self.links[tip][0], tip, self.links[tip][1]]);
        Ok(())
    }

    /// Lays the face flat, anticlockwise.
    fn start(&mut self, corners: &[DVec3]) {
        let (count, origin) = (corners.len(), corners[0]);
        let normal: DVec3 = corners.windows(2).map(|e| (e[0] - origin).cross(e[1] - origin)).sum();
        // Dropping an axis is exact, so collinear corners stay collinear.
        let axis = normal.abs().max_position();
        let [u, v] = if normal[axis] < 0.0 { [2, 1] } else { [1, 2] }.map(|n| (axis + n) % 3);
        self.points.clear();
        self.points.extend(corners.iter().map(|corner| DVec2::new(corner[u], corner[v])));
        self.links.clear();
        self.links.extend((0..count).map(|at| [(at + count - 1) % count, (at + 1) % count]));
        let mut blockers = std::mem::take(&mut self.blockers);
        blockers.clear();
        blockers.extend((0..count).filter(|&corner| !self.turns_left(corner)));
        self.blockers = blockers;
        self.corners_seen += count as u64;
    }

    fn triangle_at(&self, tip: usize) -> [DVec2; 3] {
        [self.links[tip][0], tip, self.links[tip][1]].map(|corner| self.points[corner])
    }

    fn turns_left(&self, corner: usize) -> bool {
        let [a, b, c] = self.triangle_at(corner);
        turn(a, b, c) > 0.0
    }

    fn is_ear(&mut self, tip: usize) -> bool {
        let [a, b, c] = self.triangle_at(tip);
        self.tests += 1;
        if turn(a, b, c) <= 0.0 {
            return a == b || b == c;
        }
        self.tests += self.blockers.len() as u64;
        !self.blockers.iter().any(|&corner| {
            let point = self.points[corner];
            let is_inside = [(a, b), (b, c), (c, a)].iter().all(|e| turn(e.0, e.1, point) >= 0.0);
            is_inside && self.links[corner][0] != corner && ![a, b, c].contains(&point)
        })
    }
}
