//! Colliders as a game drives them, through the C ABI.

use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::cloth::{Cloth, FRAME, Recipe};
use kerf_testkit::host::{Host, info, made, ok, refused, same_on_every_path, stream};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cube, icosphere, on_circle};

fn create(host: &Host, desc: KerfColliderDesc) -> KerfCollider {
    made(|collider| unsafe { kerf_collider_create(host.context, &desc, collider) })
}

fn of_kind(kind: KerfShapeKind) -> KerfColliderDesc {
    KerfColliderDesc { kind, ..Default::default() }
}

fn at(place: Vec3) -> KerfTransform {
    KerfTransform { translation: place.as_dvec3().into(), ..Default::default() }
}

fn attach(cloth: Cloth, colliders: &[KerfCollider]) {
    ok(unsafe { kerf_cloth_set_colliders(cloth.0, colliders.as_ptr(), colliders.len() as u32) });
}

fn overlap(cloth: Cloth) -> KerfClothOverlap {
    info(|overlap| unsafe { kerf_cloth_get_overlap(cloth.0, overlap) })
}

/// A level square about the Y axis.
fn patch(height: f32, size: f32, side: u32) -> Recipe {
    Recipe::grid(
        Vec3::new(-0.5 * size, height, -0.5 * size),
        Vec3::X * size,
        Vec3::Z * size,
        [side; 2],
    )
}

/// A ball whose upper half follows the second of two joints.
fn skinned_ball(host: &Host, ball: &Model) -> KerfColliderDesc {
    let positions = ball.positions();
    let weights: Vec<[f32; 2]> =
        positions.iter().map(|at| if at.y > 0.0 { [0.0, 1.0] } else { [1.0, 0.0] }).collect();
    let joints = vec![[0u8, 1]; positions.len()];
    let attributes = [
        KerfVertexStream {
            attribute: KERF_ATTRIBUTE_POSITION,
            set: 0,
            stream: stream(&positions, KERF_FORMAT_F32, 3),
        },
        KerfVertexStream {
            attribute: KERF_ATTRIBUTE_JOINTS,
            set: 0,
            stream: stream(&joints, KERF_FORMAT_U8, 2),
        },
        KerfVertexStream {
            attribute: KERF_ATTRIBUTE_WEIGHTS,
            set: 0,
            stream: stream(&weights, KERF_FORMAT_F32, 2),
        },
    ];
    let indices = stream(ball.triangles.as_flattened(), KERF_FORMAT_U32, 1);
    let desc = KerfMeshDesc {
        streams: attributes.as_ptr(),
        stream_count: 3,
        indices,
        ..Default::default()
    };
    let mesh = made(|mesh| unsafe { kerf_mesh_create(host.context, &desc, mesh) });
    KerfColliderDesc { mesh, ..of_kind(KERF_SHAPE_KIND_MESH) }
}

/// A sheet that collides with itself, a floor, a nodding skinned ball and a circling rod.
struct Stage {
    cloth: Cloth,
    ball: KerfCollider,
    rod: KerfCollider,
}

impl Stage {
    fn new(host: &Host, side: u32) -> Self {
        let cloth = patch(0.11, 0.6, side).with(|it| it.settings.self_collision = 1).create(host);
        let ball = create(host, skinned_ball(host, &icosphere(2).mapped(|point| point * 0.1)));
        let rod = create(
            host,
            KerfColliderDesc { end_radii: [0.04, 0.02], ..of_kind(KERF_SHAPE_KIND_CAPSULE) },
        );
        let floor = create(
            host,
            KerfColliderDesc { transform: at(Vec3::NEG_Y * 0.1), ..of_kind(KERF_SHAPE_KIND_PLANE) },
        );
        attach(cloth, &[ball, rod, floor]);
        Self { cloth, ball, rod }
    }

