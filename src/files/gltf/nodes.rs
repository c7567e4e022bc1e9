//! Walks the hierarchy without recursion.

use super::Document;
use super::document::element;
use super::schema::{Node, Whole};
use crate::error::{ensure, error};
use crate::files::text::quote;
use crate::level::colliders::Visit;
use crate::limits::check_limit;
use crate::{Error, Result};
use glam::{DAffine3, DMat4, DQuat, DVec3, Vec3, Vec4};

fn compose(translation: DVec3, rotation: DQuat, scale: DVec3) -> DAffine3 {
    // Rotations are rounded when they are saved, and now and then left at zero.
    let length = rotation.length();
    let rotation = if length == 0.0 { DQuat::IDENTITY } else { rotation / length };
    DAffine3::from_scale_rotation_translation(scale, rotation, translation)
}

impl Node {
    /// The size of the lists that each visit goes through.
    fn listed_bytes(&self) -> u64 {
        let attributes = self.extensions.instancing.as_ref().map_or(0, |it| it.attributes.len());
        (self.name.as_ref().map_or(0, String::len) + 32 * attributes) as u64
    }

    fn local(&self) -> DAffine3 {
        match &self.matrix {
            Some(matrix) if **matrix != DMat4::IDENTITY.to_cols_array() => {
                DAffine3::from_mat4(DMat4::from_cols_array(matrix))
            }
            _ => compose(
                self.translation.map_or(DVec3::ZERO, DVec3::from),
                self.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
                self.scale.map_or(DVec3::ONE, DVec3::from),
            ),
        }
    }
}

impl Document<'_> {
    /// Puts a node's number and name before a message.
    pub(super) fn within_node(&self, node: usize) -> impl Fn(Error) -> Error {
        move |error| match &self.root.nodes[node].name {
            Some(name) => error.within(format_args!("node {node} ({})", quote(name))),
            None => error.within(format_args!("node {node}")),
        }
    }

    /// The default scene's nodes, depth first.
    pub(super) fn walk(&self) -> Result<Vec<Visit>> {
        self.check_hierarchy()?;
        let mut visits: Vec<Visit> = Vec::new();
        let mut waiting: Vec<(usize, Option<usize>)> =
            self.roots()?.into_iter().rev().map(|root| (root, None)).collect();
        while let Some((node, parent)) = waiting.pop() {
            // A node may have many parents, and so many visits.
            self.take_bytes(self.root.nodes[node].listed_bytes())?;
            let local = self.root.nodes[node].local();
            let world = parent.map_or(local, |parent| visits[parent].world * local);
            if !world.is_finite() {
                return Err(self.within_node(node)(error!(BadFile, "its transform is not finite")));
            }
            let children = self.root.nodes[node].children.iter().rev();
            waiting.extend(children.map(|child| (child.index(), Some(visits.len()))));
            let is_hidden = self.root.nodes[node].extensions.visibility.visible == Some(false)
                || parent.is_some_and(|parent| visits[parent].is_hidden);
            visits.push(Visit { node, parent, world, is_hidden });
            let count = (visits.len() + waiting.len()) as u64;
            check_limit(count, "nodes", self.limits.max_nodes, "max_nodes")?;
        }
        Ok(visits)
    }

    /// Refuses a child that does not exist, and a cycle.
    fn check_hierarchy(&self) -> Result<()> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            Unseen,
            OnPath,
            Done,
        }
        let nodes = &self.root.nodes;
        let (mut states, mut path) = (vec![State::Unseen; nodes.len()], Vec::new());
        for start in 0..nodes.len() {
            if states[start] == State::Unseen {
                path.push((start, nodes[start].children.iter()));
            }
            while let Some((node, children)) = path.last_mut() {
                states[*node] = State::OnPath;
                let Some(&child) = children.next() else {
                    states[*node] = State::Done;
                    path.pop();
                    continue;
                };
                let below = element(nodes, child, "its child").map_err(self.within_node(*node))?;
                match states[child.index()] {
                    State::Unseen => path.push((child.index(), below.children.iter())),
                    State::Done => {}
                    State::OnPath => {
                        let cycle =
                            error!(BadFile, "it is its own ancestor: the nodes form a cycle");
                        return Err(self.within_node(child.index())(cycle));
                    }
                }
            }
        }
        Ok(())
    }

    /// The nodes that the scene lists, less those that it also reaches through another.
    fn roots(&self) -> Result<Vec<usize>> {
        let nodes = &self.root.nodes;
        let mut roots: Vec<usize> = if self.root.scenes.is_empty() {
            (0..nodes.len()).collect()
        } else {
            let scene = element(&self.root.scenes, self.root.scene.unwrap_or_default(), "scene")?;
            let index = |&root: &Whole| element(nodes, root, "node").map(|_| root.index());
            scene.nodes.iter().map(index).collect::<Result<_>>()?
        };
        let mut is_listed = vec![false; nodes.len()];
        roots.retain(|&root| !std::mem::replace(&mut is_listed[root], true));
        let (mut is_reached, mut waiting) = (vec![false; nodes.len()], roots.clone());
        while let Some(node) = waiting.pop() {
            let children = nodes[node].children.iter().map(|child| child.index());
            waiting.extend(children.filter(|&at| !std::mem::replace(&mut is_reached[at], true)));
        }
        roots.retain(|&root| !is_reached[root]);
        Ok(roots)
    }

    /// How many copies `EXT_mesh_gpu_instancing` makes of a node's mesh, if it applies.
    pub(super) fn instance_count(&self, node: &Node) -> Result<Option<u32>> {
        let mut found = None;
        for &accessor in node.extensions.instancing.iter().flat_map(|it| it.attributes.values()) {
            let count = self.accessor(accessor)?.count.0;
            let first = *found.get_or_insert(count);
            ensure!(
                count == first,
                BadFile,
                "accessor {accessor} has {count} of {first} instances"
            );
        }
        Ok(found)
    }

    /// Where the copies of a node's mesh stand in the world.
    pub(super) fn placements(&self, visit: &Visit) -> Result<Vec<DAffine3>> {
        let node = &self.root.nodes[visit.node];
        if self.is_skinned(node) {
            return Ok(vec![DAffine3::IDENTITY]);
        }
        let Some((instancing, count)) =
            node.extensions.instancing.as_ref().zip(self.instance_count(node)?)
        else {
            return Ok(vec![visit.world]);
        };
        check_limit(count.into(), "instances", self.limits.max_nodes, "max_nodes")?;
        self.take_bytes(u64::from(count) * size_of::<DAffine3>() as u64)?;
        let accessor = |name: &str| instancing.attributes.get(name).copied();
        let vectors = |name| accessor(name).map_or(Ok(Vec::new()), |at| self.floats(at, None));
        let (translations, scales): (Vec<Vec3>, _) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let rotations: Vec<Vec4> =
            accessor("ROTATION").map_or(Ok(Vec::new()), |at| self.floats(at, None))?;
        let place = |at: usize| {
            let instance = compose(
                translations.get(at).map_or(DVec3::ZERO, |moved| moved.as_dvec3()),
                rotations.get(at).map_or(DQuat::IDENTITY, |r| DQuat::from_vec4(r.as_dvec4())),
                scales.get(at).map_or(DVec3::ONE, |scale| scale.as_dvec3()),
            );
            ensure!(instance.is_finite(), BadFile, "its instance {at} is not finite");
            Ok(visit.world * instance)
        };
        (0..count as usize).map(place).collect()
    }
}
