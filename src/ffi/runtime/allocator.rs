//! The global allocator of the C libraries: the host's hooks, or the system's allocator.

use crate::Result;
use crate::error::ensure;
use libc::c_void;
use parking_lot::Mutex;
use std::sync::OnceLock;

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "c-library"), allow(dead_code, reason = "only C libraries call hooks"))]
pub(crate) struct Hooks {
    pub(crate) allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub(crate) free: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    pub(crate) user: *mut c_void,
}

// SAFETY: the header requires hooks that any thread may call.
unsafe impl Send for Hooks {}
// SAFETY: as above.
unsafe impl Sync for Hooks {}

static HOOKS: OnceLock<Hooks> = OnceLock::new();
/// Set by the first context. No memory outlives a call before that, so hooks can still come in.
static SETTLED: Mutex<bool> = Mutex::new(false);

pub(crate) fn install(hooks: Hooks) -> Result<()> {
    ensure!(
        cfg!(feature = "c-library"),
        Unsupported,
        "this build leaves the allocator to its Rust host; build with `cargo xtask library`"
    );
    let mut settled = SETTLED.lock();
    ensure!(
        !*settled && HOOKS.set(hooks).is_ok(),
        "the allocator can be set only once, before the first context is created"
    );
    *settled = true;
    crate::pages::leave_to_host();
    Ok(())
}

/// Refuses hooks from now on.
pub(crate) fn settle() {
    *SETTLED.lock() = true;
}

#[cfg(feature = "c-library")]
mod global {
    use super::HOOKS;
    use std::alloc::{GlobalAlloc, Layout, System};

    struct HostAllocator;

    #[global_allocator]
    static ALLOCATOR: HostAllocator = HostAllocator;

    // SAFETY: the hooks never change while a block is live, so each block goes back to the
    // allocator that it came from, and the header holds the hooks to this trait's contract.
    unsafe impl GlobalAlloc for HostAllocator {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller's contract is passed on.
            unsafe {
                match HOOKS.get() {
                    Some(hooks) => {
                        (hooks.allocate)(hooks.user, layout.size(), layout.align()).cast()
                    }
                    None => System.alloc(layout),
                }
            }
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            // SAFETY: the caller's contract is passed on, and only the block's bytes are written.
            unsafe {
                if HOOKS.get().is_none() {
                    return System.alloc_zeroed(layout);
                }
                let block = self.alloc(layout);
                if !block.is_null() {
                    block.write_bytes(0, layout.size());
                }
                block
            }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: the caller's contract is passed on.
            unsafe {
                match HOOKS.get() {
                    Some(hooks) => {
                        (hooks.free)(hooks.user, block.cast(), layout.size(), layout.align())
                    }
                    None => System.dealloc(block, layout),
                }
            }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            // SAFETY: the caller's contract is passed on, and only bytes of both blocks are copied.
            unsafe {
                if HOOKS.get().is_none() {
                    return System.realloc(block, layout, size);
                }
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(size));
                    self.dealloc(block, layout);
                }
                moved
            }
        }
    }
}
