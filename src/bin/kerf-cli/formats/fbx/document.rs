//! A glTF file while it is being made.

use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Document {
    root: Value,
    buffer: Vec<u8>,
    pub warnings: BTreeSet<String>,
    /// Each blend channel, with a node that it moves and its place among that node's targets.
    pub targets: Vec<(u32, u32, usize)>,
}

impl Document {
    /// Adds to one of the root's lists, and gives the item's number.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        match &mut self.root[list] {
            Value::Array(items) => {
                items.push(item);
                items.len() - 1
            }
            missing => {
                *missing = json!([item]);
                0
            }
        }
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, width: usize) -> usize {
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let (view, count) = (self.view(bytes), bytes.len() / 4 / width);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }

    pub fn floats<const N: usize>(&mut self, values: impl Iterator<Item = [f64; N]>) -> usize {
        let values: Vec<f32> = values.flatten().map(|value| value as f32).collect();
        self.accessor(bytemuck::cast_slice(&values), 5126, N)
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        self.accessor(bytemuck::cast_slice(indices), 5125, 1)
    }

    /// The JSON, its one buffer, and the warnings.
    pub fn finish(mut self) -> (String, Vec<u8>, Vec<String>) {
        self.push("buffers", json!({ "uri": "geometry", "byteLength": self.buffer.len() }));
        (self.root.to_string(), self.buffer, self.warnings.into_iter().collect())
    }
}

pub fn triple(vector: ufbx::Vec3) -> [f64; 3] {
    [vector.x, vector.y, vector.z]
}
