//! What a model's file holds beside its mesh and its materials, for files that are made of it.

use glam::Mat4;
use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub(super) struct Provenance {
    pub(super) copyright: Option<String>,
    /// The nodes that were joined into the mesh: glTF objects with a name, extras or both.
    pub(super) nodes: Vec<Value>,
    pub(super) skin: Option<Skin>,
    /// What was not read, and so is in no output.
    pub(super) unread: Vec<String>,
}

/// The skeleton that a mesh's joint numbers refer to, bound as the mesh stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Skin {
    /// The joints and their ancestors: a glTF node without children, and its parent's place.
    pub(super) nodes: Vec<(Value, Option<usize>)>,
    /// A place among the nodes, and the inverse bind matrix.
    pub(super) joints: Vec<(usize, Mat4)>,
}

impl Provenance {
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(|node| node["name"].as_str())
    }

    /// The name of the one node that the mesh comes from.
    pub(super) fn only_name(&self) -> Option<&str> {
        self.names().next().filter(|_| self.nodes.len() == 1)
    }
}
