//! One call cuts all of a compound, and each piece knows what it holds.

use crate::figure::{ARM, Figure, GRIP, HAND, HEAD, SPINE, block};
use kerf::ffi::*;
use kerf::glam::{DMat3, DQuat, DVec3, Mat4, Vec3, vec3};
use kerf_testkit::character::{Character, pose_desc, rectangle};
use kerf_testkit::compound::{Compound, compound_desc, part};
use kerf_testkit::host::{Host, buffer, info, list, made, ok};
use kerf_testkit::hull::{Solid, hull_around, hull_mass};
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{cube, cuboid};
use kerf_testkit::slice::{Cut, through};
use std::collections::BTreeSet;

fn by(blade: KerfBlade) -> KerfSliceDesc {
    KerfSliceDesc { blade, ..Default::default() }
}

fn beheading(host: &Host) -> KerfSliceDesc {
    by(rectangle(host, Vec3::Y * 1.2, Vec3::Z * 0.3, Vec3::X * 0.3))
}

#[track_caller]
fn two(cut: &Cut) -> [Compound; 2] {
    cut.compounds().try_into().unwrap_or_else(|_| panic!("{} pieces", cut.info.piece_count))
}

fn sources(piece: &Compound) -> Vec<(u32, u32)> {
    piece.colliders().iter().map(|it| (it.source, it.is_trimmed)).collect()
}

fn attributes(mesh: KerfMesh) -> Vec<KerfAttribute> {
    let all = list(|to, room, count| unsafe { kerf_mesh_get_attributes(mesh, to, room, 0, count) });
    all.iter().map(|it: &KerfVertexAttribute| it.attribute).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-4 * expected.abs(), "{found} is not {expected}");
}

#[test]
fn the_helmet_and_the_halo_leave_with_the_head_and_the_staff_does_not() {
    let host = Host::default();
    let [head, rest] = two(&Figure::compound(&host).slice(&beheading(&host)));
    assert_eq!((head.parts(), rest.parts()), (vec![1, 3, 4], vec![0, 1, 2, 5]));
    assert_eq!(
        (head.owned_joints(), rest.owned_joints()),
        (vec![HEAD], vec![0, SPINE, ARM, HAND, GRIP])
    );
    assert_eq!((head.info().root_joint, rest.info().root_joint), (HEAD, SPINE));
    assert_near(head.weigh(None).volume, 0.04 * 0.4 + 0.09 * 0.2 + 0.04 * 0.05);
    assert_eq!(
        head.sections().iter().filter(|it| it.is_cap == 1).map(|it| it.part).collect::<Vec<_>>(),
        [1]
    );
    assert!([&head, &rest].iter().all(|it| Model::read(it.mesh_of_part(1)).is_closed()));
}

#[test]
fn a_ragdoll_is_trimmed_at_the_cut_in_any_pose() {
    let (host, turn) =
        (Host::default(), Mat4::from_rotation_y(1.0) * Mat4::from_translation(Vec3::Z));
    let (figure, middle) = (Figure::compound(&host), vec3(0.4, 0.85, 0.0));
    let whole = Vec::from_iter(figure.hulls().into_iter().map(|hull| hull_mass(hull).volume));
    for matrix in [Mat4::IDENTITY, turn] {
        let matrices = [Mat4::IDENTITY, Mat4::IDENTITY, Mat4::IDENTITY, matrix, matrix, matrix];
        let [along, across] = [Vec3::Y, Vec3::Z].map(|it| matrix.transform_vector3(it) * 0.2);
        let (pose, blade) = (
            pose_desc(&matrices, &[]),
            rectangle(&host, matrix.transform_point3(middle), along, across),
        );
        let [hand, rest] = two(&figure.slice(&KerfSliceDesc { pose: &pose, ..by(blade) }));
        assert_eq!((hand.parts(), rest.parts()), (vec![2, 5], vec![0, 1, 2, 3, 4]));
        assert_eq!(
            (sources(&hand), sources(&rest)),
            (vec![(2, 1), (3, 0), (4, 0)], vec![(0, 0), (1, 0), (2, 1)])
        );
        let (near, far) = (Solid::read(rest.hulls()[2]), Solid::read(hand.hulls()[0]));
        assert!(
            near.vertices.iter().all(|at| at.x < 0.4001)
                && far.vertices.iter().all(|at| at.x > 0.3999)
        );
        assert_near(near.volume() + far.volume(), whole[2]);
        assert!(hand.owned_joints().ends_with(&[HAND, GRIP]));
    }
}

