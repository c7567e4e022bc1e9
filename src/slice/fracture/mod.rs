//! Breaks a mesh into the cells of a Voronoi diagram.
//!
//! The mesh becomes a wireframe once. That is clipped to ever smaller boxes around groups of
//! cells, so a cell's own planes meet only what is near it. The boxes lie outside the cells and
//! leave no trace. Only what is left in a cell is triangulated and given attributes.

mod contacts;
mod diagram;
mod inside;
mod scatter;
mod shard;
mod shatter;

pub use contacts::Contact;
pub use scatter::{Impact, Scatter};

use super::incision::Task;
use super::subject::Subject;
use super::{Cut, Piece, SliceOptions};
use crate::Result;
use crate::convex::{DecomposeOptions, HullOptions, colliders_for_cell};
use crate::error::ensure;
use crate::geometry::{Plane, check_points};
use crate::limits::{Limits, check_limit};
use crate::mesh::Mesh;
use crate::solid::wireframe::Wireframe;
use diagram::Diagram;
use glam::{DMat3, DVec3, Vec3};
use std::borrow::Cow;

/// The points whose cells become the pieces, in the mesh's own space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sites {
    /// Those that a seed generates.
    Scattered(Scatter),
    /// The caller's own. Repeated ones count once.
    Points(Vec<Vec3>),
}

impl Sites {
    pub(crate) fn check_count(count: usize, limits: &Limits) -> Result<()> {
        ensure!(count > 0, "there are 0 cells; a fracture needs at least one");
        check_limit(count as u64, "cells", limits.max_pieces, "max_pieces")
    }
}

/// How to fracture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FractureOptions {
    /// The most colliders for each piece. Default 1, its convex hull; more decompose it.
    pub max_hulls: u32,
    /// The caps, islands, least volume, hull caps and limits. With a transform the cells are not
    /// stretched in the world, and with a pose the pieces are frozen in it.
    /// [`Islands::None`](super::Islands::None) acts as `Touching`. `keep`, `lean` and `hulls` are
    /// not used.
    pub slice: SliceOptions,
}

impl Default for FractureOptions {
    fn default() -> Self {
        Self { max_hulls: 1, slice: SliceOptions::default() }
    }
}

/// Gives a piece for each island in each site's cell, in the order of the sites, and the contacts
/// between them. A closed mesh gives closed pieces.
///
/// ```
/// use kerf::glam::Vec3;
/// use kerf::mesh::MeshBuilder;
/// use kerf::slice::{FractureOptions, Scatter, Sites, fracture};
///
/// let corners = vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
/// let mesh = MeshBuilder::new(corners, vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).build()?;
/// let cut = fracture(&mesh, &Sites::Scattered(Scatter::new(20, 7)), &FractureOptions::default())?;
/// assert_eq!(cut.pieces.len(), 20);
/// # Ok::<(), kerf::Error>(())
/// ```
pub fn fracture(mesh: &Mesh, sites: &Sites, options: &FractureOptions) -> Result<Cut> {
    crate::fault::point!();
    let FractureOptions { max_hulls, slice: options } = options;
    options.check(mesh)?;
    let hull_options = HullOptions { thicken_flat: true, ..options.hull_options };
    let hulls = DecomposeOptions { max_hulls: *max_hulls, hull_options, ..Default::default() };
    if *max_hulls > 0 {
        hulls.check()?;
    }
    let posed = options.pose.as_ref().map(|pose| mesh.posed(pose)).transpose()?;
    let mesh = posed.as_ref().unwrap_or(mesh);
    match sites {
        Sites::Scattered(scatter) => scatter.check(&options.limits)?,
        Sites::Points(points) => {
            Sites::check_count(points.len(), &options.limits)?;
            check_points(points, "points")?;
        }
    }
    if mesh.triangles.is_empty() {
        return Ok(Cut::default());
    }

    let whole = Wireframe::of_mesh(mesh, options.cap.close_open_loops)?;
    let points = match sites {
        Sites::Scattered(scatter) => Cow::Owned(scatter.generate(mesh, whole.1.has_solid())?),
        Sites::Points(points) => Cow::Borrowed(&points[..]),
    };
    let to_world = options.transform.map_or(DMat3::IDENTITY, |transform| transform.linear());
    let diagram = Diagram::new(&points, &mesh.bounds, to_world)?;
    // Islands ask for a plane only to look away from it.
    let (subject, plane) = (Subject::new(mesh, None)?, Plane::new(DVec3::Y, 0.0)?);
    let cells =
        shatter::shatter(Task { subject: &subject, plane: &plane, options }, &diagram, whole)?;

    let (mut cut, mut patches) = (Cut::default(), Vec::new());
    let mut sites = Vec::new();
    let least = options.min_volume / to_world.determinant().abs();
    for cell in cells {
        let mut numbers = Vec::with_capacity(cell.islands.len());
        for mesh in cell.islands {
            let is_kept = least == 0.0 || mesh.mass_properties().volume.abs() >= least;
            numbers.push(is_kept.then_some(cut.pieces.len() as u32));
            cut.dropped_pieces += u32::from(!is_kept);
            if is_kept {
                sites.push(cell.site as usize);
                let cell = diagram.given_number(cell.site);
                cut.pieces.push(Piece { mesh, side: None, hulls: Vec::new(), cell });
            }
        }
        let renumbered = |patch: contacts::Patch| contacts::Patch {
            piece: patch.piece.and_then(|island| numbers[island as usize]),
            ..patch
        };
        patches.extend(cell.patches.into_iter().map(renumbered));
    }
    check_limit(cut.pieces.len() as u64, "pieces", options.limits.max_pieces, "max_pieces")?;
    cut.contacts = contacts::between_pieces(&patches);
    sites.dedup();
    let by_cell = cut.pieces.chunk_by_mut(|a, b| a.cell == b.cell).zip(sites);
    for (pieces, site) in by_cell.filter(|_| *max_hulls > 0) {
        let walls = diagram.neighbours(site).iter();
        let walls: Vec<_> =
            walls.map(|&other| diagram.bisector(site, other as usize)).collect::<Result<_>>()?;
        let meshes: Vec<_> = pieces.iter().map(|piece| &*piece.mesh).collect();
        let colliders = colliders_for_cell(&meshes, &walls, &hulls, options.transform.as_ref())?;
        pieces.iter_mut().zip(colliders).for_each(|(piece, hulls)| piece.hulls = hulls);
    }
    Ok(cut)
}
