//! Small inputs that break other slicers, against closed forms.

use crate::{assert_cut, assert_near};
use kerf::ffi::*;
use kerf::glam::{DMat3, DVec3, Mat3, Vec2, Vec3, vec2, vec3};
use kerf_testkit::host::{Host, made};
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{blocks, cube, cuboid, icosphere, lathe, on_circle};
use kerf_testkit::slice::{Cut, cap_area, cap_triangles, pieces, through};

/// Unit blocks one high, where the rows have a `#`.
pub fn slab(rows: &[&str]) -> Model {
    let in_row = |(row, z): (&&str, i32)| {
        row.bytes()
            .zip(0..)
            .filter(|cell| cell.0 == b'#')
            .map(move |(_, x)| [x, 0, z])
            .collect::<Vec<_>>()
    };
    blocks(&rows.iter().zip(0..).flat_map(in_row).collect::<Vec<_>>())
}

fn level(height: f32) -> KerfSliceDesc {
    through(Vec3::Y * height, Vec3::Y)
}

#[test]
fn concave_outlines_holes_and_touching_loops_get_their_own_area() {
    let plans: [&[&str]; 7] = [
        &["#..", "#..", "###"],
        &["#.#", "#.#", "###"],
        &["#####", "#.#.#", "#####"],
        &["#.", ".#"],
        &["##.", "#.#", "###"],
        &["####", "#.##", "##.#", "####"],
        &["#######", "#.....#", "#.###.#", "#.#.#.#", "#.###.#", "#.....#", "#######"],
    ];
    for plan in plans {
        let area = plan.concat().matches('#').count() as f64;
        assert_cut(&slab(plan), &level(0.25), &[(0.75 * area, area), (0.25 * area, area)]);
    }
}

#[test]
fn a_tube_keeps_its_bore() {
    let tube = lathe(&[vec2(0.5, 0.0), vec2(1.0, 0.0), vec2(1.0, 2.0), vec2(0.5, 2.0)], 24);
    let ring = 0.75 * 12.0 * (std::f64::consts::TAU / 24.0).sin();
    assert_cut(&tube, &level(0.5), &[(1.5 * ring, ring), (0.5 * ring, ring)]);
}

#[test]
fn a_ball_in_a_hollow_ball_gets_its_own_cap() {
    let ball = |radius: f32| icosphere(2).mapped(|point| point * radius);
    let half = &pieces(&ball(1.0), &level(0.0))[0];
    let nested = ball(1.0).with(&ball(0.75).inside_out()).with(&ball(0.5));
    let expected =
        (half.volume() * (1.0 - 0.421875 + 0.125), cap_area(half) * (1.0 - 0.5625 + 0.25));
    assert_cut(&nested, &level(0.0), &[expected; 2]);
}

#[test]
fn a_cut_along_a_ring_of_edges_adds_only_caps() {
    let octahedron = lathe(&[Vec2::NEG_Y, Vec2::X, Vec2::Y], 4);
    for normal in Vec3::AXES {
        let halves = assert_cut(&octahedron, &through(Vec3::ZERO, normal), &[(2.0 / 3.0, 2.0); 2]);
        assert!(halves.iter().all(|half| half.triangles.len() == 6));
    }
    let meridian = (0..=8).map(|step| {
        if step % 8 == 0 { vec2(0.0, step as f32 / 4.0 - 1.0) } else { on_circle(step + 12, 16) }
    });
    let sphere = lathe(&meridian.collect::<Vec<_>>(), 16);
    let disc = 8.0 * (std::f64::consts::TAU / 16.0).sin();
    assert_cut(&sphere, &level(0.0), &[(sphere.volume() / 2.0, disc); 2]);
}

#[test]
fn a_cube_is_cut_along_a_diagonal_and_through_corners() {
    assert_cut(&cube(), &through(Vec3::ZERO, vec3(1.0, 1.0, 0.0)), &[(0.5, 2f64.sqrt()); 2]);
    let triangle = 3f64.sqrt() / 2.0;
    assert_cut(
        &cube(),
        &through(vec3(0.5, 0.5, -0.5), Vec3::ONE),
        &[(1.0 / 6.0, triangle), (5.0 / 6.0, triangle)],
    );
    let rhombus = 1.5f64.sqrt();
    assert_cut(&cube(), &through(Vec3::splat(0.5), vec3(1.0, 1.0, -2.0)), &[(0.5, rhombus); 2]);
}

