//! The directions in which a set of points extends.

use glam::DVec3;

/// The indices of four points far apart: two ends, one far from their line, and one far from
/// the plane of those three. Some are equal or coplanar if the points, at least one, are flat.
pub(super) fn spanning_points(count: usize, point: impl Fn(usize) -> DVec3) -> [usize; 4] {
    fn highest(count: usize, measure: impl Fn(usize) -> f64) -> usize {
        let measured = (0..count).map(|index| (index, measure(index)));
        measured.fold((0, -1.0), |best, next| if next.1 > best.1 { next } else { best }).0
    }
    let start = point(0);
    let first = highest(count, |index| point(index).distance_squared(start));
    let origin = point(first);
    let offset = |index| point(index) - origin;
    let second = highest(count, |index| offset(index).length_squared());
    let along = offset(second);
    let third = highest(count, |index| along.cross(offset(index)).length_squared());
    let normal = along.cross(offset(third));
    [first, second, third, highest(count, |index| normal.dot(offset(index)).abs())]
}

/// Right-handed unit axes: along the points' length, their width and their thickness.
pub(super) fn natural_axes(count: usize, point: impl Fn(usize) -> DVec3) -> [DVec3; 3] {
    let [a, b, c, _] = spanning_points(count, &point).map(point);
    let along = (b - a).normalize_or(DVec3::X);
    let across = along.cross(c - a).cross(along).normalize_or(along.any_orthonormal_vector());
    [along, across, along.cross(across)]
}

/// The lowest and highest `dot(axis, point)`.
pub(super) fn extent(points: &[glam::Vec3], axis: DVec3) -> (f64, f64) {
    let heights = points.iter().map(|point| axis.dot(point.as_dvec3()) + 0.0);
    heights.fold((f64::MAX, f64::MIN), |(low, high), height| (low.min(height), high.max(height)))
}
