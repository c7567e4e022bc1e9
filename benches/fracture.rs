//! The fracture and decomposition workloads, for tuning.

use criterion::Criterion;
use kerf::ffi::KerfFractureDesc;
use kerf_testkit::assets::load;
use kerf_testkit::fracture::{cells, decomposing, fracturing};
use kerf_testkit::shapes::torus;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    // Each with as many hulls as V-HACD gives it.
    let assets = [("spot.obj", 13), ("elephant.obj", 20), ("wingnut.obj", 9)].into_iter();
    let models =
        assets.filter_map(|(name, hulls)| Some((name, hulls, load(&format!("meshes/{name}"))?)));
    for (name, hulls, model) in models.chain([("torus 6144", 16, torus(96, 32))]) {
        let mut group = criterion.benchmark_group(name);
        for (name, desc) in [
            ("100 cells", cells(100, 1)),
            ("1000 cells", cells(1000, 1)),
            ("100 cells with hulls", KerfFractureDesc { max_hulls: 1, ..cells(100, 1) }),
        ] {
            group.bench_function(name, |bencher| bencher.iter(fracturing(&model, desc)));
        }
        group.bench_function("decompose", |bencher| bencher.iter(decomposing(&model, hulls).0));
        group.finish();
    }
    criterion.final_summary();
}
