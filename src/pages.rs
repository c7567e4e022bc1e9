//! Asks Linux for huge pages under large blocks.
//!
//! Such a block comes fresh from the kernel, and a fault for each of its small pages costs
//! several times as much as filling it.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const HUGE_PAGE: usize = 2 << 20;

static IS_LEFT_TO_HOST: AtomicBool = AtomicBool::new(false);

/// Asks for nothing from now on: a host with its own allocator manages its own pages.
pub(crate) fn leave_to_host() {
    IS_LEFT_TO_HOST.store(true, Relaxed);
}

/// Covers the whole huge pages within a block that is large enough to be sure of one.
#[inline]
pub(crate) fn prefer_huge<T>(block: &mut [MaybeUninit<T>]) {
    let bytes = size_of_val(block);
    if bytes >= 2 * HUGE_PAGE && !IS_LEFT_TO_HOST.load(Relaxed) {
        advise(block.as_mut_ptr().cast(), bytes);
    }
}

#[cfg(target_os = "linux")]
fn advise(block: *mut u8, bytes: usize) {
    let skipped = block.addr().wrapping_neg() % HUGE_PAGE;
    let covered = (bytes - skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies within the block. The advice changes no byte, and may be refused.
    unsafe { libc::madvise(block.add(skipped).cast(), covered, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn advise(_: *mut u8, _: usize) {}