#[test]
fn the_tip_of_a_staff_takes_no_joint_and_its_own_part_of_the_collider() {
    let host = Host::default();
    let blade = rectangle(&host, vec3(0.7, 0.6, 0.0), Vec3::Z * 0.1, Vec3::X * 0.1);
    let [rest, tip] = two(&Figure::compound(&host).slice(&by(blade)));
    assert_eq!((tip.parts(), tip.owned_joints(), tip.info().root_joint), (vec![5], vec![], GRIP));
    assert_eq!((sources(&tip), rest.owned_joints().len()), (vec![(4, 1)], 6));
}

#[test]
fn a_side_that_is_not_kept_takes_its_joints_and_colliders_along() {
    let host = Host::default();
    let figure = Figure::compound(&host);
    let kept =
        figure.slice(&KerfSliceDesc { keep: KERF_SIDE_BACK, ..beheading(&host) }).compounds();
    let [_, rest] = two(&figure.slice(&beheading(&host)));
    assert_eq!(kept.len(), 1);
    assert_eq!((kept[0].owned_joints(), sources(&kept[0])), (rest.owned_joints(), sources(&rest)));
    assert_eq!(kept[0].info().id, rest.info().id);
}

#[test]
fn colliders_without_joints_are_split_and_name_their_sources() {
    let host = Host::default();
    let (top, leg) =
        (cuboid(vec3(-1.0, 1.0, -1.0), vec3(1.0, 1.2, 1.0)), block([0.0; 2], 0.1, [0.0, 1.1]));
    let primitive = KerfPrimitive {
        kind: KERF_SHAPE_KIND_BOX,
        center: [0.0, 0.55, 0.0],
        half_extents: [0.55, 0.1, 0.1],
        rotation: [0.0, 0.0, 1.0, 1.0],
        ..Default::default()
    };
    let colliders = [
        KerfPartCollider { hull: hull_around(&host, &top.positions()), ..Default::default() },
        KerfPartCollider { primitive, ..Default::default() },
    ];
    let table = Compound::create(
        &host,
        &compound_desc(&[top, leg].map(|it| part(it.upload(&host))), &colliders, &[]),
    );
    let [upper, lower] = two(&table.slice(&through(Vec3::Y * 0.5, Vec3::Y)));
    assert_eq!((sources(&upper), sources(&lower)), (vec![(0, 0), (1, 1)], vec![(1, 1)]));
    assert_near(hull_mass(lower.hulls()[0]).volume, 0.02);
    assert_eq!((upper.info().root_joint, upper.info().joint_count), (KERF_NO_JOINT, 0));
}

#[test]
fn a_rigid_body_has_the_closed_form_of_a_turned_and_stretched_box() {
    let host = Host::default();
    let parts = [part(cuboid(Vec3::ZERO, vec3(1.0, 2.0, 1.0)).upload(&host))];
    let turn = DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0).normalize(), 0.5);
    let linear = DMat3::from_quat(turn) * DMat3::from_diagonal(DVec3::new(-1.0, 2.0, 3.0));
    let [x_axis, y_axis, z_axis] = linear.to_cols_array_2d();
    let transform = KerfTransform { x_axis, y_axis, z_axis, translation: [5.0, 0.0, 0.0] };
    for (density, given, mass) in [(10.0, 0.0, 60.0), (10.0, 80.0, 40.0)] {
        let whole = Compound::create(
            &host,
            &KerfCompoundDesc { density, mass: given, ..compound_desc(&parts, &[], &[]) },
        );
        let [top, _] = two(&whole.slice(&through(Vec3::Y, Vec3::Y)));
        let body = top.rigid_body(&KerfRigidBodyDesc {
            transform: &transform,
            parent_center: [5.0, 0.0, 0.0],
            parent_velocity: [1.0, 0.0, 0.0],
            parent_angular_velocity: [0.0, 0.0, 2.0],
            ..Default::default()
        });
        let (offset, moments) =
            (linear * DVec3::new(0.5, 1.5, 0.5), DVec3::new(13.0, 10.0, 5.0) * mass / 12.0);
        let tensor = |turn: DQuat, moments: DVec3| {
            DMat3::from_quat(turn)
                * DMat3::from_diagonal(moments)
                * DMat3::from_quat(turn).transpose()
        };
        assert_near(body.mass, mass);
        assert!(DVec3::from(body.center).abs_diff_eq(offset + DVec3::X * 5.0, 1e-9));
        assert!(DMat3::from_cols_array(&body.inertia).abs_diff_eq(tensor(turn, moments), 1e-9));
        let principal =
            tensor(DQuat::from_array(body.principal_rotation), body.principal_moments.into());
        assert!(principal.abs_diff_eq(tensor(turn, moments), 1e-9));
        assert!(
            DVec3::from(body.velocity)
                .abs_diff_eq(DVec3::new(1.0 - 2.0 * offset.y, 2.0 * offset.x, 0.0), 1e-9)
        );
    }
}

