//! Contexts, handles and meshes, through the C ABI.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

mod bad_meshes;
mod contexts;
mod debug_lines;
mod float_mode;
mod formats;
mod handles;
mod measures;
mod meshes;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod one_hash;
mod rust_types;
mod sequences;
mod streams;
mod zones;

use kerf_testkit::allocations::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;
