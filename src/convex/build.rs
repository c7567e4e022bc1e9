//! Builds a hull around points or a mesh, thickening it if they are flat.

use super::cook::{Cooker, thick_enclosure};
use super::points::around;
use super::span::{extent, natural_axes};
use super::{Hull, HullOptions};
use crate::Result;
use crate::error::ensure;
use crate::geometry::{Aabb, check_points, tolerance};
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::memory::{try_reserve_exact, try_with_capacity};
use crate::mesh::Mesh;
use glam::Vec3;
use std::borrow::Cow;

/// The thickness that flat points get, as a fraction of their diagonal.
const ADDED_THICKNESS: f64 = 1e-3;

impl Hull {
    /// The convex hull of the points. Unless a cap or an inset applies or they are thickened, its vertices
    /// are some of them, bit for bit.
    pub fn from_points(points: &[Vec3], options: &HullOptions) -> Result<Self> {
        crate::fault::point!();
        options.check()?;
        ensure!(!points.is_empty(), "there are no points to build a hull from");
        check_limit(points.len() as u64, "points", MAX_ELEMENTS, "2^28")?;
        check_points(points, "points")?;
        let hull = match around(points)? {
            Some(hull) => hull,
            None => {
                ensure!(
                    options.thicken_flat,
                    "the {} points are flat: they span no volume. Set thicken_flat to get a thin hull",
                    points.len()
                );
                thickened(points)?
            }
        };
        Cooker::new(options, None).cook_alone(hull)
    }

    /// The convex hull of the vertices that a mesh's triangles use.
    pub fn from_mesh(mesh: &Mesh, options: &HullOptions) -> Result<Self> {
        Self::from_points(&used_positions(mesh)?, options)
    }
}

pub(super) fn used_positions(mesh: &Mesh) -> Result<Cow<'_, [Vec3]>> {
    if mesh.unused.is_empty() {
        return Ok(Cow::Borrowed(mesh.positions()));
    }
    let mut used = try_with_capacity(mesh.positions().len())?;
    let numbered = (0..).zip(mesh.positions());
    used.extend(numbered.filter(|(at, _)| mesh.unused.binary_search(at).is_err()).map(|(_, p)| *p));
    Ok(Cow::Owned(used))
}

/// A hull around flat points, swept a little way along each axis on which they are thin.
fn thickened(points: &[Vec3]) -> Result<Hull> {
    let bounds = Aabb::around(points);
    let thickness =
        (ADDED_THICKNESS * f64::from(bounds.diagonal())).max(tolerance::thinnest_hull(&bounds));
    // A lone point at the origin has no size to go by.
    let thickness = thickness.max(1e-12);
    let axes = natural_axes(points.len(), |at| points[at].as_dvec3());
    let mut swept = try_with_capacity(points.len())?;
    swept.extend_from_slice(points);
    for axis in axes {
        let ((low, high), count) = (extent(points, axis), swept.len());
        if high - low < thickness {
            try_reserve_exact(&mut swept, count)?;
            swept.extend_from_within(..);
            for (at, point) in swept.iter_mut().enumerate() {
                let step = if at < count { thickness / 2.0 } else { -thickness / 2.0 };
                *point = (point.as_dvec3() + axis * step).as_vec3();
            }
        }
    }
    around(&swept)?.map_or_else(|| thick_enclosure(&swept, usize::MAX), Ok)
}
