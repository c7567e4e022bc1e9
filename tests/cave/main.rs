//! Caves and outlines, through the C ABI.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a call into the C ABI")]

mod bad_input;
mod checks;
mod chunks;
mod generator;
#[cfg(feature = "files")]
mod map_files;
mod maps;
mod outlines;
#[cfg(feature = "cli")]
mod tool;
mod walls;

#[global_allocator]
static ALLOCATOR: kerf_testkit::allocations::CountingAllocator =
    kerf_testkit::allocations::CountingAllocator;
