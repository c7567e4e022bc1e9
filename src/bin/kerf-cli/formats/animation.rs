//! Writes a cloth's frames as a glTF animation, with a morph target for each.

use kerf::geometry::Aabb;
use kerf::glam::Vec3;
use serde_json::{Value, json};

/// A longer run keeps fewer frames a second, since each frame has a weight for every other.
const MAX_FRAMES: usize = 240;

/// The same for a large cloth, so that the file stays below about 400 MB.
const MAX_POSITIONS: usize = 1 << 25;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

pub struct Animation {
    start: Vec<Vec3>,
    /// The time of each kept frame, and how far each vertex is from the start.
    frames: Vec<(f32, Vec<Vec3>)>,
    stride: usize,
    last: usize,
}

impl Animation {
    pub fn new(start: Vec<Vec3>, frames: usize) -> Self {
        let kept = (MAX_POSITIONS / start.len()).clamp(1, MAX_FRAMES);
        let first = (0.0, vec![Vec3::ZERO; start.len()]);
        Self { start, frames: vec![first], stride: frames.div_ceil(kept).max(2), last: frames }
    }

    /// Takes the vertices after `frame` steps.
    pub fn record(&mut self, positions: impl Iterator<Item = Vec3>, frame: usize, seconds: f32) {
        if frame.is_multiple_of(self.stride) || frame == self.last {
            let offsets = positions.zip(&self.start).map(|(now, start)| now - start);
            self.frames.push((seconds, offsets.collect()));
        }
    }

    pub fn to_glb(&self, triangles: &[[u32; 3]]) -> Vec<u8> {
        let mut data = Data::default();
        let positions = data.points(&self.start);
        let targets: Vec<Value> = self
            .frames
            .iter()
            .map(|(_, offsets)| json!({ "POSITION": data.points(offsets) }))
            .collect();
        let indices = data.scalars(triangles.as_flattened().iter().copied(), UNSIGNED_INT);
        data.views[indices]["target"] = INDEX_BUFFER.into();
        let count = self.frames.len();
        let times = data.scalars(self.frames.iter().map(|frame| frame.0.to_bits()), FLOAT);
        data.accessors[times]["min"] = json!([0.0]);
        data.accessors[times]["max"] = json!([self.frames[count - 1].0]);
        let weight = |index: usize| f32::from(u8::from(index / count == index % count)).to_bits();
        let weights = data.scalars((0..count * count).map(weight), FLOAT);
        let document = json!({
            "asset": { "version": "2.0", "generator": "kerf-cli" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "cloth", "mesh": 0 }],
            "materials": [{ "doubleSided": true, "pbrMetallicRoughness": { "metallicFactor": 0.0 } }],
            "meshes": [{ "primitives": [{
                "attributes": { "POSITION": positions }, "indices": indices, "material": 0, "targets": targets,
            }] }],
            "animations": [{
                "name": "drape",
                "samplers": [{ "input": times, "output": weights }],
                "channels": [{ "sampler": 0, "target": { "node": 0, "path": "weights" } }],
            }],
            "accessors": data.accessors,
            "bufferViews": data.views,
            "buffers": [{ "byteLength": data.bytes.len() }],
        });
        pack(document.to_string().into_bytes(), &data.bytes)
    }
}

/// One buffer, with a view for each accessor.
#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn scalars(&mut self, words: impl Iterator<Item = u32>, component: u32) -> usize {
        let (index, start) = (self.views.len(), self.bytes.len());
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let length = self.bytes.len() - start;
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": length }));
        self.accessors.push(json!({
            "bufferView": index, "componentType": component, "count": length / 4, "type": "SCALAR",
        }));
        index
    }

    fn points(&mut self, points: &[Vec3]) -> usize {
        let index = self.scalars(points.iter().flat_map(Vec3::to_array).map(f32::to_bits), FLOAT);
        let (bounds, accessor) = (Aabb::around(points), &mut self.accessors[index]);
        accessor["type"] = "VEC3".into();
        accessor["count"] = points.len().into();
        accessor["min"] = json!(bounds.min.to_array());
        accessor["max"] = json!(bounds.max.to_array());
        self.views[index]["target"] = VERTEX_BUFFER.into();
        index
    }
}

fn pack(mut json: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let total = 28 + json.len() + binary.len();
    let head = [*b"glTF", word(2), word(total), word(json.len()), *b"JSON"];
    [head.as_flattened(), &json, &word(binary.len()), b"BIN\0", binary].concat()
}
