//! Finds the features of a cloth that may meet soon, and the triangles that cross already.
//!
//! Flat regions are skipped, after Volino and Magnenat-Thalmann, "Efficient self-collision
//! detection on smoothly discretized surface animations using geometrical shape regularity".

use super::super::fabric::Fabric;
use super::boxes::{BoxTree, Boxes};
use super::pairs::{Kind, Pairs};
use super::patches::{Patch, make_patches};
use super::tangles::{Crossing, piercings};
use crate::cloth::points::{Point, fetch};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, TINY, Wide, lanes_of};
use crate::memory::{heap_bytes, try_grow};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// Room that each list starts with, for each particle: enough for a heap on the floor.
const RESERVED_PAIRS: usize = 32;

/// What both lists take of that.
pub(super) const RESERVED_BYTES: usize = 2 * RESERVED_PAIRS / LANES * size_of::<Pairs>();

/// A small cloth, which is more easily crushed whole, gets the room of this many particles.
pub(super) const LEAST_ROOM: usize = 512;

/// For each particle, the most pairs that are tested. Cloth crushed to a point has no end of them.
const MAX_TESTS: usize = 1024;

/// The same for the pairs of each kind that are kept.
const MAX_PAIRS: usize = 128;

/// Connected triangles cannot meet while the box around their unit normals is no larger, squared.
const FLAT: f32 = 2.2;

/// What to look for.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub(super) origins: &'a [Point],
    /// How far each particle is expected to move.
    pub(super) motions: &'a [Point],
    pub(super) rest: &'a [Point],
    /// How far apart layers are kept. With zero, only crossings are found.
    pub(super) separation: f32,
    /// How much nearer than expected two features may come.
    pub(super) slack: f32,
}

#[derive(Clone, Default)]
pub(super) struct Search {
    patches: Vec<Patch>,
    tree: BoxTree,
    /// Around the normals of each patch, now and after the motion.
    normals: Vec<Aabb>,
    /// Whether each patch is flat together with all its neighbours.
    is_smooth: Vec<bool>,
    /// For each patch, the latest patch with which it lies in one smooth region.
    smooth_with: Vec<u32>,
    nearby: Vec<u32>,
    pub(super) found: Found,
}

#[derive(Clone, Default)]
pub(super) struct Found {
    /// By [`Kind`].
    pub(super) pairs: [Vec<Pairs>; 2],
    pub(super) crossings: Vec<Crossing>,
}

impl Search {
    pub(super) fn new(fabric: &Fabric) -> Self {
        let patches = make_patches(fabric);
        let (count, particles) = (patches.len(), fabric.rest.len());
        Self {
            patches,
            tree: BoxTree::new(count),
            normals: vec![Aabb::EMPTY; count],
            is_smooth: vec![false; count],
            smooth_with: vec![0; count],
            nearby: Vec::with_capacity(2 * count + LANES),
            found: Found {
                pairs: [(); 2].map(|()| {
                    Vec::with_capacity(particles.max(LEAST_ROOM) * RESERVED_PAIRS / LANES)
                }),
                crossings: Vec::with_capacity(particles),
            },
        }
    }

    pub(super) fn run(&mut self, query: Query) {
        with_lanes!(simd => self.refit(simd, &query));
        for (index, patch) in self.patches.iter().enumerate() {
            let normals = patch.neighbours().iter().map(|&other| self.normals[other as usize]);
            self.is_smooth[index] = is_flat(normals.fold(Aabb::EMPTY, Aabb::union));
        }
        self.smooth_with.fill(u32::MAX);
        self.found.pairs.iter_mut().for_each(Vec::clear);
        self.found.crossings.clear();

        let mut found = std::mem::take(&mut self.found);
        let tests_left = query.rest.len() * MAX_TESTS;
        let mut sieve = Sieve { query, waiting: [Pairs::EMPTY; 2], tests_left, found: &mut found };
        for index in 0..self.patches.len() {
            if sieve.tests_left == 0 {
                break;
            }
            self.find_nearby(index, query.separation + query.slack);
            if !self.nearby.is_empty() {
                with_lanes!(simd => self.compare_nearby(simd, index, &mut sieve));
            }
        }
        Kind::BOTH.into_iter().for_each(|kind| sieve.flush(kind));
        self.found = found;
    }

