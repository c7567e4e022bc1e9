//! Convex decomposition, against closed forms and a count of volume along many lines.

use kerf::ffi::*;
use kerf::glam::{Quat, Vec2, Vec3, vec3};
use kerf_testkit::assets::load;
use kerf_testkit::fracture::{covering_error, decompose};
use kerf_testkit::host::{Host, ok, refused, same_on_every_path};
use kerf_testkit::hull::Solid;
use kerf_testkit::level::Level;
use kerf_testkit::messy;
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{blocks, cube, cuboid, icosphere, lathe, torus};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::ptr::null_mut;

fn at_most(max_hulls: u32, max_error: f32) -> KerfDecomposeDesc {
    KerfDecomposeDesc { max_hulls, max_error, ..Default::default() }
}

/// The hulls and the error, once it is checked that they are convex and hold the surface.
#[track_caller]
fn covered(model: &Model, desc: &KerfDecomposeDesc) -> (Vec<Model>, f64) {
    let host = Host::default();
    let (hulls, error) = decompose(model.upload(&host), desc);
    let hulls: Vec<_> = hulls.into_iter().map(Solid::read).collect();
    let rounding = hulls.iter().map(Solid::rounding).fold(0.0, f64::max);
    hulls.iter().for_each(|hull| hull.assert_convex(16.0 * rounding));
    for &triangle in model.triangles.iter().step_by(model.triangles.len().div_ceil(500)) {
        let [a, b, c] = model.corners(triangle);
        for point in [a, (a + b + c) / 3.0] {
            assert!(hulls.iter().any(|hull| hull.overshoot(&[point.as_vec3()]) < 16.0 * rounding));
        }
    }
    (hulls.iter().map(Solid::model).collect(), error.into())
}

#[test]
fn blocks_part_into_the_fewest_boxes_however_they_are_turned() {
    let shapes: [(&[[i32; 3]], usize); 5] = [
        (&[[0, 0, 0], [1, 0, 0]], 1),
        (&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]], 2),
        (&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [2, 1, 0]], 3),
        (&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [1, 1, 0], [1, 2, 0]], 2),
        (&[[0, 0, 0], [3, 0, 0], [0, 0, 5]], 3),
    ];
    for (cells, fewest) in shapes {
        for turn in [Quat::IDENTITY, Quat::from_scaled_axis(Vec3::new(0.3, 0.9, -0.5))] {
            let model = blocks(cells).mapped(|point| turn * point);
            let (hulls, error) = covered(&model, &at_most(16, 1e-3));
            assert_eq!(hulls.len(), fewest, "{cells:?}");
            assert!(
                error < 1e-4
                    && (hulls.iter().map(Model::volume).sum::<f64>() - cells.len() as f64).abs()
                        < 1e-3
            );
        }
    }
}

/// The boxes of an 8 m house with 0.2 m walls, a 1 × 2.1 m door and a 1 m window, in tenths.
const HOUSE: [[[i32; 3]; 2]; 11] = [
    [[0, 0, 0], [80, 2, 80]],
    [[0, 30, 0], [80, 32, 80]],
    [[0, 2, 2], [2, 30, 78]],
    [[78, 2, 2], [80, 30, 78]],
    [[0, 2, 0], [35, 30, 2]],
    [[45, 2, 0], [80, 30, 2]],
    [[35, 23, 0], [45, 30, 2]],
    [[0, 2, 78], [20, 30, 80]],
    [[30, 2, 78], [80, 30, 80]],
    [[20, 2, 78], [30, 12, 80]],
    [[20, 22, 78], [30, 30, 80]],
];

fn tenths(corner: [i32; 3]) -> Vec3 {
    Vec3::from(corner.map(|part| part as f32 / 10.0))
}

fn slabs(boxes: &[[[i32; 3]; 2]]) -> Model {
    let slab = |&[min, max]: &[[i32; 3]; 2]| cuboid(tenths(min), tenths(max));
    boxes.iter().map(slab).fold(Model::default(), |all, slab| all.with(&slab))
}

/// The same as one solid, from the cells of the grid that the boxes' sides make.
fn fused(boxes: &[[[i32; 3]; 2]]) -> Model {
    let lines = [0, 1, 2].map(|axis| {
        let sides = boxes.as_flattened().iter().map(|corner| corner[axis]);
        Vec::from_iter(BTreeSet::from_iter(sides))
    });
    let step = |axis: usize, side: i32| lines[axis].binary_search(&side).unwrap() as i32;
    let mut cells = Vec::new();
    for [min, max] in boxes {
        let [x, y, z] = [0, 1, 2].map(|axis| step(axis, min[axis])..step(axis, max[axis]));
        for (x, y) in x.flat_map(|x| y.clone().map(move |y| (x, y))) {
            cells.extend(z.clone().map(|z| [x, y, z]));
        }
    }
    blocks(&cells).mapped(|at| tenths([0, 1, 2].map(|axis| lines[axis][at[axis] as usize])))
}

