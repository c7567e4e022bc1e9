//! Cloth workloads, for tuning.

#![allow(missing_docs, reason = "criterion's macros make an undocumented function")]
#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use kerf::ffi::*;
use kerf_testkit::cloth::{FRAME, Recipe, read_vertices};
use kerf_testkit::cloth_race::Extra::{Bending, SelfCollision, Tethers};
use kerf_testkit::cloth_race::{EDITS, LARGE_SIDE, SIDE, ball, joined_sheet, obstruct, sheet};
use kerf_testkit::host::{Host, ok};

fn steps(criterion: &mut Criterion) {
    let host = Host::default();
    let flag = Recipe::upright(SIDE).with(|it| it.settings.wind = [6.0, 0.0, 2.0]);
    let cloths = [
        ("edges only", sheet(&host, SIDE, &[])),
        ("with tethers", sheet(&host, SIDE, &[Tethers])),
        ("with dihedral bending", sheet(&host, SIDE, &[Bending])),
        ("with tethers and self collision", sheet(&host, SIDE, &[Tethers, SelfCollision])),
        ("on a ball", obstruct(&host, sheet(&host, SIDE, &[]), &ball())),
        ("of two sewn halves", joined_sheet(&host, false)),
        ("of ten times the particles", sheet(&host, LARGE_SIDE, &[Tethers])),
        ("of cotton in the wind", flag.create(&host).pin(0..SIDE)),
    ];
    for (name, cloth) in cloths {
        criterion.bench_function(&format!("step cloth {name}"), |it| it.iter(|| cloth.step(FRAME)));
    }
    for (name, host) in [("one thread", Host::default()), ("two threads", Host::with_worker())] {
        let batch = [(); 32].map(|()| sheet(&host, SIDE, &[Tethers]).0);
        criterion.bench_function(&format!("step 32 cloths on {name}"), |bencher| {
            bencher.iter(|| ok(unsafe { kerf_cloth_step(batch.as_ptr(), 32, FRAME) }))
        });
    }
}

fn edits_and_copies(criterion: &mut Criterion) {
    let host = Host::default();
    let cloth = sheet(&host, SIDE, &[Tethers]).run(0.5);
    let (mut state, mut vertices) = (cloth.save(), cloth.model().vertices);
    criterion.bench_function("read cloth vertices", |bencher| {
        let read = |to, count| unsafe { kerf_cloth_read_vertices(cloth.0, to, count) };
        bencher.iter(|| read_vertices(&mut vertices, read))
    });
    criterion.bench_function("save cloth", |bencher| {
        let (to, room) = (state.as_mut_ptr().cast(), state.len() as u64);
        bencher.iter(|| ok(unsafe { kerf_cloth_save(cloth.0, to, room, &mut 0) }))
    });
    criterion.bench_function("restore cloth", |it| it.iter(|| ok(cloth.try_restore(&state))));
    for (name, edit) in EDITS {
        criterion.bench_function(&format!("{name} and a step"), |bencher| {
            let undo = || ok(cloth.try_restore(&state));
            let run = |()| (edit(cloth, SIDE * SIDE / 2 + SIDE / 2), cloth.step(FRAME));
            bencher.iter_batched(undo, run, BatchSize::PerIteration)
        });
    }
}

criterion_group!(benches, steps, edits_and_copies);
criterion_main!(benches);