    #[inline(always)]
    fn refit<S: Simd>(&mut self, simd: S, query: &Query) {
        for (index, patch) in self.patches.iter().enumerate() {
            let ([a, b, c], [da, db, dc]) = load(simd, patch, query);
            let boxes = Boxes::of_points(a, da).union(simd, &Boxes::of_points(b, db));
            self.tree.set_leaf(index, &boxes.union(simd, &Boxes::of_points(c, dc)).whole(simd));
            let now = (b - a).cross(c - a).unit(TINY);
            let then = (b - a + db - da).cross(c - a + dc - da).unit(TINY);
            let (x, y, z) = (range(now.x, then.x), range(now.y, then.y), range(now.z, then.z));
            self.normals[index] =
                Aabb { min: Vec3::new(x.0, y.0, z.0), max: Vec3::new(x.1, y.1, z.1) };
        }
        self.tree.refit(simd);
    }

    /// Lists the patches from `index` on that are near it and not part of one flat piece with it.
    fn find_nearby(&mut self, index: usize, margin: f32) {
        with_lanes!(simd => self.tree.near_leaf(simd, index, margin, &mut self.nearby));
        let patch = &self.patches[index];
        for &between in patch.neighbours() {
            if self.is_smooth[between as usize] {
                for &other in self.patches[between as usize].neighbours() {
                    self.smooth_with[other as usize] = index as u32;
                }
            } else if is_flat(self.normals[index].union(self.normals[between as usize])) {
                self.smooth_with[between as usize] = index as u32;
            }
        }
        self.nearby.retain(|&other| self.smooth_with[other as usize] != index as u32);
    }

    #[inline(always)]
    fn compare_nearby<S: Simd>(&self, simd: S, index: usize, sieve: &mut Sieve) {
        let own = Features::new(simd, &self.patches[index], &sieve.query);
        let (extent, margin) = (self.tree.leaf(index), sieve.query.separation + sieve.query.slack);
        for &other in &self.nearby {
            let own_lanes = own.faces.near(simd, &self.tree.leaf(other as usize), margin);
            if own_lanes == 0 {
                continue;
            }
            let theirs = Features::new(simd, &self.patches[other as usize], &sieve.query);
            let their_lanes = theirs.faces.near(simd, &extent, margin);
            let is_same = other as usize == index;
            own.find_crossings(simd, &theirs, their_lanes, is_same, sieve);
            if sieve.query.separation > 0.0 {
                own.find_edges(simd, &theirs, their_lanes, is_same, sieve);
                let ways = [(&own, &theirs, their_lanes), (&theirs, &own, own_lanes)];
                for (faces, corners, lanes) in &ways[usize::from(is_same)..] {
                    faces.find_corners(simd, corners, *lanes, sieve);
                }
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.patches)
            + self.tree.bytes()
            + heap_bytes(&self.normals)
            + heap_bytes(&self.is_smooth)
            + heap_bytes(&self.smooth_with)
            + heap_bytes(&self.nearby)
            + self.found.pairs.iter().map(heap_bytes).sum::<usize>()
            + heap_bytes(&self.found.crossings)
    }
}

fn is_flat(normals: Aabb) -> bool {
    (normals.max - normals.min).length_squared() < FLAT
}

#[inline(always)]
fn range<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32, f32) {
    (a.min(b).reduce_min(), a.max(b).reduce_max())
}

/// A patch's corners, and their motions.
#[inline(always)]
fn load<S: Simd>(simd: S, patch: &Patch, query: &Query) -> ([Wide<S>; 3], [Wide<S>; 3]) {
    let ([a, b, c], Query { origins, motions, .. }) = (&patch.corners, query);
    (
        [fetch(simd, origins, a), fetch(simd, origins, b), fetch(simd, origins, c)],
        [fetch(simd, motions, a), fetch(simd, motions, b), fetch(simd, motions, c)],
    )
}

/// The boxes of everything in a patch.
struct Features<'a> {
    patch: &'a Patch,
    corners: [Boxes; 3],
    edges: [Boxes; 3],
    faces: Boxes,
}

