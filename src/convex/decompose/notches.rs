//! Finds a part's notches: the edges at which it is not convex.
//!
//! Cutting along a notch's face removes the notch and makes no new one. So walls, stairs and
//! furniture, whose notches lie in few planes, fall into exactly convex parts in as few cuts.

use super::part::{Part, Splitter};
use crate::geometry::{Plane, rank};
use glam::{DVec3, Vec3};

/// The cosine of the least bend that is more than the noise in two normals: about a degree.
const BENT: f64 = 0.9998;
/// The cosine of the least bend that makes a crease.
const SHARP: f64 = 0.9;
/// How many of the sharpest and longest creases are tried.
const CREASES: usize = 3;
/// The cosine of the angle within which two planes are parallel.
const PARALLEL: f64 = 0.9999;

struct Notch {
    ends: [DVec3; 2],
    faces: [u32; 2],
    /// Of the angle between the faces' normals.
    cosine: f64,
}

impl Notch {
    fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    fn normals(&self, splitter: &Splitter<'_>) -> [DVec3; 2] {
        self.faces.map(|face| {
            let [a, b, c] =
                splitter.clipper.faces.triangle(splitter.mesh, face).map(Vec3::as_dvec3);
            (b - a).cross(c - a).normalize_or_zero()
        })
    }
}

/// Those whose cosine is below `most`. A sheet is bent whichever way it folds.
fn notches<'a>(
    splitter: &'a Splitter<'_>,
    part: &'a Part,
    most: f64,
) -> impl Iterator<Item = Notch> {
    part.frame.edges.iter().filter_map(move |edge| {
        let normal = |side: usize| splitter.normals.get(edge.faces[side] as usize).copied();
        let (left, right) = (normal(0)?, normal(1)?);
        let cosine = Some(f64::from(left.dot(right))).filter(|&cosine| cosine < most)?;
        let ends = edge.ends.map(|end| part.frame.position(end));
        let bend = left.cross(right).as_dvec3().dot(ends[1] - ends[0]);
        let is_notch = bend < 0.0 || (bend > 0.0 && splitter.clipper.faces.is_sheet(edge.faces[0]));
        is_notch.then_some(Notch { ends, faces: edge.faces, cosine })
    })
}

fn is_same(known: &Plane, normal: DVec3, point: DVec3, gap: f64) -> bool {
    known.normal().dot(normal).abs() >= PARALLEL && known.signed_distance(point).abs() <= gap
}

/// The planes of the notches' faces, that with the greatest length of notches first. Gives
/// nothing if there are more than `most`.
pub(super) fn notch_planes(
    splitter: &Splitter<'_>,
    part: &Part,
    most: usize,
) -> Option<Vec<Plane>> {
    let mut planes: Vec<(Plane, f64)> = Vec::new();
    for notch in notches(splitter, part, BENT) {
        let point = notch.ends[0];
        for normal in notch.normals(splitter) {
            match planes.iter_mut().find(|it| is_same(&it.0, normal, point, splitter.rounding)) {
                Some((_, length)) => *length += notch.length(),
                None => planes.extend(Plane::through(point, normal).map(|it| (it, notch.length()))),
            }
        }
        if planes.len() > most {
            return None;
        }
    }
    planes.sort_by_cached_key(|it| !rank(it.1));
    Some(planes.into_iter().map(|(plane, _)| plane).collect())
}

/// For each of the main creases, the planes of its two faces and the one between them.
pub(super) fn crease_planes(splitter: &Splitter<'_>, part: &Part) -> Vec<Plane> {
    let rated = |notch: Notch| ((1.0 - notch.cosine) * notch.length(), notch);
    let mut creases: Vec<_> = notches(splitter, part, SHARP).map(rated).collect();
    creases.sort_by_cached_key(|it| !rank(it.0));
    let mut planes: Vec<Plane> = Vec::new();
    for (_, crease) in creases.into_iter().take(CREASES) {
        let ([left, right], point) = (crease.normals(splitter), crease.ends[0]);
        for normal in [left, right, (left - right).normalize_or_zero()] {
            if !planes.iter().any(|known| is_same(known, normal, point, splitter.sheet)) {
                planes.extend(Plane::through(point, normal));
            }
        }
    }
    planes
}
