//! Posing the pieces must equal cutting the posed mesh.

use kerf::ffi::*;
use kerf::glam::{Mat4, Vec2, Vec3, vec3};
use kerf_testkit::character::{Character, pose_desc, rectangle};
use kerf_testkit::host::{Host, buffer, list, made, ok, refused, same_on_every_path, stream};
use kerf_testkit::hull::{hull_around, hull_mass};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{cuboid, lathe};
use kerf_testkit::slice::{Cut, cap_area, cap_triangles, pieces, through};

/// A closed tube from y = -2 to 2, whose two bones blend between -1 and 1. Its morph swells it.
fn tube() -> Character {
    let side = (0..=8).map(|ring| Vec2::new(0.4, ring as f32 / 2.0 - 2.0));
    let profile: Vec<_> =
        [Vec2::new(0.0, -2.0)].into_iter().chain(side).chain([Vec2::new(0.0, 2.0)]).collect();
    let model = lathe(&profile, 12);
    assert!(model.is_closed() && model.volume() > 0.0);
    let upper = model.vertices.iter().map(|vertex| (vertex.position.y + 1.0).clamp(0.0, 2.0) / 2.0);
    let weights: Vec<_> = upper.map(|upper| [1.0 - upper, upper, 0.0, 0.0]).collect();
    let morph =
        model.positions().iter().map(|&at| at * vec3(1.0, 0.0, 1.0) * (2.0 - at.y.abs())).collect();
    Character { joints: vec![[0.0, 1.0, 0.0, 0.0]; weights.len()], weights, morph, model }
}

/// The tube's upper bone turned so that its axis goes to `(-sine, cosine)`.
fn bent(sine: f32, cosine: f32) -> [Mat4; 2] {
    let axes = [vec3(cosine, sine, 0.0), vec3(-sine, cosine, 0.0), Vec3::Z];
    [Mat4::IDENTITY, Mat4::from_mat3(kerf::glam::Mat3::from_cols(axes[0], axes[1], axes[2]))]
}

/// Cuts in a pose, checks against a rigid cut of the posed model, and gives the pieces.
fn cut_and_compare(
    whole: &Character,
    mesh: KerfMesh,
    matrices: &[Mat4],
    swell: f32,
    random: &mut Random,
) -> (Cut, Vec<Character>) {
    let posed = whole.posed(matrices, swell);
    let (size, normal) = (posed.bounds().0.distance(posed.bounds().1), random.direction());
    let corners = posed.corners(posed.triangles[random.below(posed.triangles.len())]);
    let plain = through(((corners[0] + corners[1] + corners[2]) / 3.0).as_vec3(), normal);
    let swell_weights = [swell];
    let cut = Cut::of(mesh, &KerfSliceDesc { pose: &pose_desc(matrices, &swell_weights), ..plain });
    let (found, expected) =
        (cut.map_meshes(|piece| whole.read_like(piece)), pieces(&posed, &plain));
    assert_eq!(found.len(), expected.len());
    for ((piece, expected), facing) in found.iter().zip(&expected).zip([-normal, normal]) {
        assert!(
            piece.weights.iter().all(|weights| (weights.iter().sum::<f32>() - 1.0).abs() < 1e-4)
        );
        let drawn = piece.posed(matrices, swell);
        // A lid bends with the pose, where the rigid cut's was spanned in it.
        let (is_closed, skin_of) = (posed.is_closed(), |model: &Model| {
            let skin = (0..model.sections.len()).filter(|&at| model.sections[at].is_cap == 0);
            let mut corners: Vec<_> =
                skin.flat_map(|at| model.section(at).as_flattened().to_vec()).collect();
            corners.sort_unstable();
            corners.dedup();
            corners.into_iter().map(|at| model.vertices[at as usize].position).collect::<Vec<_>>()
        });
        let [found, wanted] =
            [&drawn, expected].map(|it| if is_closed { it.positions() } else { skin_of(it) });
        let lies_on = |a: &[Vec3], b: &[Vec3]| {
            let is_near = |it: &Vec3, at: &Vec3| it.distance(*at) < 1e-5 * size;
            a.iter().enumerate().all(|(index, at)| {
                b.get(index).is_some_and(|it| is_near(it, at))
                    || b.iter().rev().any(|it| is_near(it, at))
            })
        };
        assert!(lies_on(&found, &wanted) && lies_on(&wanted, &found));
        let allowed = if is_closed { 1e-5 } else { 1e-3 } * f64::from(size * size);
        assert!((cap_area(&drawn) - cap_area(expected)).abs() < allowed);
        let is_first_cut = cap_triangles(&whole.model).is_empty();
        for vertex in cap_triangles(&drawn).as_flattened().iter().filter(|_| is_first_cut) {
            assert!(drawn.vertices[*vertex as usize].normal.distance(facing) < 1e-3);
        }
    }
    (cut, found)
}

