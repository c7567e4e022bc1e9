//! The judges of the other tests, held to brute force and to shapes with nothing wrong.

use crate::*;
use kerf::glam::Vec3;
use kerf_testkit::messy::{all, bottomless_box, bottomless_ring_wall, open_column};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, torus};
use kerf_testkit::slice::pieces;

#[test]
fn the_winding_number_on_a_plane_is_the_sum_of_the_solid_angles() {
    let mut random = Random(1);
    for Messy { name, model, .. } in all() {
        let (min, max) = model.bounds();
        for _ in 0..50 {
            let point = random.point(min, max);
            let plane = Plane::new(point + Vec3::X, random.direction().with_x(0.0));
            let quick = plane.winding(&model).at(plane.local(point.as_dvec3()).truncate());
            assert!((quick - model.winding_number(point)).abs() < 1e-4, "{name} at {point}");
        }
    }
}

#[test]
fn holes_and_caps_in_the_air_are_both_seen() {
    let (ring, plane) = (torus(24, 12), Plane::new(Vec3::Y * 0.1, Vec3::Y));
    let fault = |model: &Model, cap_mode| {
        let halves = pieces(model, &KerfSliceDesc { cap_mode, ..plane.desc() });
        plane.misjudged(&ring, &halves).map(|sample| sample.winding_number.round())
    };
    assert_eq!(fault(&ring, KERF_CAP_MODE_MATERIAL), None);
    assert_eq!(fault(&ring, KERF_CAP_MODE_NONE), Some(1.0));
    assert_eq!(fault(&ring.clone().with(&cube()), KERF_CAP_MODE_MATERIAL), Some(0.0));
}

#[test]
fn a_cap_is_within_its_own_solid_and_no_other() {
    let half = &pieces(&cube(), &Plane::new(Vec3::ZERO, Vec3::Y).desc())[0];
    assert!(caps::within(&cube(), half).is_ok());
    assert!(caps::within(&torus(24, 12), half).is_err());
    assert!(caps::within(&Model::default(), half).is_err());
}

#[test]
fn sound_twins_pass_what_their_messy_shapes_must() {
    let twins = [bottomless_box(), bottomless_ring_wall(), open_column()];
    let twins = twins.map(|shape| Messy { model: shape.solids.clone(), ..shape });
    assert_all(placements(twins.to_vec(), 5).map(|(shape, seed)| {
        let (host, plane) = (Host::default(), Plane::random(&shape.model, &mut Random(!seed)));
        let (mesh, blade) = (shape.model.upload(&host), blade_along(&host, plane, &shape.model));
        let shards = Cut::fractured(mesh, &twenty_cells(seed));
        let verdict = cut_as_meant(&shape, plane, &Cut::of(mesh, &plane.desc()))
            .and(cut_as_meant(&shape, plane, &Cut::of(mesh, &blade)))
            .and(broken_soundly(&shards, &shape.model, shape.volume(), true));
        (shape.name, verdict)
    }));
}
