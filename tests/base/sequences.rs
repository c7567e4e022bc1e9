//! Long mixed sequences of calls, chosen by bytes as the fuzz target `calls` chooses them.

use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::allocations::measure;
use kerf_testkit::calls::{Session, checks};
use kerf_testkit::cloth::{Recipe, sealed};
use kerf_testkit::host::{Host, made, ok};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::cube;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

fn bytes(seed: u64, count: usize) -> Vec<u8> {
    let mut random = Random(seed);
    (0..count).map(|_| random.bits() as u8).collect()
}

/// Each input once broke a promise in its last call of this name.
#[test]
fn reduced_inputs_succeed() {
    let inputs: [(&[u8], _); 6] = [
        (include_bytes!("reduced/collider-dropped-before-a-save.calls"), "kerf_cloth_save"),
        (include_bytes!("reduced/overflowed-box-in-a-tree.calls"), "kerf_cloth_step"),
        (include_bytes!("reduced/overflowed-box-in-a-leaf.calls"), "kerf_cloth_step"),
        (include_bytes!("reduced/stretched-pose-far-out.calls"), "kerf_mesh_slice_batch"),
        (include_bytes!("reduced/sheared-pose-far-out.calls"), "kerf_mesh_slice"),
        (include_bytes!("reduced/mirrored-pose-far-out.calls"), "kerf_mesh_slice"),
    ];
    for (number, (input, culprit)) in inputs.into_iter().enumerate() {
        let last = Cell::new(None);
        let observe =
            |export, status| last.update(|it| (export == culprit).then_some(status).or(it));
        Session::new(&observe).play(input, 0);
        assert_eq!(last.get(), Some(KERF_STATUS_OK), "input {number}");
    }
}

/// Meshes of denormal size, and closed shells that are inside out in an open mesh.
#[test]
fn seeds_that_once_failed_succeed() {
    for seed in [250, 818, 1175, 4299, 5212] {
        kerf_testkit::calls::play(&bytes(seed, 1024));
    }
}

#[test]
fn a_state_saved_just_after_a_collider_was_dropped_is_restored() {
    let host = Host::default();
    let desc = KerfColliderDesc { center: [0.5, -0.2, 0.5], radius: 0.2, ..Default::default() };
    let ball = made(|collider| unsafe { kerf_collider_create(host.context, &desc, collider) });
    let sheet = Recipe::level(2).create(&host);
    ok(unsafe { kerf_cloth_set_colliders(sheet.0, &ball, 1) });
    assert!(sheet.run(0.1).model().bounds().1.y > -0.02, "the ball holds the sheet up");
    ok(unsafe { kerf_cloth_set_colliders(sheet.0, &ball, 0) });
    let (state, fallen) = (sheet.save(), sheet.run(0.1).hash());
    ok(sheet.try_restore(&state));
    assert_eq!(sheet.run(0.1).hash(), fallen);
}

#[test]
fn self_collision_may_be_turned_off_after_a_merge_and_a_rollback() {
    let host = Host::default();
    let sheet = Recipe::level(4).with(|it| it.settings.self_collision = 1).create(&host);
    sheet.run(0.1).absorb(Recipe::upright(4).create(&host));
    ok(sheet.try_restore(&sheet.save()));
    sheet.adjust(|settings| settings.self_collision = 0);
    assert_eq!(sheet.run(0.1).info().work_budget, 0);
}

/// A contact without a place once walked into a tree's empty lanes, and a place far in the past
/// gave an infinite velocity.
#[test]
fn no_word_of_a_state_can_overflow_a_cloth_on_a_mesh() {
    let host = Host::default();
    let mesh = cube().mapped(|point| point - 0.501 * Vec3::Y).upload(&host);
    let desc = KerfColliderDesc { kind: KERF_SHAPE_KIND_MESH, mesh, ..Default::default() };
    let block = made(|collider| unsafe { kerf_collider_create(host.context, &desc, collider) });
    let sheet = Recipe::level(3).with(|it| it.settings.substep_rate = 120.0).create(&host);
    ok(unsafe { kerf_cloth_set_colliders(sheet.0, &block, 1) });
    let state = sheet.pin([0]).run(0.1).save();
    let words = Vec::from_iter(state.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)));
    let mut accepted = 0;
    for at in 0..words.len() - 4 {
        for wild in [f32::MAX, f32::INFINITY, f32::NAN] {
            let mut body = words[..words.len() - 4].to_vec();
            body[at] = wild.to_bits();
            if checks::status(sheet.try_restore(&sealed(body))) {
                checks::cloth(sheet.0);
                checks::cloth(sheet.run(0.02).0);
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "only {accepted} were accepted");
}

#[test]
fn seeded_sequences_keep_every_promise_and_reach_every_call() {
    let (tried, passed) = (RefCell::new(BTreeSet::new()), RefCell::new(BTreeSet::new()));
    let stale = Cell::new(0);
    let observe = |export, status| {
        tried.borrow_mut().insert(export);
        passed.borrow_mut().extend((status == KERF_STATUS_OK).then_some(export));
        stale.set(stale.get() + u32::from(status == KERF_STATUS_STALE_HANDLE));
    };
    for seed in 0..300 {
        let mut session = Session::new(&observe);
        session.play(&bytes(seed, 1024), 0);
        session.clear();
    }
    assert_eq!(tried, passed, "a call that is always refused tests little");
    assert!(passed.borrow().len() > 100 && stale.get() > 10, "{passed:?}, {stale:?} stale");
}

#[test]
fn a_million_mixed_calls_leave_no_object_and_flat_memory() {
    let calls = Cell::new(0);
    let observe = |_, _| calls.set(calls.get() + 1);
    let (mut session, mut seed) = (Session::new(&observe), 0);
    let tenth = |number: u32| {
        let play_on = || {
            while calls.get() < number * 100_000 {
                seed += 1;
                session.play(&bytes(seed, 8192), 12);
            }
            session.clear();
        };
        measure(play_on).1
    };
    let usages: Vec<_> = (1..=10).map(tenth).collect();
    // The first tenth makes the table of handles and the kit's shapes, and other tests may leave
    // this thread a page of that table to add. Even a list that doubles would grow in three more.
    assert!(usages[1..].iter().filter(|usage| usage.held > 0).count() < 3, "{usages:?}");
    assert!(usages.iter().all(|usage| usage.peak < 2 * usages[0].peak), "{usages:?}");
}
