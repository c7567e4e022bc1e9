//! Sizes past which input is refused before memory is taken for it.

use crate::Result;
use crate::error::ensure;

/// No count may pass this, whatever the limits say: indices keep their top bits for flags.
pub(crate) const MAX_ELEMENTS: u32 = 1 << 28;

/// The largest input that is accepted. The defaults are far above what games bring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Vertices in one mesh, or points given to one hull.
    pub max_vertices: u32,
    /// Triangles in one mesh.
    pub max_triangles: u32,
    /// Cells in one grid.
    pub max_cells: u32,
    /// Particles in one cloth.
    pub max_particles: u32,
    /// Nodes or instances in one scene, and sections or hulls in one call.
    pub max_nodes: u32,
    /// Pieces from one cut.
    pub max_pieces: u32,
    /// Bytes in one file.
    pub max_file_bytes: u64,
    /// Bytes held by all the objects of one context.
    pub max_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_vertices: 1 << 24,
            max_triangles: 1 << 25,
            max_cells: 1 << 27,
            max_particles: 1 << 22,
            max_nodes: 1 << 20,
            max_pieces: 1 << 16,
            max_file_bytes: 1 << 30,
            max_bytes: 1 << 32,
        }
    }
}

/// Refuses `count` of `what` when it is past the limit called `name`.
pub(crate) fn check_limit(count: u64, what: &str, limit: impl Into<u64>, name: &str) -> Result<()> {
    let limit = limit.into();
    ensure!(count <= limit, LimitExceeded, "{count} {what} are past the limit {name} = {limit}");
    Ok(())
}
