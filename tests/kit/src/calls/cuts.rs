//! Slices, blades and fracture.

use super::Session;
use super::checks::{self, finite};
use super::handles::{peek, sized};
use super::meshes::Pose;
use crate::host::stream;
use kerf::ffi::*;
use kerf::glam::DVec3;
use std::ptr::{from_ref, null};

pub fn create_blade(s: &Session) -> Option<()> {
    let mut blade = KerfBlade::default();
    call!(s, kerf_blade_create(s.context(), &mut blade))?;
    s.keep(blade)?;
    // A stroke right through the middle, so that a new blade cuts.
    for height in [2.0, -2.0] {
        let end = |reach| s.locate(DVec3::new(reach, height, 0.0) + s.vector()).as_dvec3();
        let [hilt, tip] = [-3.0, 3.0].map(end);
        s.trace(&[hilt, tip]);
        call!(s, kerf_blade_move(blade, hilt.as_ref().as_ptr(), tip.as_ref().as_ptr(), null()))?;
    }
    Some(())
}

pub fn swing_blade(s: &Session) -> Option<()> {
    match s.below(8) {
        0..3 => return create_blade(s),
        3 => return call!(s, kerf_blade_reset(s.pick::<KerfBlade>()?)),
        _ => {}
    }
    let ([hilt, tip], target) = ([s.wide_place(), s.wide_place()], s.transform());
    s.trace(&(hilt, tip, target));
    let (blade, mut about) = (s.pick::<KerfBlade>()?, sized::<KerfBladeInfo>());
    call!(s, kerf_blade_move(blade, hilt.as_ptr(), tip.as_ptr(), &target))?;
    call!(s, kerf_blade_get_info(blade, &mut about))?;
    finite!(about.area);
    Some(())
}

/// Gives `cut` a descriptor with the choices that slices and fractures share.
pub(super) fn with_desc(s: &Session, cut: impl FnOnce(KerfSliceDesc) -> Option<()>) -> Option<()> {
    let transform = s.rarely(4).then(|| s.transform());
    let pose = s.rarely(4).then(|| Pose::choose(s));
    let pose_desc = pose.as_ref().map(Pose::desc);
    s.trace(&transform);
    let mut desc = KerfSliceDesc {
        plane: s.plane(),
        transform: transform.as_ref().map_or(null(), from_ref),
        pose: pose_desc.as_ref().map_or(null(), from_ref),
        islands: s.below(3),
        lean: s.flag(),
        cap_open_loops: s.flag(),
        hull_caps: s.caps(),
        ..Default::default()
    };
    if s.rarely(4) {
        (desc.keep, desc.cap_mode, desc.cap_section) = (1 + s.below(3), s.below(3), s.index(2));
        (desc.min_volume, desc.hull_min_size) = (s.amount(0.01).into(), s.amount(0.01));
        (desc.touch_tolerance, desc.cap_uv_rotation) = (s.amount(0.002), s.amount(1.0));
        (desc.cap_uv_scale[0], desc.cap_uv_offset[1]) = (s.amount(1.0), s.amount(1.0));
        desc.draw_lids = desc.lean;
    }
    cut(desc)
}

pub(super) fn keep_cut(
    s: &Session,
    mesh: KerfMesh,
    desc: &KerfSliceDesc,
    cut: KerfCut,
) -> Option<()> {
    checks::stays_closed(mesh, desc, cut);
    s.keep(cut)
}

pub fn slice(s: &Session) -> Option<()> {
    with_desc(s, |mut desc| {
        let mesh = s.pick::<KerfMesh>()?;
        let hulls = if s.rarely(4) { s.pick_several::<KerfHull>(1, 2)? } else { Vec::new() };
        (desc.hulls, desc.hull_count) = (hulls.as_ptr(), hulls.len() as u32);
        if s.rarely(3) {
            desc.blade = s.pick()?;
        }
        let mut cut = KerfCut::default();
        call!(s, kerf_mesh_slice(mesh, &desc, &mut cut))?;
        keep_cut(s, mesh, &desc, cut)
    })
}

pub fn slice_batch(s: &Session) -> Option<()> {
    with_desc(s, |desc| {
        let (meshes, mut cuts) = (s.pick_several::<KerfMesh>(2, 2)?, [KerfCut::default(); 2]);
        let descs = [desc, KerfSliceDesc { plane: s.plane(), ..desc }];
        s.trace(&(&meshes, descs));
        call!(s, kerf_mesh_slice_batch(meshes.as_ptr(), descs.as_ptr(), 2, 0, cuts.as_mut_ptr()))?;
        meshes.into_iter().zip(cuts).try_for_each(|(mesh, cut)| keep_cut(s, mesh, &desc, cut))
    })
}

pub fn fracture(s: &Session) -> Option<()> {
    with_desc(s, |slice| {
        let max_hulls = s.one_of(&[0, 1, 0, 1, 0, 1, 0, 2]);
        let mut desc = KerfFractureDesc { slice: &slice, max_hulls, ..Default::default() };
        let points;
        if s.rarely(2) {
            points = s.several(1, 6, || s.place());
            s.trace(&points);
            desc.points = stream(&points, KERF_FORMAT_F32, 3);
        } else {
            (desc.cell_count, desc.seed) = (1 + s.below(6), s.byte().into());
            (desc.impact, desc.impact_radius) = (s.place().into(), s.slack(0.5));
        }
        s.trace(&slice);
        let (mesh, mut cut) = (s.pick::<KerfMesh>()?, KerfCut::default());
        call!(s, kerf_mesh_fracture(mesh, &desc, &mut cut))?;
        keep_cut(s, mesh, &slice, cut)
    })
}

pub fn take_piece(s: &Session) -> Option<()> {
    let cut = s.pick::<KerfCut>()?;
    let piece = s.index(peek(cut, kerf_cut_get_info).piece_count);
    let (mut mesh, mut hulls, mut count) = (KerfMesh::default(), [KerfHull::default(); 2], 0);
    call!(s, kerf_cut_get_piece_mesh(cut, piece, &mut mesh))?;
    s.keep(mesh)?;
    call!(s, kerf_cut_get_piece_info(cut, piece, &mut sized::<KerfPieceInfo>()))?;
    call!(s, kerf_cut_get_piece_hulls(cut, piece, hulls.as_mut_ptr(), 2, &mut count))?;
    s.keep_all(&hulls[..count as usize])
}

pub fn split_islands(s: &Session) -> Option<()> {
    with_desc(s, |desc| {
        let (mesh, mut cut) = (s.pick::<KerfMesh>()?, KerfCut::default());
        call!(s, kerf_mesh_split_islands(mesh, &desc, &mut cut))?;
        keep_cut(s, mesh, &desc, cut)
    })
}
