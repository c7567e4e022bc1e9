//! Lays points of a plane out in two dimensions.

use glam::{DVec2, DVec3, Vec2};

/// Where offsets lie in the plane that has `normal`.
pub(crate) fn places_in(normal: DVec3, offsets: impl Iterator<Item = DVec3>) -> Vec<Vec2> {
    // Art is full of edges along the axes. An odd angle keeps them from tying in the sweep.
    let [across, up] = axes_in(normal, DVec2::new(0.936, 0.352));
    offsets.map(|offset| Vec2::new(offset.dot(across) as f32, offset.dot(up) as f32)).collect()
}

/// Two unit axes that make a right-handed frame with `normal`, turned by the angle whose cosine
/// and sine are `turn`. Unturned, the second is as near to Y as it can be, or else to -Z.
pub(crate) fn axes_in(normal: DVec3, turn: DVec2) -> [DVec3; 2] {
    let upward = if normal.y.abs() < 0.999 { DVec3::Y } else { DVec3::NEG_Z };
    let across = upward.cross(normal).normalize();
    let up = normal.cross(across);
    [across * turn.x + up * turn.y, up * turn.x - across * turn.y]
}
