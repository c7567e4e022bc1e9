//! What colliders are made from: the nodes of a file or of a host.

use crate::mesh::draft::Draft;
use crate::{Error, Result};
use glam::DAffine3;

/// A node at one place in the scene. A node that has two parents is visited twice.
pub(crate) struct Visit {
    pub(crate) node: usize,
    /// An earlier visit.
    pub(crate) parent: Option<usize>,
    pub(crate) world: DAffine3,
    /// It is not drawn, or an ancestor is not.
    pub(crate) is_hidden: bool,
}

/// What is known of a mesh before it is read. The counts are upper bounds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub(crate) vertices: u64,
    pub(crate) triangles: u64,
    pub(crate) sections: u64,
    pub(crate) skipped_primitives: u64,
}

/// A file's nodes or a host's.
pub(crate) trait Hierarchy {
    fn node_count(&self) -> usize;
    fn visits(&self) -> &[Visit];
    fn name(&self, node: usize) -> &str;
    fn mesh_name(&self, _node: usize) -> &str {
        ""
    }
    /// The lowest-numbered node that has the same geometry, if this one has any.
    fn owner(&self, node: usize) -> Option<usize>;
    fn extent(&self, node: usize) -> Result<Extent>;
    /// Where the copies of a node's geometry stand in the world.
    fn placements(&self, visit: &Visit) -> Result<Vec<DAffine3>>;
    /// Positions, triangles and sections, with no vertex unused.
    fn geometry(&self, node: usize) -> Result<Draft>;
    /// Puts a node's number and name before a message.
    fn blame(&self, node: usize, error: Error) -> Error;
}
