//! Picking workloads, for tuning.

#![allow(missing_docs, reason = "criterion's macros make an undocumented function")]
#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

use criterion::{Criterion, criterion_group, criterion_main};
use kerf::ffi::*;
use kerf_testkit::assets::load;
use kerf_testkit::host::{Host, ok};
use kerf_testkit::pick::ground::{Ground, grid};
use kerf_testkit::pick::workloads::{Props, Rays, large_mesh, plain_query};
use kerf_testkit::pick::{Pickable, tree_over};

fn cast(criterion: &mut Criterion, name: &str, handle: impl Pickable, rays: &Rays) {
    let mut hits = vec![KerfHit::default(); rays.camera.len()];
    for (kind, rays) in rays.kinds() {
        for (detail, query) in [("", plain_query()), (", interpolated", KerfQueryDesc::default())] {
            let mut rays = rays.iter().cycle();
            criterion.bench_function(&format!("{name}, a {kind} ray{detail}"), |bencher| {
                bencher
                    .iter(|| rays.next().map(|ray| ok(handle.try_cast(ray, &query, &mut hits[0]))))
            });
        }
    }
    criterion.bench_function(&format!("{name}, a batch on two threads"), |bencher| {
        bencher.iter(|| ok(handle.try_batch(&rays.camera, &plain_query(), &mut hits)))
    });
}

fn terrains(criterion: &mut Criterion) {
    let host = Host::with_two_threads();
    let hills = |side| Some(Ground::hills([side; 2]));
    for (name, ground) in [("1025", hills(1024)), ("4097", hills(4096)), ("alps", Ground::alps())] {
        let Some(ground) = ground else { continue };
        let (terrain, name) = (ground.create(&host), format!("terrain {name}"));
        cast(criterion, &name, terrain, &Rays::over_ground(&ground));
        let crater = grid(&ground.samples[..32 * 32], 32, KERF_FORMAT_U16);
        criterion.bench_function(&format!("{name}, edit 32x32"), |bencher| {
            bencher.iter(|| ok(unsafe { kerf_terrain_set_heights(terrain, 200, 300, &crater) }))
        });
    }
}

fn meshes(criterion: &mut Criterion) {
    let host = Host::with_two_threads();
    let (around, within): (fn(&_) -> _, fn(&_) -> _) = (Rays::around_model, Rays::within_level);
    let models =
        [("303,104", Some(large_mesh()), around), ("zdm2", load("scenes/zdm2.glb"), within)];
    for (name, model, rays) in models {
        let Some(model) = model else { continue };
        let (mesh, name) = (model.upload(&host), format!("mesh {name}"));
        cast(criterion, &name, tree_over(mesh), &rays(&model));
        criterion.bench_function(&format!("{name}, build"), |bencher| {
            bencher.iter(|| ok(kerf_mesh_tree_destroy(tree_over(mesh))))
        });
    }
}

fn scenes(criterion: &mut Criterion) {
    let (host, props) = (Host::with_two_threads(), Props::default());
    let (scene, instances) = props.create(&host);
    cast(criterion, "scene 10,000", scene, &props.rays);
    let mut moves = instances.iter().cycle().zip(props.rays.grazing[1..].iter().cycle());
    criterion.bench_function("scene 10,000, move an instance far", |bencher| {
        bencher.iter(|| {
            let (&instance, to) = moves.next()?;
            let transform = KerfTransform { translation: to.origin, ..Default::default() };
            Some(unsafe { kerf_scene_set_transform(scene, instance, &transform) })
        })
    });
}

criterion_group!(benches, terrains, meshes, scenes);
criterion_main!(benches);
