//! A blade cuts only what it passes right through.

use kerf::ffi::*;
use kerf::glam::{DAffine3, DQuat, DVec3, Vec3, vec3};
use kerf_testkit::assets::load;
use kerf_testkit::character::{rectangle, stroke};
use kerf_testkit::character_cuts::elbow;
use kerf_testkit::host::{Host, info, ok, refused};
use kerf_testkit::hull::{hull_around, hull_mass};
use kerf_testkit::model::{Model, Vertex};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cube, cuboid, icosphere, torus};
use kerf_testkit::slice::{Cut, cap_area, through};

fn by(blade: KerfBlade) -> KerfSliceDesc {
    KerfSliceDesc { blade, ..Default::default() }
}

/// The pieces, once they are known to be closed and to add up.
#[track_caller]
fn sound_pieces(cut: &Cut, whole: &Model) -> Vec<Model> {
    let pieces = cut.models();
    let volume: f64 = pieces.iter().map(Model::volume).sum();
    assert!(pieces.iter().all(Model::is_closed));
    assert!(
        pieces.is_empty() || (volume / whole.volume() - 1.0).abs() < 2e-5,
        "{volume} of {}",
        whole.volume()
    );
    pieces
}

/// Two prongs from y = 1 to 3, at x = 0 and x = 2, on a bar.
fn fork() -> Model {
    blocks(&[[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0], [0, 2, 0], [2, 1, 0], [2, 2, 0]])
}

#[test]
fn one_prong_comes_off_with_its_collider_and_the_other_is_untouched() {
    let host = Host::default();
    let boxes = [
        (Vec3::ZERO, vec3(3.0, 1.0, 1.0)),
        (Vec3::Y, vec3(1.0, 3.0, 1.0)),
        (vec3(2.0, 1.0, 0.0), vec3(3.0, 3.0, 1.0)),
    ];
    let hulls = boxes.map(|(min, max)| hull_around(&host, &cuboid(min, max).positions()));
    // At 2 the blade runs through a ring of the fork's own vertices.
    for height in [1.5, 2.0] {
        let blade = rectangle(&host, vec3(0.8, height, 0.5), Vec3::Z, Vec3::X * 1.6);
        let desc = KerfSliceDesc { hulls: hulls.as_ptr(), hull_count: 3, ..by(blade) };
        let cut = Cut::of(fork().upload(&host), &desc);
        let [prong, rest] = &sound_pieces(&cut, &fork())[..] else { panic!("not two pieces") };
        assert_eq!(
            (cut.side(0), cut.side(1), cut.info.loop_count),
            (KERF_SIDE_FRONT, KERF_SIDE_BACK, 1)
        );
        assert!(
            (prong.volume() - f64::from(3.0 - height)).abs() < 1e-5
                && (cap_area(rest) - 1.0).abs() < 1e-5
        );
        assert_eq!(vertices_where(rest, |at| at.x > 1.5), vertices_where(&fork(), |at| at.x > 1.5));
        let volumes = |piece| {
            cut.hulls(piece).iter().map(|&hull| hull_mass(hull).volume as f32).collect::<Vec<_>>()
        };
        assert_eq!((volumes(0), volumes(1)), (vec![3.0 - height], vec![3.0, height - 1.0, 2.0]));
        let kept = Cut::of(fork().upload(&host), &KerfSliceDesc { keep: KERF_SIDE_BACK, ..desc });
        assert_eq!(kept.models(), std::slice::from_ref(rest));
    }
}

fn vertices_where(model: &Model, is_wanted: impl Fn(Vec3) -> bool) -> Vec<Vertex> {
    model.vertices.iter().copied().filter(|vertex| is_wanted(vertex.position)).collect()
}

