//! A level: its colliders, and the shapes that they share.

use super::Placement;
use crate::convex::Hull;
use crate::memory::heap_bytes;
use crate::mesh::Mesh;
use std::sync::Arc;

/// The colliders of a scene, in the host's space.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// In the order of the nodes, each parent before its children.
    pub colliders: Vec<LevelCollider>,
    /// Their geometry. None is empty.
    pub shapes: Vec<LevelShape>,
    /// The names of a file's materials, by the numbers in the shapes' sections.
    pub material_names: Vec<String>,
    /// Primitives of points or lines, which give no collider.
    pub skipped_primitives: u64,
    /// What could not be read of a file, a line each.
    pub warnings: Vec<String>,
}

/// A shape at a place in the world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelCollider {
    /// Its node's name. A merged collider's is empty.
    pub name: Arc<str>,
    /// Its node's number. A merged collider has none.
    pub node: Option<u32>,
    /// Which of its node's instances it is.
    pub instance: u32,
    /// Its place among the level's shapes.
    pub shape: u32,
    /// Where the shape stands.
    pub placement: Placement,
    /// Whether its name marks the node as one that is not drawn.
    pub is_collision_only: bool,
}

/// Geometry that one or more colliders use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelShape {
    /// Positions, triangles that face out, and sections with material numbers.
    pub mesh: Arc<Mesh>,
    /// If it is convex, the hull whose triangles `mesh` holds.
    pub hull: Option<Arc<Hull>>,
}

impl LevelShape {
    pub(super) fn bytes(&self) -> usize {
        self.mesh.bytes() + self.hull.as_ref().map_or(0, |hull| hull.bytes())
    }
}

impl Level {
    /// The shape that a collider of this level uses.
    pub fn shape_of(&self, collider: &LevelCollider) -> &LevelShape {
        &self.shapes[collider.shape as usize]
    }

    /// The triangles in the world: a shared shape counts once for each collider.
    pub fn triangle_count(&self) -> u64 {
        self.colliders.iter().map(|it| self.shape_of(it).mesh.triangles().len() as u64).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        let of_name =
            |collider: &LevelCollider| collider.name.len() / Arc::strong_count(&collider.name);
        size_of::<Self>()
            + heap_bytes(&self.colliders)
            + heap_bytes(&self.shapes)
            + self.shapes.iter().map(LevelShape::bytes).sum::<usize>()
            + self.colliders.iter().map(of_name).sum::<usize>()
            + self.material_names.iter().map(String::len).sum::<usize>()
    }
}