#[test]
fn a_plane_that_misses_or_only_touches_reports_the_side_and_copies_nothing() {
    let host = Host::default();
    let mesh = icosphere(0).with(&cube().mapped(|point| point * 4.0)).upload(&host);
    for (point, normal) in
        [(2.0, Vec3::X), (2.0, vec3(1.0, 1.0, 0.0)), (2.0, Vec3::ONE), (9.0, Vec3::Y)]
    {
        for (sign, side) in [(1.0, KERF_SIDE_BACK), (-1.0, KERF_SIDE_FRONT)] {
            let before = host.info().live_bytes;
            let cut = Cut::of(mesh, &through(Vec3::splat(point), normal * sign));
            assert_eq!((cut.info.side, cut.info.piece_count, cut.info.loop_count), (side, 0, 0));
            assert!(host.info().live_bytes - before < 100);
        }
    }
}

#[test]
fn cutting_again_in_the_same_plane_misses() {
    let host = Host::default();
    let desc = through(vec3(0.1, 0.2, 0.0), vec3(0.3, 0.7, -0.4));
    let cut = Cut::of(icosphere(3).upload(&host), &desc);
    assert_eq!(
        cut.map_meshes(|half| Cut::of(half, &desc).info.side),
        [KERF_SIDE_FRONT, KERF_SIDE_BACK]
    );
}

#[test]
fn a_tread_goes_to_the_solid_that_it_bounds() {
    let stairs = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [1, 1, 0], [0, 2, 0]]);
    let halves = assert_cut(&stairs, &level(1.0), &[(3.0, 2.0); 2]);
    assert_eq!([halves[0].area(), halves[1].area()], [14.0, 14.0]);
    let flipped =
        assert_cut(&stairs, &through(Vec3::Y * 2.0, Vec3::NEG_Y), &[(5.0, 1.0), (1.0, 1.0)]);
    assert_eq!([flipped[0].area(), flipped[1].area()], [20.0, 6.0]);
}

#[test]
fn size_and_distance_from_the_origin_do_not_matter() {
    let (point, normal) = (vec3(0.1, 0.05, 0.0), vec3(0.3, 0.8, 0.5));
    let unit = pieces(&cube(), &through(point, normal));
    for side in [1e-5, 1e5, 1e-10, 1e11] {
        let scale = f64::from(side);
        let expected = [0, 1].map(|half| {
            (unit[half].volume() * scale.powi(3), cap_area(&unit[half]) * scale.powi(2))
        });
        let scaled = assert_cut(
            &cube().mapped(|corner| corner * side),
            &through(point * side, normal),
            &expected,
        );
        assert_eq!(scaled[0].triangles.len(), unit[0].triangles.len());
    }
    let far = Vec3::splat(4096.0);
    assert_cut(
        &cube().mapped(|corner| corner + far),
        &through(far + 0.25, Vec3::Y),
        &[(0.25, 1.0), (0.75, 1.0)],
    );
}

#[test]
fn three_planes_give_eight_cubes() {
    let mut cubes = vec![cube()];
    for normal in Vec3::AXES {
        cubes = cubes.iter().flat_map(|part| pieces(part, &through(Vec3::ZERO, normal))).collect();
    }
    assert_eq!(cubes.len(), 8);
    for part in cubes {
        assert!(part.is_closed());
        assert_eq!((part.volume(), part.area(), part.sections.len()), (0.125, 1.5, 2));
    }
}

#[test]
fn a_world_plane_cuts_stretched_and_mirrored_objects_where_it_lies() {
    let turn = DMat3::from_rotation_z(0.3);
    for linear in
        [DVec3::new(1.0, 5.0, 1.0), DVec3::new(-1.0, 1.0, 1.0), DVec3::new(2.0, -5.0, 0.5)]
            .map(|scale| turn * DMat3::from_diagonal(scale))
    {
        let (normal, translation) =
            (DVec3::new(1.0, 1.0, 0.0).normalize(), DVec3::new(2e6, -7e5, 3.0));
        let [x_axis, y_axis, z_axis] = linear.to_cols_array_2d();
        let transform = KerfTransform { x_axis, y_axis, z_axis, translation: translation.into() };
        let plane = KerfPlane { normal: normal.into(), distance: normal.dot(translation) + 0.1 };
        let halves =
            pieces(&cube(), &KerfSliceDesc { plane, transform: &transform, ..Default::default() });
        assert_near(halves[0].volume() + halves[1].volume(), 1.0);
        for (half, outward) in halves.iter().zip([-normal, normal]) {
            let height = |position: Vec3| normal.dot(linear * position.as_dvec3()) - 0.1;
            assert!(
                half.is_closed()
                    && half
                        .vertices
                        .iter()
                        .all(|vertex| height(vertex.position) * outward.dot(normal) < 1e-6)
            );
            assert!(cap_area(half) > 0.1);
            for triangle in cap_triangles(half) {
                let [a, b, c] = triangle.map(|corner| half.vertices[corner as usize]);
                assert!(height(a.position).abs() < 1e-6);
                assert!(
                    (linear.inverse().transpose() * a.normal.as_dvec3()).normalize().dot(outward)
                        > 0.99999
                );
                assert!(
                    (b.position - a.position).cross(c.position - a.position).dot(a.normal) > 0.0
                );
                let world_length = (linear * (b.position - a.position).as_dvec3()).length();
                assert!((f64::from(a.uv.distance(b.uv)) - world_length).abs() < 1e-5);
            }
        }
    }
}

