//! Kerf's halves against Manifold's. Area catches cap triangles that overlap; volume does not.

#![cfg(feature = "slice")]

#[allow(dead_code, reason = "the races use the rest")]
#[path = "../src/solids.rs"]
mod solids;

use kerf_testkit::assets::load;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::torus;
use kerf_testkit::slice::{cap_area, pieces, through};
use manifold_rust::linalg::Vec3;
use solids::manifold_of;

#[test]
fn volumes_and_cap_areas_agree_with_manifold() {
    let names = [
        "spot.obj",
        "blub.obj",
        "wingnut.obj",
        "elephant.obj",
        "cheese.obj",
        "knot1.obj",
        "spot_hollow.obj",
        "Fox.glb",
    ];
    let assets =
        names.into_iter().filter_map(|name| Some((name, load(&format!("meshes/{name}"))?)));
    for (name, model) in assets.chain([("torus", torus(48, 24))]) {
        let (solid, (min, max), mut random) = (manifold_of(&model), model.bounds(), Random(1));
        let (volume, area) = (solid.volume(), solid.surface_area());
        assert!((volume / model.volume() - 1.0).abs() < 1e-6, "Manifold does not take {name}");
        let mut compared = 0;
        while compared < 20 {
            let (point, normal) = (random.point(min, max), random.direction());
            let [ours_front, ours_back] = &pieces(&model, &through(point, normal))[..] else {
                continue;
            };
            let unit = normal.as_dvec3().normalize();
            let (front, back) =
                solid.split_by_plane(Vec3::new(unit.x, unit.y, unit.z), unit.dot(point.as_dvec3()));
            let cap = (front.surface_area() + back.surface_area() - area) / 2.0;
            for (ours, theirs) in [(ours_front, front), (ours_back, back)] {
                assert!(
                    (ours.volume() - theirs.volume()).abs() < 1e-5 * volume,
                    "{name} at {point} by {normal}"
                );
                assert!(
                    (cap_area(ours) - cap).abs() < 1e-5 * cap + 1e-7 * area,
                    "{name} at {point} by {normal}"
                );
            }
            compared += 1;
        }
    }
}
