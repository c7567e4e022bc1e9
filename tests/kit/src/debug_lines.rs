//! Reads debug lines.

use crate::host::list;
use kerf::ffi::*;

type Get<H> =
    unsafe extern "C" fn(H, KerfDebugKinds, *mut KerfDebugLine, u32, u32, *mut u32) -> KerfStatus;

/// Asserts that each is finite, and of one of the kinds.
#[track_caller]
pub fn lines_of<H: Copy>(object: H, get: Get<H>, kinds: KerfDebugKinds) -> Vec<KerfDebugLine> {
    let lines = list(|to, room, count| unsafe { get(object, kinds, to, room, 0, count) });
    for line in &lines {
        assert!(line.start.iter().chain(&line.end).all(|it| it.is_finite()), "{line:?}");
        assert!(line.kind.is_power_of_two() && line.kind & kinds != 0, "{line:?}");
    }
    lines
}
