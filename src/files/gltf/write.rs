//! Writes a mesh and its materials as one self-contained GLB.

use super::accessor::Component;
use super::appearance::Appearance;
use super::container::{BINARY_CHUNK, JSON_CHUNK, MAGIC};
use crate::Result;
use crate::error::ensure;
use crate::files::Materials;
use crate::geometry::{Aabb, flatten};
use crate::mesh::{Attribute, Mesh};
use glam::{DVec3, Vec3};
use serde_json::{Map, Value, json};

const VERTEX_TARGET: u32 = 34962;
const INDEX_TARGET: u32 = 34963;

/// Encodes a mesh as one node called `name`, with a primitive for each section, in order, and
/// the materials and textures that they use. Joints, weights and custom streams are left out.
pub fn encode_glb(mesh: &Mesh, materials: &Materials, name: &str) -> Result<Vec<u8>> {
    let (mut data, mut appearance) = (Data::default(), Appearance::default());
    let mut root = json!({
        "asset": { "version": "2.0", "generator": "Kerf" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": name }],
    });
    if !mesh.triangles().is_empty() {
        let attributes = data.vertices(mesh, materials.v_points_up());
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
        root["meshes"] = json!([{ "name": name, "primitives": primitives }]);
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

/// The binary chunk, and the views and accessors into it.
#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let mut view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.push(view);
        self.views.len() - 1
    }

    fn accessor(&mut self, view: usize, component: Component, count: usize, shape: &str) -> usize {
        let code = component as u32;
        self.accessors.push(
            json!({ "bufferView": view, "componentType": code, "count": count, "type": shape }),
        );
        self.accessors.len() - 1
    }

    fn indices(&mut self, indices: &[u32]) -> usize {
        let is_short = indices.iter().all(|&index| index < 0xFFFF);
        let (component, size) = if is_short { (Component::U16, 2) } else { (Component::U32, 4) };
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let view = self.view(bytes, Some(INDEX_TARGET));
        self.accessor(view, component, indices.len(), "SCALAR")
    }

    fn floats(&mut self, values: &[f32], components: usize) -> usize {
        let view = self.view(values.iter().flat_map(|v| v.to_le_bytes()), Some(VERTEX_TARGET));
        self.accessor(view, Component::F32, values.len() / components, &format!("VEC{components}"))
    }

    /// Writes each attribute in the form that glTF demands, and gives their accessors by name.
    fn vertices(&mut self, mesh: &Mesh, flip_v: bool) -> Map<String, Value> {
        let positions = self.floats(flatten(mesh.positions()), 3);
        let Aabb { min, max } = Aabb::around(mesh.positions());
        self.accessors[positions]["min"] = json!(min.to_array());
        self.accessors[positions]["max"] = json!(max.to_array());
        let mut names = Map::from_iter([("POSITION".into(), positions.into())]);

        let unit = |value: &[f32]| match Vec3::from_slice(value) {
            given if (given.length() - 1.0).abs() < 1e-5 => given,
            given => given.as_dvec3().normalize_or(DVec3::Y).as_vec3(),
        };
        let mut uv_sets = 0..;
        for (attribute, _) in mesh.attributes() {
            let rows = mesh.attribute(attribute).into_iter().flatten();
            let fourth = |value: &[f32]| value.get(3).copied().unwrap_or(1.0);
            let (name, values): (String, Vec<f32>) = match attribute {
                Attribute::Normal => {
                    ("NORMAL".into(), rows.flat_map(|v| unit(v).to_array()).collect())
                }
                Attribute::Tangent if names.contains_key("NORMAL") => {
                    let tangent = |value| unit(value).extend(fourth(value).signum()).to_array();
                    ("TANGENT".into(), rows.flat_map(tangent).collect())
                }
                Attribute::Color => {
                    let color =
                        |v: &[f32]| [v[0], v[1], v[2], fourth(v)].map(|c| c.clamp(0.0, 1.0));
                    ("COLOR_0".into(), rows.flat_map(color).collect())
                }
                Attribute::Uv(_) => {
                    let uv = |value: &[f32]| {
                        let v = value.get(1).copied().unwrap_or(0.0);
                        [value[0], if flip_v { 1.0 - v } else { v }]
                    };
                    (
                        format!("TEXCOORD_{}", uv_sets.next().unwrap_or(0)),
                        rows.flat_map(uv).collect(),
                    )
                }
                _ => continue,
            };
            names.insert(name, self.floats(&values, values.len() / mesh.positions().len()).into());
        }
        names
    }
}
