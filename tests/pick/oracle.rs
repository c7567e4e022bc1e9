//! Brute force in `f64`, and exact arithmetic in big integers. Neither shares code with Kerf.

use crate::{assert_at, assert_near, wide};
use kerf::ffi::{KerfHit, KerfRay};
use kerf::glam::{DAffine3, DVec3};
use kerf_testkit::model::Model;
use num_bigint::{BigInt, Sign};

pub type Triangle = [DVec3; 3];

pub fn triangles_of(model: &Model) -> Vec<Triangle> {
    model.triangles.iter().map(|&triangle| model.corners(triangle)).collect()
}

pub fn placed(triangles: &[Triangle], placement: &DAffine3) -> Vec<Triangle> {
    triangles.iter().map(|corners| corners.map(|at| placement.transform_point3(at))).collect()
}

/// Möller and Trumbore's test: each distance, with its triangle.
pub fn crossings(triangles: &[Triangle], ray: &KerfRay) -> Vec<(f64, usize)> {
    let (origin, direction) = (DVec3::from(ray.origin), DVec3::from(ray.direction).normalize());
    let mut found = Vec::new();
    for (number, &[a, b, c]) in triangles.iter().enumerate() {
        let (across, offset) = (direction.cross(c - a), origin - a);
        let area = (b - a).dot(across);
        let u = offset.dot(across) / area;
        if (0.0..=1.0).contains(&u) {
            let lever = offset.cross(b - a);
            let (v, distance) = (direction.dot(lever) / area, (c - a).dot(lever) / area);
            if v >= 0.0 && u + v <= 1.0 && (0.0..=ray.max_distance).contains(&distance) {
                found.push((distance, number));
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found
}

/// Asserts that a hit is the brute force's nearest, and describes its triangle. Counts hits.
#[track_caller]
pub fn assert_nearest(triangles: &[Triangle], ray: &KerfRay, hit: Option<KerfHit>) -> usize {
    let nearest = crossings(triangles, ray).first().copied();
    assert_eq!(hit.is_some(), nearest.is_some(), "{ray:?} gives {hit:?}, not {nearest:?}");
    let (Some(hit), Some((distance, _))) = (hit, nearest) else { return 0 };
    let [a, b, c] = triangles[hit.triangle as usize];
    let (direction, weights) = (DVec3::from(ray.direction).normalize(), wide(hit.barycentrics));
    let (normal, tolerance) = ((b - a).cross(c - a).normalize(), 1e-9 * (distance + a.length()));
    assert_near(hit.distance, distance, tolerance);
    assert_at(hit.point, DVec3::from(ray.origin) + direction * distance, tolerance);
    let size = a.distance(b) + a.distance(c);
    assert_at(hit.point, a + (b - a) * weights.y + (c - a) * weights.z, tolerance + 1e-6 * size);
    assert_at(wide(hit.normal), normal, 1e-6);
    assert_eq!(hit.is_back_face == 1, normal.dot(direction) > 0.0);
    1
}

pub fn distance_to_segment(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

pub fn distance_to(triangles: &[Triangle], point: DVec3) -> f64 {
    let distance = |&[a, b, c]: &Triangle| {
        let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
        if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
            return (point - a).dot(normal).abs();
        }
        edges
            .map(|(from, to)| distance_to_segment(point, from, to))
            .into_iter()
            .fold(f64::MAX, f64::min)
    };
    triangles.iter().map(distance).fold(f64::MAX, f64::min)
}

/// How far a sphere goes before it touches, by steps as long as the gap, within `limit`.
pub fn march(ray: &KerfRay, limit: f64, distance_at: impl Fn(DVec3) -> f64) -> Option<f64> {
    let (origin, direction) = (DVec3::from(ray.origin), DVec3::from(ray.direction).normalize());
    let mut gone = 0.0;
    while gone < limit {
        let gap = distance_at(origin + direction * gone) - ray.radius;
        if gap < 1e-9 {
            return Some(gone);
        }
        gone += gap;
    }
    None
}

/// Bits kept behind the point.
const FRACTION: i64 = 256;

fn whole(value: f64) -> BigInt {
    let (mantissa, exponent) = libm::frexp(value);
    let shift = i64::from(exponent) - 53 + FRACTION;
    BigInt::from((mantissa * 2f64.powi(53)) as i64) << usize::try_from(shift).expect("too small")
}

/// Whether the ray's line, taken exactly, meets the exactly placed triangle in one point.
pub fn crosses_exactly(ray: &KerfRay, placement: &DAffine3, corners: Triangle) -> bool {
    let [a, b, c] = corners.map(|corner| {
        [0, 1, 2].map(|axis| {
            let term = |part: usize| whole(placement.matrix3.col(part)[axis]) * whole(corner[part]);
            let offset = whole(placement.translation[axis]) - whole(ray.origin[axis]);
            term(0) + term(1) + term(2) + (offset << FRACTION)
        })
    });
    let direction = ray.direction.map(whole);
    let signs = [(&a, &b), (&b, &c), (&c, &a)].map(|(p, q)| {
        let term = |i: usize, j: usize, k: usize| &direction[i] * (&p[j] * &q[k] - &p[k] * &q[j]);
        (term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1)).sign()
    });
    signs.contains(&Sign::Plus) != signs.contains(&Sign::Minus)
}
