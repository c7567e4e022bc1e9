//! Splits and caps the chosen cross-sections within one mesh, which then falls into islands.

use crate::Result;
use crate::geometry::{Side, tolerance};
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::mesh::Mesh;
use crate::mesh::groups::{Grouped, Surface, ranges};
use crate::slice::assemble::{Assembly, Untouched};
use crate::slice::classify::{NUMBER_MASK, Sides};
use crate::slice::deal::deal_whole;
use crate::slice::incision::Incision;
use crate::slice::islands::{self, Mark};
use crate::slice::pieces::{self, Colliders};
use crate::slice::result::Cut;
use crate::slice::task::Task;
use std::ops::Range;

/// Of the numbered triangles that meet the plane, it splits the `chosen` and not the `spared`.
/// It gives nothing if the cut must first ask what is solid.
pub(super) fn open(
    task: Task<'_>,
    sides: &Sides,
    chosen: &[u32],
    spared: &[u32],
) -> Result<Option<Cut>> {
    let Task { subject, surface, plane, options, .. } = task;
    let mesh = subject.mesh;
    if subject.skinner.is_none() {
        mesh.try_weld_ids()?;
    }

    let mut codes = try_with_capacity(sides.codes.len())?;
    codes.extend_from_slice(&sides.codes);
    let (members, mut marks) = renumber(mesh, surface, chosen, &mut codes)?;
    let (count, codes) = (marks.len(), &codes[..]);
    let (triangles, touching) = set_apart(surface, chosen, codes, count == mesh.positions.len())?;
    let Some((incision, [front, back])) = Incision::new(task, codes, [count; 2], &touching)? else {
        return Ok(None);
    };
    let is_posed = subject.skinner.is_some();
    let kerf = if is_posed { tolerance::posed_kerf(&mesh.bounds) } else { sides.thickness };
    let untouched = Untouched { members: &members, count, codes, triangles };
    let opened = Assembly::new(&incision, untouched, (&Side::BOTH, [front, back]), kerf)?;
    for side in Side::BOTH {
        marks.extend(std::iter::repeat_n(Mark::on_the_cut(side), incision.added_vertices(side)));
    }
    let renumbered = |number: u32| {
        surface.triangles[number as usize].map(|vertex| codes[vertex as usize] & NUMBER_MASK)
    };
    let bridges = try_collect(spared.len(), spared.iter().copied().map(renumbered))?;
    let parts = islands::separate(task, opened, &bridges, &marks)?;
    let reach = if options.hulls.is_empty() { Vec::new() } else { incision.boxes() };
    let (cut, _) = pieces::finish(parts, options, Colliders::Split { plane, reach: Some(&reach) })?;
    Ok(Some(Cut { loops: incision.loops(), planes: vec![*plane], ..cut }))
}

/// Numbers all the vertices that stay, whatever their side. Gives a bit for each of those, and
/// their marks. The ones in the plane that the chosen triangles use go: the rim has copies.
fn renumber(
    mesh: &Mesh,
    surface: &Surface<'_>,
    chosen: &[u32],
    codes: &mut [u32],
) -> Result<(Vec<u64>, Vec<Mark>)> {
    let count = mesh.positions.len();
    let mut members = try_filled(u64::MAX, count.div_ceil(64))?;
    members[(count - 1) / 64] >>= count.next_multiple_of(64) - count;
    let corners = chosen.iter().flat_map(|&number| surface.triangles[number as usize]);
    for vertex in
        corners.filter(|&vertex| codes[vertex as usize] == 0).chain(mesh.unused.iter().copied())
    {
        members[vertex as usize / 64] &= !(1 << (vertex % 64));
    }
    let mut marks = try_with_capacity(count + 8 * chosen.len())?;
    for (codes, &bits) in codes[..count].chunks_mut(64).zip(&members) {
        let first = marks.len() as u32;
        let number = |code: &mut u32, number: u32| {
            *code = *code & !NUMBER_MASK | number;
            Mark::of_code(*code)
        };
        if bits == u64::MAX {
            marks
                .extend(codes.iter_mut().zip(first..first + 64).map(|(code, at)| number(code, at)));
        } else {
            let kept = codes.iter_mut().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
            marks.extend(kept.zip(first..).map(|((code, _), at)| number(code, at)));
        }
    }
    Ok((members, marks))
}

/// The other triangles, renumbered for the vertices that stay, and the chosen ones as they are.
fn set_apart(
    surface: &Surface<'_>,
    chosen: &[u32],
    codes: &[u32],
    all_stay: bool,
) -> Result<(Grouped, Grouped)> {
    let copy = |range: Range<usize>, to: &mut Vec<[u32; 3]>| {
        if !all_stay {
            return deal_whole(&surface.triangles[range], codes, to);
        }
        // Usually every vertex stays, and keeps its number.
        to.extend_from_slice(&surface.triangles[range]);
        Ok(())
    };
    let mut others = Grouped::new(try_with_capacity(surface.triangles.len() + 5 * chosen.len())?);
    let (mut touching, mut chosen) =
        (Grouped::default(), chosen.iter().map(|&number| number as usize).peekable());
    for (group, mut rest) in ranges(&surface.runs) {
        while let Some(number) = chosen.next_if(|number| rest.contains(number)) {
            copy(rest.start..number, &mut others.triangles)?;
            touching.triangles.push(surface.triangles[number]);
            rest.start = number + 1;
        }
        copy(rest, &mut others.triangles)?;
        others.end_run(group);
        touching.end_run(group);
    }
    Ok((others, touching))
}
