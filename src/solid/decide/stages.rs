//! Runs the stages of the decision, and sorts the triangles by its result.

use super::edges::{Pairing, pair_edges};
use super::faces::{Faces, Kind};
use super::judge::{Verdicts, judge};
use super::layers;
use super::nesting::{Placement, place};
use super::shells::Shells;
use super::slabs;
use crate::Result;
use crate::geometry::tolerance;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::mesh::groups::{Decision, Group, Grouped, Layer};
use crate::mesh::{Embedding, Mesh, Role};
use crate::zone::Zone;

/// With `close_sheets`, every shell that can enclose anything is a solid.
pub(in crate::solid) fn decide(mesh: &Mesh, close_sheets: bool) -> Result<Decision> {
    let _zone = Zone::Solids.enter();
    let mut faces = Faces::of(mesh, close_sheets)?;
    let (mut shells, mut verdicts, mut is_closed) = judge_shells(&faces)?;
    if !verdicts.pits.is_empty() {
        // A pit has no thickness to go by, so it is a sheet, and the rim around it the solid.
        let mut pitted: Vec<_> =
            verdicts.pits.iter().map(|&triangle| shells.of_triangle[triangle as usize]).collect();
        pitted.dedup();
        // In a piece the caps say which parts are left of the rim.
        let uncut =
            pitted.iter().map(|&at| &shells.all[at as usize]).filter(|it| !it.must_be_solid);
        for &triangle in uncut.flat_map(|shell| shells.triangles(shell)) {
            faces.kinds[triangle as usize] = Kind::Solid;
        }
        verdicts.pits.iter().for_each(|&at| faces.kinds[at as usize] = Kind::Sheet);
        (shells, verdicts, is_closed) = judge_shells(&faces)?;
    }
    let placements = place(&faces, &shells, &mut verdicts)?;
    let layers = layers_of(mesh, &shells, &verdicts, &placements, is_closed);
    let decision = sort_triangles(&faces, &shells, &verdicts, &placements, &layers)?;
    debug_assert!(
        Embedding::of(&mesh.positions)?.is_closed(mesh.surface_of(&decision).solid_triangles()),
        "the lids leave a solid open"
    );
    Ok(decision)
}

/// Also says whether the mesh is closed as it is.
fn judge_shells(faces: &Faces<'_>) -> Result<(Shells, Verdicts, bool)> {
    let mut pairing = pair_edges(faces)?;
    let shells = find_shells(faces, &mut pairing)?;
    let verdicts = judge(faces, &shells, &pairing)?;
    Ok((shells, verdicts, pairing.is_closed))
}

fn find_shells(faces: &Faces<'_>, pairing: &mut Pairing) -> Result<Shells> {
    let is_turned = try_filled(false, faces.corners.len())?;
    let mut shells = Shells::measure(faces, &mut pairing.patches, is_turned)?;
    if pairing.is_closed {
        shells.mark_doubled(faces, pairing)?;
        let is_simple = pairing.crowded.is_empty();
        return if is_simple { Ok(shells) } else { shells.kept_closed(faces, pairing) };
    }
    shells = shells.joined_at_seams(faces, pairing)?;
    shells.mark_doubled(faces, pairing)?;
    let slabs = slabs::find(&shells, &faces.mesh.bounds);
    if !slabs.is_empty() {
        slabs.into_iter().for_each(|pair| shells.join(pair, &mut pairing.patches));
        shells = Shells::measure(faces, &mut pairing.patches, shells.is_turned)?;
        shells.mark_doubled(faces, pairing)?;
    }
    Ok(shells)
}

/// Each shell's layer. A cavity shares that of its solid.
fn layers_of(
    mesh: &Mesh,
    shells: &Shells,
    verdicts: &Verdicts,
    placements: &[Placement],
    is_closed: bool,
) -> Vec<Layer> {
    let all = shells.all.iter();
    let mut layers: Vec<_> =
        all.map(|shell| if shell.is_doubled { Layer::DOUBLED } else { Layer::SHEETS }).collect();
    verdicts.flattened.iter().filter(|_| is_closed).for_each(|&at| layers[at] = Layer::FLATTENED);
    let is_outer = |&at: &usize| verdicts.of_shell[at].is_some() && placements[at].parent.is_none();
    let outer: Vec<_> = (0..layers.len()).filter(is_outer).collect();
    let slack = tolerance::rim_noise(&mesh.bounds) as f32;
    let boxes: Vec<_> = outer.iter().map(|&at| shells.all[at].bounds.grown(slack)).collect();
    for (at, number) in outer.into_iter().zip(layers::colour(&boxes)) {
        // Only a closed mesh must stay closed. In any other a cap faces out, to be seen.
        layers[at] = Layer::new(number, is_closed && placements[at].is_inside_out);
    }
    for (at, placement) in placements.iter().enumerate() {
        layers[at] = layers[placement.parent.map_or(at, |parent| parent as usize)];
    }
    layers
}

