//! Each form that glTF allows gives the triangles of the plain one.

use crate::{assert_refused, read, soup, try_read};
use kerf::ErrorKind::{BadFile, LimitExceeded, Unsupported};
use kerf::glam::{DVec3, Mat4, Vec3};
use kerf_testkit::gltf::*;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::cube;

const CORNERS: [[f32; 3]; 3] = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 1.0]];

fn triangle() -> Gltf {
    Gltf::of(&Model::new(CORNERS.map(Vec3::from), vec![[0, 1, 2]]))
}

#[track_caller]
fn assert_is_the_triangle(file: &Gltf) {
    assert_eq!(soup(&read("a.glb", file.glb())), [CORNERS.map(|corner| corner.map(f64::from))]);
}

#[test]
fn indices_may_be_absent_or_of_any_width() {
    let mut file = triangle();
    assert_is_the_triangle(&file);
    for (bytes, component) in [(&[0, 1, 2][..], U8), (&[0, 0, 1, 0, 2, 0, 1, 0], U16)] {
        let count = if component == U8 { 3 } else { 4 };
        file.primitive()["indices"] = file.accessor(bytes, component, "SCALAR", count).into();
        assert_is_the_triangle(&file);
    }
    file.primitive().as_object_mut().unwrap().remove("indices");
    assert_is_the_triangle(&file);
}

#[test]
fn positions_may_be_interleaved_unaligned_or_quantised() {
    let flat = CORNERS.as_flattened().iter();
    let shorts = flat.clone().flat_map(|&part| ((part * 32768.0) as i16).to_le_bytes()).collect();
    let bytes = flat.clone().map(|&part| (part * 127.0) as i8 as u8).collect();
    let plain = flat.flat_map(|&part| (part as i16).to_le_bytes()).collect();
    let forms: [(Vec<u8>, _, _); 4] = [
        (float_bytes(CORNERS.as_flattened()), F32, false),
        (shorts, I16, true),
        (bytes, I8, true),
        (plain, I16, false),
    ];
    for (packed, component, normalized) in forms {
        let (mut file, size) = (triangle(), packed.len() / 3);
        let spread: Vec<u8> = packed.chunks(size).flat_map(|at| [&[7; 5], at].concat()).collect();
        let accessor = file.accessor(&spread, component, "VEC3", 3);
        file.json["accessors"][accessor]["byteOffset"] = 5.0.into();
        file.json["accessors"][accessor]["normalized"] = normalized.into();
        file.json["bufferViews"][accessor]["byteStride"] = (size + 5).into();
        file.primitive()["attributes"]["POSITION"] = accessor.into();
        assert_is_the_triangle(&file);
    }
}

#[test]
fn a_few_vertices_of_a_huge_sparse_accessor_cost_only_themselves() {
    for count in [10, 4_000_000_000u32] {
        let (mut file, places) = (triangle(), [2, 5, count - 1]);
        let indices = file.indices(&places);
        file.primitive()["indices"] = indices.into();
        let sparse = json!({
            "count": 3,
            "indices": { "bufferView": indices, "componentType": U32 },
            "values": { "bufferView": 0 },
        });
        file.json["accessors"][0] =
            json!({ "componentType": F32, "type": "VEC3", "count": count, "sparse": sparse });
        assert_is_the_triangle(&file);
    }
}

#[test]
fn strips_and_fans_keep_their_facing_and_lines_are_counted() {
    let strip = [[0., 1., 0.], [0., 0., 0.], [1., 1., 0.], [1., 0., 0.], [2., 1., 0.]];
    let fan = [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.], [-1., 1., 0.]];
    for (mode, points) in [(5, strip), (6, fan)] {
        let mut file = triangle();
        let attributes = json!({ "POSITION": file.floats(&points) });
        file.json["meshes"][0]["primitives"] = json!([{ "attributes": attributes, "mode": mode }, { "attributes": attributes, "mode": 1 }]);
        let model = try_read("a.glb", file.glb()).unwrap();
        assert!(model.warnings[0].starts_with("1 primitives of points or lines"));
        let model = Model::from_mesh(&model.mesh);
        let normals = model
            .triangles
            .iter()
            .map(|&at| model.corners(at))
            .map(|[a, b, c]| (b - a).cross(c - a));
        assert_eq!(normals.collect::<Vec<_>>(), [DVec3::Z; 3]);
    }
}

#[test]
fn a_mirrored_node_faces_out_with_its_normals_and_tangents() {
    let mut file = Gltf::of(&cube());
    let outward: Vec<[f32; 3]> =
        cube().positions().iter().map(|at| at.normalize().into()).collect();
    file.primitive()["attributes"]["NORMAL"] = file.floats(&outward).into();
    file.primitive()["attributes"]["TANGENT"] = file.floats(&[[1.0, 0.0, 0.0, 1.0]; 8]).into();
    file.json["nodes"][0]["scale"] = json!([-2, 1, 1]);
    let model = read("a.glb", file.glb());
    assert_eq!(model.volume(), 2.0);
    for vertex in model.vertices {
        let expected = (vertex.position / Vec3::new(4.0, 1.0, 1.0)).normalize();
        assert!(vertex.normal.abs_diff_eq(expected, 1e-6));
        assert_eq!(vertex.tangent.to_array(), [-1.0, 0.0, 0.0, -1.0]);
    }
}

