//! Structures.

use super::handles::{peek, sized};
use super::{Session, destruction, scenes};
use crate::debug_lines::lines_of;
use crate::host::{last_error, list};
use kerf::ffi::*;
use std::ptr::null_mut;

/// A compound in cells, and an anchor.
pub fn create(s: &Session) -> Option<()> {
    let (mut structure, mut cut) = (KerfStructure::default(), KerfCut::default());
    let cells = KerfFractureDesc { cell_count: 1 + s.below(5), max_hulls: 0, ..Default::default() };
    call!(s, kerf_compound_fracture(s.pick()?, &cells, &mut cut))?;
    s.keep(cut)?;
    call!(s, kerf_structure_create(s.context(), std::ptr::null(), &mut structure))?;
    s.keep(structure)?;
    let desc = KerfMemberDesc { cut, strength: s.amount(1e4).into(), ..Default::default() };
    call!(s, kerf_structure_add(structure, &desc, &mut 0))?;
    call!(s, kerf_structure_add_anchor(structure, &scenes::shape(s)?))
}

pub fn edit(s: &Session) -> Option<()> {
    let (structure, member, point) = (s.pick::<KerfStructure>()?, 1 + s.below(6), s.wide_place());
    s.trace(&point);
    match s.below(6) {
        0 => {
            let (compound, transform) = (s.pick()?, s.transform());
            let desc = KerfMemberDesc { compound, transform: &transform, ..Default::default() };
            call!(s, kerf_structure_add(structure, &desc, &mut 0))
        }
        1 => call!(s, kerf_structure_hit(structure, &destruction::blow(s), &mut 0, &mut 0)),
        2 => call!(s, kerf_structure_remove(structure, member)),
        3 => {
            let (radius, amount) = (s.length(0.5).into(), s.amount(0.6).into());
            call!(s, kerf_structure_damage(structure, point.as_ptr(), radius, amount, &mut 0))
        }
        4 => {
            let push = (s.vector().clamp_length_max(1e300) * 100.0).to_array();
            call!(s, kerf_structure_apply_impulse(structure, member, point.as_ptr(), push.as_ptr()))
        }
        _ => {
            let (mut whole, mut cut) = (KerfCompound::default(), KerfCut::default());
            call!(s, kerf_structure_get_member(structure, member, &mut sized(), &mut whole))?;
            s.keep(whole)?;
            let desc = KerfSliceDesc { plane: s.plane(), ..Default::default() };
            call!(s, kerf_compound_slice(whole, &desc, &mut cut))?;
            s.keep(cut)?;
            call!(s, kerf_structure_replace(structure, member, cut, s.flag(), &mut 0))
        }
    }
}

/// Steps one, and finds that what it saves is taken back.
pub fn step_and_reload(s: &Session) -> Option<()> {
    let (structure, mut size) = (s.pick::<KerfStructure>()?, 0);
    call!(s, kerf_structure_step(structure, s.below(40), &mut sized()))?;
    call!(s, kerf_structure_save(structure, null_mut(), 0, &mut size))?;
    let (mut bytes, mut loaded) = (vec![0u8; size as usize], KerfStructure::default());
    call!(s, kerf_structure_save(structure, bytes.as_mut_ptr().cast(), size, &mut size))?;
    let status =
        unsafe { kerf_structure_restore(s.context(), bytes.as_ptr().cast(), size, &mut loaded) };
    assert_ne!(status, KERF_STATUS_BAD_FILE, "{}", last_error());
    s.judge("kerf_structure_restore", status)?;
    s.keep(loaded)
}

/// Reads its bonds, and the groups that fell last.
pub fn check(structure: KerfStructure) {
    use super::checks::{compound, finite, status};
    lines_of(structure, kerf_structure_get_debug_lines, KERF_DEBUG_KINDS_ALL);
    for bond in list(|to, room, count| unsafe {
        kerf_structure_get_bonds(structure, 0, to, room, 0, count)
    }) {
        finite!(bond.area, bond.center, bond.normal, bond.health, bond.load);
    }
    for group in 0..peek(structure, kerf_structure_get_info).group_count {
        let (mut body, mut rubble) = (sized::<KerfRigidBodyInfo>(), KerfCompound::default());
        if status(unsafe { kerf_structure_get_group(structure, group, &mut body, &mut rubble) }) {
            finite!(body.mass, body.center, body.inertia);
            compound(rubble);
            kerf_compound_destroy(rubble);
        }
    }
}
