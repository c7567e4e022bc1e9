//! Each fault gets a status and a message that names it. Nothing changes and nothing leaks.

use crate::streams::*;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, buffer, refused, stream};
use kerf_testkit::shapes::icosphere;
use std::ptr::{null, null_mut};

const SHORT: KerfStatus = KERF_STATUS_BUFFER_TOO_SMALL;
const NULL: KerfStatus = KERF_STATUS_NULL_POINTER;

#[track_caller]
fn assert_not_made(desc: &KerfMeshDesc, expected: KerfStatus, words: &str) {
    let (host, mut mesh) = (Host::default(), KerfMesh { id: 7 });
    let (status, usage) = measure(|| unsafe { kerf_mesh_create(host.context, desc, &mut mesh) });
    refused(status, expected, words);
    assert_eq!((mesh.id, usage.held, host.info().live_objects), (7, 0, 0));
}

#[track_caller]
fn assert_stream_refused(extra: KerfVertexStream, expected: KerfStatus, words: &str) {
    assert_not_made(&desc_of(&[positions(&TRIANGLE), extra]), expected, words);
}

#[test]
fn numbers_that_are_not_finite_are_named() {
    for bad in [f32::NAN, f32::INFINITY, -3e38] {
        let points = [Vec3::ZERO, Vec3::X, Vec3::new(0.0, bad, 0.0)];
        assert_not_made(&desc_of(&[positions(&points)]), INVALID, "positions[2]");
        for (attribute, words) in [
            (KERF_ATTRIBUTE_NORMAL, "normals[2]"),
            (KERF_ATTRIBUTE_TANGENT, "tangents[2]"),
            (KERF_ATTRIBUTE_COLOR, "colors[2]"),
            (KERF_ATTRIBUTE_UV, "uv0[2]"),
            (KERF_ATTRIBUTE_CUSTOM, "custom0[2]"),
        ] {
            assert_stream_refused(
                KerfVertexStream { attribute, ..positions(&points) },
                INVALID,
                words,
            );
        }
        let streams = [positions(&TRIANGLE)];
        let desc = KerfMeshDesc { weld_tolerance: bad, ..desc_of(&streams) };
        assert_not_made(&desc, INVALID, "weld_tolerance");
    }
    let (doubles, halves) = ([0.0, 1e300, 0.0], [0, 0x7E00u16, 0]);
    for values in [stream(&doubles, KERF_FORMAT_F64, 1), stream(&halves, KERF_FORMAT_F16, 1)] {
        assert_stream_refused(given(KERF_ATTRIBUTE_UV, values), INVALID, "uv0[1]");
    }
}

#[test]
fn a_bad_skin_is_named() {
    let check = |joints: [f32; 3], weights: [f32; 3], words| {
        let joints = given(KERF_ATTRIBUTE_JOINTS, stream(&joints, KERF_FORMAT_F32, 1));
        let weights = given(KERF_ATTRIBUTE_WEIGHTS, stream(&weights, KERF_FORMAT_F32, 1));
        assert_not_made(&desc_of(&[positions(&TRIANGLE), joints, weights]), INVALID, words);
        assert_stream_refused(joints, INVALID, "1 joints and 0 weights");
    };
    check([0.0, 1.5, 0.0], [1.0; 3], "joints[1]");
    check([0.0, 0.0, -1.0], [1.0; 3], "joints[2]");
    check([0.0; 3], [1.0, -0.5, 1.0], "weights[1]");
    check([0.0; 3], [f32::NAN, 1.0, 1.0], "weights[0]");
}

#[test]
fn a_misshapen_stream_is_named() {
    let good = positions(&TRIANGLE).stream;
    let normals = |stream| given(KERF_ATTRIBUTE_NORMAL, stream);
    assert_stream_refused(normals(KerfStream { count: 2, ..good }), SHORT, "normals");
    assert_stream_refused(normals(KerfStream { data: null(), ..good }), NULL, "streams[1]");
    for (stream, words) in [
        (KerfStream { stride: 8, ..good }, "the stride is 8"),
        (KerfStream { format: 14, ..good }, "format is 14"),
        (KerfStream { format: KERF_FORMAT_BGRA8, ..good }, "BGRA8"),
        (KerfStream { components: 0, ..good }, "components is 0"),
        (KerfStream { components: 2, ..good }, "normals have 2 components"),
    ] {
        assert_stream_refused(normals(stream), INVALID, words);
    }
    assert_stream_refused(given(12, good), INVALID, "attribute is 12");
    assert_stream_refused(KerfVertexStream { set: 1, ..normals(good) }, INVALID, "only set 0");
    let ninth = KerfVertexStream { set: 8, ..given(KERF_ATTRIBUTE_UV, good) };
    assert_stream_refused(ninth, INVALID, "set is 8");
    assert_stream_refused(positions(&TRIANGLE), INVALID, "positions are given twice");
    let twice = [positions(&TRIANGLE), normals(good), normals(good)];
    assert_not_made(&desc_of(&twice), INVALID, "normals are given twice");
    assert_not_made(&desc_of(&[normals(good)]), INVALID, "no KERF_ATTRIBUTE_POSITION");
    assert_not_made(&KerfMeshDesc { streams: null(), ..desc_of(&twice) }, NULL, "streams is null");
}

