//! Poses of skinned and morphed meshes.

use super::KerfMesh;
use crate::error::ensure;
use crate::ffi::KerfStatus;
use crate::ffi::runtime::{Array, Handle, Out, OutArray, guard, init_desc, read_desc, versioned};
use crate::limits::check_limit;
use crate::memory::try_collect;
use crate::mesh::Pose;
use crate::{Limits, Result};
use glam::Mat4;
use std::sync::Arc;

/// A character's pose. Morph targets move a vertex first, then its joints do, by the weighted sum
/// of their matrices. A vertex without any weight is not moved by joints.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfPoseDesc {
    /// Set by `kerf_pose_desc_init`.
    pub struct_size: u32,
    /// More than the highest joint that the mesh gives a weight.
    pub joint_count: u32,
    /// For each joint, 16 numbers with the translation in 12 to 14: the matrix from the mesh as
    /// bound to the mesh as posed. None that the mesh uses may be singular.
    pub matrices: *const f32,
    /// A weight for each morph target. Targets past the end have none.
    pub morph_weights: *const f32,
    /// How many `morph_weights` there are.
    pub morph_weight_count: u32,
    /// Bytes from one matrix to the next, or zero for no gap.
    pub matrix_stride: u32,
}
versioned!(KerfPoseDesc, matrix_stride);

impl Default for KerfPoseDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            joint_count: 0,
            matrices: std::ptr::null(),
            morph_weights: std::ptr::null(),
            morph_weight_count: 0,
            matrix_stride: 0,
        }
    }
}

impl KerfPoseDesc {
    pub(crate) unsafe fn read(pose: *const Self, limits: &Limits) -> Result<Pose> {
        // SAFETY: the export's contract.
        let pose = unsafe { read_desc(pose, "pose")? };
        check_limit(pose.joint_count.into(), "joints", limits.max_nodes, "max_nodes")?;
        let targets = pose.morph_weight_count;
        ensure!(
            targets <= 1024,
            LimitExceeded,
            "morph_weight_count is {targets}; a mesh has at most 1024 targets"
        );
        // SAFETY: the export's contract.
        let (matrices, weights) = unsafe {
            let matrices =
                Array::new(pose.matrices.cast(), pose.joint_count, pose.matrix_stride, "matrices")?;
            (matrices.iter(), Array::new(pose.morph_weights, targets, 0, "morph_weights")?.iter())
        };
        let joints =
            try_collect(matrices.len(), matrices.map(|matrix| Mat4::from_cols_array(&matrix)))?;
        Ok(Pose { joints, morph_weights: weights.collect() })
    }
}

/// How much of a mesh one joint moves.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfJointWeight {
    /// The joint's number.
    pub joint: u32,
    /// The sum of its weights over the vertices.
    pub weight: f32,
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_pose_desc_init(desc: *mut KerfPoseDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Makes a copy of a mesh that is frozen in a pose, to cut, fracture or pick as a rigid one. It
/// has the same attributes, with normals and tangents turned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_create_posed(
    mesh: KerfMesh,
    pose: *const KerfPoseDesc,
    posed: *mut KerfMesh,
) -> KerfStatus {
    guard(|| {
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let (pose, out) =
            unsafe { (KerfPoseDesc::read(pose, &context.limits)?, Out::new(posed, "posed")?) };
        out.write(KerfMesh::adopt(&context, Arc::new(mesh.posed(&pose)?))?)
    })
}

/// Lists the joints that a mesh uses, ascending. To divide a ragdoll, give each joint to the
/// piece in which it weighs most.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_joints(
    mesh: KerfMesh,
    joints: *mut KerfJointWeight,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(joints, capacity, stride, "joints")?, Out::new(count, "count")?)
        };
        out.fill(
            mesh.joint_weights()?.iter().map(|&(joint, weight)| KerfJointWeight { joint, weight }),
            &count,
        )
    })
}
