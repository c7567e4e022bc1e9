//! `inspect`.

use crate::{CUBE, is_red, share, summary, tool};
use kerf_testkit::assets::asset;
use kerf_testkit::gltf::{Gltf, json, parse_json};
use kerf_testkit::shapes::cube;

#[test]
fn a_cube_is_closed_and_one_without_a_lid_shows_its_rim() {
    let tool = tool();
    let report = summary(&tool, "inspect cube.obj --png closed.png");
    assert_eq!([&report["volume"], &report["area"]], [8.0, 24.0]);
    assert_eq!([&report["triangles"], &report["shells"], &report["open_edges"]], [12, 1, 0]);
    assert_eq!(report["bounds_min"], json!([-1.0, -1.0, -1.0]));
    assert_eq!(share(&tool, "closed.png", is_red), 0.0);

    tool.write("open.obj", CUBE.replace("f 3 7 8 4\n", ""));
    let text = tool.run(["inspect", "open.obj", "--png", "open.png"]);
    let lines: Vec<_> =
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).collect();
    assert!(lines.contains(&vec!["open", "edges", "4"]) && lines.contains(&vec!["closed", "no"]));
    assert!(share(&tool, "open.png", is_red) > 0.0003);
    assert!(lines.contains(&vec!["solid", "shells", "1"]) && lines.contains(&vec!["volume", "8"]));
    assert!(share(&tool, "open.png", |[red, _, blue]| blue / 2 > red) > 0.01, "its lid is blue");
}

#[test]
fn real_models_have_the_shells_and_edges_that_trimesh_measured() {
    for (name, counts) in [
        ("meshes/spot_hollow.obj", [2, 0, 0]),
        ("meshes/plane_holes.obj", [1, 341, 0]),
        ("scenes/zdm2.glb", [1194, 13981, 3050]),
    ] {
        let Some(path) = asset(name) else { return };
        let report = parse_json(&tool().run(["inspect", "--json", path.to_str().unwrap()]));
        let found = ["shells", "open_edges", "non_manifold_edges"].map(|key| &report[key]);
        assert_eq!(found, counts, "{name}");
    }
}

#[test]
fn a_name_from_a_file_stays_text() {
    let (tool, mut file) = (tool(), Gltf::of(&cube()));
    let name = "\"\nvolume 9\u{1B}[2J";
    file.primitive()["material"] = file.push("materials", json!({ "name": name })).into();
    tool.write("a.glb", file.glb());
    assert_eq!(summary(&tool, "inspect a.glb")["materials"][0]["name"], name);
    let text = tool.run(["inspect", "a.glb"]);
    assert!(!text.contains('\u{1B}') && !text.contains("\nvolume 9"));
}

#[test]
fn a_model_without_triangles_can_be_inspected_but_not_cut() {
    let tool = tool();
    tool.write("a.glb", Gltf::default().glb());
    assert_eq!(summary(&tool, "inspect a.glb --png a.png")["triangles"], 0);
    tool.fails(["slice", "a.glb", "--plane", "0,1,0,0", "--out", "o"], 1, "no triangles");
}
