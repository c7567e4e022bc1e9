//! Stitches borders that meet across a crack or at T-junctions.
//!
//! Border vertices that nearly coincide become one node. From each node, edges that run the same
//! way are then zipped together: the longer is split where the shorter ends. Borders that meet
//! then consist of the same segments, and no search along an edge was needed.

use super::faces::{Faces, HalfEdge};
use crate::Result;
use crate::geometry::{Aabb, rank, tolerance};
use crate::mesh::is_collapsed;
use crate::spatial::{DisjointSets, KeyTable};
use glam::DVec3;

const NONE: u32 = u32::MAX;
/// The widest crack, as a share of the mesh's diagonal. Quantising to 11 bits leaves such.
const CRACK: f64 = 5e-4;
/// And as a share of the edges beside it, so that the small parts of a large mesh stay apart.
const CRACK_BY_EDGE: f64 = 0.02;
/// How many others a node or a segment is compared with. It bounds the work on shredded meshes.
const REACH: usize = 32;
/// Nodes are sorted along this unit vector, to which no row of an artist's vertices is square.
pub(super) const SKEW: DVec3 = DVec3::new(0.793_117, 0.521_733, 0.314_261);

/// The widest gap that is a crack and not a hole, in a mesh within `bounds`.
pub(crate) fn crack_width(bounds: &Aabb) -> f64 {
    (CRACK * f64::from(bounds.diagonal())).max(tolerance::rim_noise(bounds))
}

/// A side of a triangle that has no partner.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub(super) side: HalfEdge,
    /// The mesh's vertices, as the side runs once its triangle faces the right way.
    pub(super) ends: [u32; 2],
    /// Borders of different groups do not meet.
    pub(super) group: u32,
}

/// All or part of a border.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// Nodes.
    pub(super) ends: [u32; 2],
    pub(super) border: u32,
}

impl Segment {
    pub(super) fn rises(&self) -> bool {
        self.ends[0] < self.ends[1]
    }

    pub(super) fn edge(&self) -> u64 {
        let [from, to] = self.ends;
        u64::from(from.min(to)) << 32 | u64::from(from.max(to))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) vertex: u32,
    pub(super) position: DVec3,
    group: u32,
    /// How near another must be to count as the same.
    reach: f64,
}

pub(super) struct Seams {
    pub(super) nodes: Vec<Node>,
    /// In the order of their edges.
    pub(super) segments: Vec<Segment>,
    /// Each with its group. They close the gaps between the borders and the segments.
    pub(super) slivers: Vec<(u32, [u32; 3])>,
}

impl Seams {
    pub(super) fn stitch(faces: &Faces<'_>, borders: &[Border]) -> Result<Self> {
        let bounds = &faces.mesh.bounds;
        let (widest, narrowest) = (crack_width(bounds), tolerance::rim_noise(bounds));
        let mut table = KeyTable::try_new(2 * borders.len())?;
        let (mut nodes, mut segments) = (Vec::<Node>::new(), Vec::with_capacity(borders.len()));
        for (&Border { ends, group, .. }, border) in borders.iter().zip(0..) {
            let length = faces.position(ends[0]).distance(faces.position(ends[1]));
            let reach = (CRACK_BY_EDGE * length).clamp(narrowest, widest);
            let ends = ends.map(|vertex| {
                let (node, is_new) = table.insert([faces.weld[vertex as usize], group, 0]);
                if is_new {
                    nodes.push(Node { vertex, position: faces.position(vertex), group, reach });
                }
                // The longest edge counts, since a crack may end in a tiny one across it.
                nodes[node as usize].reach = nodes[node as usize].reach.max(reach);
                node
            });
            segments.push(Segment { ends, border });
        }
        let mut seams = Self { nodes, segments, slivers: Vec::new() };
        seams.snap();
        seams.zip();
        seams.segments.sort_by_cached_key(Segment::edge);
        Ok(seams)
    }

    fn add_sliver(&mut self, corners: [u32; 3]) {
        if !is_collapsed(corners) {
            let nodes = corners.map(|node| self.nodes[node as usize]);
            self.slivers.push((nodes[0].group, nodes.map(|node| node.vertex)));
        }
    }

