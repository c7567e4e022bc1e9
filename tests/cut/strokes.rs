//! A stroke cuts pass by pass, waits for what overlaps, and reports its wounds.

use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec3, vec3};
use kerf_testkit::assets::load;
use kerf_testkit::character::{Character, pose_desc, rectangle, stroke};
use kerf_testkit::host::{Host, info, ok};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::cuboid;
use kerf_testkit::slice::{Cut, through};
use kerf_testkit::victim::sweep;

fn by(blade: KerfBlade) -> KerfSliceDesc {
    KerfSliceDesc { blade, ..Default::default() }
}

/// 0.2 wide and 2 high.
fn post(x: f32) -> Model {
    cuboid(vec3(x - 0.1, 0.0, -0.1), vec3(x + 0.1, 2.0, 0.1))
}

/// A blade of 1 m along Z, at an X and a Y.
fn edge([x, y]: [f32; 2]) -> [Vec3; 2] {
    [vec3(x, y, -0.5), vec3(x, y, 0.5)]
}

/// The corners of a path, with so many steps from each to the next.
fn path(corners: &[[f32; 2]], steps: u32) -> Vec<[Vec3; 2]> {
    let leg = |pair: &[[f32; 2]]| {
        let [from, to] = [edge(pair[0]), edge(pair[1])];
        (1..=steps)
            .map(move |step| [0, 1].map(|end| from[end].lerp(to[end], step as f32 / steps as f32)))
    };
    [edge(corners[0])].into_iter().chain(corners.windows(2).flat_map(leg)).collect()
}

fn cut_along(host: &Host, model: &Model, positions: &[[Vec3; 2]]) -> Cut {
    Cut::of(model.upload(host), &by(stroke(host, positions)))
}

#[track_caller]
fn assert_near(found: impl IntoIterator<Item = f64>, expected: &[f64], tolerance: f64) {
    let found = Vec::from_iter(found);
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near && found.len() == expected.len(), "{found:?} are not {expected:?}");
}

fn volumes(models: &[Model]) -> Vec<f64> {
    let mut volumes = Vec::from_iter(models.iter().map(Model::volume));
    volumes.sort_by(f64::total_cmp);
    volumes
}

fn heights(cut: &Cut) -> Vec<f64> {
    cut.planes().iter().map(|plane| plane.distance / plane.normal[1]).collect()
}

/// The manual's loop. Gives the first result that has pieces, and its frame.
fn first_pieces(host: &Host, model: &Model, positions: &[[Vec3; 2]]) -> Option<(usize, Cut)> {
    let (mesh, blade) = (model.upload(host), stroke(host, &[]));
    let cuts = positions.iter().enumerate().filter(|(_, ends)| sweep(blade, **ends, Vec3::ZERO));
    cuts.map(|(frame, _)| (frame, Cut::of(mesh, &by(blade))))
        .find(|(_, cut)| cut.info.piece_count > 0)
}

#[test]
fn a_stud_waits_for_its_post_at_any_speed() {
    let host = Host::default();
    // Pushed in, flush, and just clear of it.
    for gap in [-0.01, 0.0, 0.003] {
        let model =
            post(0.0).with(&cuboid(vec3(-0.12 - gap, 0.99, -0.01), vec3(-0.1 - gap, 1.01, 0.01)));
        for (steps, wobble) in (1..40).chain([300]).flat_map(|steps| [(steps, 0.0), (steps, 0.002)])
        {
            let mut positions = path(&[[-0.31, 1.0], [0.3, 1.0]], steps);
            positions.iter_mut().step_by(2).for_each(|ends| ends[1].y += wobble);
            let (frame, cut) = first_pieces(&host, &model, &positions).expect("it is cut");
            let pieces = cut.models();
            assert_eq!(pieces.len(), 2, "a gap of {gap}, {steps} steps, a wobble of {wobble}");
            assert_near(volumes(&pieces), &[0.04; 2], 1e-4);
            assert!(
                positions[frame - 1][0].x <= 0.1,
                "{steps} steps: it comes as the blade leaves"
            );
            assert!(pieces.iter().all(Model::is_closed));
        }
    }
}

#[test]
fn a_cut_does_not_wait_for_what_stands_well_apart() {
    let (host, posts) = (Host::default(), post(0.0).with(&post(1.0)));
    let positions = path(&[[-0.5, 1.0], [1.0, 1.0]], 30);
    let (frame, _) = first_pieces(&host, &posts, &positions).unwrap();
    assert!(positions[frame][0].x < 0.2);
    // Nor is it lost if the host asks only once the blade is stuck in the second.
    let late = cut_along(&host, &posts, &positions);
    assert_near(volumes(&late.models()), &[0.04, 0.04, 0.08], 1e-5);
    assert_eq!(late.info.wound_count, 1);
}

