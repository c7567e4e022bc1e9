//! Cuts in a pose, with a blade and into many cells, through the C ABI.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is one call of an export")]

mod blades;
mod decomposition;
mod fracture;
mod fracture_input;
mod poses;
