//! Bad input gets a status and a message, and changes nothing.

use crate::cameras::{Lens, PLAIN};
use crate::scenes::{every_shape, scene_info};
use crate::terrains::surface;
use kerf::ffi::*;
use kerf::glam::{DAffine3, DMat4, DVec3, Vec3};
use kerf::mesh::MeshBuilder;
use kerf::pick::MeshTree;
use kerf_testkit::host::{Host, buffer, ok, refused, stream};
use kerf_testkit::pick::ground::{Ground, grid};
use kerf_testkit::pick::*;
use kerf_testkit::shapes::{cube, icosphere};
use std::ptr::{null, null_mut};

const NAN: f64 = f64::NAN;

#[track_caller]
fn invalid(status: KerfStatus, words: &str) {
    refused(status, KERF_STATUS_INVALID_ARGUMENT, words);
}

#[test]
fn bad_rays_and_queries_are_refused() {
    let host = Host::default();
    let (scene, every, query) = (new_scene(&host), every_shape(&host), KerfQueryDesc::default());
    let (good, untouched) =
        (ray(DVec3::Y, DVec3::NEG_Y), KerfHit { user: 7, ..Default::default() });
    let mut hit = untouched;
    for (ray, query, words) in [
        (KerfRay { direction: [0.0; 3], ..good }, query, "direction is [0, 0, 0]"),
        (KerfRay { direction: [0.0, NAN, 1.0], ..good }, query, "direction"),
        (KerfRay { direction: [f64::INFINITY, 0.0, 1.0], ..good }, query, "direction"),
        (KerfRay { origin: [NAN, 0.0, 0.0], ..good }, query, "origin"),
        (KerfRay { origin: [1e16, 0.0, 0.0], ..good }, query, "origin"),
        (KerfRay { max_distance: -1.0, ..good }, query, "max_distance"),
        (KerfRay { max_distance: NAN, ..good }, query, "max_distance"),
        (KerfRay { radius: NAN, ..good }, query, "radius"),
        (good, KerfQueryDesc { any_hit: 2, ..query }, "any_hit"),
        (good, KerfQueryDesc { struct_size: 0, ..query }, "struct_size"),
    ] {
        invalid(scene.try_cast(&ray, &query, &mut hit), words);
        invalid(every.terrain.try_cast(&ray, &query, &mut hit), words);
        invalid(every.mesh_tree.try_cast(&ray, &query, &mut hit), words);
        invalid(unsafe { kerf_shape_raycast(&every, &ray, &query, &mut hit) }, words);
    }
    let (point, mut flag) = ([0.0, NAN, 0.0].as_ptr(), 7);
    unsafe {
        invalid(kerf_terrain_get_surface(every.terrain, NAN, 0.0, &mut hit), "finite");
        invalid(
            kerf_terrain_has_line_of_sight(every.terrain, good.origin.as_ptr(), point, &mut flag),
            "to is",
        );
        invalid(kerf_mesh_tree_contains(every.mesh_tree, point, &mut flag), "point is");
        invalid(
            kerf_mesh_tree_get_closest_point(every.mesh_tree, good.origin.as_ptr(), NAN, &mut hit),
            "max_distance",
        );
        refused(
            kerf_scene_raycast(scene, null(), null(), &mut hit),
            KERF_STATUS_NULL_POINTER,
            "ray",
        );
        refused(
            kerf_scene_raycast(scene, &good, null(), null_mut()),
            KERF_STATUS_NULL_POINTER,
            "hit",
        );
        invalid(kerf_scene_raycast_batch(scene, &good, 1, 8, null(), &mut hit, 0), "stride");
        ok(kerf_scene_raycast_batch(scene, null(), 0, 0, null(), null_mut(), 0));
        assert_eq!(flag, 7);
        let through = ray([-3.0, 0.01, 0.02], DVec3::X);
        let status = kerf_mesh_tree_raycast_all(
            every.mesh_tree,
            &through,
            null(),
            &mut hit,
            1,
            0,
            &mut flag,
        );
        refused(status, KERF_STATUS_BUFFER_TOO_SMALL, "4 are needed");
    }
    let no_list = KerfQueryDesc { ignore_count: 1, ..query };
    refused(scene.try_cast(&good, &no_list, &mut hit), KERF_STATUS_NULL_POINTER, "ignore");
    refused(
        KerfScene { id: every.terrain.id }.try_cast(&good, &query, &mut hit),
        KERF_STATUS_WRONG_HANDLE_KIND,
        "terrain",
    );
    assert_eq!((hit, flag), (untouched, 4));
}

