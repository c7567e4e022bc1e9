//! `dress`.

use crate::{model, share, summary, tool, words};
use kerf_testkit::assets::asset;
use kerf_testkit::model::Model;
use kerf_testkit::rig::Rig;
use kerf_testkit::wardrobe::Garment;

fn obj(model: &Model) -> String {
    let points = model.positions().into_iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
    points
        .chain(model.triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1)))
        .collect()
}

#[test]
fn the_last_frame_is_written_in_the_characters_space_and_the_inputs_order() {
    let (tool, skirt) = (tool(), Garment::skirt().model);
    tool.write("skirt.obj", obj(&skirt));
    tool.fails(
        words("dress cube.obj --garment skirt.obj --animation Run --seconds 1 --out o"),
        1,
        "no skin",
    );
    tool.fails(words("dress cube.obj --garment skirt.obj --seconds 1 --out o"), 2, "--animation");
    let Some(path) = asset("cloth/mannequiny.glb") else { return };
    tool.write("man.glb", std::fs::read(&path).unwrap());
    let line = "dress man.glb --garment skirt.obj --animation run --speed 4 --fps 30 --seconds 2.05 --out o";
    tool.fails(words(&format!("{line} --particles 6")), 1, "--particles is 6, but");
    tool.fails(words(&format!("{line} --units-per-meter 100")), 1, "--units-per-meter is 100");
    let report = summary(&tool, &format!("{line} --write-frames --write-garment --png o.png"));
    assert!(report["particles"] == 500 && report["inside_vertex_count"].as_u64().unwrap() < 10);
    assert!(["o/animation.glb", "o/garment.bin", "o.png"].iter().all(|it| tool.path(it).exists()));

    let (rig, cloth, body) =
        (Rig::read(&path), model(&tool, "o/cloth.glb"), model(&tool, "o/body.glb"));
    let run = rig.animation("run");
    let matrices = rig.matrices(&rig.sample(run, 2.05 % rig.animations()[run].1));
    let expected = Model::new(rig.skinned(&matrices), rig.triangles.clone());
    for (&own, &other) in body.triangles.iter().zip(&expected.triangles) {
        assert!(body.corners(own)[0].distance(expected.corners(other)[0]) < 2e-3);
    }
    assert_eq!(cloth.triangles.len(), skirt.triangles.len());
    let waist = matrices[rig.joint("spine_01")].transform_point3(skirt.vertices[0].position);
    assert!(cloth.corners(cloth.triangles[0])[0].as_vec3().distance(waist) < 0.08);
}

#[test]
fn a_two_sided_garment_is_pictured_as_bright_as_its_front() {
    let Some(path) = asset("cloth/mannequiny.glb") else { return };
    let (tool, front) = (tool(), Garment::skirt().model);
    tool.write("man.glb", std::fs::read(&path).unwrap());
    let quads = front.triangles.as_chunks().0.iter();
    let back = quads.flat_map(|&[[a, b, c], [_, _, d]]| [[d, b, a], [d, c, b]]);
    let both = Model::new(front.positions(), back.chain(front.triangles.clone()).collect());
    let [one, two] = [front, both].map(|skirt| {
        tool.write("skirt.obj", obj(&skirt));
        let line =
            "dress man.glb --garment skirt.obj --animation run --seconds 0 --out o --png o.png";
        tool.run(words(line));
        share(&tool, "o.png", |[red, _, blue]| blue > 2 * red && blue > 128)
    });
    assert!(one > 0.0 && (two / one - 1.0).abs() < 0.05, "{one} and {two}");
}
