//! Small files that would take much memory or time are refused before they do.

use crate::{assert_refused, read, scratch, try_read};
use kerf::ErrorKind::{BadFile, LimitExceeded};
use kerf::Limits;
use kerf::files::{self, ReadOptions, read_model};
use kerf_testkit::allocations::measure;
use kerf_testkit::gltf::{Gltf, Value, json};
use kerf_testkit::shapes::cube;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn within(adjust: impl FnOnce(&mut Limits)) -> ReadOptions {
    let mut options = ReadOptions::default();
    adjust(&mut options.limits);
    options
}

/// The file is refused with no more memory than its own text takes.
#[track_caller]
fn assert_refused_unparsed(name: &str, text: &str, options: &ReadOptions, limit: &str) {
    let folder = scratch();
    let path = folder.write(name, text);
    let (result, usage) = measure(|| read_model(&path, options));
    assert_refused(result, LimitExceeded, limit);
    assert!(usage.peak < text.len() as isize + 4096, "{usage:?}");
}

#[test]
fn json_is_sized_up_before_it_is_parsed() {
    let list = |name, item| format!(r#"{{"{name}":[{}]}}"#, [item; 10_001].join(","));
    let few_nodes = within(|it| it.max_nodes = 10_000);
    let few_bytes = within(|it| it.max_bytes = 300_000);
    for item in ["{}", "[]"] {
        assert_refused_unparsed("a.gltf", &list("nodes", item), &few_nodes, "10001 nodes");
        assert_refused_unparsed("a.gltf", &list("meshes", item), &few_bytes, "max_bytes");
    }
    assert_refused_unparsed("a.gltf", &list("samplers", "0"), &few_bytes, "max_bytes");
}

#[test]
fn an_obj_is_counted_before_it_is_parsed() {
    let options = within(|it| (it.max_vertices, it.max_triangles) = (3000, 3000));
    assert_refused_unparsed("a.obj", &TRIANGLE.repeat(1001), &options, "max_vertices");
    let faces = |face: &str, count| format!("{TRIANGLE}{}", face.repeat(count));
    assert_refused_unparsed("a.obj", &faces("f 1 2 3\n", 3001), &options, "max_triangles");
    let polygon = format!("f{}", " 1 2 3".repeat(1001));
    assert_refused_unparsed("a.obj", &faces(&polygon, 1), &options, "max_triangles");

    for face in
        ["f  1  2  3 \r\n", "f 1 2 3 # a b c\n", "f 1 2 3 \\\n# c\n\u{A0}1\n", "f 1 2 3\rg a b\n"]
    {
        let count = if face.contains('\\') { 1500 } else { 3000 };
        let model = read_model(&scratch().write("a.obj", faces(face, count)), &options).unwrap();
        assert_eq!(model.mesh.triangles().len(), 3000, "{face:?}");
    }
}

#[test]
fn deep_nesting_takes_no_stack() {
    let nested = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let with = |key: &str| {
        let file = Gltf::of(&cube());
        let json = format!(r#"{{"{key}":{nested},{}"#, &file.json.to_string()[1..]);
        Gltf::pack(json.as_bytes(), &file.buffer)
    };
    assert_eq!(read("a.glb", with("extras")).triangles.len(), 12);
    assert_refused(try_read("a.glb", with("samplers")), BadFile, "recursion limit");
}

#[test]
fn each_visit_to_a_node_pays_for_its_lists() {
    let attributes: Value = (0..1000).map(|at| (format!("_{at}"), 0)).collect();
    let edits: [&dyn Fn(&mut Gltf); 3] = [
        &|file| file.json["nodes"][0]["name"] = "a".repeat(32_000).into(),
        &|file| file.primitive()["targets"] = vec![json!({}); 1000].into(),
        &|file| {
            file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] =
                attributes.clone()
        },
    ];
    for edit in edits {
        let mut file = Gltf::of(&cube());
        edit(&mut file);
        let options = within(|it| it.max_bytes = 1 << 20);
        let read = |file: &Gltf| read_model(&scratch().write("a.glb", file.glb()), &options);
        assert!(read(&file).is_ok());
        file.push("nodes", json!({ "children": vec![0; 64] }));
        assert_refused(read(&file), LimitExceeded, "max_bytes");
    }
}

#[test]
fn many_names_for_one_file_do_not_multiply_it() {
    let (folder, spellings) = (scratch(), (0..40).map(|count| "./".repeat(count)));
    let (mut obj, mut library) = (String::from(TRIANGLE), String::new());
    for (number, prefix) in spellings.enumerate() {
        obj += &format!("mtllib {prefix}a.mtl\nusemtl {number}\nf 1 2 3\n");
        library += &format!("newmtl {number}\nmap_Kd {prefix}a.png\n");
    }
    folder.write("a.mtl", library + "#" + &"-".repeat(100_000));
    folder.write("a.png", [&b"\x89PNG"[..], &[0; 9996]].concat());
    let (path, options) = (folder.write("a.obj", obj), within(|it| it.max_bytes = 35_000));
    let (files::Model { materials, warnings, .. }, usage) =
        measure(|| read_model(&path, &options).unwrap());
    assert_eq!((0..40).filter_map(|number| materials.color_image(number)).count(), 4);
    assert!(warnings.len() == 36 && warnings[0].contains("max_bytes"), "{warnings:?}");
    // Reading the library once more would allocate for each of its eighty statements.
    assert!(usage.calls < 40 * 80, "{usage:?}");
}
