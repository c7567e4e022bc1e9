//! Finds which pieces touch, from the outlines of their inner faces.

use crate::Result;
use crate::geometry::{Aabb, tolerance};
use crate::memory::try_filled;
use crate::mesh::Mesh;
use crate::slice::result::Contact;
use crate::spatial::tree::{Tree, WIDTH};
use crate::spatial::{KeyTable, position_key};
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// Up to this many outlines on a face are compared with each other sooner than a tree is built.
const FEW_PATCHES: usize = 32;

/// What one outline on a cell's face encloses.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    /// Its own cell, and the one beyond.
    pub(super) cells: [u32; 2],
    /// `None` for one that was dropped.
    pub(super) piece: Option<u32>,
    /// Negative for a hole.
    pub(super) area: f64,
    pub(super) center: DVec3,
    pub(super) normal: Vec3,
    /// With room for rounding.
    pub(super) bounds: Aabb,
    /// A point on it, which tells its island.
    pub(super) corner: Vec3,
}

/// Gives each patch of one cell to the first island that has a vertex at its corner.
pub(super) fn find_islands(patches: &mut [Patch], islands: &[Arc<Mesh>]) -> Result<()> {
    if patches.is_empty() {
        return Ok(());
    }
    let mut corners = KeyTable::try_new(patches.len())?;
    for patch in &*patches {
        corners.insert(position_key(patch.corner));
    }
    let mut owners = try_filled(None, patches.len())?;
    for (island, number) in islands.iter().zip(0..) {
        for corner in island.positions.iter().filter_map(|&at| corners.get(position_key(at))) {
            owners[corner as usize].get_or_insert(number);
        }
    }
    for patch in patches {
        patch.piece = corners.get(position_key(patch.corner)).and_then(|at| owners[at as usize]);
    }
    Ok(())
}

/// The outlines on one side of a face, in which those of the other side find their twins.
struct Twins<'a> {
    patches: &'a [Patch],
    /// Over the centres, if they are many.
    tree: Option<(Tree, Vec<u32>)>,
}

impl<'a> Twins<'a> {
    fn new(mut patches: &'a [Patch]) -> Result<Self> {
        // Only the twin's piece matters.
        if patches.iter().all(|patch| patch.piece == patches[0].piece) {
            patches = &patches[..1];
        }
        let center = |at: usize| Aabb::EMPTY.including(patches[at].center.as_vec3());
        let tree = (patches.len() > FEW_PATCHES).then(|| Tree::build(patches.len(), WIDTH, center));
        Ok(Self { patches, tree: tree.transpose()? })
    }

    /// The nearest in centre and area, among those whose box holds the corner if any does.
    fn most_like(&self, patch: &Patch) -> &'a Patch {
        let rank = |at: usize| {
            let other = &self.patches[at];
            let apart = other.center.distance_squared(patch.center);
            let is_outside = other.bounds.including(patch.corner) != other.bounds;
            (is_outside, (apart + (other.area - patch.area).abs()).to_bits(), at)
        };
        let mut best = rank(0);
        let Some((tree, order)) = &self.tree else {
            return &self.patches[(1..self.patches.len()).map(rank).fold(best, Ord::min).2];
        };
        tree.visit_near(patch.center.as_vec3(), f32::INFINITY, |leaf| {
            best = order[leaf].iter().map(|&at| rank(at as usize)).fold(best, Ord::min);
            let (is_outside, unlikeness, _) = best;
            // No better one has its centre farther off than this. The tree has both rounded.
            let radius = f64::from_bits(unlikeness).sqrt();
            let slack = 2.0 * tolerance::rounding_of(patch.center.length() + radius);
            if is_outside { f32::INFINITY } else { (radius + slack) as f32 }
        });
        &self.patches[best.2]
    }
}

/// Each outline is matched with the most like it in the cell beyond. `patches` are in the order
/// of their own cells, and the contacts come in the order of their pieces.
pub(super) fn between_pieces(patches: &[Patch]) -> Result<Vec<Contact>> {
    let mut shares = Vec::with_capacity(patches.len() / 2);
    let faces: Vec<_> = patches.chunk_by(|a, b| a.cells == b.cells).collect();
    for face in faces.iter().filter(|face| face[0].cells[0] < face[0].cells[1]) {
        let Patch { cells: [own, beyond], normal, .. } = face[0];
        let start = faces.partition_point(|other| other[0].cells[0] < beyond);
        let mut of_cell = faces[start..].iter().take_while(|other| other[0].cells[0] == beyond);
        let Some(twins) = of_cell.find(|other| other[0].cells[1] == own) else { continue };
        // Outlines that touch may be one on one side and several on the other.
        let (more, fewer) = if twins.len() > face.len() { (twins, face) } else { (face, twins) };
        let fewer = Twins::new(fewer)?;
        for patch in *more {
            if let Some((a, b)) = patch.piece.zip(fewer.most_like(patch).piece) {
                shares.push(((a.min(b), a.max(b)), patch, normal));
            }
        }
    }
    shares.sort_by_cached_key(|share| share.0);
    let contact = |shared: &[((u32, u32), &Patch, Vec3)]| {
        let area: f64 = shared.iter().map(|(_, patch, _)| patch.area).sum();
        let moment: DVec3 = shared.iter().map(|(_, patch, _)| patch.center * patch.area).sum();
        let (pieces, _, normal) = shared[0];
        let center = (moment / area).as_vec3();
        let contact = Contact { pieces: pieces.into(), area: area.abs(), center, normal };
        center.is_finite().then_some(contact)
    };
    Ok(shares.chunk_by(|a, b| a.0 == b.0).filter_map(contact).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_finds_the_twin_that_a_pass_over_all_does() {
        let patch = |number: u32| {
            let wave = |pace: f64| libm::sin(pace * f64::from(number * number));
            let center = DVec3::new(wave(1.1), wave(2.3), 0.0) + 1e3;
            let (corner, side) = (center.as_vec3(), 0.1 * wave(3.7));
            let bounds = Aabb::around(&[corner]).grown(side.abs() as f32);
            let (cells, piece, normal) = ([0, 1], Some(number), Vec3::Z);
            Patch { cells, piece, area: side * side.abs(), center, normal, bounds, corner }
        };
        let patches: Vec<_> = (0..300).map(patch).collect();
        let (indexed, listed) =
            (Twins::new(&patches).unwrap(), Twins { patches: &patches, tree: None });
        assert!(indexed.tree.is_some());
        for other in (200..700).map(patch) {
            assert_eq!(indexed.most_like(&other).piece, listed.most_like(&other).piece);
        }
    }
}
