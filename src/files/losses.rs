//! What a format cannot hold of a model.

use super::format::Format;
use super::materials::Materials;
use super::text::quote;
use crate::mesh::{Attribute, Mesh};
use serde_json::Value;
use std::collections::BTreeSet;

/// Names each thing that a file of this format leaves out, of a mesh and of the file it came from.
pub fn losses(mesh: &Mesh, materials: &Materials, format: Format) -> Vec<String> {
    let source = &materials.provenance;
    let mut lost: BTreeSet<String> = source.unread.iter().cloned().collect();
    let used =
        || mesh.sections().iter().filter(|it| !it.triangles.is_empty()).map(|it| it.material);
    let uv_sets: BTreeSet<u8> = used().map(|material| materials.color_uvs(material).0).collect();
    for (attribute, _) in mesh.attributes() {
        let is_kept = match (format, attribute) {
            (Format::Kerf, _) | (_, Attribute::Normal | Attribute::Weights) => true,
            (Format::Gltf, Attribute::Tangent | Attribute::Color | Attribute::Uv(_)) => true,
            (Format::Gltf, Attribute::Joints) => source.skin.is_some(),
            (Format::Obj, Attribute::Uv(set)) => uv_sets.contains(&set),
            (Format::Obj, Attribute::Color) => {
                let mut colors = mesh.attribute(attribute).into_iter().flatten();
                colors.all(|color| color.get(3).is_none_or(|&alpha| alpha == 1.0))
            }
            _ => false,
        };
        lost.extend((!is_kept).then(|| match attribute {
            Attribute::Joints => "the skin".into(),
            Attribute::Color => "the vertices' alpha".into(),
            _ if attribute.morph_target().is_some() => "morph targets".into(),
            _ => format!("the attribute {attribute}"),
        }));
    }
    if format != Format::Gltf {
        for material in used().filter_map(|at| materials.materials.get(at as usize)) {
            add_properties(material, format, &mut lost);
        }
        let has_extras = source.nodes.iter().any(|node| node.get("extras").is_some());
        lost.extend(has_extras.then(|| "the nodes' extras".into()));
    }
    if format == Format::Kerf {
        lost.extend(source.copyright.as_ref().map(|it| format!("the copyright {}", quote(it))));
        lost.extend(source.names().next().map(|_| "the nodes' names".into()));
        lost.extend(source.skin.as_ref().map(|_| "the skeleton".into()));
    }
    lost.into_iter().collect()
}

/// Those beyond a base colour, unless they say what a plain matte material does.
fn add_properties(material: &Value, format: Format, lost: &mut BTreeSet<String>) {
    let groups = [material, &material["pbrMetallicRoughness"], &material["extensions"]];
    for (key, value) in groups.into_iter().filter_map(Value::as_object).flatten() {
        let is_kept = match key.as_str() {
            "name" | "pbrMetallicRoughness" | "extensions" | "baseColorFactor" => true,
            "baseColorTexture" => format == Format::Obj,
            "alphaMode" => value != "MASK",
            "alphaCutoff" => true,
            "doubleSided" => value == false,
            "metallicFactor" => value.as_f64() == Some(0.0),
            "roughnessFactor" => value.as_f64() == Some(1.0),
            "emissiveFactor" => (0..3).all(|part| value[part].as_f64() == Some(0.0)),
            _ => false,
        };
        lost.extend((!is_kept).then(|| format!("the materials' {}", quote(key))));
    }
}
