//! Hull workloads, for tuning.

#![allow(missing_docs, reason = "criterion's macros make an undocumented function")]

use criterion::{Criterion, criterion_group, criterion_main};
use kerf::ffi::{KerfHullCaps, KerfHullDesc, kerf_hull_destroy};
use kerf_testkit::host::{Host, ok};
use kerf_testkit::hull::{SplitWorkload, create, points_desc};
use kerf_testkit::shapes::icosphere;

fn hulls(criterion: &mut Criterion) {
    let host = Host::default();
    let workload = SplitWorkload::new(&host);
    let mut cuts = (0..workload.cuts.len()).cycle();
    criterion.bench_function("split a 32-vertex hull", |bencher| {
        bencher.iter(|| cuts.next().map(|cut| workload.run(cut)))
    });

    let points = icosphere(4).positions();
    for (name, max_triangles) in [("no cap", u32::MAX), ("255 triangles", 255)] {
        let caps = KerfHullCaps { max_triangles, ..Default::default() };
        let desc = KerfHullDesc { caps, ..points_desc(&points) };
        criterion.bench_function(&format!("hull of 2,562 points, {name}"), |bencher| {
            bencher.iter(|| ok(kerf_hull_destroy(create(&host, &desc))))
        });
    }
}

criterion_group!(benches, hulls);
criterion_main!(benches);
