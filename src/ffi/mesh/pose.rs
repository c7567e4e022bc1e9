//! Poses of skinned and morphed meshes.

use super::KerfMesh;
use super::copy::{KerfVertexBuffer, copy_blocks, vertex_buffers};
use crate::error::ensure;
use crate::ffi::runtime::{Array, Handle, Out, OutArray, guard, init_desc, read_desc, versioned};
use crate::ffi::{KERF_ATTRIBUTE_NORMAL, KERF_ATTRIBUTE_TANGENT, KerfStatus};
use crate::limits::check_limit;
use crate::memory::try_collect;
use crate::mesh::{Attribute, BLOCK, Pose, PosedBlock, Poser};
use crate::zone::Zone;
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
    /// bound to the mesh as posed. One may be scaled to zero, to hide a limb.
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
    /// The matrices and the morph weights, where the host keeps them.
    unsafe fn arrays(pose: *const Self, max_joints: u32) -> Result<(Array<[f32; 16]>, Array<f32>)> {
        // SAFETY: the export's contract.
        let pose = unsafe { read_desc(pose, "pose")? };
        check_limit(pose.joint_count.into(), "joints", max_joints, "max_nodes")?;
        let targets = pose.morph_weight_count;
        ensure!(
            targets <= 1024,
            LimitExceeded,
            "morph_weight_count is {targets}; a mesh has at most 1024 targets"
        );
        // SAFETY: the export's contract.
        unsafe {
            let matrices =
                Array::new(pose.matrices.cast(), pose.joint_count, pose.matrix_stride, "matrices")?;
            Ok((matrices, Array::new(pose.morph_weights, targets, 0, "morph_weights")?))
        }
    }

    pub(crate) unsafe fn read(pose: *const Self, limits: &Limits) -> Result<Pose> {
        // SAFETY: the export's contract.
        let (matrices, weights) = unsafe { Self::arrays(pose, limits.max_nodes)? };
        let matrices = matrices.iter().map(|matrix| Mat4::from_cols_array(&matrix));
        Ok(Pose {
            joints: try_collect(matrices.len(), matrices)?,
            morph_weights: weights.iter().collect(),
        })
    }

    /// Reads a pose that may be null.
    pub(crate) unsafe fn read_optional(pose: *const Self, limits: &Limits) -> Result<Option<Pose>> {
        // SAFETY: the export's contract.
        (!pose.is_null()).then(|| unsafe { Self::read(pose, limits) }).transpose()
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

/// As `kerf_mesh_read_vertices`, with positions, normals and tangents in a pose. A pose that
/// mirrors turns the triangles over, as it does on a GPU. It allocates only in the first call on a
/// mesh, and never on one from `kerf_compound_create_mesh`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_read_posed_vertices(
    mesh: KerfMesh,
    pose: *const KerfPoseDesc,
    buffers: *const KerfVertexBuffer,
    buffer_count: u32,
) -> KerfStatus {
    guard(|| {
        let _zone = Zone::ReadMesh.enter();
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let ((matrices, weights), buffers) = unsafe {
            (
                KerfPoseDesc::arrays(pose, context.limits.max_nodes)?,
                vertex_buffers(buffers, buffer_count)?,
            )
        };
        let is_wanted = |attribute| {
            let code = if attribute == Attribute::Normal {
                KERF_ATTRIBUTE_NORMAL
            } else {
                KERF_ATTRIBUTE_TANGENT
            };
            buffers.iter().any(|buffer| buffer.attribute == code)
        };
        let joints =
            (matrices.iter().len(), move |joint| Mat4::from_cols_array(&matrices.get(joint)));
        let poser =
            Poser::new(&mesh, joints, (weights.iter().len(), |at| weights.get(at)), is_wanted)?;
        let mut block = PosedBlock::EMPTY;
        // SAFETY: the export's contract.
        unsafe {
            copy_blocks(&mesh, buffers, |first, copies| {
                poser.pose(first, &mut block);
                for copy in copies.iter().map_while(Option::as_ref) {
                    let posed = |vectors: &[[f32; 4]]| {
                        copy.target.window(first, BLOCK).write_floats(vectors.as_flattened(), 4)
                    };
                    match copy.attribute {
                        None => posed(&block.positions),
                        Some(Attribute::Normal) => posed(&block.normals),
                        Some(Attribute::Tangent) => posed(&block.tangents),
                        _ => copy.run(first, BLOCK),
                    }
                }
            })
        }
    })
}

/// Lists the joints that a mesh uses, ascending.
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
