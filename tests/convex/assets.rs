//! Hulls of real models.

use crate::assert_close;
use crate::split::hard_cut;
use kerf::ffi::*;
use kerf_testkit::assets::load;
use kerf_testkit::host::Host;
use kerf_testkit::hull::*;
use kerf_testkit::random::Random;

/// Each model, and the volume of its hull by Qhull.
const MODELS: [(&str, f64); 18] = [
    ("cloth/cipc_dress.obj", 0.03891683),
    ("cloth/cipc_mannequin.obj", 0.2010685),
    ("cloth/makehuman_body.obj", 0.3220764),
    ("cloth/makehuman_skirt.obj", 0.0878233),
    ("cloth/makehuman_tights.obj", 0.2338378),
    ("cloth/mannequiny.glb", 0.4325148),
    ("meshes/Fox.glb", 152368.1),
    ("meshes/blub.obj", 2.365011),
    ("meshes/cakeBirthday.glb", 0.09849853),
    ("meshes/cheese.obj", 0.0009940105),
    ("meshes/elephant.obj", 0.1298658),
    ("meshes/knot1.obj", 0.254128),
    ("meshes/plane_holes.obj", 205.8109),
    ("meshes/spot.obj", 1.269501),
    ("meshes/spot_hollow.obj", 1.269501),
    ("meshes/wingnut.obj", 40.15121),
    ("scenes/zdm2.glb", 135593.8),
    ("scenes/town/town_model.gltf", 31354240.0),
];

#[test]
fn real_models_are_enclosed_capped_and_split() {
    let (host, mut random) = (Host::default(), Random(30));
    for (name, volume) in MODELS {
        let Some(model) = load(name) else { return };
        let points = model.positions();
        let desc = KerfHullDesc { mesh: model.upload(&host), ..Default::default() };
        let hull = create(&host, &desc);
        let exact = Solid::read(hull);
        let rounding = exact.rounding();
        exact.assert_convex(2.5 * rounding);
        assert!(exact.overshoot(&points) <= 4.0 * rounding, "{name}");
        assert_close(exact.volume(), volume, 1e-5);

        let caps = KerfHullCaps { max_triangles: 255, ..Default::default() };
        let capped = Solid::read(create(&host, &KerfHullDesc { caps, ..desc }));
        capped.assert_convex(6.0 * rounding);
        assert!(capped.triangles.len() <= 255 && capped.overshoot(&points) <= 4.0 * rounding);
        assert!(capped.volume() < 1.08 * volume, "{name}: {}", capped.volume() / volume);

        for _ in 0..30 {
            let (halves, _) = split(hull, &hard_cut(&exact, &mut random));
            let halves: Vec<_> = halves.into_iter().flatten().map(Solid::read).collect();
            halves.iter().for_each(|half| half.assert_convex(6.0 * rounding));
            assert_close(halves.iter().map(Solid::volume).sum(), volume, 1e-5);
        }
    }
}
