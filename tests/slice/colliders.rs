//! One call cuts a mesh and its hulls together.

use crate::assert_near;
use crate::cases::slab;
use kerf::ffi::*;
use kerf::glam::{Vec3, vec3};
use kerf_testkit::assets::load;
use kerf_testkit::host::Host;
use kerf_testkit::hull::{Solid, create, hull_around, points_desc};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, cuboid, icosphere, torus};
use kerf_testkit::slice::{Cut, through};

/// Each piece with its colliders.
fn bodies(model: &Model, colliders: &[Model], desc: KerfSliceDesc) -> Vec<(Model, Vec<Solid>)> {
    let host = Host::default();
    let hulls: Vec<_> =
        colliders.iter().map(|shape| hull_around(&host, &shape.positions())).collect();
    let cut = Cut::of(
        model.upload(&host),
        &KerfSliceDesc { hulls: hulls.as_ptr(), hull_count: hulls.len() as u32, ..desc },
    );
    cut.models()
        .into_iter()
        .zip(0..)
        .map(|(piece, index)| (piece, cut.hulls(index).into_iter().map(Solid::read).collect()))
        .collect()
}

fn volume_of(hulls: &[Solid]) -> f64 {
    hulls.iter().map(Solid::volume).sum()
}

fn horseshoe() -> Model {
    slab(&["#.#", "#.#", "###"])
}

#[test]
fn each_piece_gets_the_hulls_that_belong_to_it() {
    let limbs = [
        (vec3(0.0, 0.0, 0.0), vec3(1.0, 1.0, 2.0)),
        (vec3(2.0, 0.0, 0.0), vec3(3.0, 1.0, 2.0)),
        (vec3(0.0, 0.0, 2.0), vec3(3.0, 1.0, 3.0)),
    ];
    let limbs = limbs.map(|(min, max)| cuboid(min, max));
    for (islands, counts) in [(KERF_ISLANDS_NONE, &[3, 2][..]), (KERF_ISLANDS_TOUCHING, &[3, 1, 1])]
    {
        let bodies = bodies(
            &horseshoe(),
            &limbs,
            KerfSliceDesc { islands, ..through(Vec3::Z * 0.5, Vec3::Z) },
        );
        assert_eq!(bodies.iter().map(|(_, hulls)| hulls.len()).collect::<Vec<_>>(), counts);
        bodies.iter().for_each(|(piece, hulls)| assert_near(volume_of(hulls), piece.volume()));
    }
}

#[test]
fn a_hull_that_spans_islands_is_trimmed_to_each() {
    let desc = KerfSliceDesc {
        islands: KERF_ISLANDS_TOUCHING,
        keep: KERF_SIDE_BACK,
        ..through(Vec3::Z * 1.5, Vec3::Z)
    };
    let prongs = bodies(&horseshoe(), &[horseshoe()], desc);
    assert_eq!(prongs.len(), 2);
    for (prong, hulls) in prongs {
        assert!((volume_of(&hulls) - 1.5).abs() < 0.02);
        assert!(hulls[0].overshoot(&prong.positions()) < 1e-5);
    }
}

#[test]
fn no_piece_is_too_thin_or_too_far_out_for_a_collider() {
    let shaving = bodies(&cube(), &[cube()], through(Vec3::Y * 0.499_998, Vec3::Y));
    let overhang =
        bodies(&cube(), &[cube().mapped(|corner| corner * 0.5)], through(Vec3::Y * 0.4, Vec3::Y));
    let sheet = Model::new([Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]);
    let scrap = bodies(&sheet, &[cube()], through(Vec3::Y * 0.75, Vec3::Y));
    for (piece, hulls) in [&shaving[0], &overhang[0], &scrap[0]] {
        assert!(
            hulls.len() == 1
                && hulls[0].volume() > 0.0
                && hulls[0].overshoot(&piece.positions()) < 1e-5
        );
    }
}

#[test]
fn without_hulls_there_are_none() {
    let halves = bodies(&cube(), &[], through(Vec3::ZERO, Vec3::Y));
    assert_eq!(halves.iter().map(|(_, hulls)| hulls.len()).collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn colliders_enclose_the_pieces_that_a_plane_parts_within_unitys_cap() {
    let (host, mut random, mut counts) = (Host::default(), Random(8), [0; 2]);
    let real = ["meshes/knot1.obj", "meshes/elephant.obj", "meshes/cakeBirthday.glb"].map(load);
    for model in real.into_iter().flatten().chain([icosphere(3), torus(32, 16)]) {
        let (min, max) = model.bounds();
        for _ in 0..12 {
            let hull_caps = KerfHullCaps { max_triangles: 255, ..Default::default() };
            let desc = KerfSliceDesc {
                islands: KERF_ISLANDS_TOUCHING,
                hull_caps,
                ..through(random.point(min, max), random.direction())
            };
            let bodies = bodies(&model, std::slice::from_ref(&model), desc);
            let size = f64::from(min.distance(max));
            let points: Vec<_> = bodies.iter().map(|(piece, _)| piece.positions()).collect();
            let exact = |points: &Vec<Vec3>| {
                Solid::read(create(&host, &KerfHullDesc { thicken_flat: 1, ..points_desc(points) }))
            };
            let exact: Vec<_> = points.iter().map(exact).collect();
            let faces_away = |one: usize, other: usize| {
                exact[one].faces.iter().any(|KerfHullFace { plane, .. }| {
                    let height =
                        |at: &Vec3| at.as_dvec3().dot(plane.normal.into()) - plane.distance;
                    exact[other].vertices.iter().all(|at| height(at) > -1e-5 * size)
                })
            };
            for (own, (_, hulls)) in bodies.iter().enumerate() {
                assert!(hulls.len() == 1 && hulls[0].model().triangles.len() <= 255);
                // Islands that reach into each other's hulls give way instead.
                let is_parted = (0..bodies.len())
                    .all(|other| other == own || faces_away(own, other) || faces_away(other, own));
                assert!(!is_parted || hulls[0].overshoot(&points[own]) < 1e-4 * size);
                counts[usize::from(is_parted)] += 1;
            }
        }
    }
    assert!(counts[1] > counts[0], "{counts:?}");
}
