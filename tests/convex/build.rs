//! Hulls from points, planes and meshes.

use crate::{assert_close, clouds};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::host::Host;
use kerf_testkit::hull::*;
use kerf_testkit::random::Random;
use kerf_testkit::shapes;

fn counts(solid: &Solid) -> [usize; 3] {
    [solid.vertices.len(), solid.faces.len(), solid.triangles.len()]
}

fn from_planes(host: &Host, planes: &[KerfPlane]) -> Solid {
    let (plane_count, planes) = (planes.len() as u32, planes.as_ptr());
    Solid::read(create(host, &KerfHullDesc { planes, plane_count, ..Default::default() }))
}

#[test]
fn a_box_has_its_bounds_and_closed_form_mass() {
    let host = Host::default();
    let (min, max) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(2.0, 4.0, 6.0));
    let hull = hull_around(&host, &shapes::cuboid(min, max).positions());
    assert_eq!(hull_info(hull).bounds, KerfBounds { min: min.into(), max: max.into() });
    let mass = hull_mass(hull);
    assert_eq!((mass.volume, mass.area, mass.center), (6.0, 22.0, [1.5, 3.0, 4.5]));
    for (found, expected) in mass.inertia.iter().zip([6.5, 0., 0., 0., 5.0, 0., 0., 0., 2.5]) {
        assert!((found - expected).abs() < 1e-12);
    }
    assert!(host.info().live_bytes > 8 * 12);
}

#[test]
fn polygons_and_triangles_turn_as_the_winding_says() {
    let host = Host::default();
    let hull = hull_around(&host, &clouds::prism(7));
    for (winding, sign) in [(KERF_WINDING_STANDARD, 1.0), (KERF_WINDING_REVERSED, -1.0)] {
        let solid = Solid::read_wound(hull, winding);
        assert_close(solid.volume(), sign * hull_mass(hull).volume, 1e-12);
        for face in &solid.faces {
            for corners in solid.corners_of(face).windows(3) {
                let [a, b, c] = [0, 1, 2].map(|at| solid.vertices[corners[at] as usize].as_dvec3());
                assert!(sign * (b - a).cross(c - b).dot(face.plane.normal.into()) > 0.0);
            }
        }
    }
}

#[test]
fn a_lattice_with_duplicates_is_a_cube_at_any_size_and_turn() {
    let (host, mut random) = (Host::default(), Random(1));
    let lattice = clouds::lattice(9).repeat(2);
    for round in 0..90 {
        let size = [1e-5, 1.0, 1e5][round % 3];
        let points =
            if round < 3 { lattice.clone() } else { clouds::turned(&lattice, &mut random) };
        let points: Vec<_> = points.iter().map(|&point| point * size).collect();
        let solid = Solid::read(hull_around(&host, &points));
        assert_eq!(counts(&solid), [8, 6, 12], "round {round}");
        assert_close(solid.volume(), f64::from(size).powi(3), 1e-5);
    }
}

#[test]
fn a_cube_far_from_the_origin_keeps_its_shape() {
    let host = Host::default();
    let points: Vec<_> = clouds::lattice(5).iter().map(|&point| point + 1e5).collect();
    let solid = Solid::read(hull_around(&host, &points));
    assert_eq!((counts(&solid), solid.volume()), ([8, 6, 12], 1.0));
}

#[test]
fn a_turned_prism_has_two_round_faces() {
    let (host, mut random) = (Host::default(), Random(2));
    for sides in [3, 16, 100, 500] {
        let solid =
            Solid::read(hull_around(&host, &clouds::turned(&clouds::prism(sides), &mut random)));
        assert_eq!(counts(&solid)[..2], [2 * sides as usize, sides as usize + 2]);
        let sides = f64::from(sides);
        assert_close(solid.volume(), sides * (std::f64::consts::TAU / sides).sin(), 1e-5);
    }
}

#[test]
fn awkward_clouds_are_enclosed_by_some_of_their_own_points() {
    let (host, mut random) = (Host::default(), Random(3));
    for round in 0..1500 {
        let points = clouds::awkward(&mut random);
        let solid = Solid::read(hull_around(&host, &points));
        solid.assert_convex(2.5 * solid.rounding());
        assert!(solid.overshoot(&points) <= 4.0 * solid.rounding(), "round {round}");
        assert!(solid.vertices.iter().all(|vertex| points.contains(vertex)));
    }
}

#[test]
fn a_plate_a_few_roundings_thick_keeps_its_rim() {
    let (host, mut random) = (Host::default(), Random(4));
    let squashed = |point: &Vec3| *point * Vec3::new(1.0, 1.0, 2e-6);
    let points: Vec<_> = clouds::on_sphere(500, &mut random).iter().map(squashed).collect();
    let solid = Solid::read(hull_around(&host, &points));
    for step in 0..100 {
        let direction = shapes::on_circle(step, 100).extend(0.0);
        let reach = |points: &[Vec3]| points.iter().map(|p| p.dot(direction)).fold(0.0, f32::max);
        assert!(reach(&points) - reach(&solid.vertices) < 1e-6);
    }
}

