//! Divides a stroke into passes, and finds the plane that each cuts in.
//!
//! A pass lasts from when the edge enters the surface until it is out of it again. A flat stroke
//! is one pass, and so are passes that follow each other in one plane.

use super::contacts::{Step, steps_in_contact};
use super::sweep::{Frame, Sweep};
use super::timeline::{Timeline, continued, step_length};
use crate::Result;
use crate::geometry::{Blade, Facet, Plane};
use crate::slice::subject::Subject;
use glam::{DMat2, DVec2, DVec3, Vec3};

/// Two passes share a plane if both keep within this share of the mesh's diagonal from it, and if
/// their normals' product is at least the second number. Layers that were cut in planes a little
/// apart would hold each other together.
const COPLANAR: (f64, f64) = (2e-3, 0.9);
/// Keeps a plane that is fitted to one line of hits from turning about it.
const FIT_DAMPING: f64 = 1e-4;
/// The plane misses a twisted pass by a little, and so meets a sloping surface elsewhere. The
/// pass is drawn out at both ends by this many times that miss.
const OVERRUN: f64 = 4.0;

pub(super) struct Pass {
    pub(super) plane: Plane,
    pub(super) frame: Frame,
    pub(super) sweep: Sweep,
    /// What a twisted pass also covers of the things that it has entered.
    pub(super) overrun: Sweep,
    /// Its first step and its last.
    pub(super) steps: [u32; 2],
}

pub(super) fn passes(
    subject: &Subject<'_>,
    blade: &Blade,
    timeline: &Timeline,
) -> Result<Vec<Pass>> {
    let Some(Facet([origin, ..])) = blade.facets().next() else { return Ok(Vec::new()) };
    // The normals of a sawing motion oppose.
    let add = |sum: DVec3, normal: DVec3| sum + normal * 1f64.copysign(sum.dot(normal) + 0.0);
    let normal = blade.facets().map(|facet| facet.normal()).fold(DVec3::ZERO, add).normalize();
    let plane = Plane::new(normal, normal.dot(origin))?;
    let thickness = plane.thickness(&blade.bounds());
    let is_in_plane = |end: &Vec3| plane.signed_distance(end.as_dvec3()).abs() <= thickness;
    if blade.positions().as_flattened().iter().all(is_in_plane) {
        return Ok(vec![Pass::new(plane, timeline, &Vec::from_iter(0..timeline.now()), &[])]);
    }

    let steps = steps_in_contact(subject, timeline)?;
    let is_one_pass = |a: &Step, b: &Step| a.is_in_contact[1] && b.is_in_contact[0];
    let slack = COPLANAR.0 * f64::from(subject.bounds.diagonal());
    let (mut groups, mut end) = (Vec::<(Plane, usize, usize)>::new(), 0);
    for run in steps.chunk_by(is_one_pass) {
        let (plane, start) = (fitted(run, timeline)?, end);
        end += run.len();
        if let Some((last, first, last_end)) = groups.last_mut()
            && last.normal().dot(plane.normal()).abs() >= COPLANAR.1
            && let shared = fitted(&steps[*first..end], timeline)?
            && miss(&shared, &steps[*first..end]) <= slack
        {
            (*last, *last_end) = (shared, end);
        } else {
            groups.push((plane, start, end));
        }
    }
    let pass = |(plane, start, end): (Plane, usize, usize)| {
        let steps = &steps[start..end];
        let (numbers, mut overruns) =
            (Vec::from_iter(steps.iter().map(|it| it.number)), Vec::new());
        let length = (OVERRUN * miss(&plane, steps)) as f32;
        for step in steps {
            let [from, to] = timeline.step(step.number);
            let share = length / step_length(from, to).max(1e-6 * length).max(f32::MIN_POSITIVE);
            let ways = [continued(to, from, share), continued(from, to, share)];
            let free = ways.into_iter().zip(step.is_in_contact).filter(|(_, is_in)| !is_in);
            overruns.extend(free.map(|(way, _)| (step.number, way)));
        }
        Pass::new(plane, timeline, &numbers, &overruns)
    };
    Ok(groups.into_iter().map(pass).collect())
}

impl Pass {
    fn new(
        plane: Plane,
        timeline: &Timeline,
        steps: &[u32],
        overruns: &[(u32, [[Vec3; 2]; 2])],
    ) -> Self {
        let last = steps[steps.len() - 1];
        let [hilt, tip] = timeline.step(last)[1];
        let frame = Frame::new(plane.normal(), (tip - hilt).as_dvec3());
        Self {
            plane,
            frame,
            sweep: Sweep::new(&frame, steps.iter().map(|&step| (step, timeline.step(step)))),
            overrun: Sweep::new(&frame, overruns.iter().copied()),
            steps: [steps[0], last],
        }
    }
}

fn hits(steps: &[Step]) -> impl Iterator<Item = DVec3> + Clone {
    steps.iter().flat_map(|step| step.hits.iter().copied())
}

/// How far from a plane some steps meet the surface.
fn miss(plane: &Plane, steps: &[Step]) -> f64 {
    hits(steps).map(|hit| plane.signed_distance(hit).abs()).fold(0.0, f64::max)
}

/// The plane of least squares through where some steps meet the surface.
fn fitted(steps: &[Step], timeline: &Timeline) -> Result<Plane> {
    // A pass that has only just begun has its direction from the way that the blade came.
    let lead_in = timeline.lead_in(steps[0].number, steps[steps.len() - 1].number);
    let facets =
        lead_in.map(|step| timeline.step(step)).flat_map(|[from, to]| Facet::between(from, to));
    // A shaking hand cancels in the sum of the normals. So does the way back out of a graze,
    // which is why the sum is taken where it is largest.
    let (mut sum, mut swept) = (facets.map(|facet| facet.normal()).sum::<DVec3>(), DVec3::ZERO);
    for step in steps {
        sum += step.normal();
        swept = if sum.length_squared() > swept.length_squared() { sum } else { swept };
    }
    let normal = swept.normalize_or(DVec3::Y);
    let frame = Frame::new(normal, DVec3::X);
    let middle = hits(steps).sum::<DVec3>() / hits(steps).count() as f64;
    let (mut spread, mut rise) = (DMat2::ZERO, DVec2::ZERO);
    for offset in hits(steps).map(|hit| hit - middle) {
        let place = frame.flatten(offset);
        spread += DMat2::from_cols(place * place.x, place * place.y);
        rise += place * normal.dot(offset);
    }
    spread += DMat2::IDENTITY * (FIT_DAMPING * (spread.x_axis.x + spread.y_axis.y));
    let slope = if spread.determinant() > 0.0 { spread.inverse() * rise } else { DVec2::ZERO };
    // A scratch on a wall has all its hits in the wall's own plane, which is no cut's.
    let slope = if slope.length() <= 1.0 { slope } else { DVec2::ZERO };
    Plane::through(middle, normal - frame.raise(slope))
}
