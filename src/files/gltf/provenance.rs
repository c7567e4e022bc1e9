//! Gathers what a file holds beside its geometry, so that an output can keep it or warn of it.

use super::Document;
use super::json::parse_json;
use super::schema::{Node, Whole};
use crate::Result;
use crate::files::provenance::{Provenance, Skin};
use crate::files::text::quote;
use crate::level::colliders::Visit;
use crate::memory::try_filled;
use crate::mesh::Attribute;
use crate::mesh::draft::{Draft, Stream};
use glam::{DMat4, DVec4, Mat4};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rest {
    asset: Value,
    nodes: Vec<NodeRest>,
    animations: Vec<IgnoredAny>,
    cameras: Vec<IgnoredAny>,
    scenes: Vec<IgnoredAny>,
    extensions: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct NodeRest {
    extras: Value,
}

/// The joints of all the skins as one skeleton.
pub(super) struct JoinedSkin {
    skin: Skin,
    /// The joint of each node that is one.
    numbers: BTreeMap<usize, u32>,
    /// For each visit, the nearest joint at or above it.
    carriers: Vec<Option<u32>>,
}

impl JoinedSkin {
    pub(super) fn new(document: &Document, visits: &[Visit]) -> Option<Self> {
        let root = &document.root;
        let drawn = visits.iter().filter(|it| !it.is_hidden).map(|it| &root.nodes[it.node]);
        let skins = drawn.filter(|node| document.is_skinned(node)).filter_map(|node| node.skin);
        let skins: BTreeSet<_> = skins.map(Whole::index).collect();
        let mut first_visits = BTreeMap::new();
        for (at, visit) in visits.iter().enumerate().filter(|_| !skins.is_empty()) {
            first_visits.entry(visit.node).or_insert(at);
        }
        let (mut skin, mut numbers, mut places) =
            (Skin::default(), BTreeMap::new(), BTreeMap::new());
        for node in skins.iter().filter_map(|&at| root.skins.get(at)).flat_map(|it| &it.joints) {
            let (node, next) = (node.index(), skin.joints.len() as u32);
            if *numbers.entry(node).or_insert(next) != next {
                continue;
            }
            let Some(&visit) = first_visits.get(&node) else {
                skin.joints.push((skin.nodes.len(), Mat4::IDENTITY));
                skin.nodes.push((json!({}), None));
                continue;
            };
            let line = std::iter::successors(Some(visit), |&at| visits[at].parent);
            let new: Vec<_> = line.take_while(|at| !places.contains_key(at)).collect();
            for &at in new.iter().rev() {
                let parent = visits[at].parent.map(|parent| places[&parent]);
                places.insert(at, skin.nodes.len());
                skin.nodes.push((bare(&root.nodes[visits[at].node]), parent));
            }
            // A joint that is scaled to nothing has drawn its vertices to a point already.
            let inverse = DMat4::from(visits[visit].world.inverse()).as_mat4();
            skin.joints
                .push((places[&visit], if inverse.is_finite() { inverse } else { Mat4::IDENTITY }));
        }
        let mut carriers: Vec<Option<u32>> = Vec::new();
        for visit in visits {
            carriers.push(
                numbers.get(&visit.node).copied().or(visit.parent.and_then(|it| carriers[it])),
            );
        }
        (!numbers.is_empty()).then_some(Self { skin, numbers, carriers })
    }

    /// Each joint's node.
    pub(super) fn nodes(&self) -> Vec<usize> {
        let by_joint =
            BTreeMap::from_iter(self.numbers.iter().map(|(&node, &joint)| (joint, node)));
        by_joint.into_values().collect()
    }

    /// Gives the mesh of a visit the skeleton's numbers. A rigid one rides the joint above it.
    pub(super) fn bind(
        &self,
        document: &Document,
        node: &Node,
        visit: usize,
        mesh: &mut Draft,
    ) -> Result<()> {
        let own = node.skin.and_then(|skin| document.root.skins.get(skin.index()));
        if let Some((own, stream)) = own.zip(mesh.stream_mut(Attribute::Joints)) {
            for joint in &mut stream.values {
                let node = own.joints.get(*joint as usize);
                *joint = node.map_or(0, |node| self.numbers[&node.index()]) as f32;
            }
        } else if let Some(joint) = self.carriers[visit] {
            let components = 4 * document.shading.joint_sets;
            for (attribute, value) in [(Attribute::Joints, joint as f32), (Attribute::Weights, 1.0)]
            {
                let mut values = try_filled(0.0, components * mesh.positions.len())?;
                values.iter_mut().step_by(components).for_each(|first| *first = value);
                mesh.streams.push(Stream { attribute, components, values });
            }
        }
        Ok(())
    }
}

/// A node's name and transform.
fn bare(node: &Node) -> Value {
    let unit = |turn| DVec4::from(turn).try_normalize().unwrap_or(DVec4::W).to_array();
    let mut bare = match node.matrix.as_ref().filter(|it| ***it != DMat4::IDENTITY.to_cols_array())
    {
        Some(matrix) => json!({ "name": node.name, "matrix": matrix }),
        None => json!({
            "name": node.name,
            "translation": node.translation,
            "rotation": node.rotation.map(unit),
            "scale": node.scale,
        }),
    };
    drop_nulls(&mut bare);
    bare
}

fn drop_nulls(object: &mut Value) {
    object.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| !value.is_null()));
}

