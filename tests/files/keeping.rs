//! What an output keeps of its input, and what it warns of.

use crate::{read, scratch, soup, try_read};
use kerf::files::{
    Format, LevelFile, ReadOptions, encode_glb, encode_level_obj, encode_obj, losses, read_level,
    read_model_in_pose,
};
use kerf::glam::Vec2;
use kerf_testkit::assets::asset;
use kerf_testkit::gltf::*;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::cube;

#[test]
fn obj_gets_the_uvs_that_each_colour_map_uses() {
    let mut file = Gltf::of(&cube());
    file.primitive()["attributes"]["TEXCOORD_0"] = file.floats(&[[0.125, 0.25]; 8]).into();
    file.primitive()["attributes"]["TEXCOORD_1"] = file.floats(&[[1.0, 0.0]; 8]).into();
    let quarter = std::f64::consts::FRAC_PI_2;
    for transform in [
        json!({ "scale": [4, 2], "offset": [0.25, 0] }),
        json!({ "texCoord": 1, "rotation": quarter }),
    ] {
        let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
        file.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": texture } }));
    }
    file.primitive()["material"] = 0.into();
    let model = try_read("a.glb", file.glb()).unwrap();
    // Both materials on the same vertices, as a cap and its rim may be.
    let sections =
        [(0..6, 0), (6..12, 1)].map(|(range, material)| kerf::mesh::Section::new(range, material));
    let mut builder = kerf::mesh::MeshBuilder::new(
        model.mesh.positions().to_vec(),
        model.mesh.triangles().to_vec(),
    );
    for (attribute, components) in model.mesh.attributes() {
        builder = builder.attribute(
            attribute,
            components,
            model.mesh.attribute(attribute).unwrap().flatten().copied().collect(),
        );
    }
    let written = read(
        "a.obj",
        encode_obj(&builder.sections(sections.into()).build().unwrap(), &model.materials, "a").obj,
    );
    for (at, triangle) in written.triangles.iter().enumerate() {
        // The extension's matrix takes (1, 0) to (cos, -sin), and then V is flipped.
        let expected = if at < 6 { Vec2::new(0.75, 0.5) } else { Vec2::new(0.0, 2.0) };
        assert!(
            triangle.iter().all(|&it| written.vertices[it as usize].uv.abs_diff_eq(expected, 1e-6))
        );
    }
}

#[test]
fn the_copyright_and_names_are_kept_and_the_rest_is_named() {
    let mut file = Gltf::of(&cube());
    file.json["asset"]["copyright"] = "2020 Ann\\\nf 1 1 1".into();
    file.json["nodes"][0]["extras"] = json!({ "a": 1 });
    for name in ["COLOR_1", "_WIND", "TEXCOORD_0", "TEXCOORD_1"] {
        file.primitive()["attributes"][name] = file.floats(&[[0.5; 4]; 8]).into();
    }
    let model = try_read("a.glb", file.glb()).unwrap();
    let glb = Gltf::from_glb(&encode_glb(&model.mesh, &model.materials, "a").unwrap()).json;
    assert_eq!(
        (&glb["asset"]["copyright"], &glb["meshes"][0]["name"]),
        (&file.json["asset"]["copyright"], &json!("Thing"))
    );
    assert_eq!(glb["nodes"][0]["extras"]["sourceNodes"][0]["extras"], json!({ "a": 1 }));
    let obj = encode_obj(&model.mesh, &model.materials, "a").obj;
    assert!(obj.starts_with("# Copyright: 2020 Ann  f 1 1 1\no Thing\n"), "{obj}");
    let lost = |format| losses(&model.mesh, &model.materials, format);
    assert_eq!(lost(Format::Gltf), ["the attribute \"COLOR_1\"", "the attribute \"_WIND\""]);
    assert_eq!(lost(Format::Obj).len(), 4, "with a set of UVs and the extras");
    assert!(lost(Format::Kerf).iter().any(|it| it.starts_with("the copyright")));
}

