//! Many units on a terrain: their moves, their heights, and edits beside queries.

use crate::meshes::inward;
use crate::scenes::{any_shape, every_shape, mixed_scene};
use crate::terrains::surface;
use crate::{any_placement, assert_near, point_within};
use kerf::ffi::*;
use kerf::glam::{DAffine3, DVec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, buffer, ok, refused};
use kerf_testkit::pick::ground::{Ground, grid};
use kerf_testkit::pick::*;
use kerf_testkit::random::Random;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

fn move_all(scene: KerfScene, moves: &[(KerfInstance, KerfShapeDesc)]) -> KerfStatus {
    let (stride, (instance, shape)) = (size_of_val(&moves[0]) as u32, &moves[0]);
    let first = moves.as_ptr();
    // Both pointers must be good for the whole list.
    let (instances, transforms) = (
        first.with_addr(std::ptr::from_ref(instance).addr()),
        first.with_addr((&raw const shape.transform).addr()),
    );
    unsafe {
        kerf_scene_set_transforms(
            scene,
            instances.cast(),
            moves.len() as u32,
            stride,
            transforms.cast(),
            stride,
        )
    }
}

#[test]
fn units_that_move_singly_or_together_are_picked_as_in_a_fresh_scene() {
    let (host, mut random, mut hits) = (Host::default(), Random(3), 0);
    let (scene, every) = (new_scene(&host), every_shape(&host));
    let shapes = (0..400).map(|_| any_shape(&every, &mut random, 20.0));
    let mut units: Vec<_> =
        (0..).zip(shapes).map(|(user, shape)| (add(scene, &shape, user), shape)).collect();
    for frame in 0..60 {
        let count = [400, 5, 130, 399][frame % 4];
        let first = random.below(401 - count);
        let moved = &mut units[first..][..count];
        for (at, (_, shape)) in moved.iter_mut().enumerate() {
            let place = &mut shape.transform.translation;
            *place = match (frame % 20, at) {
                // Games park what is in a pool at one place, or far away.
                (7, _) => [1.0; 3],
                (11, 0..60) => [1.5f64.powi(at as i32), 0.0, 0.0],
                (8 | 12, _) => point_within(&mut random, 20.0).into(),
                _ => (DVec3::from(*place) + point_within(&mut random, 1.0)).into(),
            };
        }
        let singly = |(instance, shape): &(_, KerfShapeDesc)| {
            ok(unsafe { kerf_scene_set_transform(scene, *instance, &shape.transform) })
        };
        let (_, usage) = measure(|| {
            if frame % 3 == 0 { moved.iter().for_each(singly) } else { ok(move_all(scene, moved)) }
        });
        assert_eq!(usage.calls, 0);

        let fresh = new_scene(&host);
        (0..).zip(&units).for_each(|(user, (_, shape))| _ = add(fresh, shape, user));
        for ray in (0..40).map(|_| inward(&mut random, 20.0)) {
            let [found, expected] =
                [scene, fresh].map(|it| it.cast(&ray).map(|hit| (hit.user, hit.distance)));
            assert_eq!(found, expected, "frame {frame}");
            hits += usize::from(found.is_some());
        }
        ok(kerf_scene_destroy(fresh));
    }
    assert!(hits > 600, "{hits}");
    units.iter().for_each(|(instance, _)| ok(kerf_scene_remove(scene, *instance)));
}

#[test]
fn one_bad_move_stops_them_all() {
    let (host, down) = (Host::default(), ray([0.0, 9.0, 0.0], DVec3::NEG_Y));
    let (scene, mut ball) = (new_scene(&host), KerfShapeDesc::default());
    let [first, second] = [0, 1].map(|user| add(scene, &ball, user));
    ball.transform.translation[1] = 3.0;
    let flat =
        KerfShapeDesc { transform: KerfTransform { y_axis: [0.0; 3], ..ball.transform }, ..ball };
    refused(
        move_all(scene, &[(first, ball), (second, flat)]),
        KERF_STATUS_INVALID_ARGUMENT,
        "transforms[1]",
    );
    ok(kerf_scene_remove(scene, second));
    refused(
        move_all(scene, &[(first, ball), (second, ball)]),
        KERF_STATUS_STALE_HANDLE,
        "instances[1]",
    );
    assert_eq!(scene.cast(&down).unwrap().distance, 8.5);
}

