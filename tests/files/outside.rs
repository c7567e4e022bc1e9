//! The buffers and images that a file names.

use crate::{assert_refused, read, scratch};
use kerf::ErrorKind::{BadFile, Io};
use kerf::files::{ReadOptions, read_model};
use kerf_testkit::gltf::{Gltf, json};
use kerf_testkit::model::Model;
use kerf_testkit::shapes::cube;

#[test]
fn a_data_uri_is_base64_or_percent_encoded() {
    let mut file = Gltf::default();
    let positions = file.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    file.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions } }] }));
    file.push("nodes", json!({ "mesh": 0 }));
    let base64 =
        "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    let escaped: String = file.buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    for uri in [base64.into(), base64.replace("Pw", "P\r\nw"), format!("data:,{escaped}")] {
        assert_eq!(read("a.gltf", format!("\u{FEFF}{}", file.text(&uri))).area(), 0.5);
    }
}

#[test]
fn paths_stay_within_the_folder_unless_allowed() {
    let (folder, file) = (scratch(), Gltf::of(&cube()));
    folder.write("level/data/é 100%.bin", &file.buffer);
    let outside = folder.write("cube.bin", &file.buffer);
    let load = |uri: &str, allow: bool| {
        let mut options = ReadOptions::default();
        options.allow_outside_paths = allow;
        read_model(&folder.write("level/a.gltf", file.text(uri)), &options)
    };
    for uri in ["data/%C3%A9%20100%25.bin", "./data\\é 100%.bin", "data/../data%2Fé 100%.bin"] {
        assert_eq!(Model::from_mesh(&load(uri, false).unwrap().mesh).volume(), 1.0);
    }
    let mut escapes = vec!["../cube.bin", "%2E%2E%2Fcube.bin", "data\\..\\..\\cube.bin"];
    escapes.push(outside.to_str().unwrap());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("level/link.bin")).unwrap();
        escapes.push("link.bin");
    }
    for uri in escapes {
        assert_refused(load(uri, false), BadFile, "unless outside paths are allowed");
        assert_eq!(load(uri, true).unwrap().mesh.triangles().len(), 12);
    }
    assert_refused(load("https://kerf.invalid/a.bin", false), BadFile, "absolute or remote");
    assert_refused(load("https://kerf.invalid/a.bin", true), Io, "fetches nothing");
    assert_refused(load("gone.bin", false), Io, "buffer 0: \"gone.bin\": it cannot be read");
    assert_refused(load("data", false), Io, "not a regular file");
    folder.write("level/short.bin", &file.buffer[..100]);
    assert_refused(load("short.bin", false), BadFile, "cut short");
}

#[test]
fn an_image_outside_the_folder_is_left_out_with_a_warning() {
    let (folder, mut file) = (scratch(), Gltf::of(&cube()));
    folder.write("private.png", b"\x89PNG");
    file.push("images", json!({ "uri": "../private.png" }));
    file.push("textures", json!({ "source": 0 }));
    file.push(
        "materials",
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }),
    );
    let model =
        read_model(&folder.write("level/a.glb", file.glb()), &ReadOptions::default()).unwrap();
    assert_eq!(model.materials.color_image(0), None);
    assert!(model.warnings[0].contains("leaves the file's folder"));
}
