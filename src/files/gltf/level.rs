//! Offers a scene's nodes for making colliders. Only positions and indices are ever read.

use super::Document;
use super::pose::Skeleton;
use super::primitive::Detail;
use crate::files::source::{ReadBuffer, Source, Surroundings};
use crate::level::colliders::{Extent, Hierarchy, Visit};
use crate::level::{Level, LevelOptions};
use crate::memory::try_collect;
use crate::mesh::draft::Draft;
use crate::{Error, Limits, Result};
use glam::DAffine3;
use std::collections::BTreeMap;

struct Scene<'a> {
    document: &'a Document<'a>,
    visits: Vec<Visit>,
    skeleton: Skeleton,
    owners: Vec<Option<usize>>,
}

pub(in crate::files) fn read_level(
    source: Source,
    surroundings: Surroundings,
    read_buffer: Option<ReadBuffer>,
    options: &LevelOptions,
    limits: &Limits,
) -> Result<Level> {
    let document = Document::open(source, surroundings, read_buffer, limits)?;
    let (visits, nodes) = (document.walk()?, &document.root.nodes);
    let mut first_with = BTreeMap::new();
    let owner = |at: usize| {
        let node = &nodes[at];
        let weights =
            node.weights.as_ref().map(|all| all.iter().map(|it| it.to_bits()).collect::<Vec<_>>());
        Some(*first_with.entry((node.mesh?.0, node.skin.map(|skin| skin.0), weights)).or_insert(at))
    };
    let owners = try_collect(nodes.len(), (0..nodes.len()).map(owner))?;
    let scene =
        Scene { skeleton: Skeleton::new(&document, &visits), document: &document, visits, owners };
    let names =
        document.root.materials.iter().map(|it| it.name.as_str().unwrap_or_default().into());
    let warnings = document.warnings.clone();
    Ok(Level {
        material_names: names.collect(),
        warnings,
        ..Level::build(&scene, options, limits)?
    })
}

impl Hierarchy for Scene<'_> {
    fn node_count(&self) -> usize {
        self.owners.len()
    }

    fn visits(&self) -> &[Visit] {
        &self.visits
    }

    fn name(&self, node: usize) -> &str {
        self.document.root.nodes[node].name.as_deref().unwrap_or_default()
    }

    fn mesh_name(&self, node: usize) -> &str {
        let root = &self.document.root;
        let mesh = root.nodes[node].mesh.and_then(|mesh| root.meshes.get(mesh.index()));
        mesh.and_then(|mesh| mesh.name.as_deref()).unwrap_or_default()
    }

    fn owner(&self, node: usize) -> Option<usize> {
        self.owners[node]
    }

    fn extent(&self, node: usize) -> Result<Extent> {
        self.document.extent(&self.document.root.nodes[node])
    }

    fn placements(&self, visit: &Visit) -> Result<Vec<DAffine3>> {
        self.document.placements(visit)
    }

    fn geometry(&self, node: usize) -> Result<Draft> {
        self.document.posed_mesh(&self.document.root.nodes[node], &self.skeleton, Detail::Positions)
    }

    fn blame(&self, node: usize, error: Error) -> Error {
        self.document.within_node(node)(error)
    }
}
