//! Topology and mass, against closed forms and real models.

use crate::streams::*;
use kerf::ffi::*;
use kerf::glam::{DMat3, DVec3, Quat, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::host::{Host, hash_words, same_on_every_path};
use kerf_testkit::model::Model;
use kerf_testkit::shapes::{blocks, cube, cuboid, icosphere, torus};
use std::f64::consts::PI;

/// Shells, then open, non-manifold and unbalanced edges, then collapsed triangles.
fn faults(model: &Model) -> [u32; 5] {
    let host = Host::default();
    let found = topology(model.upload(&host));
    [
        found.shell_count,
        found.open_edge_count,
        found.non_manifold_edge_count,
        found.unbalanced_edge_count,
        found.collapsed_triangle_count,
    ]
}

fn mass_of(model: &Model) -> KerfMassInfo {
    mass(model.upload(&Host::default()))
}

/// `per_volume` is the inertia tensor over the volume.
#[track_caller]
fn assert_mass(
    model: &Model,
    [volume, area]: [f64; 2],
    center: DVec3,
    per_volume: DMat3,
    within: f64,
) {
    let found = mass_of(model);
    assert!((found.volume / volume - 1.0).abs() < within, "{found:?}");
    assert!((found.area / area - 1.0).abs() < within, "{found:?}");
    assert!(center.distance(found.center.into()) < within * area.sqrt(), "{found:?}");
    let inertia = DMat3::from_cols_array(&found.inertia) / volume;
    assert!(inertia.abs_diff_eq(per_volume, within * per_volume.y_axis.y), "{found:?}");
}

fn diagonal(x: f64, y: f64, z: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::new(x, y, z))
}

#[test]
fn faulty_edges_are_counted_by_kind() {
    let edited = |edit: fn(&mut Vec<[u32; 3]>)| {
        let mut model = cube();
        edit(&mut model.triangles);
        faults(&model)
    };
    assert_eq!(faults(&torus(8, 6)), [1, 0, 0, 0, 0]);
    assert_eq!(faults(&blocks(&[[0, 0, 0], [2, 0, 0]])), [2, 0, 0, 0, 0]);
    assert_eq!(faults(&blocks(&[[0, 0, 0], [1, 1, 1]])), [1, 0, 0, 0, 0]);
    assert_eq!(faults(&blocks(&[[0, 0, 0], [1, 1, 0]])), [1, 0, 1, 0, 0]);
    assert_eq!(edited(|triangles| triangles.truncate(10)), [1, 4, 0, 4, 0]);
    assert_eq!(edited(|triangles| triangles[0].swap(0, 1)), [1, 0, 0, 3, 0]);
    assert_eq!(edited(|triangles| triangles.push(triangles[0])), [1, 0, 3, 3, 0]);
    assert_eq!(edited(|triangles| triangles.extend([[0, 0, 7], [3, 3, 3]])), [1, 0, 0, 0, 2]);
}

#[test]
fn a_box_has_its_closed_form_turned_scaled_and_far_away() {
    let half = Vec3::new(0.5, 1.0, 1.5);
    let (model, own) = (cuboid(-half, half), diagonal(13.0, 10.0, 5.0) / 12.0);
    let far = Vec3::new(1e6, -2e6, 3e5);
    assert_mass(&model.clone().mapped(|at| at + far), [6.0, 22.0], far.as_dvec3(), own, 1e-12);

    let turn = Quat::from_axis_angle(Vec3::new(1.0, 2.0, 3.0).normalize(), 1.0);
    let axes = DMat3::from_quat(turn.as_dquat());
    for size in [1e-5f64, 1.0, 1e5] {
        let turned = model.clone().mapped(|at| turn * at * size as f32);
        let (measures, inertia) =
            ([6.0 * size.powi(3), 22.0 * size * size], axes * own * axes.transpose());
        assert_mass(&turned, measures, DVec3::ZERO, inertia * size * size, 1e-5);
    }
}

