//! Skinning: where a skeleton and morph targets put a mesh's vertices, and the way back.

use super::attribute::Channel;
use super::{Attribute, Layout, Mesh, MeshBuilder, Winding, cached};
use crate::Result;
use crate::error::ensure;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{MAX_COORDINATE, check_points, first_beyond};
use crate::memory::try_collect;
use fearless_simd::{f32x8, prelude::*};
use glam::{DMat3, DVec3, Mat3, Mat4, Vec3};
use std::collections::BTreeMap;

/// A blend of joints that keeps less of their volume than this is too flat to invert.
const LEAST_VOLUME: f64 = 0.02;

/// A character's pose. Morph targets move a vertex first, then its joints do, by the weighted sum
/// of their matrices. A vertex without any weight is not moved by joints.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// For each joint, the affine matrix from the mesh as bound to the mesh as posed.
    pub joints: Vec<Mat4>,
    /// A weight for each morph target. Targets past the end have none.
    pub morph_weights: Vec<f32>,
}

impl Pose {
    /// A pose of the skeleton, and of no morph target.
    pub fn new(joints: Vec<Mat4>) -> Self {
        Self { joints, morph_weights: Vec::new() }
    }
}

/// A pose that has been checked against a mesh.
pub(crate) struct Skinner<'a> {
    pose: &'a Pose,
    /// What each joint does by itself.
    motions: Vec<Motion>,
    /// The weights follow these in a row.
    joints: Option<Channel>,
    /// For positions, normals and tangents: where each target in use lies in a row, and its weight.
    morphs: [Vec<(usize, f32)>; 3],
}

impl<'a> Skinner<'a> {
    pub(crate) fn new(mesh: &Mesh, pose: &'a Pose) -> Result<Self> {
        if let Some(index) = first_beyond(&pose.morph_weights, 1e6) {
            let weight = pose.morph_weights[index];
            ensure!(false, "morph_weights[{index}] is {weight}; it must be finite and within 1e6");
        }
        for (index, matrix) in pose.joints.iter().enumerate() {
            let fits = first_beyond(&matrix.to_cols_array(), MAX_COORDINATE).is_none();
            ensure!(fits, "joint {index}'s matrix must be finite and within 1e12");
        }
        let count = pose.joints.len();
        let motions = try_collect(count, pose.joints.iter().map(Motion::of_joint))?;
        for &(joint, _) in mesh.joint_weights()? {
            let joint = joint as usize;
            ensure!(joint < count, "the mesh uses joint {joint}, but the pose has {count} joints");
            let Motion { linear, full_volume, .. } = motions[joint];
            let size = linear.x_axis.length() * linear.y_axis.length() * linear.z_axis.length();
            ensure!(full_volume > 1e-6 * size, "joint {joint}'s matrix is singular");
        }
        let joints = mesh.layout.find(Attribute::Joints).filter(|_| count > 0);
        Ok(Self { pose, motions, joints, morphs: morphs_in_use(&mesh.layout, &pose.morph_weights) })
    }

    /// Where the mesh's vertices are in the pose.
    pub(crate) fn positions(&self, mesh: &Mesh) -> Result<Vec<Vec3>> {
        let mut positions = try_collect(mesh.positions.len(), mesh.positions.iter().copied())?;
        if !self.morphs[0].is_empty() {
            for (position, vertex) in positions.iter_mut().zip(0..) {
                *position += self.morph(0, mesh.row(vertex));
            }
        }
        mesh.skin_in_place(&self.pose.joints, &mut positions);
        check_points(&positions, "the posed positions")?;
        Ok(positions)
    }

    fn morph(&self, kind: usize, row: &[f32]) -> Vec3 {
        self.morphs[kind].iter().map(|&(at, weight)| Vec3::from_slice(&row[at..]) * weight).sum()
    }