#[test]
fn sampled_heights_are_those_of_rays_straight_down() {
    let (host, mut random) = (Host::default(), Random(2));
    for diagonal in [KERF_DIAGONAL_MAIN, KERF_DIAGONAL_ANTI] {
        let ground =
            Ground::new([6, 5], DVec3::new(12.0, -40.0, 20.0), |_, _| random.bits() as u16);
        let terrain = Ground { diagonal, ..ground }.create(&host);
        ok(unsafe { kerf_terrain_set_holes(terrain, 2, 2, &grid(&[1u8], 1, KERF_FORMAT_U8), 0) });
        // Half of them lie on whole numbers, and so often on edges.
        let point = |at| {
            let point = point_within(&mut random, 11.0) + 10.0;
            (if at % 2 == 0 { point.round() } else { point }).to_array()
        };
        let mut points: Vec<[f64; 3]> = (0..3000).map(point).collect();
        let first = points.as_mut_ptr().cast::<f64>();
        ok(unsafe { kerf_terrain_sample_heights(terrain, first, 3000, 0, 77.0, first.add(1), 24) });
        for [x, y, z] in points {
            let hit = surface(terrain, x, z);
            assert_near(
                y,
                if hit.result == KERF_RAY_RESULT_HIT { hit.point[1] } else { 77.0 },
                1e-10,
            );
        }
    }
}

#[test]
fn a_crater_that_overhangs_is_clipped() {
    let host = Host::default();
    let terrain = Ground::new([2, 2], DVec3::new(2.0, 1.0, 2.0), |_, _| 1).create(&host);
    for [column, row] in [[-1, -1], [2, 1], [-2, 0], [0, 3], [i32::MAX, i32::MIN]] {
        ok(unsafe {
            kerf_terrain_set_heights(
                terrain,
                column as u32,
                row as u32,
                &grid(&[2u8, 3, 4, 5], 2, KERF_FORMAT_U8),
            )
        });
    }
    let endless = KerfGrid { rows: u32::MAX, ..grid(&[7u8; 9], 3, KERF_FORMAT_U8) };
    let (limit, words) = (KERF_STATUS_LIMIT_EXCEEDED, "along a grid's side");
    refused(unsafe { kerf_terrain_set_heights(terrain, 0, 0, &endless) }, limit, words);
    refused(unsafe { kerf_terrain_set_holes(terrain, 0, 0, &endless, 0) }, limit, words);
    let (mut all, rect) = ([0u8; 9], KerfRect { column: 0, row: 0, columns: 3, rows: 3 });
    ok(unsafe { kerf_terrain_read_heights(terrain, &rect, &buffer(&mut all, KERF_FORMAT_U8, 1)) });
    assert_eq!(all, [5, 1, 1, 1, 1, 2, 1, 1, 4]);
    ok(unsafe {
        kerf_terrain_set_holes(terrain, u32::MAX, 1, &grid(&[0u8, 1, 1, 1], 2, KERF_FORMAT_U8), 0)
    });
    let is_ground = |[x, z]: [f64; 2]| surface(terrain, x, z).result == KERF_RAY_RESULT_HIT;
    assert_eq!(
        [[0.5, 0.5], [1.5, 0.5], [0.5, 1.5], [1.5, 1.5]].map(is_ground),
        [true, true, false, true]
    );
}

#[test]
fn each_move_gets_its_turn_between_batches_that_see_one_state() {
    for host in [Host::default(), Host::with_two_threads()] {
        let (scene, is_done) = (mixed_scene(&host), AtomicBool::new(false));
        let at = |height: f64| DAffine3::from_translation(DVec3::new(100.0, height, 0.0));
        let unit =
            add(scene, &shape(KERF_SHAPE_KIND_SPHERE, &any_placement(&mut Random(1), 1.0)), 0);
        let set =
            |height| unsafe { kerf_scene_set_transform(scene, unit, &transform(&at(height))) };
        ok(set(0.0));
        let cast = || {
            let (rays, mut hits) =
                ([ray([100.0, 900.0, 0.0], DVec3::NEG_Y); 600], [KerfHit::default(); 600]);
            while !is_done.load(Relaxed) {
                ok(scene.try_batch(&rays, &KerfQueryDesc::default(), &mut hits));
                assert!(hits.iter().all(|hit| *hit == hits[0]));
            }
        };
        let statuses = std::thread::scope(|scope| {
            let _casters = [scope.spawn(cast), scope.spawn(cast)];
            let step = |height| {
                (std::thread::sleep(std::time::Duration::from_micros(100)), set(f64::from(height)))
                    .1
            };
            let statuses: Vec<_> = (0..200).map(step).collect();
            is_done.store(true, Relaxed);
            statuses
        });
        assert_eq!(statuses, [KERF_STATUS_OK; 200]);
    }
}
