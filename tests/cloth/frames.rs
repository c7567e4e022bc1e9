//! The promises of a frame: no allocation, any thread, and the same bits.

use crate::drawing::{bind, follow};
use crate::motion::flag;
use crate::placed;
use crate::sequences::Workshop;
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::cloth::{FRAME, Recipe, race_sheet, read_vertices};
use kerf_testkit::host::{Host, hash_words, ok, refused, same_on_every_path};

#[test]
fn a_warm_frame_allocates_nothing() {
    for bending in 0..4 {
        let host = Host::default();
        let recipe = Recipe::level(14).with(|it| {
            (it.desc.bending, it.settings.gust_strength, it.settings.tear_strain) =
                (bending, 0.5, 50.0);
        });
        let (cloth, mut fine) = (recipe.create(&host).pin([0, 13]), race_sheet(20));
        cloth.bind_to_two_joints(|_| 0.5);
        cloth.paint(KERF_PAINT_MAX_DISTANCE, |vertex| (vertex / 14) as f32);
        cloth.split(90..95);
        cloth.join(&[[182, 195]], false);
        let (detail, mut vertices) = (bind(&host, cloth, &fine), cloth.model().vertices);
        let mut state = vec![0u32; 1 << 16];
        let mut frame = |number: u32| {
            let time = number as f32 * FRAME;
            cloth.adjust(|settings| settings.wind = [time, 0.0, 3.0]);
            cloth.set_pose(&[Mat4::IDENTITY, Mat4::from_rotation_x(time)]);
            cloth.move_to(0, Vec3::Y * time * 0.1);
            cloth.drag(100, Vec3::Z * time, 0.1);
            ok(unsafe { kerf_cloth_set_transform(cloth.0, &placed(time.into(), DVec3::ZERO)) });
            let (words, mut size) = (state.as_mut_ptr().cast(), 0);
            ok(unsafe { kerf_cloth_save(cloth.0, words, 4 << 16, &mut size) });
            cloth.step(FRAME);
            ok(unsafe { kerf_cloth_restore(cloth.0, words, size) });
            assert_eq!(cloth.run(FRAME).info().is_asleep, 0);
            read_vertices(&mut vertices, |to, count| unsafe {
                kerf_cloth_read_vertices(cloth.0, to, count)
            });
            follow(detail, &mut fine);
        };
        (0..3).for_each(&mut frame);
        assert_eq!(measure(|| (3..150).for_each(&mut frame)).1.calls, 0);
    }
}

#[test]
fn the_context_counts_the_bytes_that_a_cloth_holds() {
    let host = Host::default();
    let (cloth, usage) = measure(|| Recipe::level(60).create(&host).pin(0..60).run(0.05));
    crate::assert_near(host.info().live_bytes as f32, usage.held as f32, 0.06);
    ok(kerf_cloth_destroy(cloth.0));
    assert_eq!(host.info().live_bytes, 0);
}

#[test]
fn a_batch_gives_each_cloth_what_it_would_get_alone() {
    let [alone, together] =
        [(Host::default(), 1), (Host::with_two_threads(), 5)].map(|(host, batch)| {
            let flags = [1.0, 2.0, 4.0, 8.0, 16.0].map(|speed| flag(&host, speed, 0.5));
            for handles in flags.map(|flag| flag.0).chunks(batch) {
                (0..20).for_each(|_| {
                    ok(unsafe { kerf_cloth_step(handles.as_ptr(), batch as u32, FRAME) })
                });
            }
            flags.map(|flag| flag.hash())
        });
    assert_eq!(alone, together);
}

#[test]
fn a_batch_with_a_bad_entry_steps_nothing() {
    let host = Host::with_two_threads();
    let [good, gone] = [(); 2].map(|()| flag(&host, 3.0, 0.0));
    ok(kerf_cloth_destroy(gone.0));
    let before = good.save();
    let step = |other: KerfCloth| unsafe { kerf_cloth_step([good.0, other].as_ptr(), 2, FRAME) };
    refused(step(gone.0), KERF_STATUS_STALE_HANDLE, "cloths[1]");
    refused(step(good.0), KERF_STATUS_INVALID_ARGUMENT, "cloths[1] is listed twice");
    ok(unsafe { kerf_cloth_step(std::ptr::null(), 0, FRAME) });
    assert_eq!(good.save(), before);
}

#[test]
fn threads_may_step_read_and_merge_the_same_cloths() {
    let host = Host::default();
    let pair = [(); 2].map(|()| Recipe::level(3).create(&host).pin([0]));
    std::thread::scope(|scope| {
        for [own, other] in [pair, [pair[1], pair[0]]] {
            scope.spawn(move || {
                for round in 0..200 {
                    ok(unsafe { kerf_cloth_step([own.0, other.0].as_ptr(), 2, FRAME) });
                    assert!(other.info().bounds.min[1] > -1.5);
                    if round % 50 == 0 {
                        ok(kerf_cloth_merge(own.0, other.0, 0, 0));
                    }
                }
            });
        }
    });
    assert!(pair.iter().all(|cloth| cloth.info().particle_count >= 5 * 9));
}

#[test]
fn same_bits_through_wind_skins_and_edits() {
    let hash = same_on_every_path(|| {
        let (host, mut hash) = (Host::default(), 0);
        for seed in [0, 1, 14, 15] {
            let (mut workshop, mut fine) = (Workshop::new(&host, seed), race_sheet(7));
            let detail = bind(&host, workshop.cloths[0], &fine);
            for round in 0..16 {
                let transform = placed(f64::from(round) * 0.02, DVec3::X * f64::from(round) * 0.01);
                ok(unsafe { kerf_cloth_set_transform(workshop.cloths[0].0, &transform) });
                workshop.edit();
                workshop.step();
            }
            follow(detail, &mut fine);
            let hashes = workshop.cloths.iter().map(|cloth| cloth.hash());
            hash =
                hash_words(fine.hash(hash), hashes.flat_map(|it| [it as u32, (it >> 32) as u32]));
        }
        hash
    });
    assert_eq!(hash, 0xDB22_443C_873F_5163);
}

#[test]
fn letting_go_of_nothing_wakes_nothing() {
    let host = Host::default();
    let sheet = Recipe::level(3).with(|it| it.settings.gravity = [0.0; 3]).create(&host).run(0.6);
    ok(unsafe { kerf_cloth_drag(sheet.0, 4, std::ptr::null(), 0.0) });
    assert_eq!(sheet.info().is_asleep, 1);
}
