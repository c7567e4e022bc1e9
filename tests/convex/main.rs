//! Convex hulls, through the C ABI.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

mod apart;
mod assets;
mod bad_input;
mod build;
mod caps;
mod clouds;
mod inset;
mod split;

use kerf_testkit::allocations::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Asserts that two numbers agree to within `tolerance` of the second.
#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance * expected.abs(), "{found} is not {expected}");
}
