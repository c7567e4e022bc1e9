//! Binds a cloth to a skeleton, and poses that.

use super::KerfCloth;
use crate::Result;
use crate::cloth::{Editor, SkinWeights};
use crate::error::ensure;
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::{Array, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfStatus, KerfStream};
use crate::memory::try_filled;
use glam::Mat4;

/// Which joints carry a cloth. The positions that it was made with are the bind pose.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfClothSkinDesc {
    /// Set by `kerf_cloth_skin_desc_init`.
    pub struct_size: u32,
    /// How many matrices a pose has, from 1 to 65536.
    pub joint_count: u32,
    /// One to eight joint numbers for each render vertex, in an integer format.
    pub joints: KerfStream,
    /// A weight for each of those. They are scaled to add up to one.
    pub weights: KerfStream,
    /// A backstop is a ball of this radius behind the skinned position, in metres. Default 0.5.
    pub backstop_radius: f32,
    /// Must be zero.
    pub reserved: u32,
}
versioned!(KerfClothSkinDesc, reserved);

impl Default for KerfClothSkinDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            joint_count: 0,
            joints: KerfStream::default(),
            weights: KerfStream::default(),
            backstop_radius: 0.5,
            reserved: 0,
        }
    }
}

/// The host's joint matrices.
#[derive(Clone, Copy)]
pub(crate) struct Pose(Array<[f32; 16]>);

impl Pose {
    pub(crate) unsafe fn new(matrices: *const f32, count: u32, stride: u32) -> Result<Self> {
        // SAFETY: the caller's contract.
        unsafe { Array::new(matrices.cast(), count, stride, "matrices") }.map(Self)
    }

    #[inline]
    pub(crate) fn get(&self, joint: usize) -> Mat4 {
        Mat4::from_cols_array(&self.0.get(joint))
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_skin_desc_init(
    desc: *mut KerfClothSkinDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Binds the cloth to a skeleton, or with a null `desc` frees it. Paint
/// `KERF_PAINT_MAX_DISTANCE` and `KERF_PAINT_BACKSTOP` to say what the skeleton does. To start in
/// a pose, set it and then reset the cloth. It costs about as much as creating the cloth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_bind_skin(
    cloth: KerfCloth,
    desc: *const KerfClothSkinDesc,
) -> KerfStatus {
    guard(|| {
        cloth.grow(|Editor { cloth, room }| {
            if desc.is_null() {
                cloth.unbind_skin();
                return Ok(());
            }
            // SAFETY: the export's contract.
            let desc = unsafe { read_desc(desc, "desc")? };
            ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
            // SAFETY: as above.
            let weights = unsafe { read_weights(&desc, cloth.vertex_count())? };
            cloth.bind_skin_within(room, &weights, desc.backstop_radius)
        })
    })
}

unsafe fn read_weights(desc: &KerfClothSkinDesc, count: usize) -> Result<SkinWeights> {
    // SAFETY: the export's contract.
    let sources =
        unsafe { [Source::new(&desc.joints, "joints")?, Source::new(&desc.weights, "weights")?] };
    let [width, other] = sources.map(|source| source.components());
    ensure!(width == other, "joints have {width} components, but weights have {other}");
    for (given, name) in sources.iter().map(Source::count).zip(["joints", "weights"]) {
        ensure!(given == count, "there are {name} for {given} vertices; the cloth has {count}");
    }
    let (mut joints, mut weights) =
        (try_filled(0, count * width)?, try_filled(0.0, count * width)?);
    sources[0].read_whole(count, &mut joints, width, "joints")?;
    sources[1].read_floats(count, &mut weights, width);
    Ok(SkinWeights::new(desc.joint_count, width, joints, weights))
}

/// Gives the pose at the end of the next step: for each joint, the matrix from the bind pose to
/// the cloth's space. A matrix is 16 floats with the translation in elements 12 to 14, as in
/// glTF, Unity's `Matrix4x4` and Unreal's `FMatrix44f`. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_pose(
    cloth: KerfCloth,
    matrices: *const f32,
    count: u32,
    stride: u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let pose = unsafe { Pose::new(matrices, count, stride)? };
        cloth.edit(|cloth| cloth.set_pose_from(count as usize, |joint| pose.get(joint)))
    })
}
