//! A baked FBX animation as glTF channels.

use super::document::{Document, triple};
use serde_json::{Value, json};

#[derive(Default)]
struct Channels {
    channels: Vec<Value>,
    samplers: Vec<Value>,
}

impl Channels {
    fn add<const N: usize>(
        &mut self,
        document: &mut Document,
        (node, property): (u32, &str),
        keys: impl Iterator<Item = (f64, [f64; N])> + Clone,
    ) {
        let (input, output) = (
            document.floats(keys.clone().map(|key| [key.0])),
            document.floats(keys.map(|key| key.1)),
        );
        let interpolation = if property.ends_with("visible") { "STEP" } else { "LINEAR" };
        let pointer =
            json!({ "KHR_animation_pointer": { "pointer": format!("/nodes/{node}/{property}") } });
        self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "path": "pointer", "extensions": pointer } }));
        self.samplers
            .push(json!({ "input": input, "output": output, "interpolation": interpolation }));
    }
}

pub fn fill(
    document: &mut Document,
    scene: &ufbx::Scene,
    baked: &ufbx::BakedAnim,
    animation: &mut Value,
) {
    let mut all = Channels::default();
    for node in &baked.nodes {
        for (property, keys) in
            [("translation", &node.translation_keys), ("scale", &node.scale_keys)]
        {
            all.add(
                document,
                (node.typed_id, property),
                keys.iter().map(|key| (key.time, triple(key.value))),
            );
        }
        let turns = node
            .rotation_keys
            .iter()
            .map(|key| (key.time, [key.value.x, key.value.y, key.value.z, key.value.w]));
        all.add(document, (node.typed_id, "rotation"), turns);
    }
    for animated in &baked.elements {
        let element = &scene.elements[animated.element_id as usize];
        for property in &animated.props {
            let keys =
                |unit: f64| property.keys.iter().map(move |key| (key.time, [key.value.x / unit]));
            match (element.type_, &*property.name) {
                (ufbx::ElementType::Node, "Visibility") => {
                    all.add(
                        document,
                        (element.typed_id, "extensions/KHR_node_visibility/visible"),
                        keys(1.0),
                    );
                }
                (ufbx::ElementType::BlendChannel, "DeformPercent") => {
                    let moved: Vec<_> = document
                        .targets
                        .iter()
                        .filter(|it| it.0 == element.typed_id)
                        .copied()
                        .collect();
                    for (_, node, target) in moved {
                        all.add(document, (node, &format!("weights/{target}")), keys(100.0));
                    }
                }
                _ => {}
            }
        }
    }
    (animation["channels"], animation["samplers"]) = (all.channels.into(), all.samplers.into());
}
