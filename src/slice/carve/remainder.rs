//! Takes a tool out of a mesh, and leaves lean islands. Carving and local fracture share it.

use super::builder::{Carved, Carving};
use super::cutter::Cutter;
use super::flush::step_clear;
use super::merge::merge_coplanar;
use crate::Result;
use crate::geometry::{Aabb, tolerance};
use crate::memory::try_collect;
use crate::mesh::Mesh;
use crate::mesh::groups::Surface;
use crate::slice::islands::{is_one_shell, islands_of_carved};
use crate::slice::options::SliceOptions;
use crate::solid::boolean::{Grid, Keep, Tool, ToolIndex};
use crate::spatial::closest::area_normal;
use glam::Vec3;
use std::cmp::Reverse;
use std::sync::Arc;

/// The islands that are left, largest first, or nothing if the tool only touches the mesh.
/// `slack` is how far the tool may be off beyond the rounding of the mesh. `also` may take the
/// other side.
pub(in crate::slice) fn remainder(
    whole @ (mesh, surface): (&Mesh, &Surface<'_>),
    mut cutter: Cutter,
    slack: f64,
    options: &SliceOptions,
    also: impl FnOnce(&mut Carving<'_>) -> Result<()>,
) -> Result<Option<Vec<Arc<Mesh>>>> {
    let (slack, bounds) = (slack + tolerance::flush(&mesh.bounds), cutter.tool.bounds());
    // No point steps farther than this.
    let region = bounds.grown(32.0 * slack as f32);
    let near = Tool::faces_near(&region, whole)?;
    let corners = near.iter().map(|&face| mesh.corners(surface.triangles[face as usize]));
    let close: Vec<_> = corners.filter(|&it| Aabb::of_triangle(it).overlaps(&region)).collect();
    let steps =
        if cutter.tool.is_rough { Vec::new() } else { step_clear(&mut cutter, &close, slack) };

    let grid = Grid::over(&mesh.bounds.union(cutter.tool.bounds()));
    let index = ToolIndex::new(&cutter.tool, grid, close.len())?;
    let mut carving = Carving::new(whole, &near, (&index, &cutter.walls), options)?;
    let Carved { mesh: mut left, caps, first_new, is_one_patch } = carving.piece(Keep::Outside)?;
    // A tip or an edge that rests on the mesh takes no more than a speck or a thread.
    let least = 4.0 * slack * f64::from(bounds.intersection(mesh.bounds).diagonal());
    let cap_area: f64 =
        caps.iter().map(|cap| area_normal(cap.1.map(Vec3::as_dvec3)).length() / 2.0).sum();
    if cap_area <= least
        && !left.triangles.is_empty()
        && carving.piece(Keep::Inside)?.mesh.area() <= least
    {
        return Ok(None);
    }
    also(&mut carving)?;
    if !steps.is_empty() {
        left = merge_coplanar(left, first_new, &steps, &region, slack)?;
    }
    if left.triangles.is_empty() {
        return Ok(Some(Vec::new()));
    }
    // Whatever was not made anew still hangs on what was.
    let was_one_shell = is_one_shell(mesh)?;
    if is_one_patch && was_one_shell {
        left.cache.one_shell = ().into();
        return Ok(Some(vec![Arc::new(left)]));
    }
    let islands = islands_of_carved(mesh, was_one_shell, options, left)?;
    if islands.len() == 1 {
        return Ok(Some(islands));
    }
    let weighed = islands
        .iter()
        .map(|it| Ok((Reverse(it.try_mass_properties()?.volume.to_bits()), it.clone())));
    let mut weighed = weighed.collect::<Result<Vec<_>>>()?;
    weighed.sort_by_cached_key(|it| it.0);
    try_collect(weighed.len(), weighed.into_iter().map(|it| it.1)).map(Some)
}
