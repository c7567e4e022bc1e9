//! Hulls that are inset by a physics engine's margin.

use crate::{assert_close, clouds};
use kerf::ffi::*;
use kerf::glam::{DMat3, DVec3, Vec3, vec3};
use kerf_testkit::fracture::{cells, decompose};
use kerf_testkit::host::{Host, refused};
use kerf_testkit::hull::*;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cube, cuboid};
use kerf_testkit::slice::{Cut, through};
use std::ptr::null_mut;

fn inset_hull(host: &Host, points: &[Vec3], inset: f32) -> KerfHull {
    create(host, &KerfHullDesc { inset, ..points_desc(points) })
}

#[track_caller]
fn assert_box(hull: KerfHull, min: Vec3, max: Vec3) {
    let solid = Solid::read(hull);
    let (low, high) = solid.model().bounds();
    assert!(low.abs_diff_eq(min, 1e-5) && high.abs_diff_eq(max, 1e-5), "{low} to {high}");
    assert_eq!((solid.vertices.len(), solid.faces.len()), (8, 6));
}

#[test]
fn a_turned_box_stays_a_box_even_under_the_tightest_caps() {
    let (host, mut random) = (Host::default(), Random(40));
    for caps in [KerfHullCaps::default(), KerfHullCaps { max_vertices: 8, ..Default::default() }] {
        for _ in 0..20 {
            let points = clouds::turned(&clouds::cube_corners(), &mut random);
            let hull = create(&host, &KerfHullDesc { inset: 0.04, caps, ..points_desc(&points) });
            assert_eq!(hull_info(hull).vertex_count, 8);
            assert_close(hull_mass(hull).volume, 0.92f64.powi(3), 1e-5);
        }
    }
}

#[test]
fn it_is_what_lies_behind_every_moved_face() {
    let (host, mut random) = (Host::default(), Random(41));
    for count in [12, 20, 60, 200] {
        let points = clouds::on_sphere(count, &mut random);
        let moved =
            |face: &KerfHullFace| KerfPlane { distance: face.plane.distance - 0.04, ..face.plane };
        let planes: Vec<_> =
            Solid::read(hull_around(&host, &points)).faces.iter().map(moved).collect();
        let (plane_count, planes) = (planes.len() as u32, planes.as_ptr());
        let expected = create(&host, &KerfHullDesc { planes, plane_count, ..Default::default() });
        let found = inset_hull(&host, &points, 0.04);
        assert_close(hull_mass(found).volume, hull_mass(expected).volume, 1e-5);
        assert!(Solid::read(expected).overshoot(&Solid::read(found).vertices) < 1e-6);
    }
}

#[test]
fn a_thin_plate_keeps_a_sliver_and_draws_its_edges_in_all_the_way() {
    let (host, half) = (Host::default(), vec3(1.0, 0.008, 0.5));
    let hull = inset_hull(&host, &cuboid(-half, half).positions(), 0.04);
    assert_box(hull, -vec3(0.96, 0.0005, 0.46), vec3(0.96, 0.0005, 0.46));
}

#[test]
fn no_inset_leaves_a_hull_flat_or_larger_or_over_its_caps() {
    let (host, mut random) = (Host::default(), Random(42));
    for round in 0..600 {
        let points = clouds::awkward(&mut random);
        let full = Solid::read(hull_around(&host, &points));
        let inset = full.model().diagonal() as f32 * [1e-9, 1e-6, 1e-3, 0.1, 1.0, 1e6][round % 6];
        let max_vertices = [u32::MAX, u32::MAX, 4, 9, 32][round % 5];
        let caps = KerfHullCaps { max_vertices, ..Default::default() };
        let desc = KerfHullDesc { inset: inset.min(1e12), caps, ..points_desc(&points) };
        let solid = Solid::read(create(&host, &desc));
        solid.assert_convex(8.0 * solid.rounding().max(full.rounding()));
        assert!(solid.vertices.len() <= max_vertices as usize, "round {round}");
        if max_vertices == u32::MAX && full.faces.len() < 500 {
            assert!(full.overshoot(&solid.vertices) <= 8.0 * full.rounding(), "round {round}");
        }
    }
}

#[test]
fn splitting_again_and_again_shrinks_nothing_twice() {
    let host = Host::default();
    let mut hull = hull_around(&host, &clouds::cube_corners());
    for height in [0.4, 0.3, 0.9, 0.2, 0.1] {
        let cut = KerfHullSplitDesc { inset: 0.02, ..split_through(Vec3::Y * height, Vec3::Y) };
        hull = split(hull, &cut).0[1].unwrap();
    }
    assert_box(hull, Vec3::splat(-0.48), vec3(0.48, 0.08, 0.48));

    let across = split_through(Vec3::ZERO, Vec3::X);
    let wider = split(hull, &KerfHullSplitDesc { inset: 0.05, ..across }).0[0].unwrap();
    assert_box(wider, vec3(0.05, -0.45, -0.45), vec3(0.45, 0.05, 0.45));
    let as_it_is = split(hull, &across).0[0].unwrap();
    assert_box(as_it_is, vec3(0.0, -0.48, -0.48), vec3(0.48, 0.08, 0.48));
}

