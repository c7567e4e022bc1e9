//! What glTF and OBJ have a reader work out.

use crate::{assert_refused, read, scratch, try_read};
use kerf::ErrorKind::{BadFile, Unsupported};
use kerf::files::{ReadOptions, read_model, read_model_in_pose};
use kerf::glam::{Vec2, Vec3, Vec4};
use kerf::mesh::Attribute;
use kerf_testkit::gltf::*;
use kerf_testkit::shapes::cube;

#[test]
fn a_hidden_node_hides_all_below_it() {
    let mut file = Gltf::of(&cube());
    let shown = |visible| json!({ "KHR_node_visibility": { "visible": visible } });
    let child = file.push("nodes", json!({ "mesh": 0, "extensions": shown(true) }));
    file.push("nodes", json!({ "mesh": 0, "children": [child], "extensions": shown(false) }));
    file.json["extensionsRequired"] = json!(["KHR_node_visibility"]);
    assert_eq!(read("a.glb", file.glb()).triangles.len(), 12);
}

#[test]
fn animation_pointers_move_morph_and_hide() {
    let lowest = cube().positions().iter().map(|at| at.x).fold(f32::MAX, f32::min);
    for (pointer, shape, values, shift) in [
        ("/nodes/0/translation", "VEC3", &[0.0, 0.0, 0.0, 10.0, 0.0, 0.0][..], Some(10.0)),
        ("/nodes/0/weights", "SCALAR", &[0.0, 0.0, 1.0, 0.5], Some(3.0)),
        ("/nodes/0/weights/1", "SCALAR", &[0.0, 0.5], Some(2.0)),
        ("/materials/0/alphaCutoff", "SCALAR", &[0.0, 0.5], Some(0.0)),
        ("/nodes/0/extensions/KHR_node_visibility/visible", "SCALAR", &[1.0, 0.0], None),
    ] {
        let mut file = Gltf::of(&cube());
        let moves = [1.0, 4.0].map(|x| file.floats(&[[x, 0.0, 0.0]; 8]));
        file.primitive()["targets"] = json!(moves.map(|accessor| json!({ "POSITION": accessor })));
        let input = file.accessor(&float_bytes(&[0.0, 1.0]), F32, "SCALAR", 2);
        let output = file.accessor(
            &float_bytes(values),
            F32,
            shape,
            values.len() / if shape == "VEC3" { 3 } else { 1 },
        );
        let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } });
        let (samplers, channels) = (
            json!([{ "input": input, "output": output }]),
            json!([{ "sampler": 0, "target": target }]),
        );
        file.push("animations", json!({ "samplers": samplers, "channels": channels }));
        let model = read_model_in_pose(
            &scratch().write("a.glb", file.glb()),
            &ReadOptions::default(),
            "0",
            1.0,
        );
        let bounds = model.unwrap().mesh.bounds();
        assert_eq!((!bounds.is_empty()).then_some(bounds.min.x - lowest), shift, "{pointer}");
    }
}

#[test]
fn only_the_joints_that_move_a_triangle_turn_it_over() {
    for used in [0, 1] {
        let mut file = Gltf::of(&cube());
        let joints = [-1, 1].map(|x| file.push("nodes", json!({ "scale": [x, 1, 1] })));
        file.json["nodes"][0]["skin"] = file.push("skins", json!({ "joints": joints })).into();
        file.primitive()["attributes"]["JOINTS_0"] =
            file.accessor([[used, 0, 0, 0]; 8].as_flattened(), U8, "VEC4", 8).into();
        file.primitive()["attributes"]["WEIGHTS_0"] =
            file.floats(&[[1.0, 0.0, 0.0, 0.0]; 8]).into();
        assert_eq!(read("a.glb", file.glb()).volume(), 1.0);
    }
}

#[test]
fn a_primitive_gets_the_flat_normals_and_the_tangents_that_it_lacks() {
    let mut file = Gltf::of(&cube());
    // Seen from +Z, the image is upright and mirrored.
    let uvs: Vec<_> = cube().positions().iter().map(|at| [-at.x, -at.y]).collect();
    file.primitive()["attributes"]["TEXCOORD_0"] = file.floats(&uvs).into();
    let mut other = file.primitive().clone();
    other["attributes"]["NORMAL"] = file.floats(&[[0.0, 1.0, 0.0]; 8]).into();
    other["attributes"]["TANGENT"] = file.floats(&[[0.0, 0.0, 1.0, 1.0]; 8]).into();
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(other);
    let model = read("a.glb", file.glb());
    for &triangle in &model.triangles[..12] {
        let [a, b, c] = model.corners(triangle);
        let normal = (b - a).cross(c - a).normalize().as_vec3();
        for vertex in triangle.map(|at| model.vertices[at as usize]) {
            assert_eq!(vertex.normal, normal);
            assert!(
                normal.z == 0.0 || vertex.tangent == Vec4::new(-1.0, 0.0, 0.0, -normal.z),
                "{vertex:?}"
            );
        }
    }
}

