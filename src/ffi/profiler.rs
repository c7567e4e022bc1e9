//! Zones for the host's profiler.

use super::KerfStatus;
use super::runtime::guard;
use crate::error::ensure;
use crate::zone::{self, Hooks};
use std::ffi::{c_char, c_void};

/// A zone begins on this thread. What it returns is handed to the zone's end.
pub type KerfZoneBegin = Option<unsafe extern "C" fn(user: *mut c_void, zone: u32) -> u64>;

/// This thread's innermost zone ends.
pub type KerfZoneEnd = Option<unsafe extern "C" fn(user: *mut c_void, zone: u32, token: u64)>;

/// A zone's name in ASCII, such as "Kerf slice", which lives as long as the process. Zones are
/// numbered from 0, and past the last this is null. Names and numbers may differ between releases.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_zone_name(zone: u32) -> *const c_char {
    zone::NAMES.get(zone as usize).map_or(std::ptr::null(), |name| name.as_ptr())
}

/// Reports the stages of all calls in the process to a profiler. With both hooks null, the
/// default, a zone costs one test of a flag. Zones nest, and none is open across a parallel-for, so
/// each ends on the thread where it began. A call in progress may still use the hooks that this
/// replaces. The hooks must serve any thread, and must not call Kerf. `user` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_profiler_set(
    begin: KerfZoneBegin,
    end: KerfZoneEnd,
    user: *mut c_void,
) -> KerfStatus {
    guard(|| {
        ensure!(begin.is_some() || end.is_none(), NullPointer, "begin is null, but end is not");
        ensure!(end.is_some() || begin.is_none(), NullPointer, "end is null, but begin is not");
        // SAFETY: the export's contract.
        unsafe { zone::set_hooks(begin.zip(end).map(|(begin, end)| Hooks { begin, end, user })) };
        Ok(())
    })
}
