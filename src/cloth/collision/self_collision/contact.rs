//! Holds features of a cloth apart, eight contacts at a time.

use crate::cloth::collision::response::{Response, TILT, TOUCHING};
use crate::cloth::points::{Point, fetch_rows, store_block};
use crate::geometry::wide::{
    LANES, Row, TINY, Vectors, Wide, bits, each, lanes_of, least, most, row,
};
use crate::record::record;
use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;

/// The share of its slip that a contact takes back at once. Several hold each particle, and if
/// each took all, they would overshoot together.
const GRIP: f32 = 0.25;
/// A push of this share of the easing is a heavy load.
const HEAVY: f32 = 0.4;
/// The share of the easing by which a contact gives way under such a load, in a substep.
const GIVING: f32 = 0.1;
/// The share of its separation that a contact never gives up.
const CORE: f32 = 0.4;

/// Two features that touch, or nearly.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    pub(super) particles: [u32; 4],
    /// Of the last three particles, seen from the first.
    pub(super) weights: [f32; 3],
    pub(super) separation: f32,
    pub(super) normal: Vec3,
    pub(super) distance: f32,
}

/// Eight contacts, which should lie far apart. Those that share a particle add up their pushes.
#[derive(Clone, Copy, Default)]
pub(super) struct Contacts {
    pub(super) particles: [[u32; LANES]; 4],
    weights: [Row; 3],
    /// Zero in a spare lane.
    separations: Row,
    normals: Vectors,
    /// Where each stuck.
    grips: Vectors,
    /// A bit for each that has pushed in this substep, and for each of those that stuck.
    pushed: u32,
    stuck: u32,
}
record!(Contacts: particles, weights, separations, normals, grips);

impl Contacts {
    #[inline]
    pub(super) fn set(&mut self, lane: usize, contact: &Contact) {
        let Contact { particles, weights, separation, normal, distance } = *contact;
        (0..4).for_each(|at| self.particles[at][lane] = particles[at]);
        (0..3).for_each(|at| self.weights[at][lane] = weights[at]);
        self.separations[lane] = separation;
        self.normals.set(lane, normal + TILT - normal * normal.dot(TILT));
        self.grips.set(lane, normal * distance);
    }

    /// Visits the first particle and the normal of each whose features are about as near as they may be.
    pub(super) fn visit_touching(&self, points: &[Point], visit: &mut dyn FnMut(u32, Vec3)) {
        for lane in (0..LANES).filter(|&lane| self.separations[lane] > 0.0) {
            let at = |corner: usize| points[self.particles[corner][lane] as usize].position;
            let way: Vec3 = (0..3).map(|it| (at(it + 1) - at(0)) * self.weights[it][lane]).sum();
            let normal = self.normals.get(lane);
            if normal.dot(way) <= TOUCHING * self.separations[lane] {
                visit(self.particles[0][lane], normal);
            }
        }
    }

    /// From each second feature to the first, and the particles' inverse masses.
    #[inline(always)]
    fn ways<S: Simd>(&self, simd: S, points: &[Point]) -> (Wide<S>, [f32x8<S>; 4]) {
        let [a, b, c, d] =
            each!(K => Wide::from_rows(fetch_rows(simd, points, &self.particles[K])));
        let [u, v, w] = &self.weights;
        let ways =
            (b.0 - a.0) * row(simd, u) + (c.0 - a.0) * row(simd, v) + (d.0 - a.0) * row(simd, w);
        (ways, [a.1, b.1, c.1, d.1])
    }

