//! Meshes and poses.

use super::Session;
use super::checks::{self, finite};
use super::choices::narrow;
use super::geometry::JOINTS;
use super::handles::{peek, sized};
use crate::host::{buffer, list, stream};
use crate::model::Model;
use kerf::ffi::*;
use kerf::glam::Vec3;

/// The numbers that a [`KerfPoseDesc`] points to.
pub struct Pose {
    matrices: Vec<f32>,
    morph_weight: f32,
}

impl Pose {
    pub fn choose(s: &Session) -> Self {
        let pose = Self { matrices: s.matrices(), morph_weight: narrow(s.number()) };
        s.trace(&(&pose.matrices, pose.morph_weight));
        pose
    }

    pub fn desc(&self) -> KerfPoseDesc {
        KerfPoseDesc {
            joint_count: JOINTS,
            matrices: self.matrices.as_ptr(),
            morph_weights: &self.morph_weight,
            morph_weight_count: 1,
            ..Default::default()
        }
    }
}

/// For each point, the number of the first at its place: what is chosen by it tears no seam.
fn firsts(points: &[Vec3]) -> Vec<usize> {
    points.iter().map(|point| points.iter().position(|it| it == point).unwrap()).collect()
}

/// Two joints and their weights for each of `numbers`.
pub fn skin(s: &Session, numbers: &[usize]) -> (Vec<[u32; 2]>, Vec<[f32; 2]>) {
    let shares = s.pattern(numbers.len() as u32, || s.fraction());
    let joints = numbers.iter().map(|&at| [at as u32 % JOINTS, (at as u32 + 1) % JOINTS]);
    let weights = numbers.iter().map(|&at| [shares[at], (1.0 - shares[at]).max(0.0)]);
    (joints.collect(), weights.collect())
}

pub fn create(s: &Session) -> Option<()> {
    let mut model = s.model();
    let (count, positions) = (model.vertices.len() as u32, model.positions());
    if s.rarely(4) {
        let values = s.pattern(count + 1, || narrow(s.number()));
        for (vertex, pair) in model.vertices.iter_mut().zip(values.windows(2)) {
            (vertex.uv.x, vertex.normal.y, vertex.tangent.z) = (pair[0], pair[1], pair[0]);
        }
    }
    let whole = stream(&model.vertices, KERF_FORMAT_F32, 0);
    let field = |(attribute, offset, components)| {
        let stream = KerfStream { data: whole.data.wrapping_byte_add(offset), components, ..whole };
        KerfVertexStream { attribute, set: 0, stream }
    };
    let mut streams = crate::model::FIELDS.map(field).to_vec();
    streams.truncate(4 - s.below(4) as usize);

    let (joints, weights, morph): (_, _, Vec<_>);
    if s.rarely(2) {
        let (firsts, offset) = (firsts(&positions), s.span(s.vector() / 4.0));
        (joints, weights) = skin(s, &firsts);
        morph = firsts.iter().map(|first| offset * (first % 2) as f32).collect();
        s.trace(&(&joints, &weights, offset));
        let extra = [
            (KERF_ATTRIBUTE_JOINTS, stream(&joints, KERF_FORMAT_U32, 2)),
            (KERF_ATTRIBUTE_WEIGHTS, stream(&weights, KERF_FORMAT_F32, 2)),
            (KERF_ATTRIBUTE_MORPH_POSITION, stream(&morph, KERF_FORMAT_F32, 3)),
            (KERF_ATTRIBUTE_LABEL, stream(&joints, KERF_FORMAT_U32, 1)),
            (KERF_ATTRIBUTE_COLOR, stream(&morph, KERF_FORMAT_UNORM8, 4)),
        ];
        streams.extend(extra.map(|(attribute, stream)| KerfVertexStream {
            attribute,
            set: 0,
            stream,
        }));
    }

    let indices = model.triangles.as_flattened();
    let middle = 3 * s.below(model.triangles.len() as u32);
    let sections =
        [(0, middle), (middle, indices.len() as u32 - middle)].map(|(first, count)| KerfSection {
            first_index: first,
            index_count: count,
            material: first,
            ..Default::default()
        });
    // These follow from other choices, so that the reduced inputs keep their meaning.
    let kinds = [if middle % 7 == 6 { count % 3 } else { KERF_SECTION_KIND_AUTO }, 0];
    let desc = KerfMeshDesc {
        section_kinds: kinds.as_ptr(),
        sheet_thickness: if middle % 5 == 4 { 0.01 } else { KERF_SHEET_THICKNESS_AUTO },
        streams: streams.as_ptr(),
        stream_count: streams.len() as u32,
        indices: stream(indices, KERF_FORMAT_U32, 1),
        sections: sections.as_ptr(),
        section_count: 2,
        winding: s.rarely(4).into(),
        weld_tolerance: if s.rarely(8) { s.amount(0.05) } else { 0.0 },
        ..Default::default()
    };
    s.trace(&(&positions, &model.triangles));
    let mut mesh = KerfMesh::default();
    call!(s, kerf_mesh_create(s.context(), &desc, &mut mesh))?;
    s.keep(mesh)?;
    if s.rarely(4) { inspect(s, mesh) } else { Some(()) }
}

fn inspect(s: &Session, mesh: KerfMesh) -> Option<()> {
    let (model, mut topology) = (Model::read(mesh), sized::<KerfTopologyInfo>());
    call!(s, kerf_mesh_get_topology(mesh, &mut topology))?;
    assert_eq!(topology.unbalanced_edge_count == 0, model.is_closed());
    let (mut solidity, mut roles) = (sized::<KerfSolidityInfo>(), vec![0u8; model.triangles.len()]);
    call!(s, kerf_mesh_get_solidity(mesh, &mut solidity))?;
    call!(s, kerf_mesh_read_roles(mesh, &buffer(&mut roles, KERF_FORMAT_U8, 1)))?;
    let sheets = roles.iter().filter(|&&role| u32::from(role) == KERF_ROLE_SHEET).count();
    assert_eq!(sheets, solidity.sheet_triangle_count as usize);
    let ids = checks::weld_ids(mesh);
    assert!(ids.into_iter().map(|id| id as usize).eq(firsts(&model.positions())));
    for joint in list(|to, room, count| unsafe { kerf_mesh_get_joints(mesh, to, room, 0, count) }) {
        finite!(joint.weight);
    }
    Some(())
}

pub fn freeze_in_pose(s: &Session) -> Option<()> {
    let (pose, mut posed) = (Pose::choose(s), KerfMesh::default());
    call!(s, kerf_mesh_create_posed(s.pick::<KerfMesh>()?, &pose.desc(), &mut posed))?;
    s.keep(posed)
}

pub fn read_in_pose(s: &Session) -> Option<()> {
    let (pose, mesh) = (Pose::choose(s), s.pick::<KerfMesh>()?);
    let mut values = vec![Vec3::ZERO; peek(mesh, kerf_mesh_get_info).vertex_count as usize];
    let attribute = s.one_of(&[KERF_ATTRIBUTE_POSITION, KERF_ATTRIBUTE_NORMAL]);
    let to =
        KerfVertexBuffer { attribute, set: 0, buffer: buffer(&mut values, KERF_FORMAT_F32, 3) };
    call!(s, kerf_mesh_read_posed_vertices(mesh, &pose.desc(), &to, 1))?;
    finite!(values);
    Some(())
}
