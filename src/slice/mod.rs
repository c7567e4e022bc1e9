//! Cuts a mesh and its colliders by a plane.
//!
//! A cut classifies every vertex, deals out the triangles that lie on one side, splits the few
//! that meet the plane along the rim, chains the rim into outlines and caps those. Both halves
//! share one rim and one triangulation of the cap, so they close whatever rounding does.

mod cap;
mod classify;
mod deal;
mod halves;
mod islands;
mod lean;
mod options;
mod outline;
mod rim;
mod triangulate;

pub use options::{CapOptions, CapSection, Islands, SliceOptions};

use crate::Result;
use crate::convex::{Hull, PieceShape, colliders_for_pieces};
use crate::geometry::{Plane, Side};
use crate::limits::check_limit;
use crate::mesh::Mesh;
use classify::Sides;
use glam::Vec3;
use halves::Halves;
use std::sync::Arc;

/// What a cut produced, all in the mesh's own space.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cut {
    /// The side on which the whole mesh lies, if the plane missed it or only touched it. There
    /// are no pieces then.
    pub missed: Option<Side>,
    /// The front's pieces, then the back's.
    pub pieces: Vec<Piece>,
    /// Where the plane met the surface: the closed loops, then the open ones.
    pub loops: Vec<CutLoop>,
    /// Pieces that were under the least volume.
    pub dropped_pieces: u32,
    /// Remnants of hulls that were flat or too small.
    pub dropped_hulls: u32,
}

/// One part of a mesh that was cut.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// Its surface. It has all the input's attributes and sections, in the same order.
    pub mesh: Arc<Mesh>,
    /// The side of the plane that it lies on.
    pub side: Side,
    /// Its colliders.
    pub hulls: Vec<Arc<Hull>>,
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

/// Cuts `mesh` by `plane`. A closed mesh gives closed pieces.
///
/// ```
/// use kerf::geometry::Plane;
/// use kerf::glam::{DVec3, Vec3};
/// use kerf::mesh::MeshBuilder;
/// use kerf::slice::{SliceOptions, slice};
///
/// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
/// let mesh = MeshBuilder::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).build()?;
/// let cut = slice(&mesh, &Plane::new(DVec3::Y, 0.5)?, &SliceOptions::default())?;
/// assert_eq!(cut.pieces[0].mesh.mass_properties().volume, 1.0 / 48.0);
/// # Ok::<(), kerf::Error>(())
/// ```
pub fn slice(mesh: &Mesh, plane: &Plane, options: &SliceOptions) -> Result<Cut> {
    options.check(mesh)?;
    let local = options.transform.map_or(Ok(*plane), |transform| plane.to_local(&transform))?;
    let sides = match Sides::of(mesh, &local)? {
        Ok(sides) => sides,
        Err(side) => return Ok(Cut { missed: Some(side), ..Cut::default() }),
    };
    if options.islands != Islands::None {
        // Welded here once, the ids pass to the pieces and to theirs.
        mesh.try_weld_ids()?;
    }
    let Halves { meshes, loops, has_simple_rim } =
        Halves::of(mesh, &local, plane, &sides, options)?;
    let mut cut = Cut { loops, ..Cut::default() };

    let scale = options.transform.map_or(1.0, |transform| transform.linear().determinant().abs());
    let is_large_enough = |piece: &Mesh| {
        options.min_volume == 0.0
            || piece.mass_properties().volume.abs() * scale >= options.min_volume
    };
    let mut is_whole_side = [true; 2];
    for (side, parts) in
        Side::BOTH.into_iter().zip(islands::divide(mesh, meshes, has_simple_rim, &local, options)?)
    {
        is_whole_side[side as usize] = parts.len() == 1;
        for part in parts {
            match is_large_enough(&part) {
                true => cut.pieces.push(Piece { mesh: Arc::new(part), side, hulls: Vec::new() }),
                false => cut.dropped_pieces += 1,
            }
        }
    }
    check_limit(cut.pieces.len() as u64, "pieces", options.limits.max_pieces, "max_pieces")?;

    if !options.hulls.is_empty() {
        let shapes = cut.pieces.iter().map(|Piece { mesh, side, .. }| PieceShape {
            side: *side,
            mesh,
            is_whole_side: is_whole_side[*side as usize],
        });
        let shapes: Vec<_> = shapes.collect();
        let colliders =
            colliders_for_pieces(&options.hulls, &local, &shapes, &options.hull_options)?;
        cut.dropped_hulls = colliders.dropped;
        cut.pieces.iter_mut().zip(colliders.hulls).for_each(|(piece, hulls)| piece.hulls = hulls);
    }
    Ok(cut)
}
