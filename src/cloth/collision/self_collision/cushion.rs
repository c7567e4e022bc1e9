//! Keeps lively cloth from crushing itself, with a ball around each particle.
//!
//! The balls are wide enough that no particle fits between those of a triangle. They only brake an
//! approach and never push apart, so they add no energy. Layers then meet slowly and a few at a
//! time, which is what the exact contacts can afford.

use super::boxes::{BoxTree, Boxes};
use crate::Result;
use crate::cloth::collision::budget::{Budget, cost};
use crate::cloth::collision::faces::Faces;
use crate::cloth::collision::response::Pushes;
use crate::cloth::points::{Point, fetch, fetch_rows, store_block};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Row, TINY, Vectors, Wide, bits, lanes_of, least, most, row};
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, record};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// Two particles brake within this many times the radius of their shares of the cloth.
const WIDTH: f32 = 1.1;
/// That is at most this share of their distance in the rest shape, so that the cloth can fold.
const FOLDING: f32 = 0.6;
/// A search also lists the pairs that are expected to pass within this many widths.
const MARGIN: f32 = 1.25;
/// The pairs that there is room for, for each particle.
const ROOM: usize = 8;

/// Eight particles that lie together in the cloth. Spare lanes repeat the first, with no radius.
#[derive(Clone, Copy, Default)]
struct Cluster {
    particles: [u32; LANES],
    radii: Row,
    rest: Vectors,
    /// At the latest search.
    positions: Vectors,
    motions: Vectors,
}

/// Eight pairs of particles, and the distance within which each brakes: zero in a spare lane.
#[derive(Clone, Copy, Default)]
struct Pairs {
    particles: [[u32; LANES]; 2],
    widths: Row,
}
record!(Pairs: particles, widths);

#[derive(Clone, Default)]
pub(super) struct Cushion {
    clusters: Vec<Cluster>,
    tree: BoxTree,
    nearby: Vec<u32>,
    found: Vec<([u32; 2], f32)>,
    pairs: Vec<Pairs>,
}

impl Cushion {
    pub(super) const BYTES: usize =
        (size_of::<Cluster>() + ROOM * size_of::<Pairs>()) / LANES + ROOM * 12 + 8;

    /// `order` lists each living particle once, with neighbours together.
    pub(super) fn new(faces: &Faces, order: &[u32]) -> Self {
        let cluster = |particles: &[u32]| {
            let mut cluster = Cluster { particles: [particles[0]; LANES], ..Cluster::default() };
            for (lane, &particle) in particles.iter().enumerate() {
                cluster.particles[lane] = particle;
                cluster.radii[lane] = 0.5 * WIDTH * faces.radii[particle as usize];
                cluster.rest.set(lane, faces.rest[particle as usize].position);
            }
            cluster
        };
        let clusters: Vec<_> = order.chunks(LANES).map(cluster).collect();
        Self {
            tree: BoxTree::new(clusters.len()),
            nearby: Vec::with_capacity(2 * clusters.len() + LANES),
            found: Vec::with_capacity(ROOM * LANES * clusters.len()),
            pairs: Vec::with_capacity(ROOM * clusters.len()),
            clusters,
        }
    }

    pub(super) fn forget(&mut self) {
        self.pairs.clear();
    }

    /// Lists the pairs that may meet within so many substeps, but for those that are exempt. Call
    /// [`Self::forget`] first.
    pub(super) fn search(
        &mut self,
        (current, previous): (&[Point], &[Point]),
        [substeps, scale]: [f32; 2],
        is_exempt: &dyn Fn([u32; 2]) -> bool,
        budget: &mut Budget,
    ) {
        self.found.clear();
        if !budget.take(2 * cost::TRIANGLES * self.clusters.len() as u32) {
            return;
        }
        with_lanes!(simd => {
            for (index, cluster) in self.clusters.iter_mut().enumerate() {
                let positions = fetch(simd, previous, &cluster.particles);
                let motions = (fetch(simd, current, &cluster.particles) - positions) * f32x8::splat(simd, substeps);
                (cluster.positions, cluster.motions) = (Vectors::of(positions), Vectors::of(motions));
                let reach = Wide::splat(simd, Vec3::ONE) * (row(simd, &cluster.radii) * (MARGIN * scale));
                let boxes = Boxes::of_points(positions - reach, motions).union(simd, &Boxes::of_points(positions + reach, motions));
                self.tree.set_leaf(index, &boxes.whole(simd));
            }
            self.tree.refit(simd);
            for index in 0..self.clusters.len() {
                self.tree.near_leaf(simd, index, 0.0, &mut self.nearby);
                let is_full = self.found.len() + LANES * LANES > ROOM * LANES * self.clusters.len();
                if is_full || !budget.take(cost::QUERY + 2 * cost::TRIANGLES * self.nearby.len() as u32) {
                    budget.give_up();
                    break;
                }
                for other in 0..self.nearby.len() {
                    self.compare(simd, [index, self.nearby[other] as usize], scale, is_exempt);
                }
            }
        });
        // Neighbours in the list share particles, so a batch takes pairs from far apart in it.
        let batches =
            self.found.len().div_ceil(LANES).max(self.found.len().min(self.clusters.len()));
        self.pairs.resize(batches, Pairs::default());
        for (lane, found) in self.found.chunks(batches.max(1)).enumerate() {
            for (pairs, &([a, b], width)) in self.pairs.iter_mut().zip(found) {
                (pairs.particles[0][lane], pairs.particles[1][lane], pairs.widths[lane]) =
                    (a, b, width);
            }
        }
    }

