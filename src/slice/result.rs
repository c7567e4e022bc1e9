//! What a cut gives back.

use crate::convex::Hull;
use crate::geometry::{Plane, Side};
use crate::limits::check_limit;
use crate::mesh::Mesh;
use crate::{Limits, Result};
use glam::Vec3;
use std::sync::Arc;

/// What a cut produced, all in the mesh's own space.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cut {
    /// The side on which the whole mesh lies, if the plane missed it or only touched it. There
    /// are no pieces then. What is outside a tool or a local hit is in front.
    pub missed: Option<Side>,
    /// The front's pieces, then the back's.
    pub pieces: Vec<Piece>,
    /// Where the plane met the surface: the closed loops, then the open ones.
    pub loops: Vec<CutLoop>,
    /// The plane of each cut, in the order in which they were made. A stroke makes one for each
    /// pass, and a fracture none.
    pub planes: Vec<Plane>,
    /// Where a blade has broken the surface without passing right through.
    pub wounds: Vec<CutLoop>,
    /// Pieces that were under the least volume.
    pub dropped_pieces: u32,
    /// Remnants of hulls that were flat or too small.
    pub dropped_hulls: u32,
    /// Which pieces of a fracture touch.
    pub contacts: Vec<Contact>,
    /// Whether a tool took all of the mesh.
    pub(super) is_gone: bool,
}

impl Cut {
    /// Whether it left the mesh as it was. One that has no pieces may also have left nothing.
    pub fn has_missed(&self) -> bool {
        self.pieces.is_empty() && self.dropped_pieces == 0 && !self.is_gone
    }

    /// Puts another part of the same cut's pieces after its own.
    pub(super) fn append(&mut self, other: Self, limits: &Limits) -> Result<()> {
        let first = self.pieces.len() as u32;
        check_limit(
            u64::from(first) + other.pieces.len() as u64,
            "pieces",
            limits.max_pieces,
            "max_pieces",
        )?;
        let renumbered =
            |it: Contact| Contact { pieces: it.pieces.map(|piece| first + piece), ..it };
        self.contacts.extend(other.contacts.into_iter().map(renumbered));
        self.pieces.extend(other.pieces);
        self.dropped_pieces += other.dropped_pieces;
        self.dropped_hulls += other.dropped_hulls;
        Ok(())
    }
}

/// One part of a mesh that was cut.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Its surface. It has all the input's attributes and sections, in the same order.
    pub mesh: Arc<Mesh>,
    /// The side of the cut that it is on; `None` if a blade left it on both or neither.
    pub side: Option<Side>,
    /// Its colliders.
    pub hulls: Vec<Arc<Hull>>,
    /// In a fracture, the number of the point whose cell it lies in, or [`Self::UNBROKEN`].
    /// Otherwise zero.
    pub cell: u32,
    /// Which of the cut's planes made it. Zero if there are none.
    pub plane: u32,
    /// For each of its colliders, the given one that it is a part of, if any. Empty if all are new.
    pub(crate) hull_sources: Vec<Option<u32>>,
}

impl Piece {
    /// The cell of a piece that a local fracture has left standing.
    pub const UNBROKEN: u32 = u32::MAX;
}

/// A line along which the plane met the surface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CutLoop {
    /// In order, without a repeated last point. Outer loops turn about the plane's normal as
    /// standard triangles do about theirs, and holes the other way.
    pub points: Vec<Vec3>,
    /// False where the surface has a gap.
    pub is_closed: bool,
}

/// Where two pieces of a fracture lie against each other, in the mesh's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The lower number first.
    pub pieces: [u32; 2],
    /// The area of the faces that they share.
    pub area: f64,
    /// The middle of that area.
    pub center: Vec3,
    /// Points from the first piece to the second.
    pub normal: Vec3,
}