/// Whether no hull holds a point of a 5 × 5 × 5 lattice across the box.
fn is_free(hulls: &[Model], [min, max]: [Vec3; 2], turn: Quat) -> bool {
    let share = |at: u32| vec3((at / 25) as f32, (at / 5 % 5) as f32, (at % 5) as f32) / 4.0;
    let mut points = (0..125).map(|at| turn * (min + (max - min) * share(at)));
    points.all(|point| hulls.iter().all(|hull| hull.winding_number(point) < 0.5))
}

#[test]
fn a_room_of_six_touching_boxes_gets_six_hulls() {
    let mut boxes = HOUSE[..4].to_vec();
    boxes.extend([[[0, 2, 0], [80, 30, 2]], [[0, 2, 78], [80, 30, 80]]]);
    for room in [slabs(&boxes), fused(&boxes)] {
        let room = room.mapped(|point| 1.5 * point);
        let (hulls, _) = covered(&room, &Default::default());
        assert_eq!(hulls.len(), 6);
        assert!(is_free(&hulls, [Vec3::splat(0.31), vec3(11.69, 4.49, 11.69)], Quat::IDENTITY));
    }
}

#[test]
fn a_house_keeps_its_room_its_door_and_its_window() {
    let door = [vec3(3.51, 0.21, -0.1), vec3(4.49, 2.29, 0.3)];
    let window = [vec3(2.01, 1.21, 7.7), vec3(2.99, 2.19, 8.1)];
    let room = [Vec3::splat(0.21), vec3(7.79, 2.99, 7.79)];
    for (house, name) in [(slabs(&HOUSE), "slabs"), (fused(&HOUSE), "one solid")] {
        for turn in [Quat::IDENTITY, Quat::from_scaled_axis(Vec3::new(0.3, 0.9, -0.5))] {
            let (hulls, error) =
                covered(&house.clone().mapped(|at| turn * at), &Default::default());
            assert!(hulls.len() == 11 && error < 1e-3, "{name}: {} hulls, {error}", hulls.len());
            assert!([door, window, room].iter().all(|&air| is_free(&hulls, air, turn)), "{name}");
        }
    }
}

#[test]
fn a_hole_stays_open_though_its_volume_is_within_the_error() {
    // The hole has a hundredth of the disc's volume, and more faces than notches are cut along.
    let profile = [[0.4, 0.0], [4.0, 0.0], [4.0, 0.2], [0.4, 0.2]].map(Vec2::from);
    for (sides, shift) in [(8, 0.0), (96, 0.0), (96, 1.5)] {
        let is_rim = |point: Vec3| point.with_y(0.0).length() > 2.0;
        let disc =
            lathe(&profile, sides).mapped(|at| if is_rim(at) { at + Vec3::X * shift } else { at });
        let (hulls, _) = covered(&disc, &Default::default());
        let middle = [vec3(-0.15, 0.01, -0.15), vec3(0.15, 0.19, 0.15)];
        assert!(is_free(&hulls, middle, Quat::IDENTITY), "{sides} sides, moved by {shift}");
    }
}

#[test]
fn faulty_boxes_get_one_hull_each() {
    for (shape, count) in [
        (messy::box_with_a_turned_triangle(), 1),
        (messy::box_with_a_loose_side(), 1),
        (messy::box_with_doubled_faces(), 1),
        (messy::bottomless_box(), 1),
        (messy::mirrored_cubes(), 2),
        (messy::frame(), 4),
    ] {
        for shape in [0, 1].map(|seed| shape.placed(seed)) {
            let (hulls, error) = covered(&shape.model, &Default::default());
            let volume: f64 = hulls.iter().map(Model::volume).sum();
            assert!(hulls.len() == count && error < 1e-3, "{}: {}", shape.name, hulls.len());
            assert!((volume / shape.solids.volume() - 1.0).abs() < 1e-3, "{}", shape.name);
        }
    }
}

#[test]
fn convex_shells_stay_whole_however_many_there_are() {
    for (count, max_hulls) in [(40, 64), (40, 16), (150, 16)] {
        let (host, fence) = (Host::default(), messy::fence(count).solids);
        let hulls = decompose(fence.upload(&host), &at_most(max_hulls, 0.02)).0;
        let hulls: Vec<_> = hulls.into_iter().map(Solid::read).collect();
        for shell in fence.triangles.chunks(12) {
            let corners = shell.iter().flat_map(|&triangle| fence.corners(triangle));
            let corners: Vec<_> = corners.map(|corner| corner.as_vec3()).collect();
            assert!(
                hulls.iter().any(|hull| hull.overshoot(&corners) < 1e-4),
                "{count} in {max_hulls}"
            );
        }
    }
}

