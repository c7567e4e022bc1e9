//! Chains what is left of a shell's border into the loops around its holes.

use super::seams::{Seams, Segment};
use crate::geometry::rank;
use glam::DVec3;

const NONE: u32 = u32::MAX;

/// The rim of a hole, running as the border of its lid does.
pub(super) struct Hole {
    /// The mesh's vertices, with their positions.
    pub(super) corners: Vec<(u32, DVec3)>,
    pub(super) center: DVec3,
    /// The least area that spans it, along the lid's normal.
    pub(super) area: DVec3,
    /// How far its corners lie from the centre, and from the plane through that.
    pub(super) radius: f64,
    pub(super) warp: f64,
}

impl Hole {
    pub(super) fn new(corners: Vec<(u32, DVec3)>) -> Self {
        let center = corners.iter().map(|it| it.1).sum::<DVec3>() / corners.len() as f64;
        let offsets = corners.iter().map(|corner| corner.1 - center);
        let sides = offsets.clone().zip(offsets.clone().cycle().skip(1));
        let area = sides.map(|(from, to)| from.cross(to)).sum::<DVec3>() / 2.0;
        let radius = offsets.clone().map(DVec3::length_squared).fold(0.0, f64::max).sqrt();
        let warp = area.try_normalize().map_or(radius, |normal| {
            offsets.map(|offset| offset.dot(normal).abs()).fold(0.0, f64::max)
        });
        Self { corners, center, area, radius, warp }
    }

    pub(super) fn normal(&self) -> DVec3 {
        self.area.normalize_or_zero()
    }
}

/// What is left of the uses of one edge once those that run opposite ways have cancelled.
pub(super) fn uncancelled<T: Copy>(
    uses: &[T],
    rises: impl Fn(&T) -> bool,
) -> impl Iterator<Item = T> {
    let rising = uses.iter().filter(|it| rises(it)).count();
    let falling = uses.len() - rising;
    let more = uses.iter().filter(move |it| rises(it) == (rising > falling));
    more.take(rising.abs_diff(falling)).copied()
}

/// Finds holes, in memory that serves one shell after another.
pub(super) struct HoleFinder<'a> {
    seams: &'a Seams,
    /// For each node, the latest segment that arrives at it and is not in a loop yet.
    arriving: Vec<u32>,
    /// Each node's place on the path that is being walked.
    depths: Vec<u32>,
}

impl<'a> HoleFinder<'a> {
    pub(super) fn new(seams: &'a Seams) -> Self {
        Self {
            seams,
            arriving: vec![NONE; seams.nodes.len()],
            depths: vec![NONE; seams.nodes.len()],
        }
    }

    /// The largest first. As many of the segments leave each node as arrive, so a walk against
    /// them can only end where it has been. Each time it does, that much is a loop.
    pub(super) fn holes(&mut self, segments: &[Segment]) -> Vec<Hole> {
        let Self { seams, arriving, depths } = self;
        let listed = segments.iter().zip(0..);
        let earlier: Vec<u32> = listed
            .map(|(it, at)| std::mem::replace(&mut arriving[it.ends[1] as usize], at))
            .collect();
        let (mut holes, mut path) = (Vec::new(), Vec::new());
        for first in segments {
            let mut node = first.ends[1];
            loop {
                if depths[node as usize] != NONE {
                    let corners = path.drain(depths[node as usize] as usize..).map(|node: u32| {
                        depths[node as usize] = NONE;
                        (seams.nodes[node as usize].vertex, seams.nodes[node as usize].position)
                    });
                    holes.push(Hole::new(corners.collect()));
                }
                let Some(segment) = segments.get(arriving[node as usize] as usize) else { break };
                arriving[node as usize] = earlier[arriving[node as usize] as usize];
                depths[node as usize] = path.len() as u32;
                path.push(node);
                node = segment.ends[0];
            }
            debug_assert!(path.is_empty(), "a shell's border has a loose end");
            path.drain(..).for_each(|node| depths[node as usize] = NONE);
        }
        holes.sort_by_cached_key(|it| !rank(it.area.length_squared()));
        holes
    }
}
