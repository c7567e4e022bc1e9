//! Cuts a mesh and its colliders by a plane.
//!
//! A cut classifies every vertex, deals out the triangles that lie on one side, splits the few
//! that meet the plane along the rim, chains the rim into outlines and caps those. Both halves
//! share one rim and one triangulation of the cap, so they close whatever rounding does.
//!
//! It works on the mesh's [solid](crate::solid) surface, in which lids close the art's own holes.
//! Planes, blades, fractures and carvings all end in `pieces`.

mod assemble;
mod blade;
mod cap;
mod carve;
mod classify;
mod deal;
mod fracture;
mod halves;
mod incision;
mod islands;
mod lean;
mod lids;
mod options;
mod paint;
mod pieces;
mod result;
mod rim;
mod subject;
mod task;
mod wall;

pub use carve::{CarveOptions, ToolShape, carve};
pub use fracture::{FractureOptions, Impact, Pattern, Roughness, Scatter, Sites, fracture};
pub use options::{CapOptions, CapSection, Islands, SliceOptions};
pub use result::{Contact, Cut, CutLoop, Piece};

use crate::Result;
use crate::geometry::{Blade, Plane};
use crate::mesh::{Mesh, Skinner};
use crate::zone::Zone;
use subject::Subject;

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
    let _zone = Zone::Slice.enter();
    crate::fault::point!();
    options.check(mesh)?;
    let local = options.transform.map_or(Ok(*plane), |transform| plane.to_local(&transform))?;
    let mesh = lids::drawn_on_request(mesh, options)?;
    halves::cut_in_two(&Subject::new(&mesh, options.pose.as_ref())?, &local, options)
}

/// Cuts only the cross-sections that `blade`, in the mesh's own space, has passed right through.
/// Each pass of the stroke cuts in a plane of its own. There are no pieces if it has passed
/// through nothing, nor while it is still busy with what lies next to that. The result always
/// falls into islands: [`Islands::None`] acts as [`Islands::Touching`].
pub fn sever(mesh: &Mesh, blade: &Blade, options: &SliceOptions) -> Result<Cut> {
    let _zone = Zone::Blade.enter();
    options.check(mesh)?;
    let mesh = lids::drawn_on_request(mesh, options)?;
    blade::sever(&Subject::new(&mesh, options.pose.as_ref())?, blade, options)
}

/// Divides a mesh and its colliders into the pieces that would fall apart, without cutting it.
/// [`Islands::None`] acts as [`Islands::Touching`].
pub fn split_islands(mesh: &Mesh, options: &SliceOptions) -> Result<Cut> {
    options.check(mesh)?;
    let mesh = lids::drawn_on_request(mesh, options)?;
    options.pose.as_ref().map(|pose| Skinner::new(&mesh, pose)).transpose()?;
    let parts = islands::of_uncut(&mesh, options)?;
    // Nothing is within reach of the plane, so any will do.
    let plane = &Plane::of_unit_normal(glam::DVec3::Y, 0.0);
    Ok(pieces::finish(parts, options, pieces::Colliders::Split { plane, reach: Some(&[]) })?.0)
}
