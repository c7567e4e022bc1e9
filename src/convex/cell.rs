//! Makes the colliders of the pieces that share one cell of a fracture.

use super::colliders::{Collider, cook_apart};
use super::cook::Cooker;
use super::islands::Islands;
use super::{DecomposeOptions, Hull, HullOptions, decompose};
use crate::Result;
use crate::geometry::{Plane, Transform};
use crate::memory::try_grow;
use crate::mesh::Mesh;
use std::sync::Arc;

/// Each piece's hulls, clear of each other and behind the cell's `walls`, which face out. A
/// `max_hulls` of zero makes none.
pub(crate) fn colliders_for_cell(
    pieces: &[&Mesh],
    walls: &[Plane],
    options: &DecomposeOptions,
    transform: Option<&Transform>,
) -> Result<Vec<Vec<Arc<Hull>>>> {
    // The caps and the inset wait until each hull knows its neighbours.
    let hull_options = HullOptions::default().thickening();
    let mut colliders = Vec::new();
    for (piece, mesh) in pieces.iter().enumerate() {
        let hulls = match options.max_hulls {
            0 => Vec::new(),
            1 => vec![Hull::from_mesh(mesh, &hull_options)?],
            _ => {
                decompose(mesh, &DecomposeOptions { hull_options, ..*options }, &mut |_| true)?
                    .hulls
            }
        };
        try_grow(&mut colliders, hulls.len())?;
        colliders.extend(hulls.into_iter().map(|it| Collider {
            piece,
            hull: it.into(),
            side: None,
            is_on_side: false,
        }));
    }
    let (mut islands, cooker) =
        (Islands::new(pieces.iter().copied())?, Cooker::new(&options.hull_options, transform));
    cook_apart(colliders, &mut islands, |_| walls, &cooker)
}
