//! Splitting hulls by planes.

use crate::{assert_close, clouds};
use kerf::ffi::*;
use kerf::glam::{DMat3, DVec3, Vec3};
use kerf_testkit::host::{Host, hash_words, ok, same_on_every_path};
use kerf_testkit::hull::*;
use kerf_testkit::random::Random;
use std::ptr::null_mut;

fn volumes(halves: [Option<KerfHull>; 2]) -> [f64; 2] {
    halves.map(|half| half.map_or(0.0, |half| Solid::read(half).volume()))
}

/// A plane through a vertex, through three, grazing a face, or through the inside.
pub fn hard_cut(solid: &Solid, random: &mut Random) -> KerfHullSplitDesc {
    let [a, b, c] = [(); 3].map(|()| solid.vertices[random.below(solid.vertices.len())]);
    let face = solid.faces[random.below(solid.faces.len())];
    let desc = match random.below(4) {
        0 => split_through(a, random.direction()),
        1 => {
            let normal = (b - a).as_dvec3().cross((c - a).as_dvec3());
            split_through(a, normal.normalize_or(DVec3::X).as_vec3())
        }
        2 => {
            let tilt = random.direction() * [1e-6, 1e-5, 1e-4][random.below(3)];
            let corner = solid.vertices[solid.corners_of(&face)[0] as usize];
            split_through(corner, DVec3::from(face.plane.normal).as_vec3() + tilt)
        }
        _ => split_through((a + b + c) / 3.0, random.direction()),
    };
    KerfHullSplitDesc { min_size: 0.0, ..desc }
}

#[test]
fn a_cube_is_cut_across_along_a_diagonal_and_through_corners() {
    let host = Host::default();
    let cube = hull_around(&host, &clouds::cube_corners());
    let cases = [
        (Vec3::splat(0.25), Vec3::X, [0.25, 0.75], [8, 8]),
        (Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0), [0.5, 0.5], [6, 6]),
        (Vec3::new(0.5, 0.5, -0.5), Vec3::ONE, [1.0 / 6.0, 5.0 / 6.0], [4, 7]),
        (Vec3::ZERO, Vec3::ONE, [0.5, 0.5], [10, 10]),
    ];
    for (point, normal, expected, vertex_counts) in cases {
        let (halves, dropped) = split(cube, &split_through(point, normal));
        assert_eq!(dropped, 0);
        for side in 0..2 {
            let solid = Solid::read(halves[side].unwrap());
            solid.assert_convex(1e-7);
            assert_close(solid.volume(), expected[side], 1e-7);
            assert_eq!(solid.vertices.len(), vertex_counts[side]);
        }
    }
}

#[test]
fn a_plane_that_misses_or_touches_passes_the_hull_whole() {
    let host = Host::default();
    let cube = hull_around(&host, &clouds::cube_corners());
    let corner = Vec3::splat(0.5);
    for (point, normal) in [(Vec3::X, Vec3::X), (corner, Vec3::Y), (corner, Vec3::ONE)] {
        for (side, normal) in [(1, normal), (0, -normal)] {
            let (halves, dropped) = split(cube, &split_through(point, normal));
            assert_eq!((halves[1 - side], dropped), (None, 0));
            assert_ne!(halves[side], Some(cube));
            assert_eq!(Solid::read(halves[side].unwrap()), Solid::read(cube));
        }
    }
}

#[test]
fn small_and_flat_remnants_are_dropped_and_counted() {
    let host = Host::default();
    let cube = hull_around(&host, &clouds::cube_corners());
    let shaving = split_through(Vec3::splat(0.49), Vec3::X);
    assert_eq!(split(cube, &KerfHullSplitDesc { min_size: 0.009, ..shaving }).1, 0);
    let (halves, dropped) = split(cube, &KerfHullSplitDesc { min_size: 0.011, ..shaving });
    assert_eq!((halves[0], dropped), (None, 1));
    assert_close(volumes(halves)[1], 0.99, 1e-6);

    let blade = [Vec3::X, Vec3::Y, Vec3::NEG_Y, Vec3::new(0.0, 0.0, 1e-4)];
    let tip = KerfHullSplitDesc { min_size: 0.0, ..split_through(Vec3::splat(0.999), Vec3::X) };
    let (halves, dropped) = split(hull_around(&host, &blade), &tip);
    assert_eq!((halves.map(|half| half.is_some()), dropped), ([false, true], 1));
}

#[test]
fn hard_cuts_give_convex_halves_that_add_up_and_keep_their_bits() {
    let (host, mut random) = (Host::default(), Random(20));
    for round in 0..1000 {
        let hull = hull_around(&host, &clouds::awkward(&mut random));
        let whole = Solid::read(hull);
        let (rounding, area) = (whole.rounding(), whole.model().area());
        for _ in 0..8 {
            let cut = hard_cut(&whole, &mut random);
            let (halves, _) = split(hull, &cut);
            let total: f64 = volumes(halves).iter().sum();
            assert!((total - whole.volume()).abs() <= 2.0 * rounding * area, "round {round}");
            let normal = DVec3::from(cut.plane.normal);
            for (half, sign) in halves.into_iter().zip([1.0, -1.0]) {
                let Some(half) = half.map(Solid::read) else { continue };
                half.assert_convex(6.0 * rounding);
                let depth = |vertex: &Vec3| {
                    sign * (normal.dot(vertex.as_dvec3()) - cut.plane.distance) / normal.length()
                };
                let is_deep = |vertex: &&Vec3| depth(vertex) > 5.0 * rounding;
                assert!(half.vertices.iter().all(|vertex| depth(vertex) >= -5.0 * rounding));
                assert!(half.vertices.iter().filter(is_deep).all(|at| whole.vertices.contains(at)));
                assert!(
                    half.overshoot(
                        &whole.vertices.iter().filter(is_deep).copied().collect::<Vec<_>>()
                    ) <= 6.0 * rounding
                );
            }
        }
    }
}

