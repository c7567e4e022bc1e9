//! Cave workloads, for tuning.

#![allow(missing_docs, reason = "criterion's macros make an undocumented function")]

use criterion::{Criterion, criterion_group, criterion_main};
use kerf::ffi::{KERF_CAVE_PART_OUTLINES, KERF_CAVE_PART_TOP, KerfCaveDesc};
use kerf_testkit::cave::{Cave, Loop, Map, TOP_OUTLINES_AND_WALLS, build_whole, digger};
use kerf_testkit::host::Host;

fn caves(criterion: &mut Criterion) {
    let host = Host::default();
    for side in [324, 1024] {
        let cells = Map::seeded(&host, side, side, 1);
        let values = cells.blurred();
        let mut time = |name: &str, work: &mut dyn FnMut()| {
            criterion.bench_function(&format!("{name}, {side}² map"), |bencher| {
                bencher.iter(&mut *work)
            });
        };
        time("generate", &mut || drop(Map::seeded(&host, side, side, 1)));
        for (kind, desc) in [("cells", cells.desc()), ("values", values.desc())] {
            for (parts, wanted) in [
                ("top, outlines and walls", TOP_OUTLINES_AND_WALLS),
                ("outlines", KERF_CAVE_PART_OUTLINES),
            ] {
                time(&format!("{parts} of {kind}"), &mut || {
                    drop(build_whole(&host, &desc, wanted))
                });
            }
        }
        time("top and its outlines as any mesh's", &mut || {
            drop(Loop::of_mesh(build_whole(&host, &cells.desc(), KERF_CAVE_PART_TOP).0.top));
        });
        let cave = Cave::new(&host, &KerfCaveDesc { chunk_size: 32, ..cells.desc() });
        let mut dig = digger(&cave, &cells);
        time("dig one cell in 32² chunks", &mut || drop(dig()));
    }
}

criterion_group!(benches, caves);
criterion_main!(benches);
