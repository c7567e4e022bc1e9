//! Samples the skin and the animations of a GLB whose data is all plain.

use kerf::glam::{Mat4, Quat, Vec3};
use serde_json::Value;
use std::path::Path;

pub struct Rig {
    document: Value,
    binary: Vec<u8>,
    /// The skinned meshes in their bind pose, joined.
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub joints: Vec<[f32; 4]>,
    pub weights: Vec<[f32; 4]>,
}

#[derive(Clone, Copy)]
struct Local {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

/// Each node's place within its parent.
#[derive(Clone)]
pub struct Pose(Vec<Local>);

impl Pose {
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        let blend = |(a, b): (&Local, &Local)| Local {
            translation: a.translation.lerp(b.translation, share),
            rotation: a.rotation.slerp(b.rotation, share),
            scale: a.scale.lerp(b.scale, share),
        };
        Self(self.0.iter().zip(&other.0).map(blend).collect())
    }
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Rig {
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        let document: Value = serde_json::from_slice(&bytes[20..20 + length]).unwrap();
        let skinned = list(&document["nodes"]).iter().filter(|node| !node["skin"].is_null());
        let primitives: Vec<Value> = skinned
            .flat_map(|node| list(&document["meshes"][index(&node["mesh"])]["primitives"]).to_vec())
            .collect();
        let binary = bytes[28 + length..].to_vec();
        let mut rig = Self {
            document,
            binary,
            positions: vec![],
            triangles: vec![],
            joints: vec![],
            weights: vec![],
        };
        for primitive in &primitives {
            let [positions, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"]
                .map(|name| rig.numbers(&primitive["attributes"][name]));
            let indices = match &primitive["indices"] {
                Value::Null => (0..positions.len() / 3).map(|vertex| vertex as f32).collect(),
                accessor => rig.numbers(accessor),
            };
            let first = rig.positions.len() as u32;
            rig.triangles
                .extend(indices.as_chunks().0.iter().map(|ids| ids.map(|id| first + id as u32)));
            rig.positions.extend(positions.chunks(3).map(Vec3::from_slice));
            rig.joints.extend(joints.as_chunks::<4>().0);
            rig.weights.extend(weights.as_chunks::<4>().0);
        }
        rig
    }

    fn numbers(&self, accessor: &Value) -> Vec<f32> {
        let accessor = &self.document["accessors"][index(accessor)];
        let view = &self.document["bufferViews"][index(&accessor["bufferView"])];

        let bytes = &self.binary[index(&view["byteOffset"]) + index(&accessor["byteOffset"])..];
        let width = match accessor["type"].as_str().unwrap() {
            "SCALAR" => 1,
            "VEC3" => 3,
            "VEC4" => 4,
            _ => 16,
        };
        let component = index(&accessor["componentType"]);
        let number = |at: usize| match component {
            5121 => f32::from(bytes[at]),
            5123 => f32::from(u16::from_le_bytes(bytes.as_chunks().0[at])),
            5125 => u32::from_le_bytes(bytes.as_chunks().0[at]) as f32,
            _ => f32::from_le_bytes(bytes.as_chunks().0[at]),
        };
        let size = [(5121, 1), (5123, 2)].iter().find(|it| it.0 == component).map_or(4, |it| it.1);
        let stride = (index(&view["byteStride"]) / size).max(width);
        (0..width * index(&accessor["count"]))
            .map(|at| number(at / width * stride + at % width))
            .collect()
    }

    /// Each animation's name and length in seconds.
    pub fn animations(&self) -> Vec<(String, f32)> {
        let describe = |animation: &Value| {
            let times =
                list(&animation["samplers"]).iter().flat_map(|it| self.numbers(&it["input"]));
            (animation["name"].as_str().unwrap().to_owned(), times.fold(0.0, f32::max))
        };
        list(&self.document["animations"]).iter().map(describe).collect()
    }

    pub fn rest(&self) -> Pose {
        let local = |node: &Value| {
            let read = |name: &str, default: &[f32]| match list(&node[name]) {
                [] => default.to_vec(),
                values => values.iter().map(|value| value.as_f64().unwrap() as f32).collect(),
            };
            Local {
                translation: Vec3::from_slice(&read("translation", &[0.0; 3])),
                rotation: Quat::from_slice(&read("rotation", &[0.0, 0.0, 0.0, 1.0])).normalize(),
                scale: Vec3::from_slice(&read("scale", &[1.0; 3])),
            }
        };
        Pose(list(&self.document["nodes"]).iter().map(local).collect())
    }

    pub fn sample(&self, animation: usize, time: f32) -> Pose {
        let (animation, mut pose) = (&self.document["animations"][animation], self.rest());
        for channel in list(&animation["channels"]) {
            let sampler = &animation["samplers"][index(&channel["sampler"])];
            let (times, values) =
                (self.numbers(&sampler["input"]), self.numbers(&sampler["output"]));
            let after = times.partition_point(|&key| key < time).min(times.len() - 1);
            let (before, width) = (after.saturating_sub(1), values.len() / times.len());
            let share =
                ((time - times[before]) / (times[after] - times[before]).max(1e-9)).clamp(0.0, 1.0);
            let (a, b) = (&values[before * width..], &values[after * width..]);
            let local = &mut pose.0[index(&channel["target"]["node"])];
            match channel["target"]["path"].as_str().unwrap() {
                "rotation" => {
                    local.rotation =
                        Quat::from_slice(a).slerp(Quat::from_slice(b), share).normalize()
                }
                "translation" => {
                    local.translation = Vec3::from_slice(a).lerp(Vec3::from_slice(b), share)
                }
                _ => local.scale = Vec3::from_slice(a).lerp(Vec3::from_slice(b), share),
            }
        }
        pose
    }

    /// For each joint, the matrix from the bind pose to `pose`.
    pub fn matrices(&self, pose: &Pose) -> Vec<Mat4> {
        let (nodes, skin) = (list(&self.document["nodes"]), &self.document["skins"][0]);
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            list(&node["children"]).iter().for_each(|child| parents[index(child)] = Some(parent));
        }
        let matrix = |(joint, bind): (&Value, &[f32])| {
            let chain = std::iter::successors(Some(index(joint)), |&node| parents[node]);
            chain.fold(Mat4::from_cols_slice(bind), |matrix, node| {
                let Local { translation, rotation, scale } = pose.0[node];
                Mat4::from_scale_rotation_translation(scale, rotation, translation) * matrix
            })
        };
        list(&skin["joints"])
            .iter()
            .zip(self.numbers(&skin["inverseBindMatrices"]).chunks(16))
            .map(matrix)
            .collect()
    }

    pub fn joint(&self, name: &str) -> usize {
        let is_named = |joint: &Value| self.document["nodes"][index(joint)]["name"] == name;
        list(&self.document["skins"][0]["joints"]).iter().position(is_named).unwrap()
    }

    /// Where a joint lies in the bind pose.
    pub fn joint_position(&self, name: &str) -> Vec3 {
        let binds = self.numbers(&self.document["skins"][0]["inverseBindMatrices"]);
        Mat4::from_cols_slice(&binds[16 * self.joint(name)..]).inverse().w_axis.truncate()
    }

    /// The number of the first animation whose name starts so.
    pub fn animation(&self, name: &str) -> usize {
        self.animations().iter().position(|(other, _)| other.starts_with(name)).unwrap()
    }

    pub fn skinned(&self, matrices: &[Mat4]) -> Vec<Vec3> {
        let skin = |((&position, joints), weights): ((&Vec3, &[f32; 4]), &[f32; 4])| {
            let moved =
                |at: usize| matrices[joints[at] as usize].transform_point3(position) * weights[at];
            (0..4).map(moved).sum::<Vec3>() / weights.iter().sum::<f32>()
        };
        self.positions.iter().zip(&self.joints).zip(&self.weights).map(skin).collect()
    }
}