#[test]
fn a_bent_tube_is_cut_where_it_is_and_its_pieces_still_move() {
    let (host, tube, mut random) = (Host::default(), tube(), Random(1));
    let mesh = tube.upload(&host);
    for round in 0..200 {
        let (cut, halves) =
            cut_and_compare(&tube, mesh, &bent(0.8, 0.6), (round % 3) as f32 / 2.0, &mut random);
        for (half, number) in halves.iter().zip(0..) {
            assert!(half.model.is_closed() && half.posed(&bent(-1.0, 0.0), 0.7).is_closed());
            let (_, quarters) =
                cut_and_compare(half, cut.mesh(number), &bent(-0.6, 0.8), 0.3, &mut random);
            assert!(quarters.iter().all(|quarter| quarter.posed(&bent(0.0, 1.0), 1.0).is_closed()));
        }
    }
}

#[test]
fn characters_are_cut_in_their_animations() {
    for (name, is_closed) in [("meshes/Fox.glb", true), ("cloth/mannequiny.glb", false)] {
        let Some((character, rig)) = Character::load(name) else { return };
        let (host, mut random) = (Host::default(), Random(2));
        let (mesh, animations) = (character.upload(&host), rig.animations());
        let any_pose = |random: &mut Random| {
            let animation = random.below(animations.len());
            rig.matrices(&rig.sample(animation, random.between(0.0, animations[animation].1)))
        };
        for _ in 0..if is_closed { 200 } else { 30 } {
            let (matrices, other) = (any_pose(&mut random), any_pose(&mut random));
            let (_, halves) = cut_and_compare(&character, mesh, &matrices, 0.0, &mut random);
            assert!(
                !is_closed
                    || halves
                        .iter()
                        .all(|half| half.model.is_closed() && half.posed(&other, 0.0).is_closed())
            );
        }
    }
}

#[test]
fn a_frozen_copy_matches_the_shader() {
    let (host, tube, matrices) = (
        Host::default(),
        tube(),
        bent(0.8, 0.6).map(|it| it * Mat4::from_scale(vec3(2.0, 1.0, 0.5))),
    );
    let frozen = made(|posed| unsafe {
        kerf_mesh_create_posed(tube.upload(&host), &pose_desc(&matrices, &[0.5]), posed)
    });
    for (found, expected) in
        Model::read(frozen).vertices.iter().zip(tube.posed(&matrices, 0.5).vertices)
    {
        assert!(
            found.position.distance(expected.position) < 1e-5
                && found.normal.distance(expected.normal) < 1e-5
        );
    }
}

#[test]
fn a_blade_takes_off_a_bent_end_with_its_joint_and_its_collider() {
    let (host, tube, matrices) = (Host::default(), tube(), bent(1.0, 0.0));
    let hulls = [hull_around(&host, &tube.posed(&matrices, 0.0).positions())];
    let blade = rectangle(&host, Vec3::X * -1.25, Vec3::Y, Vec3::Z);
    let desc = KerfSliceDesc {
        pose: &pose_desc(&matrices, &[]),
        blade,
        hulls: hulls.as_ptr(),
        hull_count: 1,
        ..Default::default()
    };
    let cut = Cut::of(tube.upload(&host), &desc);
    let joints = cut.map_meshes(|piece| {
        list(|to, room, count| unsafe { kerf_mesh_get_joints(piece, to, room, 0, count) })
    });
    let numbers: Vec<Vec<u32>> =
        joints.iter().map(|held| held.iter().map(|it| it.joint).collect()).collect();
    assert_eq!(numbers, [vec![0, 1], vec![1]]);
    let end = &cut.models()[1];
    assert!(end.is_closed() && (end.bounds().0.y - 1.25).abs() < 1e-4);
    assert_eq!(joints[1][0].weight, end.vertices.len() as f32);
    assert!(
        hull_mass(cut.hulls(1)[0]).center[0] < -1.25
            && hull_mass(cut.hulls(0)[0]).center[0] > -1.25
    );
}

