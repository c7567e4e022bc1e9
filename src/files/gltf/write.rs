//! Writes a mesh and its materials as one self-contained GLB.

use super::appearance::Appearance;
use super::container::{BINARY_CHUNK, JSON_CHUNK, MAGIC};
use super::write_data::Data;
use super::write_skin::write_skin;
use crate::Result;
use crate::error::ensure;
use crate::files::Materials;
use crate::mesh::Mesh;
use serde_json::{Value, json};

/// Encodes a mesh as one node called `name`, with a primitive for each section, in order, and
/// the materials and textures that they use. The copyright, the names and the skin of the
/// file that the materials came from are kept; [`losses`](crate::files::losses) names what is not.
pub fn encode_glb(mesh: &Mesh, materials: &Materials, name: &str) -> Result<Vec<u8>> {
    let (mut data, mut appearance) = (Data::default(), Appearance::default());
    let mut root = json!({
        "asset": { "version": "2.0", "generator": "Kerf" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name }],
    });
    let source = &materials.provenance;
    if let Some(copyright) = &source.copyright {
        root["asset"]["copyright"] = copyright.as_str().into();
    }
    if !source.nodes.is_empty() {
        root["nodes"][0]["extras"] = json!({ "sourceNodes": source.nodes });
    }
    if !mesh.triangles().is_empty() {
        let mut attributes = data.vertices(mesh, materials.v_points_up());
        source
            .skin
            .iter()
            .for_each(|skin| write_skin(mesh, skin, &mut data, &mut attributes, &mut root));
        appearance.uv_sets = attributes.keys().filter(|key| key.starts_with("TEXCOORD")).count();
        let mut primitives = Vec::new();
        for section in mesh.sections().iter().filter(|section| !section.triangles.is_empty()) {
            let indices = data.indices(mesh.triangles()[section.range()].as_flattened());
            let mut primitive = json!({ "attributes": attributes, "indices": indices });
            if let Some(material) = appearance.material(materials, section.material as usize) {
                primitive["material"] = material.into();
            }
            primitives.push(primitive);
        }
        root["meshes"] =
            json!([{ "name": source.only_name().unwrap_or(name), "primitives": primitives }]);
        root["nodes"][0]["mesh"] = 0.into();
    }
    let images = appearance.images.items.iter().map(|image| {
        let view = data.view(image.bytes.iter().copied(), None);
        json!({ "bufferView": view, "mimeType": format!("image/{}", image.kind) })
    });
    let images = images.collect();
    let buffer = (!data.bytes.is_empty()).then(|| json!({ "byteLength": data.bytes.len() }));
    let lists: [(_, Vec<Value>); 9] = [
        ("materials", appearance.materials.items),
        ("textures", appearance.textures.items),
        ("samplers", appearance.samplers.items),
        ("images", images),
        ("extensionsUsed", appearance.extensions_used.into_iter().map(Value::from).collect()),
        (
            "extensionsRequired",
            appearance.extensions_required.into_iter().map(Value::from).collect(),
        ),
        ("accessors", data.accessors),
        ("bufferViews", data.views),
        ("buffers", Vec::from_iter(buffer)),
    ];
    for (key, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        root[key] = list.into();
    }
    pack(root.to_string().into_bytes(), &data.bytes)
}

fn pack(mut json: Vec<u8>, binary: &[u8]) -> Result<Vec<u8>> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let total = 20 + json.len() + if binary.is_empty() { 0 } else { 8 + binary.len() };
    ensure!(u32::try_from(total).is_ok(), LimitExceeded, "{total} bytes are too many for a GLB");
    let mut file = Vec::with_capacity(total);
    file.extend([MAGIC, 2, total as u32].map(u32::to_le_bytes).as_flattened());
    for (kind, chunk) in [(JSON_CHUNK, &json[..]), (BINARY_CHUNK, binary)] {
        if !chunk.is_empty() {
            file.extend([chunk.len() as u32, kind].map(u32::to_le_bytes).as_flattened());
            file.extend(chunk);
        }
    }
    Ok(file)
}
