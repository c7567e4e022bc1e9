//! The C ABI, from which `include/kerf.h` is generated. The only place with foreign pointers.
//!
//! # Safety
//!
//! Every `unsafe` export has one contract: each pointer is null or valid for what the header
//! says is read or written through it, for the length of the call. Null is always caught.

#![allow(clippy::missing_safety_doc, reason = "the one contract is stated above")]

/// cbindgen:ignore
mod runtime;

mod status;

mod library;

mod profiler;

mod jobs;

mod context;

mod geometry;

mod mass;

mod stream;

mod grid;

mod file;

mod mesh;

mod hull;

mod blade;

mod slice;

mod compound;

mod structure;

mod pick;

mod cloth;

mod collider;

mod outline;

mod cave;

mod level;

mod debug_lines;

pub use blade::*;
pub use cave::*;
pub use cloth::*;
pub use collider::*;
pub use compound::*;
pub use context::*;
pub use debug_lines::*;
pub use file::*;
pub use geometry::*;
pub use grid::*;
pub use hull::*;
pub use jobs::*;
pub use level::*;
pub use library::*;
pub use mass::*;
pub use mesh::*;
pub use outline::*;
pub use pick::*;
pub use profiler::*;
pub use slice::*;
pub use status::*;
pub use stream::*;
pub use structure::*;
