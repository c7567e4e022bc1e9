//! What tells a thing that was built from cloth that hangs: creases and corners.

use super::faces::Faces;
use crate::spatial::KeyTable;
use std::f64::consts::TAU;

/// A shell has corners if the angles at its inner vertices fall this far short of full turns, in
/// radians. A box's corner takes a quarter turn, and cloth that is bent or folded takes none.
const CORNERED: f64 = 1.0;
/// The cosine of the least angle, 35°, between faces that meet in a crease.
pub(super) const CREASE: f64 = 0.82;
/// The same for a hard edge, 70°, which is more than a cloak bends by over a shoulder.
pub(super) const HARD_EDGE: f64 = 0.34;

/// Whether a tenth of the triangles' corners lie where faces meet at less than `cosine`.
pub(super) fn has_creases(
    faces: &Faces<'_>,
    triangles: impl ExactSizeIterator<Item = [u32; 3]>,
    cosine: f64,
) -> bool {
    let corners = 3 * triangles.len();
    let (mut table, mut normals, mut count) = (KeyTable::new(corners), Vec::new(), 0);
    for triangle in triangles {
        let Some(normal) = faces.area_of(triangle).try_normalize() else { continue };
        for vertex in triangle {
            let (number, is_new) = table.insert([faces.weld[vertex as usize], 0, 0]);
            normals.extend(is_new.then_some(normal));
            count += usize::from(normals[number as usize].dot(normal) < cosine);
        }
    }
    10 * count >= corners
}

/// `outer` are the vertices on borders and cracks, which have no full turn to fall short of.
pub(super) fn has_corners(
    faces: &Faces<'_>,
    triangles: impl Iterator<Item = [u32; 3]>,
    outer: impl Iterator<Item = u32>,
) -> bool {
    let corners = triangles.flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
    let angles = corners.map(|[at, next, last]| {
        let [one, other] = [next, last].map(|it| faces.position(it) - faces.position(at));
        (at, libm::atan2(one.cross(other).length(), one.dot(other)))
    });
    let angles = angles.chain(outer.map(|vertex| (vertex, f64::INFINITY)));
    let mut angles: Vec<_> = angles.map(|(at, angle)| (faces.weld[at as usize], angle)).collect();
    angles.sort_by_cached_key(|angle| angle.0);
    let sums = angles.chunk_by(|a, b| a.0 == b.0).map(|it| it.iter().map(|it| it.1).sum::<f64>());
    sums.filter(|sum| sum.is_finite()).map(|sum| TAU - sum).sum::<f64>() >= CORNERED
}
