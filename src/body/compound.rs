//! A compound, and what can be asked of it.

use super::holds::Holds;
use super::makeup::{Joint, Makeup, Material};
use super::sections::{PartSection, sections_of};
use crate::Result;
use crate::convex::Hull;
use crate::geometry::{Aabb, DebugKind, DebugLine};
use crate::memory::heap_bytes;
use crate::mesh::Mesh;
use std::sync::Arc;

/// A convex collider of a compound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// Its shape in the compound's space, in the bind pose.
    pub hull: Arc<Hull>,
    /// The joint that it rides.
    pub joint: Option<u32>,
    /// The first compound's collider that it is, or is a part of. `None` if Kerf made it.
    pub source: Option<u32>,
    /// Whether it is no longer all of that collider. An inset does not count.
    pub is_trimmed: bool,
}

impl Collider {
    /// One to build a compound with.
    pub fn new(hull: Arc<Hull>, joint: Option<u32>) -> Self {
        Self { hull, joint, source: None, is_trimmed: false }
    }
}

/// An immutable object of several meshes, with colliders, a skeleton and a mass. Cutting it gives
/// compounds, whose parts and joints keep their numbers. Make one with
/// [`CompoundBuilder`](super::CompoundBuilder).
#[derive(Debug)]
pub struct Compound {
    /// All the parts, in the union of their layouts and with their numbers. Every vertex is used.
    pub(super) mesh: Arc<Mesh>,
    pub(super) makeup: Arc<Makeup>,
    pub(super) colliders: Vec<Collider>,
    pub(super) holds: Holds,
    pub(super) sections: Vec<PartSection>,
    /// Ascending.
    pub(super) owned_joints: Vec<u32>,
    pub(super) id: u64,
}

impl Compound {
    /// One without colliders or joints of its own yet.
    pub(super) fn new(mesh: Arc<Mesh>, makeup: Arc<Makeup>, id: u64) -> Result<Self> {
        let (holds, sections) = (Holds::of(&mesh, &makeup.rig)?, sections_of(&mesh)?);
        Ok(Self {
            mesh,
            makeup,
            colliders: Vec::new(),
            holds,
            sections,
            owned_joints: Vec::new(),
            id,
        })
    }

    /// What it was given, or in a piece a hash of its parent's and of the cut.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The box around its triangles, in the bind pose.
    pub fn bounds(&self) -> Aabb {
        self.mesh.bounds
    }

    /// The name of each part that the first compound had. A piece need not have all of them.
    pub fn part_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.makeup.parts.iter().map(|part| part.name.as_str())
    }

    /// The materials that it was given. Sections may name others too.
    pub fn materials(&self) -> &[Material] {
        &self.makeup.materials
    }

    /// Whether UVs start at an image's bottom, as in OBJ.
    pub fn v_points_up(&self) -> bool {
        self.makeup.v_points_up
    }

    /// Its sections, part after part. None is empty.
    pub fn sections(&self) -> &[PartSection] {
        &self.sections
    }

    /// Its colliders.
    pub fn colliders(&self) -> &[Collider] {
        &self.colliders
    }

    /// The whole skeleton.
    pub fn joints(&self) -> &[Joint] {
        &self.makeup.joints
    }

    /// The joints that are its own, ascending. No two pieces of a compound share one.
    pub fn owned_joints(&self) -> &[u32] {
        &self.owned_joints
    }

    /// The sum of a joint's weights over its vertices.
    pub fn joint_weight(&self, joint: u32) -> f32 {
        self.holds.on(joint).map_or(0.0, |hold| hold.weight)
    }

    /// The highest of its own joints that moves any of it. A piece that owns none has the one that
    /// weighs most in it.
    pub fn root_joint(&self) -> Option<u32> {
        self.holds.root(&self.makeup.rig, &self.owned_joints)
    }

    /// All of it as one mesh, in which what was solid stays so. A vertex has neutral values for
    /// the attributes that only other parts have.
    pub fn to_mesh(&self) -> Result<Mesh> {
        self.mesh.narrowed_to(self.makeup.layout())
    }

    /// Gives the lines of one kind: a compound has only its colliders' edges, in the bind pose.
    pub fn debug_lines(&self, kind: DebugKind, sink: &mut dyn FnMut(DebugLine)) {
        self.colliders.iter().for_each(|collider| collider.hull.debug_lines(kind, sink));
    }

    /// The bytes held. What it shares with other pieces counts by its share.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.mesh.bytes()
            + self.colliders.iter().map(|it| size_of::<Collider>() + it.hull.bytes()).sum::<usize>()
            + heap_bytes(&self.holds.0)
            + heap_bytes(&self.sections)
            + heap_bytes(&self.owned_joints)
            + self.makeup.bytes() / Arc::strong_count(&self.makeup)
    }
}
