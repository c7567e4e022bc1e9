//! Hulls within caps on vertices, faces and triangles.

use crate::clouds;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::host::Host;
use kerf_testkit::hull::*;
use kerf_testkit::random::Random;
use kerf_testkit::shapes;

fn unity() -> KerfHullCaps {
    KerfHullCaps { max_triangles: 255, ..Default::default() }
}

fn capped(host: &Host, points: &[Vec3], caps: KerfHullCaps) -> KerfHull {
    create(host, &KerfHullDesc { caps, ..points_desc(points) })
}

#[test]
fn every_cap_is_kept_and_the_points_are_enclosed() {
    let (host, mut random) = (Host::default(), Random(10));
    for round in 0..900 {
        let points = clouds::awkward(&mut random);
        let mut caps = [u32::MAX; 3];
        caps[round % 3] = [4, 5, 6, 7, 8, 12, 20, 64][random.below(8)];
        let [max_vertices, max_faces, max_triangles] = caps;
        let hull = capped(&host, &points, KerfHullCaps { max_vertices, max_faces, max_triangles });
        let solid = Solid::read(hull);
        let counts = [solid.vertices.len(), solid.faces.len(), solid.triangles.len()];
        assert!(counts.iter().zip(caps).all(|(&count, cap)| count <= cap as usize));
        solid.assert_convex(6.0 * solid.rounding());
        assert!(solid.overshoot(&points) <= 4.0 * solid.rounding(), "round {round}");
    }
}

#[test]
fn a_sphere_within_unitys_cap_is_tight_and_its_triangles_hold_every_point() {
    let (host, sphere) = (Host::default(), shapes::icosphere(4));
    let solid = Solid::read(capped(&host, &sphere.positions(), unity()));
    assert!((240..=255).contains(&solid.triangles.len()));
    assert!(solid.volume() < 1.1 * sphere.volume(), "{}", solid.volume() / sphere.volume());
    let model = solid.model();
    assert!(sphere.positions().iter().all(|&point| model.winding_number(point) > 0.99));
}

#[test]
fn a_hull_within_its_caps_is_left_alone() {
    let (host, points) = (Host::default(), clouds::cube_corners());
    let caps = KerfHullCaps { max_vertices: 8, max_faces: 6, max_triangles: 12 };
    assert_eq!(Solid::read(capped(&host, &points, caps)), Solid::read(hull_around(&host, &points)));
}

#[test]
fn a_half_that_outgrows_the_cap_is_enclosed_and_stays_on_its_side() {
    let (host, mut random) = (Host::default(), Random(11));
    let hull = hull_around(&host, &clouds::on_sphere(129, &mut random));
    for _ in 0..20 {
        let normal = random.direction();
        let cut = split_through(0.8 * normal, normal);
        let exact = Solid::read(split(hull, &cut).0[1].unwrap());
        let solid =
            Solid::read(split(hull, &KerfHullSplitDesc { caps: unity(), ..cut }).0[1].unwrap());
        assert!(exact.triangles.len() > 255 && solid.triangles.len() <= 255);
        assert!(solid.overshoot(&exact.vertices) <= 0.0);
        assert!(solid.volume() < 1.1 * exact.volume(), "{}", solid.volume() / exact.volume());
        assert!(solid.vertices.iter().all(|vertex| vertex.dot(normal) < 0.8 + 1e-5));
    }
}
