//! Outlines of any mesh, and their simplification.

use crate::checks::{assert_near, bits, check_loops, noise, sorted};
use kerf::ffi::*;
use kerf::glam::{DVec3, Quat, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::cave::{Loop, Map, build_whole};
use kerf_testkit::host::{Host, buffer, made, ok};
use kerf_testkit::model::Model;
use kerf_testkit::shapes;

/// A unit square facing +Y for each set cell. Squares share vertices, also at corners alone.
fn tiles(map: &Map<u8>) -> Model {
    let width = map.columns + 1;
    let corners = Map::from_fn(width, map.rows + 1, |c, r| Vec3::new(c as f32, 0.0, r as f32));
    let set = (0..map.columns * map.rows).filter(|&at| map.samples[at as usize] == 1);
    let squares = set.map(|at| at + at / map.columns);
    let triangles =
        squares.flat_map(|a| [[a, a + width, a + width + 1], [a, a + width + 1, a + 1]]);
    Model::new(corners.samples, triangles.collect())
}

fn loops_of(model: &Model) -> Vec<Loop> {
    Loop::of_mesh(model.upload(&Host::default()))
}

fn areas(model: &Model) -> Vec<i32> {
    sorted(loops_of(model).iter().map(|outline| outline.area.round() as i32))
}

#[test]
fn loops_that_touch_stay_apart() {
    let areas = |rows: &[&str]| areas(&tiles(&Map::drawn(rows)));
    assert_eq!(areas(&["#.", ".#"]), [1, 1]);
    assert_eq!(areas(&[".#.", "#.#", ".#."]), [1, 1, 1, 1]);
    assert_eq!(areas(&["##.", "#.#", "###"]), [-1, 8]);
    assert_eq!(areas(&["####", "#.##", "##.#", "####"]), [-1, -1, 16]);
    assert_eq!(areas(&["#####", "#...#", "#.#.#", "#...#", "#####"]), [-9, 1, 25]);
}

#[test]
fn all_tilings_of_four_by_four_and_large_ones_give_simple_loops() {
    let host = Host::default();
    let small = (0..1u32 << 16)
        .map(|pattern| Map::from_fn(4, 4, |c, r| (pattern >> (4 * r + c) & 1) as u8));
    let large = (0..8).map(|seed| {
        let values = noise(90, 70, seed);
        Map::from_fn(90, 70, |c, r| u8::from(values.at(c, r) < 0.45 + 0.05 * seed as f32))
    });
    for model in small.chain(large).map(|map| tiles(&map)) {
        let mesh = model.upload(&host);
        check_loops(&Loop::of_mesh(mesh), &model, DVec3::Y);
        ok(kerf_mesh_destroy(mesh));
    }
}

#[test]
fn split_vertices_flipped_and_doubled_triangles_make_no_false_border() {
    let frame = tiles(&Map::drawn(&["######", "####.#", "######"]));
    let corners =
        frame.triangles.as_flattened().iter().map(|&at| frame.vertices[at as usize].position);
    let soup = Model::new(corners, (0..34).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect());
    let mut messy = frame.clone();
    messy.triangles.extend([messy.triangles[14], [0, 0, 9]]);
    [0, 5, 16].into_iter().for_each(|at| messy.triangles[at].swap(0, 1));
    let turned = frame.mapped(|point| Quat::from_rotation_x(2.0) * point + 40.0);
    for model in [&soup, &messy, &turned] {
        assert_eq!(areas(model), [-1, 18]);
    }
    assert!(loops_of(&messy).iter().all(|outline| outline.area_about(DVec3::Y) == outline.area));
}

#[test]
fn surfaces_in_space_have_their_rims_and_closed_ones_none() {
    assert!(loops_of(&shapes::torus(12, 8)).is_empty());
    let mut cube = shapes::cuboid(Vec3::ZERO, Vec3::splat(2.0));
    let whole = cube.clone();
    let is_at = |triangle, y: f64| whole.corners(triangle).iter().all(|corner| corner.y == y);
    cube.triangles.retain(|&triangle| !is_at(triangle, 2.0));
    assert_eq!(areas(&cube), [4]);
    cube.triangles.retain(|&triangle| !is_at(triangle, 0.0));
    assert_eq!(areas(&cube), [-4, 4]);

    let points = [Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X];
    let fins = loops_of(&Model::new(points, vec![[0, 1, 2], [0, 1, 3], [1, 0, 4]]));
    assert_eq!(fins.iter().map(|outline| outline.points.len()).sum::<usize>(), 7);
}

/// The counts of border edges are trimesh's.
#[test]
fn each_border_edge_of_a_real_model_is_in_exactly_one_loop() {
    for (name, border_count) in [
        ("meshes/spot.obj", 0),
        ("meshes/plane_holes.obj", 341),
        ("cloth/makehuman_skirt.obj", 72),
        ("cloth/cipc_dress.obj", 1828),
        ("cloth/mannequiny.glb", 230),
        ("scenes/town/town_model.gltf", 1893),
        ("scenes/zdm2.glb", 13981),
    ] {
        let Some(model) = load(name) else { return };
        let key = |ends: [Vec3; 2]| sorted(ends.map(|end| bits(end + 0.0)));
        let corners = model.triangles.iter().map(|&it| model.corners(it).map(|at| at.as_vec3()));
        let whole = corners.filter(|[a, b, c]| a != b && b != c && c != a);
        let uses = sorted(whole.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).map(key));
        let border: Vec<_> = uses.chunk_by(Vec::eq).filter(|same| same.len() == 1).collect();
        assert_eq!(border.len(), border_count, "{name}");

        let chained = sorted(loops_of(&model).iter().flat_map(Loop::edges).map(key));
        assert!(chained.windows(2).all(|pair| pair[0] != pair[1]), "{name}");
        assert!(border.iter().all(|edge| chained.binary_search(&edge[0]).is_ok()), "{name}");
        // Any other edge of a loop closes it along a fin.
        for edge in &chained {
            let first = uses.partition_point(|other| other < edge);
            assert_eq!(uses[first..].iter().take_while(|&other| other == edge).count() % 2, 1);
        }
    }
}