#[test]
fn volumes_add_up_down_chains_of_200_cuts() {
    let (host, mut random) = (Host::default(), Random(21));
    for chain in 0..40 {
        let mut hull = hull_around(&host, &clouds::on_sphere(32, &mut random));
        let (whole, mut shed, mut cuts) = (hull_mass(hull).volume, 0.0, 0);
        while cuts < 200 {
            let solid = Solid::read(hull);
            solid.assert_convex(2e-6);
            let normal = random.direction();
            let reach = solid.vertices.iter().map(|vertex| vertex.dot(normal)).fold(0.0, f32::max);
            let paring = split_through(normal * reach * 0.9, normal);
            let cut = if chain % 2 == 0 || cuts % 10 != 0 {
                paring
            } else {
                hard_cut(&solid, &mut random)
            };
            let (halves, _) = split(hull, &cut);
            let [front, back] = volumes(halves);
            assert_close(front + back, solid.volume(), 1e-5);
            hull = halves[usize::from(back > front)].unwrap();
            shed += front.min(back);
            cuts += 1;
        }
        assert_close(shed + hull_mass(hull).volume, whole, 1e-5);
    }
}

#[test]
fn a_world_plane_cuts_a_stretched_and_mirrored_hull() {
    let host = Host::default();
    let cube = hull_around(&host, &clouds::cube_corners());
    let (linear, translation) =
        (DMat3::from_diagonal(DVec3::new(-1.0, 5.0, 1.0)), DVec3::splat(1e6));
    let [x_axis, y_axis, z_axis] = linear.to_cols_array_2d();
    let transform = KerfTransform { x_axis, y_axis, z_axis, translation: translation.into() };
    let cut = split_through(Vec3::new(1e6, 1e6 + 1.0, 1e6), Vec3::new(1.0, 1.0, 0.0));
    let (halves, _) = split(cube, &KerfHullSplitDesc { transform: &transform, ..cut });
    assert_close(volumes(halves)[0], 0.3, 1e-6);
    let heights: Vec<_> = (Solid::read(halves[0].unwrap()).vertices.iter())
        .map(|vertex| (linear * vertex.as_dvec3()).truncate().element_sum() - 1.0)
        .collect();
    assert_eq!(heights.iter().filter(|height| height.abs() < 1e-6).count(), 4);
    assert!(heights.iter().all(|&height| height > -1e-6));
}

#[test]
fn a_set_is_split_in_place_order_and_a_side_can_be_discarded() {
    let host = Host::default();
    let shifted =
        |x: f32| clouds::cube_corners().iter().map(|&at| at + Vec3::X * x).collect::<Vec<_>>();
    let hulls = [-2.0, 0.25, 2.0].map(|x| hull_around(&host, &shifted(x)));
    let (cut, mut front) = (split_through(Vec3::ZERO, Vec3::X), [KerfHull { id: 7 }; 3]);
    ok(unsafe {
        kerf_hull_split(hulls.as_ptr(), 3, &cut, front.as_mut_ptr(), null_mut(), null_mut())
    });
    assert_eq!(front[0], KerfHull::default());
    assert_eq!(volumes([Some(front[1]), Some(front[2])]), [0.75, 1.0]);
    assert_eq!(host.info().live_objects, 5);
    hulls.iter().chain(&front[1..]).for_each(|&hull| ok(kerf_hull_destroy(hull)));
    assert_eq!(host.info().live_bytes, 0);
}

#[test]
fn hulls_have_the_same_bits_everywhere() {
    let hash = same_on_every_path(|| {
        let (host, mut random, mut hash) = (Host::default(), Random(22), 0);
        for round in 0..60 {
            let points = clouds::awkward(&mut random);
            let caps = KerfHullCaps { max_faces: [u32::MAX, 12][round % 2], ..Default::default() };
            let hull = create(&host, &KerfHullDesc { caps, ..points_desc(&points) });
            let (halves, _) = split(hull, &hard_cut(&Solid::read(hull), &mut random));
            for solid in halves.into_iter().flatten().map(Solid::read) {
                let coordinates = solid.vertices.iter().flat_map(|vertex| vertex.to_array());
                let distances = solid.faces.iter().map(|face| face.plane.distance.to_bits() as u32);
                hash = hash_words(hash, coordinates.map(f32::to_bits).chain(distances));
                hash = hash_words(hash, solid.corners);
            }
        }
        hash
    });
    assert_eq!(hash, 11915801209104181823);
}
