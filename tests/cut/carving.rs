//! Carving, against closed forms, the slicer and real art.

use kerf::ffi::*;
use kerf::glam::{DAffine3, DQuat, DVec3, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::compound::{Compound, compound_desc, part};
use kerf_testkit::destruction::{WALL, box_tool, bullet, lump, shaped, slab, transform_of, wall};
use kerf_testkit::host::{Host, made, refused, same_on_every_path};
use kerf_testkit::hull::{Solid, hull_around};
use kerf_testkit::mass::mesh_mass;
use kerf_testkit::messy;
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{blocks, cuboid, torus};
use kerf_testkit::slice::{Cut, cap_area, cap_triangles, pieces, through};
use std::f64::consts::{FRAC_PI_2, TAU};

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

fn carved(model: &Model, desc: &KerfCarveDesc) -> Vec<Model> {
    let host = Host::default();
    let models = Cut::carved(model.upload(&host), desc).models();
    assert!(models.iter().all(Model::is_closed));
    models
}

fn of_points(host: &Host, points: &[Vec3]) -> KerfCarveDesc {
    KerfCarveDesc { hull: hull_around(host, points), ..Default::default() }
}

/// Places that leave no face along an axis, and none exactly flat.
fn placements() -> impl Iterator<Item = DAffine3> {
    let mut random = Random(8);
    let turned = move |_| {
        let rotation = DQuat::from_axis_angle(
            random.direction().as_dvec3().normalize(),
            random.between(0.0, 3.0).into(),
        );
        DAffine3::from_rotation_translation(
            rotation,
            random.point(Vec3::splat(-9.0), Vec3::splat(9.0)).as_dvec3(),
        )
    };
    [DAffine3::IDENTITY].into_iter().chain((0..24).map(turned))
}

fn moved(model: Model, place: DAffine3) -> Model {
    model.mapped(|at| place.transform_point3(at.as_dvec3()).as_vec3())
}

/// A box that is placed as the model was, and rounded apart from it.
fn placed_box(host: &Host, min: Vec3, max: Vec3, place: DAffine3) -> KerfCarveDesc {
    of_points(host, &moved(cuboid(min, max), place).positions())
}

#[test]
fn each_shape_takes_its_own_volume_from_within_a_block() {
    let block = slab(Vec3::splat(-2.0), Vec3::splat(2.0));
    let (size, turn) = (Vec3::new(1.0, -2.0, 0.5), DQuat::from_rotation_z(0.4));
    let base = 12.0 * (TAU / 12.0).sin() / 8.0;
    for (tool, volume) in
        [(KERF_TOOL_BOX, 1.0), (KERF_TOOL_CYLINDER, base), (KERF_TOOL_CONE, base / 3.0)]
    {
        let desc = KerfCarveDesc { keep_removed: 1, ..shaped(tool, size, turn, Vec3::splat(0.1)) };
        let [left, removed] = &carved(&block, &desc)[..] else {
            panic!("a cavity stays with its solid")
        };
        assert_near(left.volume(), 64.0 - volume, 1e-5);
        assert_near(removed.volume(), volume, 1e-5);
        assert_near(cap_area(left), removed.area(), 1e-5);
    }
    let ball = KerfCarveDesc {
        sides: 96,
        ..shaped(KERF_TOOL_SPHERE, Vec3::splat(2.0), turn, Vec3::X * 2.0)
    };
    assert_near(64.0 - carved(&block, &ball)[0].volume(), TAU / 3.0, 0.01);
}

#[test]
fn what_is_removed_is_what_the_slicer_leaves_behind_the_tools_planes() {
    let assets = ["spot.obj", "cheese.obj", "wingnut.obj", "knot1.obj", "spot_hollow.obj"];
    let assets = assets.into_iter().filter_map(|name| load(&format!("meshes/{name}")));
    let (host, mut random) = (Host::default(), Random(2));
    for model in
        assets.chain([torus(24, 12), blocks(&[[0, 0, 0], [1, 0, 0], [1, 1, 0], [2, 2, 0]])])
    {
        for share in [0.06, 0.2, 0.4] {
            let desc = KerfCarveDesc {
                keep_removed: 1,
                ..of_points(&host, &lump(&model, share, &mut random))
            };
            let (tool, mut inside) = (Solid::read(desc.hull).model(), model.clone());
            for [a, b, c] in tool.triangles.iter().map(|&it| tool.corners(it)) {
                let plane = through(a.as_vec3(), (b - a).cross(c - a).as_vec3());
                inside = pieces(&inside, &KerfSliceDesc { keep: KERF_SIDE_BACK, ..plane })
                    .pop()
                    .unwrap_or(inside);
            }
            let cut = Cut::carved(model.upload(&host), &desc);
            let (models, mut sides) = (cut.models(), [[0.0; 2]; 2]);
            for (piece, number) in models.iter().zip(0..) {
                assert!(piece.is_closed());
                let side = &mut sides[usize::from(cut.side(number) == KERF_SIDE_BACK)];
                *side = [side[0] + piece.volume(), side[1] + piece.area()];
            }
            assert_near(sides[1][0], inside.volume(), 1e-5 * model.volume());
            assert_near(sides[1][1], inside.area(), 1e-5 * model.area());
            assert_near(sides[0][0] + sides[1][0], model.volume(), 1e-5 * model.volume());
            let caps: f64 = models.iter().map(cap_area).sum();
            assert_near(sides[0][1] + sides[1][1] - caps, model.area(), 1e-5 * model.area());
        }
    }
}

#[test]
fn a_doorway_that_is_flush_with_three_faces_leaves_no_film() {
    let host = Host::default();
    for place in placements() {
        let door = placed_box(&host, Vec3::X, Vec3::new(2.0, 2.0, WALL.z), place);
        let [left] = &carved(&moved(wall(), place), &door)[..] else { panic!("it is one piece") };
        assert_near(left.volume(), 2.0, 1e-4);
        assert_near(left.area(), 20.0 + 18.0 * 0.2, 1e-3);
        assert_eq!(left.triangles.len(), 28);
    }
}

#[test]
fn a_tool_that_only_touches_misses() {
    let host = Host::default();
    for place in placements() {
        let mesh = moved(wall(), place).upload(&host);
        let tip =
            [[1.0, 1.0, 0.2], [0.0, 0.0, 1.0], [2.0, 0.0, 1.0], [1.0, 2.0, 1.0]].map(Vec3::from);
        let edge =
            [[1.0, 1.0, 0.2], [2.0, 1.5, 0.2], [2.0, 0.0, 1.0], [1.0, 2.0, 1.0]].map(Vec3::from);
        let placed =
            |points: [Vec3; 4]| points.map(|at| place.transform_point3(at.as_dvec3()).as_vec3());
        for desc in [
            placed_box(&host, Vec3::new(1.0, 1.0, WALL.z), Vec3::splat(2.0), place),
            placed_box(&host, Vec3::new(-1.0, -1.0, WALL.z), Vec3::splat(5.0), place),
            placed_box(&host, WALL, WALL + 1.0, place),
            placed_box(&host, WALL + 1.0, WALL + 2.0, place),
            of_points(&host, &placed(tip)),
            of_points(&host, &placed(edge)),
        ] {
            let cut = Cut::carved(mesh, &desc);
            assert_eq!((cut.info.side, cut.info.piece_count), (KERF_SIDE_FRONT, 0));
        }
        for reach in [0.0, 1.0, 1e5] {
            let cut =
                Cut::carved(mesh, &placed_box(&host, Vec3::splat(-reach), WALL + reach, place));
            assert_eq!((cut.info.side, cut.info.piece_count), (KERF_SIDE_BACK, 0));
        }
    }
}

#[test]
fn triangles_follow_the_shape_and_not_the_history() {
    let host = Host::default();
    for place in placements().take(8) {
        let mut mesh = moved(wall(), place).upload(&host);
        // A slot in strokes that abut, overlap and repeat.
        for stroke in (0..20).chain([4, 4, 19]) {
            let left = 0.5 + 0.125 * stroke as f32;
            let right = left + if stroke % 3 == 0 { 0.25 } else { 0.125 };
            let desc =
                placed_box(&host, Vec3::new(left, 1.0, -1.0), Vec3::new(right, 1.5, 1.0), place);
            Cut::carved(mesh, &desc).replace(&mut mesh);
        }
        let slot = Model::read(mesh);
        assert!(slot.is_closed());
        assert_near(slot.volume(), 0.2 * (12.0 - 2.5 * 0.5), 1e-4);
        assert_eq!(slot.triangles.len(), 32, "{place}");
    }
}

#[test]
fn a_wall_stays_closed_and_lean_through_a_thousand_holes() {
    let (host, mut random) = (Host::default(), Random(5));
    for (place, holes) in placements().zip([1000, 300]) {
        let (mut mesh, mut gone) = (moved(wall(), place).upload(&host), 0.0);
        for _ in 0..holes {
            let placement = transform_of(place);
            let desc = KerfCarveDesc {
                keep_removed: 1,
                placement,
                ..of_points(&host, &bullet(&mut random))
            };
            let cut = Cut::carved(mesh, &desc);
            gone += (1..cut.info.piece_count)
                .map(|piece| Model::read(cut.mesh(piece)).volume())
                .sum::<f64>();
            cut.replace(&mut mesh);
        }
        let left = Model::read(mesh);
        assert!(left.is_closed());
        assert_near(left.volume() + gone, 2.4, 1e-4);
        // A hole by itself has 24 corners, and so 52 triangles.
        assert!(left.triangles.len() < 64 * holes, "{}", left.triangles.len());
        // A triangle that was turned over would show as more area than the faces' shadows have.
        let facing = place.transform_vector3(DVec3::Z);
        for [a, b, c] in left.section(0).iter().map(|&it| left.corners(it)) {
            let (height, normal) =
                (place.inverse().transform_point3(a).z - 0.1, (b - a).cross(c - a));
            assert!(normal.dot(facing) * height.signum() > -1e-4, "a face is folded");
        }
    }
}

#[test]
fn attributes_survive_and_new_faces_are_caps() {
    let (host, mut random) = (Host::default(), Random(6));
    let mut mesh = wall().upload(&host);
    (0..40).for_each(|_| {
        Cut::carved(mesh, &of_points(&host, &bullet(&mut random))).replace(&mut mesh)
    });
    let left = Model::read(mesh);
    for vertex in left.section(0).as_flattened().iter().map(|&it| left.vertices[it as usize]) {
        let (u, v) = (vertex.tangent.truncate(), vertex.normal.cross(vertex.tangent.truncate()));
        assert!(
            vertex.uv.abs_diff_eq([u.dot(vertex.position), v.dot(vertex.position)].into(), 1e-5)
        );
    }
    let caps = cap_triangles(&left);
    assert_eq!(caps.len() + left.section(0).len(), left.triangles.len());
    for &triangle in left.triangles.iter().filter(|&&it| left.area_of(&[it]) > 1e-5) {
        let [a, b, c] = left.corners(triangle);
        let normal = (b - a).cross(c - a).normalize().as_vec3();
        assert!(
            triangle.iter().all(|&it| left.vertices[it as usize].normal.abs_diff_eq(normal, 0.01))
        );
    }
}

#[test]
fn a_narrow_saw_cut_parts_a_plank_and_a_drill_parts_nothing() {
    let plank = slab(Vec3::ZERO, Vec3::new(4.0, 0.2, 0.05));
    let halves = carved(&plank, &box_tool(Vec3::new(1.0, -1.0, -1.0), Vec3::new(1.002, 1.0, 1.0)));
    assert_eq!(halves.len(), 2);
    assert_near(halves[0].volume(), 2.998 * 0.01, 1e-7);
    // The drill goes through a stone that is set in the wall, and through the wall around it.
    let studded = wall().with(&slab(Vec3::new(1.0, 1.0, 0.1), Vec3::new(1.4, 1.2, 0.3)));
    let drill = shaped(
        KERF_TOOL_CYLINDER,
        Vec3::new(0.1, 2.0, 0.1),
        DQuat::from_rotation_x(FRAC_PI_2),
        Vec3::new(1.1, 1.1, 0.0),
    );
    assert_eq!(carved(&studded, &drill).len(), 1);
}

#[test]
fn open_art_is_carved_as_the_solid_that_it_stands_for() {
    let (host, mut random) = (Host::default(), Random(4));
    for art in messy::all() {
        for _ in 0..4 {
            let desc = KerfCarveDesc {
                keep_removed: 1,
                ..of_points(&host, &lump(&art.model, 0.25, &mut random))
            };
            let cut = Cut::carved(art.model.upload(&host), &desc);
            let volume: f64 = cut.map_meshes(|mesh| mesh_mass(mesh).volume).iter().sum();
            assert!(
                (volume / art.volume() - 1.0).abs() < 1e-3,
                "{}: {volume} of {}",
                art.name,
                art.volume()
            );
            let expected = match art.has_solid() {
                true => {
                    Cut::carved(art.solids.upload(&host), &desc).models().iter().map(cap_area).sum()
                }
                false => 0.0,
            };
            let caps: f64 = cut.models().iter().map(cap_area).sum();
            assert!(
                (caps - expected).abs() <= 1e-3 * art.model.area(),
                "{}: {caps} of {expected}",
                art.name
            );
        }
    }
}

#[test]
fn a_stretched_object_far_away_gets_a_round_hole() {
    let host = Host::default();
    let place = DAffine3::from_scale_rotation_translation(
        WALL.as_dvec3(),
        DQuat::from_rotation_y(FRAC_PI_2),
        DVec3::splat(900.0),
    );
    let transform = transform_of(place);
    let slice = KerfSliceDesc { transform: &transform, ..Default::default() };
    let drill = shaped(
        KERF_TOOL_CYLINDER,
        Vec3::ONE,
        DQuat::from_rotation_z(FRAC_PI_2),
        Vec3::splat(900.0),
    );
    let mesh = slab(Vec3::splat(-0.5), Vec3::splat(0.5)).upload(&host);
    let left = &Cut::carved(mesh, &KerfCarveDesc { slice: &slice, ..drill }).models()[0];
    assert_near(left.volume() * 2.4, 2.4 - 0.2 * 0.75, 1e-5);
}

#[test]
fn a_compounds_colliders_and_mass_follow_within_the_cap() {
    let (host, mut random) = (Host::default(), Random(7));
    let parts = [part(wall().upload(&host))];
    let colliders =
        [KerfPartCollider { hull: hull_around(&host, &wall().positions()), ..Default::default() }];
    let mut body = Compound::create(
        &host,
        &KerfCompoundDesc { mass: 2400.0, ..compound_desc(&parts, &colliders, &[]) },
    );
    let mut carve = |desc: &KerfCarveDesc| {
        let cut = Cut::adopt(made(|cut| unsafe { kerf_compound_carve(body.0, desc, cut) }));
        body = cut
            .compounds()
            .into_iter()
            .next()
            .unwrap_or_else(|| Compound::try_restore(&host, &body.save()).unwrap());
        (
            body.weigh(None).mass,
            body.hulls().into_iter().map(Solid::read).collect::<Vec<_>>(),
            Model::read(body.whole_mesh()),
        )
    };
    let (mass, hulls, _) = carve(&box_tool(Vec3::X, Vec3::new(2.0, 2.0, WALL.z)));
    assert_near(mass, 2000.0, 0.1);
    assert_eq!(hulls.len(), 3);
    assert_near(hulls.iter().map(Solid::volume).sum(), 2.0, 1e-5);
    let (_, hulls, left) =
        (0..60).map(|_| carve(&of_points(&host, &bullet(&mut random)))).last().unwrap();
    assert!(hulls.len() <= 32);
    let is_covered = |point: Vec3| hulls.iter().any(|hull| hull.overshoot(&[point]) <= 1e-5);
    let samples: Vec<_> = (0..2000).map(|_| random.point(Vec3::ZERO, WALL)).collect();
    let solid: Vec<_> = samples.iter().filter(|&&it| left.winding_number(it) > 0.5).collect();
    assert!(solid.iter().filter(|&&&it| !is_covered(it)).count() * 100 < solid.len());
    // A player who is 0.6 m wide still gets through.
    assert!(
        !(0..200).any(|_| is_covered(
            random.point(Vec3::new(1.2, 0.0, 0.0), Vec3::new(1.8, 1.8, WALL.z))
        ))
    );
}

#[test]
fn every_path_gives_the_same_bits() {
    same_on_every_path(|| {
        let (host, model) = (Host::default(), torus(32, 16));
        let desc = of_points(&host, &lump(&model, 0.3, &mut Random(1)));
        carved(&model, &desc).iter().fold(0, |hash, piece| piece.hash(hash))
    });
}

#[test]
fn bad_tools_are_refused_by_name() {
    let host = Host::default();
    let (mesh, good) = (wall().upload(&host), box_tool(Vec3::ZERO, Vec3::ONE));
    let objects = host.info().live_objects;
    for (desc, status, words) in [
        (box_tool(Vec3::ZERO, Vec3::ONE.with_y(0.0)), KERF_STATUS_INVALID_ARGUMENT, "flat"),
        (box_tool(Vec3::ZERO, Vec3::NAN), KERF_STATUS_INVALID_ARGUMENT, "not finite"),
        (KerfCarveDesc::default(), KERF_STATUS_NULL_HANDLE, "the tool's hull"),
        (KerfCarveDesc { tool: 9, ..good }, KERF_STATUS_INVALID_ARGUMENT, "KERF_TOOL_"),
        (
            KerfCarveDesc { tool: KERF_TOOL_CONE, sides: 2, ..good },
            KERF_STATUS_INVALID_ARGUMENT,
            "2 sides",
        ),
        (
            KerfCarveDesc { max_remaining_hulls: 0, ..good },
            KERF_STATUS_INVALID_ARGUMENT,
            "max_remaining_hulls",
        ),
    ] {
        refused(unsafe { kerf_mesh_carve(mesh, &desc, &mut KerfCut::default()) }, status, words);
    }
    assert_eq!(host.info().live_objects, objects);
}
