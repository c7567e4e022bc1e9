//! Chooses the cross-sections that a pass cuts: those that it has passed right through, once the
//! blade is done with what lies next to them.

use super::cross_sections::CrossSections;
use super::passes::Pass;
use super::sweep::Sweep;
use super::timeline::Timeline;
use crate::Result;
use crate::memory::{try_collect, try_filled};
use glam::DVec2;

/// What a pass has done to a cross-section.
#[derive(Clone, Copy)]
struct Progress {
    /// The first step that covers one of its points.
    entered: u32,
    /// The step that covers the last of them.
    left: u32,
}

const NEVER: u32 = u32::MAX;

pub(super) struct Choice {
    /// For each cross-section.
    pub(super) is_cut: Vec<bool>,
    /// For each point.
    pub(super) is_covered: Vec<bool>,
    /// The latest position at which the blade was busy with nothing.
    pub(super) clear: u32,
}

/// `timeline` is given for the stroke's last pass, which alone can be unfinished. Cross-sections
/// within `gap` of each other count as overlapping.
pub(super) fn choose(
    sections: &CrossSections,
    pass: &Pass,
    timeline: Option<&Timeline>,
    gap: f64,
) -> Result<Choice> {
    let CrossSections { all, points, .. } = sections;
    let is_near = try_collect(all.len(), all.iter().map(|it| pass.sweep.may_reach(it.extent)))?;
    let mut progress = try_filled(Progress { entered: NEVER, left: 0 }, all.len())?;
    let mut is_covered = try_filled(false, points.len())?;
    for (point, is_covered) in points.iter().zip(&mut is_covered) {
        let own = &mut progress[point.section as usize];
        let step =
            is_near[point.section as usize].then(|| pass.sweep.step_over(point.place)).flatten();
        *is_covered = step.is_some();
        own.entered = own.entered.min(step.unwrap_or(NEVER));
        own.left =
            own.left.max(step.or_else(|| pass.overrun.step_over(point.place)).unwrap_or(NEVER));
    }
    progress.iter_mut().filter(|it| it.entered == NEVER).for_each(|it| it.left = NEVER);

    let clear = match timeline {
        Some(timeline) => last_clear(sections, pass, timeline, &progress, &is_covered, gap)?,
        None => NEVER,
    };
    let is_done = |at: usize| all[at].is_through && progress[at].left < clear;
    let mut is_cut = try_collect(all.len(), (0..all.len()).map(is_done))?;
    if is_cut.contains(&true) {
        let standing = || (0..all.len()).filter(|&at| progress[at].left == NEVER);
        if let Some(timeline) = timeline.filter(|it| pass.steps[1] + 1 == it.now()) {
            let edge = timeline.positions[timeline.now() as usize];
            let edge = edge.map(|end| pass.frame.flatten(end.as_dvec3()));
            let busy = standing().filter(|&at| sections.meets(at, edge));
            hold_overlapping(sections, busy.collect(), gap, &mut is_cut);
        }
        // A cavity is not cut unless the solid around it is.
        for outer in standing() {
            let roomy = all[outer].extent.grown(gap);
            for (inner, is_cut) in all.iter().zip(&mut is_cut).filter(|it| *it.1) {
                let point = points[inner.first_point as usize].place;
                *is_cut = !(roomy.encloses(&inner.extent) && sections.holds(outer, point));
            }
        }
    }
    Ok(Choice { is_cut, is_covered, clear })
}

/// The blade is busy with a cross-section from just before it enters until it leaves, unless one
/// of its ends has gone through that, which then cannot be cut any more.
fn last_clear(
    sections: &CrossSections,
    pass: &Pass,
    timeline: &Timeline,
    progress: &[Progress],
    is_covered: &[bool],
    gap: f64,
) -> Result<u32> {
    let now = timeline.now();
    let Some(next) = timeline.next_step() else { return Ok(now) };
    let ahead = Sweep::new(&pass.frame, [(now, next)].into_iter());
    let [[hilt, tip], [next_hilt, next_tip]] =
        next.map(|ends| ends.map(|end| pass.frame.flatten(end.as_dvec3())));
    let across = (tip - hilt).perp().normalize_or_zero();
    let forward = across * across.dot(next_hilt + next_tip - hilt - tip).signum();
    let is_behind = |place: DVec2| forward.dot(place - hilt) < -gap;

    let mut visits = try_collect(progress.len(), progress.iter().map(|it| [it.entered, it.left]))?;
    let mut is_lost = try_filled(false, progress.len())?;
    for (point, &is_covered) in sections.points.iter().zip(is_covered) {
        let section = point.section as usize;
        if !is_covered && progress[section].left == NEVER && !is_lost[section] {
            is_lost[section] =
                is_behind(point.place) && pass.overrun.step_over(point.place).is_none();
            if visits[section][0] == NEVER && ahead.step_over(point.place).is_some() {
                visits[section][0] = now;
            }
        }
    }
    let mut counts =
        sections.all.iter().zip(is_lost).map(|(it, is_lost)| it.is_through && !is_lost);
    visits.retain(|&[entered, _]| counts.next() == Some(true) && entered != NEVER);
    Ok(timeline.last_clear(visits))
}

/// Holds back what overlaps the cross-sections that the edge is in, and what overlaps that.
fn hold_overlapping(sections: &CrossSections, mut held: Vec<usize>, gap: f64, is_cut: &mut [bool]) {
    while let Some(section) = held.pop() {
        let reach = sections.all[section].extent.grown(gap);
        for (other, is_cut) in is_cut.iter_mut().enumerate() {
            if *is_cut && sections.all[other].extent.overlaps(&reach) {
                *is_cut = false;
                held.push(other);
            }
        }
    }
}
