//! `fracture`, and `--max-hulls`.

use crate::{is_red, model, share, summary, tool, words};
use kerf_testkit::gltf::{Gltf, parse_json};
use kerf_testkit::shapes::blocks;

#[test]
fn a_cube_breaks_into_convex_pieces_whose_contacts_are_their_new_area() {
    let tool = tool();
    let line = "fracture cube.obj --pieces 12 --seed 3 --hulls --out o --png o.png";
    assert_eq!(summary(&tool, line)["pieces"].as_array().unwrap().len(), 12);
    let (mut volume, mut area) = (0.0, 0.0);
    for number in 0..12 {
        let [piece, hull] =
            ["glb", "hull-0.obj"].map(|end| model(&tool, &format!("o/piece-{number}.{end}")));
        assert!(piece.is_closed() && (piece.volume() - hull.volume()).abs() < 1e-5);
        (volume, area) = (volume + piece.volume(), area + piece.area());
    }
    let file = parse_json(&std::fs::read_to_string(tool.path("o/contacts.json")).unwrap());
    let areas = file["contacts"].as_array().unwrap().iter().map(|it| it["area"].as_f64().unwrap());
    assert!((volume - 8.0).abs() < 1e-5 && (area - 2.0 * areas.sum::<f64>() - 24.0).abs() < 1e-4);
    assert!(share(&tool, "o.png", is_red) > 0.02);
}

#[test]
fn bad_counts_and_impacts_are_refused() {
    let tool = tool();
    for (flags, status, cause) in [
        ("--seed 1", 2, "--pieces"),
        ("--pieces 5", 2, "--seed"),
        ("--pieces 0 --seed 1", 1, "at least one"),
        ("--pieces 70000 --seed 1", 1, "max_pieces"),
        ("--pieces 5 --seed 1 --impact 0,0,0,0", 1, "radius"),
        ("--pieces 5 --seed 1 --max-hulls 2000", 1, "max_hulls"),
    ] {
        tool.fails(words("fracture cube.obj --out o").chain(words(flags)), status, cause);
    }
}

#[test]
fn an_inset_asks_for_hulls_and_does_not_add_up_over_planes() {
    let tool = tool();
    for (command, volume) in [
        ("slice cube.obj --plane 1,0,0,0 --plane 0,1,0,0", 0.8 * 0.8 * 1.8),
        ("fracture cube.obj --pieces 1 --seed 0", 1.8 * 1.8 * 1.8),
    ] {
        tool.run(words(&format!("{command} --hull-inset 0.1 --out o")));
        assert!((model(&tool, "o/piece-0.hull-0.obj").volume() - volume).abs() < 1e-5);
        tool.fails(words(&format!("{command} --hull-inset nan --out o")), 2, "--hull-inset");
    }
}

#[test]
fn max_hulls_decomposes_for_each_command() {
    let tool = tool();
    let horseshoe = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [2, 1, 0]]);
    tool.write("u.glb", Gltf::of(&horseshoe).glb());
    for (command, volume) in
        [("slice u.glb --plane 0,0,2,1", 2.5), ("fracture u.glb --pieces 1 --seed 0", 5.0)]
    {
        let pieces = summary(&tool, &format!("{command} --max-hulls 6 --out o"))["pieces"].take();
        assert_eq!(pieces[0]["hulls"], 3);
        let hulls = (0..3).map(|hull| model(&tool, &format!("o/piece-0.hull-{hull}.obj")).volume());
        assert!((hulls.sum::<f64>() - volume).abs() < 1e-5);
    }
    tool.run(words("colliders u.glb --max-hulls 6 --out u.obj"));
    let hulls = model(&tool, "u.obj");
    assert!(hulls.triangles.len() == 36 && (hulls.volume() - 5.0).abs() < 1e-5);
}

#[test]
fn baked_pieces_are_read_back_with_their_hulls_and_cut_again() {
    let tool = tool();
    tool.run(words("slice cube.obj --plane 1,0,0,0.5 --hulls --format kerf --out baked"));
    let whole = summary(&tool, "inspect baked/piece-1.kerf");
    assert!(whole["closed"] == true && (whole["volume"].as_f64().unwrap() - 6.0).abs() < 1e-5);
    tool.run(words("slice baked/piece-1.kerf --plane 0,1,0,0 --out o"));
    for name in ["o/piece-0.glb", "o/piece-0.hull-0.obj"] {
        assert!((model(&tool, name).volume() - 3.0).abs() < 1e-5);
    }
    let bytes = std::fs::read(tool.path("baked/piece-0.kerf")).unwrap();
    tool.write("short.kerf", &bytes[..bytes.len() - 8]);
    tool.fails(words("inspect short.kerf"), 1, "cut short");
}
