//! Fills a lone loop with one strip of triangles, which serves for most cross-sections.

use super::ring::Ring;
use glam::Vec2;

/// Takes points from the two ends of the loop in turn. It gives up at the first triangle that is
/// turned over or no higher than `noise`; if there is none, the strip covers just the loop.
pub(super) fn strip(ring: &Ring<'_>, places: &[Vec2], noise: f32) -> Option<Vec<[u32; 3]>> {
    let least_area = noise * ring.extent();
    let mut triangles = Vec::with_capacity(ring.points.len());
    let mut add = |triangle @ [a, b, c]: [u32; 3]| {
        let origin = places[b as usize];
        let (ahead, behind) = (places[c as usize] - origin, places[a as usize] - origin);
        let area = ahead.perp_dot(behind);
        triangles.push(triangle);
        // No side is longer than the loop is wide, which settles nearly all.
        (area > least_area || area > noise * (ahead.abs() + behind.abs()).max_element())
            .then_some(())
    };
    let mut rest = ring.points;
    while let [first, second, .., last] = *rest {
        add([last, first, second])?;
        rest = &rest[1..];
        if let [first, .., next_to_last, last] = *rest {
            add([next_to_last, last, first])?;
            rest = &rest[..rest.len() - 1];
        }
    }
    Some(triangles)
}
