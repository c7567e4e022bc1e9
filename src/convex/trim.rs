//! Trims a hull to one of the islands that it covers.

use super::Hull;
use super::cook::box_planes;
use super::islands::Island;
use super::plane_set::PlaneSet;
use super::polytope::Polytope;
use crate::Result;
use crate::geometry::{Plane, tolerance};
use crate::memory::try_collect;
use std::sync::Arc;

/// A plane that takes off less than this share of the hull's least width adds a face and gains
/// nothing.
const SHAVING: f32 = 0.02;
/// The starting box stands this share of its diagonal clear of the hull, so that the hull's own
/// planes leave nothing of it.
const CLEARANCE: f32 = 2e-3;
/// Under a lower cap than this, the hull is better trimmed first and simplified afterwards.
const LEAST_CAP: usize = 32;

/// A hull around what `hull` has of the island, unless that is flat or nothing. The island lies
/// behind the `walls`, and they come first if the cap allows only some planes.
pub(super) fn trimmed(
    hull: &Arc<Hull>,
    island: &Island<'_>,
    walls: &[Plane],
    vertex_cap: usize,
) -> Result<Option<Arc<Hull>>> {
    let (standoff, contact) =
        (tolerance::hull_standoff(&hull.bounds), tolerance::hull_contact(&hull.bounds));
    let loose = hull.bounds.grown(CLEARANCE * hull.bounds.diagonal());
    let bounds = island.mesh.bounds().grown(standoff as f32).intersection(loose);
    if f64::from(bounds.size().min_element()) <= contact {
        return Ok(None);
    }
    let (center, dop) = (bounds.center().as_dvec3(), island.dop()?);
    let shaving = SHAVING * bounds.size().min_element();
    let roomy = bounds.grown(shaving);
    if roomy.encloses(hull.bounds)
        && PlaneSet::new(dop.iter().copied(), center, shaving.into())?.holds(&hull.vertices)
    {
        return Ok(Some(hull.clone()));
    }

    let planes = dop.iter().copied().chain(hull.planes());
    let planes = try_collect(dop.len() + hull.polygons.len(), planes)?;
    let mut set = PlaneSet::new(planes.iter().copied(), center, standoff)?;
    (0..dop.len()).for_each(|number| set.loosen(number, shaving));
    let (mut polytope, cap) =
        (Polytope::cuboid(box_planes(&bounds), center), vertex_cap.max(LEAST_CAP));
    if !polytope.clip_by(walls, standoff, cap)? || !polytope.clip_by_set(&planes, set, cap) {
        return Ok(None);
    }
    Ok(polytope.to_hull()?.filter(|part| !part.is_thinner_than(contact)).map(Arc::new))
}
