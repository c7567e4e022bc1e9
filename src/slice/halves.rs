//! Cuts along the whole plane.

use super::assemble::{Assembly, Untouched};
use super::classify::Sides;
use super::deal::{deal_triangles, deal_whole};
use super::incision::Incision;
use super::islands;
use super::options::{Islands, SliceOptions};
use super::pieces::{self, Colliders};
use super::result::Cut;
use super::subject::Subject;
use super::task::Task;
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::memory::try_with_capacity;
use crate::mesh::groups::Grouped;

pub(super) fn cut_in_two(
    subject: &Subject<'_>,
    plane: &Plane,
    options: &SliceOptions,
) -> Result<Cut> {
    let sides = match Sides::of(subject, plane)? {
        Ok(sides) => sides,
        Err(side) => return Ok(Cut { missed: Some(side), ..Cut::default() }),
    };
    if options.islands != Islands::None && subject.skinner.is_none() {
        // Welded here once, the ids pass to the pieces and to theirs.
        subject.mesh.try_weld_ids()?;
    }
    Task::run(subject, plane, options, |task| try_cut(task, &sides))
}

fn try_cut(task: Task<'_>, sides: &Sides) -> Result<Option<Cut>> {
    let Task { plane, options, .. } = task;
    let (whole, touching) = deal(task, sides)?;
    let Some((incision, parts)) = Incision::new(task, &sides.codes, sides.counts, &touching)?
    else {
        return Ok(None);
    };
    let mut halves = [None, None];
    for ((taken @ &[side], triangles), split) in
        [[Side::Front], [Side::Back]].iter().zip(whole).zip(parts)
    {
        if options.keep.is_none_or(|kept| kept == side) {
            let (members, count) = (&sides.members[side as usize], sides.counts[side as usize]);
            let untouched = Untouched { members, count, codes: &sides.codes, triangles };
            halves[side as usize] =
                Some(Assembly::new(&incision, untouched, (taken, [split]), 0.0)?);
        }
    }
    let parts = islands::divide(task, halves, incision.is_one_loop())?;
    let (cut, _) = pieces::finish(parts, options, Colliders::Split { plane, reach: None })?;
    Ok(Some(Cut { loops: incision.loops(), planes: vec![*plane], ..cut }))
}

/// Gives the triangles that lie wholly on each side, and those that touch the plane.
fn deal(
    Task { subject, surface, plane, .. }: Task<'_>,
    sides: &Sides,
) -> Result<([Grouped; 2], Grouped)> {
    let mesh = subject.mesh;
    assert!(sides.codes.len() >= mesh.positions.len());
    // A guess that is usually enough, so that the list neither moves nor wastes much.
    let total = surface.triangles.len();
    let for_the_cut = total.isqrt() * 16 + 256;
    let guess = |side: usize| {
        (total as u64 * sides.counts[side] as u64 / mesh.positions.len() as u64) as usize
            + for_the_cut
    };
    let list = |capacity: usize| try_with_capacity(capacity).map(Grouped::new);
    let (mut halves, mut touching) = ([list(guess(0))?, list(guess(1))?], list(for_the_cut)?);
    for (group, triangles) in surface.iter() {
        let [front, back] = halves.each_mut().map(|half| &mut half.triangles);
        // Twice the thickness leaves room for the rounding in the vertices' classes.
        match subject.section_bounds(group.section).side_of(plane, 2.0 * sides.thickness) {
            Some(side) => {
                deal_whole(triangles, &sides.codes, if side == Side::Front { front } else { back })?
            }
            // SAFETY: a mesh's indices are in range, and each vertex has a code.
            None => unsafe {
                deal_triangles(triangles, &sides.codes, [front, back, &mut touching.triangles])?
            },
        }
        halves.iter_mut().chain([&mut touching]).for_each(|list| list.end_run(group));
    }
    Ok((halves, touching))
}
