//! Cuts a piece out of the mesh with each rough cell.

use super::complex::Complex;
use super::contacts::{Patch, find_islands};
use super::relief::Relief;
use super::shatter::Cell;
use crate::Result;
use crate::geometry::{Aabb, tolerance};
use crate::limits::check_limit;
use crate::mesh::Mesh;
use crate::mesh::groups::Surface;
use crate::slice::carve::Carving;
use crate::slice::islands::islands_of;
use crate::slice::options::SliceOptions;
use crate::slice::wall::Wall;
use crate::solid::boolean::{Grid, Keep, Tool, ToolIndex};
use crate::spatial::closest::area_normal;
use glam::{DVec3, Vec3};

/// A rough cell takes some hundreds of microseconds.
const CELLS_IN_TASK: usize = 2;

/// Refuses faces that are too fine before any is made.
pub(super) fn check_size(
    mesh: &Mesh,
    complex: &Complex,
    relief: &Relief,
    options: &SliceOptions,
) -> Result<()> {
    let (count, limits) = (complex.rough_count(relief), &options.limits);
    check_limit(count as u64, "triangles of rough faces", limits.max_triangles, "max_triangles")?;
    let bytes = count
        * (size_of::<[u32; 3]>() + size_of::<Vec3>() + size_of::<f32>() * mesh.layout.width())
            as f64;
    check_limit(bytes as u64, "bytes of rough faces", limits.max_bytes, "max_bytes")
}

/// The cells that hold anything, in the order in which their sites were given.
pub(super) fn shatter(
    whole @ (mesh, _): (&Mesh, &Surface<'_>),
    options: &SliceOptions,
    complex: &Complex,
    relief: &Relief,
) -> Result<Vec<Cell>> {
    let diagram = &complex.diagram;
    let around = |[min, max]: [DVec3; 2]| {
        let bounds =
            Aabb { min: (min - relief.reach()).as_vec3(), max: (max + relief.reach()).as_vec3() };
        bounds.grown(4.0 * tolerance::rounding(&bounds) as f32)
    };
    let grid = Grid::over(&mesh.bounds.union(around(diagram.bounds())));
    let mut cells = options.jobs.gather(diagram.len(), CELLS_IN_TASK, |sites| {
        let (mut cells, step) = (Vec::new(), diagram.len().isqrt().max(1));
        // Sites in a row lie together, so a few of them share one pass over the mesh.
        for some in sites.clone().step_by(step).map(|first| first..sites.end.min(first + step)) {
            let Some(extent) = diagram.extent(some.clone()) else { continue };
            let faces = Tool::faces_near(&around(extent), whole)?;
            for site in some {
                let Some(extent) = diagram.extent(site..site + 1) else { continue };
                let near = Tool::faces_near_among(&around(extent), whole, &faces);
                if near.is_empty() {
                    continue;
                }
                let cutter = complex.cutter(site..site + 1, Some(relief))?;
                let index = ToolIndex::new(&cutter.tool, grid, near.len())?;
                let mut piece = Carving::new(whole, &near, (&index, &cutter.walls), options)?
                    .piece(Keep::Inside)?;
                if piece.mesh.triangles.is_empty() {
                    continue;
                }
                let islands = islands_of(mesh, options, piece.mesh)?;
                piece.caps.sort_by_cached_key(|cap| cap.0);
                // One face may belong to several islands, but a triangle cannot.
                let runs = piece.caps.chunk_by(|a, b| a.0 == b.0 && islands.len() == 1);
                let mut patches: Vec<_> =
                    runs.filter_map(|run| patch(&cutter.walls[run[0].0 as usize], run)).collect();
                if islands.len() > 1 {
                    find_islands(&mut patches, &islands)?;
                }
                cells.push(Cell { site: site as u32, islands, patches });
            }
        }
        Ok(cells)
    })?;
    cells.sort_by_cached_key(|cell| diagram.given_number(cell.site));
    Ok(cells)
}

/// Measures some of a wall's triangles by their shadow on it.
fn patch(wall: &Wall, caps: &[(u32, [Vec3; 3])]) -> Option<Patch> {
    let (cells, normal) = (wall.cells?, wall.plane.normal());
    let (mut area, mut moment, mut bounds) = (0.0, DVec3::ZERO, Aabb::EMPTY);
    for &(_, corners) in caps {
        let exact = corners.map(Vec3::as_dvec3);
        let share = area_normal(exact).dot(normal) / 2.0;
        (area, moment) = (area + share, moment + exact.iter().sum::<DVec3>() * (share / 3.0));
        bounds = bounds.union(Aabb::of_triangle(corners));
    }
    let (normal, corner) = (normal.as_vec3(), caps[0].1[0]);
    (area > 0.0).then(|| Patch {
        cells,
        piece: Some(0),
        area,
        center: moment / area,
        normal,
        bounds,
        corner,
    })
}
