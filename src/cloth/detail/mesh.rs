//! Binds a mesh to a cloth, and reads it as the cloth carries it.

use super::bones::{BULGE, Bones, Rest};
use crate::Result;
use crate::cloth::normals::{find_normals, normalise};
use crate::cloth::object::Cloth;
use crate::cloth::points::Point;
use crate::cloth::render::{CHUNK, ClothVertex, Shading, tangent_across};
use crate::error::{ensure, error};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::LANES;
use crate::memory::{heap_bytes, try_collect, try_with_capacity};
use crate::mesh::skinning::{JointSum, LaneMatrix};
use crate::mesh::{Attribute, Mesh, MeshBuilder, Winding};
use crate::pick::MeshTree;
use crate::record::record;
use crate::zone::Zone;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec4};
use parking_lot::Mutex;
use std::sync::Arc;

/// A vertex on a face of the cloth.
#[derive(Clone, Copy, Default)]
pub(super) struct Rider {
    pub(super) face: u32,
    pub(super) weights: Vec3,
    /// Its offset from its foot on the face, plus [`BULGE`] times that foot.
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}
record!(Rider: face, weights, point, normal);

impl Rider {
    pub(super) fn new(rest: &Rest, face: u32, weights: Vec3, place: Vec3, normal: Vec3) -> Self {
        let rider = Self { face, weights, point: Vec3::ZERO, normal };
        Self { point: place - rider.rest_place(rest), ..rider }
    }

    pub(super) fn rest_place(&self, rest: &Rest) -> Vec3 {
        let ([a, b, c], weights) = (rest.corners(self.face), self.weights);
        self.point + (a * weights.x + b * weights.y + c * weights.z) * (1.0 - BULGE)
    }
}

/// What fewer hosts read of a vertex.
#[derive(Clone, Copy, Default)]
pub(super) struct Texturing {
    pub(super) tangent: Vec3,
    pub(super) sign: f32,
    pub(super) uv: Vec2,
}
record!(Texturing: tangent, sign, uv);

/// A render mesh that follows a cloth.
#[derive(Default)]
pub struct Detail {
    pub(super) rest: Rest,
    pub(super) riders: Vec<Rider>,
    pub(super) texturing: Vec<Texturing>,
    /// Each with the cloth's face that is nearest to its middle.
    pub(super) triangles: Vec<([u32; 3], u32)>,
    pub(super) cuts: Cuts,
    pub(super) bones: Mutex<Bones>,
    pub(crate) has_tangents: bool,
    pub(crate) winding: Winding,
}

/// How the mesh differs from the one that was bound.
#[derive(Clone, Default)]
pub(super) struct Cuts {
    /// The cloth's topology version that it follows.
    pub(super) seen: u64,
    /// Counts its own changes.
    pub(super) version: u64,
    /// For each of the last vertices, the one that it is a copy of.
    pub(super) origins: Vec<u32>,
    /// Triangles with other corners, ascending.
    pub(super) changed: Vec<(u32, [u32; 3])>,
}

impl Clone for Detail {
    fn clone(&self) -> Self {
        Self {
            rest: self.rest.clone(),
            riders: self.riders.clone(),
            texturing: self.texturing.clone(),
            triangles: self.triangles.clone(),
            cuts: self.cuts.clone(),
            bones: Mutex::default(),
            ..*self
        }
    }
}

impl std::fmt::Debug for Detail {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Detail").field("vertices", &self.riders.len()).finish_non_exhaustive()
    }
}

impl Detail {
    /// Binds `mesh`, which lies on the cloth as that was made. Without normals of its own it gets
    /// the cloth's.
    pub fn new(cloth: &Cloth, mesh: &Mesh) -> Result<Self> {
        let normals = mesh.attribute(Attribute::Normal).into_iter().flatten();
        Self::with_normals(cloth, mesh, &mut normals.map(|row| padded(row).truncate()))
    }

