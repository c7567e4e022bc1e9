//! Shares a body's hulls among the pieces of its cut mesh.

use super::trim::{NEIGHBOURS, planes_around};
use super::{Hull, HullOptions};
use crate::Result;
use crate::geometry::{Aabb, Plane, Side, Transform};
use crate::memory::{try_filled, try_grow};
use crate::mesh::Mesh;
use std::sync::Arc;

/// A hull that touches one island only is left alone unless it overhangs the island's box by
/// this fraction of its diagonal, as it does when it also covered an island that was dropped.
const OVERHANG: f32 = 0.1;

/// A piece of a cut mesh.
#[derive(Clone, Copy)]
pub(crate) struct PieceShape<'a> {
    /// The side of the plane that holds all of it, if one does.
    pub(crate) side: Option<Side>,
    pub(crate) mesh: &'a Mesh,
    /// Whether it is everything on its side: no islands were separated or dropped.
    pub(crate) is_whole_side: bool,
}

impl PieceShape<'_> {
    fn may_reach(&self, side: Option<Side>) -> bool {
        self.side.zip(side).is_none_or(|(own, side)| own == side)
    }
}

pub(crate) struct PieceColliders {
    /// For each piece that has a triangle, at least one hull.
    pub(crate) hulls: Vec<Vec<Arc<Hull>>>,
    /// Halves that were flat, too small or on no piece. A side without pieces is not counted.
    pub(crate) dropped: u32,
}

/// Splits the hulls, and gives each piece those that belong to it, all within the caps. With
/// `reach`, only hulls that overlap one of those boxes are split.
pub(crate) fn colliders_for_pieces(
    hulls: &[Arc<Hull>],
    plane: &Plane,
    reach: Option<&[Aabb]>,
    pieces: &[PieceShape<'_>],
    options: &HullOptions,
    _transform: Option<&Transform>,
) -> Result<PieceColliders> {
    options.check()?;
    let colliders = PieceColliders { hulls: try_filled(Vec::new(), pieces.len())?, dropped: 0 };
    let mut sharing = Sharing { plane, pieces, options, colliders, fences: Vec::new() };
    let keep = Side::BOTH.map(|side| pieces.iter().any(|piece| piece.may_reach(Some(side))));
    let owners = Side::BOTH.map(|side| {
        pieces.iter().position(|piece| piece.side == Some(side) && piece.is_whole_side)
    });
    // Caps apply once a half has its final shape.
    let uncapped = HullOptions { min_size: options.min_size, ..HullOptions::default() };
    for hull in hulls {
        if reach.is_some_and(|reach| !reach.iter().any(|bounds| bounds.overlaps(&hull.bounds))) {
            sharing.share_among_islands(hull.clone(), None)?;
            continue;
        }
        let (halves, dropped) = hull.split_keeping(keep, plane, &uncapped)?;
        sharing.colliders.dropped += dropped;
        for (side, half) in Side::BOTH.into_iter().zip(halves) {
            match (half, owners[side as usize]) {
                (None, _) => {}
                (Some(half), Some(owner)) => sharing.give(owner, half)?,
                (Some(half), None) => sharing.share_among_islands(half, Some(side))?,
            }
        }
    }
    let thickening = HullOptions { thicken_flat: true, ..uncapped };
    for (at, piece) in pieces.iter().enumerate() {
        if sharing.colliders.hulls[at].is_empty() && !piece.mesh.triangles().is_empty() {
            sharing.give(at, Arc::new(Hull::from_mesh(piece.mesh, &thickening)?))?;
        }
    }
    Ok(sharing.colliders)
}

struct Sharing<'a> {
    plane: &'a Plane,
    pieces: &'a [PieceShape<'a>],
    options: &'a HullOptions,
    colliders: PieceColliders,
    /// The planes around each island, found when first needed.
    fences: Vec<Vec<Plane>>,
}

impl Sharing<'_> {
    fn give(&mut self, piece: usize, hull: Arc<Hull>) -> Result<()> {
        // A thickened hull may stand across the cut, which then must not clip it.
        let cut = self.pieces[piece].side.map(|side| self.plane.facing_out_of(side));
        let is_behind = |cut: &Plane| hull.reach_beyond(cut) <= cut.thickness(&hull.bounds);
        let cut = cut.filter(|cut| !self.options.admits(&hull) && is_behind(cut));
        try_grow(&mut self.colliders.hulls[piece], 1)?;
        self.colliders.hulls[piece].push(hull.capped(self.options, cut)?);
        Ok(())
    }

    fn share_among_islands(&mut self, hull: Arc<Hull>, side: Option<Side>) -> Result<()> {
        let pieces = self.pieces;
        let islands = (0..pieces.len()).filter(|&at| pieces[at].may_reach(side));
        // A stump lies against the half that came off, and must not claim it.
        let cut = side.map(|side| self.plane.facing_out_of(side));
        let mut owners: Vec<_> = islands
            .clone()
            .filter(|&at| hull.touches(pieces[at].mesh, cut.filter(|_| pieces[at].side.is_none())))
            .collect();
        if owners.is_empty() {
            owners.extend(islands.clone().find(|&at| hull.is_inside(pieces[at].mesh)));
        }
        if let [owner] = owners[..] {
            let bounds = pieces[owner].mesh.bounds();
            let roomy = bounds.grown(OVERHANG * bounds.diagonal());
            if roomy.union(hull.bounds) == roomy {
                return self.give(owner, hull);
            }
        }
        let mut is_used = false;
        for owner in owners {
            if let Some(trimmed) = hull.trimmed(self.fence(owner)?)? {
                self.give(owner, Arc::new(trimmed))?;
                is_used = true;
            }
        }
        self.colliders.dropped += u32::from(!is_used);
        Ok(())
    }

    fn fence(&mut self, island: usize) -> Result<&[Plane]> {
        if self.fences.is_empty() {
            self.fences = try_filled(Vec::new(), self.pieces.len())?;
        }
        if self.fences[island].is_empty() {
            let PieceShape { side, mesh, .. } = self.pieces[island];
            let middle = mesh.bounds().center();
            // Among very many islands only those near in number are tried, to stay linear.
            let near = self.pieces.iter().enumerate().skip(island.saturating_sub(32)).take(65);
            let others = near.filter(|&(at, other)| at != island && other.may_reach(side));
            let mut neighbours: Vec<_> =
                others.map(|(_, other)| other.mesh.bounds().center()).collect();
            neighbours.sort_by_key(|other| other.distance_squared(middle).to_bits());
            neighbours.truncate(NEIGHBOURS);
            self.fences[island] = planes_around(mesh, &neighbours)?;
        }
        Ok(&self.fences[island])
    }
}

#[cfg(test)]
mod tests;
