//! Where a line meets a sphere or a capsule, and a moving sphere a triangle, in `f64`.

use crate::spatial::closest::{area_normal, blend, closest_weights};
use glam::DVec3;

/// Where the line through the origin enters and leaves a sphere, in lengths of `direction`.
pub(super) fn line_in_sphere(direction: DVec3, center: DVec3, radius: f64) -> Option<[f64; 2]> {
    let speed = direction.length_squared();
    let middle = center.dot(direction) / speed;
    // Measuring from the nearest point keeps a small, far sphere from drowning in rounding.
    let room = radius * radius - center.distance_squared(direction * middle);
    let half = (room >= 0.0).then(|| (room / speed).sqrt())?;
    Some([middle - half, middle + half])
}

/// Where the line through the origin enters and leaves a capsule.
pub(super) fn line_in_capsule(
    direction: DVec3,
    [from, to]: [DVec3; 2],
    radius: f64,
) -> Option<[f64; 2]> {
    let axis = to - from;
    let across = |vector: DVec3| vector - axis * (vector.dot(axis) / axis.length_squared());
    let is_on_wall = |&distance: &f64| {
        (0.0..=axis.length_squared()).contains(&(direction * distance - from).dot(axis))
    };
    let wall = line_in_sphere(across(direction), across(from), radius).into_iter().flatten();
    let ends = [from, to].into_iter().filter_map(|end| line_in_sphere(direction, end, radius));
    let crossings = wall.filter(is_on_wall).chain(ends.flatten());
    let [enter, leave] = crossings
        .fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)]);
    (enter <= leave).then_some([enter, leave])
}

/// How far a sphere at the origin moves along the unit `direction` until it touches the
/// triangle: zero if it does so already.
pub(super) fn sweep_sphere(direction: DVec3, radius: f64, corners: [DVec3; 3]) -> Option<f64> {
    let gap_at = |distance: f64| {
        let center = direction * distance;
        center.distance(blend(corners, closest_weights(center, corners)))
    };
    let middle = blend(corners, DVec3::splat(1.0 / 3.0));
    let size = corners.iter().fold(0.0, |size, corner| corner.distance_squared(middle).max(size));
    line_in_sphere(direction, middle, (size.sqrt() + radius) * 1.000_001)?;
    if gap_at(0.0) <= radius {
        return Some(0.0);
    }
    let normal = area_normal(corners).normalize_or_zero();
    let (height, speed) = (normal.dot(corners[0]), normal.dot(direction));
    let on_face = (height - radius.copysign(height)) / speed;
    let is_within = |center: DVec3| {
        let side =
            |at: usize| area_normal([corners[at], corners[(at + 1) % 3], center]).dot(normal);
        (0..3).all(|at| side(at) >= 0.0)
    };
    let meets_plane = height.abs() >= radius && on_face >= 0.0 && on_face.is_finite();
    if meets_plane && is_within(direction * on_face) {
        return Some(on_face);
    }
    let edges = [[0, 1], [1, 2], [2, 0]].map(|ends| ends.map(|end| corners[end]));
    let spans = edges.into_iter().filter_map(|edge| line_in_capsule(direction, edge, radius));
    spans.filter(|span| span[1] >= 0.0).map(|span| span[0].max(0.0)).reduce(f64::min)
}
