//! An FBX mesh as glTF primitives, with its skin and its blend shapes.

use super::document::{Document, triple};
use kerf::glam::DMat4;
use serde_json::{Value, json};
use std::collections::HashMap;

/// The most influences that the library reads of a vertex. ufbx lists the heaviest first.
const INFLUENCES: usize = 8;

/// What all the nodes of one mesh share.
pub struct Geometry {
    /// Each with its material's place in a node's list.
    primitives: Vec<(usize, Value)>,
    /// The blend channels that became targets, and their weights.
    channels: Vec<(u32, f64)>,
    /// The node of each joint, where `None` is the mesh's own; and the inverse bind matrices.
    skin: Option<(Vec<Option<u32>>, usize)>,
}

impl Geometry {
    pub fn add(document: &mut Document, mesh: &ufbx::Mesh) -> Self {
        let (corners, lists) = triangulate(mesh);
        if mesh.num_line_faces + mesh.num_point_faces > 0 {
            document.warnings.insert("its points and lines were skipped".into());
        }
        let each = || corners.iter().copied();
        let vertices = || each().map(|corner| mesh.vertex_indices[corner] as usize);
        let mut attributes = json!({ "POSITION": document.floats(each().map(|at| triple(mesh.vertex_position[at]))) });
        if mesh.vertex_normal.exists {
            attributes["NORMAL"] =
                document.floats(each().map(|at| triple(mesh.vertex_normal[at]))).into();
        }
        if mesh.vertex_normal.exists && mesh.vertex_tangent.exists && mesh.vertex_bitangent.exists {
            attributes["TANGENT"] = document.floats(each().map(|at| tangent(mesh, at))).into();
        }
        for (number, set) in mesh.uv_sets.iter().filter(|set| set.vertex_uv.exists).enumerate() {
            let uvs = each().map(|at| set.vertex_uv[at]).map(|uv| [uv.x, 1.0 - uv.y]);
            attributes[format!("TEXCOORD_{number}")] = document.floats(uvs).into();
        }
        for (number, set) in
            mesh.color_sets.iter().filter(|set| set.vertex_color.exists).enumerate()
        {
            let colors = each().map(|at| set.vertex_color[at]).map(|it| [it.x, it.y, it.z, it.w]);
            attributes[format!("COLOR_{number}")] = document.floats(colors).into();
        }
        let skin = mesh.skin_deformers.first().filter(|skin| !skin.clusters.is_empty());
        let skin = skin.map(|skin| add_skin(document, skin, vertices(), &mut attributes));

        let (mut channels, mut targets) = (Vec::new(), Vec::new());
        for channel in mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels) {
            let Some(shape) = &channel.target_shape else { continue };
            let mut moves = vec![ufbx::Vec3::default(); mesh.num_vertices];
            ufbx::add_blend_shape_vertex_offsets(shape, &mut moves, 1.0);
            targets.push(
                json!({ "POSITION": document.floats(vertices().map(|at| triple(moves[at]))) }),
            );
            channels.push((channel.element.typed_id, channel.weight));
        }
        let primitive = |(slot, indices): (usize, Vec<u32>)| {
            (
                slot,
                json!({ "attributes": attributes, "targets": targets, "indices": document.indices(&indices) }),
            )
        };
        Self { primitives: lists.into_iter().map(primitive).collect(), channels, skin }
    }

    /// Gives a node this mesh, with the node's own materials.
    pub fn instantiate(&self, document: &mut Document, node: &ufbx::Node, own: &mut Value) {
        let painted = |(slot, primitive): &(usize, Value)| {
            let mut primitive = primitive.clone();
            primitive["material"] = node.materials.get(*slot).map(|it| it.element.typed_id).into();
            primitive
        };
        let primitives: Vec<_> = self.primitives.iter().map(painted).collect();
        let weights: Vec<_> = self.channels.iter().map(|it| it.1).collect();
        let name = node.mesh.as_ref().map(|mesh| &*mesh.element.name);
        own["mesh"] = document
            .push("meshes", json!({ "name": name, "primitives": primitives, "weights": weights }))
            .into();
        let number = node.element.typed_id;
        document
            .targets
            .extend(self.channels.iter().enumerate().map(|(at, it)| (it.0, number, at)));
        if let Some((joints, matrices)) = &self.skin {
            let joints: Vec<_> = joints.iter().map(|joint| joint.unwrap_or(number)).collect();
            own["skin"] = document
                .push("skins", json!({ "joints": joints, "inverseBindMatrices": matrices }))
                .into();
        }
    }
}