#[test]
fn a_real_window_and_the_room_under_a_table_are_free() {
    for (name, air) in [
        ("wall_window_open", [vec3(-0.45, 1.6, -0.6), vec3(0.45, 2.4, 0.6)]),
        ("table_medium", [vec3(-0.35, 0.05, -0.35), vec3(0.35, 0.7, 0.35)]),
    ] {
        let Some(prop) = load(&format!("props/{name}.glb")) else { return };
        assert!(is_free(std::slice::from_ref(&prop), air, Quat::IDENTITY), "{name} is there");
        assert!(is_free(&covered(&prop, &Default::default()).0, air, Quat::IDENTITY), "{name}");
    }
}

#[test]
fn the_error_is_true_and_no_more_hulls_are_used_than_it_takes() {
    let (ring, mut fewest) = (torus(48, 24), 1);
    for max_error in [0.5, 0.2, 0.1, 0.04] {
        let (hulls, error) = covered(&ring, &at_most(64, max_error));
        let volume: f64 = hulls.iter().map(Model::volume).sum();
        let [outside, uncovered] = covering_error(&ring, &hulls, 150).map(|part| part / volume);
        assert!(error <= max_error.into() && outside < error + 0.004 && uncovered < 1e-5);
        assert!((error - (1.0 - ring.volume() / volume)).abs() < 1e-5);
        assert!(hulls.len() >= fewest && hulls.len() <= 20, "{} for {max_error}", hulls.len());
        assert!(hulls.len() == 1 || error > 0.6 * f64::from(max_error));
        fewest = hulls.len() + 1;
    }
}

#[test]
fn assets_are_covered_within_the_count_and_the_caps() {
    for (name, count, worst) in [
        ("spot.obj", 13, 0.08),
        ("elephant.obj", 20, 0.2),
        ("wingnut.obj", 9, 0.068),
        ("spot_hollow.obj", 13, 0.1),
    ] {
        let Some(model) = load(&format!("meshes/{name}")) else { return };
        let (hulls, _) = covered(&model, &at_most(count, 0.0));
        let [outside, uncovered] =
            covering_error(&model, &hulls, 150).map(|it| it / model.volume());
        assert!(
            hulls.len() <= count as usize && outside < worst && uncovered < 1e-5,
            "{name}: {outside}"
        );
    }
    for name in [
        "meshes/plane_holes.obj",
        "meshes/cakeBirthday.glb",
        "meshes/cheese.obj",
        "cloth/mannequiny.glb",
    ] {
        let Some(model) = load(name) else { return };
        let caps = KerfHullCaps { max_vertices: 32, ..Default::default() };
        let volumes = [1, 12].map(|max_hulls| {
            let (hulls, _) =
                covered(&model, &KerfDecomposeDesc { caps, ..at_most(max_hulls, 0.02) });
            assert!(
                hulls.len() <= max_hulls as usize
                    && hulls.iter().all(|hull| hull.vertices.len() <= 32)
            );
            hulls.iter().map(Model::volume).sum::<f64>()
        });
        assert!(volumes[1] <= volumes[0], "{name}: {volumes:?}");
    }
}

#[test]
fn open_surfaces_get_thin_hulls() {
    let mut bowl = icosphere(3);
    let ball = bowl.clone();
    bowl.triangles.retain(|&triangle| ball.corners(triangle)[0].y < 0.0);
    let (hulls, _) = covered(&bowl, &at_most(16, 0.02));
    assert!(hulls.iter().map(Model::volume).sum::<f64>() < 0.25 * ball.volume() / 2.0);
    assert!(hulls.iter().all(|hull| hull.winding_number(Vec3::new(0.0, -0.4, 0.0)) < 0.5));

    let mut floor = blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 0, 1], [0, 0, 2]]);
    let solid = floor.clone();
    floor.triangles.retain(|&triangle| solid.corners(triangle).iter().all(|at| at.y == 0.0));
    let (hulls, error) = covered(&floor, &at_most(8, 0.05));
    assert!(
        error <= 0.05
            && hulls.iter().all(|hull| hull.winding_number(Vec3::new(1.6, 0.0, 1.6)) < 0.5)
    );
}

#[test]
fn heaps_slivers_and_inverted_meshes_are_covered() {
    let scattered: Vec<_> = (0..125).map(|at| [at / 25 * 2, at / 5 % 5 * 2, at % 5 * 2]).collect();
    assert_eq!(covered(&blocks(&scattered), &at_most(6, 0.0)).0.len(), 6);
    assert!(covered(&torus(24, 12).inside_out(), &at_most(8, 0.0)).1 < 0.15);
    for corners in
        [[Vec3::ZERO; 3], [Vec3::ZERO, Vec3::X, Vec3::X * 2.0], [Vec3::ZERO, Vec3::X, Vec3::Y]]
    {
        assert!(!covered(&Model::new(corners, vec![[0, 1, 2]]), &at_most(4, 0.0)).0.is_empty());
    }
}

