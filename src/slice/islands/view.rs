//! The vertices and triangles that islands are made from, wherever they still lie.

use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_with_capacity};
use crate::mesh::groups::{Group, Surface};
use crate::mesh::{Inheritance, Mesh};
use crate::slice::assemble::Assembly;
use crate::slice::deal::copy_listed;
use glam::Vec3;
use std::borrow::Cow;

/// A mesh that has not been copied together yet. Its vertices are some of `source`'s, and then
/// the added ones.
pub(super) struct MeshView<'a> {
    pub(super) source: &'a Mesh,
    /// The source's number for each vertex that comes from it, ascending.
    pub(super) origins: Vec<u32>,
    /// The other way, under [`NUMBER_MASK`](crate::slice::classify::NUMBER_MASK).
    pub(super) codes: Cow<'a, [u32]>,
    pub(super) added_positions: Vec<Vec3>,
    pub(super) added_rows: Vec<f32>,
    pub(super) added_weld_ids: &'a [u32],
    /// All the triangles, in the order of their groups.
    pub(super) runs: Vec<(Group, &'a [[u32; 3]])>,
    pub(super) section_bounds: Vec<Aabb>,
    pub(super) pieces: &'a Inheritance<'a>,
}

impl<'a> MeshView<'a> {
    pub(super) fn of_mesh(pieces: &'a Inheritance<'a>, surface: &Surface<'a>) -> Result<Self> {
        let mesh = pieces.parent;
        let all = || try_collect(mesh.positions.len(), 0..mesh.positions.len() as u32);
        Ok(Self {
            source: mesh,
            origins: all()?,
            codes: all()?.into(),
            added_positions: Vec::new(),
            added_rows: Vec::new(),
            added_weld_ids: &[],
            runs: surface.iter().collect(),
            section_bounds: mesh.section_bounds.clone(),
            pieces,
        })
    }

    /// Every vertex's, in one list.
    pub(super) fn positions(&self) -> Result<Cow<'a, [Vec3]>> {
        if self.added_positions.is_empty() && self.origins.len() == self.source.positions.len() {
            return Ok(Cow::from(&self.source.positions));
        }
        let mut positions = try_with_capacity(self.origins.len() + self.added_positions.len())?;
        copy_listed(&self.source.positions, 1, &self.origins, &mut positions);
        positions.extend_from_slice(&self.added_positions);
        Ok(positions.into())
    }

    pub(super) fn of_assembly(
        assembly: &'a Assembly<'_>,
        origins: Vec<u32>,
        added_weld_ids: &'a [u32],
    ) -> Result<Self> {
        let Assembly { untouched, additions, .. } = assembly;
        let (source, added) = (assembly.source(), assembly.vertex_count - untouched.count);
        let mut added_positions = try_with_capacity(added)?;
        let mut added_rows = try_with_capacity(added * source.layout.width())?;

        assembly.add_vertices(&mut added_positions, &mut added_rows);

        let lists = [&untouched.triangles].into_iter().chain(additions);
        let mut runs: Vec<_> = lists.flat_map(|list| list.iter()).collect();
        runs.sort_by_key(|run| run.0);
        Ok(Self {
            source,
            origins,
            codes: untouched.codes.into(),
            section_bounds: assembly.section_bounds(&added_positions),
            added_positions,
            added_rows,
            added_weld_ids,
            runs,
            pieces: assembly.pieces(),
        })
    }
}
