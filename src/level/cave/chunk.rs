//! Builds the parts of one chunk.

use super::contour::Contour;
use super::patch::{Counts, Ground, Patch};
use super::surface::Sheet;
use super::walls::Walls;
use super::writer::{Material, MeshWriter};
use super::{Cave, Rect};
use crate::error::ensure;
use crate::geometry::lanes::with_lanes;
use crate::level::outline::{Outlines, Span};
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::memory::try_with_capacity;
use crate::mesh::{Closure, Mesh};
use crate::zone::Zone;
use crate::{Limits, Result};
use glam::Vec2;
use std::cell::Cell;

/// One chunk of a [`Cave`], traced and ready to give its parts.
///
/// Meshes have normals and UV set 0, and may be empty. Their sections' materials are 0 for the
/// top, 1 for walls, and 2 for the floor or the bottom.
pub struct CaveChunk<'a> {
    cave: &'a Cave,
    rock: Region<'a>,
    budget: Budget,
}

/// The rock or the open space of a chunk.
struct Region<'a> {
    patch: Patch<'a>,
    counts: Counts,
    contour: Contour,
}

impl<'a> Region<'a> {
    fn trace(cave: &'a Cave, rect: Rect, ground: Ground, budget: &Budget) -> Result<Self> {
        let patch = Patch::new(&cave.map, rect, ground)?;
        let counts = with_lanes!(_ => patch.count());
        budget.check_vertices(counts.nodes)?;
        budget.take(counts.nodes as u64 * Contour::NODE_BYTES as u64)?;
        let contour = Contour::trace(&patch, counts.nodes, &cave.frame)?;
        Ok(Self { patch, counts, contour })
    }

    fn cover(&self, sheet: Sheet, material: Material, out: &mut MeshWriter) -> Result<()> {
        sheet.write(&self.patch, &self.contour.points, out)?;
        out.end_section(material);
        Ok(())
    }
}

/// Refuses what is past the limits before its memory is taken.
struct Budget {
    limits: Limits,
    taken: Cell<u64>,
}

impl Budget {
    fn take(&self, bytes: u64) -> Result<()> {
        let total = self.taken.get() + bytes;
        check_limit(total, "bytes", self.limits.max_bytes, "max_bytes")?;
        self.taken.set(total);
        Ok(())
    }

    fn check_vertices(&self, count: usize) -> Result<()> {
        check_limit(
            count as u64,
            "vertices",
            self.limits.max_vertices.min(MAX_ELEMENTS),
            "max_vertices",
        )
    }

    fn writer(&self, vertices: usize, triangles: usize) -> Result<MeshWriter> {
        self.check_vertices(vertices)?;
        let most = self.limits.max_triangles.min(MAX_ELEMENTS);
        check_limit(triangles as u64, "triangles", most, "max_triangles")?;
        self.take(MeshWriter::bytes(vertices, triangles))?;
        MeshWriter::new(vertices, triangles)
    }
}

impl Cave {
    /// Traces a chunk. The `limits` bound each of its meshes, and the bytes of all together.
    pub fn chunk(&self, index: u32, limits: &Limits) -> Result<CaveChunk<'_>> {
        self.chunk_beside(index, limits, 0)
    }

    /// As [`Self::chunk`], when `held` bytes of the limit are already in use.
    pub(crate) fn chunk_beside(
        &self,
        index: u32,
        limits: &Limits,
        held: u64,
    ) -> Result<CaveChunk<'_>> {
        let _zone = Zone::Cave.enter();
        let [across, down] = self.chunk_grid;
        ensure!(index < across * down, "chunk is {index}, but the cave has {}", across * down);
        let (column, row) = (index % across * self.chunk_side, index / across * self.chunk_side);
        let columns = (self.map.columns() - 1 - column).min(self.chunk_side) + 1;
        let rows = (self.map.rows() - 1 - row).min(self.chunk_side) + 1;
        CaveChunk::trace(self, Rect { column, row, columns, rows }, limits, held)
    }
}