#[test]
fn each_pass_cuts_where_it_went() {
    let host = Host::default();
    for steps in [1, 2, 5, 17] {
        let graze = [[-0.5, 1.8], [0.0, 1.8], [-0.5, 1.8], [-0.5, 1.0], [0.5, 1.0]];
        let cut = cut_along(&host, &post(0.0), &path(&graze, steps));
        assert_near(heights(&cut), &[1.0], 1e-5);
        assert_near(volumes(&cut.models()), &[0.04; 2], 1e-5);
        assert_near(cut.wounds().iter().map(|wound| wound.0[0].y.into()), &[1.8], 1e-5);

        let back = [[-0.5, 1.0], [0.5, 1.0], [0.5, 1.5], [-0.5, 1.5]];
        let cut = cut_along(&host, &post(0.0), &path(&back, steps));
        assert_near(heights(&cut), &[1.0, 1.5], 1e-5);
        assert_near(volumes(&cut.models()), &[0.02, 0.02, 0.04], 1e-5);
        let plane_of = |piece| {
            info::<KerfPieceInfo>(|to| unsafe { kerf_cut_get_piece_info(cut.handle, piece, to) })
                .plane
        };
        assert!(
            (0..)
                .zip(cut.models())
                .all(|(at, it)| plane_of(at) == u32::from(it.bounds().1.y > 1.1))
        );

        let wave = [[-0.3, 1.0], [0.3, 1.0], [0.7, 1.4], [1.3, 1.4], [1.7, 1.0], [2.3, 1.0]];
        let cut =
            cut_along(&host, &post(0.0).with(&post(1.0)).with(&post(2.0)), &path(&wave, steps));
        assert_near(heights(&cut), &[1.0, 1.4, 1.0], 1e-5);
        assert_near(volumes(&cut.models()), &[0.024, 0.04, 0.04, 0.04, 0.04, 0.056], 1e-5);
    }
}

#[test]
fn grazes_from_both_sides_at_two_heights_cut_nothing() {
    let host = Host::default();
    let around = [
        [-0.5, 1.8],
        [0.05, 1.8],
        [-0.5, 1.8],
        [-0.5, 2.2],
        [0.5, 2.2],
        [0.5, 1.0],
        [-0.05, 1.0],
        [0.5, 1.0],
    ];
    let cut = cut_along(&host, &post(0.0), &path(&around, 1));
    assert_eq!((cut.info.piece_count, cut.info.wound_count), (0, 2));
}

#[test]
fn a_stroke_that_stops_short_gives_the_line_of_its_wound() {
    let host = Host::default();
    let wall = cuboid(vec3(-0.1, 0.0, -2.0), vec3(0.1, 2.0, 2.0));
    for (model, from, to, lengths) in [
        (post(0.0), -0.5, 0.098, &[0.2 + 2.0 * 0.198][..]),
        (post(0.0), -0.09, 0.5, &[0.2 + 2.0 * 0.19]),
        (wall, -0.5, 0.5, &[1.0, 1.0]),
        (post(0.0), -0.5, -0.2, &[]),
    ] {
        for (steps, wobble) in [(1, 0.0), (7, 0.0), (7, 1e-3)] {
            let mut positions = path(&[[from, 1.0], [to, 1.0]], steps);
            positions[0][1].y += wobble;
            let cut = cut_along(&host, &model, &positions);
            assert_eq!(
                (cut.info.piece_count, cut.info.loop_count, cut.info.plane_count),
                (0, 0, 0)
            );
            let length = |(points, _): &(Vec<Vec3>, bool)| {
                points.windows(2).map(|it| f64::from(it[0].distance(it[1]))).sum()
            };
            assert_near(cut.wounds().iter().map(length), lengths, 1e-4);
            assert!(
                cut.wounds()
                    .iter()
                    .all(|it| !it.1 && it.0.iter().all(|at| (at.y - 1.0).abs() < 2e-3))
            );
        }
    }
}