#[test]
fn bad_cameras_are_refused() {
    let host = Host::default();
    let (scene, good) = (new_scene(&host), PLAIN.camera(&DAffine3::from_translation(DVec3::ONE)));
    let finite = Lens { far: 100.0, ..PLAIN }.camera(&DAffine3::IDENTITY);
    let flat = DMat4::from_scale(DVec3::new(1.0, 0.0, 1.0)).to_cols_array();
    let dependent = std::array::from_fn(|at| 0.1 * at as f64 + 0.3);
    let (mut ray, mut pixel, mut hit, mut count) = Default::default();
    for (camera, words) in [
        (KerfCameraDesc { viewport: [0.0, 0.0, 0.0, 600.0], ..good }, "must not be empty"),
        (KerfCameraDesc { viewport: [0.0, 0.0, 800.0, -1.0], ..good }, "must not be empty"),
        (KerfCameraDesc { viewport: [NAN, 0.0, 800.0, 600.0], ..good }, "viewport's corner"),
        (KerfCameraDesc::default(), "must not be empty"),
        (KerfCameraDesc { view: flat, ..good }, "view matrix: the transform is singular"),
        (KerfCameraDesc { view: [NAN; 16], ..good }, "not finite"),
        (KerfCameraDesc { projection: flat, ..good }, "projection matrix is singular"),
        (KerfCameraDesc { projection: [0.0; 16], ..good }, "projection matrix is singular"),
        (KerfCameraDesc { projection: dependent, ..good }, "projection matrix is singular"),
        (KerfCameraDesc { projection: [NAN; 16], ..good }, "not finite"),
        (KerfCameraDesc { origin: [NAN; 3], ..good }, "origin"),
        (KerfCameraDesc { row_major: 0, ..good }, "matrix order"),
        (KerfCameraDesc { depth: KERF_DEPTH_ONE_TO_ZERO, ..good }, "depth range"),
        (KerfCameraDesc { depth: KERF_DEPTH_ONE_TO_ZERO, ..finite }, "depth range"),
        (KerfCameraDesc { depth: 9, ..good }, "KERF_DEPTH_"),
    ] {
        let numbers = [1.0; 4].as_ptr();
        unsafe {
            invalid(kerf_camera_get_ray(&camera, 1.0, 1.0, &mut ray), words);
            invalid(kerf_camera_get_pixel(&camera, numbers, &mut pixel), words);
            invalid(kerf_scene_pick(scene, &camera, 1.0, 1.0, 0.0, null(), &mut hit), words);
            invalid(
                kerf_scene_select(scene, &camera, numbers, 0, null(), null_mut(), 0, 0, &mut count),
                words,
            );
        }
    }
    unsafe {
        invalid(kerf_camera_get_ray(&good, NAN, 1.0, &mut ray), "pixel");
        invalid(
            kerf_scene_select(
                scene,
                &good,
                [NAN; 4].as_ptr(),
                0,
                null(),
                null_mut(),
                0,
                0,
                &mut count,
            ),
            "rectangle",
        );
        invalid(kerf_camera_set_preset(&mut good.clone(), 4), "KERF_CAMERA_PRESET_");
    }
    assert_eq!((ray, pixel), Default::default());
}

