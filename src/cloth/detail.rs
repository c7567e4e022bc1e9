//! Carries a detailed mesh on a coarse cloth.
//!
//! Each vertex keeps its place in a frame on the nearest triangle. The frame rides a surface that
//! is curved by the particles' normals (Boubekeur and Alexa, "Phong Tessellation", 2008), so the
//! coarse triangles do not show.

use super::normals::find_normals;
use super::object::Cloth;
use super::points::{Point, TINY, gather};
use super::render::{CHUNK, ClothVertex, Shading};
use crate::Result;
use crate::error::{ensure, error};
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide};
use crate::memory::{heap_bytes, try_filled};
use crate::mesh::{Attribute, Mesh, MeshBuilder};
use crate::pick::MeshTree;
use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec4};
use std::sync::Arc;

/// How far the surface bulges towards the corners' tangent planes. A half fits a parabola.
const BULGE: f32 = 0.5;

/// Eight vertices.
#[derive(Clone, Copy, Default)]
struct Block {
    triangles: [u32; LANES],
    weights: [[f32; LANES]; 3],
    /// The offset, the normal and the tangent, each along the frame's three axes.
    vectors: [[[f32; LANES]; 3]; 3],
    signs: [f32; LANES],
    uvs: [Vec2; LANES],
}

/// A render mesh that follows a cloth.
#[derive(Clone)]
pub struct Detail {
    blocks: Vec<Block>,
    vertex_count: usize,
    /// How many triangles the cloth had.
    triangle_count: usize,
    pub(crate) has_tangents: bool,
}

impl std::fmt::Debug for Detail {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Detail").field("vertices", &self.vertex_count).finish_non_exhaustive()
    }
}

impl Detail {
    /// Binds `mesh`, which lies on the cloth as that was made. Without normals of its own it gets
    /// the cloth's.
    pub fn new(cloth: &Cloth, mesh: &Mesh) -> Result<Self> {
        let (numbers, triangles): (Vec<_>, Vec<_>) = cloth.surface.live_triangles().unzip();
        ensure!(!numbers.is_empty(), "the cloth has no triangle left");
        let points = cloth.particles.starting_points();
        let coarse = MeshBuilder::new(points.iter().map(|it| it.position).collect(), triangles);
        let mut normals = Vec::new();
        find_normals(&cloth.surface, &points, &mut normals);
        let tree = MeshTree::new(Arc::new(coarse.build()?))?;

        let vertex_count = mesh.positions().len();
        let mut blocks = try_filled(Block::default(), vertex_count.div_ceil(LANES))?;
        let has_tangents = mesh.attribute(Attribute::Tangent).is_some();
        let mut rows = [Attribute::Normal, Attribute::Tangent, Attribute::Uv(0)]
            .map(|attribute| mesh.attribute(attribute).into_iter().flatten());
        for (block, positions) in blocks.iter_mut().zip(mesh.positions().chunks(LANES)) {
            for (lane, position) in positions.iter().enumerate() {
                let lost =
                    || error!(InvalidArgument, "no triangle of the cloth is near {position}");
                let hit =
                    tree.closest_point(position.as_dvec3(), f64::INFINITY).ok_or_else(lost)?;
                block.triangles[lane] = numbers[hit.triangle as usize];
                (0..3).for_each(|corner| block.weights[corner][lane] = hit.barycentrics[corner]);
            }
            let frames = with_lanes!(simd => {
                let (origin, [x, y, z]) = frames(simd, block, cloth, &points, &normals);
                [origin.to_vectors(), x.to_vectors(), y.to_vectors(), z.to_vectors()]
            });
            for (lane, &position) in positions.iter().enumerate() {
                let [origin, axes @ ..] = frames.map(|vectors| vectors[lane]);
                let [normal, tangent, uv] = rows.each_mut().map(|rows| {
                    let padded = |row: &[f32]| [0, 1, 2, 3].map(|at| *row.get(at).unwrap_or(&0.0));
                    rows.next().map(|row| Vec4::from(padded(row)))
                });
                let (tangent, uv) = (tangent.unwrap_or_default(), uv.unwrap_or_default());
                let normal = normal.and_then(|it| it.truncate().try_normalize()).unwrap_or(axes[2]);
                let vectors = [position - origin, normal, tangent.truncate().normalize_or_zero()];
                for (stored, vector) in block.vectors.iter_mut().zip(vectors) {
                    (0..3).for_each(|axis| stored[axis][lane] = vector.dot(axes[axis]));
                }
                block.signs[lane] = if tangent.w < 0.0 { -1.0 } else { 1.0 };
                block.uvs[lane] = Vec2::new(uv.x, uv.y);
            }
        }
        Ok(Self {
            blocks,
            vertex_count,
            triangle_count: cloth.surface.triangles.len(),
            has_tangents,
        })
    }