#[test]
fn a_piece_is_weighed_where_its_pose_puts_it() {
    let host = Host::default();
    let [head, _] = two(&Figure::compound(&host).slice(&beheading(&host)));
    let bound = head.weigh(None);
    for scale in [2.0, -2.0] {
        let matrices = [Mat4::from_translation(Vec3::X) * Mat4::from_scale(Vec3::splat(scale)); 6];
        let posed = head.weigh(Some(&pose_desc(&matrices, &[])));
        assert_near(posed.mass, 8.0 * bound.mass);
        assert!(
            DVec3::from(posed.center)
                .abs_diff_eq(DVec3::from(bound.center) * f64::from(scale) + DVec3::X, 1e-5)
        );
    }
}

#[test]
fn ids_follow_from_the_parent_and_the_cut() {
    let host = Host::default();
    let figure = Figure::new(&host);
    let ids = |id: u64, height: f32| {
        let whole = Compound::create(&host, &KerfCompoundDesc { id, ..figure.desc() });
        let cut = whole.slice(&KerfSliceDesc {
            islands: KERF_ISLANDS_TOUCHING,
            ..through(Vec3::Y * height, Vec3::Y)
        });
        let shards = whole.fracture(&KerfFractureDesc {
            cell_count: 5,
            seed: height.to_bits().into(),
            ..Default::default()
        });
        Vec::from_iter(cut.compounds().iter().chain(&shards.compounds()).map(|it| it.info().id))
    };
    assert_eq!(ids(7, 1.2), ids(7, 1.2));
    let all = [ids(7, 1.2), ids(8, 1.2), ids(7, 1.3)].concat();
    assert_eq!(BTreeSet::from_iter(&all).len(), all.len());
}

#[test]
fn a_section_reads_back_compact_with_its_own_attributes() {
    let host = Host::default();
    let figure = Figure::compound(&host);
    assert_eq!(Model::read(figure.mesh_of_part(3)), Model::read(Figure::new(&host).parts[3].mesh));
    let [head, rest] = two(&figure.slice(&beheading(&host)));
    let has_morph = |mesh| attributes(mesh).contains(&KERF_ATTRIBUTE_MORPH_POSITION);
    assert!(
        has_morph(head.mesh_of_part(1))
            && !has_morph(head.mesh_of_part(3))
            && !has_morph(rest.mesh_of_part(0))
    );
    // The target fades out towards the foot of the neck, which a low enough cut leaves alone.
    let [_, foot] = two(&figure.slice(&through(Vec3::Y * 0.5, Vec3::Y)));
    assert!(!has_morph(foot.whole_mesh()));
    for (number, section) in rest.sections().iter().enumerate() {
        let model = Model::read(rest.mesh(number, 1));
        assert_eq!(3 * model.triangles.len() as u32, section.index_count);
        assert_eq!(BTreeSet::from_iter(model.triangles.as_flattened()).len(), model.vertices.len());
    }
}

#[test]
fn a_part_is_placed_and_renumbered_as_it_joins() {
    let (host, figure) = (Host::default(), [KERF_NO_JOINT; 9]);
    let (mirror, map) = (KerfTransform { x_axis: [-2.0, 0.0, 0.0], ..Default::default() }, [3, 8]);
    let torso = KerfPart {
        transform: &mirror,
        joint_map: map.as_ptr(),
        joint_map_count: 2,
        ..Figure::new(&host).parts[0]
    };
    let whole = Compound::create(&host, &compound_desc(&[torso], &[], &figure));
    assert_near(Model::read(whole.whole_mesh()).volume(), 0.32);
    assert_eq!(whole.info().root_joint, 8);
}

#[test]
fn posed_vertices_are_those_of_a_vertex_shader() {
    let host = Host::default();
    let [head, _] = two(&Figure::compound(&host).slice(&beheading(&host)));
    let mesh = head.mesh_of_part(1);
    let character = Character { morph: vec![Vec3::ZERO], ..Default::default() }.read_like(mesh);
    for scale in [Vec3::ONE, vec3(1.0, 3.0, 0.5), vec3(-1.0, 2.0, 1.0)] {
        let matrices = [Mat4::from_translation(Vec3::ONE)
            * Mat4::from_rotation_x(0.7)
            * Mat4::from_scale(scale); 6];
        let expected = character.posed(&matrices, 0.5).vertices;
        let (mut positions, mut normals) =
            (vec![Vec3::NAN; expected.len()], vec![Vec3::NAN; expected.len()]);
        let buffers =
            [(KERF_ATTRIBUTE_POSITION, &mut positions), (KERF_ATTRIBUTE_NORMAL, &mut normals)].map(
                |(attribute, to)| KerfVertexBuffer {
                    attribute,
                    set: 0,
                    buffer: buffer(to, KERF_FORMAT_F32, 3),
                },
            );
        let pose = pose_desc(&matrices, &[0.5]);
        let read =
            || ok(unsafe { kerf_mesh_read_posed_vertices(mesh, &pose, buffers.as_ptr(), 2) });
        assert_eq!(kerf_testkit::allocations::measure(read).1.calls, 0);
        for ((vertex, position), normal) in expected.iter().zip(positions).zip(normals) {
            assert!(
                vertex.position.abs_diff_eq(position, 1e-5)
                    && vertex.normal.abs_diff_eq(normal, 1e-5)
            );
        }
    }
}