    fn play(&self, frames: std::ops::Range<u32>) {
        for frame in frames {
            let turn = on_circle(frame, 50);
            let pose = [Mat4::IDENTITY, Mat4::from_translation(Vec3::new(turn.y, 0.0, 0.0) * 0.03)];
            ok(unsafe { kerf_collider_set_pose(self.ball, pose.as_ptr().cast(), 2, 0) });
            ok(unsafe {
                kerf_collider_set_transform(
                    self.rod,
                    &at(Vec3::new(0.4 * turn.x, -0.5, 0.2 * turn.y)),
                )
            });
            self.cloth.step(FRAME);
        }
    }
}

#[test]
fn each_kind_holds_a_patch_at_its_top() {
    let host = Host::default();
    let mesh = cube().upload(&host);
    let hull = made(|hull| unsafe {
        kerf_hull_create(host.context, &KerfHullDesc { mesh, ..Default::default() }, hull)
    });
    let kinds = [
        (KERF_SHAPE_KIND_SPHERE, 0.5),
        (KERF_SHAPE_KIND_BOX, 0.5),
        (KERF_SHAPE_KIND_CAPSULE, 1.0),
        (KERF_SHAPE_KIND_PLANE, 0.0),
        (KERF_SHAPE_KIND_HULL, 0.5),
        (KERF_SHAPE_KIND_MESH, 0.5),
    ];
    for (kind, top) in kinds {
        let collider = create(
            &host,
            KerfColliderDesc { mesh, hull, transform: at(Vec3::Y * 2.0), ..of_kind(kind) },
        );
        let cloth = patch(3.05, 0.1, 5).create(&host);
        attach(cloth, &[collider]);
        ok(kerf_collider_destroy(collider));
        let height = cloth.run(1.5).positions()[12].y - 2.003;
        assert!((height - top).abs() < 1e-3, "kind {kind} holds it at {height}");
    }
}

#[test]
fn the_overlap_tells_how_deep_cloth_lies() {
    let (host, cloth) = (&Host::default(), patch(0.4, 0.2, 5).in_space());
    let mesh = cube().upload(host);
    for kind in [KERF_SHAPE_KIND_BOX, KERF_SHAPE_KIND_MESH] {
        let cloth = cloth.create(host).pin([0]);
        attach(cloth, &[create(host, KerfColliderDesc { mesh, ..of_kind(kind) })]);
        cloth.step(FRAME / 10.0);
        let found = overlap(cloth);
        assert_eq!((found.inside_particle_count, found.crossing_count), (24, 0));
        assert!(
            (found.particle_depth - 0.1).abs() < 1e-3 && found.edge_depth >= found.particle_depth
        );
    }
}

#[test]
fn a_warm_step_with_colliders_allocates_nothing() {
    let host = Host::default();
    let stage = Stage::new(&host, 16);
    stage.play(0..2);
    assert_eq!(measure(|| stage.play(2..100)).1.calls, 0);
}

#[test]
fn collision_gives_the_same_bits() {
    let hash = same_on_every_path(|| {
        let host = Host::default();
        let stage = Stage::new(&host, 10);
        stage.play(0..36);
        stage.cloth.hash()
    });
    assert_eq!(hash, 0x4DEC_87E2_30A2_6967);
}

#[test]
fn a_rollback_replays_collision_to_the_bit_also_across_an_edit() {
    let host = Host::default();
    let stage = Stage::new(&host, 14);
    stage.play(0..25);
    let play_on = |edits: bool| {
        stage.play(25..30);
        if edits {
            stage.cloth.split(100..106);
        }
        stage.play(30..35);
        stage.cloth.hash()
    };
    for (is_freshly_edited, edits) in [(false, false), (false, true), (true, false)] {
        if is_freshly_edited {
            stage.cloth.remove(KERF_CLOTH_ELEMENT_TRIANGLE, &[150, 151]);
        }
        let state = stage.cloth.save();
        let first = play_on(edits);
        ok(stage.cloth.try_restore(&state));
        assert_eq!(play_on(edits), first, "{is_freshly_edited} {edits}");
        ok(stage.cloth.try_restore(&state));
    }
}

