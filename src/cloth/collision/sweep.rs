//! Measures a point against a collider's triangles, eight at a time.

use super::findings::{Findings, Probe, Touch};
use super::pose::Placement;
use crate::cloth::points::{Point, load_block};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Row, TINY, Vectors, Wide, bits, lanes_of, least_of, row};
use crate::spatial::closest_wide::nearest_on_triangles;
use crate::spatial::tree::Passage;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// Once something is found, only what is clearly nearer is still looked for.
const SHRINK: f32 = 0.75;

type Corners = [[Point; LANES]; 3];

/// Spelled out: an iterator over an array of points copies each in parts, and stalls on it.
#[inline(always)]
fn gather(corners: &mut Corners, lane: usize, vertices: &[Point], [a, b, c]: [u32; 3]) {
    corners[0][lane] = vertices[a as usize];
    corners[1][lane] = vertices[b as usize];
    corners[2][lane] = vertices[c as usize];
}

/// Takes the triangles near a probe, and offers their planes to the findings.
pub(super) struct Sweep<'a> {
    probe: &'a Probe,
    place: &'a Placement,
    body: u32,
    found: &'a mut Findings,
    /// The probe's start in the collider's space, and what rounding took from it.
    local: [Vec3; 2],
    /// Its travel, as the collider's space sees it.
    travel: Vec3,
    /// The waiting triangles at the start of the step, and at its end if they deform.
    corners: Corners,
    ends: Option<Corners>,
    count: usize,
    /// The search goes this far, and never less far than `floor`.
    radius: f32,
    floor: f32,
    /// Whether to look only for the way out: the nearest triangle that faces away.
    seeks_exit: bool,
    nearest: Option<Sighting>,
}

/// The nearest triangle of a sweep.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    /// Its plane, facing the probe.
    pub(super) touch: Touch,
    pub(super) faces_away: bool,
}

/// What the kernel gives for eight triangles.
struct Measures {
    ranges: Row,
    points: Vectors,
    normals: Vectors,
    /// How far deformation moves each closest point in a substep.
    shifts: Vectors,
    /// The most that any corner moves in a substep, as the probe sees it.
    speeds: Row,
    facing_away: u32,
}

impl<'a> Sweep<'a> {
    #[inline]
    pub(super) fn new(
        probe: &'a Probe,
        place: &'a Placement,
        deforms: bool,
        body: u32,
        found: &'a mut Findings,
    ) -> Self {
        let local = place.local_point(probe.start);
        let travel = probe.travel - place.motion_at(probe.start);
        // A deforming mesh is searched along the probe's way, and may well be going the same.
        let speed = if deforms { 0.0 } else { travel.length() };
        found.closing = found.closing.max(speed);
        Self {
            probe,
            place,
            body,
            found,
            local: [local.as_vec3(), (local - local.as_vec3().as_dvec3()).as_vec3()],
            travel,
            corners: Corners::default(),
            ends: None,
            count: 0,
            radius: probe.horizon + 1.5 * speed * probe.substeps,
            floor: probe.near + speed,
            seeks_exit: false,
            nearest: None,
        }
    }

    /// From now on looks for the way out, at any distance.
    pub(super) fn seek_exit(&mut self) {
        (self.seeks_exit, self.radius, self.travel) = (true, 1e18, Vec3::ZERO);
    }

    /// The probe's start, in the collider's space.
    pub(super) fn center(&self) -> Vec3 {
        self.local[0]
    }

    /// The probe's way through a deforming mesh, for as long as the answer should last.
    pub(super) fn passage(&self) -> Passage {
        let Placement { progress, pace, .. } = *self.place;
        let substeps = if self.seeks_exit { 0.0 } else { self.probe.substeps };
        let end = self.place.local_point(self.probe.start + self.travel * substeps).as_vec3();
        let region = Aabb { min: self.center(), max: self.center() };
        Passage {
            region,
            travel: end - self.center(),
            shares: [progress, progress + pace * substeps],
        }
    }

    /// How far from there triangles still matter.
    #[inline]
    pub(super) fn local_radius(&self) -> f32 {
        self.radius * self.place.local_scale
    }

    #[inline(always)]
    pub(super) fn push(&mut self, vertices: &[Point], triangles: &[[u32; 3]]) {
        let mut lane = self.count % LANES;
        for &triangle in triangles {
            gather(&mut self.corners, lane, vertices, triangle);
            lane = (lane + 1) % LANES;
            if lane == 0 {
                self.flush(LANES);
            }
        }
        self.count = lane;
    }

    #[inline]
    pub(super) fn push_moving(&mut self, from: &[Point], to: &[Point], triangle: [u32; 3]) {
        gather(self.ends.get_or_insert_default(), self.count, to, triangle);
        self.push(from, &[triangle]);
    }

    pub(super) fn finish(&mut self) -> Option<Sighting> {
        let count = std::mem::take(&mut self.count);
        if count > 0 {
            self.flush(count);
        }
        if !self.seeks_exit {
            self.found.clear = self.found.clear.min(self.radius);
        }
        self.nearest.take()
    }

    #[inline(never)]
    fn flush(&mut self, count: usize) {
        with_lanes!(simd => self.offer_waiting(simd, count));
    }

