//! Closest points on segments and triangles, in `f64`.

use glam::DVec3;

/// The weights of the corners that give the triangle's point nearest to `point`. A triangle
/// without area counts as its edges.
pub(crate) fn closest_weights(point: DVec3, corners: [DVec3; 3]) -> DVec3 {
    let [a, b, c] = corners;
    let (ab, ac, offset) = (b - a, c - a, point - a);
    let normal = ab.cross(ac);
    let area = normal.length_squared();
    let (v, w) = (offset.cross(ac).dot(normal), ab.cross(offset).dot(normal));
    if v >= 0.0 && w >= 0.0 && v + w <= area && area > 0.0 {
        return DVec3::new(area - (v + w), v, w) / area;
    }
    let mut best = (f64::INFINITY, DVec3::X);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let along = along_segment(point, corners[from], corners[to]);
        let gap = point.distance_squared(corners[from].lerp(corners[to], along));
        if gap < best.0 {
            best = (gap, DVec3::AXES[from] * (1.0 - along) + DVec3::AXES[to] * along);
        }
    }
    best.1
}

/// How far along the segment, from 0 to 1, its point nearest to `point` lies.
pub(crate) fn along_segment(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let length = from.distance_squared(to);
    if length > 0.0 { ((point - from).dot(to - from) / length).clamp(0.0, 1.0) } else { 0.0 }
}

/// The point that has these weights of the corners.
#[inline]
pub(crate) fn blend([a, b, c]: [DVec3; 3], weights: DVec3) -> DVec3 {
    a * weights.x + b * weights.y + c * weights.z
}

/// The front's normal, twice the area long.
#[inline]
pub(crate) fn area_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}
