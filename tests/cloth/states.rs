//! Copying a state out and back.

use crate::motion::flag;
use crate::placed;
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::cloth::{Cloth, sealed};
use kerf_testkit::host::{Host, ok, refused};
use kerf_testkit::random::Random;

fn play(cloth: Cloth, frames: std::ops::Range<u32>) -> u64 {
    for frame in frames {
        let time = f64::from(frame) / 144.0;
        ok(unsafe {
            kerf_cloth_set_transform(cloth.0, &placed(time * time, DVec3::Z * time.sin()))
        });
        cloth.step(1.0 / 144.0);
    }
    cloth.hash()
}

#[test]
fn a_rollback_replays_bit_for_bit_from_any_address() {
    let host = Host::default();
    let flag = flag(&host, 6.0, 0.5);
    flag.join(&[[11, 143]], false);
    flag.drag(70, Vec3::Z, 0.1);
    play(flag, 0..37);
    flag.move_to(0, Vec3::Y * 0.01);
    let (state, version) = (flag.save(), flag.info().topology_version);
    let first = play(flag, 37..90);
    for offset in 0..2 {
        flag.adjust(|settings| settings.wind = [0.0; 3]);
        ok(flag.try_restore(&[&[0][..offset], &state].concat()[offset..]));
        assert_eq!((flag.save(), flag.info().topology_version), (state.clone(), version));
        assert_eq!(play(flag, 37..90), first);
    }
}

#[test]
fn a_rollback_undoes_edits_and_tells_the_host() {
    let host = Host::default();
    let flag = flag(&host, 6.0, 0.5).run(0.3);
    let state = flag.save();
    let first = play(flag, 0..30);
    flag.pin([50]).paint(KERF_PAINT_MASS, |_| 2.0);
    ok(flag.try_restore(&state));
    assert_eq!((play(flag, 0..30), flag.info().topology_version), (first, 0));

    flag.split((5..144).step_by(12));
    flag.run(0.1).remove(KERF_CLOTH_ELEMENT_PARTICLE, &[30]);
    let version = flag.info().topology_version;
    ok(flag.try_restore(&state));
    assert!(flag.info().topology_version > version);
    assert_eq!(play(flag, 0..30), first);
}

#[test]
fn a_damaged_state_is_refused_and_changes_nothing() {
    let (host, mut random) = (Host::default(), Random(3));
    let flag = flag(&host, 6.0, 0.5).run(0.1);
    let state = flag.save();
    let before = flag.run(0.1).save();
    for _ in 0..200 {
        let mut damaged = state.clone();
        damaged[random.below(state.len())] ^= 1 << random.below(8);
        refused(flag.try_restore(&damaged), KERF_STATUS_INVALID_ARGUMENT, "state");
        refused(
            flag.try_restore(&state[..random.below(state.len())]),
            KERF_STATUS_INVALID_ARGUMENT,
            "state",
        );
    }
    assert_eq!(flag.save(), before);

    let (mut short, mut size) = ([7u8; 64], 0);
    let status = unsafe { kerf_cloth_save(flag.0, short.as_mut_ptr().cast(), 64, &mut size) };
    refused(status, KERF_STATUS_BUFFER_TOO_SMALL, "state");
    assert_eq!((short, size as usize), ([7; 64], before.len()));
}

#[test]
fn a_later_format_and_a_wild_size_are_refused_from_the_header() {
    let host = Host::default();
    let flag = flag(&host, 6.0, 0.5);
    let mut state = flag.save();
    let status = unsafe { kerf_cloth_restore(flag.0, state.as_ptr().cast(), 1 << 33) };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "was saved with");
    state[4] = 2;
    refused(flag.try_restore(&state), KERF_STATUS_UNSUPPORTED, "format 2");
}

/// A state may come over the network, so a right checksum proves nothing.
#[test]
fn wrong_numbers_under_a_right_checksum_do_no_harm() {
    let (host, mut random) = (Host::default(), Random(4));
    let mut workshop = crate::sequences::Workshop::new(&host, 7);
    (0..12).for_each(|_| (workshop.edit(), workshop.step()).1);
    let cloth = workshop.cloths[0];
    let words =
        Vec::from_iter(cloth.save().as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)));
    let mut accepted = 0;
    for _ in 0..1500 {
        let mut body = words[..words.len() - 4].to_vec();
        let at = random.below(body.len());
        body[at] = [0, !0, 1 << 30, body[at].wrapping_add(1), f32::MAX.to_bits()][random.below(5)];
        match cloth.try_restore(&sealed(body)) {
            KERF_STATUS_OK => accepted += 1,
            KERF_STATUS_UNSUPPORTED => assert_eq!(at, 1),
            status => assert!(
                [KERF_STATUS_INVALID_ARGUMENT, KERF_STATUS_LIMIT_EXCEEDED].contains(&status)
            ),
        }
        assert!(cloth.run(0.02).positions().iter().all(|position| position.is_finite()));
    }
    assert!((100..1400).contains(&accepted), "{accepted} were accepted");
}
