//! Draws cloth back out of itself by shortening the lines along which it crosses.
//!
//! Volino and Magnenat-Thalmann, "Resolving surface collisions through intersection contour
//! minimization".

use crate::cloth::points::Point;
use glam::Vec3;

/// Two triangles that pass through each other.
pub(super) type Crossing = [[u32; 3]; 2];

/// Where an edge of one triangle passes through the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Piercing {
    edge: [u32; 2],
    along: f32,
    direction: Vec3,
    face: [u32; 3],
    weights: [f32; 3],
    normal: Vec3,
    point: Vec3,
}

/// The two ends of the line along which the triangles cross, if they do.
pub(super) fn piercings(crossing: Crossing, points: &[Point]) -> Option<[Piercing; 2]> {
    let ([[a, b, c], [d, e, f]], at) = (crossing, |corner: u32| points[corner as usize].position);
    let corners = [[at(a), at(b), at(c)], [at(d), at(e), at(f)]];
    let first = heights_across(corners[0], corners[1])?;
    let second = heights_across(corners[1], corners[0])?;
    let (mut found, mut count) = ([Piercing::default(); 2], 0);
    for (own, (heights, normal)) in [first, second].into_iter().enumerate() {
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            if (heights[from] < 0.0) == (heights[to] < 0.0) {
                continue;
            }
            let along = heights[from] / (heights[from] - heights[to]);
            let direction = corners[own][to] - corners[own][from];
            let point = corners[own][from] + direction * along;
            let [a, b, c] = corners[1 - own].map(|corner| corner - point);
            let weights = [b.cross(c), c.cross(a), a.cross(b)]
                .map(|area| area.dot(normal) / normal.length_squared());
            if count < 2 && weights.iter().all(|&weight| weight >= 0.0) {
                let (edge, face) = ([crossing[own][from], crossing[own][to]], crossing[1 - own]);
                found[count] = Piercing { edge, along, direction, face, weights, normal, point };
                count += 1;
            }
        }
    }
    (count == 2).then_some(found)
}

/// The heights of `corners` over the plane of `face`, and its normal, if they lie on both sides.
#[inline]
fn heights_across(corners: [Vec3; 3], [a, b, c]: [Vec3; 3]) -> Option<([f32; 3], Vec3)> {
    let normal = (b - a).cross(c - a);
    let heights = corners.map(|corner| normal.dot(corner - a));
    let [x, y, z] = heights;
    // Triangles in one plane, give or take rounding, do not cross.
    let noise = 1e-8 * normal.length_squared() * (b - a).length_squared();
    (x.min(y).min(z) * x.max(y).max(z) < -noise).then_some((heights, normal))
}

/// Moves each particle at a crossing by up to `stride`, and gives it no speed.
/// `pulls` is zero before and after.
pub(super) fn untangle(
    crossings: &[Crossing],
    (points, previous): (&mut [Point], &mut [Point]),
    pulls: &mut [Vec3],
    stride: f32,
) {
    for ends in crossings.iter().filter_map(|&crossing| piercings(crossing, points)) {
        let line = (ends[1].point - ends[0].point).normalize_or_zero();
        add_pull(&ends[0], line, pulls);
        add_pull(&ends[1], -line, pulls);
    }
    for &particle in crossings.as_flattened().as_flattened() {
        let pull = std::mem::take(&mut pulls[particle as usize]);
        let point = &mut points[particle as usize];
        if point.inverse_mass > 0.0 && pull.is_finite() {
            let way = pull * (stride / (pull.length_squared() + 1.0).sqrt());
            point.position += way;
            previous[particle as usize].position += way;
        }
    }
}

/// `line` leads from the piercing along the crossing; the pull slides the piercing that way.
fn add_pull(piercing: &Piercing, line: Vec3, pulls: &mut [Vec3]) {
    let normal = piercing.normal.normalize_or_zero();
    let direction = piercing.direction.normalize_or_zero();
    let steepness = direction.dot(normal);
    let pull =
        line - normal * (direction.dot(line) / steepness.abs().max(0.05).copysign(steepness));
    pulls[piercing.edge[0] as usize] += pull * (1.0 - piercing.along);
    pulls[piercing.edge[1] as usize] += pull * piercing.along;
    for (corner, weight) in piercing.face.into_iter().zip(piercing.weights) {
        pulls[corner as usize] -= pull * weight;
    }
}
