//! Scenes to colliders, for tuning.

#![allow(missing_docs, reason = "criterion's macros make an undocumented function")]

use criterion::{Criterion, criterion_group, criterion_main};
use kerf::ffi::KerfLevelDesc;
use kerf_testkit::assets::asset;
use kerf_testkit::host::Host;
use kerf_testkit::level::{
    Level, TIMED_SCENES, c_path, field_of_rings, in_memory, load_and_measure, on_disk,
};

fn levels(criterion: &mut Criterion) {
    let host = Host::default();
    for scene in TIMED_SCENES {
        let Some(path) = asset(scene).map(|path| c_path(&path)) else { continue };
        criterion.bench_function(scene, |bencher| {
            bencher.iter(|| load_and_measure(&host, &on_disk(&path)))
        });
    }
    for (work, simplify_error, nodes) in
        [("load", 0.0, 20), ("load", 0.0, 200), ("simplify", 0.02, 2), ("simplify", 0.02, 20)]
    {
        let (file, desc) =
            (field_of_rings(nodes), KerfLevelDesc { simplify_error, ..Default::default() });
        criterion.bench_function(&format!("{work} {} triangles", nodes * 2000), |bencher| {
            bencher.iter(|| Level::load(&host, &in_memory(&file), &desc).info())
        });
    }
}

criterion_group!(benches, levels);
criterion_main!(benches);
