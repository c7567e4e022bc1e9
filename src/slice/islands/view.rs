//! The vertices and triangles that islands are made from, wherever they still lie.

use crate::Result;
use crate::geometry::Aabb;
use crate::memory::try_collect;
use crate::mesh::groups::{Group, Surface};
use crate::mesh::{Inheritance, Mesh};
use crate::slice::assemble::{Assembly, NewVertices};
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
    pub(super) added_positions: &'a [Vec3],
    pub(super) added_rows: &'a [f32],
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
            added_positions: &[],
            added_rows: &[],
            added_weld_ids: &[],
            runs: surface.iter().collect(),
            section_bounds: mesh.section_bounds.clone(),
            pieces,
        })
    }

    pub(super) fn of_assembly(
        assembly: &'a Assembly<'_>,
        origins: Vec<u32>,
        (added_positions, added_rows): &'a NewVertices,
        added_weld_ids: &'a [u32],
    ) -> Self {
        let Assembly { untouched, additions, .. } = assembly;
        let lists = [&untouched.triangles].into_iter().chain(additions);
        let mut runs: Vec<_> = lists.flat_map(|list| list.iter()).collect();
        runs.sort_by_cached_key(|run| run.0);
        Self {
            source: assembly.source(),
            origins,
            codes: untouched.codes.into(),
            section_bounds: assembly.section_bounds(added_positions),
            added_positions,
            added_rows,
            added_weld_ids,
            runs,
            pieces: assembly.pieces(),
        }
    }
}
