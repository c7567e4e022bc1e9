//! A host's own hierarchy.

use super::{Extent, Hierarchy, Level, LevelOptions, Visit};
use crate::error::{ensure, error};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_filled, try_grow, try_with_capacity};
use crate::mesh::Mesh;
use crate::mesh::draft::Draft;
use crate::{Error, Limits, Result};
use glam::DAffine3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// One node of a host's scene.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LevelNode {
    /// For filters and marks. It may be empty.
    pub name: String,
    /// Its parent's place among the nodes, which may be later than its own.
    pub parent: Option<u32>,
    /// From its own space to its parent's. It may stretch, shear, mirror and flatten.
    pub transform: DAffine3,
    /// Its geometry, if it has any.
    pub mesh: Option<Arc<Mesh>>,
}

struct HostScene<'a> {
    nodes: &'a [LevelNode],
    visits: Vec<Visit>,
    owners: Vec<Option<usize>>,
}

impl Level {
    /// The colliders of a host's own nodes.
    pub fn from_nodes(
        nodes: &[LevelNode],
        options: &LevelOptions,
        limits: &Limits,
    ) -> Result<Self> {
        check_limit(nodes.len() as u64, "nodes", limits.max_nodes, "max_nodes")?;
        let mut first_with = BTreeMap::new();
        let owner = |(at, node): (usize, &LevelNode)| {
            Some(*first_with.entry(Arc::as_ptr(node.mesh.as_ref()?)).or_insert(at))
        };
        let owners = try_collect(nodes.len(), nodes.iter().enumerate().map(owner))?;
        let mut scene = HostScene { nodes, visits: try_with_capacity(nodes.len())?, owners };
        scene.walk()?;
        Self::build(&scene, options, limits)
    }
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    Waiting,
    Visited(usize),
}

impl HostScene<'_> {
    /// Visits the nodes in their order, but each after its ancestors.
    fn walk(&mut self) -> Result<()> {
        let (mut states, mut waiting) = (try_filled(State::Unseen, self.nodes.len())?, Vec::new());
        for start in 0..self.nodes.len() {
            let mut parent = self.climb(start, &mut states, &mut waiting)?;
            while let Some(node) = waiting.pop() {
                let local = self.nodes[node].transform;
                let world = parent.map_or(local, |parent| self.visits[parent].world * local);
                if !world.is_finite() {
                    return Err(
                        self.blame(node, error!(InvalidArgument, "its transform is not finite"))
                    );
                }
                states[node] = State::Visited(self.visits.len());
                let above = parent.replace(self.visits.len());
                self.visits.push(Visit { node, parent: above, world, is_hidden: false });
            }
        }
        Ok(())
    }

    /// Lists a node and its ancestors until one has been visited, and gives that visit.
    fn climb(
        &self,
        mut node: usize,
        states: &mut [State],
        waiting: &mut Vec<usize>,
    ) -> Result<Option<usize>> {
        loop {
            match std::mem::replace(&mut states[node], State::Waiting) {
                State::Unseen => try_grow(waiting, 1).map(|()| waiting.push(node))?,
                State::Waiting => {
                    let cycle =
                        error!(InvalidArgument, "it is its own ancestor: the nodes form a cycle");
                    return Err(self.blame(node, cycle));
                }
                State::Visited(visit) => {
                    states[node] = State::Visited(visit);
                    return Ok(Some(visit));
                }
            }
            let (Some(parent), count) = (self.nodes[node].parent, states.len()) else {
                return Ok(None);
            };
            ensure!(
                (parent as usize) < count,
                "nodes[{node}]: its parent is {parent}, but there are {count} nodes"
            );
            node = parent as usize;
        }
    }
}

impl Hierarchy for HostScene<'_> {
    fn node_count(&self) -> usize {
        self.nodes.len()
    }

    fn visits(&self) -> &[Visit] {
        &self.visits
    }

    fn name(&self, node: usize) -> &str {
        &self.nodes[node].name
    }

    fn owner(&self, node: usize) -> Option<usize> {
        self.owners[node]
    }

    fn extent(&self, node: usize) -> Result<Extent> {
        Ok(self.nodes[node].mesh.as_ref().map_or_else(Extent::default, |mesh| Extent {
            vertices: (mesh.positions.len() - mesh.unused.len()) as u64,
            triangles: mesh.triangles.len() as u64,
            sections: mesh.sections.len() as u64,
            skipped_primitives: 0,
        }))
    }

    fn placements(&self, visit: &Visit) -> Result<Vec<DAffine3>> {
        Ok(vec![visit.world])
    }

    fn geometry(&self, node: usize) -> Result<Draft> {
        let Some(mesh) = &self.nodes[node].mesh else { return Ok(Draft::default()) };
        let mut draft = Draft::bare(&mesh.positions, &mesh.triangles, &mesh.sections)?;
        if !mesh.unused.is_empty() {
            draft.drop_unused_positions()?;
        }
        Ok(draft)
    }

    fn blame(&self, node: usize, error: Error) -> Error {
        error.within(format_args!("nodes[{node}]"))
    }
}
