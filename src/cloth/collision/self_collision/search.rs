//! Finds the features of a cloth that may meet soon, and the triangles that cross already.
//!
//! Flat regions are skipped, after Volino and Magnenat-Thalmann, "Efficient self-collision
//! detection on smoothly discretized surface animations using geometrical shape regularity".

use super::boxes::{BoxTree, Boxes};
use super::filter::{Filter, Found, Query, ROOM};
use super::pairs::{Kind, Pairs};
use super::patches::{Patch, make_patches};
use super::prisms::{Outcode, Prisms};
use super::tangles::Crossing;
use crate::cloth::collision::budget::{Budget, cost};
use crate::cloth::collision::faces::Faces;
use crate::cloth::points::fetch;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, TINY, bits, lanes_of};
use crate::memory::heap_bytes;
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;

/// An edge is a ridge if its wing stands more separations than this off its triangle's plane.
/// Other edges keep apart when the particles keep off the triangles.
const RIDGE: f32 = 1.6;

/// Connected triangles cannot meet while the box around their unit normals is no larger, squared.
const FLAT: f32 = 2.2;

#[derive(Clone, Default)]
pub(super) struct PairSearch {
    patches: Vec<Patch>,
    tree: BoxTree,
    prisms: Vec<Prisms>,
    /// For each edge of each patch, a bit for each lane that owns it and has a ridge there.
    ridges: Vec<[u8; 3]>,
    /// Around the normals of each patch, now and after the motion.
    normals: Vec<Aabb>,
    /// Whether each patch is flat together with all its neighbours.
    is_smooth: Vec<bool>,
    /// For each patch, the latest patch with which it lies in one smooth region.
    smooth_with: Vec<u32>,
    nearby: Vec<u32>,
    /// The patch that the budget last ran out at, where the next search starts.
    pub(super) first: u32,
    room: usize,
    pub(super) found: Found,
}

impl PairSearch {
    /// What its lists take for each particle.
    pub(super) const BYTES: usize = 2 * ROOM / LANES * size_of::<Pairs>() + size_of::<Crossing>();

    /// With room for the pairs of so many particles.
    pub(super) fn new(faces: &Faces, room: usize) -> Self {
        let patches = make_patches(faces);
        let count = patches.len();
        Self {
            patches,
            tree: BoxTree::new(count),
            prisms: vec![Prisms::default(); count],
            ridges: vec![[0; 3]; count],
            normals: vec![Aabb::EMPTY; count],
            is_smooth: vec![false; count],
            smooth_with: vec![0; count],
            nearby: Vec::with_capacity(2 * count + LANES),
            first: 0,
            room,
            found: Found {
                pairs: [(); 2].map(|()| Vec::with_capacity(room * ROOM / LANES)),
                crossings: Vec::with_capacity(room),
            },
        }
    }

