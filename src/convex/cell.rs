//! Makes the colliders of the pieces that share one cell of a fracture.

use super::{DecomposeOptions, Hull, decompose};
use crate::Result;
use crate::geometry::{Plane, Transform};
use crate::mesh::Mesh;
use std::sync::Arc;

/// Each piece's hulls. A `max_hulls` of zero makes none. The cell's `walls` face out.
pub(crate) fn colliders_for_cell(
    pieces: &[&Mesh],
    _walls: &[Plane],
    options: &DecomposeOptions,
    _transform: Option<&Transform>,
) -> Result<Vec<Vec<Arc<Hull>>>> {
    let of_piece = |piece: &&Mesh| {
        let hulls = match options.max_hulls {
            0 => Vec::new(),
            1 => vec![Hull::from_mesh(piece, &options.hull_options)?],
            _ => decompose(piece, options, &mut |_| true)?.hulls,
        };
        Ok(hulls.into_iter().map(Arc::new).collect())
    };
    pieces.iter().map(of_piece).collect()
}
