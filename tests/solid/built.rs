//! Things that are built of boxes and prisms, with whole faces left out.

use crate::*;
use kerf::glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use kerf_testkit::character::{Character, pose_desc};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, cuboid, icosphere, lathe};
use kerf_testkit::slice::pieces;

/// A box without the faces that look along `gone`.
fn without(mut model: Model, gone: &[Vec3]) -> Model {
    let whole = model.clone();
    model.triangles.retain(|&triangle| {
        let [a, b, c] = whole.corners(triangle);
        let normal = (b - a).cross(c - a).normalize_or_zero().as_vec3();
        gone.iter().all(|way| way.dot(normal) < 0.999)
    });
    model
}

/// Each triangle with corners of its own, which are each a little out of place.
fn shredded(model: &Model, random: &mut Random) -> Model {
    let corners = model.triangles.iter().flat_map(|&it| model.corners(it));
    let points: Vec<_> = corners.map(|at| at.as_vec3() + random.direction() * 1e-5).collect();
    Model::new(
        points,
        (0..model.triangles.len() as u32).map(|at| [0, 1, 2].map(|it| 3 * at + it)).collect(),
    )
}

#[test]
fn they_weigh_what_they_would_with_all_their_faces_however_they_are_turned() {
    let block = |size: [f32; 3]| cuboid(Vec3::ZERO, size.into());
    let (back, bottom, mut random) = (Vec3::NEG_Z, Vec3::NEG_Y, Random(1));
    let ramp = block([1.0, 1.0, 2.0]).mapped(|at| if at.z > 0.0 { at.with_y(0.0) } else { at });
    let ring = lathe(&[vec2(2.0, 0.0), vec2(3.0, 0.0), vec2(3.0, 5.0), vec2(2.0, 5.0)], 4);
    let row = block([1.0; 3]).with(&block([1.0; 3]).mapped(|at| at + Vec3::X));
    let cases = [
        ("a cabinet", without(block([2.0, 1.0, 1.0]), &[back, bottom]), 2.0),
        ("a wall", without(block([4.0, 3.0, 0.3]), &[back, bottom]), 3.6),
        ("a ramp", without(ramp, &[back, bottom]), 1.0),
        ("a pilaster", without(block([0.6, 3.0, 0.3]), &[back, bottom, Vec3::Y]), 0.54),
        ("a ring wall", without(ring, &[bottom, Vec3::Y]), 50.0),
        ("cracked boxes in a row", shredded(&without(row, &[bottom]), &mut random), 2.0),
        ("a box that is inside out", without(block([4.0, 3.0, 4.0]), &[bottom]).inside_out(), 48.0),
    ];
    let host = Host::default();
    assert_all(cases.iter().cycle().take(12 * cases.len()).map(|(name, model, volume)| {
        let turn = Quat::from_axis_angle(random.direction(), random.between(0.0, 3.0));
        let found = mesh_mass(model.clone().mapped(|at| turn * at).upload(&host)).volume;
        (name.to_string(), near("the volume", found, *volume, *volume))
    }));
}

#[test]
fn a_cape_with_flat_hems_is_a_sheet_however_coarse() {
    let plain = [[0.0, 0.0], [0.5, 0.0], [0.3, 1.4], [0.0, 1.4]].map(Vec2::from);
    let with_shoulders =
        [[0.0, 0.0], [1.0, 0.0], [0.6, 2.0], [0.2, 2.3], [0.0, 2.3]].map(Vec2::from);
    for (profile, steps) in
        [(&plain[..], 6), (&plain, 32), (&with_shoulders, 12), (&with_shoulders, 32)]
    {
        let cone = lathe(profile, steps);
        let mut cape = without(cone.clone(), &[Vec3::Y, Vec3::NEG_Y]);
        cape.triangles.retain(|&it| cone.corners(it).iter().all(|at| at.z > -1e-6));
        let halves = pieces(&cape, &Plane::new(Vec3::Y * 0.7, Vec3::Y).desc());
        assert_eq!(halves.iter().map(cap_area).collect::<Vec<_>>(), [0.0; 2], "{steps} steps");
    }
}

#[test]
fn a_model_in_an_outline_is_no_cavity() {
    let outlined = cube().with(&cube().mapped(|at| at * 1.25).inside_out());
    for half in pieces(&outlined, &Plane::new(Vec3::ZERO, Vec3::Y).desc()) {
        assert!(half.is_closed());
        assert_eq!(cap_area(&half), 1.0 + 1.25 * 1.25);
    }
}

#[test]
fn a_pose_that_mirrors_keeps_the_caps_of_a_cracked_mesh() {
    let (host, model) = (Host::default(), shredded(&icosphere(2), &mut Random(2)));
    let (count, plane) = (model.vertices.len(), Plane::new(Vec3::Y * 0.3, Vec3::Y).desc());
    let (joints, weights) = (vec![[0.0; 4]; count], vec![[1.0, 0.0, 0.0, 0.0]; count]);
    let mesh = Character { model, joints, weights, morph: Vec::new() }.upload(&host);
    let mirror = [Mat4::from_scale(vec3(-1.0, 1.0, 1.0))];
    let cut = Cut::of(mesh, &KerfSliceDesc { pose: &pose_desc(&mirror, &[]), ..plane });
    let sound = cap_area(&pieces(&icosphere(2), &plane)[0]);
    near("the cap", cap_area(&cut.models()[0]), sound, sound).unwrap();
}

#[test]
fn the_halves_of_a_closed_mesh_weigh_the_same_without_caps() {
    let (host, desc) = (Host::default(), Plane::new(Vec3::Y * 0.3, vec3(0.2, 1.0, 0.1)).desc());
    let [capped, bare] = [KERF_CAP_MODE_MATERIAL, KERF_CAP_MODE_NONE].map(|cap_mode| {
        volumes(&Cut::of(icosphere(2).upload(&host), &KerfSliceDesc { cap_mode, ..desc }))
    });
    assert!(capped.iter().zip(bare).all(|(capped, bare)| (capped - bare).abs() < 1e-9));
}