fn is_read(attribute: &str) -> bool {
    let (kind, set) =
        attribute.split_once('_').map_or((attribute, Ok(0)), |it| (it.0, it.1.parse()));
    matches!(
        (kind, set),
        ("POSITION" | "NORMAL" | "TANGENT" | "COLOR", Ok(0u32))
            | ("TEXCOORD", Ok(0..8))
            | ("JOINTS" | "WEIGHTS", Ok(0..2))
    )
}

impl Document<'_> {
    pub(super) fn provenance(
        &self,
        visits: &[Visit],
        skin: Option<JoinedSkin>,
    ) -> Result<Provenance> {
        let rest: Rest = parse_json(&self.json()?)?;
        let drawn = visits.iter().filter(|it| !it.is_hidden).map(|it| it.node);
        let drawn: BTreeSet<_> =
            drawn.filter(|&node| self.root.nodes[node].mesh.is_some()).collect();
        let described = |&at: &usize| {
            let mut node =
                json!({ "name": self.root.nodes[at].name, "extras": rest.nodes[at].extras });
            drop_nulls(&mut node);
            node
        };
        let meshes: BTreeSet<_> =
            drawn.iter().filter_map(|&at| self.root.nodes[at].mesh).map(Whole::index).collect();
        let primitives = meshes.iter().flat_map(|&mesh| &self.root.meshes[mesh].primitives);
        let names = primitives.clone().flat_map(|it| it.attributes.keys());
        let mut unread: BTreeSet<_> = (names.filter(|name| !is_read(name)))
            .map(|name| format!("the attribute {}", quote(name)))
            .collect();
        let lists = rest.extensions.as_object().into_iter().flatten();
        unread.extend(lists.map(|(name, _)| format!("the extension {}", quote(name))));
        for (is_there, what) in [
            (primitives.clone().any(|it| !it.targets.is_empty()), "morph targets"),
            (!rest.animations.is_empty(), "animations"),
            (!rest.cameras.is_empty(), "cameras"),
            (rest.scenes.len() > 1, "the other scenes"),
        ] {
            unread.extend(is_there.then(|| what.into()));
        }
        Ok(Provenance {
            copyright: rest.asset["copyright"].as_str().map(Into::into),
            nodes: drawn.iter().map(described).filter(|node| *node != json!({})).collect(),
            skin: skin.map(|it| it.skin),
            unread: unread.into_iter().collect(),
        })
    }
}
