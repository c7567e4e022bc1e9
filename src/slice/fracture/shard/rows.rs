//! The attributes of a piece's vertices, made all at once when their count is known.

use super::builder::ShardBuilder;
use crate::Result;
use crate::memory::try_filled;
use crate::mesh::{Blend, Mesh};
use crate::slice::paint::paints_all;
use glam::{DVec3, Vec3};

impl ShardBuilder<'_> {
    pub(super) fn rows(&mut self) -> Result<Vec<f32>> {
        let (mesh, layout, width) = (self.mesh, &self.mesh.layout, self.mesh.layout.width());
        let mut rows = try_filled(0.0, self.positions.len() * width)?;
        if width == 0 {
            return Ok(rows);
        }
        // The caps' vertices come after the outer ones, and before those that only lids use.
        let first_of_caps = self.coats.first().map_or(self.blends.len(), |coat| coat.0.start);
        let (outer, of_lids) = self.blends.split_at(first_of_caps);
        layout.blend_all(&mesh.rows, outer, &mut rows);
        layout.blend_all(&mesh.rows, of_lids, &mut rows[(outer.len() + self.rims.len()) * width..]);
        for &(vertex, corners, position) in &self.within {
            let [a, b, c] = mesh.corners(corners).map(Vec3::as_dvec3).map(|it| it - position);
            let [u, v, w] = [b.cross(c), c.cross(a), a.cross(b)].map(DVec3::length);
            let [first, second, third] = corners.map(|vertex| mesh.row(vertex));
            let row = &mut rows[vertex as usize * width..][..width];
            layout.blend(first, second, share(v, u + v), &mut self.spare_row);
            layout.blend(&self.spare_row, third, share(w, u + v + w), row);
        }
        if !paints_all(layout) {
            for (&(source, is_own), to) in self.rims.iter().zip(first_of_caps..) {
                let from = source as usize * width;
                match is_own {
                    true => rows.copy_within(from..from + width, to * width),
                    false => rows[to * width..][..width].copy_from_slice(mesh.row(source)),
                }
            }
        }
        for (vertices, side, painter) in &self.coats {
            let rows = &mut rows[vertices.start * width..vertices.end * width];
            painter.paint(*side, layout, &self.positions[vertices.clone()], rows);
        }
        Ok(rows)
    }
}

/// The place on an edge of the mesh that is nearest to `position`.
#[inline]
pub(super) fn along_edge(mesh: &Mesh, ends: [u32; 2], position: DVec3) -> Blend {
    let at = |end: usize| mesh.positions[ends[end] as usize].as_dvec3();
    let (from, to) = (at(0), at(1));
    Blend { ends, t: share((position - from).dot(to - from), from.distance_squared(to)) }
}

#[inline]
fn share(part: f64, whole: f64) -> f32 {
    if part < whole { (part / whole).max(0.0) as f32 } else { 1.0 }
}
