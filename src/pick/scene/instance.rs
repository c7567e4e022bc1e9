//! What goes into a scene, and how queries name and choose it.

use crate::geometry::Transform;
use crate::pick::{Hit, Shape};

/// Names an instance within its scene. A removed instance's is never valid again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InstanceId(pub(crate) u64);

/// A shape with its place in a scene.
#[derive(Clone)]
#[non_exhaustive]
pub struct Instance {
    /// What it is.
    pub shape: Shape,
    /// Where it stands.
    pub transform: Transform,
    /// Queries see it if their layers share a bit with these. Default all.
    pub layers: u32,
    /// Comes back with its hits. Default 0.
    pub user: u64,
    /// The size of a mesh tree that has no handle, for which the scene is charged instead.
    pub(crate) owned_bytes: usize,
}

impl Instance {
    /// An instance on every layer.
    pub fn new(shape: Shape, transform: Transform) -> Self {
        Self { shape, transform, layers: u32::MAX, user: 0, owned_bytes: 0 }
    }
}

/// Which instances a query sees.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// Those that share a bit with this. Default all.
    pub layers: u32,
    /// Except those for which this holds. It must not use the scene. Default none.
    pub ignores: Option<&'a dyn Fn(InstanceId) -> bool>,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self { layers: u32::MAX, ignores: None }
    }
}

/// A hit, with the instance that it lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneHit {
    /// In the world.
    pub hit: Hit,
    /// What was hit.
    pub instance: InstanceId,
    /// That instance's user value.
    pub user: u64,
}
