//! Kerf: game geometry behind one C ABI.
//!
//! Data flows one way: host buffers enter through [`ffi`], which calls a feature module, which
//! stands on [`mesh`] and [`geometry`]. Feature modules know nothing of handles, files or
//! engines, and a Rust program may call them directly.

mod error;
mod limits;
mod memory;
mod pages;
mod sync;

pub mod cloth;
pub mod convex;
pub mod ffi;
#[cfg(feature = "files")]
pub mod files;
pub mod geometry;
pub mod level;
pub mod mesh;
pub mod pick;
pub mod slice;

pub use error::{Error, ErrorKind, Result};
pub use glam;
pub use limits::Limits;