#[test]
fn slicing_a_piece_again_shrinks_nothing_twice() {
    for islands in [KERF_ISLANDS_NONE, KERF_ISLANDS_TOUCHING] {
        let host = Host::default();
        let mut mesh = blocks(&[[0, 0, 0], [2, 0, 0]]).upload(&host);
        let mut hulls = decompose(mesh, &KerfDecomposeDesc { inset: 0.04, ..Default::default() }).0;
        for height in [0.9, 0.8, 0.7] {
            let desc = KerfSliceDesc {
                hulls: hulls.as_ptr(),
                hull_count: hulls.len() as u32,
                hull_inset: 0.04,
                keep: KERF_SIDE_BACK,
                islands,
                ..through(Vec3::Y * height, Vec3::Y)
            };
            let cut = Cut::of(mesh, &desc);
            (mesh, hulls) = (cut.mesh(0), cut.hulls(0));
        }
        assert_eq!(hulls.len(), if islands == KERF_ISLANDS_NONE { 2 } else { 1 });
        for hull in hulls {
            let corner = Vec3::X * (hull_mass(hull).center[0] as f32).floor();
            assert_box(hull, corner + 0.04, corner + vec3(0.96, 0.66, 0.96));
        }
    }
}

#[test]
fn with_a_transform_it_is_a_distance_in_the_world() {
    let host = Host::default();
    let linear = DMat3::from_rotation_y(0.7) * DMat3::from_diagonal(DVec3::new(-2.0, 4.0, 1.0));
    let [x_axis, y_axis, z_axis] = linear.to_cols_array_2d();
    let transform = KerfTransform { x_axis, y_axis, z_axis, translation: [9.0, 0.0, 0.0] };
    let (mesh, hull) = (cube().upload(&host), hull_around(&host, &clouds::cube_corners()));
    let (min, max) = (-vec3(0.48, 0.49, 0.46), vec3(0.48, -0.01, 0.46));

    let cut = split_through(Vec3::ZERO, Vec3::Y);
    let desc = KerfHullSplitDesc { inset: 0.04, transform: &transform, ..cut };
    assert_box(split(hull, &desc).0[1].unwrap(), min, max);
    let slice = KerfSliceDesc {
        hulls: &hull,
        hull_count: 1,
        hull_inset: 0.04,
        transform: &transform,
        ..through(Vec3::ZERO, Vec3::Y)
    };
    assert_box(Cut::of(mesh, &slice).hulls(1)[0], min, max);
    let desc = KerfFractureDesc { max_hulls: 1, slice: &slice, ..cells(1, 0) };
    assert_box(Cut::fractured(mesh, &desc).hulls(0)[0], min, -min);
}

#[test]
fn a_bad_inset_is_refused_everywhere() {
    let (host, points) = (Host::default(), clouds::cube_corners());
    let (mesh, hull) = (cube().upload(&host), hull_around(&host, &points));
    for inset in [-0.01, f32::NAN, f32::INFINITY, 1e13] {
        let (mut made, mut cut, mut count) = ([KerfHull::default(); 16], KerfCut::default(), 0);
        let to = made.as_mut_ptr();
        let halving = KerfHullSplitDesc { inset, ..split_through(Vec3::ZERO, Vec3::Y) };
        let slice = KerfSliceDesc { hull_inset: inset, ..through(Vec3::ZERO, Vec3::Y) };
        let fracture = KerfFractureDesc { slice: &slice, ..cells(2, 0) };
        let parts = KerfDecomposeDesc { inset, ..Default::default() };
        let check = |status| refused(status, KERF_STATUS_INVALID_ARGUMENT, "inset is");
        unsafe {
            check(kerf_hull_create(
                host.context,
                &KerfHullDesc { inset, ..points_desc(&points) },
                to,
            ));
            check(kerf_hull_split(&hull, 1, &halving, to, null_mut(), null_mut()));
            check(kerf_mesh_decompose(mesh, &parts, to, 16, &mut count, null_mut()));
            check(kerf_mesh_slice(mesh, &slice, &mut cut));
            check(kerf_mesh_fracture(mesh, &fracture, &mut cut));
        }
        assert_eq!((made[0].id, cut.id, host.info().live_objects), (0, 0, 2));
    }
}