    /// The joint that weighs most in a row, and of those the lowest.
    pub(crate) fn heaviest_joint(&self, row: &[f32]) -> u32 {
        let Some(joints) = self.joints else { return 0 };
        influences(joints, row)
            .max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)))
            .map_or(0, |(joint, _)| joint)
    }

    /// How the joints move the vertex that has this row.
    #[inline]
    pub(crate) fn motion(&self, row: &[f32]) -> Motion {
        let mut motion = Motion { linear: DMat3::ZERO, shift: DVec3::ZERO, full_volume: 0.0 };
        let Some(joints) = self.joints else { return Motion::NONE };
        for (joint, weight) in influences(joints, row) {
            let (own, weight) = (&self.motions[joint as usize], f64::from(weight));
            motion.linear += own.linear * weight;
            motion.shift += own.shift * weight;
            motion.full_volume += own.full_volume * weight;
        }
        if motion.full_volume == 0.0 { Motion::NONE } else { motion }
    }

    /// The bind position that the pose takes to `posed`. Where the joints squash the skin flat
    /// there is none, and `guess` stands.
    pub(crate) fn unpose(&self, row: &[f32], posed: Vec3, guess: Vec3) -> Vec3 {
        let motion = self.motion(row);
        let reached = motion.linear * (guess + self.morph(0, row)).as_dvec3() + motion.shift;
        let exact =
            motion.inverse().map(|back| guess.as_dvec3() + back * (posed.as_dvec3() - reached));
        exact
            .map(|at| at.as_vec3())
            .filter(|at| at.abs().max_element() <= MAX_COORDINATE)
            .unwrap_or(guess)
    }
}

/// A weighted sum of joint matrices.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    linear: DMat3,
    shift: DVec3,
    /// The determinant that it would have if the joints all turned alike.
    full_volume: f64,
}

impl Motion {
    const NONE: Self = Self { linear: DMat3::IDENTITY, shift: DVec3::ZERO, full_volume: 1.0 };

    fn of_joint(matrix: &Mat4) -> Self {
        let (linear, shift) =
            (Mat3::from_mat4(*matrix).as_dmat3(), matrix.w_axis.truncate().as_dvec3());
        Self { linear, shift, full_volume: linear.determinant().abs() }
    }

