//! Bone chains against the closed forms of a hanging chain.

use crate::assert_near;
use kerf::ffi::*;
use kerf::glam::{Mat4, Quat, Vec3};
use kerf_testkit::cloth::{Cloth, FRAME};
use kerf_testkit::host::{Host, list, made, refused};
use std::f32::consts::TAU;

fn joints_of(chains: &[Vec<Vec3>]) -> Vec<KerfChainJoint> {
    let all = chains.iter().flat_map(|chain| chain.iter().enumerate());
    let joint = |(joint, (at, &place)): (u32, (usize, &Vec3))| KerfChainJoint {
        joint,
        is_root: (at == 0).into(),
        position: place.into(),
    };
    (0..).zip(all).map(joint).collect()
}

fn try_create(
    host: &Host,
    joints: &[KerfChainJoint],
    desc: KerfChainsDesc,
    out: *mut KerfCloth,
) -> KerfStatus {
    let desc = KerfChainsDesc { joints: joints.as_ptr(), joint_count: joints.len() as u32, ..desc };
    unsafe { kerf_cloth_create_chains(host.context, &desc, out) }
}

fn create(host: &Host, chains: &[Vec<Vec3>], desc: KerfChainsDesc) -> Cloth {
    Cloth(made(|out| try_create(host, &joints_of(chains), desc, out)))
}

/// A metre of so many bones.
fn line(from: Vec3, way: Vec3, bones: u8) -> Vec<Vec3> {
    (0..=bones).map(|at| from + way.normalize() * f32::from(at) / f32::from(bones)).collect()
}

fn poses(chains: Cloth) -> Vec<(Vec3, Quat)> {
    let all =
        list(|to, room, count| unsafe { kerf_cloth_get_chain_poses(chains.0, to, room, 0, count) });
    all.iter().map(|it| (it.position.into(), Quat::from_array(it.rotation))).collect()
}

#[test]
fn a_chain_held_at_both_ends_hangs_in_a_catenary() {
    let host = Host::default();
    let chain = create(&host, &[line(Vec3::ZERO, Vec3::X, 20)], Default::default()).pin([20]);
    // A metre of the curve y = a cosh(x / a) spans this much.
    let a = 0.25;
    let half = a * libm::asinhf(0.5 / a);
    for frame in 1..=60u8 {
        chain.move_to(20, Vec3::X * (1.0 + (2.0 * half - 1.0) * f32::from(frame) / 60.0));
        chain.step(FRAME);
    }
    for (at, (place, _)) in (0..=20u8).zip(poses(chain.run(12.0))) {
        let x = a * libm::asinhf((f32::from(at) / 20.0 - 0.5) / a);
        let expected = Vec3::new(x + half, a * (libm::coshf(x / a) - libm::coshf(half / a)), 0.0);
        assert!(place.distance(expected) < 0.01, "joint {at} is at {place}, not {expected}");
    }
}

#[test]
fn a_hanging_chain_swings_at_bessels_period() {
    let host = Host::default();
    let chain =
        create(&host, &[line(Vec3::ZERO, Vec3::new(0.08, -1.0, 0.0), 20)], Default::default());
    chain.adjust(|it| (it.damping, it.air_density, it.sleep_speed) = (0.05, 0.0, 0.0));
    let sides: Vec<bool> =
        (0..600).map(|_| chain.run(FRAME).positions()[..21].iter().sum::<Vec3>().x > 0.0).collect();
    let crossings: Vec<usize> = (1..600).filter(|&at| sides[at] != sides[at - 1]).collect();
    let period = (crossings[8] - crossings[0]) as f32 * FRAME / 4.0;
    assert_near(period, TAU / (0.5 * 2.404_826 * 9.81f32.sqrt()), 0.02);
}

#[test]
fn turns_take_the_posed_bones_to_the_simulated_ones_and_a_spring_and_a_collider_hold_them_up() {
    let (host, tail) = (Host::default(), [line(Vec3::ZERO, Vec3::X, 8)]);
    let ball = KerfColliderDesc {
        kind: KERF_SHAPE_KIND_SPHERE,
        center: [0.0, -3.3, 0.0],
        radius: 3.0,
        ..Default::default()
    };
    let ball = made(|out| unsafe { kerf_collider_create(host.context, &ball, out) });
    for (spring, colliders, heights) in
        [(0.0, &[][..], -1.01..-0.98), (2.0, &[], -0.07..-0.04), (0.0, &[ball], -0.45..-0.28)]
    {
        let (chain, pose) = (
            create(&host, &tail, KerfChainsDesc { spring, ..Default::default() }),
            Mat4::from_rotation_y(1.0),
        );
        chain.set_colliders(colliders);
        chain.set_pose(&[pose; 9]);
        let poses = poses(chain.run(10.0));
        assert!(heights.contains(&poses[8].0.y), "{}", poses[8].0);
        for pair in poses.windows(2) {
            assert!(
                (pair[0].1 * pose.transform_vector3(Vec3::X / 8.0)).distance(pair[1].0 - pair[0].0)
                    < 0.002
            );
        }
    }
}

#[test]
fn links_keep_neighbouring_chains_together() {
    let host = Host::default();
    let around = |at: u8| Quat::from_rotation_y(TAU * f32::from(at) / 6.0) * Vec3::X * 0.2;
    let skirt = Vec::from_iter((0..6).map(|at| line(around(at), Vec3::NEG_Y, 5 + at % 2)));
    let gap = |links| {
        let chains = create(&host, &skirt, KerfChainsDesc { links, ..Default::default() });
        chains.drag(5, Vec3::new(0.8, -0.6, 0.0), 0.01);
        let poses = poses(chains.run(2.0));
        poses[5].0.distance(poses[poses.len() - 2].0)
    };
    assert!(gap(KERF_CHAIN_LINKS_NONE) > 0.6 && gap(KERF_CHAIN_LINKS_RING) < 0.35);
}

#[test]
fn bad_chains_are_refused() {
    let (host, out) = (Host::default(), &mut KerfCloth::default());
    let (ring, rope) = (
        KerfChainsDesc { links: KERF_CHAIN_LINKS_RING, ..Default::default() },
        joints_of(&[line(Vec3::ZERO, Vec3::X, 3)]),
    );
    for (joints, desc, words) in [
        (&rope[1..], Default::default(), "is no root"),
        (&rope[..1], Default::default(), "needs 2 or more"),
        (&rope[..], ring, "need 3 or more"),
        (&joints_of(&[vec![Vec3::X; 2]]), Default::default(), "lie at one place"),
    ] {
        refused(try_create(&host, joints, desc, out), KERF_STATUS_INVALID_ARGUMENT, words);
    }
}