#[test]
fn a_joint_that_folds_flat_still_gives_closed_pieces() {
    let (host, tube, matrices) = (Host::default(), tube(), bent(0.0, -1.0));
    let desc =
        KerfSliceDesc { pose: &pose_desc(&matrices, &[]), ..through(Vec3::Y * -0.01, Vec3::Y) };
    let halves = Cut::of(tube.upload(&host), &desc).models();
    assert!(
        halves.len() == 2
            && halves
                .iter()
                .all(|half| half.is_closed() && half.bounds().0.distance(half.bounds().1) < 5.0)
    );
}

#[test]
fn a_bad_pose_is_refused() {
    let (host, [root, _]) = (Host::default(), bent(0.0, 1.0));
    let mesh = tube().upload(&host);
    for (matrices, weights, words) in [
        (&[root][..], &[][..], "uses joint 1, but the pose has 1"),
        (&[Mat4::NAN, root], &[], "joint 0's matrix must be finite"),
        (&[root, root], &[f32::INFINITY], "morph_weights[0]"),
        (&[root, root * 1e12], &[], "posed positions"),
    ] {
        let pose = pose_desc(matrices, weights);
        let desc = KerfSliceDesc { pose: &pose, ..through(Vec3::ZERO, Vec3::Y) };
        refused(
            unsafe { kerf_mesh_slice(mesh, &desc, &mut KerfCut::default()) },
            KERF_STATUS_INVALID_ARGUMENT,
            words,
        );
        refused(
            unsafe { kerf_mesh_create_posed(mesh, &pose, &mut KerfMesh::default()) },
            KERF_STATUS_INVALID_ARGUMENT,
            words,
        );
    }
    assert_eq!(host.info().live_objects, 1);
}

#[test]
fn posed_cuts_give_the_same_bits_everywhere() {
    let hash = same_on_every_path(|| {
        let (host, matrices) = (Host::default(), bent(0.8, 0.6));
        let (mesh, pose) = (tube().upload(&host), pose_desc(&matrices, &[0.25]));
        let blade = KerfSliceDesc {
            blade: rectangle(&host, Vec3::ZERO, vec3(2.0, 0.5, 0.0), Vec3::Z),
            ..Default::default()
        };
        let cuts = [through(Vec3::ZERO, vec3(0.3, 0.9, 0.2)), blade]
            .map(|desc| Cut::of(mesh, &KerfSliceDesc { pose: &pose, ..desc }));
        cuts.iter().flat_map(Cut::models).fold(0, |hash, piece| piece.hash(hash))
    });
    assert_eq!(hash, 17600341481723621273);
}

/// Cubes of side 2 at these places along X, whose vertices each follow one joint.
fn cubes(places: &[f32], joint_of: impl Fn(usize, Vec3) -> f32) -> Character {
    let mut cubes = Character::default();
    for (number, &x) in places.iter().enumerate() {
        let cube = cuboid(vec3(x - 1.0, -1.0, -1.0), vec3(x + 1.0, 1.0, 1.0));
        cubes
            .joints
            .extend(cube.positions().iter().map(|&at| [joint_of(number, at), 0.0, 0.0, 0.0]));
        cubes.model = cubes.model.with(&cube);
    }
    Character { weights: vec![[1.0, 0.0, 0.0, 0.0]; cubes.joints.len()], ..cubes }
}