#[test]
fn a_volumes_thickness_follows_each_scale_that_is_baked() {
    let mut file = Gltf::of(&cube());
    file.primitive()["material"] = file
        .push(
            "materials",
            json!({ "extensions": { "KHR_materials_volume": { "thicknessFactor": 2 } } }),
        )
        .into();
    file.json["nodes"] =
        json!([{ "mesh": 0, "scale": [0.5, 0.5, 0.5] }, { "mesh": 0, "scale": [4, 4, 4] }]);
    let model = try_read("a.glb", file.glb()).unwrap();
    let written =
        Gltf::from_glb(&kerf::files::encode_glb(&model.mesh, &model.materials, "a").unwrap());
    let thickness = |at: usize| {
        written.json["materials"][at]["extensions"]["KHR_materials_volume"]["thicknessFactor"]
            .as_f64()
    };
    assert_eq!([thickness(0), thickness(1)], [Some(1.0), Some(8.0)]);
}

#[test]
fn versions_keys_and_extensions_follow_the_specification() {
    let mut file = Gltf::of(&cube());
    let twice = file.json.to_string().replace("\"mesh\":0", "\"mesh\":7,\"mesh\":0");
    assert_eq!(read("a.glb", Gltf::pack(twice.as_bytes(), &file.buffer)).triangles.len(), 12);
    file.json["extensionsUsed"] = json!(["ACME_tags", "KHR_materials_sheen"]);
    file.json["asset"] = json!({ "version": "2.1", "minVersion": "2.0" });
    assert_eq!(
        try_read("a.glb", file.glb()).unwrap().warnings,
        ["the optional extension \"ACME_tags\" was not read"]
    );
    for extension in ["CESIUM_RTC", "KHR_materials_displacement", "WEB3D_quantized_attributes"] {
        file.json["extensionsUsed"] = json!([extension]);
        assert_refused(try_read("a.glb", file.glb()), Unsupported, extension);
    }
    file.json["asset"]["minVersion"] = "2.1".into();
    assert_refused(try_read("a.glb", file.glb()), Unsupported, "minVersion");
    assert_refused(try_read("a.stl", "solid a"), Unsupported, "does not read \".stl\" files");
    assert_refused(try_read("a.obj", "Kaydara FBX Binary  \0"), Unsupported, "it is FBX");
}

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

#[test]
fn a_stray_byte_spoils_only_itself() {
    let folder = scratch();
    folder.write("дом.mtl", "newmtl стена\nKd 1 0 0");
    let text = format!("mtllib дом.mtl\n{TRIANGLE}usemtl стена\nf 1 2 3");
    let path = folder.write("a.obj", [b"# \xA9 2020\n", text.as_bytes()].concat());
    let model = read_model(&path, &ReadOptions::default()).unwrap();
    assert_eq!(
        (model.materials.name(0), model.materials.color(0)),
        (Some("стена"), Some([1.0, 0.0, 0.0, 1.0]))
    );
    assert!(matches!(&model.warnings[..], [only] if only.contains("not UTF-8 were replaced")));
}

#[test]
fn a_material_librarys_options_are_honoured() {
    let folder = scratch();
    folder.write("t.png", b"\x89PNG");
    let library = "newmtl a # old\nTr 0.75\nmap_Kd -s 4 2 1 -o 0.5 0.25 -clamp on t.png\nnewmtl Material #2\nd 0.5\nTr 1\nmap_Kd -imfchan r -bm 2 t.png";
    folder.write("a.mtl", library);
    let faces = "usemtl a\nf 1 2 3\nusemtl Material #2 # blue\nf 1 2 3\nusemtl c\nf 1 2 3";
    let path = folder.write("a.obj", format!("mtllib a.mtl\n{TRIANGLE}{faces}"));
    let model = read_model(&path, &ReadOptions::default()).unwrap();
    assert_eq!(model.warnings, ["material \"c\" is in no library"]);
    let all = &model.materials;
    assert_eq!(
        [0, 1].map(|at| (all.color(at).unwrap()[3], all.color_image(at).is_some())),
        [(0.25, true), (0.5, true)]
    );
    assert_eq!(all.color_uvs(0).1.transform_point2(Vec2::ONE), Vec2::new(4.5, 2.25));
}

#[test]
fn obj_colours_normals_and_lines_mean_what_they_say() {
    let mesh =
        try_read("a.obj", "v 0 0 0 255 51 0\nv 1 0 0 1 1 1\nv 0 1 0 0 0 0\nf 1 2 3").unwrap().mesh;
    assert_eq!(
        mesh.attribute(Attribute::Color).unwrap().nth(1).unwrap(),
        [1.0 / 255.0, 1.0 / 255.0, 1.0 / 255.0, 1.0]
    );
    let model =
        read("a.obj", format!("{TRIANGLE}v 0 0 1\nvn 1 0 0\nf 1//1 3//1 4//1\nf 1 2 3\nf 1 4 2"));
    let normals = model.triangles.iter().map(|it| it.map(|at| model.vertices[at as usize].normal));
    assert!(normals.eq([[Vec3::X; 3], [Vec3::Z; 3], [Vec3::Y; 3]]));
    assert_refused(try_read("a.obj", format!("{TRIANGLE}l 1 2")), BadFile, "only lines");
}
