//! Short ways to make and read meshes stream by stream.

use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::host::{Host, buffer, info, made, ok, stream};

pub const INVALID: KerfStatus = KERF_STATUS_INVALID_ARGUMENT;
pub static TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

pub fn given(attribute: KerfAttribute, stream: KerfStream) -> KerfVertexStream {
    KerfVertexStream { attribute, set: 0, stream }
}

pub fn positions(points: &[Vec3]) -> KerfVertexStream {
    given(KERF_ATTRIBUTE_POSITION, stream(points, KERF_FORMAT_F32, 3))
}

/// A descriptor without indices, that borrows `streams`.
pub fn desc_of(streams: &[KerfVertexStream]) -> KerfMeshDesc {
    let (stream_count, streams) = (streams.len() as u32, streams.as_ptr());
    KerfMeshDesc { streams, stream_count, ..Default::default() }
}

#[track_caller]
pub fn create(host: &Host, desc: &KerfMeshDesc) -> KerfMesh {
    made(|mesh| unsafe { kerf_mesh_create(host.context, desc, mesh) })
}

pub fn read(mesh: KerfMesh, attribute: KerfAttribute, set: u32, buffer: KerfBuffer) -> KerfStatus {
    unsafe { kerf_mesh_read_vertices(mesh, &KerfVertexBuffer { attribute, set, buffer }, 1) }
}

pub fn mesh_info(mesh: KerfMesh) -> KerfMeshInfo {
    info(|info| unsafe { kerf_mesh_get_info(mesh, info) })
}

pub fn topology(mesh: KerfMesh) -> KerfTopologyInfo {
    info(|info| unsafe { kerf_mesh_get_topology(mesh, info) })
}

pub fn mass(mesh: KerfMesh) -> KerfMassInfo {
    info(|info| unsafe { kerf_mesh_get_mass(mesh, info) })
}

pub fn weld_ids(mesh: KerfMesh) -> Vec<u32> {
    let mut ids = vec![0; mesh_info(mesh).vertex_count as usize];
    ok(unsafe { kerf_mesh_read_weld_ids(mesh, &buffer(&mut ids, KERF_FORMAT_U32, 1)) });
    ids
}