#[test]
fn a_ring_stays_one_piece_until_its_other_side_is_cut() {
    let (host, ring) = (Host::default(), torus(24, 12));
    let reach = ring.bounds().1.x;
    let on_side = |sign: f32| {
        by(rectangle(&host, vec3(sign * reach, 0.0, 0.1), Vec3::X * reach, Vec3::Y * reach))
    };
    let once = Cut::of(ring.upload(&host), &on_side(1.0));
    assert_eq!(
        (sound_pieces(&once, &ring).len(), once.side(0), once.info.loop_count),
        (1, KERF_SIDE_BOTH, 1)
    );
    let connected = KerfSliceDesc { islands: KERF_ISLANDS_CONNECTED, ..on_side(-1.0) };
    for (mesh, desc) in [(once.mesh(0), on_side(-1.0)), (once.models()[0].upload(&host), connected)]
    {
        assert_eq!(sound_pieces(&Cut::of(mesh, &desc), &ring).len(), 2);
    }
}

#[test]
fn a_blade_that_stops_inside_or_misses_severs_nothing() {
    let host = Host::default();
    let hollow = icosphere(2).with(&icosphere(2).mapped(|at| at * 0.3).inside_out());
    for (middle, reach, count) in [
        (Vec3::ZERO, 0.5, 0),
        (Vec3::X * 0.9, 1.5, 0),
        (Vec3::Y * 4.0, 2.0, 0),
        (Vec3::ZERO, 2.0, 2),
    ] {
        let cut = Cut::of(
            hollow.upload(&host),
            &by(rectangle(&host, middle, Vec3::X * reach, Vec3::Z * reach)),
        );
        assert_eq!(
            (sound_pieces(&cut, &hollow).len(), cut.info.loop_count as usize),
            (count, count)
        );
    }
}

#[test]
fn random_blades_leave_closed_pieces_and_a_wide_one_acts_as_a_plane() {
    let (host, mut random) = (Host::default(), Random(4));
    let real = ["meshes/elephant.obj", "meshes/knot1.obj", "meshes/spot_hollow.obj"].map(load);
    for model in real.into_iter().flatten().chain([fork(), torus(24, 12)]) {
        let (mesh, (min, max), mut severed) = (model.upload(&host), model.bounds(), 0);
        for round in 0..120 {
            let middle = model.vertices[random.below(model.vertices.len())]
                .position
                .lerp(random.point(min, max), 0.1);
            let (along, across) = random.direction().any_orthonormal_pair();
            let reach =
                min.distance(max) * if round % 4 == 0 { 2.0 } else { random.between(0.1, 0.4) };
            let desc = KerfSliceDesc {
                islands: KERF_ISLANDS_CONNECTED,
                ..by(rectangle(&host, middle, along * reach, across * reach))
            };
            let count = sound_pieces(&Cut::of(mesh, &desc), &model).len();
            severed += usize::from(count > 0);
            if round % 4 == 0 {
                let plane =
                    KerfSliceDesc { islands: desc.islands, ..through(middle, along.cross(across)) };
                assert_eq!(count, Cut::of(mesh, &plane).info.piece_count as usize);
            }
        }
        assert!(severed > 35, "{severed}");
    }
}

#[track_caller]
fn assert_one_arm_is_off(cut: &Cut, body: &Model) {
    let mut pieces = sound_pieces(cut, body);
    pieces.sort_by(|a, b| a.volume().total_cmp(&b.volume()));
    let [arm, rest] = &pieces[..] else { panic!("{} pieces", pieces.len()) };
    assert!(arm.bounds().0.x > 0.2 && arm.bounds().1.x == body.bounds().1.x && arm.volume() > 5e-4);
    assert_eq!(vertices_where(rest, |at| at.x < 0.2), vertices_where(body, |at| at.x < 0.2));
}

#[test]
fn a_blade_takes_one_arm_off_a_body() {
    let (host, Some(body)) = (Host::default(), load("cloth/makehuman_body.obj")) else { return };
    let blade = rectangle(&host, elbow(&body), Vec3::X * 0.12, Vec3::Z * 0.15);
    assert_one_arm_is_off(&Cut::of(body.upload(&host), &by(blade)), &body);
}

