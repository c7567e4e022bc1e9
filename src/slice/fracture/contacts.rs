//! Finds which pieces touch, from the outlines of their inner faces.

use crate::geometry::Aabb;
use crate::slice::result::Contact;
use glam::{DVec3, Vec3};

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

/// Each outline is matched with the most like it in the cell beyond. `patches` are in the order
/// of their own cells, and the contacts come in the order of their pieces.
pub(super) fn between_pieces(patches: &[Patch]) -> Vec<Contact> {
    let mut shares = Vec::with_capacity(patches.len() / 2);
    let faces: Vec<_> = patches.chunk_by(|a, b| a.cells == b.cells).collect();
    for face in faces.iter().filter(|face| face[0].cells[0] < face[0].cells[1]) {
        let Patch { cells: [own, beyond], normal, .. } = face[0];
        let start = faces.partition_point(|other| other[0].cells[0] < beyond);
        let mut of_cell = faces[start..].iter().take_while(|other| other[0].cells[0] == beyond);
        let Some(twins) = of_cell.find(|other| other[0].cells[1] == own) else { continue };
        // Outlines that touch may be one on one side and several on the other.
        let (more, fewer) = if twins.len() > face.len() { (twins, face) } else { (face, twins) };
        for patch in *more {
            let unlikeness = |other: &&Patch| {
                let apart = other.center.distance_squared(patch.center);
                let is_outside = other.bounds.including(patch.corner) != other.bounds;
                (is_outside, (apart + (other.area - patch.area).abs()).to_bits())
            };
            let twin = fewer.iter().min_by_key(unlikeness).and_then(|twin| twin.piece);
            if let Some((a, b)) = patch.piece.zip(twin) {
                shares.push(((a.min(b), a.max(b)), patch, normal));
            }
        }
    }
    shares.sort_by_key(|share| share.0);
    let contact = |shared: &[((u32, u32), &Patch, Vec3)]| {
        let area: f64 = shared.iter().map(|(_, patch, _)| patch.area).sum();
        let moment: DVec3 = shared.iter().map(|(_, patch, _)| patch.center * patch.area).sum();
        let (pieces, _, normal) = shared[0];
        let center = (moment / area).as_vec3();
        let contact = Contact { pieces: pieces.into(), area: area.abs(), center, normal };
        center.is_finite().then_some(contact)
    };
    shares.chunk_by(|a, b| a.0 == b.0).filter_map(contact).collect()
}