#[test]
fn overlapping_shells_each_get_their_own_cap() {
    let boxes =
        cuboid(Vec3::ZERO, Vec3::ONE).with(&cuboid(vec3(0.5, 0.0, 0.25), vec3(2.5, 1.0, 0.75)));
    assert_cut(&boxes, &level(0.5), &[(1.0, 2.0); 2]);
    let ring = slab(&["###", "#.#", "###"]);
    let mut random = kerf_testkit::random::Random(3);
    for _ in 0..300 {
        let mut moved = |model: Model| {
            let (turn, shift) = (
                Mat3::from_rotation_y(random.between(0.0, 6.3)),
                random.point(Vec3::ZERO, vec3(2.0, 0.0, 2.0)),
            );
            model.mapped(|point| turn * (point - vec3(1.5, 0.0, 1.5)) + shift)
        };
        let heap = moved(ring.clone())
            .with(&moved(ring.clone()))
            .with(&moved(slab(&["#.#", "#.#", "###"])));
        assert_cut(&heap, &level(0.5), &[(11.5, 23.0); 2]);
    }
}

#[test]
fn doubled_and_inside_out_shells_are_capped_as_they_are() {
    let ring = slab(&["###", "#.#", "###"]);
    assert_cut(&ring.clone().with(&ring), &level(0.5), &[(8.0, 16.0); 2]);
    assert_cut(&ring.clone().inside_out(), &level(0.5), &[(-4.0, 8.0); 2]);
    let stray = slab(&["#.#", "###"]).mapped(|point| point + Vec3::X * 5.0).inside_out();
    assert_cut(&ring.with(&stray), &level(0.5), &[(1.5, 13.0); 2]);
}

#[test]
fn degenerate_triangles_and_unused_vertices_change_nothing() {
    let mut messy = cube().with(&Model::new([Vec3::splat(90.0)], Vec::new()));
    messy.triangles.extend([[0, 0, 0], [0, 7, 7], [1, 2, 1]]);
    let halves = assert_cut(&messy, &level(0.25), &[(0.25, 1.0), (0.75, 1.0)]);
    assert_eq!(halves[0].bounds().1, Vec3::splat(0.5));
    assert!(pieces(&messy, &level(2.0)).is_empty());
}

#[test]
fn both_materials_survive_and_split_normals_leave_the_cap_whole() {
    let mut block = blocks(&[[0, 0, 0]]);
    let section = |first_index, index_count, material| KerfSection {
        first_index,
        index_count,
        material,
        ..Default::default()
    };
    block.sections =
        vec![section(0, 12, 7), section(12, 0, 5), section(12, 6, 8), section(18, 18, 9)];
    let desc = KerfSliceDesc { cap_material: 3, ..level(0.25) };
    let halves = assert_cut(&block, &desc, &[(0.75, 1.0), (0.25, 1.0)]);
    let areas = |half: &Model| {
        (0..5)
            .map(|index| (half.sections[index].material, half.area_of(half.section(index))))
            .collect::<Vec<_>>()
    };
    assert_eq!(areas(&halves[0]), [(7, 1.5), (5, 0.0), (8, 0.0), (9, 2.5), (3, 1.0)]);
    assert_eq!(areas(&halves[1]), [(7, 0.5), (5, 0.0), (8, 1.0), (9, 0.5), (3, 1.0)]);
}

#[test]
fn one_side_can_be_kept() {
    let both = pieces(&icosphere(2), &level(0.3));
    for (keep, expected) in [KERF_SIDE_FRONT, KERF_SIDE_BACK].into_iter().zip(both) {
        let host = Host::default();
        let cut = Cut::of(icosphere(2).upload(&host), &KerfSliceDesc { keep, ..level(0.3) });
        assert_eq!(
            (cut.info.side, cut.side(0), cut.models()),
            (KERF_SIDE_BOTH, keep, vec![expected])
        );
    }
}

#[test]
fn pieces_keep_a_reversed_winding() {
    let host = Host::default();
    let mesh = made(|mesh| {
        cube().inside_out().try_upload(&host, |desc| desc.winding = KERF_WINDING_REVERSED, mesh)
    });
    let top = &Cut::of(mesh, &level(0.25)).models()[0];
    assert!(top.is_closed());
    assert_near(top.volume(), -0.25);
    assert_eq!(top.vertices[cap_triangles(top)[0][0] as usize].normal, Vec3::NEG_Y);
}