#[test]
fn a_fracture_in_a_pose_gives_rigid_pieces_that_share_the_mass() {
    let host = Host::default();
    let whole =
        Compound::create(&host, &KerfCompoundDesc { mass: 70.0, ..Figure::new(&host).desc() });
    let matrices = [Mat4::from_scale(Vec3::splat(2.0)); 6];
    let pose = pose_desc(&matrices, &[]);
    let slice = KerfSliceDesc { pose: &pose, ..Default::default() };
    let pieces = whole
        .fracture(&KerfFractureDesc { cell_count: 12, slice: &slice, ..Default::default() })
        .compounds();
    assert_near(pieces.iter().map(|it| it.weigh(None).mass).sum(), 70.0);
    assert_near(
        pieces.iter().map(|it| it.weigh(None).volume).sum(),
        8.0 * whole.weigh(None).volume,
    );
    assert_eq!(BTreeSet::from_iter(pieces.iter().flat_map(Compound::parts)).len(), 6);
    for piece in pieces {
        assert_eq!((piece.info().joint_count, sources(&piece)), (0, vec![(KERF_NO_COLLIDER, 0)]));
        assert!(!attributes(piece.whole_mesh()).contains(&KERF_ATTRIBUTE_JOINTS));
    }
}

#[test]
fn islands_are_a_call_of_their_own() {
    let host = Host::default();
    let far = cube().mapped(|at| at + Vec3::X * 3.0);
    let mut model = cube().with(&cube().mapped(|at| at * 0.5 + 0.4)).with(&far);
    model.vertices.extend(cube().mapped(|at| at + 9.0).vertices);
    let (mesh, hull) = (model.upload(&host), hull_around(&host, &far.positions()));
    let split = |desc| Cut::adopt(made(|cut| unsafe { kerf_mesh_split_islands(mesh, desc, cut) }));
    assert_eq!(
        split(&KerfSliceDesc { islands: KERF_ISLANDS_CONNECTED, ..Default::default() })
            .info
            .piece_count,
        3
    );
    let cut = split(&KerfSliceDesc { hulls: &hull, hull_count: 1, ..Default::default() });
    assert_eq!(Vec::from_iter(cut.models().iter().map(|it| it.volume() as f32)), [1.125, 1.0]);
    assert_eq!(
        (cut.models()[1].bounds(), Solid::read(cut.hulls(1)[0]).vertices),
        (far.bounds(), Solid::read(hull).vertices)
    );
    assert!(cut.models()[0].bounds().1.x < 2.0);

    let islands = |it: &Compound| {
        Cut::adopt(made(|cut| unsafe { kerf_compound_split_islands(it.0, std::ptr::null(), cut) }))
    };
    let figure = Figure::compound(&host);
    assert_eq!(islands(&figure).info.piece_count, 1, "the halo stays");
    let [upper, _] = two(&figure.slice(&through(Vec3::Y * 1.2, Vec3::Y)));
    let parts = Vec::from_iter(islands(&upper).compounds().iter().map(Compound::parts));
    assert!(parts[0].starts_with(&[1, 3, 4]), "{parts:?}");
}

#[test]
fn mass_properties_move_and_add_as_the_shapes_do() {
    let host = Host::default();
    let mass_of = |model: Model| kerf_testkit::mass::mesh_mass(model.upload(&host));
    let shear = KerfTransform {
        x_axis: [2.0, 1.0, 0.0],
        translation: [3.0, 0.0, 1.0],
        ..Default::default()
    };
    let moved = cube().mapped(|at| vec3(2.0 * at.x + 3.0, at.x + at.y, at.z + 1.0));
    let one = mass_of(cube());
    let other: KerfMassInfo = info(|to| unsafe { kerf_mass_transform(&one, &shear, to) });
    let (sum, expected) = (
        info::<KerfMassInfo>(|to| unsafe { kerf_mass_add(&one, &other, to) }),
        mass_of(cube().with(&moved)),
    );
    let numbers = |it: KerfMassInfo| [&[it.volume][..], &it.center, &it.inertia].concat();
    assert!(numbers(sum).iter().zip(numbers(expected)).all(|(a, b)| (a - b).abs() < 1e-9));
}
