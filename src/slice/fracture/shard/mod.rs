//! Turns what is left of a wireframe into a mesh.

mod inner;
mod outer;

use super::contacts::Patch;
use crate::Result;
use crate::geometry::{Aabb, Plane};

use crate::memory::{extend_where, try_collect, try_filled, try_grow};
use crate::mesh::Mesh;
use crate::slice::SliceOptions;
use crate::slice::assemble::check_piece;
use crate::slice::paint::CapStyle;
use crate::slice::sectioned::Sectioned;
use crate::solid::wireframe::{Faces, HalfEdge, NONE, Wireframe};
use glam::Vec3;

/// The plane of a cap, which faces out.
pub(super) struct Wall {
    pub(super) plane: Plane,
    /// The cells behind it and in front, unless it is the side of a box.
    pub(super) cells: Option<[u32; 2]>,
}

/// The vertices that have been made at one point of the wireframe.
#[derive(Clone, Copy)]
struct Made {
    /// Each with the two vertices of the mesh that it lies between. A seam has two.
    outer: [([u32; 2], u32); 2],
    /// The cap that was there last, and the point's number in that.
    inner: (u32, u32),
}

/// Builds one piece after another in the same memory.
pub(super) struct Mason<'a> {
    mesh: &'a Mesh,
    weld: &'a [u32],
    options: &'a SliceOptions,
    style: CapStyle<'a>,
    positions: Vec<Vec3>,
    rows: Vec<f32>,
    made: Vec<Made>,
    /// For each of the mesh's vertices, its number in the piece, and which of them have one.
    numbers: Vec<u32>,
    numbered: Vec<u32>,
    /// For each of the mesh's triangles, the point that its part is a fan around.
    hubs: Vec<u32>,
    outer_edges: Vec<HalfEdge>,
    /// The edges of each cap.
    inner_edges: Vec<Vec<[u32; 2]>>,
    inner_points: Vec<u32>,
    inner_triangles: Vec<[u32; 3]>,
    spare_row: Vec<f32>,
}

impl<'a> Mason<'a> {
    pub(super) fn new(mesh: &'a Mesh, options: &'a SliceOptions) -> Result<Self> {
        Ok(Self {
            mesh,
            weld: mesh.try_weld_ids()?,
            options,
            style: CapStyle::new(options),
            positions: Vec::new(),
            rows: Vec::new(),
            made: Vec::new(),
            numbers: try_filled(NONE, mesh.positions.len())?,
            numbered: Vec::new(),
            hubs: try_filled(NONE, mesh.triangles.len() + 1)?,
            outer_edges: Vec::new(),
            inner_edges: Vec::new(),
            inner_points: Vec::new(),
            inner_triangles: Vec::new(),
            spare_row: vec![0.0; mesh.layout.width()],
        })
    }

    /// The mesh, and the outlines of its inner faces.
    pub(super) fn build(
        &mut self,
        frame: &Wireframe,
        faces: &Faces,
        walls: &[Wall],
    ) -> Result<(Mesh, Vec<Patch>)> {
        self.sort_edges(frame, faces, walls.len())?;
        let inner_count: usize = self.inner_edges.iter().map(Vec::len).sum();
        self.positions.clear();
        self.rows.clear();
        self.inner_triangles.clear();
        try_grow(&mut self.positions, frame.points.len() + inner_count)?;
        try_grow(&mut self.rows, self.positions.capacity() * self.mesh.layout.width())?;
        self.made.clear();
        try_grow(&mut self.made, frame.points.len())?;
        let unmade = Made { outer: [([NONE; 2], NONE); 2], inner: (NONE, NONE) };
        self.made.resize(frame.points.len(), unmade);

        let outer = self.outer_triangles(frame, inner_count)?;
        let mut patches = Vec::with_capacity(walls.len());
        for (wall, cap) in walls.iter().zip(0..) {
            self.fill_cap(frame, faces, wall, cap, &mut patches);
        }
        self.numbered.drain(..).for_each(|vertex| self.numbers[vertex as usize] = NONE);
        Ok((self.finish(outer)?, patches))
    }

    /// Lists each cap's edges, and those of the outer faces that make a triangle with their hub.
    fn sort_edges(&mut self, frame: &Wireframe, faces: &Faces, caps: usize) -> Result<()> {
        self.inner_edges.resize(caps.max(self.inner_edges.len()), Vec::new());
        self.inner_edges.iter_mut().for_each(Vec::clear);
        let (void, first_cap, hubs) = (faces.void, faces.first_cap(), &mut self.hubs[..]);
        for edge in &frame.edges {
            for HalfEdge { face, ends } in edge.halves() {
                hubs[face.min(void) as usize] = ends[0];
                if face >= first_cap {
                    self.inner_edges[(face - first_cap) as usize].push(ends);
                }
            }
        }
        self.outer_edges.clear();
        try_grow(&mut self.outer_edges, 2 * frame.edges.len())?;
        for side in 0..2 {
            let facing_hub = frame.edges.iter().map(|edge| edge.halves()[side]).map(|half| {
                let hub = hubs[half.face.min(void) as usize];
                (half, (half.face < void) & (half.ends[0] != hub) & (half.ends[1] != hub))
            });
            extend_where(&mut self.outer_edges, facing_hub);
        }
        Ok(())
    }

    fn finish(&self, outer: Sectioned) -> Result<Mesh> {
        let (mesh, limits) = (self.mesh, &self.options.limits);
        let (mut sections, mut cache) = (mesh.sections.clone(), mesh.cache.for_a_piece());
        let cap_section = match self.inner_triangles.is_empty() {
            true => None,
            false => self.options.cap.section.place(&mut sections, &mut cache.capped_sections),
        };
        let inner = cap_section.map(|at| Sectioned::in_section(self.inner_triangles.clone(), at));
        let triangles = outer.interleave(inner.as_slice(), &mut sections)?;
        let vertex_count = self.positions.len();
        check_piece(vertex_count, triangles.len(), limits)?;
        let bounds = Aabb::around(&self.positions);
        let positions = try_collect(vertex_count, self.positions.iter().copied())?;
        let rows = try_collect(self.rows.len(), self.rows.iter().copied())?;
        let (attributes, faces) = ((mesh.layout.clone(), rows), (triangles, sections));
        Ok(Mesh {
            cache,
            ..Mesh::of_sound_parts(positions, attributes, faces, bounds, mesh.winding)
        })
    }
}
