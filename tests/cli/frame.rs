//! What all commands share: usage, statuses, careful output and the demo.

use crate::{CUBE, model, share, summary, tool, words};

#[test]
fn bad_usage_is_status_2() {
    let tool = tool();
    for (line, message) in [
        ("", "a command is needed"),
        ("chop cube.obj", "no command \"chop\""),
        ("inspect", "the file to read is missing"),
        ("inspect cube.obj cube.obj", "unexpected argument"),
        ("inspect cube.obj --hulls", "--hulls"),
        ("inspect cube.obj --json=yes", "--json"),
        ("inspect cube.obj --png", "--png needs a value"),
        ("inspect cube.obj --png --json", "--png needs a value"),
        ("inspect cube.obj --simd mmx", "--simd takes scalar or"),
        ("slice cube.obj --out o", "--plane NX,NY,NZ,D is required"),
        ("slice cube.obj --blade 0,0,0,1,0,0 --out o", "twice or more"),
        ("slice cube.obj --plane 0,1,0,0 --time 1 --out o", "--animation NAME is required"),
        ("slice gone.obj --plane 0,1,0,0", "--out DIR is required"),
        ("slice cube.obj --plane 0,1,0 --out o", "4 finite numbers"),
        ("slice cube.obj --plane 0,1,0,nan --out o", "4 finite numbers"),
        ("slice cube.obj --plane 0,1,0,0 --out o --out p", "--out is given twice"),
        ("slice cube.obj --plane 0,1,0,0 --out o --format fbx", "glb or obj"),
        ("slice cube.obj --plane 0,1,0,0 --out o --hull-triangles 1.5", "a whole number"),
        ("slice cube.obj --plane 0,1,0,0 --out o --max-hulls 0", "a whole number in its range"),
    ] {
        tool.fails(words(line), 2, message);
    }
}

#[test]
fn bad_input_is_status_1() {
    let tool = tool();
    tool.run(words("slice cube.obj --plane 0,1,0,0 --out o"));
    let glb = std::fs::read(tool.path("o/piece-0.glb")).unwrap();
    tool.write("short.glb", &glb[..glb.len() / 2]);
    tool.write("short.obj", format!("mtllib gone.mtl\n{}", &CUBE[..CUBE.len() - 5]));
    tool.write("empty.obj", "");
    tool.write("cube.stl", "solid");
    for (line, message) in [
        ("inspect gone.obj", "gone.obj: it cannot be read"),
        ("inspect o", "not a regular file"),
        ("inspect empty.obj", "it is empty"),
        ("inspect cube.stl", "does not read \".stl\" files"),
        ("inspect short.glb --json", "short.glb: it is cut short"),
        ("slice short.obj --plane 0,1,0,0 --out o", "short.obj: line 15"),
        ("slice cube.obj --plane 0,1,0,0 --animation Run --out o", "has no animations"),
        ("slice cube.obj --plane 0,0,0,1 --out o", "normal is zero"),
    ] {
        tool.fails(words(line), 1, message);
    }
}

#[test]
fn help_names_every_command_and_flag() {
    let tool = tool();
    assert!(tool.run(["--help"]).contains("\n  inspect "));
    assert!(tool.run(["slice", "-h"]).contains("--plane NX,NY,NZ,D "));
    assert_eq!(tool.run(["help", "slice"]), tool.run(["slice", "--help"]));
    assert!(tool.run(["--version"]).contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_write_that_fails_late_leaves_everything_as_it_was() {
    let tool = tool();
    tool.write("o/piece-0.glb", "an earlier piece");
    tool.write("o/piece-1.glb/in the way", "");
    tool.write("p/piece-0.obj", CUBE);
    let slice = "slice cube.obj --plane 0,1,0,0";
    for (line, message) in [
        (format!("{slice} --out o"), "piece-1.glb: it cannot be written: it is a folder"),
        (format!("{slice} --out new/deep --png cube.obj/a.png"), "cube.obj is not a folder"),
        (format!("{slice} --out new --png cube.obj"), "it is one of the inputs"),
        (format!("{slice} --out new --png new/piece-0.glb"), "two outputs"),
        ("slice p/piece-0.obj --plane 0,1,0,0 --format obj --out p".into(), "one of the inputs"),
    ] {
        tool.fails(words(&line), 1, message);
    }
}

#[test]
fn a_second_run_replaces_its_files_and_points_out_leftovers() {
    let tool = tool();
    tool.run(words("slice cube.obj --plane 0,1,0,0 --plane 1,0,0,0 --out o"));
    let output = tool.output(words("slice cube.obj --plane 0,1,0,0.5 --out o"));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("earlier pieces, such as piece-2.glb")
    );
    assert_eq!(model(&tool, "o/piece-0.glb").volume(), 2.0);
    assert_eq!(tool.path("o").read_dir().unwrap().count(), 4);
}

#[test]
fn the_demo_writes_models_pictures_and_timings() {
    let tool = tool();
    let report = summary(&tool, "demo");
    assert_eq!(report["hash"].as_str().unwrap(), report["expected_hash"]);
    let timings = report["timings"].as_array().unwrap();
    assert!(timings.iter().any(|row| row["feature"] == "slice"));
    assert!(timings.iter().all(|row| row["microseconds"].as_f64().unwrap() >= 0.0));
    assert!(share(&tool, "kerf-demo/slice.png", crate::is_red) > 0.01);

    let files = tool.contents().into_keys().map(|path| path.to_string_lossy().replace('\\', "/"));
    let models: Vec<_> = files.filter(|name| name.ends_with(".glb")).collect();
    let pieces = models.iter().filter(|name| name.starts_with("kerf-demo/slice/piece-"));
    let volume: f64 = pieces.map(|name| model(&tool, name).volume()).sum();
    assert!((volume / model(&tool, "kerf-demo/slice/whole.glb").volume() - 1.0).abs() < 1e-5);
    let paths: Vec<_> = models.iter().map(|name| tool.path(name)).collect();
    for (name, errors) in
        models.iter().zip(kerf_testkit::gltf::validate(&paths).unwrap_or_default())
    {
        assert_eq!(errors, "", "{name}");
    }
}
