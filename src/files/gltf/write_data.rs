//! Lays out a mesh's arrays for a GLB.

use super::accessor::Component;
use crate::geometry::{Aabb, flatten};
use crate::mesh::{Attribute, Mesh};
use glam::{DVec3, Vec3};
use serde_json::{Map, Value, json};

pub(super) const VERTEX_TARGET: u32 = 34962;
const INDEX_TARGET: u32 = 34963;

/// The binary chunk, and the views and accessors into it.
#[derive(Default)]
pub(super) struct Data {
    pub(super) bytes: Vec<u8>,
    pub(super) views: Vec<Value>,
    pub(super) accessors: Vec<Value>,
}

impl Data {
    pub(super) fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Option<u32>) -> usize {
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

    pub(super) fn accessor(
        &mut self,
        view: usize,
        component: Component,
        count: usize,
        shape: &str,
    ) -> usize {
        let code = component as u32;
        self.accessors.push(
            json!({ "bufferView": view, "componentType": code, "count": count, "type": shape }),
        );
        self.accessors.len() - 1
    }

    pub(super) fn indices(&mut self, indices: &[u32]) -> usize {
        let is_short = indices.iter().all(|&index| index < 0xFFFF);
        let (component, size) = if is_short { (Component::U16, 2) } else { (Component::U32, 4) };
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(size));
        let view = self.view(bytes, Some(INDEX_TARGET));
        self.accessor(view, component, indices.len(), "SCALAR")
    }

    pub(super) fn floats(&mut self, values: &[f32], components: usize) -> usize {
        let view = self.view(values.iter().flat_map(|v| v.to_le_bytes()), Some(VERTEX_TARGET));
        self.accessor(view, Component::F32, values.len() / components, &format!("VEC{components}"))
    }

    /// Writes each attribute in the form that glTF demands, and gives their accessors by name.
    pub(super) fn vertices(&mut self, mesh: &Mesh, flip_v: bool) -> Map<String, Value> {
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
