//! Decides whether a point is inside a mesh that may be open, or made of overlapping shells.
//!
//! Along a ray, each triangle that the ray leaves through counts one, and each that it enters
//! through minus one. Six rays vote, so a hole in one direction changes nothing.

use super::triangles::View;
use crate::geometry::Aabb;
use glam::{DVec2, Vec3};

/// Crossings past these, along one ray, are counted but not placed.
const MAX_CROSSINGS: usize = 32;

/// The shortest straight way out of all shells, if at most `misses` rays find the point outside.
pub(super) fn way_out(mesh: &View, point: Vec3, misses: u32) -> Option<Vec3> {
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
fn depth_along(mesh: &View, point: Vec3, axis: usize, sign: f32) -> Option<f32> {
    let mut ray = Aabb { min: point, max: point };
    (if sign > 0.0 { &mut ray.max } else { &mut ray.min })[axis] = sign * 1e30;
    let (mut crossings, mut count, mut winding) = ([(0.0, 0); MAX_CROSSINGS], 0, 0);
    mesh.for_each_in(&ray, |corners| {
        if let Some((offset, turn)) = cross(corners, point, axis).filter(|hit| hit.0 * sign > 0.0) {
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

/// Where the line through `point` along `axis` meets the triangle, and the sign of the
/// triangle's normal along it.
fn cross(corners: [Vec3; 3], point: Vec3, axis: usize) -> Option<(f32, i32)> {
    let offsets = corners.map(|corner| corner.as_dvec3() - point.as_dvec3());
    let flat = offsets.map(|offset| DVec2::new(offset[(axis + 1) % 3], offset[(axis + 2) % 3]));
    // A line through an edge passes it on one side, the same for both of its triangles.
    let side = |a: DVec2, b: DVec2| {
        let area = a.perp_dot(b);
        (area, if area == 0.0 { (a.y, b.x) > (b.y, a.x) } else { area > 0.0 })
    };
    let [a, b, c] = [side(flat[1], flat[2]), side(flat[2], flat[0]), side(flat[0], flat[1])];
    let area = a.0 + b.0 + c.0;
    (a.1 == b.1 && b.1 == c.1 && area != 0.0).then(|| {
        let offset =
            (offsets[0][axis] * a.0 + offsets[1][axis] * b.0 + offsets[2][axis] * c.0) / area;
        (offset as f32, if a.1 { 1 } else { -1 })
    })
}