#[test]
fn so_does_a_twisting_swing_while_the_body_moves() {
    let (host, Some(body)) = (Host::default(), load("cloth/makehuman_body.obj")) else { return };
    let (mesh, elbow, blade) = (body.upload(&host), elbow(&body).as_dvec3(), stroke(&host, &[]));
    for frame in 0..10 {
        let time = f64::from(frame) - 5.0;
        let place = DAffine3::from_rotation_translation(
            DQuat::from_rotation_y(0.2 * time),
            DVec3::new(4e5 + 0.1 * time, 3.0, -0.05 * time),
        );
        let [x_axis, y_axis, z_axis, translation] = place.to_cols_array_2d();
        let (middle, edge) = (
            elbow + DVec3::new(0.0, 0.0005 * time * time, 0.03 * time),
            DQuat::from_rotation_z(0.04 * time) * DVec3::X * 0.12,
        );
        let [hilt, tip] =
            [middle - edge, middle + edge].map(|end| place.transform_point3(end).to_array());
        ok(unsafe {
            kerf_blade_move(
                blade,
                hilt.as_ptr(),
                tip.as_ptr(),
                &KerfTransform { x_axis, y_axis, z_axis, translation },
            )
        });
        match frame {
            1..=5 => assert_eq!(
                Cut::of(mesh, &by(blade)).info.piece_count,
                0,
                "the blade is not out yet"
            ),
            9 => assert_one_arm_is_off(&Cut::of(mesh, &by(blade)), &body),
            _ => {}
        }
    }
}

#[test]
fn a_mannequin_of_many_parts_loses_only_a_hand() {
    let (host, Some(body)) = (Host::default(), load("cloth/mannequiny.glb")) else { return };
    let wrist = body.positions().into_iter().find(|at| (at.x - 0.58).abs() < 0.02).unwrap();
    let cut = Cut::of(
        body.upload(&host),
        &by(rectangle(&host, wrist.with_x(0.58), Vec3::Y * 0.2, Vec3::Z * 0.2)),
    );
    let [hand, rest] = &cut.models()[..] else { panic!("{} pieces", cut.info.piece_count) };
    assert!(hand.bounds().0.x >= 0.58 && rest.bounds().1.x <= 0.58);
}

#[test]
fn a_blade_without_area_is_refused() {
    let host = Host::default();
    let mesh = cube().upload(&host);
    let thrust = [[Vec3::ZERO, Vec3::X], [Vec3::X, Vec3::X * 2.0]];
    for count in 0..3 {
        let desc = by(stroke(&host, &thrust[..count]));
        refused(
            unsafe { kerf_mesh_slice(mesh, &desc, &mut KerfCut::default()) },
            KERF_STATUS_INVALID_ARGUMENT,
            "no area",
        );
    }
    let blade = rectangle(&host, Vec3::ZERO, Vec3::X, Vec3::Y * 2.0);
    let move_to = |tip: [f64; 3]| unsafe {
        kerf_blade_move(blade, [0.0; 3].as_ptr(), tip.as_ptr(), std::ptr::null())
    };
    refused(move_to([0.0; 3]), KERF_STATUS_INVALID_ARGUMENT, "hilt and tip");
    refused(move_to([f64::NAN; 3]), KERF_STATUS_INVALID_ARGUMENT, "not finite");
    let progress = || info::<KerfBladeInfo>(|info| unsafe { kerf_blade_get_info(blade, info) });
    assert_eq!((progress().position_count, progress().area), (2, 8.0));
    ok(kerf_blade_reset(blade));
    assert_eq!((progress().position_count, progress().area), (0, 0.0));
    ok(kerf_blade_destroy(blade));
    refused(
        unsafe { kerf_mesh_slice(mesh, &by(blade), &mut KerfCut::default()) },
        KERF_STATUS_STALE_HANDLE,
        "blade",
    );
}

#[test]
fn a_cavity_stays_with_its_solid_when_the_cut_is_left_open() {
    let host = Host::default();
    let hollow = icosphere(2).with(&icosphere(2).mapped(|at| at * 0.5).inside_out());
    let blade = rectangle(&host, Vec3::Y * 0.1, Vec3::X * 2.0, Vec3::Z * 2.0);
    let open = KerfSliceDesc { cap_mode: KERF_CAP_MODE_NONE, ..by(blade) };
    assert_eq!(Cut::of(hollow.upload(&host), &open).info.piece_count, 2);
}
