//! Cloth against colliders and itself.

#![allow(clippy::undocumented_unsafe_blocks, reason = "these are calls of the C ABI")]

mod budget;
mod characters;
mod dressed;
mod friction;
mod garments;
mod host;
mod layers;
mod motion;
mod oracle;
mod scenes;
mod shapes;
mod time;

#[global_allocator]
static ALLOCATOR: kerf_testkit::allocations::CountingAllocator =
    kerf_testkit::allocations::CountingAllocator;