    /// How many vertices the mesh has.
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// Replaces `vertices` with the mesh's, as `cloth` now carries them.
    pub fn read_vertices(&self, cloth: &Cloth, vertices: &mut Vec<ClothVertex>) -> Result<()> {
        self.check(cloth)?;
        vertices.clear();
        self.shade(cloth, Shading::Tangents, &mut |_, chunk| vertices.extend_from_slice(chunk))
    }

    /// Calls `visit` with each run of vertices and the number of its first.
    pub(crate) fn shade(
        &self,
        cloth: &Cloth,
        shading: Shading,
        visit: &mut dyn FnMut(usize, &[ClothVertex]),
    ) -> Result<()> {
        self.check(cloth)?;
        let mut chunk = [ClothVertex::default(); CHUNK];
        cloth.with_normals(|normals| {
            for (first, blocks) in (0..).step_by(CHUNK).zip(self.blocks.chunks(CHUNK / LANES)) {
                with_lanes!(simd => for (block, out) in blocks.iter().zip(chunk.as_chunks_mut().0) {
                    place(block, frames(simd, block, cloth, &cloth.particles.shown, normals), shading, out);
                });
                visit(first, &chunk[..CHUNK.min(self.vertex_count - first)]);
            }
        });
        Ok(())
    }

    fn check(&self, cloth: &Cloth) -> Result<()> {
        let (count, needed) = (cloth.surface.triangles.len(), self.triangle_count);
        ensure!(count >= needed, "the cloth has {count} triangles, but had {needed} when bound");
        Ok(())
    }

    pub(crate) fn estimate_bytes(vertices: usize) -> usize {
        vertices.div_ceil(LANES) * size_of::<Block>()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + heap_bytes(&self.blocks)
    }
}

/// Each vertex's origin and axes; the last axis is the smooth normal.
#[inline(always)]
fn frames<S: Simd>(
    simd: S,
    block: &Block,
    cloth: &Cloth,
    points: &[Point],
    normals: &[Point],
) -> (Wide<S>, [Wide<S>; 3]) {
    assert!(points.len().min(normals.len()) >= cloth.particles.len());
    let mut corners = [[0; LANES]; 3];
    for (lane, &triangle) in block.triangles.iter().enumerate() {
        let [a, b, c] = cloth.surface.triangles[triangle as usize].particles;
        (corners[0][lane], corners[1][lane], corners[2][lane]) = (a, b, c);
    }
    let zero = Wide::splat(simd, Vec3::ZERO);
    let (mut at, mut facing, mut flat, mut normal) = ([zero; 3], [zero; 3], zero, zero);
    for corner in 0..3 {
        // SAFETY: a triangle's corners are particles, which both arrays cover.
        unsafe {
            at[corner] = Wide::from_rows(gather(simd, points, &corners[corner])).0;
            facing[corner] = Wide::from_rows(gather(simd, normals, &corners[corner])).0;
        }
        let weight = f32x8::load_array_ref(simd, &block.weights[corner]);
        flat = flat + (at[corner] - at[0]) * weight;
        normal = normal + facing[corner] * weight;
    }
    let flat = flat + at[0];
    let mut origin = flat;
    for corner in 0..3 {
        let weight = f32x8::load_array_ref(simd, &block.weights[corner]) * BULGE;
        origin = origin + facing[corner] * ((at[corner] - flat).dot(facing[corner]) * weight);
    }
    let (normal, edge) = (normal.unit(TINY), at[1] - at[0]);
    let along = (edge - normal * normal.dot(edge)).unit(TINY);
    (origin, [along, normal.cross(along), normal])
}

#[inline(always)]
fn place<S: Simd>(
    block: &Block,
    (origin, axes): (Wide<S>, [Wide<S>; 3]),
    shading: Shading,
    out: &mut [ClothVertex; LANES],
) {
    let simd = origin.x.simd;
    for (which, [x, y, z]) in block.vectors.iter().enumerate().take(shading as usize + 1) {
        let vector = axes[0] * f32x8::load_array_ref(simd, x)
            + axes[1] * f32x8::load_array_ref(simd, y)
            + axes[2] * f32x8::load_array_ref(simd, z);
        let vectors = if which == 0 { origin + vector } else { vector }.to_vectors();
        for (lane, (out, vector)) in out.iter_mut().zip(vectors).enumerate() {
            match which {
                0 => (out.position, out.uv) = (vector, block.uvs[lane]),
                1 => out.normal = vector,
                _ => out.tangent = vector.extend(block.signs[lane]),
            }
        }
    }
}
