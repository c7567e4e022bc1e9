//! Terrains as colliders.

use super::findings::{Findings, Probe, Touch};
use super::pose::Placement;
use super::sweep::Sweep;
use crate::cloth::points::Point;
use crate::geometry::Aabb;
use crate::pick::Terrain;

/// The box around the terrain and all that lies under it, and the number of its edits.
pub(super) fn bounds_and_version(terrain: &Terrain) -> (Aabb, u32) {
    let mut bounds = terrain.bounds();
    bounds.min.y -= bounds.diagonal();
    (bounds, terrain.revision() as u32)
}

pub(super) fn survey_terrain(
    terrain: &Terrain,
    place: &Placement,
    probe: &Probe,
    body: u32,
    found: &mut Findings,
) {
    let local = place.local_point(probe.start);
    if let Some(hit) = terrain.surface_at(local.x, local.z).filter(|hit| hit.point.y > local.y) {
        let normal = (place.linear.inverse().transpose() * hit.normal).normalize_or_zero();
        let rise = place.linear.y_axis * (hit.point.y - local.y) as f32;
        let (range, motion) = (-normal.dot(rise).abs(), place.motion_at(probe.start));
        found.offer(Touch { normal, point: rise, range, motion, body }, probe.thickness);
        found.clear = 0.0;
        return;
    }
    let mut sweep = Sweep::new(probe, place, false, body, found);
    let around = Aabb { min: sweep.center(), max: sweep.center() }.grown(sweep.local_radius());
    terrain.for_each_in_box(&around, |_, [a, b, c]| {
        let point = |position| Point { position, inverse_mass: 0.0 };
        sweep.push(&[point(a), point(b), point(c)], &[[0, 1, 2]]);
    });
    sweep.finish();
}
