//! A coarse stand-in of a part, on which many planes can be tried quickly.

use super::support::VolumeEstimator;
use crate::Result;
use crate::convex::span::{extent, natural_axes};
use crate::geometry::Plane;
use crate::memory::extend_where;
use crate::solid::wireframe::Wireframe;
use crate::spatial::DisjointSets;
use glam::{DMat3, DVec3, Vec3};

/// Points are gathered on a grid of this many steps along each axis.
const GRID: usize = 8;
/// A part with no more points than this is its own proxy.
const FEW_POINTS: usize = 160;
/// Past this many nodes, those in one cell are joined even if no edge connects them.
const MAX_NODES: usize = 1024;
/// With more islands than this, a side is measured as a whole.
const MAX_ISLANDS: usize = 8;
/// Half the side of a cube that fits the unit ball.
const HALF: f64 = 0.57;

/// Takes a box around some points to a cube in the unit ball, where no direction is favoured.
pub(super) struct UnitFrame {
    center: DVec3,
    linear: DMat3,
    /// How far a flat shape is swept along Z.
    sweep: f32,
    /// The volume that a unit in the cube stands for.
    pub(super) unit: f64,
}

impl UnitFrame {
    pub(super) fn around(points: &[Vec3], sheet: f64) -> Self {
        let axes = natural_axes(points.len(), |at| points[at].as_dvec3());
        let [x, y, z] = axes.map(|axis| extent(points, axis));
        let (low, high) = (DVec3::new(x.0, y.0, z.0), DVec3::new(x.1, y.1, z.1));
        let turn = DMat3::from_cols(axes[0], axes[1], axes[2]);
        let scale = 2.0 * HALF / (high - low).max(DVec3::splat(sheet.max(1e-30)));
        let is_flat = high.z - low.z < 1.5 * sheet;
        Self {
            center: turn * ((low + high) * 0.5),
            linear: DMat3::from_diagonal(scale) * turn.transpose(),
            sweep: if is_flat { (scale.z * sheet / 2.0) as f32 } else { 0.0 },
            unit: 1.0 / scale.element_product(),
        }
    }

    pub(super) fn apply(&self, point: DVec3) -> Vec3 {
        (self.linear * (point - self.center)).as_vec3()
    }

    pub(super) fn trial_of(&self, plane: &Plane) -> Trial {
        let normal = self.linear.inverse().transpose() * plane.normal();
        let level = -plane.signed_distance(self.center) / normal.length();
        Trial { normal: normal.normalize().as_vec3(), level: level as f32 }
    }

    pub(super) fn plane_of(&self, trial: Trial) -> Result<Plane> {
        let normal = self.linear.transpose() * trial.normal.as_dvec3();
        Plane::new(normal, f64::from(trial.level) + normal.dot(self.center))
    }
}

/// A plane in the cube.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) normal: Vec3,
    pub(super) level: f32,
}

/// What a plane would do.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The volume of the hulls of all the islands, and of the largest.
    pub(super) total: f64,
    pub(super) largest: f64,
    /// The middle of the cut.
    pub(super) pivot: Vec3,
}

pub(super) struct Proxy {
    pub(super) fit: UnitFrame,
    nodes: Vec<Vec3>,
    links: Vec<[u16; 2]>,
    /// Each node's lowest neighbour, or itself if that is lower.
    lowest: Vec<u16>,
    heights: Vec<f32>,
    odd_links: Vec<[u16; 2]>,
    /// Where links cross the plane, each with its node.
    rim: Vec<(u16, Vec3)>,
    islands: [Vec<Vec3>; MAX_ISLANDS],
}

impl Proxy {
    pub(super) fn of(frame: &Wireframe, fit: UnitFrame) -> Self {
        let points: Vec<_> = frame.points.iter().map(|point| fit.apply(point.position)).collect();
        let (labels, count) = gather(frame, &points);
        let mut sums = vec![(Vec3::ZERO, 0.0); count];
        for (&point, &label) in points.iter().zip(&labels) {
            let (sum, weight) = &mut sums[label as usize];
            (*sum, *weight) = (*sum + point, *weight + 1.0);
        }
        // A bit for each pair of nodes lists each link once and in order, sooner than a sort does.
        let mut pairs = vec![0u64; (count * count).div_ceil(64)];
        for edge in &frame.edges {
            let [a, b] = edge.ends.map(|end| labels[end as usize] as usize);
            let pair = a.min(b) * count + a.max(b);
            pairs[pair / 64] |= u64::from(a != b) << (pair % 64);
        }
        let mut links = Vec::with_capacity(3 * count);
        for (word, mut bits) in pairs.into_iter().enumerate() {
            while bits != 0 {
                let pair = word * 64 + bits.trailing_zeros() as usize;
                links.push([(pair / count) as u16, (pair % count) as u16]);
                bits &= bits - 1;
            }
        }
        let mut lowest: Vec<_> = (0..count as u16).collect();
        links.iter().rev().for_each(|&[low, high]| lowest[usize::from(high)] = low);
        Self {
            fit,
            lowest,
            odd_links: Vec::with_capacity(links.len()),
            nodes: sums.into_iter().map(|(sum, weight)| sum / weight).collect(),
            links,
            heights: Vec::new(),
            rim: Vec::new(),
            islands: Default::default(),
        }
    }

