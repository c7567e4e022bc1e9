//! Advances cloths through time, and moves their spaces.

use super::KerfCloth;
use crate::Result;
use crate::cloth::Cloth;
use crate::error::ensure;
use crate::ffi::runtime::{Array, Handle, guard, read_value};
use crate::ffi::{KerfStatus, KerfTransform};
use crate::memory::without_failing;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Advances `count` different cloths by a frame's time, through the parallel-for of the first
/// one's context. Of a time past its `max_step` a cloth simulates that much, and is carried through
/// the rest. Once warm it allocates only when a cloth tears.
///
/// Each cloth is locked only while it is stepped, so no other call gets `KERF_STATUS_BUSY`. All
/// are checked before any is stepped. If one then has no room within `max_bytes`, or another
/// thread destroys it, the call gives that status and the rest are still stepped. A block that
/// the host's allocator refuses does not stop a step: see `KerfAllocate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_step(
    cloths: *const KerfCloth,
    count: u32,
    seconds: f32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let cloths = unsafe { Array::new(cloths, count, 0, "cloths")? };
        Cloth::check_seconds(seconds)?;
        check_distinct(cloths)?;
        let Some(first) = cloths.iter().next() else { return Ok(()) };
        first.get_with_context()?.1.for_each_range(count, 1, &|range| {
            let mut outcome = Ok(());
            for index in range {
                // Other cloths may have moved already, so it is too late to fail for memory.
                let stepped = without_failing(|| {
                    cloths.get(index).grow(|it| it.cloth.step_within(&it.room, seconds))
                });
                outcome =
                    outcome.and(stepped.map_err(|it| it.within(format_args!("cloths[{index}]"))));
            }
            outcome
        })
    })
}

fn check_distinct(cloths: Array<KerfCloth>) -> Result<()> {
    static BATCHES: AtomicU64 = AtomicU64::new(1);
    let mark = BATCHES.fetch_add(1, Relaxed);
    for (index, cloth) in cloths.iter().enumerate() {
        let swap_mark = || -> Result<u64> {
            let object = cloth.get()?;
            object.read(|_| Ok(object.batch_mark.swap(mark, Relaxed)))
        };
        let before = swap_mark().map_err(|error| error.within(format_args!("cloths[{index}]")))?;
        ensure!(before != mark, "cloths[{index}] is listed twice");
    }
    Ok(())
}

/// Moves the cloth's space there during the next step, pins and all. The settings say how much of
/// that motion the cloth feels. The transform may only turn and move. Before the first step, and
/// after a reset, this is a teleport. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_transform(
    cloth: KerfCloth,
    transform: *const KerfTransform,
) -> KerfStatus {
    guard(|| {
        cloth
            // SAFETY: the export's contract.
            .edit(|it| it.set_transform(&unsafe { read_value(transform, "transform")? }.checked()?))
    })
}

/// Moves the cloth's space there at once. The cloth keeps its shape and its motion within it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_teleport(
    cloth: KerfCloth,
    transform: *const KerfTransform,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        cloth.edit(|it| it.teleport(&unsafe { read_value(transform, "transform")? }.checked()?))
    })
}

/// Puts every particle back where it started, at rest; on a skeleton, where the pose has it.
/// Edits and pins stay, drags end, and stitches pull shut again.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_reset(cloth: KerfCloth) -> KerfStatus {
    guard(|| {
        cloth.edit(|cloth| {
            cloth.reset();
            Ok(())
        })
    })
}
