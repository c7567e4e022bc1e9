//! Turns a shape's crossings into a hit.

use crate::pick::Hit;
use glam::DVec3;

/// A hit on a surface whose normal in the world has any length.
pub(super) fn hit_on(distance: f64, point: DVec3, normal: DVec3, is_back_face: bool) -> Hit {
    let normal = normal.normalize_or(DVec3::Y).as_vec3();
    let distance = distance + 0.0;
    Hit { distance, point, normal, smooth_normal: normal, is_back_face, ..Hit::default() }
}

/// Of where a line enters and leaves a solid, the first that a ray meets, and whether it leaves.
pub(super) fn first_ahead([enter, leave]: [f64; 2]) -> Option<(f64, bool)> {
    (enter <= leave && leave >= 0.0).then_some(if enter < 0.0 {
        (leave, true)
    } else {
        (enter, false)
    })
}
