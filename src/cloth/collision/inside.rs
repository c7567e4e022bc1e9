//! Finds the way out of a collider's mesh.
//!
//! Each of six rays takes the winding number of [`crate::spatial::inside`]. A mesh that deforms
//! opens gaps in every frame, which no lid made beforehand covers, so the rays vote.

use crate::geometry::Aabb;
use crate::spatial::inside::crossing;
use glam::Vec3;

/// Triangles that can be searched by a box.
pub(super) trait TriangleSearch {
    /// Visits at least the triangles that meet a box of the collider's space.
    fn for_each_in(&self, region: &Aabb, visit: impl FnMut([Vec3; 3]));
}

/// Crossings past these, along one ray, are counted but not placed.
const MAX_CROSSINGS: usize = 32;

/// The shortest straight way out of all shells, if at most `misses` rays find the point outside.
pub(super) fn way_out(mesh: &impl TriangleSearch, point: Vec3, misses: u32) -> Option<Vec3> {
    let (mut shortest, mut outside) = (None::<Vec3>, 0);
    for axis in 0..3 {
        for sign in [1.0, -1.0] {
            match depth_along(mesh, point, axis, sign) {
                Some(depth) if shortest.is_none_or(|way| depth < way.length()) => {
                    shortest = Some(Vec3::AXES[axis] * sign * depth);
                }
                Some(_) => {}
                None if outside == misses => return None,
                None => outside += 1,
            }
        }
    }
    shortest
}

/// How far the ray runs before it is outside, unless it starts there.
fn depth_along(mesh: &impl TriangleSearch, point: Vec3, axis: usize, sign: f32) -> Option<f32> {
    let mut ray = Aabb { min: point, max: point };
    (if sign > 0.0 { &mut ray.max } else { &mut ray.min })[axis] = sign * 1e30;
    let (mut crossings, mut count, mut winding) = ([(0.0, 0); MAX_CROSSINGS], 0, 0);
    mesh.for_each_in(&ray, |corners| {
        let hit = crossing(corners, point.as_dvec3(), axis).map(|it| (it.offset as f32, it.facing));
        if let Some((offset, turn)) = hit.filter(|hit| hit.0 * sign > 0.0) {
            winding += turn * sign as i32;
            crossings[count.min(MAX_CROSSINGS - 1)] = (offset * sign, turn * sign as i32);
            count += 1;
        }
    });
    if winding <= 0 {
        return None;
    }
    let crossings = &mut crossings[..count.min(MAX_CROSSINGS)];
    crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let last = crossings.iter().find(|(_, turn)| {
        winding -= turn;
        winding <= 0
    });
    last.or(crossings.last()).map(|&(depth, _)| depth)
}
