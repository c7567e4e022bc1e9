//! Copying a state out and back.

use crate::motion::flag;
use crate::state_layout::State;
use crate::stored_states::spread;
use crate::{farthest, placed};
use kerf::ffi::*;
use kerf::glam::{DVec3, Mat4, Vec3};
use kerf_testkit::cloth::{Cloth, FRAME, Recipe, sealed};
use kerf_testkit::host::{Host, last_error, made, ok, refused, stream};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::icosphere;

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
    state[4] = 3;
    refused(flag.try_restore(&state), KERF_STATUS_UNSUPPORTED, "format 3");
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

/// How far the shawl's skin sways, in metres.
const SWAY: f32 = 0.06;

/// A skinned shawl with self collision, on a posed mesh and a capsule and under a loose patch.
struct Shawl {
    cloth: Cloth,
    colliders: [KerfCollider; 2],
    /// How far the mesh sways, in metres.
    sway: f32,
}

impl Shawl {
    fn new(host: &Host, sway: f32) -> Self {
        let ball = icosphere(1).mapped(|at| 0.2 * at + Vec3::new(0.4, -0.23, 0.5));
        let positions = ball.positions();
        let joints = Vec::from_iter(positions.iter().map(|at| u8::from(at.y > -0.2)));
        let weights = vec![1f32; joints.len()];
        let streams = [
            (KERF_ATTRIBUTE_POSITION, stream(&positions, KERF_FORMAT_F32, 3)),
            (KERF_ATTRIBUTE_JOINTS, stream(&joints, KERF_FORMAT_U8, 1)),
            (KERF_ATTRIBUTE_WEIGHTS, stream(&weights, KERF_FORMAT_F32, 1)),
        ]
        .map(|(attribute, stream)| KerfVertexStream { attribute, set: 0, stream });
        let skinned = |desc: &mut KerfMeshDesc| {
            (desc.streams, desc.stream_count) = (streams.as_ptr(), 3);
        };
        let mesh = made(|mesh| ball.try_upload(host, skinned, mesh));
        let ends = [0.8, -0.15, 0.0, 0.8, -0.15, 1.0];
        let shapes = KerfColliderDesc { ends, end_radii: [0.1; 2], ..Default::default() };
        let colliders = [
            KerfColliderDesc { kind: KERF_SHAPE_KIND_MESH, mesh, ..shapes },
            KerfColliderDesc { kind: KERF_SHAPE_KIND_CAPSULE, ..shapes },
        ]
        .map(|desc| made(|to| unsafe { kerf_collider_create(host.context, &desc, to) }));
        let cloth = Recipe::level(8).with(|it| {
            (it.settings.self_collision, it.material.thickness) = (1, 0.02);
            it.material.bend_compliance *= 100.0;
        });
        let cloth = cloth.create(host);
        let (corner, size) = (Vec3::new(0.2, 0.03, 0.3), 0.3);
        cloth.absorb(Recipe::grid(corner, Vec3::X * size, Vec3::Z * size, [3, 3]).create(host));
        cloth.bind_to_two_joints(|vertex| (vertex / 8) as f32 / 9.0);
        cloth.paint(KERF_PAINT_MAX_DISTANCE, |vertex| if vertex / 2 == 14 { 0.0 } else { 0.7 });
        cloth.set_colliders(&colliders);
        Self { cloth, colliders, sway }
    }

    fn pose(&self, time: f32) {
        let way = Vec3::Z * (5.0 * time).sin();
        let pose = |reach: f32| [0.5, 1.0].map(|share| Mat4::from_translation(share * reach * way));
        self.cloth.set_pose(&pose(SWAY));
        let body = pose(self.sway);
        ok(unsafe { kerf_collider_set_pose(self.colliders[0], body.as_ptr().cast(), 2, 0) });
    }

    /// Plays frames of so many seconds each, from a time.
    fn play(&self, from: f32, frames: u32, seconds: f32) -> u64 {
        for frame in 1..=frames {
            self.pose(from + frame as f32 * seconds);
            self.cloth.step(seconds);
        }
        self.cloth.hash()
    }

    /// Half a second in, when it lies on both colliders and on itself.
    fn draped(host: &Host, sway: f32) -> Self {
        let shawl = Self::new(host, sway);
        shawl.play(0.0, 30, FRAME);
        shawl
    }
}

/// Or the tests below would save no contacts.
#[test]
fn the_shawl_touches_both_colliders_and_itself() {
    let host = Host::default();
    let whole = Shawl::draped(&host, SWAY).cloth.positions();
    for without in 0..3 {
        let shawl = Shawl::new(&host, SWAY);
        match without {
            2 => shawl.cloth.adjust(|settings| settings.self_collision = 0),
            _ => shawl.cloth.set_colliders(&[shawl.colliders[1 - without]]),
        }
        shawl.play(0.0, 30, FRAME);
        assert!(farthest(&shawl.cloth.positions(), &whole) > 1e-3, "it misses {without}");
    }
}

