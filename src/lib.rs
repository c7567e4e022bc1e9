//! Kerf: game geometry behind one C ABI.
//!
//! Data flows one way: host buffers enter through `ffi`, which calls a feature module, which
//! stands on [`solid`], [`mesh`] and [`geometry`]. Feature modules know nothing of handles, files
//! or engines, and a Rust program calls them directly.
//!
//! Take vector types from [`glam`] as it is exported here. `ffi` is the C interface and follows
//! C's rules: its descriptors grow, so build them with `..Default::default()`.

#![deny(unreachable_pub)]

// The scene of the hash names this crate as a host does.
#[cfg(feature = "web")]
extern crate self as kerf;

mod error;
mod fault;
mod limits;
mod memory;
mod record;
mod spatial;
mod sync;
mod zone;

pub mod body;
pub mod cloth;
pub mod convex;
#[doc(hidden)]
pub mod ffi;
#[cfg(feature = "files")]
pub mod files;
pub mod geometry;
pub mod level;
pub mod mesh;
pub mod pick;
pub mod slice;
pub mod solid;

pub use error::{Error, ErrorKind, Result};
pub use glam;
pub use limits::Limits;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