#[test]
fn a_stroke_may_last_any_number_of_frames() {
    let (host, mut random) = (Host::default(), Random(3));
    let slow = path(&[[-0.3, 1.0], [0.3, 1.0]], 20_000);
    let shaky = slow.iter().map(|ends| ends.map(|end| end + random.direction() * 3e-4)).collect();
    let lap = |frame: u32| (frame as f32 * 0.3).sin_cos();
    let circling = (0..5000).map(lap).map(|(sine, cosine)| edge([2.0 * cosine, 1.0 + 2.0 * sine]));
    let late = circling.chain(path(&[[-2.0, 3.0], [-2.0, 1.0], [1.0, 1.0]], 5)).collect();
    for positions in [slow.clone(), shaky, late] {
        let blade = stroke(&host, &positions);
        assert!(
            info::<KerfBladeInfo>(|to| unsafe { kerf_blade_get_info(blade, to) }).position_count
                <= 1024
        );
        assert_near(
            volumes(&Cut::of(post(0.0).upload(&host), &by(blade)).models()),
            &[0.04; 2],
            1e-4,
        );
        ok(kerf_blade_destroy(blade));
    }
}

fn on_joints(boxes: [Model; 2]) -> Character {
    let joints = (0..2).flat_map(|at| vec![[at as f32, 0.0, 0.0, 0.0]; boxes[at].vertices.len()]);
    let (joints, model) = (Vec::from_iter(joints), boxes[0].clone().with(&boxes[1]));
    Character {
        weights: vec![[1.0, 0.0, 0.0, 0.0]; joints.len()],
        joints,
        model,
        morph: Vec::new(),
    }
}

fn neck_and_head() -> Character {
    on_joints([
        cuboid(vec3(-0.1, 0.0, -0.1), vec3(0.1, 1.0, 0.1)),
        cuboid(vec3(-0.3, 0.8, -0.3), vec3(0.3, 1.5, 0.3)),
    ])
}

#[test]
fn in_any_pose_a_blade_parts_what_its_plane_parts() {
    let (host, mut random) = (Host::default(), Random(8));
    let mesh = neck_and_head().upload(&host);
    let nod = Mat4::from_translation(Vec3::Y * -0.1) * Mat4::from_rotation_x(2f32.to_radians());
    let mut any = || {
        Mat4::from_translation(random.direction() * 0.1)
            * Mat4::from_axis_angle(random.direction(), 0.1)
    };
    for head in [nod].into_iter().chain((0..200).map(|_| any())) {
        let matrices = [Mat4::IDENTITY, head];
        let pose = pose_desc(&matrices, &[]);
        let blade = by(rectangle(&host, Vec3::Y * 0.9, Vec3::Z, Vec3::X));
        let plane =
            KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, ..through(Vec3::Y * 0.9, Vec3::Y) };
        let [blade, plane] = [blade, plane]
            .map(|it| volumes(&Cut::of(mesh, &KerfSliceDesc { pose: &pose, ..it }).models()));
        assert!(plane.len() >= 2);
        assert_near(blade, &plane, 1e-5);
    }
}

#[test]
fn a_bone_that_is_scaled_to_zero_hides_its_limb_and_the_rest_is_cut() {
    let (host, character) = (Host::default(), neck_and_head());
    for scale in [Vec3::ZERO, vec3(1.0, 0.0, 1.0)] {
        let matrices = [Mat4::IDENTITY, Mat4::from_translation(Vec3::Y) * Mat4::from_scale(scale)];
        let pose = pose_desc(&matrices, &[]);
        for desc in
            [by(rectangle(&host, Vec3::Y * 0.5, Vec3::Z, Vec3::X)), through(Vec3::Y * 0.5, Vec3::Y)]
        {
            let cut = Cut::of(character.upload(&host), &KerfSliceDesc { pose: &pose, ..desc });
            assert_near(volumes(&cut.models()), &[0.02, 0.02 + 0.252], 1e-5);
        }
    }
}

#[test]
fn a_cavity_that_the_blade_barely_opens_stays_with_its_solid() {
    let (host, Some(slab)) = (Host::default(), load("../faults/hollow_slab.obj")) else { return };
    let middle = (slab.bounds().0 + slab.bounds().1).as_dvec3() / 2.0;
    let blade = rectangle(
        &host,
        DVec3 { z: 0.556753397, ..middle }.as_vec3(),
        Vec3::X * 4.0,
        Vec3::Y * 4.0,
    );
    let cut = Cut::of(
        slab.upload(&host),
        &KerfSliceDesc { islands: KERF_ISLANDS_CONNECTED, ..by(blade) },
    );
    assert_near(volumes(&cut.models()), &[0.000047, 0.002663], 1e-6);
}
