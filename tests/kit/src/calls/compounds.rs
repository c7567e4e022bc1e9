//! Compounds.

use super::Session;
use super::checks::finite;
use super::cuts::with_desc;
use super::handles::{peek, sized};
use super::meshes::Pose;
use crate::compound::compound_desc;
use crate::gltf::Gltf;
use crate::level::in_memory;
use kerf::ffi::*;
use std::ptr::{from_ref, null, null_mut};

pub fn create(s: &Session) -> Option<()> {
    let (transform, mut parts) = (s.transform(), Vec::new());
    for mesh in s.pick_several::<KerfMesh>(1, 3)? {
        let (is_attached, transform) =
            (s.flag(), if s.rarely(3) { from_ref(&transform) } else { null() });
        parts.push(KerfPart {
            mesh,
            transform,
            is_attached,
            joint: is_attached * s.below(4),
            ..Default::default()
        });
    }
    let colliders = s.several(0, 3, || {
        let (kind, is_attached, [center, end]) =
            (s.below(3), s.flag(), [s.place().into(), s.place().into()]);
        let (radius, half_extents) = (s.amount(0.5), [s.amount(0.5), 0.3, 0.2]);
        let primitive =
            KerfPrimitive { kind, center, end, radius, half_extents, ..Default::default() };
        KerfPartCollider {
            primitive,
            is_attached,
            joint: is_attached * s.below(4),
            ..Default::default()
        }
    });
    let parents = if s.rarely(2) { vec![] } else { vec![KERF_NO_JOINT, 0, s.below(2), s.below(4)] };
    s.trace(&(&parts, &colliders, &parents, transform));
    let desc = KerfCompoundDesc {
        mass: s.slack(5.0).into(),
        ..compound_desc(&parts, &colliders, &parents)
    };
    let mut compound = KerfCompound::default();
    call!(s, kerf_compound_create(s.context(), &desc, &mut compound))?;
    s.keep(compound)
}

/// Cuts one in any way, and goes on with a piece.
pub fn divide(s: &Session) -> Option<()> {
    with_desc(s, |mut desc| {
        let (whole, mut cut) = (s.pick::<KerfCompound>()?, KerfCut::default());
        let cells =
            KerfFractureDesc { cell_count: 1 + s.below(4), slice: &desc, ..Default::default() };
        match s.below(6) {
            0 => call!(s, kerf_compound_fracture(whole, &cells, &mut cut))?,
            1 => call!(s, kerf_compound_split_islands(whole, &desc, &mut cut))?,
            way => {
                desc.blade = if way < 4 { s.pick()? } else { desc.blade };
                call!(s, kerf_compound_slice(whole, &desc, &mut cut))?
            }
        }
        take_piece(s, cut)
    })
}

pub(super) fn take_piece(s: &Session, cut: KerfCut) -> Option<()> {
    s.keep(cut)?;
    let (number, mut piece) =
        (s.index(peek(cut, kerf_cut_get_info).piece_count), KerfCompound::default());
    call!(s, kerf_cut_get_piece_compound(cut, number, &mut piece))?;
    s.keep(piece)
}

/// Weighs one in a pose, and finds that what it saves is taken back.
pub fn weigh_and_reload(s: &Session) -> Option<()> {
    let (pose, transform) = (Pose::choose(s), s.transform());
    let (pose, mut size, whole) = (pose.desc(), 0, s.pick::<KerfCompound>()?);
    call!(s, kerf_compound_save(whole, null_mut(), 0, &mut size))?;
    let (mut bytes, mut loaded) = (vec![0u8; size as usize], KerfCompound::default());
    call!(s, kerf_compound_save(whole, bytes.as_mut_ptr().cast(), size, &mut size))?;
    let status =
        unsafe { kerf_compound_restore(s.context(), bytes.as_ptr().cast(), size, &mut loaded) };
    assert_ne!(status, KERF_STATUS_BAD_FILE, "{}", crate::host::last_error());
    s.judge("kerf_compound_restore", status)?;
    s.keep(loaded)?;
    let (desc, mut body) = (
        KerfRigidBodyDesc { pose: &pose, transform: &transform, ..Default::default() },
        sized::<KerfRigidBodyInfo>(),
    );
    call!(s, kerf_compound_get_rigid_body(loaded, &desc, &mut body))?;
    assert!(
        [&body.center[..], &body.inertia, &body.principal_rotation]
            .concat()
            .iter()
            .all(|it| it.is_finite()),
        "{body:?}"
    );
    Some(())
}

pub fn load(s: &Session) -> Option<()> {
    let (model, mut compound) = (s.model(), KerfCompound::default());
    s.trace(&(model.positions(), &model.triangles));
    let bytes = Gltf::of(&model).glb();
    call!(s, kerf_compound_load(s.context(), &in_memory(&bytes), null(), &mut compound))?;
    s.keep(compound)
}

pub fn inspect(s: &Session) -> Option<()> {
    const ROOM: u32 = 64;
    let compound = s.pick::<KerfCompound>()?;
    let mut joints = [KerfCompoundJoint::default(); ROOM as usize];
    call!(s, kerf_compound_get_joints(compound, joints.as_mut_ptr(), ROOM, 0, &mut 0))?;
    joints.iter().for_each(|joint| finite!(joint.weight));
    let mut matrices = [0f32; 16 * ROOM as usize];
    let (which, to) = (s.flag(), matrices.as_mut_ptr());
    call!(s, kerf_compound_get_joint_matrices(compound, which, to, ROOM, 0, &mut 0))?;
    finite!(matrices);
    let (mut hulls, mut count) = ([KerfHull::default(); ROOM as usize], 0);
    call!(s, kerf_compound_get_hulls(compound, hulls.as_mut_ptr(), ROOM, &mut count))?;
    s.keep_all(&hulls[..count as usize])?;
    let mut name = [0; ROOM as usize];
    call!(
        s,
        kerf_compound_get_name(compound, s.below(3), s.below(2), name.as_mut_ptr(), ROOM, &mut 0)
    )
}