    #[inline]
    fn inverse(&self) -> Option<DMat3> {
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

    /// Turns the normal and the tangent in a row.
    fn turn(&self, layout: &Layout, row: &mut [f32]) {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.linear;
        let handedness = self.linear.determinant().signum();
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * handedness;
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

fn morphs_in_use(layout: &Layout, weights: &[f32]) -> [Vec<(usize, f32)>; 3] {
    let mut morphs = [Vec::new(), Vec::new(), Vec::new()];
    for channel in layout.channels() {
        let (kind, target) = match channel.attribute {
            Attribute::MorphPosition(target) => (0, target),
            Attribute::MorphNormal(target) => (1, target),
            Attribute::MorphTangent(target) => (2, target),
            _ => continue,
        };
        let weight = weights.get(usize::from(target)).filter(|&&weight| weight != 0.0);
        morphs[kind].extend(weight.map(|&weight| (channel.offset, weight)));
    }
    morphs
}

/// The joints that have a weight in a row.
fn influences(joints: Channel, row: &[f32]) -> impl Iterator<Item = (u32, f32)> {
    let pairs = row[joints.span()].iter().zip(&row[joints.span().end..]);
    pairs.filter(|(_, weight)| **weight > 0.0).map(|(&joint, &weight)| (joint as u32, weight))
}

#[inline(always)]
fn skin<S: Simd>(simd: S, mesh: &Mesh, joints: Channel, matrices: &[Mat4], positions: &mut [Vec3]) {
    for (position, row) in positions.iter_mut().zip(mesh.rows.chunks_exact(mesh.layout.width())) {
        let (numbers, weights) =
            row[joints.offset..][..2 * joints.components].split_at(joints.components);
        let (mut first_axes, mut rest, mut total) =
            (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0), 0.0);
        for (&joint, &weight) in numbers.iter().zip(weights) {
            // The sum's low bits are the joint's number. One without weight may be out of range.
            let number = ((f64::from(joint) + 4503599627370496.0).to_bits() as u32 as usize)
                .min(matrices.len() - 1);
            let matrix: &[f32; 16] = matrices[number].as_ref();
            first_axes += f32x8::from_slice(simd, &matrix[..8]) * weight;
            rest += f32x8::from_slice(simd, &matrix[8..]) * weight;
            total += weight;
        }
        let Vec3 { x, y, z } = *position;
        let factors = [[x, x, x, x, y, y, y, y], [z, z, z, z, 1.0, 1.0, 1.0, 1.0]];
        let sum = first_axes * f32x8::from_slice(simd, &factors[0])
            + rest * f32x8::from_slice(simd, &factors[1]);
        let (low, high) = sum.split();
        if total > 0.0 {
            *position = Vec3::from_slice(&(low + high).to_array());
        }
    }
}

impl Mesh {
    /// Moves a position for each vertex by that vertex's joints, if there are any.
    pub(crate) fn skin_in_place(&self, matrices: &[Mat4], positions: &mut [Vec3]) {
        if let Some(joints) = self.layout.find(Attribute::Joints).filter(|_| !matrices.is_empty()) {
            // Nearly all skins have four influences, and a known count unrolls.
            match joints.components {
                4 => {
                    with_lanes!(simd => skin(simd, self, Channel { components: 4, ..joints }, matrices, positions))
                }
                _ => with_lanes!(simd => skin(simd, self, joints, matrices, positions)),
            }
        }
    }

    /// The joints that the mesh uses, ascending, each with the sum of its weights.
    pub fn joint_weights(&self) -> Result<&[(u32, f32)]> {
        let sum_up = || {
            let Some(joints) = self.layout.find(Attribute::Joints) else { return Ok(Vec::new()) };
            // Skeletons are small, so a table serves all but wild numbers.
            let (mut table, mut others) = (vec![0.0f32; 512], BTreeMap::new());
            for row in self.rows.chunks_exact(self.layout.width()) {
                for (joint, weight) in influences(joints, row) {
                    *table
                        .get_mut(joint as usize)
                        .unwrap_or_else(|| others.entry(joint).or_default()) += weight;
                }
            }
            Ok((0..).zip(table).filter(|(_, weight)| *weight > 0.0).chain(others).collect())
        };
        cached(&self.cache.joint_weights, sum_up).map(Vec::as_slice)
    }

    /// [`Self::posed`] without the answer to what is solid. Also says whether the pose mirrors,
    /// for which the triangles are turned over.
    pub(crate) fn frozen_in(&self, pose: &Pose) -> Result<(Self, bool)> {
        let skinner = Skinner::new(self, pose)?;
        let mut rows = try_collect(self.rows.len(), self.rows.iter().copied())?;
        for row in rows.chunks_exact_mut(self.layout.width().max(1)) {
            for (kind, attribute) in [(1, Attribute::Normal), (2, Attribute::Tangent)] {
                if let Some(Channel { offset, .. }) = self.layout.find(attribute) {
                    (Vec3::from_slice(&row[offset..]) + skinner.morph(kind, row))
                        .write_to_slice(&mut row[offset..]);
                }
            }
            skinner.motion(row).turn(&self.layout, row);
        }
        let mirrors = |&(joint, _): &(u32, f32)| {
            Mat3::from_mat4(pose.joints[joint as usize]).determinant() < 0.0
        };
        let turn = if self.joint_weights()?.first().is_some_and(mirrors) {
            Winding::Reversed
        } else {
            Winding::Standard
        };
        let triangles = try_collect(
            self.triangles.len(),
            self.triangles.iter().map(|&corners| turn.convert(corners)),
        )?;
        let builder =
            MeshBuilder::new(skinner.positions(self)?, triangles).sections(self.sections.clone());
        let posed = builder.build_with_rows(self.layout.clone(), rows)?;
        let (capped_sections, sheet_thickness) =
            (self.capped_sections.clone(), self.sheet_thickness);
        let posed = Self { winding: self.winding, capped_sections, sheet_thickness, ..posed };
        Ok((posed, turn == Winding::Reversed))
    }
}