/// A corner for each distinct vertex; and each material's slot with its triangles.
fn triangulate(mesh: &ufbx::Mesh) -> (Vec<usize>, Vec<(usize, Vec<u32>)>) {
    let (mut corners, mut numbers) = (Vec::new(), HashMap::new());
    let mut number_of = |corner: usize| {
        let mut values = vec![f64::from(mesh.vertex_indices[corner])];
        for vectors in
            [&mesh.vertex_normal, &mesh.vertex_tangent].into_iter().filter(|it| it.exists)
        {
            values.extend(triple(vectors[corner]));
        }
        let uvs = mesh.uv_sets.iter().map(|set| &set.vertex_uv).filter(|it| it.exists);
        values.extend(uvs.flat_map(|uvs| [uvs[corner].x, uvs[corner].y]));
        let colors = mesh.color_sets.iter().map(|set| &set.vertex_color).filter(|it| it.exists);
        values.extend(colors.map(|it| it[corner]).flat_map(|it| [it.x, it.y, it.z, it.w]));
        let key: Vec<_> = values.into_iter().map(f64::to_bits).collect();
        *numbers.entry(key).or_insert_with(|| {
            corners.push(corner);
            corners.len() as u32 - 1
        })
    };
    let mut room = vec![0; 3 * mesh.max_face_triangles];
    let list = |part: &ufbx::MeshPart| {
        let mut indices = Vec::new();
        for face in part
            .face_indices
            .iter()
            .map(|&at| mesh.faces[at as usize])
            .filter(|it| it.num_indices > 2)
        {
            let count = ufbx::triangulate_face(&mut room, mesh, face) as usize;
            indices.extend(room[..3 * count].iter().map(|&corner| number_of(corner as usize)));
        }
        (part.index as usize, indices)
    };
    let lists = mesh.material_parts.iter().map(list).collect();
    (corners, lists)
}

fn tangent(mesh: &ufbx::Mesh, corner: usize) -> [f64; 4] {
    let [normal, tangent, bitangent] =
        [&mesh.vertex_normal, &mesh.vertex_tangent, &mesh.vertex_bitangent]
            .map(|vectors| kerf::glam::DVec3::from(triple(vectors[corner])));
    tangent.extend(normal.cross(tangent).dot(bitangent).signum()).to_array()
}

fn add_skin(
    document: &mut Document,
    skin: &ufbx::SkinDeformer,
    vertices: impl Iterator<Item = usize>,
    attributes: &mut Value,
) -> (Vec<Option<u32>>, usize) {
    // A vertex without weights goes with the mesh's node, which becomes a last joint.
    let own_node = skin.clusters.len() as f64;
    let influences = |vertex: usize| {
        let listed = skin.vertices.get(vertex).map_or(&[][..], |it| {
            &skin.weights.as_ref()[it.weight_begin as usize..][..it.num_weights as usize]
        });
        let mut all = [[0.0; 2]; INFLUENCES];
        all[0] = [own_node, 1.0];
        all.iter_mut().zip(listed).for_each(|(to, it)| *to = [it.cluster_index.into(), it.weight]);
        all
    };
    let all: Vec<_> = vertices.map(influences).collect();
    if skin.max_weights_per_vertex > INFLUENCES {
        document
            .warnings
            .insert(format!("only the {INFLUENCES} heaviest joints of a vertex were kept"));
    }
    for set in 0..skin.max_weights_per_vertex.clamp(1, INFLUENCES).div_ceil(4) {
        for (part, name) in ["JOINTS", "WEIGHTS"].into_iter().enumerate() {
            let four = all.iter().map(|vertex| [0, 1, 2, 3].map(|at| vertex[4 * set + at][part]));
            attributes[format!("{name}_{set}")] = document.floats(four).into();
        }
    }
    let joint = |cluster: &ufbx::SkinCluster| {
        let m = cluster.geometry_to_bone;
        let columns = [
            m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03,
            m.m13, m.m23, 1.0,
        ];
        cluster.bone_node.as_ref().map(|bone| (Some(bone.element.typed_id), columns))
    };
    let unmoved = (None, DMat4::IDENTITY.to_cols_array());
    let mut joints: Vec<_> = skin.clusters.iter().map(|it| joint(it).unwrap_or(unmoved)).collect();
    joints.extend(all.iter().any(|vertex| vertex[0][0] == own_node).then_some(unmoved));
    (joints.iter().map(|it| it.0).collect(), document.floats(joints.iter().map(|it| it.1)))
}
