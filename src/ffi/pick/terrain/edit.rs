//! Reads and changes a terrain's heights and holes.

use super::{KerfGrid, KerfRect, KerfTerrain};
use crate::error::ensure;
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Handle, guard, read_value};
use crate::ffi::{KerfBuffer, KerfStatus};
use crate::pick::Rect;
use crate::sync::Holder;

/// Replaces the samples from (x, z) on, at a cost that follows their number. The values come
/// before scale and offset; an integer terrain rounds them, and refuses those that do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_set_heights(
    terrain: KerfTerrain,
    x: u32,
    z: u32,
    heights: *const KerfGrid,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.get()?;
        // SAFETY: the export's contract.
        unsafe {
            read_value(heights, "heights")?.read_at([x, z], "heights", |rect, read| {
                terrain.edit(|terrain| terrain.set_heights_from(rect, read))
            })
        }
    })
}

/// Makes each cell from (x, z) on a hole where `holes` is not zero, and solid where it is.
/// With `inverted` 1 it is the other way round, as in Unity's `GetHoles`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_set_holes(
    terrain: KerfTerrain,
    x: u32,
    z: u32,
    holes: *const KerfGrid,
    inverted: u32,
) -> KerfStatus {
    guard(|| {
        let (terrain, inverted) = (terrain.get()?, flag(inverted, "inverted")?);
        // SAFETY: the export's contract.
        unsafe {
            read_value(holes, "holes")?.read_at([x, z], "holes", |rect, read| {
                terrain.edit(|terrain| terrain.set_holes_from(rect, read, inverted))
            })
        }
    })
}

/// Copies a rectangle of samples row by row, before scale and offset. `heights` needs room for
/// `columns * rows` elements of one component.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_terrain_read_heights(
    terrain: KerfTerrain,
    samples: *const KerfRect,
    heights: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let terrain = terrain.borrow()?;
        let terrain = terrain.read(Holder::Call)?;
        // SAFETY: the export's contract.
        let rect = Rect::from(unsafe { read_value(samples, "samples")? });
        terrain.check_samples(&rect)?;
        // SAFETY: the export's contract.
        let target =
            unsafe { Target::new(&read_value(heights, "heights")?, rect.area(), "heights")? };
        let components = target.components();
        ensure!(components == 1, "heights have {components} components; they take 1");
        for (at, sample) in rect.places().filter_map(|[x, z]| terrain.sample(x, z)).enumerate() {
            target.window(at, 1).write_floats(&[sample], 1);
        }
        Ok(())
    })
}