    pub(crate) fn with_normals(
        cloth: &Cloth,
        mesh: &Mesh,
        normals: &mut dyn Iterator<Item = Vec3>,
    ) -> Result<Self> {
        let (numbers, live): (Vec<_>, Vec<_>) = cloth.surface.live_triangles().unzip();
        ensure!(!numbers.is_empty(), "the cloth has no triangle left");
        let (starts, mut cloth_normals) = (cloth.particles.starting_points(), Vec::new());
        find_normals(&cloth.surface, &starts, &mut cloth_normals);
        let points = try_collect(starts.len(), cloth.particles.data.iter().map(|it| it.start))?;
        let middle = Aabb::around(&points).center();
        let faces = cloth.surface.triangles.iter().map(|it| it.particles);
        let rest = Rest::new(
            try_collect(points.len(), points.iter().map(|&point| point - middle))?,
            try_collect(faces.len(), faces)?,
        )?;
        let tree = MeshTree::new(Arc::new(MeshBuilder::new(points, live).build()?))?;
        let nearest = |place: Vec3| {
            let hit = tree.closest_point(place.as_dvec3(), f64::INFINITY);
            hit.map(|hit| (numbers[hit.triangle as usize], hit.barycentrics))
                .ok_or_else(|| error!(InvalidArgument, "no triangle of the cloth is near {place}"))
        };

        let count = mesh.positions().len();
        let (mut riders, mut texturing) = (try_with_capacity(count)?, try_with_capacity(count)?);
        let mut rows = [Attribute::Tangent, Attribute::Uv(0)]
            .map(|attribute| mesh.attribute(attribute).into_iter().flatten());
        for &place in mesh.positions() {
            let (face, weights) = nearest(place)?;
            let [a, b, c] = rest.faces[face as usize].map(|at| cloth_normals[at as usize].position);
            let of_cloth = (a * weights.x + b * weights.y + c * weights.z).normalize_or(a);
            let normal = normals.next().map_or(of_cloth, |it| it.normalize_or(of_cloth));
            riders.push(Rider::new(&rest, face, weights, place - middle, normal));
            let [tangent, uv] = rows.each_mut().map(|rows| padded(rows.next().unwrap_or(&[])));
            texturing.push(Texturing {
                tangent: tangent.truncate().normalize_or_zero(),
                sign: if tangent.w < 0.0 { -1.0 } else { 1.0 },
                uv: Vec2::new(uv.x, uv.y),
            });
        }
        let mut triangles = try_with_capacity(mesh.triangles().len())?;
        for &triangle in mesh.triangles() {
            let [first, others @ ..] = triangle.map(|at| riders[at as usize].face);
            let middle = mesh.corners(triangle).into_iter().sum::<Vec3>() / 3.0;
            triangles
                .push((triangle, if others == [first; 2] { first } else { nearest(middle)?.0 }));
        }
        let (has_tangents, winding) =
            (mesh.attribute(Attribute::Tangent).is_some(), mesh.winding());
        let mut detail =
            Self { rest, riders, texturing, triangles, has_tangents, winding, ..Self::default() };
        detail.cuts.seen = cloth.topology_version();
        detail.bones.get_mut().follow(&detail.rest, cloth);
        Ok(detail)
    }

    /// How many vertices the mesh has.
    pub fn vertex_count(&self) -> usize {
        self.riders.len()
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
        let _zone = Zone::ReadCloth.enter();
        self.check(cloth)?;
        let (mut bones, mut chunk) = (self.bones.lock(), [ClothVertex::default(); CHUNK]);
        bones.pose(&self.rest, cloth);
        let runs = self.riders.chunks(CHUNK).zip(self.texturing.chunks(CHUNK));
        for (first, run) in (0..).step_by(CHUNK).zip(runs) {
            with_lanes!(simd => skin(simd, &bones, run, shading, &mut chunk));
            visit(first, &chunk[..run.0.len()]);
        }
        Ok(())
    }

    pub(super) fn check(&self, cloth: &Cloth) -> Result<()> {
        let (count, needed) = (cloth.surface.triangles.len(), self.rest.faces.len());
        ensure!(count >= needed, "the cloth has {count} triangles, but had {needed} when bound");
        Ok(())
    }

    pub(crate) fn estimate_bytes(mesh: &Mesh) -> usize {
        mesh.positions().len() * (size_of::<Rider>() + size_of::<Texturing>())
            + mesh.triangles().len() * size_of::<([u32; 3], u32)>()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.rest.bytes()
            + self.bones.lock().bytes()
            + heap_bytes(&self.riders)
            + heap_bytes(&self.texturing)
            + heap_bytes(&self.triangles)
            + heap_bytes(&self.cuts.origins)
            + heap_bytes(&self.cuts.changed)
    }
}

fn padded(row: &[f32]) -> Vec4 {
    Vec4::from([0, 1, 2, 3].map(|at| *row.get(at).unwrap_or(&0.0)))
}

#[inline(always)]
fn skin<S: Simd>(
    simd: S,
    Bones { corners, matrices, .. }: &Bones,
    (riders, texturing): (&[Rider], &[Texturing]),
    shading: Shading,
    chunk: &mut [ClothVertex; CHUNK],
) {
    let blocks = riders.chunks(LANES).zip(texturing.chunks(LANES));
    for ((riders, texturing), out) in blocks.zip(chunk.as_chunks_mut::<LANES>().0) {
        let mut normals = [Point::default(); LANES];
        for (((rider, texturing), out), normal) in
            riders.iter().zip(texturing).zip(&mut *out).zip(&mut normals)
        {
            let ([a, b, c], mut sum) = (corners[rider.face as usize], LaneMatrix::zero(simd));
            sum.add(&matrices[a as usize], rider.weights.x);
            sum.add(&matrices[b as usize], rider.weights.y);
            sum.add(&matrices[c as usize], rider.weights.z);
            (out.position, out.uv) = (sum.point(rider.point), texturing.uv);
            normal.store(sum.apply(rider.normal, 0.0));
            if shading == Shading::Tangents {
                out.tangent = sum.vector(texturing.tangent).extend(texturing.sign);
            }
        }
        normalise(simd, &mut normals);
        out.iter_mut().zip(normals).for_each(|(out, normal)| out.normal = normal.position);
        if shading == Shading::Tangents {
            out.iter_mut().for_each(|out| out.tangent = tangent_across(out.normal, out.tangent));
        }
    }
}