#[test]
fn large_degenerate_clouds_are_built() {
    let (host, mut random) = (Host::default(), Random(5));
    let lattice = clouds::turned(&clouds::lattice(50), &mut random);
    assert_eq!(counts(&Solid::read(hull_around(&host, &lattice))), [8, 6, 12]);
    let drum = hull_around(&host, &clouds::turned(&clouds::prism(20_000), &mut random));
    assert_close(hull_mass(drum).volume, std::f64::consts::TAU, 1e-5);
    let sphere = shapes::icosphere(5);
    let ball = hull_around(&host, &sphere.positions());
    assert_eq!(hull_info(ball).vertex_count as usize, sphere.vertices.len());
    assert_close(hull_mass(ball).volume, sphere.volume(), 1e-9);
}

#[test]
fn a_mesh_hull_leaves_out_unused_vertices() {
    let host = Host::default();
    let mut model = shapes::cube().with(&shapes::cuboid(Vec3::splat(5.0), Vec3::splat(6.0)));
    model.triangles.truncate(12);
    let hull = create(&host, &KerfHullDesc { mesh: model.upload(&host), ..Default::default() });
    assert_eq!(hull_mass(hull).volume, 1.0);
}

#[test]
fn flat_points_are_thickened_on_request() {
    let (host, mut random) = (Host::default(), Random(6));
    let square = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(1.0, 1.0, 0.0)];
    let thin = |points: &[Vec3]| {
        Solid::read(create(&host, &KerfHullDesc { thicken_flat: 1, ..points_desc(points) }))
    };
    assert_close(thin(&square).volume(), 1e-3 * 2f64.sqrt(), 1e-5);
    for round in 0..400 {
        let points = clouds::turned(&square[..1 + round % 4], &mut random);
        let offset = random.direction() * [0.0, 1.0, 1e4][round % 3];
        let points: Vec<_> = points.iter().map(|&point| point + offset).collect();
        let solid = thin(&points);
        solid.assert_convex(2.5 * solid.rounding());
        assert!(solid.overshoot(&points) <= 2.0 * solid.rounding());
    }
}

#[test]
fn planes_that_repeat_or_lie_clear_give_an_exact_box() {
    let host = Host::default();
    for size in [1e-5f32, 1.0, 1e5] {
        let plane = |normal: DVec3, distance| KerfPlane { normal: normal.into(), distance };
        let sides =
            DVec3::AXES.map(|axis| [plane(2.0 * axis, (2.0 * size).into()), plane(-axis, 0.0)]);
        let mut planes = sides.as_flattened().repeat(2);
        planes.extend([plane(DVec3::ONE, 1e20), plane(DVec3::ONE, 3.0 * f64::from(size))]);
        let solid = from_planes(&host, &planes);
        assert_eq!(counts(&solid), [8, 6, 12]);
        let corners = shapes::cuboid(Vec3::ZERO, Vec3::splat(size)).positions();
        assert!(corners.iter().all(|corner| solid.vertices.contains(corner)), "{solid:?}");
    }
}

#[test]
fn thousands_of_copies_of_a_plane_cost_no_more_than_one() {
    let host = Host::default();
    let wall = |step: u32| {
        let (y, x) = (f64::from(step) * std::f64::consts::TAU / 256.0).sin_cos();
        KerfPlane { normal: [x, y, 0.0], distance: 1.0 }
    };
    let lids = [1.0, -1.0].map(|z| KerfPlane { normal: [0.0, 0.0, z], distance: 1.0 });
    let [once, often] = [1, 1900].map(|copies| {
        let planes: Vec<_> = (0..256).map(wall).chain(lids.repeat(copies)).collect();
        measure(|| from_planes(&host, &planes))
    });
    assert_eq!((counts(&often.0), &often.0.vertices), ([512, 258, 1020], &once.0.vertices));
    assert!(often.1.peak < once.1.peak + (1 << 20), "{:?}", often.1);
}

#[test]
fn a_hull_is_rebuilt_from_its_own_planes() {
    let (host, mut random) = (Host::default(), Random(7));
    for _ in 0..200 {
        let solid = Solid::read(hull_around(&host, &clouds::awkward(&mut random)));
        let planes: Vec<_> = solid.faces.iter().map(|face| face.plane).collect();
        let rebuilt = from_planes(&host, &planes);
        rebuilt.assert_convex(2.5 * solid.rounding());
        let allowed = 4.0 * solid.rounding() * solid.model().area();
        assert!((rebuilt.volume() - solid.volume()).abs() <= allowed);
    }
}
