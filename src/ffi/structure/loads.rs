//! Damage, impulses and the step.

use super::{KerfStructure, KerfStructureInfo};
use crate::Result;
use crate::ffi::KerfStatus;
use crate::ffi::runtime::{Out, OutStruct, guard, read_value};
use glam::DVec3;

/// Iterations for a step in which a structure of some hundred members answers within a few frames.
pub const KERF_STRUCTURE_ITERATIONS: u32 = 32;
const _: () = assert!(KERF_STRUCTURE_ITERATIONS == crate::body::structure::DEFAULT_ITERATIONS);

unsafe fn read_vector(pointer: *const f64, name: &str) -> Result<DVec3> {
    // SAFETY: the caller's contract.
    unsafe { read_value(pointer.cast::<[f64; 3]>(), name) }.map(DVec3::from)
}

/// Weakens the bonds within `radius` of the three numbers at `point`. Within half of that each loses
/// `amount` of its health, which starts at 1, and from there the loss falls evenly to nothing. A bond
/// that is longer than the radius loses the mean over its area. `broken` gets how many have none left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_damage(
    structure: KerfStructure,
    point: *const f64,
    radius: f64,
    amount: f64,
    broken: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (point, out) = unsafe { (read_vector(point, "point")?, Out::new(broken, "broken")?) };
        out.write(structure.edit(|it| it.damage(point, radius, amount))?)
    })
}

/// Loads a member with an impulse at a point, of three numbers each, until the structure has borne
/// it or the member has fallen. The impulses between two steps add up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_apply_impulse(
    structure: KerfStructure,
    member: u32,
    point: *const f64,
    impulse: *const f64,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (point, impulse) =
            unsafe { (read_vector(point, "point")?, read_vector(impulse, "impulse")?) };
        structure.edit(|it| it.apply_impulse(member, point, impulse))
    })
}

/// Advances the loads by up to `iterations`, such as `KERF_STRUCTURE_ITERATIONS`. Each visits once
/// the bonds whose loads may have changed. Only a solve that has converged breaks bonds, so a large
/// structure takes more steps to answer. Then all that has no path to an anchor leaves, in groups
/// that can be read until the next step. With 0 iterations it does only that. At rest it does
/// nothing and allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_step(
    structure: KerfStructure,
    iterations: u32,
    info: *mut KerfStructureInfo,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        out.write(structure.edit(|it| it.step(iterations).map(|()| KerfStructureInfo::of(it)))?)
    })
}