    #[inline(always)]
    fn compare<S: Simd>(
        &mut self,
        simd: S,
        [first, second]: [usize; 2],
        scale: f32,
        is_exempt: &dyn Fn([u32; 2]) -> bool,
    ) {
        let (own, other, zero) =
            (&self.clusters[first], &self.clusters[second], f32x8::splat(simd, 0.0));
        let (radii, room) = (row(simd, &own.radii), ROOM * LANES * self.clusters.len());
        for lane in (0..LANES).filter(|&lane| other.radii[lane] > 0.0) {
            let apart = own.positions.load(simd) - Wide::splat(simd, other.positions.get(lane));
            let way = own.motions.load(simd) - Wide::splat(simd, other.motions.get(lane));
            let time = least(most(-apart.dot(way) / (way.dot(way) + TINY), zero), zero + 1.0);
            let (nearest, widths) = (apart + way * time, radii + other.radii[lane]);
            let at_rest = own.rest.load(simd) - Wide::splat(simd, other.rest.get(lane));
            let at_rest = at_rest.dot(at_rest).sqrt();
            let kept = least(widths, at_rest * FOLDING) * scale;
            let is_near = nearest.dot(nearest).simd_lt(kept * kept * (MARGIN * MARGIN))
                & at_rest.simd_gt(widths)
                & radii.simd_gt(zero);
            for own_lane in lanes_of(bits(is_near) & if first == second { !1 << lane } else { !0 })
            {
                let pair = [own.particles[own_lane], other.particles[lane]];
                if self.found.len() < room && !is_exempt(pair) {
                    self.found.push((pair, kept[own_lane]));
                }
            }
        }
    }

    /// Lets no pair within its width come nearer by more than `creep` in this substep.
    pub(super) fn solve(
        &self,
        (current, previous): (&mut [Point], &[Point]),
        creep: f32,
        pushes: &mut Pushes,
        budget: &mut Budget,
    ) {
        with_lanes!(simd => for Pairs { particles: [first, second], widths } in &self.pairs {
            if !budget.take(cost::TRIANGLES) {
                break;
            }
            let (a, b) = (Wide::from_rows(fetch_rows(simd, current, first)), Wide::from_rows(fetch_rows(simd, current, second)));
            let before = fetch(simd, previous, first) - fetch(simd, previous, second);
            let distances = (before.dot(before) + TINY).sqrt();
            let normals = before * (f32x8::splat(simd, 1.0) / distances);
            let missing = least(row(simd, widths), distances - creep) - normals.dot(a.0 - b.0);
            let lanes = bits(missing.simd_gt(0.0) & row(simd, widths).simd_gt(0.0));
            if lanes == 0 {
                continue;
            }
            let mut ways = [Point::default(); LANES];
            store_block(&mut ways, (normals * (missing / (a.1 + b.1 + 1e-20))).to_rows(f32x8::splat(simd, 0.0)));
            for lane in lanes_of(lanes).map(|lane| lane % LANES) {
                for (particle, share) in [(first[lane] as usize, a.1[lane]), (second[lane] as usize, -b.1[lane])] {
                    let point = &mut current[particle];
                    point.store(point.load(simd) + ways[lane].load(simd) * share);
                    pushes.note(particle / LANES, missing[lane]);
                }
            }
        });
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.slice(&self.pairs);
    }

    pub(super) fn restore(&mut self, reader: &mut Reader, count: usize) -> Result<()> {
        let fits =
            |pairs: &Pairs| pairs.particles.as_flattened().iter().all(|&at| (at as usize) < count);
        reader.list(fits).map(|pairs| pairs.refill(&mut self.pairs))
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.clusters)
            + self.tree.bytes()
            + heap_bytes(&self.nearby)
            + heap_bytes(&self.found)
            + heap_bytes(&self.pairs)
    }
}
