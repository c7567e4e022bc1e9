//! Advances cloths through time, and moves their spaces.

use super::KerfCloth;
use crate::Result;
use crate::cloth::{Cloth, Group};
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
        let layers = check_distinct(cloths)?;
        let Some(first) = cloths.iter().next() else { return Ok(()) };
        let context = first.get_with_context()?.1;
        let is_in = |layer: u32, index: usize| {
            layers == 0
                || cloths.get(index).borrow().map_or(0, |it| it.layer.load(Relaxed)) == layer
        };
        let step_layer = |layer| {
            context.for_each_range(count, 1, &|range| {
                let mut outcome = Ok(());
                for index in range.filter(|&index| is_in(layer, index)) {
                    // Other cloths may have moved already, so it is too late to fail for memory.
                    let stepped = without_failing(|| {
                        cloths.get(index).grow(|it| it.cloth.step_within(&it.room, seconds))
                    });
                    outcome = outcome
                        .and(stepped.map_err(|it| it.within(format_args!("cloths[{index}]"))));
                }
                outcome
            })
        };
        let mut outcome = Ok(());
        for layer in 0..=layers {
            outcome = outcome.and(step_layer(layer));
        }
        outcome
    })
}

/// Gives the most layers that lie beneath any of them.
fn check_distinct(cloths: Array<KerfCloth>) -> Result<u32> {
    static BATCHES: AtomicU64 = AtomicU64::new(1);
    let (mark, mut layers) = (BATCHES.fetch_add(1, Relaxed), 0);
    for (index, cloth) in cloths.iter().enumerate() {
        let mut swap_mark = || -> Result<u64> {
            let object = cloth.get()?;
            layers = object.layer.load(Relaxed).max(layers);
            object.read(|_| Ok(object.batch_mark.swap(mark, Relaxed)))
        };
        let before = swap_mark().map_err(|error| error.within(format_args!("cloths[{index}]")))?;
        ensure!(before != mark, "cloths[{index}] is listed twice");
    }
    Ok(layers)
}

/// Makes a group of up to 16 cloths, the innermost first, in which each stays outside those before
/// it. One call of `kerf_cloth_step` steps them in that order. A cloth is in one group at most, and
/// leaves it for a group of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_group(cloths: *const KerfCloth, count: u32) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (cloths, mut group) =
            (unsafe { Array::new(cloths, count, 0, "cloths")? }, Group::default());
        Cloth::check_group_size(count as usize)?;
        check_distinct(cloths)?;
        without_failing(|| {
            (0..).zip(cloths.iter()).try_for_each(|(layer, handle)| {
                handle.get()?.layer.store(layer, Relaxed);
                handle.edit(|cloth| {
                    cloth.join(&mut group, layer + 1 == count);
                    Ok(())
                })
            })
        })
    })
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
