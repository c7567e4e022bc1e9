//! Skinned meshes through the C ABI, posed by the host's own arithmetic.

use crate::host::{Host, buffer, made, ok, stream};
use crate::model::Model;
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use kerf::mesh::Attribute;

/// A model with four joints and weights a vertex, and one morph target.
#[derive(Clone, Debug, Default)]
pub struct Character {
    pub model: Model,
    pub joints: Vec<[f32; 4]>,
    pub weights: Vec<[f32; 4]>,
    /// Empty if there is no morph target.
    pub morph: Vec<Vec3>,
}

/// A pose for the ABI. It points into its arguments.
pub fn pose_desc(matrices: &[Mat4], morph_weights: &[f32]) -> KerfPoseDesc {
    KerfPoseDesc {
        matrices: matrices.as_ptr().cast(),
        joint_count: matrices.len() as u32,
        morph_weights: morph_weights.as_ptr(),
        morph_weight_count: morph_weights.len() as u32,
        ..Default::default()
    }
}

impl Character {
    /// A skinned asset and its animations, or `None`, recorded as a skip.
    pub fn load(name: &str) -> Option<(Self, crate::rig::Rig)> {
        let (mesh, rig) =
            (crate::assets::load_mesh(name)?, crate::rig::Rig::read(&crate::assets::asset(name)?));
        let mut model = Model::from_mesh(&mesh);
        assert!(mesh.triangles() == rig.triangles && mesh.attribute(Attribute::Uv(0)).is_some());
        model
            .vertices
            .iter_mut()
            .zip(&rig.positions)
            .for_each(|(vertex, &bound)| vertex.position = bound);
        Some((
            Self {
                model,
                joints: rig.joints.clone(),
                weights: rig.weights.clone(),
                morph: Vec::new(),
            },
            rig,
        ))
    }

    pub fn upload(&self, host: &Host) -> KerfMesh {
        let own = [
            (KERF_ATTRIBUTE_JOINTS, stream(&self.joints, KERF_FORMAT_F32, 4)),
            (KERF_ATTRIBUTE_WEIGHTS, stream(&self.weights, KERF_FORMAT_F32, 4)),
            (KERF_ATTRIBUTE_MORPH_POSITION, stream(&self.morph, KERF_FORMAT_F32, 3)),
        ];
        let own = own.into_iter().filter(|(_, stream)| stream.count > 0);
        let mut streams = Vec::new();
        let add_own = |desc: &mut KerfMeshDesc| {
            streams.extend(unsafe {
                std::slice::from_raw_parts(desc.streams, desc.stream_count as usize)
            });
            streams.extend(own.map(|(attribute, stream)| KerfVertexStream {
                attribute,
                set: 0,
                stream,
            }));
            (desc.streams, desc.stream_count) = (streams.as_ptr(), streams.len() as u32);
        };
        made(|mesh| self.model.try_upload(host, add_own, mesh))
    }

    /// Reads back a mesh that has the same attributes as this one.
    pub fn read_like(&self, mesh: KerfMesh) -> Self {
        let model = Model::read(mesh);
        let count = model.vertices.len();
        let morph = vec![Vec3::NAN; if self.morph.is_empty() { 0 } else { count }];
        let mut read = Self {
            model,
            joints: vec![[f32::NAN; 4]; count],
            weights: vec![[f32::NAN; 4]; count],
            morph,
        };
        let buffers = [
            (KERF_ATTRIBUTE_JOINTS, buffer(&mut read.joints, KERF_FORMAT_F32, 4)),
            (KERF_ATTRIBUTE_WEIGHTS, buffer(&mut read.weights, KERF_FORMAT_F32, 4)),
            (KERF_ATTRIBUTE_MORPH_POSITION, buffer(&mut read.morph, KERF_FORMAT_F32, 3)),
        ];
        let buffers =
            buffers.map(|(attribute, buffer)| KerfVertexBuffer { attribute, set: 0, buffer });
        ok(unsafe {
            kerf_mesh_read_vertices(mesh, buffers.as_ptr(), 3 - u32::from(self.morph.is_empty()))
        });
        read
    }

    /// The model as a vertex shader would draw it.
    pub fn posed(&self, matrices: &[Mat4], morph_weight: f32) -> Model {
        let mut model = self.model.clone();
        for (index, vertex) in model.vertices.iter_mut().enumerate() {
            let influences = self.joints[index].iter().zip(self.weights[index]);
            let matrix: kerf::glam::DMat4 = influences
                .map(|(&joint, weight)| matrices[joint as usize].as_dmat4() * f64::from(weight))
                .sum();
            let morphed =
                vertex.position + self.morph.get(index).map_or(Vec3::ZERO, |&by| by * morph_weight);
            vertex.position = (matrix * morphed.as_dvec3().extend(1.0)).truncate().as_vec3();
            let linear = kerf::glam::DMat3::from_mat4(matrix);
            vertex.normal =
                (linear.inverse().transpose() * vertex.normal.as_dvec3()).normalize().as_vec3();
        }
        model
    }
}

/// A blade that has been at each of these positions, in its target's space.
pub fn stroke(host: &Host, positions: &[[Vec3; 2]]) -> KerfBlade {
    let blade = made(|blade| unsafe { kerf_blade_create(host.context, blade) });
    for position in positions {
        let [hilt, tip] = position.map(|end| end.as_dvec3().to_array());
        ok(unsafe { kerf_blade_move(blade, hilt.as_ptr(), tip.as_ptr(), std::ptr::null()) });
    }
    blade
}

/// The rectangle that reaches `along` and `across` each way from its middle. Its front is where
/// their cross product points.
pub fn rectangle(host: &Host, middle: Vec3, along: Vec3, across: Vec3) -> KerfBlade {
    stroke(host, &[-across, across].map(|side| [middle + side - along, middle + side + along]))
}