#[test]
fn a_rollback_among_colliders_is_bit_for_bit_at_144_fps_and_in_slowed_time() {
    let host = Host::default();
    // In slowed time most frames run no substep.
    for seconds in [1.0 / 144.0, FRAME / 37.0] {
        let shawl = Shawl::draped(&host, SWAY);
        for round in 0..5 {
            let time = 0.5 + (11 * round) as f32 * seconds;
            let state = shawl.cloth.save();
            let first = (shawl.play(time, 11, seconds), shawl.cloth.save());
            ok(shawl.cloth.try_restore(&state));
            assert!(shawl.cloth.save() == state, "round {round} at {seconds} s restores otherwise");
            let again = (shawl.play(time, 11, seconds), shawl.cloth.save());
            assert!(again == first, "round {round} at {seconds} s replays otherwise");
            // A cloth that has run nothing, as on another machine.
            let other = Shawl::new(&host, SWAY);
            other.pose(time);
            ok(other.cloth.try_restore(&state));
            assert_eq!(other.play(time, 11, seconds), first.0, "round {round} at {seconds} s");
        }
    }
}

#[test]
fn the_caches_of_another_release_are_skipped_without_a_jolt() {
    let host = Host::default();
    // How a collider moved is in the caches, so without them it would stand still for a frame.
    let shawl = Shawl::draped(&host, 0.0);
    let own = State::of(shawl.cloth);
    let tag = own.range("tag");
    assert_eq!(own.0[tag.start].to_string(), env!("CARGO_PKG_VERSION_MAJOR"));
    let follow = |cloth: &Shawl| {
        [0.0, 1.0, 2.0].map(|frame| {
            cloth.play(0.5 + frame * FRAME, 1, FRAME);
            cloth.cloth.positions()
        })
    };
    let expected = follow(&shawl);

    let mut foreign = own.0.clone();
    foreign[tag.start] += 1;
    let unknown = [&foreign[..tag.end], &[!0; 99]].concat();
    let found = [foreign, unknown].map(|words| {
        shawl.pose(0.5);
        ok(shawl.cloth.try_restore(&sealed(words)));
        assert!(State::of(shawl.cloth).0[4..tag.end] == own.0[4..tag.end]);
        follow(&shawl)
    });
    assert_eq!(found[0], found[1], "what follows the tag was read");
    // Cloth that lost its contacts for just one frame would fall this far in it, and faster after.
    let fall = 0.5 * 9.81 * FRAME * FRAME;
    for (frames, (found, expected)) in (1..).zip(found[0].iter().zip(&expected)) {
        let miss = spread(found, expected);
        assert!(miss < fall * frames as f32, "it is {miss} off after {frames} frames");
    }
}

#[test]
fn wrong_numbers_do_no_harm_among_colliders_with_a_skin_and_self_collision() {
    let (host, mut random) = (Host::default(), Random(5));
    let shawl = Shawl::draped(&host, SWAY);
    let (cloth, state) = (shawl.cloth, State::of(shawl.cloth));
    let floats = [1e-40, -1.0, 1e6, 4e12, 1e25, f32::MAX, f32::INFINITY].map(f32::to_bits);
    // The lists would leave few draws to the single values, and to each kind of cache.
    let caches = state.range("tag").end..state.0.len();
    let singles = ["settings", "clock and space", "scales", "anchors", "pins"];
    let structure = ["options", "particles", "bindings"];
    let ranges = Vec::from_iter(singles.iter().chain(&structure).map(|name| state.range(name)));
    let rounds = 1000;
    let mut accepted = 0;
    for _ in 0..rounds {
        let range = ranges.get(random.below(2 * ranges.len())).unwrap_or(&caches);
        let (mut body, at) = (state.0.clone(), range.start + random.below(range.len()));
        let whole = [0, !0, 1 << 30, 64, body[at].wrapping_add(1)];
        let word = *whole.iter().chain(&floats).nth(random.below(12)).unwrap();
        body[at] = word;
        accepted += u32::from(cloth.try_restore(&sealed(body)) == KERF_STATUS_OK);
        let what = format!("{word:#x} in word {at}, with caches in {caches:?}");
        for _ in 0..2 {
            shawl.pose(0.5 + FRAME);
            let status = unsafe { kerf_cloth_step(&cloth.0, 1, FRAME / 4.0) };
            assert_eq!(status, KERF_STATUS_OK, "{what}: {}", last_error());
            let numbers = [cloth.positions(), cloth.velocities()].concat();
            assert!(numbers.iter().all(|it| it.is_finite()), "{what}");
        }
    }
    assert!((rounds / 2..rounds).contains(&accepted), "{accepted} were accepted");
}
