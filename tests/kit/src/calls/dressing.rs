//! Dressed garments and bone chains. They join the other cloths, to be stepped and edited.

use super::Session;
use super::checks::finite;
use super::geometry::JOINTS;
use super::handles::peek;
use crate::host::{buffer, last_error};
use kerf::ffi::*;
use std::ptr::null_mut;

/// Dresses one mesh in another, and finds that what it saves is taken back.
pub fn dress(s: &Session) -> Option<()> {
    let desc = KerfDressDesc {
        garment: s.pick()?,
        body: s.pick()?,
        particle_count: 8 + s.below(40),
        collision: s.below(2),
        units_per_meter: s.length(1.0),
        ..Default::default()
    };
    let (mut cloth, mut detail, mut size) = (KerfCloth::default(), KerfClothDetail::default(), 0);
    call!(s, kerf_cloth_dress(s.context(), &desc, &mut cloth, &mut detail))?;
    s.keep(cloth).and(s.keep(detail))?;
    call!(s, kerf_cloth_save_dressed(detail, null_mut(), 0, &mut size))?;
    let mut bytes = vec![0u8; size as usize];
    call!(s, kerf_cloth_save_dressed(detail, bytes.as_mut_ptr().cast(), size, &mut size))?;
    let data = bytes.as_ptr().cast();
    let status =
        unsafe { kerf_cloth_restore_dressed(s.context(), data, size, &mut cloth, &mut detail) };
    assert_ne!(status, KERF_STATUS_BAD_FILE, "{}", last_error());
    s.judge("kerf_cloth_restore_dressed", status)?;
    s.keep(cloth).and(s.keep(detail))
}

pub fn hang_chains(s: &Session) -> Option<()> {
    let joint = || KerfChainJoint {
        joint: s.below(JOINTS),
        is_root: s.rarely(4).into(),
        position: s.place().into(),
    };
    let mut joints = s.several(2, 6, joint);
    joints[0].is_root = 1;
    s.trace(&joints);
    let desc = KerfChainsDesc {
        joints: joints.as_ptr(),
        joint_count: joints.len() as u32,
        links: s.below(3),
        spring: s.fraction(),
        ..Default::default()
    };
    let mut cloth = KerfCloth::default();
    call!(s, kerf_cloth_create_chains(s.context(), &desc, &mut cloth))?;
    s.keep(cloth)?;
    call!(s, kerf_cloth_step(&cloth, 1, super::quick_step(cloth)))?;
    let mut poses = [KerfChainPose::default(); 6];
    call!(s, kerf_cloth_get_chain_poses(cloth, poses.as_mut_ptr(), 6, 0, &mut 0))?;
    poses.iter().for_each(|pose| finite!(pose.position, pose.rotation));
    Some(())
}

pub fn fade(s: &Session) -> Option<()> {
    let cloth = s.pick::<KerfCloth>()?;
    call!(s, kerf_cloth_set_view(cloth, s.amount(25.0), u32::from(!s.rarely(4))))?;
    call!(s, kerf_cloth_set_blend(cloth, s.fraction(), s.amount(1.0)))
}

/// One of the steps that `dress` takes.
pub fn take_a_step(s: &Session) -> Option<()> {
    let (garment, up, mut made) = (s.pick::<KerfMesh>()?, [0.0, 1.0, 0.0], KerfMesh::default());
    match s.below(4) {
        0 => call!(s, kerf_mesh_create_proxy(garment, 8 + s.below(40), &mut made))?,
        1 => call!(s, kerf_mesh_transfer_weights(garment, s.pick()?, up.as_ptr(), &mut made))?,
        2 => {
            let count = peek(garment, kerf_mesh_get_info).vertex_count;
            let mut holds = vec![[0f32; 2]; count as usize];
            let to = buffer(&mut holds, KERF_FORMAT_F32, 2);
            call!(s, kerf_mesh_find_holds(garment, s.pick()?, up.as_ptr(), &to))?;
            finite!(holds.as_flattened());
        }
        _ => {
            const ROOM: u32 = KERF_MAX_FITTED_CAPSULES;
            let mut all = [KerfBoneCapsule::default(); ROOM as usize];
            call!(s, kerf_mesh_fit_capsules(garment, all.as_mut_ptr(), ROOM, 0, &mut 0))?;
            all.iter().for_each(|it| finite!(it.start, it.end, it.start_radius, it.end_radius));
        }
    }
    s.keep(made)
}
