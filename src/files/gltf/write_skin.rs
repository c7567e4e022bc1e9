//! Writes a mesh's joints and weights, and their skeleton.

use super::accessor::Component;
use super::write_data::{Data, VERTEX_TARGET};
use crate::files::provenance::Skin;
use crate::mesh::{Attribute, Mesh};
use glam::Mat4;
use serde_json::{Map, Value, json};

/// The mesh is node 0 of `root`, which has no other yet.
pub(super) fn write_skin(
    mesh: &Mesh,
    skin: &Skin,
    data: &mut Data,
    attributes: &mut Map<String, Value>,
    root: &mut Value,
) {
    let Some((joints, weights)) =
        mesh.attribute(Attribute::Joints).zip(mesh.attribute(Attribute::Weights))
    else {
        return;
    };
    // glTF wants a weight on every vertex, so those without get a joint that never moves.
    let Ok(still) = u16::try_from(skin.joints.len()) else { return };
    let vertices: Vec<_> =
        joints.zip(weights).map(|(joints, weights)| influences(joints, weights, still)).collect();
    for set in 0..vertices.iter().map(Vec::len).max().unwrap_or(0).div_ceil(4) {
        let four = |all: &Vec<(u16, f32)>| {
            [0, 1, 2, 3].map(|at| all.get(4 * set + at).copied().unwrap_or_default())
        };
        let own = || vertices.iter().flat_map(four);
        let view = data.view(own().flat_map(|it| it.0.to_le_bytes()), Some(VERTEX_TARGET));
        let joints = data.accessor(view, Component::U16, vertices.len(), "VEC4");
        let weights = data.floats(&own().map(|it| it.1).collect::<Vec<_>>(), 4);
        attributes.insert(format!("JOINTS_{set}"), joints.into());
        attributes.insert(format!("WEIGHTS_{set}"), weights.into());
    }

    let Skin { mut nodes, mut joints } = skin.clone();
    let needs_still = vertices.iter().any(|it| it[0].0 == still);
    // The joints must have one root.
    if needs_still || nodes.iter().filter(|it| it.1.is_none()).count() > 1 {
        let top = nodes.len();
        nodes.iter_mut().for_each(|(_, parent)| *parent = parent.or(Some(top)));
        nodes.push((json!({ "name": "skeleton" }), None));
        joints.extend(needs_still.then_some((top, Mat4::IDENTITY)));
    }
    let (mut children, mut roots) = (vec![Vec::new(); nodes.len()], vec![0]);
    for (number, (_, parent)) in (1..).zip(&nodes) {
        parent.map_or(&mut roots, |parent| &mut children[parent]).push(number);
    }
    root["nodes"][0]["skin"] = 0.into();
    let mut all = vec![root["nodes"][0].take()];
    for ((mut node, _), children) in nodes.into_iter().zip(children) {
        if !children.is_empty() {
            node["children"] = children.into();
        }
        all.push(node);
    }
    let numbers = joints.iter().flat_map(|it| it.1.to_cols_array());
    let view = data.view(numbers.flat_map(f32::to_le_bytes), None);
    let matrices = data.accessor(view, Component::F32, joints.len(), "MAT4");
    let joints: Vec<_> = joints.iter().map(|it| it.0 + 1).collect();
    root["skins"] = json!([{ "joints": joints, "inverseBindMatrices": matrices }]);
    (root["nodes"], root["scenes"][0]["nodes"]) = (all.into(), roots.into());
}

/// Each joint once, with weights that add up to one.
fn influences(joints: &[f32], weights: &[f32], still: u16) -> Vec<(u16, f32)> {
    let mut all: Vec<(u16, f32)> = Vec::new();
    for (&joint, &weight) in joints.iter().zip(weights).filter(|it| *it.1 > 0.0) {
        let joint = (joint as u16).min(still);
        match all.iter_mut().find(|it| it.0 == joint) {
            Some(earlier) => earlier.1 += weight,
            None => all.push((joint, weight)),
        }
    }
    let total: f32 = all.iter().map(|it| it.1).sum();
    all.iter_mut().for_each(|it| it.1 /= total);
    if all.is_empty() { vec![(still, 1.0)] } else { all }
}
