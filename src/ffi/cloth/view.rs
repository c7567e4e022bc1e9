//! The fade to the skin, levels of detail and culling.

use super::KerfCloth;
use crate::ffi::KerfStatus;
use crate::ffi::runtime::guard;
use crate::ffi::runtime::pointers::flag;

/// From the next step on, shows a skinned cloth between its skin, at a `weight` of 0, and its
/// simulation, at 1; and multiplies its painted max distances by 0 to 1000. Both start at 1. It
/// allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_set_blend(
    cloth: KerfCloth,
    weight: f32,
    max_distance_scale: f32,
) -> KerfStatus {
    guard(|| cloth.edit(|cloth| cloth.set_blend(weight, max_distance_scale)))
}

/// Chooses the level of detail for a viewer `distance` metres away: further levels begin at 10, 20
/// and 40. With `is_visible` 0 the cloth is culled: poses and steps cost next to nothing, and it
/// stands still. The first step after that brings it to the latest pose. A new level costs about a
/// step.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_set_view(
    cloth: KerfCloth,
    distance: f32,
    is_visible: u32,
) -> KerfStatus {
    guard(|| cloth.edit(|cloth| cloth.set_view(distance, flag(is_visible, "is_visible")?)))
}
