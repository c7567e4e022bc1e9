//! The tolerances that allow for `f32` rounding, each a multiple of one unit.
//!
//! A *rounding* of a number is `f32::EPSILON` times its size, which bounds the gap to the next
//! `f32`. It grows with the distance from the origin, not with the size of the shape.
//!
//! Shares of a shape's size, such as how thin a sheet is, are policy and stay with their features.

use super::Aabb;
use glam::DVec3;

/// One rounding of a number of size 1.
pub(crate) const ROUNDING: f32 = f32::EPSILON;

/// One rounding of a number of this size. Among denormal numbers it shrinks no further.
#[inline]
pub(crate) fn rounding_of(size: f64) -> f64 {
    f64::from(ROUNDING) * size.max(f32::MIN_POSITIVE.into())
}

/// One rounding of any point within `bounds`, in any direction.
#[inline]
pub(crate) fn rounding(bounds: &Aabb) -> f64 {
    rounding_of(bounds.reach().as_dvec3().length())
}

// Cuts

/// How near a point must be to count as lying in a plane, so that the points that one cut made
/// lie in that cut's plane. Only the roundings along the normal count.
#[inline]
pub(crate) fn plane_thickness(normal: DVec3, bounds: &Aabb) -> f64 {
    4.0 * rounding_of(normal.abs().dot(bounds.reach().as_dvec3()))
}

/// How far a cap's point may be off along one axis: it was rounded when it was cut, and again
/// when it was laid flat. Ears lower than this would fold.
#[inline]
pub(crate) fn cap_noise(bounds: &Aabb) -> f32 {
    2.0 * rounding_of(bounds.reach().max_element().into()) as f32
}

/// How far a cut point may stray from the line through its neighbours and still add nothing to
/// the shape: all three were rounded, as were the corners that they were cut from.
#[inline]
pub(crate) fn rim_noise(bounds: &Aabb) -> f64 {
    4.0 * rounding(bounds)
}

/// How near a tool's face must be to a mesh's to lie in it: each was rounded when it was made, and
/// again when it was placed or cut.
#[inline]
pub(crate) fn flush(bounds: &Aabb) -> f64 {
    2.0 * rounding(bounds)
}

/// The gap that a blade leaves in a posed mesh. It is in bind space, where the pose may have
/// turned the plane any way, so it is twice the greatest [`plane_thickness`].
#[inline]
pub(crate) fn posed_kerf(bounds: &Aabb) -> f64 {
    8.0 * rounding(bounds)
}

/// How far a fracture's outermost cells reach past the mesh, so that no vertex lies within the
/// [`plane_thickness`] of their outer walls. The last term serves a mesh that is one point.
pub(crate) fn diagram_margin(bounds: &Aabb) -> f64 {
    let diagonal = (bounds.max.as_dvec3() - bounds.min.as_dvec3()).length();
    1e-3 * diagonal + 8.0 * rounding(bounds) + 1e-30
}

// Hulls

/// How far a point may lie outside a hull's face and count as on it: both were rounded.
#[inline]
pub(crate) fn hull_slack(bounds: &Aabb) -> f64 {
    2.0 * rounding(bounds)
}

/// How far a simplified hull's planes stand off, to make up for the rounding of new vertices.
#[inline]
pub(crate) fn hull_standoff(bounds: &Aabb) -> f64 {
    3.0 * rounding(bounds)
}

/// How near a triangle must come to touch a hull: each may be off by a [`plane_thickness`].
#[inline]
pub(crate) fn hull_contact(bounds: &Aabb) -> f64 {
    8.0 * rounding(bounds)
}

/// The least thickness given to a hull of flat points, well clear of [`hull_slack`].
#[inline]
pub(crate) fn thinnest_hull(bounds: &Aabb) -> f64 {
    16.0 * rounding(bounds)
}

/// The least thickness given to a decomposition's flat part, which must outlast further cuts.
#[inline]
pub(crate) fn thinnest_part(bounds: &Aabb) -> f64 {
    32.0 * rounding(bounds)
}

// Searches, cloth and levels. These are shares of the size of the numbers involved.

/// More than the error of the few operations in a box test, so that it errs towards "maybe".
pub(crate) const BOX_TEST: f32 = 4.0 * ROUNDING;

/// A hull's planes meet this near to its vertices: farther than [`hull_slack`] where they meet
/// at a shallow angle.
pub(crate) const HULL_CORNER: f32 = 34.0 * ROUNDING;

/// The least gap between layers of cloth whose direction is more than noise.
pub(crate) const CLOTH_GAP: f32 = 64.0 * ROUNDING;

/// A matrix that was composed and saved in `f32` is this far from the one that was meant.
pub(crate) const SAVED_MATRIX: f64 = 2.5 * ROUNDING as f64;
