//! `drape`.

use crate::{model, share, summary, tool, words};
use kerf::glam::Vec3;
use kerf_testkit::assets::asset;
use kerf_testkit::cloth::race_sheet;
use kerf_testkit::gltf::Value;
use kerf_testkit::model::Model;
use kerf_testkit::tool::Tool;

fn write_obj(tool: &Tool, name: &str, model: &Model) {
    let vertices =
        model.positions().into_iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
    let faces =
        model.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    tool.write(name, vertices.chain(faces).collect::<String>());
}

fn number(summary: &Value, name: &str) -> f64 {
    summary[name].as_f64().unwrap()
}

#[test]
fn a_sheet_comes_to_rest_over_the_edge_of_a_body() {
    let (tool, sheet) = (tool(), race_sheet(16).mapped(|at| at + Vec3::new(0.2, 1.05, -0.5)));
    write_obj(&tool, "sheet.obj", &sheet);
    let line = "drape sheet.obj --body cube.obj --seconds 4 --out out --png out.png --write-frames";
    let summary = summary(&tool, line);
    let draped = model(&tool, "out/cloth.glb");
    assert_eq!(draped.triangles, sheet.triangles);
    assert!(draped.positions().iter().all(|at| at.abs().max_element() > 1.002));
    let (low, high) = draped.bounds();
    assert!((0.75..0.9).contains(&low.y) && high.y < 1.06, "{low} {high}");
    assert!(
        number(&summary, "max_speed") < 1e-3 && number(&summary, "inside_particle_count") == 0.0
    );
    assert!(share(&tool, "out.png", |[red, _, blue]| blue > 2 * red) > 0.01);
    assert_eq!(model(&tool, "out/animation.glb").positions(), sheet.positions());
}

#[test]
fn panels_hang_together_only_if_they_are_sewn() {
    let (tool, panel) = (tool(), race_sheet(6).mapped(|at| Vec3::new(at.x, -at.z, 0.0)));
    write_obj(&tool, "two.obj", &panel.clone().with(&panel.mapped(|at| at - Vec3::Y * 1.01)));
    let lowest = |extra: &str| {
        let line = format!(
            "drape two.obj --pin-box -1,-0.1,-1,2,1,1 --floor -5 --seconds 1 --out out {extra}"
        );
        assert_eq!(number(&summary(&tool, &line), "pins"), 6.0);
        model(&tool, "out/cloth.glb").bounds()
    };
    assert!((lowest("--sew 0.02").0.y + 2.0).abs() < 0.02);
    assert!(lowest("").0.y < -3.0);
    assert!(lowest("--sew 0.02 --wind 0,0,8 --material silk").1.z > 1.0);
}

#[test]
fn the_skirt_settles_with_the_defaults() {
    let (Some(skirt), Some(body)) =
        (asset("cloth/makehuman_skirt.obj"), asset("cloth/makehuman_body.obj"))
    else {
        return;
    };
    let tool = tool();
    for (path, name) in [(skirt, "skirt.obj"), (body, "body.obj")] {
        tool.write(name, std::fs::read(path).unwrap());
    }
    let summary = summary(&tool, "drape skirt.obj --body body.obj --seconds 4 --out out");
    assert!(
        number(&summary, "max_speed") < 1e-3 && number(&summary, "max_edge_penetration") == 0.0
    );
    // Its waist starts at 0.184, and slips down to the hips.
    assert!(model(&tool, "out/cloth.glb").bounds().1.y > 0.14);
}

#[test]
fn bad_requests_are_named() {
    let tool = tool();
    tool.fails(words("drape cube.obj --out out"), 2, "seconds");
    tool.fails(words("drape cube.obj --seconds -1 --out out"), 2, "seconds");
    tool.fails(words("drape cube.obj --seconds 0 --floor -1e13 --out o --png o.png"), 2, "--floor");
    tool.fails(words("drape cube.obj --seconds 1 --material tin --out out"), 2, "tin");
    tool.fails(words("drape cube.obj --seconds 1 --body none.obj --out out"), 1, "none.obj");
}
