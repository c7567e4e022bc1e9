//! Turns the parts of a cut into pieces, each with its colliders.

use super::incision::Task;
use super::{Cut, CutLoop, Piece};
use crate::Result;
use crate::convex::{PieceShape, colliders_for_pieces};
use crate::geometry::{Aabb, Side};
use crate::limits::check_limit;
use crate::mesh::Mesh;
use std::sync::Arc;

/// An island of a mesh that was cut.
pub(super) struct Part {
    pub(super) mesh: Arc<Mesh>,
    /// As in [`Piece`].
    pub(super) side: Option<Side>,
    /// The side of the plane that holds all of it, if one does.
    pub(super) lies_on: Option<Side>,
}

/// `is_bounded` says that the cut reaches no farther than its loops.
pub(super) fn finish(
    task: Task<'_>,
    parts: Vec<Part>,
    loops: Vec<CutLoop>,
    is_bounded: bool,
) -> Result<Cut> {
    let options = task.options;
    let scale = options.transform.map_or(1.0, |transform| transform.linear().determinant().abs());
    let is_large_enough = |piece: &Mesh| {
        options.min_volume == 0.0
            || piece.mass_properties().volume.abs() * scale >= options.min_volume
    };
    let is_alone = Side::BOTH.map(|side| {
        !is_bounded && parts.iter().filter(|part| part.side == Some(side)).count() == 1
    });
    let (mut cut, mut places) = (Cut { loops, ..Cut::default() }, Vec::new());
    cut.pieces.reserve_exact(parts.len());
    for Part { mesh, side, lies_on } in parts {
        if side.zip(options.keep).is_some_and(|(side, kept)| side != kept) {
            continue;
        } else if !is_large_enough(&mesh) {
            cut.dropped_pieces += 1;
            continue;
        }
        cut.pieces.push(Piece { mesh, side, hulls: Vec::new(), cell: 0 });
        places.extend((!options.hulls.is_empty()).then_some(lies_on));
    }
    check_limit(cut.pieces.len() as u64, "pieces", options.limits.max_pieces, "max_pieces")?;
    if options.hulls.is_empty() {
        return Ok(cut);
    }

    let as_met = |piece: &Piece| {
        options
            .pose
            .as_ref()
            .map_or_else(|| Ok(piece.mesh.clone()), |pose| piece.mesh.posed(pose).map(Arc::new))
    };
    let meshes = cut.pieces.iter().map(as_met).collect::<Result<Vec<_>>>()?;
    let shapes = meshes.iter().zip(places).map(|(mesh, side)| PieceShape {
        side,
        mesh,
        is_whole_side: side.is_some_and(|side| is_alone[side as usize]),
    });
    let reach: Option<Vec<_>> =
        is_bounded.then(|| cut.loops.iter().map(|line| Aabb::around(&line.points)).collect());
    let colliders = colliders_for_pieces(
        &options.hulls,
        task.plane,
        reach.as_deref(),
        &shapes.collect::<Vec<_>>(),
        &options.hull_options,
        options.transform.as_ref(),
    )?;
    cut.dropped_hulls = colliders.dropped;
    cut.pieces.iter_mut().zip(colliders.hulls).for_each(|(piece, hulls)| piece.hulls = hulls);
    Ok(cut)
}
