//! Clips the mesh to each cell, by way of boxes around ever fewer cells.

use super::contacts::{Patch, find_islands};
use super::diagram::{Diagram, Extent};
use super::shard::ShardBuilder;
use crate::Result;
use crate::geometry::Plane;
use crate::limits::check_limit;
use crate::mesh::Mesh;
use crate::mesh::groups::Surface;
use crate::slice::islands::islands_of;
use crate::slice::options::SliceOptions;
use crate::slice::wall::Wall;
use crate::solid::wireframe::{Clipper, Slab, Wireframe};
use glam::DVec3;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A side of a box that takes less than this share of the extent is not worth a clip.
const WORTHWHILE: f64 = 0.15;
/// With no more points than this, cells are clipped from the wireframe as it is.
const FEW_POINTS: usize = 150;
/// A box around no more cells than this costs as much as it saves them.
const FEW_SITES: usize = 2;
/// A task is worth this many cells, or the cells of this many triangles.
const CELLS_IN_TASK: usize = 32;
const TRIANGLES_IN_TASK: usize = 4096;

/// What lies in one cell.
pub(super) struct Cell {
    pub(super) site: u32,
    pub(super) islands: Vec<Arc<Mesh>>,
    /// Their pieces are numbers of `islands`.
    pub(super) patches: Vec<Patch>,
}

/// The cells that hold anything, in the order in which their sites were given.
pub(super) fn shatter(
    mesh: &Mesh,
    surface: &Surface<'_>,
    options: &SliceOptions,
    diagram: &Diagram,
) -> Result<Vec<Cell>> {
    let (whole, faces) = Wireframe::of_surface(mesh, surface, true)?;
    let extent = [mesh.bounds.min, mesh.bounds.max].map(|corner| corner.as_dvec3());
    let least =
        CELLS_IN_TASK.min(TRIANGLES_IN_TASK * diagram.len() / surface.triangles.len().max(1));
    let (faces, bytes) = (Arc::new(faces), AtomicU64::new(0));
    // Each task goes down from the whole mesh by the same boxes, so its cells come out the same.
    let mut cells = options.jobs.gather(diagram.len(), least, |own| {
        let mut shattering = Shattering {
            mesh,
            options,
            diagram,
            own,
            builder: ShardBuilder::new(mesh, surface, options)?,
            clipper: Clipper::new(faces.clone()),
            walls: Vec::new(),
            slabs: Vec::new(),
            idle: Vec::new(),
            cells: Vec::new(),
            bytes: &bytes,
        };
        shattering.descend(0..diagram.len(), &whole, extent)?;
        Ok(shattering.cells)
    })?;
    cells.sort_by_cached_key(|cell| diagram.given_number(cell.site));
    Ok(cells)
}

struct Shattering<'a> {
    mesh: &'a Mesh,
    options: &'a SliceOptions,
    diagram: &'a Diagram,
    /// The sites whose cells this task makes.
    own: Range<usize>,
    builder: ShardBuilder<'a>,
    clipper: Clipper,
    /// The plane of each cap that the current wireframe may have.
    walls: Vec<Wall>,
    slabs: Vec<Slab>,
    /// Wireframes that are kept for their memory.
    idle: Vec<Wireframe>,
    cells: Vec<Cell>,
    /// Of all the tasks' pieces.
    bytes: &'a AtomicU64,
}

impl Shattering<'_> {
    /// `frame` lies within `extent`, and holds all that the cells of `sites` do. The recursion
    /// is as deep as the logarithm of their count.
    fn descend(
        &mut self,
        sites: Range<usize>,
        frame: &Wireframe,
        mut extent: Extent,
    ) -> Result<()> {
        let (first_wall, diagram) = (self.walls.len(), self.diagram);
        if sites.end <= self.own.start || self.own.end <= sites.start {
            return Ok(());
        }
        let Some(wanted) = diagram.extent(sites.clone()) else { return Ok(()) };
        if sites.len() == 1 {
            for &other in diagram.neighbours(sites.start) {
                let plane = diagram.bisector(sites.start, other as usize)?;
                let cells = [sites.start as u32, other].map(|site| diagram.given_number(site));
                self.walls.push(Wall { plane, cells: Some(cells) });
            }
        } else if sites.len() > FEW_SITES && frame.points.len() > FEW_POINTS {
            self.add_box(wanted, &mut extent)?;
        }
        let clipped = self.clip(frame, first_wall)?;
        let frame = clipped.as_ref().unwrap_or(frame);
        if frame.edges.is_empty() {
        } else if sites.len() == 1 {
            self.add_cell(sites.start as u32, frame)?;
        } else {
            let middle = sites.start + sites.len() / 2;
            self.descend(sites.start..middle, frame, extent)?;
            self.descend(middle..sites.end, frame, extent)?;
        }
        self.idle.extend(clipped);
        self.walls.truncate(first_wall);
        Ok(())
    }

    /// Adds the sides of the box around the cells, the one that takes the most first.
    fn add_box(&mut self, wanted: Extent, extent: &mut Extent) -> Result<()> {
        let size = extent[1] - extent[0];
        let shares = [wanted[0] - extent[0], extent[1] - wanted[1]].map(|taken| taken / size);
        let mut sides = [0, 1, 2, 3, 4, 5].map(|side| (side % 2, side / 2));
        let is_worthwhile = |&(end, axis): &(usize, usize)| shares[end][axis] > WORTHWHILE;
        sides.sort_by_cached_key(|side @ &(end, axis)| {
            std::cmp::Reverse(if is_worthwhile(side) { shares[end][axis].to_bits() } else { 0 })
        });
        for (end, axis) in sides.into_iter().filter(is_worthwhile) {
            let (outward, level) = ([-1.0, 1.0][end], wanted[end][axis]);
            let plane = Plane::new(DVec3::AXES[axis] * outward, level * outward)?;
            self.walls.push(Wall { plane, cells: None });
            extent[end][axis] = level;
        }
        Ok(())
    }

    /// What lies behind the walls from `first` on, if there are any.
    fn clip(&mut self, frame: &Wireframe, first: usize) -> Result<Option<Wireframe>> {
        if first == self.walls.len() {
            return Ok(None);
        }
        // The wireframe is exact, so only the rounding of the mesh's own points is allowed for.
        let slab = |wall: &Wall| (wall.plane, wall.plane.thickness(&self.mesh.bounds) / 4.0);
        self.slabs.clear();
        self.slabs.extend(self.walls[first..].iter().map(slab));
        let mut clipped = self.idle.pop().unwrap_or_default();
        self.clipper.clip(frame, &self.slabs, first as u32, &mut clipped)?;
        Ok(Some(clipped))
    }

    fn add_cell(&mut self, site: u32, frame: &Wireframe) -> Result<()> {
        let (mesh, mut patches) = self.builder.build(frame, &self.clipper.faces, &self.walls)?;
        if mesh.triangles.is_empty() {
            return Ok(());
        }
        let bytes = self.bytes.fetch_add(mesh.bytes() as u64, Relaxed) + mesh.bytes() as u64;
        check_limit(bytes, "bytes of pieces", self.options.limits.max_bytes, "max_bytes")?;
        let islands = match frame.groups().1 {
            1 => vec![Arc::new(mesh)],
            _ => islands_of(self.mesh, self.options, mesh)?,
        };
        if islands.len() > 1 {
            find_islands(&mut patches, &islands)?;
        }
        self.cells.push(Cell { site, islands, patches });
        Ok(())
    }
}
