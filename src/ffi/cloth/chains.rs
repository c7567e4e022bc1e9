//! Bone chains: joints in, turns out.

use super::settings::read_options_over;
use super::{KerfCloth, KerfClothMaterial, KerfClothSettings, entry, room_in};
use crate::cloth::{ChainJoint, ChainOptions, Cloth, Links};
use crate::error::ensure;
use crate::ffi::runtime::pointers::{OutArray, choice, flag};
use crate::ffi::runtime::{Array, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfContext, KerfStatus};
use crate::memory::try_collect;

/// Which chains hold on to each other.
pub type KerfChainLinks = u32;
/// None: hair, tails and ropes.
pub const KERF_CHAIN_LINKS_NONE: KerfChainLinks = 0;
/// Each to the next: a cape.
pub const KERF_CHAIN_LINKS_ROW: KerfChainLinks = 1;
/// The last to the first too: a skirt.
pub const KERF_CHAIN_LINKS_RING: KerfChainLinks = 2;

/// A joint of a chain.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfChainJoint {
    /// Its number in a pose.
    pub joint: u32,
    /// 1 if a chain starts here, and 0 if it hangs from the joint before it.
    pub is_root: u32,
    /// Where it lies in the bind pose.
    pub position: [f32; 3],
}

/// Where the simulation has a joint, in the cloth's space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfChainPose {
    /// Its place.
    pub position: [f32; 3],
    /// The quaternion, with W last, that turns it from its orientation in the pose that was set.
    pub rotation: [f32; 4],
}

/// How to make bone chains.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfChainsDesc {
    /// Set by `kerf_chains_desc_init`.
    pub struct_size: u32,
    /// How many `joints` there are.
    pub joint_count: u32,
    /// Chain after chain, each from its root to its tip. A root rides the pose, unless it is also a
    /// later joint of another chain.
    pub joints: *const KerfChainJoint,
    /// Default null: leather without lift, which keeps 1 cm from colliders.
    pub material: *const KerfClothMaterial,
    /// Default null: as from `kerf_cloth_settings_init`.
    pub settings: *const KerfClothSettings,
    /// Default `KERF_CHAIN_LINKS_NONE`.
    pub links: KerfChainLinks,
    /// `KERF_PAINT_SPRING` for every joint. Default 0: limp.
    pub spring: f32,
    /// The joints' units in a metre: 100 for centimetres. Default 1.
    pub units_per_meter: f32,
    /// Must be zero.
    pub reserved: u32,
}
versioned!(KerfChainsDesc, reserved);

impl Default for KerfChainsDesc {
    fn default() -> Self {
        let options = ChainOptions::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            joint_count: 0,
            joints: std::ptr::null(),
            material: std::ptr::null(),
            settings: std::ptr::null(),
            links: options.links as KerfChainLinks,
            spring: options.spring,
            units_per_meter: options.cloth.units_per_meter,
            reserved: 0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_chains_desc_init(desc: *mut KerfChainsDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a cloth of bone chains, which is posed, stepped and given colliders like any other. The
/// joints are its first render vertices, in their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_create_chains(
    context: KerfContext,
    desc: *const KerfChainsDesc,
    cloth: *mut KerfCloth,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (out, desc) = unsafe { (Out::new(cloth, "cloth")?, read_desc(desc, "desc")?) };
        ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
        let (room, usual) = (room_in(&context), ChainOptions::default().cloth);
        room.admit_particles(desc.joint_count.into())?;
        // SAFETY: as above.
        let (given, cloth) = unsafe {
            (
                Array::new(desc.joints, desc.joint_count, 0, "joints")?,
                read_options_over(usual, desc.material, desc.settings, desc.units_per_meter)?,
            )
        };
        let links = choice(
            desc.links,
            &[Links::None, Links::Row, Links::Ring],
            "links",
            "KERF_CHAIN_LINKS_",
        )?;
        let joints =
            given.iter().map(|it| ChainJoint { joint: it.joint, position: it.position.into() });
        let joints = try_collect(joints.len(), joints)?;
        let (mut chains, mut end) = (Vec::new(), joints.len());
        for at in (0..joints.len()).rev() {
            if flag(given.get(at).is_root, "is_root")? {
                chains.push(&joints[at..std::mem::replace(&mut end, at)]);
            }
        }
        ensure!(end == 0, "joints[0] is no root, but has no joint to hang from");
        chains.reverse();
        let options = ChainOptions { cloth, links, spring: desc.spring };
        let (object, bytes) = entry(Cloth::chains_within(&room, &chains, &options)?);
        out.write(KerfCloth::register(&context, object, bytes)?)
    })
}

/// Lists where the simulation has each joint of the chains, in their order. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_get_chain_poses(
    cloth: KerfCloth,
    poses: *mut KerfChainPose,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        cloth.read(|cloth| {
            // SAFETY: the export's contract.
            let (out, count) = unsafe {
                (OutArray::new(poses, capacity, stride, "poses")?, Out::new(count, "count")?)
            };
            let joints = cloth.chain_joints()?;
            out.fill(
                joints
                    .map(|(at, turn)| KerfChainPose { position: at.into(), rotation: turn.into() }),
                &count,
            )
        })
    })
}
