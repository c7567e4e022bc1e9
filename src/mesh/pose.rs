//! Poses: where a skeleton and morph targets put a mesh's vertices, and the way back.

use super::attribute::Channel;
use super::skinning::{LaneMatrix, Motion, blend_joints};
use super::{Attribute, Layout, Mesh, MeshBuilder, Winding, cached};
use crate::Result;
use crate::error::ensure;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{MAX_COORDINATE, check_points, first_beyond};
use crate::memory::try_collect;
use fearless_simd::Simd;
use glam::{DVec3, Mat3, Mat4, Vec3};
use std::collections::BTreeMap;

/// From here on, an `f64` steps by one.
const TWO_TO_THE_52: f64 = (1u64 << 52) as f64;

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
        check_pose(mesh, pose.joints.iter().copied(), pose.morph_weights.iter().copied())?;
        let count = pose.joints.len();
        let motions = try_collect(count, pose.joints.iter().map(Motion::of_joint))?;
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
        self.joints.and_then(|joints| heaviest_joint(joints, row)).unwrap_or(0)
    }

    /// Where the pose takes a vertex that has this row.
    pub(crate) fn place(&self, row: &[f32], position: Vec3) -> DVec3 {
        let motion = self.motion(row);
        motion.linear * (position + self.morph(0, row)).as_dvec3() + motion.shift
    }

    /// How the joints move the vertex that has this row.
    #[inline]
    pub(crate) fn motion(&self, row: &[f32]) -> Motion {
        let Some(joints) = self.joints else { return Motion::NONE };
        let own = |(joint, weight): (u32, f32)| (&self.motions[joint as usize], weight);
        blend_joints(Motion::ZERO, influences(joints, row).map(own)).unwrap_or(Motion::NONE)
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

/// Refuses a pose that is not finite, or that lacks a joint which the mesh uses.
pub(super) fn check_pose(
    mesh: &Mesh,
    joints: impl ExactSizeIterator<Item = Mat4>,
    morph_weights: impl Iterator<Item = f32>,
) -> Result<()> {
    for (index, weight) in morph_weights.enumerate() {
        let fits = weight.abs() <= 1e6;
        ensure!(fits, "morph_weights[{index}] is {weight}; it must be finite and within 1e6");
    }
    let count = joints.len();
    for (index, matrix) in joints.enumerate() {
        let fits = first_beyond(&matrix.to_cols_array(), MAX_COORDINATE).is_none();
        ensure!(fits, "joint {index}'s matrix must be finite and within 1e12");
    }
    if let Some((joint, _)) = mesh.joint_weights()?.iter().find(|it| it.0 as usize >= count) {
        ensure!(false, "the mesh uses joint {joint}, but the pose has {count} joints");
    }
    Ok(())
}

/// The joint that weighs most in a row, and of those the lowest.
#[inline]
pub(crate) fn heaviest_joint(joints: Channel, row: &[f32]) -> Option<u32> {
    let heavier = |a: (u32, f32), b: (u32, f32)| if (b.1, a.0) > (a.1, b.0) { b } else { a };
    influences(joints, row).reduce(heavier).map(|(joint, _)| joint)
}

/// A joint's number, which is whole and below 2^24, without a conversion's checks.
#[inline(always)]
pub(super) fn joint_number(joint: f32) -> usize {
    // The sum's low bits are the number.
    (f64::from(joint) + TWO_TO_THE_52).to_bits() as u32 as usize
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
#[inline]
pub(crate) fn influences(joints: Channel, row: &[f32]) -> impl Iterator<Item = (u32, f32)> {
    let pairs = row[joints.span()].iter().zip(&row[joints.span().end..]);
    pairs.filter(|(_, weight)| **weight > 0.0).map(|(&joint, &weight)| (joint as u32, weight))
}

#[inline(always)]
fn skin<S: Simd>(simd: S, mesh: &Mesh, joints: Channel, matrices: &[Mat4], positions: &mut [Vec3]) {
    for (position, row) in positions.iter_mut().zip(mesh.rows.chunks_exact(mesh.layout.width())) {
        let (numbers, weights) =
            row[joints.offset..][..2 * joints.components].split_at(joints.components);
        let influences = numbers.iter().zip(weights).map(|(&joint, &weight)| {
            // A joint without weight may be out of range.
            (&matrices[joint_number(joint).min(matrices.len() - 1)], weight)
        });
        if let Some(matrix) = blend_joints(LaneMatrix::zero(simd), influences) {
            *position = matrix.point(*position);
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

    /// Whether the first of its joints that does not flatten the mesh mirrors it.
    pub(crate) fn is_mirrored_by(&self, matrix_of: impl Fn(usize) -> Mat4) -> Result<bool> {
        let volume = |it: &(u32, f32)| Mat3::from_mat4(matrix_of(it.0 as usize)).determinant();
        Ok(self
            .joint_weights()?
            .iter()
            .map(volume)
            .find(|&it| it != 0.0)
            .is_some_and(|it| it < 0.0))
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
        let is_mirrored = self.is_mirrored_by(|joint| pose.joints[joint])?;
        let turn = if is_mirrored { Winding::Reversed } else { Winding::Standard };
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
        Ok((posed, is_mirrored))
    }
}
