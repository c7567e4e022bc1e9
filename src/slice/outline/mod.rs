//! Chains the rim's edges into loops, by the points' numbers and never by distance.

mod branches;
mod fuse;
mod gaps;

pub(super) use gaps::close_gaps;

use glam::Vec2;

const NONE: u32 = u32::MAX;

/// Sequences of point numbers, stored end to end.
#[derive(Clone, Debug, Default)]
pub(super) struct Chains {
    pub(super) points: Vec<u32>,
    ends: Vec<u32>,
}

impl Chains {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.points[start as usize..self.ends[index] as usize]
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Ends the chain that the latest points form, or drops it if it is shorter than `least`.
    pub(super) fn finish(&mut self, least: usize) {
        let start = self.ends.last().map_or(0, |&end| end as usize);
        match self.points.len() - start >= least {
            true => self.ends.push(self.points.len() as u32),
            false => self.points.truncate(start),
        }
    }
}

/// Where the plane meets the surface.
#[derive(Default)]
pub(super) struct Outline {
    /// Loops, with the solid on their left. They may touch, but do not cross at a point.
    pub(super) closed: Chains,
    /// What is left where the surface has gaps.
    pub(super) open: Chains,
}

impl Outline {
    /// If every point has as many edges in as out, each edge ends up in one closed loop, but for
    /// pairs that cancel.
    pub(super) fn trace(edges: Vec<[u32; 2]>, places: &[Vec2]) -> Self {
        let mut next = vec![NONE; places.len()];
        let mut is_entered = vec![false; places.len()];
        for &[from, to] in &edges {
            if next[from as usize] != NONE || is_entered[to as usize] {
                return branches::trace(edges, places);
            }
            next[from as usize] = to;
            is_entered[to as usize] = true;
        }

        let mut outline = Self::default();
        outline.closed.points.reserve(edges.len());
        for start in (0..places.len()).filter(|&point| !is_entered[point]) {
            let mut point = start as u32;
            while point != NONE {
                outline.open.points.push(point);
                point = std::mem::replace(&mut next[point as usize], NONE);
            }
            outline.open.finish(2);
        }
        for start in 0..places.len() {
            if next[start] != NONE {
                let mut point = start;
                while next[point] != NONE {
                    outline.closed.points.push(point as u32);
                    point = std::mem::replace(&mut next[point], NONE) as usize;
                }
                outline.closed.finish(3);
            }
        }
        outline
    }
}
