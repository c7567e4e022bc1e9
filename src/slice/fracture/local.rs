//! Breaks shards loose around a hit, and leaves the rest whole (Müller, Chentanez and Kim, "Real
//! Time Dynamic Fracture with Volumetric Approximate Convex Decompositions", 2013).
//!
//! The cells are taken out of the mesh together, as one tool. The shards are cut from an excerpt
//! around the hit, so they cost the same however large the mesh has grown.

use super::complex::Complex;
use super::crater::{self, Hit};
use super::options::FractureOptions;
use super::relief::Relief;
use super::{rough, shards, shatter};
use crate::Result;
use crate::convex::{DecomposeOptions, Hull, HullOptions};
use crate::geometry::{Aabb, MassProperties, Side, tolerance};
use crate::mesh::groups::Surface;
use crate::mesh::{Mesh, Role};
use crate::slice::carve::{Carving, Cutter, remainder};
use crate::slice::options::SliceOptions;
use crate::slice::pieces::{self, Colliders, Part};
use crate::slice::result::{Cut, Piece};
use crate::solid::boolean::{Grid, Keep, Tool, ToolIndex};

/// The excerpt reaches this many radii from the hit, and the cells' box half as far past the radius.
const EXCERPT: f64 = 1.1;

pub(super) fn fracture(
    whole @ (mesh, _): (&Mesh, &Surface<'_>),
    hit: Hit,
    (fracture, options, hulls): (&FractureOptions, &SliceOptions, &DecomposeOptions),
) -> Result<Cut> {
    let missed = Cut { missed: Some(Side::Front), ..Cut::default() };
    if f64::from(hit.bounds(hit.radius).size().max_element()) <= tolerance::flush(&mesh.bounds) {
        return Ok(missed);
    }
    let relief = fracture.roughness.map(|it| Relief::new(it, hit.to_world, hit.seed));
    let Some(excerpt) = excerpt(whole, &hit.bounds(EXCERPT * hit.radius), options)? else {
        return Ok(missed);
    };
    let relief_reach = relief.as_ref().map_or(0.0, |it| 2.0 * it.reach().max_element() as f32);
    let room = excerpt
        .bounds
        .grown(relief_reach)
        .intersection(hit.bounds((1.0 + EXCERPT) / 2.0 * hit.radius));
    if !room.min.cmple(room.max).all() {
        return Ok(missed);
    }
    let layout = crater::layout(mesh, &excerpt, &room, &hit, fracture.pattern)?;
    let complex = Complex::new(layout, &room, &options.jobs)?;
    let mut cells = match &relief {
        Some(relief) => {
            rough::check_size(mesh, &complex, relief, options)?;
            rough::shatter(whole, options, &complex, relief)?
        }
        None => shatter::shatter(&excerpt, &excerpt.solid()?, options, &complex.diagram)?,
    };
    let slack = tolerance::flush(&mesh.bounds);
    cells.retain(|cell| !cell.islands.iter().all(|island| is_film(island, slack)));
    // A cell that misses the mesh within the room has no guards, and may meet it beyond.
    let is_in_room = |island: &Mesh| island.positions.iter().any(|&at| room.including(at) == room);
    cells.retain(|cell| cell.islands.iter().any(|island| is_in_room(island)));
    if cells.is_empty() {
        return Ok(missed);
    }
    // The shards' colliders must start clear of those that stay.
    let corners = cells.iter().flat_map(|cell| &cell.islands).flat_map(|it| &it.positions);
    let mut tool = Vec::new();
    if !options.hulls.is_empty() {
        let thickened = HullOptions::default().thickening();
        tool.extend(Hull::from_points(&corners.copied().collect::<Vec<_>>(), &thickened)?.planes());
    }
    let cutter = complex.cutter(0..complex.diagram.len(), relief.as_ref())?;
    let Some(left) = remainder(whole, cutter, 0.0, options, |_| Ok(()))? else { return Ok(missed) };
    let parts = left.into_iter().map(|mesh| Part {
        mesh,
        side: None,
        cell: Piece::UNBROKEN,
        lies_on: None,
    });
    let colliders = Colliders::Carved { tool: &tool, max_hulls: fracture.max_remaining_hulls };
    let (mut cut, _) = pieces::finish(parts.collect(), options, colliders)?;
    cut.append(shards::finish(cells, &complex.diagram, options, hulls)?, &options.limits)?;
    Ok(cut)
}

/// What lies of the mesh within `bounds`, if anything does.
fn excerpt(
    whole @ (mesh, _): (&Mesh, &Surface<'_>),
    bounds: &Aabb,
    options: &SliceOptions,
) -> Result<Option<Mesh>> {
    if !bounds.overlaps(&mesh.bounds) {
        return Ok(None);
    }
    let bounds =
        bounds.intersection(mesh.bounds.grown(tolerance::diagram_margin(&mesh.bounds) as f32));
    let cutter = Cutter::of_box(&bounds, &[])?;
    let near = Tool::faces_near(&cutter.tool.bounds(), whole)?;
    let index = ToolIndex::new(&cutter.tool, Grid::over(&mesh.bounds.union(bounds)), near.len())?;
    let piece =
        Carving::new(whole, &near, (&index, &cutter.walls), options)?.piece(Keep::Inside)?;
    Ok(Some(piece.mesh).filter(|mesh| !mesh.triangles.is_empty()))
}

/// Whether a solid is no thicker than rounding, as where a cell lies against an earlier hole.
fn is_film(mesh: &Mesh, slack: f64) -> bool {
    let Some(decision) = mesh.cache.decision.get() else { return false };
    let surface = mesh.surface_of(decision);
    let corners = surface.solid_triangles().map(|triangle| mesh.corners(triangle));
    let MassProperties { volume, area, .. } =
        MassProperties::of_triangles(mesh.bounds.center(), corners);
    !surface.has(Role::Sheet) && volume.abs() <= slack * area
}
