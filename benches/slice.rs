//! The slicing workloads, for tuning. Each iteration cuts by four planes.

use criterion::Criterion;
use kerf::ffi::{KERF_ISLANDS_CONNECTED, KERF_ISLANDS_NONE, KERF_ISLANDS_TOUCHING};
use kerf_testkit::character_cuts::{cutting_an_arm, cutting_the_mannequin};
use kerf_testkit::slice::Workload;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for workload in Workload::built_in().into_iter().chain(Workload::from_assets()) {
        let mut group = criterion.benchmark_group(&workload.name);
        for (name, islands) in [
            ("cut", KERF_ISLANDS_NONE),
            ("connected", KERF_ISLANDS_CONNECTED),
            ("touching", KERF_ISLANDS_TOUCHING),
        ] {
            group.bench_function(name, |bencher| bencher.iter(workload.slicing(islands)));
        }
        group.bench_function("round trip", |bencher| bencher.iter(workload.round_trip()));
        group.bench_function("memcpy", |bencher| bencher.iter(workload.copying()));
        group.finish();
    }
    for (name, is_posed) in [("mannequin/posed", true), ("mannequin/rigid", false)] {
        if let Some(mut cuts) = cutting_the_mannequin(is_posed) {
            criterion.bench_function(name, |bencher| bencher.iter(&mut cuts));
        }
    }
    for (name, is_bounded) in [("arm/blade", true), ("arm/plane", false)] {
        if let Some(mut cut) = cutting_an_arm(is_bounded) {
            criterion.bench_function(name, |bencher| bencher.iter(&mut cut));
        }
    }
    criterion.final_summary();
}
