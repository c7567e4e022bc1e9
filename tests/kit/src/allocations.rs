//! An allocator that counts, for binaries that make it their `#[global_allocator]`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What one thread allocated while it was measured.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Calls that allocated or resized a block.
    pub calls: usize,
    /// Bytes allocated less bytes freed.
    pub held: isize,
    /// The highest that `held` was.
    pub peak: isize,
}

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { calls: 0, held: 0, peak: 0 }) };
}

fn record(calls: usize, bytes: isize) {
    let usage = USAGE.get();
    let held = usage.held + bytes;
    USAGE.set(Usage { calls: usage.calls + calls, held, peak: usage.peak.max(held) });
}

/// Runs `work`, and reports what this thread allocated meanwhile.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(Usage::default());
    drop(std::hint::black_box(Box::new(0u8)));
    assert_eq!(USAGE.take().calls, 1, "CountingAllocator is not this binary's global allocator");
    let result = work();
    (result, USAGE.get())
}

pub struct CountingAllocator;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(0, -(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}