#[test]
fn morphs_and_skins_take_their_saved_pose() {
    let mut file = triangle();
    let lift = file.floats(&[[0.0, 4.0, 0.0]; 3]);
    file.primitive()["targets"] = json!([{ "POSITION": lift }]);
    file.json["meshes"][0]["weights"] = json!([0.25]);
    assert_eq!(read("a.glb", file.glb()).vertices[0].position.y, 1.0);
    file.json["nodes"][0]["weights"] = json!([0.5]);
    assert_eq!(read("a.glb", file.glb()).vertices[0].position.y, 2.0);

    // The second joint was bound at z = 1 and stands at z = 9. The mesh's own node does not count.
    file.json["nodes"][0]["translation"] = json!([100, 0, 0]);
    file.json["nodes"][0]["skin"] = 0.into();
    let joints = [0, 9].map(|z| file.push("nodes", json!({ "translation": [0, 0, z] })));
    let binds =
        file.floats(&[0.0, -1.0].map(|z| Mat4::from_translation(Vec3::Z * z).to_cols_array()));
    file.push("skins", json!({ "joints": joints, "inverseBindMatrices": binds }));
    let numbers = file.accessor([[0, 1, 0, 0]; 3].as_flattened(), U8, "VEC4", 3);
    let weights = file.floats(&[[1., 0., 0., 0.], [0.75, 0.25, 0., 0.], [0., 1., 0., 0.]]);
    file.primitive()["attributes"]["JOINTS_0"] = numbers.into();
    file.primitive()["attributes"]["WEIGHTS_0"] = weights.into();
    assert_eq!(soup(&read("a.glb", file.glb())), [[[-1., 2., 0.], [1., 2., 2.], [0., 3., 9.]]]);
}

#[test]
fn harmless_faults_load() {
    let mut file = triangle();
    file.json["extensionsRequired"] =
        json!(["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"]);
    file.primitive()["material"] = (-1).into();
    file.primitive()["attributes"]["NORMAL"] = file.floats(&[[f32::NAN; 3]; 3]).into();
    file.json["nodes"][0]["rotation"] = json!([0, 0, 0, 0]);
    let parent = file.push("nodes", json!({ "children": [0] }));
    file.json["scenes"] = json!([{ "nodes": [parent, 0, parent] }]);
    assert_is_the_triangle(&file);
}

#[test]
fn a_chain_of_many_nodes_needs_no_stack() {
    let mut file = triangle();
    for below in 0..100_000 {
        file.push("nodes", json!({ "children": [below], "translation": [0, 1, 0] }));
    }
    assert_eq!(read("a.glb", file.glb()).vertices[0].position.y, 100_000.0);
}

#[test]
fn a_fault_is_named_with_its_owner() {
    let place = "node 0 (\"Thing\"): mesh 0, primitive 0: ";
    for (pointer, value, words) in [
        ("/accessors/0/count", json!(2), "accessor 1: its index 2 is past the 2 vertices"),
        ("/accessors/0/count", json!(4), "accessor 0: it ends at byte 48 of buffer view 0"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0: its type has 2 components"),
        ("/accessors/1/componentType", json!(F32), "accessor 1: it holds floats"),
        ("/accessors/1/bufferView", json!(7), "accessor 1: buffer view 7 does not exist"),
        ("/bufferViews/0/byteLength", json!(1e15), "accessor 0: buffer view 0: it ends at byte"),
        ("/bufferViews/0/buffer", json!(1), "accessor 0: buffer view 0: buffer 1 does not exist"),
    ] {
        let mut file = triangle();
        *file.json.pointer_mut(pointer).unwrap() = value;
        assert_refused(try_read("a.glb", file.glb()), BadFile, &format!("{place}{words}"));
    }
    let mut file = triangle();
    assert_refused(try_read("a.gltf", file.json.to_string()), BadFile, "buffer 0 is missing");
    file.buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(try_read("a.glb", file.glb()), BadFile, "accessor 0: a position is [NaN");
    file.json["nodes"] = json!([{ "name": "Egg", "children": [1] }, { "children": [0] }]);
    assert_refused(
        try_read("a.glb", file.glb()),
        BadFile,
        "node 0 (\"Egg\"): it is its own ancestor",
    );
    file.json["extensionsRequired"] = json!(["ACME_voxels"]);
    assert_refused(try_read("a.glb", file.glb()), Unsupported, "\"ACME_voxels\"");
    let old = r#"{ "asset": { "version": "1.0" }, "nodes": { "a": {} } }"#;
    assert_refused(try_read("a.gltf", old), Unsupported, "version \"1.0\"");
}

#[test]
fn nodes_that_double_at_each_level_meet_the_limit() {
    let mut file = triangle();
    for below in 0..60 {
        file.push("nodes", json!({ "children": [below, below] }));
    }
    assert_refused(try_read("a.glb", file.glb()), LimitExceeded, "max_nodes");
}
