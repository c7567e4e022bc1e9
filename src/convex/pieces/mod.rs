//! Shares a body's hulls among the pieces of its cut mesh.

use super::clip::Halves;
use super::colliders::{Collider, cook_apart};
use super::cook::Cooker;
use super::islands::Islands;
use super::trim::trimmed;
use super::{Hull, HullOptions};
use crate::Result;
use crate::geometry::{Aabb, Plane, Side, Transform};
use crate::memory::{try_filled, try_grow, try_with_capacity};
use crate::mesh::Mesh;
use std::sync::Arc;

/// Up to this many islands in one hull are trimmed by the planes between each pair of them.
const FEW_OWNERS: usize = 4;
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
        !self.mesh.triangles().is_empty()
            && self.side.zip(side).is_none_or(|(own, side)| own == side)
    }
}

pub(crate) struct PieceColliders {
    /// For each piece that has a triangle, at least one hull.
    pub(crate) hulls: Vec<Vec<Arc<Hull>>>,
    /// For each of those, the given hull that it is a part of, if any.
    pub(crate) sources: Vec<Vec<Option<u32>>>,
    /// Halves that were flat, too small or on no piece. A side without pieces is not counted.
    pub(crate) dropped: u32,
}

/// Splits the hulls, and gives each piece those that belong to it: inset, within the caps, and
/// clear of the other pieces'. With `reach`, only hulls that overlap one of those boxes are split.
pub(crate) fn colliders_for_pieces(
    hulls: &[Arc<Hull>],
    plane: &Plane,
    reach: Option<&[Aabb]>,
    pieces: &[PieceShape<'_>],
    options: &HullOptions,
    transform: Option<&Transform>,
) -> Result<PieceColliders> {
    options.check()?;
    let cooker = Cooker::new(options, transform);
    let mut sharing = Sharing {
        cuts: Side::BOTH.map(|side| plane.facing_out_of(side)),
        pieces,
        cooker: &cooker,
        islands: Islands::new(pieces.iter().map(|piece| piece.mesh))?,
        colliders: try_with_capacity(2 * hulls.len() + pieces.len())?,
        dropped: 0,
        owners: Vec::new(),
        source: None,
        sources: try_filled(Vec::new(), pieces.len())?,
    };
    let keep = Side::BOTH.map(|side| pieces.iter().any(|piece| piece.may_reach(Some(side))));
    let sole_owners = Side::BOTH.map(|side| {
        pieces.iter().position(|piece| piece.side == Some(side) && piece.is_whole_side)
    });
    for (hull, number) in hulls.iter().zip(0..) {
        sharing.source = Some(number);
        let shape = cooker.shape_of(hull);
        if reach.is_some_and(|reach| !reach.iter().any(|bounds| bounds.overlaps(&shape.bounds))) {
            sharing.share_among_islands(hull.clone(), None)?;
            continue;
        }
        let mut share =
            |side: Side, half: Option<Arc<Hull>>| match (half, sole_owners[side as usize]) {
                _ if !keep[side as usize] => Ok(()),
                (Some(half), Some(owner)) => sharing.give(owner, half, Some(side)),
                (Some(half), None) => sharing.share_among_islands(half, Some(side)),
                (None, _) => {
                    sharing.dropped += 1;
                    Ok(())
                }
            };
        match shape.halves(plane, keep, cooker.min_size())? {
            Halves::Whole(side) => share(side, Some(hull.clone()))?,
            Halves::Cut([front, back]) => {
                share(Side::Front, front.map(Arc::new))?;
                share(Side::Back, back.map(Arc::new))?;
            }
        }
    }

    sharing.source = None;
    let thickening = HullOptions::default().thickening();
    for (at, piece) in pieces.iter().enumerate() {
        if sharing.sources[at].is_empty() && piece.may_reach(None) {
            sharing.give(at, Arc::new(Hull::from_mesh(piece.mesh, &thickening)?), None)?;
        }
    }
    let Sharing { cuts, mut islands, colliders, dropped, sources, .. } = sharing;
    let walls_of = |side: Option<Side>| side.map_or(&[][..], |side| &cuts[side as usize..][..1]);
    let hulls = cook_apart(colliders, &mut islands, walls_of, &cooker)?;
    Ok(PieceColliders { hulls, sources, dropped })
}

struct Sharing<'a> {
    /// The plane, facing out of each side.
    cuts: [Plane; 2],
    pieces: &'a [PieceShape<'a>],
    cooker: &'a Cooker,
    islands: Islands<'a>,
    colliders: Vec<Collider>,
    dropped: u32,
    /// The islands that the current hull touches.
    owners: Vec<usize>,
    /// The number of the current hull.
    source: Option<u32>,
    sources: Vec<Vec<Option<u32>>>,
}

impl Sharing<'_> {
    /// `side` is that of a hull that was split, and so lies wholly on it.
    fn give(&mut self, piece: usize, hull: Arc<Hull>, side: Option<Side>) -> Result<()> {
        // A hull that was not split keeps to its piece's side too, unless it is mostly across.
        let is_mostly_on =
            |&side: &Side| self.cuts[side as usize].signed_distance(hull.mean()) <= 0.0;
        let is_on_side = side.is_some();
        let side = side.or_else(|| self.pieces[piece].side.filter(is_mostly_on));
        try_grow(&mut self.colliders, 1)?;
        self.sources[piece].push(self.source);
        self.colliders.push(Collider { piece, hull, side, is_on_side });
        Ok(())
    }

    fn share_among_islands(&mut self, hull: Arc<Hull>, side: Option<Side>) -> Result<()> {
        let (pieces, shape) = (self.pieces, self.cooker.shape_of(&hull));
        let candidates = (0..pieces.len()).filter(|&at| pieces[at].may_reach(side));
        let cut = side.map(|side| self.cuts[side as usize]);
        self.owners.clear();
        try_grow(&mut self.owners, pieces.len())?;
        for at in candidates.clone() {
            // A stump lies against the half that came off, and must not claim it.
            if self.islands.get(at).touches(shape, cut.filter(|_| pieces[at].side.is_none()))? {
                self.owners.push(at);
            }
        }
        for at in candidates {
            if self.owners.is_empty() && self.islands.get(at).contains(shape)? {
                self.owners.push(at);
            }
        }
        if let [owner] = self.owners[..] {
            let bounds = pieces[owner].mesh.bounds();
            let roomy = bounds.grown(OVERHANG * bounds.diagonal());
            if roomy.encloses(shape.bounds) {
                return self.give(owner, hull, side);
            }
        }

        let (count, mut walls) = (self.colliders.len(), Vec::with_capacity(FEW_OWNERS));
        for turn in 0..self.owners.len() {
            let owner = self.owners[turn];
            walls.clear();
            walls.extend(cut);
            if self.owners.len() <= FEW_OWNERS {
                for &other in self.owners.iter().filter(|&&other| other != owner) {
                    walls.extend(self.islands.gap(owner, other)?.map(|[own, _]| own));
                }
            }
            let island = self.islands.get(owner);
            if let Some(part) = trimmed(shape, island, &walls, self.cooker.vertex_cap())? {
                self.give(owner, part, side)?;
            }
        }
        self.dropped += u32::from(self.colliders.len() == count);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