    /// Leads each segment to the first of the nodes that nearly coincide with its ends.
    fn snap(&mut self) {
        let heights = self.nodes.iter().map(|node| (node.group, node.position.dot(SKEW)));
        let mut order: Vec<_> = heights.zip(0u32..).collect();
        order.sort_by_cached_key(|(it, _)| (it.0, rank(it.1)));
        let mut clusters = DisjointSets::new(self.nodes.len());
        for (rank, &((group, height), number)) in order.iter().enumerate() {
            let node = &self.nodes[number as usize];
            let is_in_range =
                |it: &&((u32, f64), u32)| it.0.0 == group && it.0.1 - height <= node.reach;
            for &(_, later) in order[rank + 1..].iter().take(REACH).take_while(is_in_range) {
                let other = &self.nodes[later as usize];
                let reach = node.reach.min(other.reach);
                if node.position.distance_squared(other.position) <= reach * reach {
                    clusters.join(number, later);
                }
            }
        }
        let roots = clusters.roots();
        for at in 0..self.segments.len() {
            let [from, to] = self.segments[at].ends;
            let moved = [from, to].map(|node| roots[node as usize]);
            // The steps from a node to its root cancel between the borders that meet there.
            self.add_sliver([to, from, moved[0]]);
            self.add_sliver([to, moved[0], moved[1]]);
            self.segments[at].ends = moved;
        }
        self.segments.retain(|segment| segment.ends[0] != segment.ends[1]);
    }

    fn zip(&mut self) {
        // Each node lists the segments that end at it, or once did.
        let (mut latest, mut entries) = (vec![NONE; self.nodes.len()], Vec::<(u32, u32)>::new());
        let enter = |latest: &mut [u32], entries: &mut Vec<_>, node: u32, segment: u32| {
            let earlier = std::mem::replace(&mut latest[node as usize], entries.len() as u32);
            entries.push((segment, earlier));
        };
        for (segment, number) in self.segments.iter().zip(0..) {
            segment.ends.iter().for_each(|&end| enter(&mut latest, &mut entries, end, number));
        }
        let mut pending: Vec<u32> = (0..self.nodes.len() as u32).collect();
        let (most, mut spokes) = (4 * self.segments.len(), Vec::new());
        while let Some(node) = pending.pop().filter(|_| self.segments.len() < most) {
            let first = entries.get(latest[node as usize] as usize);
            let listed = std::iter::successors(first, |entry| entries.get(entry.1 as usize));
            spokes.clear();
            spokes.extend(listed.take(REACH).filter_map(|&(segment, _)| {
                let [from, to] = self.segments[segment as usize].ends;
                (from == node || to == node).then_some((segment, from ^ to ^ node))
            }));
            let mut pairs = spokes.iter().flat_map(|a| spokes.iter().map(move |b| (*a, b.1)));
            let found = pairs.find(|&((_, far), stop)| self.lies_between(stop, [node, far]));
            let Some(((long, far), stop)) = found else { continue };

            let Segment { ends: [from, to], border } = self.segments[long as usize];
            self.add_sliver([to, from, stop]);
            let parts = [[from, stop], [stop, to]];
            let (at_node, added) = (usize::from(from != node), self.segments.len() as u32);
            self.segments[long as usize].ends = parts[at_node];
            self.segments.push(Segment { ends: parts[1 - at_node], border });
            for (end, segment) in [(stop, long), (stop, added), (far, added)] {
                enter(&mut latest, &mut entries, end, segment);
            }
            pending.extend([node, stop]);
        }
    }

    #[inline]
    fn lies_between(&self, node: u32, [from, to]: [u32; 2]) -> bool {
        let [own, from, to] = [node, from, to].map(|node| &self.nodes[node as usize]);
        let (offset, along) = (own.position - from.position, to.position - from.position);
        let (share, whole) = (offset.dot(along), along.length_squared());
        0.0 < share
            && share < whole
            && offset.cross(along).length_squared() <= own.reach * own.reach * whole
    }
}