    #[inline(always)]
    fn offer_waiting<S: Simd>(&mut self, simd: S, count: usize) {
        let measures = self.measure(simd);
        let mut lanes = (1 << count) - 1;
        if self.seeks_exit {
            lanes &= measures.facing_away;
        }
        let ranges = row(simd, &measures.ranges);
        let range = least_of(ranges, lanes);
        if range < self.nearest.map_or(f32::MAX, |sighting| sighting.touch.range) {
            let nearest = (bits(ranges.simd_eq(range)) & lanes).trailing_zeros() as usize % LANES;
            let faces_away = measures.facing_away >> nearest & 1 == 1;
            let touch = self.touch(&measures, nearest);
            self.nearest = Some(Sighting { touch, faces_away });
            if self.seeks_exit {
                self.radius = range;
                return;
            }
            self.radius = self.radius.min((SHRINK * range).max(self.floor));
            self.offer(touch);
            lanes &= !(1 << nearest);
        }
        if self.seeks_exit {
            return;
        }
        let near = bits(ranges.simd_lt(row(simd, &measures.speeds) + self.probe.near));
        self.found.clear = self.found.clear.min(least_of(ranges, lanes & !near));
        for lane in lanes_of(lanes & near & !self.hidden(simd, &measures)) {
            self.offer(self.touch(&measures, lane));
        }
        if self.ends.is_some() {
            for (&range, &speed) in measures.ranges.iter().zip(&measures.speeds).take(count) {
                if range - speed * self.probe.substeps < self.radius {
                    self.found.closing = self.found.closing.max(speed);
                }
            }
        }
    }

    /// Lanes that need not be offered, since the nearest plane hides them. On a bulge all are.
    #[inline(always)]
    fn hidden<S: Simd>(&self, simd: S, measures: &Measures) -> u32 {
        if self.ends.is_some() || self.place.is_moving() {
            return 0;
        }
        let (points, ranges) = (measures.points.load(simd), row(simd, &measures.ranges));
        let is_ahead = bits(measures.normals.load(simd).dot(points).simd_lt(0.0));
        is_ahead & self.found.hides_still(points, ranges, self.probe.thickness)
    }

    #[inline]
    fn touch(&self, measures: &Measures, lane: usize) -> Touch {
        let point = measures.points.get(lane);
        let motion = self.place.motion_at(self.probe.start + point) + measures.shifts.get(lane);
        let (normal, range) = (measures.normals.get(lane), measures.ranges[lane]);
        Touch { normal, point, range, motion, body: self.body }
    }

    #[inline]
    fn offer(&mut self, touch: Touch) {
        if touch.height() >= 0.0 && touch.normal != Vec3::ZERO {
            self.found.offer(touch, self.probe.thickness);
        } else {
            // The probe passes it by.
            self.found.clear = self.found.clear.min(touch.range);
        }
    }

    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S) -> Measures {
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let mut corners = [Wide::splat(simd, Vec3::ZERO); 3];
        let mut shifts = corners;
        let travel = Wide::splat(simd, self.travel);
        let mut speeds = zero;
        for index in 0..3 {
            let from = Wide::from_rows(load_block(simd, &self.corners[index])).0;
            let mut corner =
                from - Wide::splat(simd, self.local[0]) - Wide::splat(simd, self.local[1]);
            if let Some(ends) = &self.ends {
                let way = Wide::from_rows(load_block(simd, &ends[index])).0 - from;
                corner = corner + way * f32x8::splat(simd, self.place.progress);
                shifts[index] = way.transformed(&(self.place.linear * self.place.pace));
            }
            corners[index] = corner.transformed(&self.place.linear);
            speeds = speeds.max((travel - shifts[index]).dot(travel - shifts[index]));
        }
        let speeds = speeds.sqrt();
        let is_fast = speeds.simd_gt(self.probe.thickness)
            & fearless_simd::mask32x8::splat(simd, !self.seeks_exit);

        // A fast probe is walked up to each triangle, as `Solid::meet` does.
        let (mut time, mut passed) = (zero, Wide::splat(simd, Vec3::ZERO));
        let (mut ranges, mut facing_away, mut round) = (zero, 0, 0);
        loop {
            let [a, b, c] = corners;
            let nearest = nearest_on_triangles(a - passed, b - passed, c - passed);
            let ([v, w], distance) = (nearest.weights, nearest.point.dot(nearest.point).sqrt());
            let facing = nearest.facing * f32x8::splat(simd, self.place.handedness);
            if round == 0 {
                (ranges, facing_away) = (distance, bits(facing.dot(nearest.point).simd_gt(zero)));
            }
            let is_apart = distance.simd_gt(1e-4 * self.probe.thickness);
            let way = Wide::select(is_apart, nearest.point * -one, facing);
            // Neither root waits for the other.
            let normal =
                way * (one / (is_apart.select(distance, facing.dot(facing).sqrt()) + TINY));
            let shift = shifts[0] * (one - v - w) + shifts[1] * v + shifts[2] * w;
            let (gap, closing) = (distance - self.probe.thickness, normal.dot(shift - travel));
            let hits = is_fast
                & gap.simd_gt(0.1 * self.probe.thickness)
                & gap.simd_lt(closing * (one - time));
            if round == 3 || hits.all_false() {
                let on_surface = Wide::select(is_apart, nearest.point, nearest.point * zero);
                return Measures {
                    ranges: *ranges,
                    points: Vectors::of(on_surface + passed),
                    normals: Vectors::of(normal),
                    shifts: Vectors::of(shift),
                    speeds: *speeds,
                    facing_away,
                };
            }
            time += hits.select(gap / closing, zero);
            passed = (travel - shift) * time;
            round += 1;
        }
    }
}
