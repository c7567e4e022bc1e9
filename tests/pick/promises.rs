//! No allocation, batches, threads, memory and the same bits everywhere.

use crate::cameras::{PLAIN, pick, pixel_of};
use crate::meshes::{closest, contains, inward};
use crate::scenes::{every_shape, mixed_scene};
use crate::selection::select;
use crate::terrains::surface;
use kerf::ffi::*;
use kerf::glam::{DAffine3, DVec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::host::{Host, hash_words, made, ok, same_on_every_path};
use kerf_testkit::pick::ground::{Ground, grid};
use kerf_testkit::pick::*;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::icosphere;
use std::ffi::c_void;
use std::ptr::null;

/// Rays and spheres, and a few that are bad.
fn mixed_rays(count: usize, reach: f64) -> Vec<KerfRay> {
    let mut random = Random(1);
    let radius = |at: usize| [0.0, 0.0, 0.0, 0.0, 0.0, 0.3, -1.0][at % 7];
    (0..count).map(|at| KerfRay { radius: radius(at), ..inward(&mut random, reach) }).collect()
}

fn batch(handle: impl Pickable, rays: &[KerfRay]) -> Vec<KerfHit> {
    let mut hits = vec![KerfHit::default(); rays.len()];
    ok(handle.try_batch(rays, &KerfQueryDesc::default(), &mut hits));
    hits
}

#[test]
fn queries_allocate_nothing() {
    let host = Host::default();
    let (scene, every, rays) = (mixed_scene(&host), every_shape(&host), mixed_rays(300, 2.0));
    let (tree, terrain, query) = (every.mesh_tree, every.terrain, KerfQueryDesc::default());
    let camera = PLAIN.camera(&DAffine3::from_translation(DVec3::Z * 30.0));
    let (mut hits, mut selected) = (vec![KerfHit::default(); 300], [KerfSelected::default(); 200]);
    contains(tree, DVec3::ZERO);
    let (found, usage) = measure(|| {
        let mut found = 0;
        for ray in rays.iter().filter(|ray| ray.radius >= 0.0) {
            let (point, to) = (DVec3::from(ray.origin), ray.direction.as_ptr());
            found += [scene.cast(ray), tree.cast(ray), terrain.cast(ray)].iter().flatten().count()
                as u32;
            found += closest(tree, point, 9.0).result + u32::from(contains(tree, point / 4.0));
            found +=
                surface(terrain, point.x, point.z).result + pixel_of(&camera, point).is_in_view;
            found += pick(scene, &camera, [400.0 + point.x, 300.0], ray.radius).result;
            found += made(|n| unsafe {
                kerf_mesh_tree_raycast_all(tree, ray, null(), hits.as_mut_ptr(), 300, 0, n)
            });
            found += made(|it| unsafe {
                kerf_terrain_has_line_of_sight(terrain, ray.origin.as_ptr(), to, it)
            });
            for kind in 0..7 {
                found += made(|hit| unsafe {
                    kerf_shape_raycast(&KerfShapeDesc { kind, ..every }, ray, null(), hit)
                })
                .result;
            }
        }
        for mode in 0..3 {
            let (corners, to) = ([300.0, 200.0, 500.0, 400.0], selected.as_mut_ptr());
            found += made(|n| unsafe {
                kerf_scene_select(scene, &camera, corners.as_ptr(), mode, null(), to, 200, 0, n)
            });
        }
        ok(scene.try_batch(&rays, &query, &mut hits));
        ok(tree.try_batch(&rays, &query, &mut hits));
        ok(terrain.try_batch(&rays, &query, &mut hits));
        found
    });
    assert!(found > 1000 && usage.calls == 0, "{found} found with {usage:?}");
}

#[test]
fn a_batch_on_two_threads_marks_bad_rays_and_answers_the_rest_as_single_calls_do() {
    fn check(handle: impl Pickable, rays: &[KerfRay]) {
        let alone = |ray: &KerfRay| {
            let mut hit = KerfHit { result: KERF_RAY_RESULT_BAD_RAY, ..Default::default() };
            let status = handle.try_cast(ray, &KerfQueryDesc::default(), &mut hit);
            assert_eq!(status == KERF_STATUS_OK, hit.result != KERF_RAY_RESULT_BAD_RAY);
            hit
        };
        let hits = batch(handle, rays);
        assert_eq!(hits, rays.iter().map(alone).collect::<Vec<_>>());
        assert!((0..3).all(|result| hits.iter().any(|hit| hit.result == result)));
    }
    let host = Host::with_two_threads();
    let (every, mut rays) = (every_shape(&host), mixed_rays(1000, 8.0));
    (rays[1].direction, rays[900].origin) = ([0.0; 3], [f64::NAN; 3]);
    check(mixed_scene(&host), &rays);
    check(every.mesh_tree, &rays);
    check(every.terrain, &rays);

    let spaced: Vec<_> = rays.iter().map(|&ray| [ray, KerfRay::default()]).collect();
    let mut hits = vec![[KerfHit { user: 7, ..Default::default() }; 2]; 1000];
    let strides = [size_of::<[KerfRay; 2]>() as u32, size_of::<[KerfHit; 2]>() as u32];
    let (from, to) = (spaced.as_ptr().cast(), hits.as_mut_ptr().cast());
    ok(unsafe {
        kerf_terrain_raycast_batch(every.terrain, from, 1000, strides[0], null(), to, strides[1])
    });
    assert!(
        hits.iter()
            .zip(batch(every.terrain, &rays))
            .all(|(pair, hit)| pair[0] == hit && pair[1].user == 7)
    );
}

fn raise(terrain: KerfTerrain, height: f32) -> KerfStatus {
    unsafe { kerf_terrain_set_heights(terrain, 0, 0, &grid(&[height; 81], 9, KERF_FORMAT_F32)) }
}

/// A flat terrain of 8 by 8 cells, in a scene.
fn plateau(host: &Host) -> (KerfTerrain, KerfScene) {
    let (terrain, scene) = (
        Ground::new([8, 8], DVec3::new(8.0, 65535.0, 8.0), |_, _| 0).create(host),
        new_scene(host),
    );
    add(scene, &terrain_shape(terrain, &DAffine3::IDENTITY), 0);
    (terrain, scene)
}

#[test]
fn queries_never_see_half_an_edit() {
    let host = Host::default();
    let (terrain, scene) = plateau(&host);
    let (other, down) = (new_scene(&host), ray([3.3, 5000.0, 4.6], DVec3::NEG_Y));
    std::thread::scope(|scope| {
        scope.spawn(|| (0..300).for_each(|height| ok(raise(terrain, height as f32))));
        for _ in 0..2 {
            scope.spawn(|| {
                for _ in 0..300 {
                    let instance = add(other, &terrain_shape(terrain, &DAffine3::IDENTITY), 0);
                    for hit in [scene.cast(&down), other.cast(&down), terrain.cast(&down)] {
                        assert_eq!(hit.unwrap().normal, [0.0, 1.0, 0.0]);
                    }
                    ok(kerf_scene_remove(other, instance));
                }
            });
        }
    });
    crate::assert_near(scene.cast(&down).unwrap().distance, 4701.0, 1e-9);
}

#[test]
fn jobs_within_a_batch_may_query_and_only_conflicting_edits_are_busy() {
    type Jobs<'a> = Option<&'a dyn Fn()>;
    unsafe extern "C" fn run_jobs_first(
        user: *mut c_void,
        count: u32,
        _: u32,
        task: KerfTask,
        data: *mut c_void,
    ) {
        unsafe {
            (*user.cast::<std::cell::Cell<Jobs<'_>>>()).get().unwrap()();
            task.unwrap()(data, 0, count);
        }
    }
    let (jobs, seen) = (std::cell::Cell::<Jobs<'_>>::new(None), std::cell::Cell::new([-1; 4]));
    let user = jobs.as_ptr().cast();
    let host = Host::with(&KerfContextDesc {
        parallel_for: Some(run_jobs_first),
        user,
        ..Default::default()
    });
    let ((held, scene), (free, _)) = (plateau(&host), plateau(&host));
    let (down, query) = (ray([3.3, 50.0, 4.6], DVec3::NEG_Y), KerfQueryDesc::default());
    let work = || {
        let queried = scene.try_cast(&down, &query, &mut KerfHit::default());
        seen.set([queried, raise(free, 5.0), raise(held, 5.0), kerf_scene_optimize(scene)]);
    };
    jobs.set(Some(&work));
    assert!(batch(scene, &[down; 200]).iter().all(|hit| hit.point[1].abs() < 1e-9));
    assert_eq!(seen.get(), [KERF_STATUS_OK, KERF_STATUS_OK, KERF_STATUS_BUSY, KERF_STATUS_BUSY]);
    ok(raise(held, 5.0));
}

#[test]
fn terrains_and_trees_keep_within_their_bytes_a_triangle() {
    let host = Host::default();
    let (ground, mesh) = (Ground::hills([1024; 2]), icosphere(5).upload(&host));
    let before = host.info().live_bytes;
    let held = [measure(|| ground.create(&host)).1.held, measure(|| tree_over(mesh)).1.held];
    // The first handle of a process also takes a page of the table, which the mesh has paid for.
    assert!(held[0] <= 2 * 2 * 1024 * 1024 && held[1] <= 56 * 20_480 + 65_536, "{held:?}");
    let charged = (host.info().live_bytes - before) as f64;
    crate::assert_near(charged, (held[0] + held[1]) as f64, 0.03 * charged);
}

#[test]
fn hits_have_the_same_bits_on_every_path() {
    let hash = same_on_every_path(|| {
        let host = Host::default();
        let (scene, every) = (mixed_scene(&host), every_shape(&host));
        let (far, near) = (mixed_rays(400, 12.0), mixed_rays(400, 1.5));
        let camera = PLAIN.camera(&DAffine3::from_translation(DVec3::Z * 30.0));
        let mut hits =
            [batch(scene, &far), batch(every.mesh_tree, &near), batch(every.terrain, &near)]
                .concat();
        hits.extend(near.iter().map(|ray| closest(every.mesh_tree, ray.origin.into(), 9.0)));
        hits.extend((0..80).map(|step| pick(scene, &camera, [10.0 * f64::from(step), 290.5], 0.0)));
        let words = hits.iter().flat_map(|hit| {
            let wide =
                hit.point.into_iter().chain([hit.distance]).map(f64::to_bits).chain([hit.user]);
            let narrow = [hit.normal, hit.smooth_normal, hit.barycentrics]
                .into_iter()
                .flatten()
                .chain(hit.uv);
            let whole = [hit.result, hit.triangle, hit.is_back_face];
            wide.flat_map(|bits| [bits as u32, (bits >> 32) as u32])
                .chain(narrow.map(f32::to_bits))
                .chain(whole)
        });
        let selected =
            select(scene, &camera, [300.0, 200.0, 500.0, 400.0], 0, &KerfQueryDesc::default());
        hash_words(hash_words(0, words), selected.into_iter().map(|user| user as u32))
    });
    assert_eq!(hash, 276_425_714_391_833_816);
}
