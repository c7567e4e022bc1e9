//! Gives each particle of a cloth a matrix, so that a finer mesh can be skinned to the particles.

use crate::Result;
use crate::cloth::object::Cloth;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::unit;
use crate::memory::{heap_bytes, try_collect};
use crate::spatial::KeyTable;
use fearless_simd::{f32x4, prelude::*};
use glam::{Mat4, Vec3};

/// How far the surface bulges towards the particles' tangent planes. A half fits a parabola.
pub(super) const BULGE: f32 = 0.5;
/// A removed triangle counts for so little, so that it matters only where no other is left.
const REMOVED: f32 = 1e-6;
/// No matrix stretches by more, which keeps every product finite.
const MAX_STRETCH: f32 = 1e6;

/// The cloth as it was bound.
#[derive(Clone, Default)]
pub(super) struct Rest {
    /// Each particle, seen from the middle of them all.
    pub(super) points: Vec<Vec3>,
    pub(super) faces: Vec<[u32; 3]>,
    /// For each face, the rows of the inverse of its two edges and its normal, times its weight.
    gradients: Vec<[Vec3; 3]>,
    /// Its area over the mean.
    weights: Vec<f32>,
}

impl Rest {
    pub(super) fn new(points: Vec<Vec3>, faces: Vec<[u32; 3]>) -> Result<Self> {
        let edges = |face: &[u32; 3]| {
            let [a, b, c] = face.map(|at| points[at as usize].as_dvec3());
            (b - a, c - a, (b - a).cross(c - a))
        };
        let total: f64 = faces.iter().map(|face| edges(face).2.length()).sum();
        let mean = (total / faces.len() as f64).max(1e-30);
        let gradient = |face| {
            let (first, second, across) = edges(face);
            let normal = across.normalize_or_zero();
            [second.cross(normal), normal.cross(first), across].map(|row| (row / mean).as_vec3())
        };
        let gradients = try_collect(faces.len(), faces.iter().map(gradient))?;
        let weights = try_collect(faces.len(), gradients.iter().map(|rows| rows[2].length()))?;
        Ok(Self { points, faces, gradients, weights })
    }

    pub(super) fn corners(&self, face: u32) -> [Vec3; 3] {
        self.faces[face as usize].map(|at| self.points[at as usize])
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.points)
            + heap_bytes(&self.faces)
            + heap_bytes(&self.gradients)
            + heap_bytes(&self.weights)
    }
}

/// A particle as it was bound. A cut makes two of one, and a weld puts two on one particle.
#[derive(Clone, Copy)]
struct Bone {
    particle: u32,
    rest: Vec3,
    /// The sum of its faces' weights.
    weight: f32,
}

#[derive(Clone, Default)]
pub(super) struct Bones {
    /// Each face's particles when the bones were numbered, and whether it was alive.
    seen: Vec<([u32; 3], bool)>,
    bones: Vec<Bone>,
    /// Each face's bones.
    pub(super) corners: Vec<[u32; 3]>,
    pub(super) matrices: Vec<Mat4>,
}

impl Bones {
    /// Catches up with edits of the cloth, which has at least the faces that were bound.
    pub(super) fn follow(&mut self, rest: &Rest, cloth: &Cloth) {
        let faces = cloth.surface.triangles[..rest.faces.len()].iter();
        let now = faces.map(|it| (it.particles, it.is_alive));
        if now.clone().eq(self.seen.iter().copied()) {
            return;
        }
        (self.seen, self.bones, self.corners) = (now.collect(), Vec::new(), Vec::new());
        let mut numbers = KeyTable::new(3 * rest.faces.len());
        for ((bound, weight), (particles, is_alive)) in
            rest.faces.iter().zip(&rest.weights).zip(&self.seen)
        {
            self.corners.push([0, 1, 2].map(|corner| {
                let (particle, rest) = (particles[corner], rest.points[bound[corner] as usize]);
                let number = numbers.number([bound[corner], particle, 0]);
                if number as usize == self.bones.len() {
                    self.bones.push(Bone { particle, rest, weight: 0.0 });
                }
                self.bones[number as usize].weight += weight * share(*is_alive);
                number
            }));
        }
        self.matrices = vec![Mat4::ZERO; self.bones.len()];
    }

    /// Sets each matrix to the mean deformation of the bone's faces.
    pub(super) fn pose(&mut self, rest: &Rest, cloth: &Cloth) {
        self.follow(rest, cloth);
        self.matrices.fill(Mat4::ZERO);
        with_lanes!(simd => {
            self.add_faces(simd, rest, cloth);
            self.place(simd, cloth);
        });
    }

    #[inline(always)]
    fn add_faces<S: Simd>(&mut self, simd: S, rest: &Rest, cloth: &Cloth) {
        let (points, scale) = (&cloth.particles.shown, cloth.drive.scale());
        for ((&([a, b, c], is_alive), bones), rows) in
            self.seen.iter().zip(&self.corners).zip(&rest.gradients)
        {
            let (from, share) = (points[a as usize].load(simd), share(is_alive));
            let first = points[b as usize].load(simd) - from;
            let second = points[c as usize].load(simd) - from;
            let across = Vec3::from_slice(&*first).cross(Vec3::from_slice(&*second));
            let normal =
                f32x4::load_array(simd, unit(across).unwrap_or(Vec3::ZERO).extend(0.0).into());
            let (first, second, normal) = (first * share, second * share, normal * (scale * share));
            let x = first * rows[0].x + second * rows[1].x + normal * rows[2].x;
            let y = first * rows[0].y + second * rows[1].y + normal * rows[2].y;
            let z = first * rows[0].z + second * rows[1].z + normal * rows[2].z;
            for &bone in bones {
                let columns = columns_of(&mut self.matrices[bone as usize]);
                (f32x4::load_array_ref(simd, &columns[0]) + x).store_array(&mut columns[0]);
                (f32x4::load_array_ref(simd, &columns[1]) + y).store_array(&mut columns[1]);
                (f32x4::load_array_ref(simd, &columns[2]) + z).store_array(&mut columns[2]);
            }
        }
    }

    /// With this shift, a blend of three matrices takes `BULGE` times a point of their face to the
    /// curved surface over it.
    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, cloth: &Cloth) {
        for (bone, matrix) in self.bones.iter().zip(&mut self.matrices) {
            let mut shift = cloth.particles.shown[bone.particle as usize].load(simd);
            let share = if bone.weight > 1e-20 { 1.0 / bone.weight } else { 1.0 };
            if bone.weight <= 1e-20 {
                *matrix = Mat4::IDENTITY;
            }
            let columns = columns_of(matrix);
            for (column, along) in columns.iter_mut().zip(bone.rest.to_array()) {
                let mean = f32x4::load_array_ref(simd, column) * share;
                let mean = mean.min(MAX_STRETCH).max(-MAX_STRETCH);
                mean.store_array(column);
                shift -= mean * (BULGE * along);
            }
            shift.store_array(&mut columns[3]);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.seen)
            + heap_bytes(&self.bones)
            + heap_bytes(&self.corners)
            + heap_bytes(&self.matrices)
    }
}

#[inline(always)]
fn share(is_alive: bool) -> f32 {
    if is_alive { 1.0 } else { REMOVED }
}

/// The fourth row holds what came along with the points, and is never read.
#[inline(always)]
fn columns_of(matrix: &mut Mat4) -> &mut [[f32; 4]; 4] {
    bytemuck::cast_mut(matrix)
}
