//! Divides what a cut leaves into the pieces that would fall apart.

mod contact;
mod enclosure;
mod mark;
mod regroup;
mod shells;

pub(super) use mark::Mark;
pub(super) use shells::Labels;

use super::Islands;
use super::incision::Task;
use super::pieces::Part;
use crate::Result;
use crate::geometry::{DisjointSets, Side};
use crate::limits::check_limit;
use crate::mesh::{Mesh, Section};
use contact::Contacts;
use enclosure::Enclosure;
use shells::Shells;

/// The parts of the halves of a plane cut. `is_one_loop` says that they meet in one closed loop.
pub(super) fn divide(
    task: Task<'_>,
    halves: [Option<Mesh>; 2],
    is_one_loop: bool,
) -> Result<Vec<Part>> {
    let source = &task.subject.mesh.cache;
    // Every shell of a half of one shell reaches the rim, so one loop means one shell.
    let is_known_whole = is_one_loop && source.one_shell.get().is_some();
    let (has_both, mut parts) = (halves.iter().all(Option::is_some), Vec::with_capacity(2));
    for (side, half) in Side::BOTH.into_iter().zip(halves) {
        let Some(half) = half else { continue };
        let part = |mesh| Part { mesh, side: Some(side), lies_on: Some(side) };
        if is_known_whole {
            half.cache.one_shell.get_or_init(|| ());
        }
        match is_known_whole || task.options.islands == Islands::None {
            true => parts.push(part(half)),
            false => parts
                .extend(islands_of(task, half, side, &[])?.into_iter().map(|(mesh, _)| part(mesh))),
        }
    }
    // The converse spares the next cut of the same mesh, as when a game has many of one prop.
    let are_whole =
        parts.len() == 2 && parts.iter().all(|part| part.mesh.cache.one_shell.get().is_some());
    if is_one_loop && has_both && are_whole {
        source.one_shell.get_or_init(|| ());
    }
    Ok(parts)
}

/// The parts of a mesh that a blade has opened, which has a mark for each vertex.
pub(super) fn separate(task: Task<'_>, opened: Mesh, marks: &[Mark]) -> Result<Vec<Part>> {
    let part = |(mesh, mark): (Mesh, Mark)| Part {
        mesh,
        side: mark.was_cut_on(),
        lies_on: mark.lies_on(),
    };
    let mut parts: Vec<_> =
        islands_of(task, opened, Side::Front, marks)?.into_iter().map(part).collect();
    parts.sort_by_key(|part| part.side.map_or(2, |side| side as usize));
    Ok(parts)
}

/// Each island, with all its vertices' marks. Without marks, the mesh is the half on `side`.
pub(super) fn islands_of(
    task: Task<'_>,
    mesh: Mesh,
    side: Side,
    marks: &[Mark],
) -> Result<Vec<(Mesh, Mark)>> {
    let (options, labels) = (task.options, Labels::of(&mesh)?);
    let whole =
        |mesh| Ok(vec![(mesh, marks.iter().fold(Mark::default(), |all, &mark| all | mark))]);
    if labels.count == 1 {
        mesh.cache.one_shell.get_or_init(|| ());
        return whole(mesh);
    }
    let shells = Shells::new(&mesh, labels);
    let mut islands = DisjointSets::new(shells.len());
    let is_touching = options.islands != Islands::Connected;
    let gap = if is_touching {
        options.touch_tolerance * task.subject.mesh.bounds.diagonal()
    } else {
        0.0
    };
    let neighbours = shells.neighbours(gap)?;
    if is_touching {
        let mut contacts = Contacts::new(&shells, marks, gap);
        for &[a, b] in &neighbours {
            if islands.root(a) != islands.root(b) && contacts.touch(a, b) {
                islands.join(a, b);
            }
        }
    }
    if (1..shells.len() as u32).any(|shell| islands.root(shell) != 0) {
        Enclosure::new(&shells, task.plane, side).join_enclosed(
            &neighbours,
            is_touching,
            &mut islands,
        );
    }

    let (island_of_shell, count) = islands.into_labels();
    if count == 1 {
        return whole(mesh);
    }
    if options.min_volume == 0.0 {
        check_limit(count as u64, "pieces", options.limits.max_pieces, "max_pieces")?;
    }
    // Every piece lists every section.
    let overhead =
        count as u64 * (size_of::<Mesh>() + mesh.sections.len() * 3 * size_of::<Section>()) as u64;
    check_limit(overhead, "bytes of pieces", options.limits.max_bytes, "max_bytes")?;
    let mut combined = vec![Mark::default(); count];
    for (&mark, &shell) in marks.iter().zip(&shells.of_vertex) {
        let all = &mut combined[island_of_shell[shell as usize] as usize];
        *all = *all | mark;
    }
    Ok(regroup::regroup(&shells, &island_of_shell, count)?.into_iter().zip(combined).collect())
}