    /// The plane that lies this share of the way along `normal`.
    pub(super) fn across(&self, normal: Vec3, share: f64) -> Trial {
        let (low, high) = extent(&self.nodes, normal.as_dvec3());
        Trial { normal, level: (low + (high - low) * share) as f32 }
    }

    /// Gives nothing if the plane misses.
    pub(super) fn try_plane(
        &mut self,
        estimator: &VolumeEstimator,
        trial: Trial,
    ) -> Option<Outcome> {
        // A face that lies in the plane belongs to the side that reaches it.
        let heights = self.nodes.iter().map(|node| node.dot(trial.normal) - trial.level);
        self.heights.clear();
        self.heights.extend(heights.map(|height| if height.abs() > 1e-4 { height } else { 0.0 }));
        let heights = &self.heights[..];
        if !heights.iter().any(|&it| it > 0.0) || !heights.iter().any(|&it| it < 0.0) {
            return None;
        }
        // Each node follows its lowest neighbour, which leaves few links to join anything more.
        let mut leaders = Vec::with_capacity(heights.len());
        for ((&lowest, &height), node) in self.lowest.iter().zip(heights).zip(0..) {
            leaders.push(node);
            let follows = height * heights[usize::from(lowest)] > 0.0;
            leaders[node as usize] =
                leaders[if follows { usize::from(lowest) } else { node as usize }];
        }
        self.odd_links.clear();
        let is_odd = |[a, b]: [u16; 2]| leaders[usize::from(a)] != leaders[usize::from(b)];
        extend_where(&mut self.odd_links, self.links.iter().map(|&link| (link, is_odd(link))));
        let mut sets = DisjointSets::from_parents(leaders);
        self.rim.clear();
        for &[a, b] in &self.odd_links {
            let (from, to) = (heights[usize::from(a)], heights[usize::from(b)]);
            if from * to > 0.0 {
                sets.join(a.into(), b.into());
            } else if from != to {
                let (start, end) = (self.nodes[usize::from(a)], self.nodes[usize::from(b)]);
                let point = start + (end - start) * (from / (from - to));
                self.rim.extend([(a, point), (b, point)]);
            }
        }
        let (mut labels, mut count) = (sets.roots().to_vec(), 0);
        for node in 0..labels.len() {
            let is_first = labels[node] == node as u32;
            labels[node] = if is_first { count } else { labels[labels[node] as usize] };
            count += u32::from(is_first & (heights[node] != 0.0));
        }
        self.islands.iter_mut().for_each(Vec::clear);
        let mut add = |node: usize, point: Vec3| match heights[node] {
            0.0 => {}
            height if count as usize > MAX_ISLANDS => {
                self.islands[usize::from(height > 0.0)].push(point)
            }
            _ => self.islands[labels[node] as usize].push(point),
        };
        self.nodes.iter().enumerate().for_each(|(node, &point)| add(node, point));
        self.rim.iter().for_each(|&(node, point)| add(node.into(), point));
        let pivot = self.rim.iter().map(|it| it.1).sum::<Vec3>() / self.rim.len().max(1) as f32;
        let mut outcome = Outcome { total: 0.0, largest: 0.0, pivot };
        for island in self.islands.iter().filter(|island| !island.is_empty()) {
            let volume = f64::from(estimator.volume(island, self.fit.sweep)) * self.fit.unit;
            (outcome.total, outcome.largest) =
                (outcome.total + volume, outcome.largest.max(volume));
        }
        Some(outcome)
    }
}

/// Each point's node, and how many there are.
fn gather(frame: &Wireframe, points: &[Vec3]) -> (Vec<u32>, usize) {
    let mut sets = DisjointSets::new(points.len());
    if points.len() <= FEW_POINTS {
        return sets.into_labels();
    }
    let step =
        |part: f32| (((f64::from(part) / HALF + 1.0) * GRID as f64 / 2.0) as usize).min(GRID - 1);
    let cell = |point: &Vec3| (step(point.x) * GRID + step(point.y)) * GRID + step(point.z);
    let cells: Vec<_> = points.iter().map(cell).collect();
    let ends = frame.edges.iter().map(|edge| edge.ends);
    ends.filter(|&[a, b]| cells[a as usize] == cells[b as usize])
        .for_each(|[a, b]| sets.join(a, b));
    if sets.roots().iter().zip(0..).filter(|(root, point)| *root == point).count() > MAX_NODES {
        let mut firsts = vec![None; GRID.pow(3)];
        for (&cell, point) in cells.iter().zip(0..) {
            sets.join(*firsts[cell].get_or_insert(point), point);
        }
    }
    sets.into_labels()
}