fn sort_triangles(
    faces: &Faces<'_>,
    shells: &Shells,
    verdicts: &Verdicts,
    placements: &[Placement],
    layers: &[Layer],
) -> Result<Decision> {
    let mesh = faces.mesh;
    let part_of = |triangle: usize| {
        let shell = shells.of_triangle[triangle] as usize;
        match layers.get(shell) {
            None if faces.kinds[triangle] != Kind::Sheet => None,
            _ if verdicts.backs.binary_search(&(triangle as u32)).is_ok() => {
                let is_flattened = layers[shell] == Layer::FLATTENED;
                Some((Role::Doubled, if is_flattened { Layer::FLATTENED } else { Layer::DOUBLED }))
            }
            Some(&Layer::FLATTENED) => Some((Role::Sheet, Layer::FLATTENED)),
            None | Some(&Layer::SHEETS) => Some((Role::Sheet, Layer::SHEETS)),
            Some(&Layer::DOUBLED) => Some((Role::Doubled, Layer::DOUBLED)),
            Some(&layer) if shells.is_turned[triangle] == placements[shell].is_inside_out => {
                Some((Role::Solid, layer))
            }
            Some(&layer) => Some((Role::Turned, layer)),
        }
    };
    // A collapsed triangle counts for nothing, so it goes with its neighbour in the list.
    let count = mesh.triangles.len();
    let mut latest = (0..count).find_map(part_of).unwrap_or((Role::Sheet, Layer::SHEETS));
    let (mut stretches, mut roles) =
        (Vec::<(Group, usize, usize)>::new(), try_with_capacity(count)?);
    for (section, number) in mesh.sections.iter().zip(0..) {
        for triangle in section.range() {
            latest = part_of(triangle).unwrap_or(latest);
            let group = Group { section: number, role: latest.0, layer: latest.1 };
            roles.push(group.role);
            match stretches.last_mut() {
                Some(last) if last.0 == group => last.2 += 1,
                _ => stretches.push((group, triangle, triangle + 1)),
            }
        }
    }
    let solids = verdicts.of_shell.iter().zip(layers).zip(placements);
    let mut lids: Vec<_> = solids
        .filter_map(|((it, &layer), placement)| {
            Some((layer, it.clone()?.lids, placement.is_inside_out))
        })
        .filter(|(_, range, _)| !range.is_empty())
        .collect();
    if lids.is_empty() && stretches.iter().all(|it| it.0.is_plain()) {
        return Ok(Decision::default());
    }

    let is_in_order = stretches.is_sorted_by_key(|it| it.0);
    stretches.sort_by_cached_key(|it| it.0);
    lids.sort_by_cached_key(|it| it.0);
    let mut grouped = Grouped::new(try_with_capacity(count + verdicts.lids.len())?);
    let mut add = |group: Group, triangles: &[[u32; 3]], is_turned: bool| {
        let turned = |&[a, b, c]: &[u32; 3]| if is_turned { [a, c, b] } else { [a, b, c] };
        grouped.triangles.extend(triangles.iter().map(turned));
        grouped.end_run(group);
    };
    for (group, start, end) in stretches {
        add(group, &mesh.triangles[start..end], group.role == Role::Turned);
    }
    for (layer, range, is_turned) in lids {
        add(Group::lids(layer), &verdicts.lids[range], is_turned);
    }
    let Grouped { triangles, runs } = grouped;
    let triangles = if triangles == mesh.triangles { Vec::new() } else { triangles };
    let runs = try_collect(runs.len(), runs.into_iter())?;
    Ok(Decision { runs, triangles, roles: if is_in_order { Vec::new() } else { roles } })
}
