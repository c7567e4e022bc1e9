//! Measures how far a fan of triangles moves when its middle goes to a point of its rim.

use glam::{DVec3, Vec3Swizzles};

/// A new triangle is at least this high for its length, so that physics gets no slivers.
const MIN_ASPECT: f64 = 1e-4;
const SLACK: f64 = 1e-6;

fn cross(a: DVec3, b: DVec3) -> f64 {
    a.xy().perp_dot(b.xy())
}

/// The widest gap between the fan around the origin and the fan from `rim[0]`, or `None` if
/// either folds over. Unless the rim is a ring, the origin lies between its ends.
pub(super) fn widest(rim: &mut [DVec3], is_ring: bool) -> Option<f64> {
    let count = rim.len();
    let wedges = (0..count - usize::from(!is_ring)).map(|at| (at, (at + 1) % count));
    let normal =
        wedges.clone().map(|(a, b)| rim[a].cross(rim[b])).sum::<DVec3>().try_normalize()?;
    let across = normal.any_orthonormal_vector();
    let axes = [across, normal.cross(across), normal];
    rim.iter_mut().for_each(|point| *point = axes.map(|axis| axis.dot(*point)).into());

    let mut half_turns = 0;
    for (a, b) in wedges.map(|(a, b)| (rim[a], rim[b])) {
        half_turns += u32::from((a.y < 0.0) != (b.y < 0.0));
        if half_turns > 2 || cross(a, b) < -SLACK * (a.length_squared() * b.length_squared()).sqrt()
        {
            return None;
        }
    }
    Some(gap_at_origin(rim)?.max(gap_at_crossings(rim)))
}

/// Also refuses a new triangle that is thin or faces the other way.
fn gap_at_origin(rim: &[DVec3]) -> Option<f64> {
    let mut gap = None;
    for edge in rim[1..].windows(2) {
        let (a, b, c) = (rim[0], edge[0], edge[1]);
        let shares = DVec3::new(cross(b, c), cross(c, a), cross(a, b));
        let area = shares.element_sum();
        let longest_squared =
            a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        if area <= MIN_ASPECT * longest_squared {
            return None;
        }
        if shares.min_element() >= -SLACK * area {
            let height = shares.dot(DVec3::new(a.z, b.z, c.z)) / area;
            gap = Some(height.abs().max(gap.unwrap_or(0.0)));
        }
    }
    gap
}

/// Both surfaces are flat between the places where an old edge crosses a new one.
fn gap_at_crossings(rim: &[DVec3]) -> f64 {
    let (start, mut gap) = (rim[0], 0.0f64);
    for diagonal in rim[2..rim.len() - 1].iter().map(|&end| end - start) {
        for &spoke in &rim[1..] {
            let [old, new] = [cross(start, diagonal), cross(start, spoke)]
                .map(|part| part / cross(spoke, diagonal));
            if [old, new].iter().all(|share| (-SLACK..=1.0 + SLACK).contains(share)) {
                gap = gap.max((spoke.z * old - start.z - diagonal.z * new).abs());
            }
        }
    }
    gap
}
