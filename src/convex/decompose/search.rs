//! Finds the plane that takes the most air out of a part's hull.
//!
//! Planes across six axes are tried on the part's proxy, and the best is nudged and tilted.
//! Planes along sharp creases are tried too, since only they part a machined shape cleanly. The
//! best of each kind is really cut.

use super::notches::crease_planes;
use super::part::{Part, Splitter};
use super::proxy::{Proxy, Trial, UnitFrame};
use super::support::VolumeEstimator;
use crate::Result;
use crate::convex::span::natural_axes;
use crate::geometry::{Plane, rank};
use glam::{DVec3, Vec3};

/// The axes that halve a part best are also cut at these shares of their length.
const OFF_CENTER: [f64; 2] = [0.27, 0.73];
const OFF_CENTER_AXES: usize = 3;
/// The proxy is rough, so the second best kind of plane is really cut too, unless it seems worse
/// by this share of the air.
const DOUBT: f64 = 0.03;
/// What a cut pays for leaving all in one part, as a share of the air.
const UNEVENNESS: f64 = 0.2;

/// With less than this share of air in a hull, the proxy's error hides what a cut gains.
const LITTLE_AIR: f64 = 0.1;

/// The islands that the best cut leaves, or nothing if no plane parts it.
pub(super) fn best_cut(splitter: &mut Splitter<'_>, part: &Part) -> Result<Option<Vec<Part>>> {
    let fit = UnitFrame::around(&part.wrap.corners, splitter.sheet);
    let proxy = Proxy::of(&part.frame, fit);
    let mut search = PlaneSearch {
        proxy,
        estimator: &splitter.estimator,
        unevenness: UNEVENNESS * part.wrap.air(),
    };
    let across = search.across_axes()?;
    let creases = crease_planes(splitter, part)
        .into_iter()
        .filter_map(|plane| Some((search.rate(search.proxy.fit.trial_of(&plane))?.cost, plane)));
    let bar = across.map_or(f64::MAX, |best| best.0 + DOUBT * part.wrap.air());
    let crease = creases.filter(|it| it.0 < bar).min_by(|a, b| a.0.total_cmp(&b.0));

    let across =
        across.filter(|it| crease.is_none_or(|best| it.0 < best.0 + DOUBT * part.wrap.air()));
    let mut planes: Vec<_> = crease.into_iter().chain(across).map(|(_, plane)| plane).collect();
    // No one cut frees a window in a wall, but none does without passing through it.
    if let Some(concavity) =
        part.wrap.concavity.filter(|_| part.wrap.air() < LITTLE_AIR * part.wrap.volume)
    {
        let corners = &part.wrap.corners;
        let [along, ..] = natural_axes(corners.len(), |at| corners[at].as_dvec3());
        planes.truncate(crease.iter().len());
        for normal in DVec3::AXES.into_iter().chain([along]) {
            planes.push(Plane::through(concavity.point.as_dvec3(), normal)?);
        }
    }

    let (unevenness, mut best) = (search.unevenness, None);
    for plane in planes {
        let parts = splitter.cut(part, &plane)?;
        let volumes = || parts.iter().map(|part| part.wrap.rough_volume);
        let cost = cost(volumes().sum(), volumes().fold(0.0, f64::max), unevenness);
        let air: f64 = parts.iter().map(|part| part.wrap.air()).sum();
        if parts.len() > 1 && best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, parts));
            if air < 1e-4 * part.wrap.air() {
                break;
            }
        }
    }
    let Some((_, mut parts)) = best else { return Ok(None) };
    parts.iter_mut().try_for_each(|part| splitter.measure(&mut part.wrap))?;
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

struct PlaneSearch<'a> {
    proxy: Proxy,
    estimator: &'a VolumeEstimator,
    unevenness: f64,
}

impl PlaneSearch<'_> {
    fn rate(&mut self, trial: Trial) -> Option<Rated> {
        let outcome = self.proxy.try_plane(self.estimator, trial)?;
        let cost = cost(outcome.total, outcome.largest, self.unevenness);
        Some(Rated { trial, cost, pivot: outcome.pivot })
    }

    /// The most promising plane, with its cost. It starts across an axis of the part or the mesh.
    fn across_axes(&mut self) -> Result<Option<(f64, Plane)>> {
        let mut normals = Vec3::AXES.to_vec();
        for axis in DVec3::AXES {
            normals.push(self.proxy.fit.trial_of(&Plane::new(axis, 0.0)?).normal);
        }
        let halving = |normal| self.rate(self.proxy.across(normal, 0.5));
        let mut rated: Vec<_> = normals.into_iter().filter_map(halving).collect();
        rated.sort_by_cached_key(|it| rank(it.cost));
        for at in 0..rated.len().min(OFF_CENTER_AXES) {
            for share in OFF_CENTER {
                rated.extend(self.rate(self.proxy.across(rated[at].trial.normal, share)));
            }
        }
        let best = rated.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
        let best = best.map(|best| self.refine(best));
        best.map(|best| Ok((best.cost, self.proxy.fit.plane_of(best.trial)?))).transpose()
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
