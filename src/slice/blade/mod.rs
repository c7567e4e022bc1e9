//! Cuts only where a blade has passed right through, pass after pass.

mod choose;
mod contacts;
mod cross_sections;
mod open;
mod passes;
mod sweep;
mod timeline;
mod wounds;

use super::classify::Sides;
use super::options::SliceOptions;
use super::result::{Cut, Piece};
use super::subject::Subject;
use super::task::Task;
use crate::Result;
use crate::geometry::Blade;
use crate::limits::check_limit;
use cross_sections::CrossSections;
use passes::Pass;
use timeline::Timeline;

/// What a pass may do.
#[derive(Clone, Copy)]
enum Turn<'a> {
    /// The blade has gone on since.
    Earlier,
    /// The blade may still be busy with it.
    Last(&'a Timeline<'a>),
    /// It only wounds, until the pass that follows it closely is done.
    Waiting,
}

pub(super) fn sever(subject: &Subject<'_>, blade: &Blade, options: &SliceOptions) -> Result<Cut> {
    blade.check_area()?;
    let timeline = Timeline::new(blade.positions());
    let passes = passes::passes(subject, blade, &timeline)?;
    let (first_waiting, mut cut) =
        (first_waiting(subject, &passes, &timeline, options)?, Cut::default());
    for (number, pass) in passes.iter().enumerate() {
        let turn = match number {
            _ if number + 1 == passes.len() => Turn::Last(&timeline),
            _ if number >= first_waiting => Turn::Waiting,
            _ => Turn::Earlier,
        };
        let plane = cut.planes.len();
        if plane == 0 {
            append(&mut cut, cut_pass(subject, pass, turn, options)?, plane, None);
            continue;
        }
        for piece in std::mem::take(&mut cut.pieces) {
            let options = &SliceOptions { hulls: piece.hulls.clone(), ..options.clone() };
            let subject = &Subject::new(&piece.mesh, options.pose.as_ref())?;
            let made = cut_pass(subject, pass, turn, options)?;
            cut.pieces.extend(made.planes.is_empty().then(|| piece.clone()));
            append(&mut cut, made, plane, Some(&piece));
        }
        check_limit(cut.pieces.len() as u64, "pieces", options.limits.max_pieces, "max_pieces")?;
    }
    cut.pieces.sort_by_cached_key(|piece| piece.side.map_or(2, |side| side as usize));
    cut.loops.sort_by_cached_key(|line| !line.is_closed);
    Ok(cut)
}

/// Adds what the pass whose plane gets the number `plane` made of the whole, or of a piece.
fn append(cut: &mut Cut, mut made: Cut, plane: usize, parent: Option<&Piece>) {
    for piece in &mut made.pieces {
        piece.plane = plane as u32;
        if let Some(parent) = parent {
            let origin = |source: Option<u32>| parent.hull_sources[source? as usize];
            piece.hull_sources.iter_mut().for_each(|source| *source = origin(*source));
        }
    }
    cut.planes.extend(made.planes.first().filter(|_| cut.planes.len() == plane));
    cut.pieces.append(&mut made.pieces);
    cut.loops.append(&mut made.loops);
    cut.wounds.append(&mut made.wounds);
    cut.dropped_pieces += made.dropped_pieces;
    cut.dropped_hulls += made.dropped_hulls;
}

/// The first of the passes that run on into a last one which has given out nothing yet.
fn first_waiting(
    subject: &Subject<'_>,
    passes: &[Pass],
    timeline: &Timeline,
    options: &SliceOptions,
) -> Result<usize> {
    let runs_on = |pair: &&[Pass]| timeline.first_warning(pair[1].steps[0]) <= pair[0].steps[1] + 1;
    let count = passes.windows(2).rev().take_while(runs_on).count();
    let Some(last) = passes.last().filter(|_| count > 0) else { return Ok(passes.len()) };
    let Ok(sides) = Sides::of(subject, &last.plane)? else { return Ok(passes.len()) };
    let gap = gap(subject, &sides, options);
    let clear = Task::run(subject, &last.plane, options, |task| {
        let sections = CrossSections::new(task, &sides, &last.frame)?;
        Ok(Some(choose::choose(&sections, last, Some(timeline), gap)?.clear))
    })?;
    Ok(if clear <= last.steps[0] { passes.len() - 1 - count } else { passes.len() })
}

/// The result has no plane if the pass cuts nothing.
fn cut_pass(subject: &Subject<'_>, pass: &Pass, turn: Turn, options: &SliceOptions) -> Result<Cut> {
    let Ok(sides) = Sides::of(subject, &pass.plane)? else { return Ok(Cut::default()) };
    let gap = gap(subject, &sides, options);
    Task::run(subject, &pass.plane, options, |task| {
        let sections = CrossSections::new(task, &sides, &pass.frame)?;
        let timeline = if let Turn::Last(timeline) = turn { Some(timeline) } else { None };
        let mut choice = choose::choose(&sections, pass, timeline, gap)?;
        if matches!(turn, Turn::Waiting) {
            choice.is_cut.fill(false);
        }
        let mut cut = Some(Cut::default());
        if choice.is_cut.contains(&true) {
            let [chosen, spared] = [true, false].map(|is_cut| {
                let meetings = sections.meetings.iter();
                let own = meetings.filter(|it| choice.is_cut[sections.section_of(it)] == is_cut);
                Vec::from_iter(own.map(|meeting| meeting.triangle))
            });
            cut = open::open(task, &sides, &chosen, &spared)?;
        }
        let wounds = wounds::wounds(&sections, &pass.sweep, &choice)?;
        Ok(cut.map(|cut| Cut { wounds, ..cut }))
    })
}

/// What counts as touching in a pass's plane.
fn gap(subject: &Subject<'_>, sides: &Sides, options: &SliceOptions) -> f64 {
    f64::from(options.touch_tolerance * subject.bounds.diagonal()) + 4.0 * sides.thickness
}
