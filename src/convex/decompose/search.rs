//! Finds the plane that takes the most air out of a part's hull.
//!
//! Planes across six axes are tried on the part's sketch, and the best is nudged and tilted.
//! Planes along sharp creases are tried too, since only they part a machined shape cleanly. The
//! best of each kind is really cut.

use super::part::{Carver, Part};
use super::sketch::{Fit, Sketch, Trial};
use super::support::Gauge;
use crate::Result;
use crate::geometry::Plane;
use glam::{DVec3, Vec3};

/// How many of the sharpest and longest creases are tried.
const CREASES: usize = 4;
/// The cosine of the least bend that makes a crease.
const SHARP: f64 = 0.9;
/// The sketch is rough, so a crease is really cut if it seems worse by this share of the air.
const DOUBT: f64 = 0.1;
/// What a cut pays for leaving all in one part, as a share of the air.
const UNEVENNESS: f64 = 0.2;

/// The islands that the best cut leaves, or nothing if no plane parts it.
pub(super) fn best_cut(carver: &mut Carver<'_>, part: &Part) -> Result<Option<Vec<Part>>> {
    let fit = Fit::around(&part.wrap.corners, carver.sheet);
    let sketch = Sketch::of(&part.frame, fit);
    let mut search = Search { sketch, gauge: &carver.gauge, unevenness: UNEVENNESS * part.air() };
    let across = search.across_axes()?;
    let creases = crease_planes(carver, part)
        .into_iter()
        .filter_map(|plane| Some((search.rate(search.sketch.fit.trial_of(&plane))?.cost, plane)));
    let bar = across.map_or(f64::MAX, |best| best.0 + DOUBT * part.air());
    let crease = creases.filter(|it| it.0 < bar).min_by(|a, b| a.0.total_cmp(&b.0));

    let (unevenness, mut best) = (search.unevenness, None);
    for (_, plane) in crease.into_iter().chain(across) {
        let parts = carver.cut(&part.frame, &plane)?;
        let volumes = || parts.iter().map(|part| part.wrap.rough_volume);
        let cost = cost(volumes().sum(), volumes().fold(0.0, f64::max), unevenness);
        let air: f64 = parts.iter().map(Part::air).sum();
        if parts.len() > 1 && best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, parts));
            if air < 1e-4 * part.air() {
                break;
            }
        }
    }
    let Some((_, mut parts)) = best else { return Ok(None) };
    parts.iter_mut().try_for_each(|part| carver.apply_caps(&mut part.wrap))?;
    Ok(Some(parts))
}

/// Where no one cut gains much, as on a cup, an even one gains the most later.
fn cost(total: f64, largest: f64, unevenness: f64) -> f64 {
    total + unevenness * largest / total.max(f64::MIN_POSITIVE)
}

#[derive(Clone, Copy)]
struct Rated {
    trial: Trial,
    cost: f64,
    pivot: Vec3,
}

struct Search<'a> {
    sketch: Sketch,
    gauge: &'a Gauge,
    unevenness: f64,
}

impl Search<'_> {
    fn rate(&mut self, trial: Trial) -> Option<Rated> {
        let outcome = self.sketch.try_plane(self.gauge, trial)?;
        let cost = cost(outcome.total, outcome.largest, self.unevenness);
        Some(Rated { trial, cost, pivot: outcome.pivot })
    }

    /// The most promising plane, with its cost. It starts across an axis of the part or the mesh.
    fn across_axes(&mut self) -> Result<Option<(f64, Plane)>> {
        let mut normals = Vec3::AXES.to_vec();
        for axis in DVec3::AXES {
            normals.push(self.sketch.fit.trial_of(&Plane::new(axis, 0.0)?).normal);
        }
        let across = |&normal: &Vec3| self.sketch.across(normal, [0.5, 0.27, 0.73]);
        let trials: Vec<_> = normals.iter().flat_map(across).collect();
        let rated = trials.into_iter().filter_map(|trial| self.rate(trial));
        let best = rated.min_by(|a, b| a.cost.total_cmp(&b.cost)).map(|best| self.refine(best));
        best.map(|best| Ok((best.cost, self.sketch.fit.plane_of(best.trial)?))).transpose()
    }

    /// Moves the plane, and tilts it about the middle of its cut, in ever smaller steps.
    fn refine(&mut self, mut best: Rated) -> Rated {
        for step in [0.12, 0.06, 0.03] {
            let (across, up) = best.trial.normal.any_orthonormal_pair();
            for (shift, tilt) in [(step, Vec3::ZERO), (0.0, across), (0.0, up)] {
                for way in [1.0, -1.0] {
                    let Rated { trial: Trial { normal, level }, pivot, .. } = best;
                    let pivot = pivot + normal * (level - normal.dot(pivot) + shift * way);
                    let normal = (normal + tilt * (3.0 * step * way)).normalize();
                    let rated = self.rate(Trial { normal, level: normal.dot(pivot) });
                    if let Some(better) = rated.filter(|rated| rated.cost < best.cost) {
                        best = better;
                        break;
                    }
                }
            }
        }
        best
    }
}

/// For each of the main creases, the planes of its two faces and the one between them.
fn crease_planes(carver: &Carver<'_>, part: &Part) -> Vec<Plane> {
    let mut creases = Vec::new();
    for edge in &part.frame.edges {
        let normal = |side: usize| carver.normals.get(edge.faces[side] as usize);
        let (Some(&left), Some(&right)) = (normal(0), normal(1)) else { continue };
        let cosine = f64::from(left.dot(right));
        if cosine < SHARP {
            let [from, to] = edge.ends.map(|end| part.frame.position(end));
            let bend = left.cross(right).as_dvec3().dot(to - from) * carver.outward;
            if bend < 0.0 || (bend > 0.0 && carver.clipper.faces.is_sheet(edge.faces[0])) {
                creases.push(((1.0 - cosine) * from.distance(to), from, edge.faces));
            }
        }
    }
    creases.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut planes: Vec<Plane> = Vec::new();
    for (_, point, faces) in creases.into_iter().take(CREASES) {
        let [left, right] = faces.map(|face| {
            let [a, b, c] = carver.clipper.faces.triangle(carver.mesh, face).map(Vec3::as_dvec3);
            (b - a).cross(c - a).normalize()
        });
        for plane in [left, right, left - right].map(|normal| Plane::through(point, normal)) {
            let is_new = |plane: &Plane| {
                planes.iter().all(|known| {
                    known.normal().dot(plane.normal()).abs() < 0.9999
                        || known.signed_distance(point).abs() > carver.sheet
                })
            };
            let new = plane.ok().filter(is_new);
            planes.extend(new);
        }
    }
    planes
}