#[test]
fn parts_that_meet_in_one_pose_alone_stay_closed_in_another() {
    let (host, root) = (Host::default(), Mat4::IDENTITY);
    for (x, shift) in [(3.0, -1.0), (2.0, 0.0)] {
        let (pair, matrices) = (
            cubes(&[0.0, x], |number, _| number as f32),
            [root, Mat4::from_translation(Vec3::X * shift)],
        );
        let desc =
            KerfSliceDesc { pose: &pose_desc(&matrices, &[]), ..through(Vec3::Y * 0.25, Vec3::Y) };
        let halves = Cut::of(pair.upload(&host), &desc).map_meshes(|half| pair.read_like(half));
        let apart = halves
            .iter()
            .map(|half| half.posed(&[root, Mat4::from_translation(Vec3::Z * 4.0)], 0.0));
        assert_eq!(
            apart.map(|half| (half.is_closed(), half.volume() as f32)).collect::<Vec<_>>(),
            [(true, 6.0), (true, 10.0)]
        );
    }
}

#[test]
fn a_blade_severs_a_wrung_joint_and_a_mesh_bound_far_away() {
    let (host, mut far) = (Host::default(), cubes(&[0.0], |_, _| 0.0));
    far.model = far.model.mapped(|at| at + Vec3::Y * 100.0);
    let wrung = cubes(&[0.0], |_, at| f32::from(at.y > 0.0));
    for (cube, matrices) in [
        (far, [Mat4::from_translation(Vec3::Y * -100.1); 2]),
        (wrung, [Mat4::IDENTITY, Mat4::from_rotation_y(2.88)]),
    ] {
        let blade = rectangle(&host, Vec3::ZERO, Vec3::Z * 4.0, Vec3::X * 4.0);
        let desc = KerfSliceDesc { pose: &pose_desc(&matrices, &[]), blade, ..Default::default() };
        let halves = Cut::of(cube.upload(&host), &desc).models();
        assert!(halves.len() == 2 && halves.iter().all(Model::is_closed));
    }
}

#[test]
fn a_mirrored_pose_still_faces_out() {
    let (host, matrices) = (Host::default(), [Mat4::from_scale(vec3(-1.0, 1.0, 1.0))]);
    let (mesh, pose) = (cubes(&[0.0], |_, _| 0.0).upload(&host), pose_desc(&matrices, &[]));
    let frozen = Model::read(made(|posed| unsafe { kerf_mesh_create_posed(mesh, &pose, posed) }));
    assert!(
        (frozen.volume() - 8.0).abs() < 1e-9
            && frozen.vertices.iter().all(|it| it.normal.dot(it.position) > 0.0)
    );
    let front =
        &Cut::of(mesh, &KerfSliceDesc { pose: &pose, ..through(Vec3::ZERO, Vec3::Y) }).models()[0];
    assert_eq!(front.vertices[cap_triangles(front)[0][0] as usize].normal, Vec3::NEG_Y);
}

#[test]
fn forty_morph_targets_are_read_in_one_call() {
    let (host, cube) = (Host::default(), cuboid(Vec3::ZERO, Vec3::ONE));
    let targets: Vec<_> =
        (0..40).map(|target| vec![Vec3::splat(target as f32); cube.vertices.len()]).collect();
    let (attribute, mut streams) = (KERF_ATTRIBUTE_MORPH_POSITION, Vec::new());
    let add_targets = |desc: &mut KerfMeshDesc| {
        streams.push(unsafe { *desc.streams });
        streams.extend(targets.iter().zip(0..).map(|(moves, set)| KerfVertexStream {
            attribute,
            set,
            stream: stream(moves, KERF_FORMAT_F32, 3),
        }));
        (desc.streams, desc.stream_count) = (streams.as_ptr(), 41);
    };
    let mesh = made(|mesh| cube.try_upload(&host, add_targets, mesh));
    let mut read = vec![vec![Vec3::NAN; cube.vertices.len()]; 40];
    let buffers: Vec<_> = read
        .iter_mut()
        .zip(0..)
        .map(|(to, set)| KerfVertexBuffer {
            attribute,
            set,
            buffer: buffer(to, KERF_FORMAT_F32, 3),
        })
        .collect();
    ok(unsafe { kerf_mesh_read_vertices(mesh, buffers.as_ptr(), 40) });
    assert_eq!(read, targets);
}
