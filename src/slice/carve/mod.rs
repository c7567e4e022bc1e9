//! Takes a convex tool out of a mesh and its colliders.

mod builder;
mod cutter;
mod flush;
mod merge;
mod remainder;
mod shape;

pub(super) use builder::Carving;
pub(super) use cutter::{Cutter, box_walls};
pub(super) use remainder::remainder;
pub use shape::ToolShape;

use super::islands::islands_of;
use super::options::SliceOptions;
use super::pieces::{self, Colliders, Part};
use super::result::Cut;
use super::subject::frozen;
use crate::Result;
use crate::convex::{DecomposeOptions, Hull};
use crate::error::ensure;
use crate::geometry::{Side, Transform, tolerance};
use crate::mesh::Mesh;
use crate::solid::boolean::Keep;
use crate::zone::Zone;

/// The most colliders that what stays of an object has, unless the host says.
pub(super) const REMAINING_HULLS: u32 = 32;

/// How to carve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CarveOptions {
    /// Where the tool stands: in the world if `slice` has a transform, and else in the mesh's own
    /// space. It may stretch, shear and mirror. Default: as it is.
    pub placement: Transform,
    /// Whether what the tool took becomes pieces too. Default false.
    pub keep_removed: bool,
    /// The most colliders that what is left has in all. Default 32.
    pub max_remaining_hulls: u32,
    /// The caps, islands, least volume, colliders and limits. With a pose the pieces are frozen in
    /// it. [`Islands::None`](super::Islands::None) acts as `Touching`. `keep` and `lean` are not
    /// used.
    pub slice: SliceOptions,
}

impl Default for CarveOptions {
    fn default() -> Self {
        Self {
            placement: Transform::IDENTITY,
            keep_removed: false,
            max_remaining_hulls: REMAINING_HULLS,
            slice: SliceOptions::default(),
        }
    }
}

/// Gives the islands that are left, largest first and on [`Side::Front`], and on request those that
/// were removed, on [`Side::Back`]. A closed mesh gives closed pieces. [`Cut::missed`] is the front
/// if the tool misses or only touches, and the back if it takes everything.
///
/// ```
/// use kerf::geometry::Transform;
/// use kerf::glam::{DMat3, DVec3};
/// use kerf::mesh::MeshBuilder;
/// use kerf::slice::{CarveOptions, ToolShape, carve};
///
/// let cube = ToolShape::Box.hull()?;
/// let mesh = MeshBuilder::new(cube.vertices().to_vec(), cube.triangles().collect()).build()?;
/// let mut options = CarveOptions::default();
/// options.placement = Transform::new(DMat3::from_diagonal(DVec3::new(0.5, 0.5, 1.0)), DVec3::ZERO)?;
/// let cut = carve(&mesh, &cube, &options)?;
/// assert!((cut.pieces[0].mesh.mass_properties().volume - 0.75).abs() < 1e-5);
/// # Ok::<(), kerf::Error>(())
/// ```
pub fn carve(mesh: &Mesh, tool: &Hull, options: &CarveOptions) -> Result<Cut> {
    let _zone = Zone::Carve.enter();
    crate::fault::point!();
    let CarveOptions { placement, keep_removed, max_remaining_hulls, slice } = options;
    let options = &SliceOptions { keep: None, ..slice.clone() };
    options.check(mesh)?;
    ensure!(*max_remaining_hulls > 0, "max_remaining_hulls is 0; what is left needs at least one");
    let (mesh, options) = &frozen(mesh, options)?;
    let mesh = &**mesh;
    let object = options.transform.unwrap_or(Transform::IDENTITY);
    let missed = Cut { missed: Some(Side::Front), ..Cut::default() };
    let Some(cutter) = Cutter::of_hull(tool, placement, &object, &mesh.bounds)? else {
        return Ok(missed);
    };
    // A host that works in `f32` has rounded both places in the world.
    let offset = object.linear().inverse().abs() * object.translation().abs();
    let surface = &mesh.solid_with(options.cap.close_open_loops)?;
    let (mut removed, planes) = (Vec::new(), cutter.planes());
    let take_removed = |carving: &mut Carving<'_>| {
        if *keep_removed {
            removed = islands_of(mesh, options, carving.piece(Keep::Inside)?.mesh)?;
        }
        Ok(())
    };
    let slack = tolerance::rounding_of(offset.length());
    let Some(left) = remainder((mesh, surface), cutter, slack, options, take_removed)? else {
        return Ok(missed);
    };
    let part = |side: Side| move |mesh| Part { mesh, side: Some(side), cell: 0, lies_on: None };
    let is_gone = left.is_empty();
    let colliders = Colliders::Carved { tool: &planes, max_hulls: *max_remaining_hulls };
    let (mut cut, _) =
        pieces::finish(left.into_iter().map(part(Side::Front)).collect(), options, colliders)?;

    let hull_options = options.hull_options.thickening();
    let max_hulls = u32::from(!options.hulls.is_empty());
    let hulls = DecomposeOptions { max_hulls, hull_options, ..Default::default() };
    let colliders = Colliders::New { options: &hulls, walls_of: &|_| Ok(planes.clone()) };
    let removed = removed.into_iter().map(part(Side::Back)).collect();
    cut.append(pieces::finish(removed, options, colliders)?.0, &options.limits)?;
    Ok(Cut { missed: is_gone.then_some(Side::Back), is_gone, ..cut })
}