fn distance_to(outline: &Loop, point: Vec3) -> f32 {
    let to_edge = |[a, b]: [Vec3; 2]| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    outline.edges().map(to_edge).fold(f32::MAX, f32::min)
}

fn simplified(outlines: KerfOutlines, tolerance: f32) -> Vec<Loop> {
    Loop::read_all(made(|simpler| unsafe { kerf_outlines_simplify(outlines, tolerance, simpler) }))
}

#[test]
fn simplified_loops_stay_within_the_tolerance() {
    let host = Host::default();
    for map in [Map::seeded(&host, 90, 70, 5).blurred(), noise(30, 30, 5)] {
        let parts = build_whole(&host, &map.desc(), KERF_CAVE_PART_OUTLINES);
        let loops = Loop::read_all(parts.0.outlines);
        let mut most = parts.outline_counts().point_count as usize;
        for tolerance in [0.0, 0.05, 0.5, 1e6] {
            let simpler = simplified(parts.0.outlines, tolerance);
            assert_eq!(simpler.len(), loops.len());
            for (before, after) in loops.iter().zip(&simpler) {
                assert!(
                    before
                        .points
                        .iter()
                        .all(|&point| distance_to(after, point) <= tolerance + 1e-4)
                );
                let mut source = before.points.iter().zip(&before.vertices);
                assert!(
                    after
                        .points
                        .iter()
                        .zip(&after.vertices)
                        .all(|kept| source.any(|pair| pair == kept))
                );
                assert!(after.is_hole == before.is_hole && after.area * before.area > 0.0);
                assert_near(after.area_about(DVec3::Y), after.area, 1e-9);
            }
            let count = simpler.iter().map(|outline| outline.points.len()).sum();
            assert!(count < most, "{count} points at {tolerance}");
            most = count;
        }
    }
}

#[test]
fn a_flat_map_reads_back_as_the_corners_of_a_2d_collider() {
    let (host, map) = (Host::default(), Map::from_fn(9, 5, |_, _| 1u8));
    let desc = KerfCaveDesc { row_step: [0.0, 1.0, 0.0], up: [0.0, 0.0, 1.0], ..map.desc() };
    let parts = build_whole(&host, &desc, KERF_CAVE_PART_OUTLINES);
    let corners = made(|simpler| unsafe { kerf_outlines_simplify(parts.0.outlines, 0.0, simpler) });
    let mut points = [[9i16; 2]; 4];
    ok(unsafe {
        kerf_outlines_read_points(
            corners,
            &buffer(&mut points, KERF_FORMAT_I16, 2),
            std::ptr::null(),
        )
    });
    assert_eq!(points, [[0, 0], [8, 0], [8, 4], [0, 4]]);
}