impl<'a> Features<'a> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, patch: &'a Patch, query: &Query) -> Self {
        let ([a, b, c], [da, db, dc]) = load(simd, patch, query);
        let (a, b, c) = (Boxes::of_points(a, da), Boxes::of_points(b, db), Boxes::of_points(c, dc));
        let edges = [a.union(simd, &b), b.union(simd, &c), c.union(simd, &a)];
        Self { patch, corners: [a, b, c], faces: edges[0].union(simd, &c), edges }
    }

    /// The corners of the other's `lanes` against these triangles.
    #[inline(always)]
    fn find_corners<S: Simd>(&self, simd: S, other: &Self, lanes: u32, sieve: &mut Sieve) {
        let margin = sieve.query.separation + sieve.query.slack;
        for side in 0..3 {
            for lane in lanes_of(lanes & u32::from(other.patch.own_corners[side])) {
                let particle = other.patch.corners[side][lane];
                let near = self.faces.near(simd, &other.corners[side].get(lane), margin);
                for face in lanes_of(near & u32::from(self.patch.used)) {
                    let [a, b, c] = self.patch.triangle(face);
                    if (a != particle) & (b != particle) & (c != particle) {
                        sieve.offer(Kind::Face, [particle, a, b, c]);
                    }
                }
            }
        }
    }

    /// The edges of the other's `lanes` against these edges.
    #[inline(always)]
    fn find_edges<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        lanes: u32,
        is_same: bool,
        sieve: &mut Sieve,
    ) {
        let margin = sieve.query.separation + sieve.query.slack;
        for side in 0..3 {
            for lane in lanes_of(lanes & u32::from(other.patch.own_edges[side])) {
                let ([a, b], extent) = (other.patch.edge(side, lane), other.edges[side].get(lane));
                let mut near = 0;
                for own in 0..3 {
                    let hits = self.edges[own].near(simd, &extent, margin);
                    near |= (hits & u32::from(self.patch.own_edges[own])) << (own * LANES);
                }
                if is_same {
                    near &= !0 << (side * LANES + lane);
                }
                for edge in lanes_of(near) {
                    let [c, d] = self.patch.edge(edge / LANES, edge % LANES);
                    if (a != c) & (a != d) & (b != c) & (b != d) {
                        sieve.offer(Kind::Edges, [a, b, c, d]);
                    }
                }
            }
        }
    }

    /// The triangles of the other's `lanes` against these triangles.
    #[inline(always)]
    fn find_crossings<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        lanes: u32,
        is_same: bool,
        sieve: &mut Sieve,
    ) {
        for lane in lanes_of(lanes & u32::from(other.patch.used)) {
            let near = self.faces.near(simd, &other.faces.get(lane), 0.0);
            let wanted = u32::from(self.patch.used) & if is_same { !0 << lane } else { !0 };
            for face in lanes_of(near & wanted) {
                sieve.offer_crossing([self.patch.triangle(face), other.patch.triangle(lane)]);
            }
        }
    }
}

/// Tests exactly what the boxes let through.
struct Sieve<'a> {
    query: Query<'a>,
    waiting: [Pairs; 2],
    tests_left: usize,
    found: &'a mut Found,
}

impl Sieve<'_> {
    #[inline]
    fn offer(&mut self, kind: Kind, particles: [u32; 4]) {
        self.waiting[kind as usize].push(particles, 0.0);
        if self.waiting[kind as usize].count == LANES {
            self.flush(kind);
        }
    }

    #[inline(never)]
    fn flush(&mut self, kind: Kind) {
        let Query { origins, motions, rest, separation, slack } = self.query;
        let pairs = self.waiting[kind as usize];
        self.waiting[kind as usize].count = 0;
        self.tests_left = self.tests_left.saturating_sub(pairs.count);
        let list = &mut self.found.pairs[kind as usize];
        if pairs.count == 0 || list.len() * LANES >= rest.len() * MAX_PAIRS {
            return;
        }
        let now = pairs.witnesses(kind, origins);
        let parting = pairs.least_along(kind, &now.normals, motions);
        let mut at_rest = None;
        for (lane, parting) in parting.into_iter().enumerate().take(pairs.count) {
            let nearest = now.distances[lane] + parting.min(0.0) - slack;
            if nearest >= separation {
                continue;
            }
            // What lies close in the rest shape may stay so; what touches there is one piece.
            let rest = at_rest.get_or_insert_with(|| pairs.witnesses(kind, rest).distances)[lane];
            let kept = (0.7 * rest).clamp(0.1 * separation, separation);
            if nearest < kept && rest > 0.01 * separation {
                if list.last().is_none_or(|last| last.count == LANES) {
                    if try_grow(list, 1).is_err() {
                        return;
                    }
                    list.push(Pairs::EMPTY);
                }
                let last = list.len() - 1;
                list[last].push(pairs.get(lane), kept);
            }
        }
    }

    #[inline(never)]
    fn offer_crossing(&mut self, crossing: Crossing) {
        self.tests_left = self.tests_left.saturating_sub(1);
        let crossings = &mut self.found.crossings;
        if !crossing[0].iter().any(|corner| crossing[1].contains(corner))
            && crossings.len() < self.query.rest.len()
            && piercings(crossing, self.query.origins).is_some()
        {
            crossings.push(crossing);
        }
    }
}