#[test]
fn bad_indices_and_sections_are_named() {
    let streams = [positions(&TRIANGLE)];
    let indexed = |indices| KerfMeshDesc { indices, ..desc_of(&streams) };
    let whole = |indices: &'static [i32]| indexed(stream(indices, KERF_FORMAT_I32, 1));
    let good = whole(&[0, 1, 2]);
    assert_not_made(&whole(&[0, 1, 2, 0, 3, 1]), INVALID, "indices[4] is 3");
    assert_not_made(&whole(&[0, -1, 2]), INVALID, "indices[1]");
    assert_not_made(&whole(&[0, 1, 2, 0]), INVALID, "4 indices");
    assert_not_made(&desc_of(&[positions(&TRIANGLE[..2])]), INVALID, "2 vertices and no indices");
    assert_not_made(&indexed(KerfStream { data: null(), ..good.indices }), NULL, "indices is null");
    assert_not_made(&indexed(stream(&[0f32; 3], KERF_FORMAT_F32, 1)), INVALID, "integer format");
    assert_not_made(&KerfMeshDesc { winding: 2, ..good }, INVALID, "winding is 2");
    assert_not_made(&KerfMeshDesc { section_count: 1, ..good }, NULL, "sections is null");

    let all = KerfSection { index_count: 3, ..Default::default() };
    for bad in [
        KerfSection { index_count: 2, ..all },
        KerfSection { index_count: 6, ..all },
        KerfSection { first_index: u32::MAX, ..all },
        KerfSection { base_vertex: 1, ..all },
        KerfSection { base_vertex: u32::MAX, ..all },
        KerfSection { is_cap: 2, ..all },
    ] {
        let sections = [all, bad];
        let desc = KerfMeshDesc { sections: sections.as_ptr(), section_count: 2, ..good };
        assert_not_made(&desc, INVALID, "sections[1]");
    }
}

#[test]
fn null_arguments_are_named() {
    let (host, streams) = (Host::default(), [positions(&TRIANGLE)]);
    let create = |desc, mesh| unsafe { kerf_mesh_create(host.context, desc, mesh) };
    let desc = desc_of(&streams);
    refused(create(&desc, null_mut()), NULL, "mesh is null");
    refused(create(null(), &mut KerfMesh::default()), NULL, "desc is null");
    refused(unsafe { kerf_mesh_desc_init(null_mut(), desc.struct_size) }, NULL, "desc is null");
    assert_eq!(host.info().live_objects, 0);
}

#[test]
fn one_bad_buffer_leaves_all_buffers_untouched() {
    let host = Host::default();
    let mesh = icosphere(3).upload(&host);
    let (mut first, mut second) = ([Vec3::MAX; 642], [Vec3::MAX; 642]);
    let good =
        KerfVertexBuffer { attribute: 0, set: 0, buffer: buffer(&mut first, KERF_FORMAT_F32, 3) };
    let room = buffer(&mut second, KERF_FORMAT_F32, 3);
    for (attribute, buffer, status, words) in [
        (KERF_ATTRIBUTE_NORMAL, KerfBuffer { capacity: 641, ..room }, SHORT, "642 are needed"),
        (KERF_ATTRIBUTE_NORMAL, KerfBuffer { data: null_mut(), ..room }, NULL, "buffers[1]"),
        (KERF_ATTRIBUTE_COLOR, room, INVALID, "no colors"),
        (KERF_ATTRIBUTE_UV, room, INVALID, "only 2"),
    ] {
        let buffers = [good, KerfVertexBuffer { attribute, set: 0, buffer }];
        refused(unsafe { kerf_mesh_read_vertices(mesh, buffers.as_ptr(), 2) }, status, words);
    }
    let narrow =
        KerfBuffer { capacity: 3840, stride: 0, format: KERF_FORMAT_U8, components: 1, ..room };
    refused(unsafe { kerf_mesh_read_indices(mesh, &narrow) }, INVALID, "does not fit");
    let short = KerfBuffer { capacity: 3839, format: KERF_FORMAT_U16, ..narrow };
    refused(unsafe { kerf_mesh_read_indices(mesh, &short) }, SHORT, "3840 are needed");
    assert!(first.iter().chain(&second).all(|&point| point == Vec3::MAX));
}