#[test]
fn a_state_brings_no_contacts_with_colliders_that_are_gone() {
    let host = Host::default();
    let cloth = patch(0.51, 0.2, 5).create(&host);
    attach(cloth, &[create(&host, of_kind(KERF_SHAPE_KIND_BOX))]);
    let state = cloth.run(0.3).save();
    attach(cloth, &[create(&host, of_kind(KERF_SHAPE_KIND_PLANE))]);
    ok(cloth.try_restore(&state));
    let height = cloth.run(1.5).info().bounds.max[1];
    assert!(height < 0.01, "the cloth floats at {height}");
}

#[test]
fn cloth_that_is_cut_up_stays_outside() {
    let (host, mut random) = (Host::default(), Random(7));
    let stage = Stage::new(&host, 14);
    for round in 0..20 {
        stage.play(3 * round..3 * round + 3);
        match round % 2 {
            0 => stage
                .cloth
                .remove(KERF_CLOTH_ELEMENT_TRIANGLE, &[round * 4 + random.below(4) as u32]),
            _ => stage
                .cloth
                .split((0..2).map(|step| 14 * (4 + round / 4 * 2) + round % 4 * 2 + step)),
        }
    }
    stage.cloth.split(14 * 11..14 * 12);
    let parts = stage.cloth.detach();
    assert!(!parts.is_empty());
    for part in parts.into_iter().chain([stage.cloth]) {
        part.run(0.5);
        assert_eq!(overlap(part).inside_particle_count, 0);
        let heights = part.positions().into_iter().zip(part.masses());
        assert!(heights.filter(|&(_, mass)| mass > 0.0).all(|(position, _)| position.y > -0.1));
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let host = Host::default();
    let (stage, twin) = (Stage::new(&host, 6), Stage::new(&host, 6));
    let (objects, invalid) = (host.info().live_objects, KERF_STATUS_INVALID_ARGUMENT);
    let flat = KerfTransform { y_axis: [0.0; 3], ..Default::default() };
    let descs = [
        (of_kind(7), invalid, "kind is 7"),
        (KerfColliderDesc { radius: -1.0, ..Default::default() }, invalid, "radius is -1"),
        (KerfColliderDesc { center: [f32::NAN; 3], ..Default::default() }, invalid, "center"),
        (KerfColliderDesc { friction: f32::NAN, ..Default::default() }, invalid, "friction"),
        (KerfColliderDesc { transform: flat, ..Default::default() }, invalid, "transform"),
        (
            KerfColliderDesc { half_extents: [1.0, -1.0, 1.0], ..of_kind(KERF_SHAPE_KIND_BOX) },
            invalid,
            "half_extents",
        ),
        (
            KerfColliderDesc {
                end_radii: [1.0, f32::INFINITY],
                ..of_kind(KERF_SHAPE_KIND_CAPSULE)
            },
            invalid,
            "radii[1]",
        ),
        (
            KerfColliderDesc { plane: KerfPlane::default(), ..of_kind(KERF_SHAPE_KIND_PLANE) },
            invalid,
            "normal",
        ),
        (of_kind(KERF_SHAPE_KIND_MESH), KERF_STATUS_NULL_HANDLE, "mesh"),
        (of_kind(KERF_SHAPE_KIND_TERRAIN), KERF_STATUS_NULL_HANDLE, "terrain"),
    ];
    for (desc, status, words) in descs {
        refused(
            unsafe { kerf_collider_create(host.context, &desc, &mut KerfCollider::default()) },
            status,
            words,
        );
    }
    assert_eq!(host.info().live_objects, objects);

    stage.play(0..5);
    let (pose, lost) = ([Mat4::IDENTITY, Mat4::NAN], [Vec3::NAN; 162]);
    let (lost, few) = (stream(&lost, KERF_FORMAT_F32, 3), stream(&lost[..3], KERF_FORMAT_F32, 3));
    unsafe {
        refused(
            kerf_collider_set_pose(stage.ball, pose.as_ptr().cast(), 2, 0),
            invalid,
            "matrices[1]",
        );
        refused(
            kerf_collider_set_pose(stage.ball, pose.as_ptr().cast(), 1, 0),
            invalid,
            "uses joint 1",
        );
        refused(
            kerf_collider_set_pose(stage.rod, pose.as_ptr().cast(), 1, 0),
            invalid,
            "not a mesh",
        );
        refused(kerf_collider_set_vertices(stage.ball, &lost), invalid, "positions[0]");
        refused(kerf_collider_set_vertices(stage.ball, &few), invalid, "162 vertices");
        refused(kerf_collider_set_transform(stage.rod, &flat), invalid, "transform");
        refused(kerf_collider_set_friction(stage.rod, -1.0), invalid, "friction");
        let listed = [stage.rod, KerfCollider::default()];
        refused(
            kerf_cloth_set_colliders(stage.cloth.0, listed.as_ptr(), 2),
            KERF_STATUS_NULL_HANDLE,
            "colliders[1]",
        );
        let many = [stage.rod; 4097];
        refused(
            kerf_cloth_set_colliders(stage.cloth.0, many.as_ptr(), 4097),
            KERF_STATUS_LIMIT_EXCEEDED,
            "4096",
        );
    }
    twin.play(0..5);
    assert_eq!(stage.cloth.run(0.1).hash(), twin.cloth.run(0.1).hash());
}

#[test]
fn a_refused_first_pose_keeps_no_memory() {
    let host = Host::default();
    let ball = create(&host, skinned_ball(&host, &icosphere(2)));
    let (bytes, lost) = (host.info().live_bytes, [Vec3::NAN; 162]);
    let pose = [Mat4::IDENTITY, Mat4::NAN];
    let status = unsafe { kerf_collider_set_pose(ball, pose.as_ptr().cast(), 2, 0) };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "matrices[1]");
    let status = unsafe { kerf_collider_set_vertices(ball, &stream(&lost, KERF_FORMAT_F32, 3)) };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "positions[0]");
    assert_eq!(host.info().live_bytes, bytes);
}

