//! Whether two convex shapes touch.
//!
//! Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex
//! Objects in Three-Dimensional Space" (1988).

use super::closest::{area_normal, blend, closest_weights};
use glam::DVec3;

/// Shapes touch if their gap is within this share of their size.
const TOUCH: f64 = 1e-12;
/// Round shapes that all but touch are only ever approached, and count as touching after these.
const MAX_STEPS: usize = 100;

/// `farthest` gives the point of the shapes' difference that lies farthest in a direction.
pub(crate) fn touch(farthest: impl Fn(DVec3) -> DVec3) -> bool {
    let mut nearest = farthest(DVec3::X);
    let (mut simplex, mut size) = ([nearest; 3], nearest.length());
    for _ in 0..MAX_STEPS {
        let gap = nearest.length();
        if gap <= TOUCH * size {
            return true;
        }
        let next = farthest(-nearest / gap);
        size = size.max(next.length());
        if next.dot(nearest) > TOUCH * size * gap {
            return false;
        }
        let [a, b, c] = simplex;
        let volumes = [[next, a, b], [next, b, c], [next, c, a], [a, c, b]]
            .map(|it| area_normal(it).dot(it[0]));
        if volumes.iter().all(|&it| it > 0.0) || volumes.iter().all(|&it| it < 0.0) {
            return true;
        }
        // The new point is in the nearest face. A corner that does not count becomes a copy of it.
        let mut least = f64::INFINITY;
        for face in [[next, a, b], [next, b, c], [next, c, a]] {
            let weights = closest_weights(DVec3::ZERO, face);
            let point = blend(face, weights);
            if point.length_squared() < least {
                (least, nearest) = (point.length_squared(), point);
                simplex = [0, 1, 2].map(|at| if weights[at] > 0.0 { face[at] } else { next });
            }
        }
        if least >= gap * gap {
            // Rounding has stopped it, at about the square root of the precision.
            return gap <= 1e-7 * size;
        }
    }
    true
}
