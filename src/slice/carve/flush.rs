//! Moves a tool's faces clear of the mesh's that they lie in.
//!
//! Rounding leaves such a pair a little apart or tilted, which would give a film over a doorway or a
//! dent under a tool that only rests there. So the tool's face steps off, into the air.

use super::cutter::{Cutter, box_walls};
use crate::convex::clip_polygon;
use crate::geometry::{Aabb, Plane};
use crate::spatial::closest::area_normal;
use glam::{DVec3, Vec3};

/// Faces are worth a closer look if the cosine between them is above this.
const PARALLEL: f64 = 0.999;
/// Faces that meet at a point pull it in turn. At right angles one round would do.
const ROUNDS: usize = 4;

/// A face that has moved.
pub(super) struct Step {
    /// Where it was.
    pub(super) plane: Plane,
    /// How far along that plane's normal it went.
    pub(super) length: f64,
    pub(super) bounds: Aabb,
}

/// `near` are the mesh's triangles around the tool. A face within `slack` of one of them moves by
/// twice that.
pub(super) fn step_clear(cutter: &mut Cutter, near: &[[Vec3; 3]], slack: f64) -> Vec<Step> {
    let Cutter { tool, walls } = cutter;
    let (mut steps, mut pulls, mut first) = (Vec::new(), Vec::new(), 0);
    let boxes: Vec<_> = near.iter().map(|&it| Aabb::of_triangle(it)).collect();
    for run in tool.walls.chunk_by(|a, b| a == b) {
        let (plane, triangles) =
            (walls[run[0] as usize].plane, &tool.triangles[first..][..run.len()]);
        first += run.len();
        let own = || triangles.iter().map(|it| it.map(|point| tool.points[point as usize]));
        let bounds = own().flatten().fold(Aabb::EMPTY, |all, it| all.including(it.as_vec3()));
        let (bounds, mut step) = (bounds.grown(4.0 * slack as f32), None);
        for (corners, _) in near.iter().zip(&boxes).filter(|it| it.1.overlaps(&bounds)) {
            let other = corners.map(Vec3::as_dvec3);
            let normal = area_normal(other);
            if normal.dot(plane.normal()).abs() <= PARALLEL * normal.length() {
                continue;
            }
            // Only the part by the tool's face tells, since either may tilt away beyond the other.
            let (mut part, mut spare) = (other.to_vec(), Vec::new());
            for wall in box_walls(bounds.min.as_dvec3(), bounds.max.as_dvec3()) {
                clip_polygon(&mut part, &mut spare, |it| wall.plane.signed_distance(it));
            }
            if !part.is_empty() && part.iter().all(|&it| plane.signed_distance(it).abs() <= slack) {
                // Where both face the same way, the air is outside the tool.
                let is_within = normal.dot(plane.normal()) > 0.0
                    && own().any(|it| overlap(it, other, normal, slack));
                step = step.max(Some(is_within));
            }
        }
        if let Some(is_outward) = step {
            let direction = if is_outward { plane.normal() } else { -plane.normal() };
            steps.push(Step { plane, length: if is_outward { 2.0 } else { -2.0 } * slack, bounds });
            pulls.extend(triangles.iter().flatten().map(|&point| (point, direction)));
        }
    }
    pulls.sort_by_cached_key(|pull| pull.0);
    for pulls in pulls.chunk_by(|a, b| a.0 == b.0) {
        let mut shift = DVec3::ZERO;
        for (_, direction) in pulls.iter().cycle().take(ROUNDS * pulls.len()) {
            shift += direction * (2.0 * slack - shift.dot(*direction)).max(0.0);
        }
        tool.points[pulls[0].0 as usize] += shift;
    }
    steps
}

/// Whether two triangles that lie in one plane and turn about `normal` overlap by more than `slack`.
fn overlap(one: [DVec3; 3], other: [DVec3; 3], normal: DVec3, slack: f64) -> bool {
    let parts = |own: [DVec3; 3], other: [DVec3; 3]| {
        (0..3).any(|edge| {
            let inward = normal.cross(own[(edge + 1) % 3] - own[edge]).normalize_or_zero();
            other.iter().all(|&corner| (corner - own[edge]).dot(inward) <= slack)
        })
    };
    !parts(one, other) && !parts(other, one)
}
