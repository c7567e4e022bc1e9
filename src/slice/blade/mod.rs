//! Cuts only where a blade has passed right through.
//!
//! The chosen cross-sections are split and capped within one mesh, which then falls into islands.

mod choose;
mod stroke;

use super::assemble::Untouched;
use super::classify::{NUMBER_MASK, Sides};
use super::deal::deal_whole;
use super::incision::{Incision, Task};
use super::islands::{self, Mark};
use super::sectioned::Sectioned;
use super::subject::Subject;
use super::{Cut, SliceOptions, pieces};
use crate::Result;
use crate::geometry::{Blade, Side};
use crate::memory::{try_filled, try_grow, try_with_capacity};
use crate::mesh::Mesh;
use stroke::Stroke;

pub(super) fn sever(subject: &Subject<'_>, blade: &Blade, options: &SliceOptions) -> Result<Cut> {
    let Some(stroke) = Stroke::through(subject, blade)? else { return Ok(Cut::default()) };
    let (task, mesh) = (Task { subject, plane: &stroke.plane, options }, subject.mesh);
    let Ok(mut sides) = Sides::of(subject, task.plane)? else { return Ok(Cut::default()) };
    let mut chosen = Vec::new();
    for (triangle, number) in mesh.triangles.iter().zip(0..) {
        let [a, b, c] = triangle.map(|vertex| sides.codes[vertex as usize]);
        if a & b & c & !NUMBER_MASK == 0 {
            try_grow(&mut chosen, 1)?;
            chosen.push(number);
        }
    }
    choose::choose(task, &stroke, &sides, &mut chosen);
    if chosen.is_empty() {
        return Ok(Cut::default());
    }
    if subject.skinner.is_none() {
        mesh.try_weld_ids()?;
    }

    let (members, mut marks) = renumber(mesh, &chosen, &mut sides.codes)?;
    let (count, codes) = (marks.len(), &sides.codes[..]);
    let (triangles, touching) = set_apart(mesh, &chosen, codes)?;
    let (incision, [front, back]) = Incision::new(task, codes, [count; 2], &touching)?;
    // The kerf is in bind space, where a pose may have turned the plane any way.
    let reach = mesh.bounds.reach().as_dvec3().length();
    let kerf = if subject.skinner.is_some() {
        8.0 * f64::from(f32::EPSILON) * reach
    } else {
        sides.thickness
    };
    let untouched = Untouched { members: &members, count, codes, triangles };
    let opened = incision.assemble(untouched, [(Side::Front, front), (Side::Back, back)], kerf)?;
    for side in Side::BOTH {
        marks.extend(std::iter::repeat_n(Mark::on_the_cut(side), incision.added_vertices(side)));
    }
    pieces::finish(task, islands::separate(task, opened, &marks)?, incision.loops(), true)
}

/// Numbers all the vertices that stay, whatever their side. Gives a bit for each of those, and
/// their marks. The ones in the plane that the chosen triangles use go: the rim has copies.
fn renumber(mesh: &Mesh, chosen: &[u32], codes: &mut [u32]) -> Result<(Vec<u64>, Vec<Mark>)> {
    let count = mesh.positions.len();
    let mut members = try_filled(u64::MAX, count.div_ceil(64))?;
    members[(count - 1) / 64] >>= count.next_multiple_of(64) - count;
    let corners = chosen.iter().flat_map(|&number| mesh.triangles[number as usize]);
    for vertex in
        corners.filter(|&vertex| codes[vertex as usize] == 0).chain(mesh.unused.iter().copied())
    {
        members[vertex as usize / 64] &= !(1 << (vertex % 64));
    }
    let mut marks = try_with_capacity(count + 8 * chosen.len())?;
    for (vertex, code) in codes[..count].iter_mut().enumerate() {
        if members[vertex / 64] >> (vertex % 64) & 1 == 1 {
            *code = *code & !NUMBER_MASK | marks.len() as u32;
            marks.push(Mark::of_code(*code));
        }
    }
    Ok((members, marks))
}

/// The other triangles, renumbered, and the chosen ones as they are.
fn set_apart(mesh: &Mesh, chosen: &[u32], codes: &[u32]) -> Result<(Sectioned, Sectioned)> {
    let mut others =
        Sectioned::new(try_with_capacity(mesh.triangles.len() + 5 * chosen.len())?, Vec::new());
    let (mut touching, mut chosen) =
        (Sectioned::default(), chosen.iter().map(|&number| number as usize).peekable());
    for mut rest in mesh.sections.iter().map(|section| section.range()) {
        while let Some(number) = chosen.next_if(|number| rest.contains(number)) {
            deal_whole(&mesh.triangles[rest.start..number], codes, &mut others.triangles)?;
            touching.triangles.push(mesh.triangles[number]);
            rest.start = number + 1;
        }
        deal_whole(&mesh.triangles[rest], codes, &mut others.triangles)?;
        others.end_section();
        touching.end_section();
    }
    Ok((others, touching))
}