impl<'a> CaveChunk<'a> {
    /// `held` bytes already count against the limits.
    fn trace(cave: &'a Cave, rect: Rect, limits: &Limits, held: u64) -> Result<Self> {
        let budget = Budget { limits: *limits, taken: Cell::new(held) };
        Ok(Self { cave, rock: Region::trace(cave, rect, Ground::Rock, &budget)?, budget })
    }

    /// The samples that it spans. Neighbours share a row or a column.
    pub fn rect(&self) -> Rect {
        self.rock.patch.rect
    }

    /// The upper face of the rock.
    pub fn top(&self) -> Result<Mesh> {
        let _zone = Zone::Cave.enter();
        self.flat_part(&self.rock, Sheet::top(&self.cave.frame), Material::Top)
    }

    /// The open space at the foot of the walls, facing up.
    pub fn floor(&self) -> Result<Mesh> {
        let _zone = Zone::Cave.enter();
        let open = Region::trace(self.cave, self.rect(), Ground::Open, &self.budget)?;
        self.flat_part(&open, Sheet::floor(&self.cave.frame), Material::Base)
    }

    /// The walls, facing the open space and out of the map. There are none between chunks.
    pub fn walls(&self) -> Result<Mesh> {
        let _zone = Zone::Cave.enter();
        let walls = self.plan_walls(false);
        let (vertices, triangles) = walls.most();
        let mut out = self.budget.writer(vertices, triangles)?;
        walls.write(&mut out)?;
        out.end_section(Material::Walls);
        out.finish(self.cave.options.winding)
    }

    /// Top, walls and bottom as one closed mesh. It has walls toward the next chunks too.
    pub fn solid(&self) -> Result<Mesh> {
        let _zone = Zone::Cave.enter();
        let (walls, flat) = (self.plan_walls(true), self.rock.counts);
        let (vertices, triangles) = walls.most();
        let mut out =
            self.budget.writer(vertices + 2 * flat.vertices, triangles + 2 * flat.triangles)?;
        self.rock.cover(Sheet::top(&self.cave.frame), Material::Top, &mut out)?;
        walls.write(&mut out)?;
        out.end_section(Material::Walls);
        self.rock.cover(Sheet::bottom(&self.cave.frame), Material::Base, &mut out)?;
        Ok(Mesh { closure: Closure::Closed, ..out.finish(self.cave.options.winding)? })
    }

    /// The outlines of [`Self::top`], without building it. Their vertices are the top's, which
    /// the solid also starts with.
    pub fn outlines(&self) -> Result<Outlines> {
        let (contour, frame) = (&self.rock.contour, &self.cave.frame);
        self.budget.take(Outlines::bytes_for(contour.order.len(), contour.loops().len()))?;
        let mut points = try_with_capacity(contour.order.len())?;
        let mut vertices = try_with_capacity(contour.order.len())?;
        let mut spans = try_with_capacity(contour.loops().len())?;
        vertices.extend_from_slice(&contour.order);
        let half_cell = frame.cell_area * if frame.is_mirrored { -0.5 } else { 0.5 };
        for range in contour.loops() {
            let mut twice_area = 0.0;
            points.extend(contour.edges(range.clone()).map(|[from, to]| {
                twice_area += twice_area_under(from, to);
                frame.place(from)
            }));
            let area = twice_area * half_cell;
            spans.push(Span {
                points: range.start as u32..range.end as u32,
                area,
                is_hole: area < 0.0,
            });
        }
        Ok(Outlines { points, vertices, spans })
    }

    fn flat_part(&self, region: &Region<'_>, sheet: Sheet, material: Material) -> Result<Mesh> {
        let mut out = self.budget.writer(region.counts.vertices, region.counts.triangles)?;
        region.cover(sheet, material, &mut out)?;
        out.finish(self.cave.options.winding)
    }

    fn plan_walls(&self, closes_seams: bool) -> Walls<'_> {
        let Region { patch, contour, .. } = &self.rock;
        Walls::new(patch, contour, &self.cave.frame, &self.cave.options, closes_seams)
    }
}

/// The trapezoid rule. An edge is short, so nothing large cancels far from the first sample.
#[inline]
fn twice_area_under(from: Vec2, to: Vec2) -> f64 {
    let (from, to) = (from.as_dvec2(), to.as_dvec2());
    (to.x - from.x) * (to.y + from.y)
}
