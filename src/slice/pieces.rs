//! The last stage of every cut: which parts become pieces, and the colliders of each.

use super::options::SliceOptions;
use super::result::{Cut, Piece};
use crate::Result;
use crate::convex::{
    Cooker, DecomposeOptions, PieceShape, colliders_for_cell, colliders_for_pieces, subtract,
};
use crate::geometry::{Aabb, Plane, Side};
use crate::limits::check_limit;
use crate::mesh::Mesh;
use crate::zone::Zone;
use std::sync::Arc;

/// A hull takes some ten microseconds.
const CELLS_IN_TASK: usize = 16;

/// An island of a mesh that was cut.
pub(super) struct Part {
    pub(super) mesh: Arc<Mesh>,
    /// As in [`Piece`].
    pub(super) side: Option<Side>,
    pub(super) cell: u32,
    /// The side of the plane that holds all of it, if one does.
    pub(super) lies_on: Option<Side>,
}

/// Where the pieces' colliders come from.
pub(super) enum Colliders<'a> {
    /// The object's own, split by the plane. With `reach`, the cut is only within those boxes.
    Split { plane: &'a Plane, reach: Option<&'a [Aabb]> },
    /// New ones, within the walls of each cell.
    New { options: &'a DecomposeOptions, walls_of: &'a (dyn Fn(u32) -> Result<Vec<Plane>> + Sync) },
    /// The object's own, less what is behind all the tool's planes.
    Carved { tool: &'a [Plane], max_hulls: u32 },
}

/// Also gives each part's number among the pieces, unless it was dropped.
pub(super) fn finish(
    parts: Vec<Part>,
    options: &SliceOptions,
    colliders: Colliders<'_>,
) -> Result<(Cut, Vec<Option<u32>>)> {
    let _zone = Zone::Colliders.enter();
    let scale = options.transform.map_or(1.0, |transform| transform.linear().determinant().abs());
    let is_alone =
        Side::BOTH.map(|side| parts.iter().filter(|part| part.side == Some(side)).count() == 1);
    let (mut cut, mut places) = (Cut::default(), Vec::new());
    let mut numbers = Vec::with_capacity(parts.len());
    cut.pieces.reserve_exact(parts.len());
    for Part { mesh, side, cell, lies_on } in parts {
        let is_wanted = !mesh.triangles.is_empty()
            && side.zip(options.keep).is_none_or(|(side, kept)| side == kept);
        let is_too_small = is_wanted
            && options.min_volume > 0.0
            && mesh.try_mass_properties()?.volume * scale < options.min_volume;
        cut.dropped_pieces += u32::from(is_too_small);
        numbers.push((is_wanted && !is_too_small).then_some(cut.pieces.len() as u32));
        if is_wanted && !is_too_small {
            let (hulls, hull_sources) = Default::default();
            cut.pieces.push(Piece { mesh, side, hulls, cell, plane: 0, hull_sources });
            places.extend((!options.hulls.is_empty()).then_some(lies_on));
        }
    }
    check_limit(cut.pieces.len() as u64, "pieces", options.limits.max_pieces, "max_pieces")?;

    match colliders {
        Colliders::Split { plane, reach } if !options.hulls.is_empty() => {
            let as_met = |piece: &Piece| match &options.pose {
                Some(pose) => piece.mesh.posed(pose).map(Arc::new),
                None => Ok(piece.mesh.clone()),
            };
            let meshes = cut.pieces.iter().map(as_met).collect::<Result<Vec<_>>>()?;
            let shapes = meshes.iter().zip(places).map(|(mesh, side)| PieceShape {
                side,
                mesh,
                is_whole_side: reach.is_none() && side.is_some_and(|side| is_alone[side as usize]),
            });
            let shared = colliders_for_pieces(
                &options.hulls,
                plane,
                reach,
                &shapes.collect::<Vec<_>>(),
                &options.hull_options,
                options.transform.as_ref(),
            )?;
            cut.dropped_hulls = shared.dropped;
            for (piece, own) in
                cut.pieces.iter_mut().zip(shared.hulls.into_iter().zip(shared.sources))
            {
                (piece.hulls, piece.hull_sources) = own;
            }
        }
        Colliders::New { options: hulls, walls_of } if hulls.max_hulls > 0 => {
            let cells: Vec<_> = cut.pieces.chunk_by(|a, b| a.cell == b.cell).collect();
            let made = options.jobs.gather(cells.len(), CELLS_IN_TASK, |range| {
                let mut made = Vec::with_capacity(range.len());
                for pieces in &cells[range] {
                    let meshes: Vec<_> = pieces.iter().map(|piece| &*piece.mesh).collect();
                    let walls = walls_of(pieces[0].cell)?;
                    made.extend(colliders_for_cell(
                        &meshes,
                        &walls,
                        hulls,
                        options.transform.as_ref(),
                    )?);
                }
                Ok(made)
            })?;
            cut.pieces.iter_mut().zip(made).for_each(|(piece, hulls)| piece.hulls = hulls);
        }
        Colliders::Carved { tool, max_hulls } if !options.hulls.is_empty() => {
            share_carved(&mut cut, tool, max_hulls, options)?;
        }
        _ => {}
    }
    Ok((cut, numbers))
}

fn share_carved(
    cut: &mut Cut,
    tool: &[Plane],
    max_hulls: u32,
    options: &SliceOptions,
) -> Result<()> {
    let cooker = Cooker::new(&options.hull_options, options.transform.as_ref());
    let remnants = subtract(&options.hulls, tool, max_hulls as usize, &cooker)?;
    let hulls: Vec<_> = remnants.iter().map(|it| it.hull.clone()).collect();
    if let [piece] = &mut cut.pieces[..]
        && cut.dropped_pieces == 0
        && !hulls.is_empty()
    {
        // A hull that is clear of the piece's box covered only what is gone.
        for remnant in remnants.iter().filter(|it| it.hull.bounds().overlaps(&piece.mesh.bounds)) {
            piece.hulls.push(cooker.cook(remnant.hull.clone(), &[])?);
            piece.hull_sources.push(Some(remnant.source));
        }
        if !piece.hulls.is_empty() {
            return Ok(());
        }
    }
    let shapes =
        cut.pieces.iter().map(|it| PieceShape { side: None, mesh: &it.mesh, is_whole_side: false });
    let shared = colliders_for_pieces(
        &hulls,
        &tool[0],
        Some(&[]),
        &shapes.collect::<Vec<_>>(),
        &options.hull_options,
        options.transform.as_ref(),
    )?;
    cut.dropped_hulls = shared.dropped;
    for (piece, (hulls, sources)) in
        cut.pieces.iter_mut().zip(shared.hulls.into_iter().zip(shared.sources))
    {
        piece.hulls = hulls;
        piece.hull_sources =
            sources.iter().map(|it| it.map(|at| remnants[at as usize].source)).collect();
    }
    Ok(())
}