#[test]
fn no_collider_makes_a_position_non_finite() {
    let (host, mut random) = (Host::default(), Random(3));
    let mesh = cube().upload(&host);
    for round in 0..60 {
        let mut size = || [0.0, 1e-9, 0.1, 1.0, 1e9][random.below(5)];
        let kind = [
            KERF_SHAPE_KIND_SPHERE,
            KERF_SHAPE_KIND_BOX,
            KERF_SHAPE_KIND_CAPSULE,
            KERF_SHAPE_KIND_MESH,
        ][round % 4];
        let (half_extents, ends, end_radii) =
            ([size(), size(), size()], [size(), 0.0, 0.0, 0.0, size(), 0.0], [size(), size()]);
        let collider = create(
            &host,
            KerfColliderDesc {
                mesh,
                radius: size(),
                half_extents,
                ends,
                end_radii,
                ..of_kind(kind)
            },
        );
        let thickness = size().min(1e3);
        let cloth = patch(0.0, 1.0, 5)
            .with(|it| (it.material.thickness, it.settings.self_collision) = (thickness, 1))
            .create(&host);
        attach(cloth, &[collider]);
        for _ in 0..4 {
            let reach = [0.0, 0.5, 1e3, 1e11][random.below(4)];
            let places: Vec<Vec3> = (0..8).map(|_| random.direction() * reach).collect();
            ok(match kind {
                KERF_SHAPE_KIND_MESH => unsafe {
                    kerf_collider_set_vertices(collider, &stream(&places, KERF_FORMAT_F32, 3))
                },
                _ => unsafe { kerf_collider_set_transform(collider, &at(places[0])) },
            });
            cloth.step(FRAME);
            assert!(
                cloth.positions().into_iter().chain(cloth.velocities()).all(Vec3::is_finite),
                "round {round}"
            );
        }
        ok(cloth.try_restore(&cloth.save()));
    }
}
