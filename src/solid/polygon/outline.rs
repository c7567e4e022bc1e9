//! Chains edges into loops, by the points' numbers and never by distance.

use super::Chains;
use super::branches::trace_branches;
use glam::Vec2;

const NONE: u32 = u32::MAX;

/// Where a plane meets a surface.
#[derive(Default)]
pub(crate) struct Outline {
    /// Loops, with the solid on their left. They may touch, but do not cross at a point.
    pub(crate) closed: Chains,
    /// What is left where the surface has gaps.
    pub(crate) open: Chains,
    /// Whether some point has more than one edge in or out.
    pub(crate) has_branches: bool,
}

impl Outline {
    /// If every point has as many edges in as out, each edge ends up in one closed loop, but for
    /// pairs that cancel.
    pub(crate) fn trace(edges: &[[u32; 2]], places: &[Vec2]) -> Self {
        let mut next = vec![NONE; places.len()];
        let mut is_entered = vec![false; places.len()];
        for &[from, to] in edges {
            if next[from as usize] != NONE || is_entered[to as usize] {
                let [closed, open] = trace_branches(edges, places);
                return Self { closed, open, has_branches: true };
            }
            next[from as usize] = to;
            is_entered[to as usize] = true;
        }

        let mut outline = Self::default();
        outline.closed.points.reserve(edges.len());
        // With as many edges as points, every point is entered.
        let unsure = if edges.len() == places.len() { 0 } else { places.len() };
        for start in (0..unsure).filter(|&point| !is_entered[point]) {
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