#[test]
fn bad_terrains_and_edits_are_refused() {
    let host = Host::default();
    let ground = Ground::hills([8, 4]);
    let (good, terrain, mut other) = (ground.desc(), ground.create(&host), KerfTerrain::default());
    let mut heights = [1.0; 45];
    heights[39] = f32::NAN;
    let with_nan = grid(&heights, 9, KERF_FORMAT_F32);
    for (desc, words) in [
        (KerfTerrainDesc { heights: with_nan, ..good }, "the height at (3, 4) is NaN"),
        (KerfTerrainDesc { cells_x: 0, ..good }, "at least one"),
        (KerfTerrainDesc { cells_x: 9, cells_z: 5, ..good }, "need 10 by 6"),
        (KerfTerrainDesc { cell_size: [0.0, 1.0], ..good }, "cell_size"),
        (KerfTerrainDesc { cell_size: [1.0, NAN], ..good }, "cell_size"),
        (KerfTerrainDesc { height_scale: NAN, ..good }, "height_scale"),
        (KerfTerrainDesc { diagonal: 2, ..good }, "KERF_DIAGONAL_"),
        (
            KerfTerrainDesc { heights: KerfGrid { row_stride: 9, ..good.heights }, ..good },
            "row_stride",
        ),
    ] {
        invalid(unsafe { kerf_terrain_create(host.context, &desc, &mut other) }, words);
    }
    let huge = KerfTerrainDesc { cells_x: u32::MAX, cells_z: u32::MAX, ..Default::default() };
    refused(
        unsafe { kerf_terrain_create(host.context, &huge, &mut other) },
        KERF_STATUS_LIMIT_EXCEEDED,
        "max_cells",
    );

    let before = surface(terrain, 10.0, 10.0);
    let (patch, mut mesh) = (grid(&[1u8; 4], 2, KERF_FORMAT_U8), KerfMesh::default());
    unsafe {
        invalid(kerf_terrain_set_heights(terrain, 0, 0, &with_nan), "(3, 4) is NaN");
        invalid(
            kerf_terrain_set_heights(terrain, 0, 0, &grid(&[0, -1], 2, KERF_FORMAT_I32)),
            "from 0 to 65535",
        );
        invalid(
            kerf_terrain_set_holes(terrain, 0, 0, &grid(&[1.0, f32::NAN], 2, KERF_FORMAT_F32), 0),
            "the hole at (1, 0) is NaN",
        );
        for [x, z] in [[8, 0], [0, 4], [u32::MAX, 0]] {
            let rect = KerfRect { column: x, row: z, columns: 2, rows: 2 };
            invalid(kerf_terrain_create_mesh(terrain, &rect, 0, &mut mesh), "out of range");
            invalid(
                kerf_terrain_read_heights(
                    terrain,
                    &rect,
                    &buffer(&mut [0u8; 4], KERF_FORMAT_U8, 1),
                ),
                "out of range",
            );
        }
        let no_data = KerfGrid { data: null(), ..patch };
        refused(
            kerf_terrain_set_heights(terrain, 0, 0, &no_data),
            KERF_STATUS_NULL_POINTER,
            "heights",
        );
        ok(kerf_terrain_set_heights(terrain, 9, 5, &KerfGrid::default()));
    }
    assert_eq!(
        (surface(terrain, 10.0, 10.0), other.id, mesh.id, host.info().live_objects),
        (before, 0, 0, 1)
    );
}

#[test]
fn a_bad_refit_changes_nothing() {
    let host = Host::default();
    let (tree, mut positions) = (tree_of(&host, &cube()), cube().mapped(|it| it * 2.0).positions());
    let refit = |positions: &[Vec3]| unsafe {
        kerf_mesh_tree_refit(tree, &stream(positions, KERF_FORMAT_F32, 3), null())
    };
    invalid(refit(&positions[1..]), "7 positions, but the mesh has 8");
    let huge = [Vec3::MAX; 8];
    let [moved, normals] = [&positions[..], &huge].map(|it| stream(it, KERF_FORMAT_F32, 3));
    invalid(unsafe { kerf_mesh_tree_refit(tree, &moved, &normals) }, "normals[0]");
    positions[7].y = f32::NAN;
    invalid(refit(&positions), "positions[7]");
    assert_eq!(tree.cast(&ray([0.1, 0.2, 2.0], DVec3::NEG_Z)).unwrap().distance, 1.5);
}

