//! Convex hulls: their handle and their caps.

mod create;
mod decompose;

mod primitive;
mod read;

mod split;

pub use create::*;
pub use decompose::*;
pub use primitive::*;
pub use read::*;
pub use split::*;

use super::KerfStatus;
use super::runtime::{Context, Handle, Kind, Out, OutArray, guard, handle};
use crate::Result;
use crate::convex::{Hull, HullOptions};
use std::sync::Arc;

/// An immutable convex polyhedron that has a volume.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfHull {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfHull, Hull, Kind::HULL);

impl KerfHull {
    /// Fills the host's array with new handles, unless it only asks for their count.
    pub(crate) unsafe fn hand_over<'a>(
        context: &Arc<Context>,
        own: impl ExactSizeIterator<Item = &'a Arc<Hull>>,
        (hulls, capacity): (*mut Self, u32),
        count: *mut u32,
    ) -> Result<()> {
        // SAFETY: the export's contract.
        let (out, count) =
            unsafe { (OutArray::new(hulls, capacity, 0, "hulls")?, Out::new(count, "count")?) };
        if hulls.is_null() || own.len() > capacity as usize {
            return out.announce(own.len(), &count).map(drop);
        }
        let entries = own.map(|hull| (hull.clone(), hull.bytes()));
        out.fill(Self::register_all(context, entries)?.into_iter(), &count)
    }

    /// A new handle to `hull`.
    pub(crate) fn adopt(context: &Arc<Context>, hull: Arc<Hull>) -> Result<Self> {
        let bytes = hull.bytes();
        Self::register(context, hull, bytes)
    }
}

/// How large a hull may be. One that is over a cap is replaced by a simpler one that encloses
/// it. Each cap is at least 4; the default, `UINT32_MAX`, is no cap.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KerfHullCaps {
    /// Vertices.
    pub max_vertices: u32,
    /// Polygon faces.
    pub max_faces: u32,
    /// Triangles. Unity takes 255.
    pub max_triangles: u32,
}

impl Default for KerfHullCaps {
    fn default() -> Self {
        let HullOptions { max_vertices, max_faces, max_triangles, .. } = HullOptions::default();
        Self { max_vertices, max_faces, max_triangles }
    }
}

impl From<KerfHullCaps> for HullOptions {
    fn from(KerfHullCaps { max_vertices, max_faces, max_triangles }: KerfHullCaps) -> Self {
        Self { max_vertices, max_faces, max_triangles, ..Self::default() }
    }
}

/// Destroys a hull.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_hull_destroy(hull: KerfHull) -> KerfStatus {
    guard(|| hull.destroy())
}