    /// Each living particle once, with neighbours together.
    pub(super) fn particle_order(&self) -> Vec<u32> {
        let own = |patch: &'_ Patch| {
            Vec::from_iter(lanes_of(patch.own_particles).map(|at| patch.particles()[at]))
        };
        self.patches.iter().flat_map(own).collect()
    }

    /// False if the budget or the room ran out.
    pub(super) fn run(&mut self, query: Query, budget: &mut Budget) -> bool {
        self.found.clear();
        if !budget.take(5 * cost::TRIANGLES * self.patches.len() as u32) {
            return false;
        }
        with_lanes!(simd => self.refit(simd, &query));
        for (index, patch) in self.patches.iter().enumerate() {
            let normals = patch.neighbours().iter().map(|&other| self.normals[other as usize]);
            self.is_smooth[index] = is_flat(normals.fold(Aabb::EMPTY, Aabb::union));
        }
        self.smooth_with.fill(u32::MAX);

        let mut found = std::mem::take(&mut self.found);
        let mut filter = Filter::new(query, budget, self.room, &mut found);
        let first = (std::mem::take(&mut self.first) as usize).min(self.patches.len());
        for index in (first..self.patches.len()).chain(0..first) {
            self.find_nearby(index, query.separation + query.slack);
            if !filter.take(cost::QUERY + cost::NODE * self.nearby.len() as u32) {
                self.first = index as u32;
                break;
            }
            with_lanes!(simd => for &other in &self.nearby {
                if filter.take(2 * cost::TRIANGLES) {
                    self.compare(simd, [index, other as usize], &mut filter);
                }
            });
        }
        let is_whole = !filter.is_full;
        filter.finish();
        self.found = found;
        is_whole
    }

    #[inline(always)]
    fn refit<S: Simd>(&mut self, simd: S, query: &Query) {
        for (index, patch) in self.patches.iter().enumerate() {
            let ([a, b, c], Query { origins, motions, .. }) = (&patch.corners, query);
            let (da, db, dc) =
                (fetch(simd, motions, a), fetch(simd, motions, b), fetch(simd, motions, c));
            let (a, b, c) =
                (fetch(simd, origins, a), fetch(simd, origins, b), fetch(simd, origins, c));
            let boxes = Boxes::of_points(a, da).union(simd, &Boxes::of_points(b, db));
            self.tree.set_leaf(index, &boxes.union(simd, &Boxes::of_points(c, dc)).whole(simd));
            let now = (b - a).cross(c - a).unit(TINY);
            self.prisms[index] = Prisms::new([a, b, c], [da, db, dc], now);
            for (side, [from, to]) in [[a, b], [b, c], [c, a]].into_iter().enumerate() {
                // A fold is a ridge also when it is shut, and a border always is.
                let (wing, outward) =
                    (fetch(simd, origins, &patch.tips[side]) - from, (to - from).cross(now));
                let is_bent = wing.dot(now).abs().simd_gt(RIDGE * query.separation)
                    | wing.dot(outward).simd_le(0.0);
                self.ridges[index][side] = bits(is_bent) as u8 & patch.own_edges[side];
            }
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

    /// Offers the features of two patches that may meet.
    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, [first, second]: [usize; 2], filter: &mut Filter) {
        let Query { origins, motions, separation, slack, .. } = filter.query;
        let path = |particle: u32| {
            [origins[particle as usize].position, motions[particle as usize].position]
        };
        let (own, other, margin) =
            (&self.patches[first], &self.patches[second], separation + slack);
        let (mut codes, mut shared) = ([Outcode::default(); 32], [0; 32]);
        let (used, mut common) = (u32::from(own.used), None::<Outcode>);
        for (place, &particle) in other.particles().iter().enumerate() {
            let code = self.prisms[first].outcode(simd, path(particle), margin);
            (codes[place], shared[place]) = (code, lanes_at(simd, own, particle));
            common = Some(code.and(common.unwrap_or(code)));
        }
        if common.is_none_or(|code| code.near() & used == 0) || !filter.take(2 * cost::TRIANGLES) {
            return;
        }
        let mut offer_faces = |faces: &Patch, lanes: u32, particle: u32| {
            for [a, b, c] in
                lanes_of(lanes & u32::from(faces.used)).map(|lane| faces.triangle(lane))
            {
                filter.offer(Kind::Face, [particle, a, b, c]);
            }
        };
        let wants_pairs = separation > 0.0;
        for place in lanes_of(if wants_pairs { other.own_particles } else { 0 }) {
            offer_faces(own, codes[place].near() & !shared[place], other.particles()[place]);
        }
        for place in lanes_of(if first == second || !wants_pairs { 0 } else { own.own_particles }) {
            let particle = own.particles()[place];
            let code = self.prisms[second].outcode(simd, path(particle), margin);
            offer_faces(other, code.near() & !lanes_at(simd, other, particle), particle);
        }
        let [ridges, other_ridges] = [first, second].map(|patch| self.ridges[patch]);
        let [edges, ridges, borders] = [own.own_edges, ridges, own.borders]
            .map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]) * u32::from(wants_pairs));
        for lane in lanes_of(other.used.into()) {
            let place = |side: usize| usize::from(other.places[side][lane % LANES]) % 32;
            let (a, b, c) = (codes[place(0)], codes[place(1)], codes[place(2)]);
            let touching = shared[place(0)] | shared[place(1)] | shared[place(2)];
            // Within one patch, each pair comes up twice.
            let later = if first == second { !0 << lane } else { !0 };
            for face in lanes_of(a.and(b).and(c).straddling() & !touching & used & later) {
                filter.offer_crossing([own.triangle(face), other.triangle(lane)]);
            }
            for (side, code) in [a.and(b), b.and(c), c.and(a)].into_iter().enumerate() {
                // A border can cut into a flat sheet, whose edges have no ridge.
                let is = |sides: [u8; 3]| u32::from(sides[side] >> lane & 1);
                let wanted = (edges * is(other.borders))
                    | (ridges * is(other_ridges))
                    | (borders * is(other.own_edges));
                let [a, b] = other.edge(side, lane);
                for edge in lanes_of(((code.near() & later) * 0x01_01_01) & wanted) {
                    let [c, d] = own.edge(edge / LANES, edge % LANES);
                    if (a != c) & (a != d) & (b != c) & (b != d) {
                        filter.offer(Kind::Edges, [a, b, c, d]);
                    }
                }
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.patches)
            + self.tree.bytes()
            + heap_bytes(&self.normals)
            + heap_bytes(&self.prisms)
            + heap_bytes(&self.ridges)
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

/// The lanes of a patch that have a particle as a corner.
#[inline(always)]
fn lanes_at<S: Simd>(simd: S, patch: &Patch, particle: u32) -> u32 {
    let [a, b, c] = &patch.corners;
    let (a, b, c) = (
        u32x8::load_array_ref(simd, a),
        u32x8::load_array_ref(simd, b),
        u32x8::load_array_ref(simd, c),
    );
    bits(a.simd_eq(particle) | b.simd_eq(particle) | c.simd_eq(particle))
}
