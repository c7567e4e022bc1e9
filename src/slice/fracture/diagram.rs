//! The Voronoi cells of some sites: each one's neighbours, and the box around it.
//!
//! A cell is a box clipped by the bisectors with other sites, the nearest first, until no site is
//! near enough to reach it (Rycroft, 2009).

use super::pattern::Layout;
use crate::Result;
use crate::geometry::{Aabb, Plane, tolerance};
use crate::memory::{try_collect, try_grow, try_with_capacity};
use crate::mesh::weld::try_weld_ids;
use crate::solid::wireframe::{Clipper, Slab, Wireframe};
use crate::sync::Jobs;
use crate::zone::Zone;
use glam::{DMat3, DVec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Sites in a leaf of the tree, at most.
const LEAF: usize = 6;
/// How many bisectors clip a cell together: at first, and from then on.
const BATCHES: [usize; 2] = [12, 4];
/// The caps that the starting box takes.
const BOX_SIDES: u32 = 6;
/// The share of the box's size within which a corner lies in a plane.
const THICKNESS: f64 = 1e-12;
/// A cell takes a few microseconds to find.
const SITES_IN_TASK: usize = 64;
/// Marks a node of the tree in the queue of a search.
const NODE: u32 = 1 << 31;

/// The lowest and the highest corner.
pub(super) type Extent = [DVec3; 2];

fn extent_of(points: impl Iterator<Item = DVec3>) -> Extent {
    points.fold([DVec3::MAX, DVec3::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

#[derive(Clone, Copy)]
struct Site {
    local: DVec3,
    /// In the space in which distances count.
    place: DVec3,
    given_number: u32,
}

struct Node {
    extent: Extent,
    sites: Range<usize>,
    /// Zero in a leaf. The first child follows its parent.
    second_child: u32,
}

/// Sites are numbered so that each half of a range of them lies together, and each half of that.
pub(super) struct Diagram {
    sites: Vec<Site>,
    /// Only the sites that were given before this many have cells.
    wanted: usize,
    bounds: Extent,
    /// Turns the step between two sites into their bisector's normal.
    metric: DMat3,
    /// Each cell's neighbours, the nearest first.
    neighbours: Vec<u32>,
    ranges: Vec<Range<usize>>,
    /// In the mesh's space, with room to spare.
    extents: Vec<Extent>,
}

impl Diagram {
    /// For each point, the first that is the same.
    pub(super) fn firsts(points: &[DVec3]) -> Result<Vec<u32>> {
        try_weld_ids(&try_collect(points.len(), points.iter().map(|it| it.as_vec3()))?)
    }

    /// The wanted cells, as far as they lie in `bounds`.
    pub(super) fn new(layout: &Layout, bounds: &Aabb, jobs: &Jobs) -> Result<Self> {
        let _zone = Zone::Diagram.enter();
        let &Layout { ref points, wanted, metric } = layout;
        let firsts = Self::firsts(points)?;
        let distinct = points.iter().zip(0u32..).filter(|&(_, at)| firsts[at as usize] == at);
        let site = |(&local, given_number): (&DVec3, u32)| Site {
            local,
            place: metric * local,
            given_number,
        };
        let (mut sites, mut nodes) = (try_collect(points.len(), distinct.map(site))?, Vec::new());
        add_node(&mut sites, 0, &mut nodes);

        let margin = tolerance::diagram_margin(bounds);
        let bounds = [bounds.min.as_dvec3() - margin, bounds.max.as_dvec3() + margin];
        let to_local = metric.inverse();
        let found = jobs.gather(sites.len(), SITES_IN_TASK, |range| {
            let (mut whole, faces) = Wireframe::of_box(bounds[0], bounds[1]);
            whole.points.iter_mut().for_each(|point| point.position = metric * point.position);
            let size = whole.points.iter().map(|point| point.position.length()).fold(0.0, f64::max);
            let mut search = Search {
                sites: &sites,
                nodes: &nodes,
                clipper: Clipper::new(faces),
                thickness: THICKNESS * size,
                cell: Wireframe::default(),
                spare: Wireframe::default(),
                queue: BinaryHeap::new(),
                cutters: Vec::new(),
                pending: Vec::new(),
            };
            let (mut cells, mut neighbours, mut is_face) =
                (try_with_capacity(range.len())?, Vec::new(), Vec::new());
            for site in range {
                if sites[site].given_number as usize >= wanted {
                    cells.push((0, extent_of(std::iter::empty())));
                    continue;
                }
                search.find_cell(site, &whole)?;
                let first_cutter = (search.clipper.faces.first_cap() + BOX_SIDES) as usize;
                is_face.clear();
                is_face.resize(first_cutter + search.cutters.len(), false);
                let faces = search.cell.edges.iter().flat_map(|edge| edge.faces);
                faces.for_each(|face| is_face[face as usize] = true);
                let (start, cutters) = (neighbours.len(), search.cutters.iter());
                try_grow(&mut neighbours, cutters.len())?;
                neighbours.extend(
                    cutters.zip(&is_face[first_cutter..]).filter(|it| *it.1).map(|it| *it.0),
                );
                let [min, max] =
                    extent_of(search.cell.points.iter().map(|point| to_local * point.position));
                cells.push((neighbours.len() - start, [min - margin, max + margin]));
            }
            Ok(vec![(cells, neighbours)])
        })?;
        let (mut ranges, mut extents) =
            (try_with_capacity(sites.len())?, try_with_capacity(sites.len())?);
        for &(count, extent) in found.iter().flat_map(|it| &it.0) {
            let start = ranges.last().map_or(0, |last: &Range<usize>| last.end);
            ranges.push(start..start + count);
            extents.push(extent);
        }
        let count = ranges.last().map_or(0, |last| last.end);
        let neighbours = try_collect(count, found.iter().flat_map(|it| &it.1).copied())?;
        Ok(Self {
            sites,
            wanted,
            bounds,
            metric: metric.transpose() * metric,
            neighbours,
            ranges,
            extents,
        })
    }

    /// The box that the cells fill.
    pub(super) fn bounds(&self) -> Extent {
        self.bounds
    }

    /// How near a corner of a cell must be to lie in a plane.
    pub(super) fn thickness(&self) -> f64 {
        THICKNESS * self.bounds[0].abs().max(self.bounds[1].abs()).length()
    }

    pub(super) fn site(&self, site: usize) -> DVec3 {
        self.sites[site].local
    }

    pub(super) fn is_wanted(&self, site: u32) -> bool {
        (self.given_number(site) as usize) < self.wanted
    }

    /// A cell in the mesh's space. Its caps are the box's sides, and then its neighbours'.
    /// `clipper` is one for a box.
    pub(super) fn cell(&self, site: usize, clipper: &mut Clipper) -> Result<Wireframe> {
        let (whole, mut cell) =
            (Wireframe::of_box(self.bounds[0], self.bounds[1]).0, Wireframe::default());
        let slab = |&other: &u32| Ok((self.bisector(site, other as usize)?, self.thickness()));
        let slabs = self.neighbours(site).iter().map(slab).collect::<Result<Vec<_>>>()?;
        if slabs.is_empty() {
            return Ok(whole);
        }
        clipper.clip(&whole, &slabs, BOX_SIDES, &mut cell)?;
        Ok(cell)
    }

    pub(super) fn len(&self) -> usize {
        self.sites.len()
    }

    /// The site's place among the points that were given.
    pub(super) fn given_number(&self, site: u32) -> u32 {
        self.sites[site as usize].given_number
    }

    /// The box around some cells, unless they all lie outside the bounds.
    pub(super) fn extent(&self, sites: Range<usize>) -> Option<Extent> {
        let is_box = |[min, max]: &Extent| min.x <= max.x;
        let cells = self.extents[sites].iter().filter(|extent| is_box(extent));
        Some(extent_of(cells.flatten().copied())).filter(is_box)
    }

    pub(super) fn neighbours(&self, site: usize) -> &[u32] {
        &self.neighbours[self.ranges[site].clone()]
    }

    /// The plane between two sites, in the mesh's space, with `own` behind it.
    pub(super) fn bisector(&self, own: usize, other: usize) -> Result<Plane> {
        self.bisector_with(own, self.sites[other].local)
    }

    pub(super) fn bisector_with(&self, own: usize, other: DVec3) -> Result<Plane> {
        let own = self.sites[own].local;
        let normal = self.metric * (other - own);
        plane_through((own + other) * 0.5, normal, normal.length())
    }
}

/// As [`Plane::through`], but quicker for a normal whose `length` is of a usual size.
#[inline]
fn plane_through(point: DVec3, normal: DVec3, length: f64) -> Result<Plane> {
    if !(1e-100..1e100).contains(&length) {
        return Plane::through(point, normal);
    }
    let normal = normal / length;
    Ok(Plane::of_unit_normal(normal, normal.dot(point)))
}

/// `sites` start at `first` among all.
fn add_node(sites: &mut [Site], first: usize, nodes: &mut Vec<Node>) {
    let (extent, number) = (extent_of(sites.iter().map(|site| site.place)), nodes.len());
    nodes.push(Node { extent, sites: first..first + sites.len(), second_child: 0 });
    let (axis, half) = ((extent[1] - extent[0]).max_position(), sites.len() / 2);
    let order = |a: &Site, b: &Site| {
        a.place[axis].total_cmp(&b.place[axis]).then(a.given_number.cmp(&b.given_number))
    };
    if sites.len() <= LEAF {
        return sites.sort_unstable_by(order);
    }
    sites.select_nth_unstable_by(half, order);
    add_node(&mut sites[..half], first, nodes);
    nodes[number].second_child = nodes.len() as u32;
    add_node(&mut sites[half..], first + half, nodes);
}

struct Search<'a> {
    sites: &'a [Site],
    nodes: &'a [Node],
    clipper: Clipper,
    thickness: f64,
    cell: Wireframe,
    spare: Wireframe,
    /// Sites and nodes, each under the bits of its squared distance.
    queue: BinaryHeap<Reverse<u64>>,
    /// The sites that have clipped the cell.
    cutters: Vec<u32>,
    /// The bisectors of the last of those, which have yet to be applied.
    pending: Vec<Slab>,
}

impl Search<'_> {
    fn find_cell(&mut self, site: usize, whole: &Wireframe) -> Result<()> {
        let own = self.sites[site].place;
        self.cell.points.clone_from(&whole.points);
        self.cell.edges.clone_from(&whole.edges);
        self.cutters.clear();
        self.queue.clear();
        self.queue.push(Reverse(NODE.into()));
        // A site cannot reach the cell from beyond twice the distance of its farthest corner.
        let mut reach = f64::MAX;
        while let Some(Reverse(key)) = self.queue.pop()
            && f32::from_bits((key >> 32) as u32) <= reach as f32
        {
            let item = key as u32;
            if item & NODE != 0 {
                self.open((item & !NODE) as usize, own, reach);
            } else if item as usize != site {
                self.consider(own, item)?;
            }
            if self.pending.len() >= BATCHES[usize::from(reach < f64::MAX)] {
                self.clip()?;
                let corners = self.cell.points.iter();
                let distances = corners.map(|corner| corner.position.distance_squared(own));
                reach =
                    4.0 * distances.fold(0.0, |most, next| if next > most { next } else { most });
            }
        }
        self.clip()
    }

    fn open(&mut self, number: usize, own: DVec3, reach: f64) {
        let gap = |node: &Node, point: DVec3| {
            point.distance_squared(point.max(node.extent[0]).min(node.extent[1]))
        };
        let node = &self.nodes[number];
        let mut corners = self.cell.points.iter().map(|corner| corner.position);
        if reach < f64::MAX
            && !corners.any(|corner| gap(node, corner) <= corner.distance_squared(own))
        {
            return;
        }
        let mut offer = |distance: f64, item: u32| {
            if distance < reach {
                self.queue
                    .push(Reverse(u64::from((distance as f32).to_bits()) << 32 | u64::from(item)));
            }
        };
        if node.second_child == 0 {
            let distance = |site: usize| self.sites[site].place.distance_squared(own);
            node.sites.clone().for_each(|site| offer(distance(site), site as u32));
        } else {
            for child in [number as u32 + 1, node.second_child] {
                offer(gap(&self.nodes[child as usize], own), child | NODE);
            }
        }
    }

    /// Notes the bisector with another site, if that would take anything from the cell.
    fn consider(&mut self, own: DVec3, other: u32) -> Result<()> {
        let place = self.sites[other as usize].place;
        let (middle, step) = ((own + place) * 0.5, place - own);
        let length = step.length();
        let level = middle.dot(step) + self.thickness * length;
        // Without an early exit there is no branch to mispredict.
        let corners = self.cell.points.iter();
        if corners.fold(false, |any, corner| any | (corner.position.dot(step) > level)) {
            self.pending.push((plane_through(middle, step, length)?, self.thickness));
            self.cutters.push(other);
        }
        Ok(())
    }

    fn clip(&mut self) -> Result<()> {
        if !self.pending.is_empty() {
            let first_cap = BOX_SIDES + (self.cutters.len() - self.pending.len()) as u32;
            self.clipper.clip(&self.cell, &self.pending, first_cap, &mut self.spare)?;
            std::mem::swap(&mut self.cell, &mut self.spare);
            self.pending.clear();
        }
        Ok(())
    }
}