#[test]
fn bad_shapes_transforms_and_instances_are_refused() {
    let host = Host::with(&KerfContextDesc { max_nodes: 2, ..Default::default() });
    let (scene, other, good) = (new_scene(&host), new_scene(&host), KerfShapeDesc::default());
    let (first, foreign, mut instance) =
        (add(scene, &good, 1), add(other, &good, 2), KerfInstance::default());
    let flat = KerfTransform { y_axis: [2.0, 0.0, 0.0], ..Default::default() };
    let mut try_add =
        |shape: KerfShapeDesc| unsafe { kerf_scene_add(scene, &shape, 1, 0, &mut instance) };
    invalid(try_add(KerfShapeDesc { transform: flat, ..good }), "singular");
    invalid(try_add(KerfShapeDesc { radius: 0.0, ..good }), "radius");
    invalid(try_add(KerfShapeDesc { center: [NAN; 3], ..good }), "center");
    invalid(
        try_add(KerfShapeDesc {
            kind: KERF_SHAPE_KIND_BOX,
            half_extents: [1.0, -1.0, 1.0],
            ..good
        }),
        "half_extents",
    );
    invalid(
        try_add(KerfShapeDesc { kind: KERF_SHAPE_KIND_BOX, rotation: [0.0; 4], ..good }),
        "rotation",
    );
    invalid(
        try_add(KerfShapeDesc { kind: KERF_SHAPE_KIND_CAPSULE, ends: [NAN; 6], ..good }),
        "ends[0]",
    );
    invalid(
        try_add(KerfShapeDesc { kind: KERF_SHAPE_KIND_PLANE, plane: KerfPlane::default(), ..good }),
        "normal is zero",
    );
    invalid(try_add(KerfShapeDesc { kind: 7, ..good }), "KERF_SHAPE_KIND_");
    refused(
        try_add(KerfShapeDesc { kind: KERF_SHAPE_KIND_TERRAIN, ..good }),
        KERF_STATUS_NULL_HANDLE,
        "terrain",
    );
    invalid(unsafe { kerf_scene_set_transform(scene, first, &flat) }, "singular");
    invalid(kerf_scene_set_enabled(scene, first, 2), "enabled");

    let removed = add(scene, &good, 3);
    refused(try_add(good), KERF_STATUS_LIMIT_EXCEEDED, "max_nodes");
    ok(kerf_scene_remove(scene, removed));
    add(scene, &good, 4);
    for stale in [removed, foreign, KerfInstance { id: 1 << 40 }] {
        refused(kerf_scene_remove(scene, stale), KERF_STATUS_STALE_HANDLE, "stale");
        refused(kerf_scene_set_layers(scene, stale, 0), KERF_STATUS_STALE_HANDLE, "stale");
    }
    refused(kerf_scene_remove(scene, instance), KERF_STATUS_NULL_HANDLE, "null");
    let hit = scene.cast(&ray(DVec3::Y, DVec3::NEG_Y)).unwrap();
    assert_eq!((hit.user, hit.distance, scene_info(scene).instance_count), (1, 0.5, 2));
}

#[test]
fn nothing_is_near_a_point_that_is_not_finite() {
    let mesh = MeshBuilder::new(cube().positions(), cube().triangles).build().unwrap();
    let tree = MeshTree::new(mesh.into()).unwrap();
    for point in [DVec3::NAN, DVec3::INFINITY] {
        assert_eq!(tree.closest_point(point, f64::INFINITY), None);
    }
}

#[test]
fn a_growing_scene_stops_short_of_max_bytes() {
    for max_bytes in (50_000..100_000).step_by(5_000) {
        let host = Host::with(&KerfContextDesc { max_bytes, ..Default::default() });
        let (scene, shape) = (new_scene(&host), KerfShapeDesc::default());
        let add = || unsafe { kerf_scene_add(scene, &shape, 1, 0, &mut KerfInstance::default()) };
        while add() == KERF_STATUS_OK {}
        refused(add(), KERF_STATUS_LIMIT_EXCEEDED, "max_bytes");
        assert!((max_bytes / 2..=max_bytes).contains(&host.info().live_bytes));
    }
}

#[test]
fn the_normals_of_a_refit_count_against_max_bytes() {
    let (roomy, ball) = (Host::default(), icosphere(3));
    tree_of(&roomy, &ball);
    let max_bytes = roomy.info().live_bytes + 100;
    let host = Host::with(&KerfContextDesc { max_bytes, ..Default::default() });
    let (tree, points) = (tree_of(&host, &ball), ball.positions());
    let points = stream(&points, KERF_FORMAT_F32, 3);
    let refit = |normals| unsafe { kerf_mesh_tree_refit(tree, &points, normals) };
    refused(refit(&points), KERF_STATUS_LIMIT_EXCEEDED, "max_bytes");
    ok(refit(null()));
}