    /// Gives the hardest push, or `None` if none of them touches.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        &mut self,
        simd: S,
        response: &Response,
        current: &mut [Point],
        previous: &[Point],
    ) -> Option<f32> {
        let (zero, normals) = (f32x8::splat(simd, 0.0), self.normals.load(simd));
        let ((ways, inverse_masses), separations) =
            (self.ways(simd, current), row(simd, &self.separations));
        let gaps = normals.dot(ways);
        let is_touching = gaps.simd_lt(separations) & separations.simd_gt(zero);
        if is_touching.all_false() {
            self.grips = Vectors::of(ways);
            return None;
        }
        let gaps_before = normals.dot(self.ways(simd, previous).0);
        let (overlaps, before) = (separations - gaps, separations - gaps_before);
        // Under a heavy load it slowly gives way, down to its core. In a tight fold there is no
        // room for the whole separation, and contacts that insisted on it would fight the edges.
        let given = least(separations * (1.0 - CORE) - before, zero + GIVING * response.easing);
        let yielding = most(overlaps - before - given, zero + HEAVY * response.easing);
        let pushes = least(response.pushes(overlaps, before, zero + response.easing), yielding);
        let is_pushed = is_touching & pushes.simd_gt(zero);

        let moved = ways - self.grips.load(simd);
        let slips = moved - normals * normals.dot(moved);
        let (shares, sticks) = response.braking(slips, pushes * (1.0 / GRIP));
        let taken = slips * shares;
        let grips = Wide::select(sticks, self.grips.load(simd), ways - taken);
        self.grips = Vectors::of(Wide::select(is_pushed, grips, ways));
        let lanes = bits(is_pushed);
        (self.pushed, self.stuck) =
            (self.pushed | lanes, self.stuck & !lanes | bits(sticks & is_pushed));
        self.displace(current, normals * pushes - taken * (zero + GRIP), inverse_masses, lanes);
        Some(is_pushed.select(pushes, zero).reduce_max())
    }

    /// The particles of those that have pushed in this substep.
    pub(super) fn pushed_particles(&self) -> impl Iterator<Item = u32> {
        lanes_of(self.pushed).flat_map(|lane| self.particles.iter().map(move |it| it[lane % LANES]))
    }

    pub(super) fn has_pushed(&self) -> bool {
        self.pushed != 0
    }

    /// Takes away the speed that the contacts forbid, and that which their pushes gave. So they add
    /// no energy, and a stack of them does not chatter.
    #[inline(always)]
    pub(super) fn calm<S: Simd>(&mut self, simd: S, current: &[Point], previous: &mut [Point]) {
        let (lanes, normals) = (std::mem::take(&mut self.pushed), self.normals.load(simd));
        let (ways, inverse_masses) = self.ways(simd, current);
        let moved = ways - self.ways(simd, previous).0;
        let is_stuck = mask32x8::from_bitmask(simd, std::mem::take(&mut self.stuck).into());
        self.displace(
            previous,
            Wide::select(is_stuck, moved, normals * normals.dot(moved)),
            inverse_masses,
            lanes,
        );
    }

    /// Moves the particles so that the ways change by `changes`, the lightest farthest.
    #[inline(always)]
    fn displace<S: Simd>(
        &self,
        points: &mut [Point],
        changes: Wide<S>,
        inverse_masses: [f32x8<S>; 4],
        lanes: u32,
    ) {
        let simd = changes.x.simd;
        let (u, v, w) =
            (row(simd, &self.weights[0]), row(simd, &self.weights[1]), row(simd, &self.weights[2]));
        let weights = [-(u + v + w), u, v, w];
        let gives = each!(K => weights[K] * inverse_masses[K]);
        let give = (gives[0] * weights[0] + gives[1] * weights[1])
            + (gives[2] * weights[2] + gives[3] * weights[3]);
        let lightest = most(
            most(inverse_masses[0], inverse_masses[1]),
            most(inverse_masses[2], inverse_masses[3]),
        );
        // A contact beside a pin would otherwise lever the far particle a long way.
        let scale = f32x8::splat(simd, 1.0) / (most(give, lightest * 0.1) + TINY);
        let (shares, mut ways) = (each!(K => *(gives[K] * scale)), [Point::default(); LANES]);
        store_block(&mut ways, changes.to_rows(f32x8::splat(simd, 0.0)));
        for lane in lanes_of(lanes) {
            let (lane, way) = (lane % LANES, ways[lane % LANES].load(simd));
            for (particles, shares) in self.particles.iter().zip(&shares) {
                let point = &mut points[particles[lane] as usize];
                point.store(point.load(simd) + way * shares[lane]);
            }
        }
    }
}
