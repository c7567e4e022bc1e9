//! The lines along which a pass has broken the surface without cutting through.

use super::choose::Choice;
use super::cross_sections::CrossSections;
use super::sweep::Sweep;
use crate::Result;
use crate::memory::{try_filled, try_grow};
use crate::slice::result::CutLoop;
use glam::Vec3;

const NONE: u32 = u32::MAX;

/// What the blade has covered of one triangle's edge in the plane.
#[derive(Clone, Copy)]
struct Segment {
    positions: [Vec3; 2],
    /// The cross-sections' points at its ends, or [`NONE`] where the blade stopped.
    points: [u32; 2],
}

pub(super) fn wounds(
    sections: &CrossSections,
    sweep: &Sweep,
    choice: &Choice,
) -> Result<Vec<CutLoop>> {
    let is_wounded = |at: usize| {
        !choice.is_cut[at]
            && sections.all[at].is_through
            && sweep.may_reach(sections.all[at].extent)
    };
    let is_wounded: Vec<bool> = (0..sections.all.len()).map(is_wounded).collect();
    let (mut segments, mut stretches) = (Vec::new(), Vec::new());
    for meeting in sections.meetings.iter().filter(|it| it.is_drawn && it.ends[0] != it.ends[1]) {
        if !is_wounded[sections.section_of(meeting)] {
            continue;
        }
        let ends = meeting.ends;
        if ends.iter().all(|&point| choice.is_covered[point as usize]) {
            stretches.clear();
            stretches.push([0.0, 1.0]);
        } else {
            sweep.clip(sections.places(ends), &mut stretches);
        }
        let [from, to] = ends.map(|point| sections.points[point as usize].position.as_dvec3());
        try_grow(&mut segments, stretches.len())?;
        segments.extend(stretches.iter().map(|&stretch| Segment {
            positions: stretch.map(|along| from.lerp(to, along).as_vec3()),
            points: [0, 1].map(|end| if stretch[end] == end as f64 { ends[end] } else { NONE }),
        }));
    }
    chain(&segments, sections.points.len())
}

/// Joins segments end to start. Lines that have a start come first, so the rest are closed.
fn chain(segments: &[Segment], point_count: usize) -> Result<Vec<CutLoop>> {
    let (mut leaving, mut is_reached) =
        (try_filled(NONE, point_count)?, try_filled(false, point_count)?);
    for (&Segment { points: [from, to], .. }, number) in segments.iter().zip(0..) {
        leaving.get_mut(from as usize).into_iter().for_each(|first| *first = number);
        is_reached.get_mut(to as usize).into_iter().for_each(|is| *is = true);
    }
    let is_start = |at: &usize| is_reached.get(segments[*at].points[0] as usize) != Some(&true);
    let (mut is_used, mut lines) = (try_filled(false, segments.len())?, Vec::new());
    for first in (0..segments.len()).filter(is_start).chain(0..segments.len()) {
        if is_used[first] {
            continue;
        }
        let (mut points, mut at) = (vec![segments[first].positions[0]], first);
        while is_used.get(at) == Some(&false) {
            is_used[at] = true;
            points.push(segments[at].positions[1]);
            at = *leaving.get(segments[at].points[1] as usize).unwrap_or(&NONE) as usize;
        }
        points.truncate(points.len() - usize::from(at == first));
        try_grow(&mut lines, 1)?;
        lines.push(CutLoop { points, is_closed: at == first });
    }
    Ok(lines)
}
