//! Linear blend skinning: a vertex moves by the weighted sum of its joints' matrices.
//!
//! Meshes, cuts, cloth and files all sum with [`blend_joints`], in one of two precisions.
//! [`LaneMatrix`] is for every vertex in every frame. [`Motion`] is for the sums that are inverted,
//! and for files, where `f32` would part vertices that share a position but not their weights.

use super::{Attribute, Layout};
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{DMat3, DVec3, Mat3, Mat4, Vec3};
use std::borrow::Borrow;

/// A blend of joints that keeps less of their volume than this is too flat to invert.
const LEAST_VOLUME: f64 = 0.02;

/// A sum of joint matrices.
pub(crate) trait JointSum {
    type Joint;

    fn add(&mut self, joint: &Self::Joint, weight: f32);
}

/// Adds a vertex's joints to `sum` by their weights, which are not negative. `None` if it has no
/// weight, and so does not follow the skeleton.
#[inline(always)]
pub(crate) fn blend_joints<T: JointSum>(
    mut sum: T,
    influences: impl Iterator<Item = (impl Borrow<T::Joint>, f32)>,
) -> Option<T> {
    let mut total = 0.0;
    for (joint, weight) in influences {
        sum.add(joint.borrow(), weight);
        total += weight;
    }
    if total > 0.0 { Some(sum) } else { None }
}

/// An `f32` matrix in two vectors: the X and Y axes, and the Z axis and the translation.
#[derive(Clone, Copy)]
pub(crate) struct LaneMatrix<S: Simd>([f32x8<S>; 2]);

impl<S: Simd> LaneMatrix<S> {
    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        Self([f32x8::splat(simd, 0.0); 2])
    }

    #[inline(always)]
    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        Vec3::from_slice(&*self.apply(point, 1.0))
    }

    #[inline(always)]
    pub(crate) fn vector(&self, vector: Vec3) -> Vec3 {
        Vec3::from_slice(&*self.apply(vector, 0.0))
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> [f32x4<S>; 4] {
        let ((x, y), (z, shift)) = (self.0[0].split(), self.0[1].split());
        [x, y, z, shift]
    }

    #[inline(always)]
    pub(crate) fn apply(&self, Vec3 { x, y, z }: Vec3, w: f32) -> f32x4<S> {
        let [first, second] = self.0;
        let sum = first * f32x8::from_slice(first.simd, &[x, x, x, x, y, y, y, y])
            + second * f32x8::from_slice(first.simd, &[z, z, z, z, w, w, w, w]);
        let (low, high) = sum.split();
        low + high
    }
}

impl<S: Simd> JointSum for LaneMatrix<S> {
    type Joint = Mat4;

    #[inline(always)]
    fn add(&mut self, joint: &Mat4, weight: f32) {
        let (simd, matrix): (S, &[f32; 16]) = (self.0[0].simd, joint.as_ref());
        self.0[0] += f32x8::from_slice(simd, &matrix[..8]) * weight;
        self.0[1] += f32x8::from_slice(simd, &matrix[8..]) * weight;
    }
}

/// A joint matrix or a weighted sum of them, in `f64`.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub(crate) linear: DMat3,
    pub(crate) shift: DVec3,
    /// The determinant that it would have if the joints all turned alike.
    pub(super) full_volume: f64,
}

impl Motion {
    pub(crate) const ZERO: Self =
        Self { linear: DMat3::ZERO, shift: DVec3::ZERO, full_volume: 0.0 };
    pub(super) const NONE: Self =
        Self { linear: DMat3::IDENTITY, shift: DVec3::ZERO, full_volume: 1.0 };

    pub(crate) fn new(linear: DMat3, shift: DVec3) -> Self {
        Self { linear, shift, full_volume: linear.determinant().abs() }
    }

    pub(crate) fn of_joint(matrix: &Mat4) -> Self {
        Self::new(Mat3::from_mat4(*matrix).as_dmat3(), matrix.w_axis.truncate().as_dvec3())
    }

    #[inline]
    pub(crate) fn inverse(&self) -> Option<DMat3> {
        (self.linear.determinant().abs() > LEAST_VOLUME * self.full_volume)
            .then(|| self.linear.inverse())
    }

    /// The normal and the tangent that this motion turns into the given ones, and -1 if it mirrors
    /// or else 1. One that is too flat turns nothing.
    #[inline]
    pub(crate) fn frame_before(&self, normal: Vec3, tangent: Vec3) -> (Vec3, Vec3, f32) {
        let Some(back) = self.inverse() else { return (normal, tangent, 1.0) };
        let (normal, tangent) = (normal.as_dvec3(), tangent.as_dvec3());
        let tangent = (back * tangent).normalize_or(tangent).as_vec3();
        (self.normal_before(normal).as_vec3(), tangent, self.linear.determinant().signum() as f32)
    }

    /// The unit normal of the plane that this motion takes to one with `normal`.
    pub(crate) fn normal_before(&self, normal: DVec3) -> DVec3 {
        (self.linear.transpose() * normal).normalize_or(normal)
    }

    /// What turns normals. Unlike the inverse transpose it is there for a flat motion too.
    pub(crate) fn cofactors(&self) -> DMat3 {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.linear;
        DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * self.linear.determinant().signum()
    }

    /// Turns the normal and the tangent in a row.
    pub(crate) fn turn(&self, layout: &Layout, row: &mut [f32]) {
        let (handedness, cofactors) = (self.linear.determinant().signum(), self.cofactors());
        for (attribute, matrix) in
            [(Attribute::Normal, cofactors), (Attribute::Tangent, self.linear)]
        {
            if let Some(channel) = layout.find(attribute) {
                let value = &mut row[channel.span()];
                value[3..].iter_mut().for_each(|sign| *sign *= handedness as f32);
                let turned = (matrix * Vec3::from_slice(value).as_dvec3()).try_normalize();
                turned.inspect(|turned| turned.as_vec3().write_to_slice(value));
            }
        }
    }
}

impl JointSum for Motion {
    type Joint = Self;

    #[inline(always)]
    fn add(&mut self, joint: &Self, weight: f32) {
        let weight = f64::from(weight);
        self.linear += joint.linear * weight;
        self.shift += joint.shift * weight;
        self.full_volume += joint.full_volume * weight;
    }
}