#[test]
fn round_shapes_approach_their_closed_forms() {
    let ball = [4.0 * PI / 3.0, 4.0 * PI];
    assert_mass(&icosphere(5), ball, DVec3::ZERO, DMat3::IDENTITY * 0.4, 2e-3);
    let (ring, tube) = ([2.0 * PI * PI * 0.16, 4.0 * PI * PI * 0.4], 0.16);
    let (across, around) = (0.5 + 5.0 / 8.0 * tube, 1.0 + 0.75 * tube);
    assert_mass(&torus(200, 100), ring, DVec3::ZERO, diagonal(across, around, across), 2e-3);
}

#[test]
fn a_cavity_is_subtracted_and_a_flat_surface_is_a_plate() {
    let hollow = cuboid(Vec3::NEG_ONE, Vec3::ONE).with(&cube().inside_out());
    assert_mass(&hollow, [7.0, 30.0], DVec3::ZERO, DMat3::IDENTITY * (31.0 / 6.0 / 7.0), 1e-12);
    assert_eq!(mass_of(&cube().inside_out()).volume, 1.0);
    let quad = [Vec3::ZERO, Vec3::X * 3.0, Vec3::new(3.0, 4.0, 0.0), Vec3::Y * 4.0];
    let (plate, depth) = (Model::new(quad, vec![[0, 1, 2], [0, 2, 3]]), 0.005);
    let spread = diagonal(16.0 + depth * depth, 9.0 + depth * depth, 25.0) / 12.0;
    assert_mass(&plate, [12.0 * depth, 12.0], DVec3::new(1.5, 2.0, 0.0), spread, 1e-6);
}

#[test]
fn bounds_and_mass_have_the_same_bits_everywhere() {
    let model = torus(31, 17).mapped(|at| at * Vec3::new(1.1, 0.7, 3.0) + 0.3);
    let hash = same_on_every_path(|| {
        let host = Host::default();
        let mesh = model.upload(&host);
        let (KerfBounds { min, max }, found) = (mesh_info(mesh).bounds, mass(mesh));
        assert_eq!((min.into(), max.into()), model.bounds());
        let numbers =
            found.inertia.into_iter().chain(found.center).chain([found.volume, found.area]);
        hash_words(0, numbers.map(f64::to_bits).flat_map(|bits| [bits as u32, (bits >> 32) as u32]))
    });
    assert_eq!(hash, 1050292737817999388);
}

#[test]
fn real_models_measure_as_trimesh_has_them() {
    // Shells, open edges and non-manifold edges; area; volume if closed.
    let known = [
        ("meshes/spot.obj", [1, 0, 0], 5.70952, Some(0.718259)),
        ("meshes/blub.obj", [1, 0, 0], 8.15472, Some(1.11462)),
        ("meshes/wingnut.obj", [1, 0, 0], 62.4298, Some(22.0966)),
        ("meshes/elephant.obj", [1, 0, 0], 1.24496, Some(0.0462012)),
        ("meshes/cheese.obj", [1, 0, 0], 0.133493, Some(0.000441185)),
        ("meshes/knot1.obj", [1, 0, 0], 2.41139, Some(0.0951747)),
        ("meshes/spot_hollow.obj", [2, 0, 0], 5.98586, Some(0.710611)),
        ("meshes/Fox.glb", [1, 0, 0], 15070.8, Some(66487.7)),
        ("meshes/plane_holes.obj", [1, 341, 0], 118.272, None),
        // Once its world positions are rounded to floats; in doubles it has 12 shells and 132.
        ("meshes/cakeBirthday.glb", [10, 0, 138], 2.14681, None),
        ("cloth/mannequiny.glb", [60, 230, 1], 2.38918, None),
        ("cloth/cipc_dress.obj", [14, 1828, 0], 0.680174, None),
        ("scenes/zdm2.glb", [1194, 13981, 3050], 29349.4, None),
    ];
    for (name, counts, area, volume) in known {
        let Some(model) = load(name) else { return };
        let found = mass_of(&model);
        assert_eq!(faults(&model)[..3], counts, "{name}");
        assert!((found.area / area - 1.0).abs() < 1e-5, "{name}: {found:?}");
        assert!(volume.is_none_or(|volume| (found.volume / volume - 1.0).abs() < 1e-5), "{name}");
    }
}