#[test]
fn a_level_gives_a_collider_for_each_hull_of_a_node() {
    let host = Host::default();
    let mesh = blocks(&[[0, 0, 0], [1, 0, 0], [0, 1, 0]]).upload(&host);
    let mut nodes = [KerfLevelNode { mesh, ..Default::default() }; 2];
    nodes[1].transform.translation = [0.0, 5.0, 7.0];
    for form in [KERF_LEVEL_FORM_WORLD, KERF_LEVEL_FORM_SHARED, KERF_LEVEL_FORM_MERGED] {
        let desc = KerfLevelDesc { form, convex: 1, max_hulls: 8, ..Default::default() };
        let bodies = Level::of_nodes(&host, &nodes, &desc).bodies();
        assert!(bodies.len() == 4 && bodies.iter().all(|body| body.is_convex));
        let volume: f64 = bodies.iter().map(|body| body.in_the_world().volume()).sum();
        assert!((volume - 6.0).abs() < 1e-5);
    }
}

/// Notes each report, and cancels at the one whose number it is given.
unsafe extern "C" fn note(user: *mut c_void, done: f32) -> u32 {
    let (reports, last) = unsafe { &mut *user.cast::<(Vec<f32>, usize)>() };
    reports.push(done);
    u32::from(reports.len() == *last)
}

#[test]
fn progress_rises_to_one_and_any_report_can_cancel() {
    let host = Host::default();
    let mesh = torus(16, 8).upload(&host);
    let run = |last: usize| {
        let (mut state, mut hulls, mut count) = ((Vec::new(), last), [KerfHull::default(); 5], 77);
        let desc = KerfDecomposeDesc {
            progress: Some(note),
            user: (&raw mut state).cast(),
            ..at_most(5, 0.0)
        };
        let status = unsafe {
            kerf_mesh_decompose(mesh, &desc, hulls.as_mut_ptr(), 5, &mut count, null_mut())
        };
        (status, state.0, count)
    };
    let (status, reports, count): (_, Vec<f32>, _) = run(0);
    ok(status);
    assert!(count == 5 && reports.len() > 8 && reports.is_sorted());
    assert_eq!((reports[0], reports[reports.len() - 1]), (0.0, 1.0));
    for last in 1..=reports.len() {
        let (status, reports, count) = run(last);
        refused(status, KERF_STATUS_CANCELLED, "cancelled");
        assert_eq!((reports.len(), count, host.info().live_objects), (last, 77, 6));
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let host = Host::default();
    let (mesh, empty) = (cube().upload(&host), Model::default().upload(&host));
    let caps = KerfHullCaps { max_vertices: 3, ..Default::default() };
    let invalid = KERF_STATUS_INVALID_ARGUMENT;
    for (mesh, desc, status, words, counted) in [
        (mesh, at_most(0, 0.1), invalid, "max_hulls is 0", 77),
        (mesh, at_most(1025, 0.1), KERF_STATUS_LIMIT_EXCEEDED, "1024", 77),
        (mesh, at_most(4, f32::NAN), invalid, "NaN", 77),
        (mesh, at_most(4, 2.0), invalid, "from 0 to 1", 77),
        (mesh, KerfDecomposeDesc { caps, ..at_most(4, 0.1) }, invalid, "max_vertices is 3", 77),
        (mesh, at_most(5, 0.1), KERF_STATUS_BUFFER_TOO_SMALL, "hulls", 5),
        (empty, at_most(4, 0.1), invalid, "no triangles", 77),
    ] {
        let (mut hulls, mut count) = ([KerfHull::default(); 4], 77);
        let to = hulls.as_mut_ptr();
        refused(
            unsafe { kerf_mesh_decompose(mesh, &desc, to, 4, &mut count, null_mut()) },
            status,
            words,
        );
        assert_eq!((hulls[0].id, count, host.info().live_objects), (0, counted, 2));
    }
}

#[test]
fn a_decomposition_has_the_same_bits_everywhere() {
    let hash = same_on_every_path(|| {
        let host = Host::default();
        let (hulls, error) = decompose(torus(24, 12).upload(&host), &at_most(5, 0.0));
        let start = u64::from(error.to_bits());
        hulls.into_iter().fold(start, |hash, hull| Solid::read(hull).model().hash(hash))
    });
    assert_eq!(hash, 0xA882745718CDB61D, "{hash:#X}");
}