/// Reads a model in a pose, writes it, and turns a joint in both files alike.
#[track_caller]
fn assert_skin_is_kept(mut source: Gltf, joint: &str) -> Vec<u8> {
    let model = try_read("a.glb", source.glb()).unwrap();
    let bytes = encode_glb(&model.mesh, &model.materials, "a").unwrap();
    let mut written = Gltf::from_glb(&bytes);
    let [expected, found] = [&mut source, &mut written].map(|file| {
        let node =
            file.json["nodes"].as_array_mut().unwrap().iter_mut().find(|it| it["name"] == joint);
        node.unwrap()["rotation"] = json!([0.6, 0, 0, 0.8]);
        soup(&read("a.glb", file.glb())).into_flattened().into_flattened()
    });
    let farthest =
        |all: &[f64]| all.iter().zip(&expected).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    assert!(found.len() == expected.len() && farthest(&found) < 1e-4, "{}", farthest(&found));
    assert!(farthest(soup(&Model::from_mesh(&model.mesh)).as_flattened().as_flattened()) > 0.1);
    bytes
}

#[test]
fn a_written_model_follows_its_joints_as_its_source_does() {
    let mut file = Gltf::of(&cube());
    let hat = file
        .push("nodes", json!({ "mesh": file.json["nodes"][0]["mesh"], "translation": [0, 2, 0] }));
    let head =
        file.push("nodes", json!({ "name": "head", "translation": [0, 1, 0], "children": [hat] }));
    let (other, skinned) = (file.push("nodes", json!({})), file.mesh(&cube()));
    let numbers: Vec<_> = (0..8).flat_map(|vertex| [vertex % 2, 0, 0, 0]).collect();
    let (joints, weights) =
        (file.accessor(&numbers, U8, "VEC4", 8), file.floats(&[[1.0, 0.0, 0.0, 0.0]; 8]));
    let attributes = &mut file.json["meshes"][skinned]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (joints.into(), weights.into());
    for joints in [[head, other], [other, head]] {
        let skin = file.push("skins", json!({ "joints": joints }));
        file.push("nodes", json!({ "mesh": skinned, "skin": skin }));
    }
    let folder = scratch();
    let mut paths = vec![folder.write("a.glb", assert_skin_is_kept(file, "head"))];
    if let Some(path) = asset("characters/Knight.glb") {
        paths.push(folder.write(
            "b.glb",
            assert_skin_is_kept(Gltf::from_glb(&std::fs::read(&path).unwrap()), "head"),
        ));
        let posed = read_model_in_pose(&path, &ReadOptions::default(), "0", 0.4).unwrap();
        let bytes = encode_glb(&posed.mesh, &posed.materials, "c").unwrap();
        let again = try_read("c.glb", &bytes).unwrap().mesh.bounds();
        assert!(again.max.abs_diff_eq(posed.mesh.bounds().max, 1e-4));
        paths.push(folder.write("c.glb", bytes));
    }
    validate(&paths).iter().flatten().for_each(|errors| assert_eq!(errors, ""));
}

#[test]
fn two_materials_of_a_level_never_get_one_name() {
    let mut file = Gltf::of(&cube());
    file.json["materials"] =
        json!([{ "name": "wet stone" }, { "name": "wet_stone" }, { "name": "none" }]);
    let painted =
        |material| json!({ "attributes": { "POSITION": 0 }, "indices": 1, "material": material });
    file.json["meshes"][0]["primitives"] = json!([0, 1, 2, -1].map(painted));
    let folder = scratch();
    let level = read_level(
        &LevelFile::at(&folder.write("a.glb", file.glb())),
        &Default::default(),
        &Default::default(),
    );
    assert_eq!(try_read("a.obj", encode_level_obj(&level.unwrap())).unwrap().materials.count(), 4);
}
