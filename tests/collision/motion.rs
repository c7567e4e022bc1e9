//! Colliders that move, and cloth that is fast.

use crate::scenes::*;
use kerf::cloth::{Cloth, ClothOptions, Collider};
use kerf::glam::Vec3;
use kerf_testkit::shapes::{cuboid, icosphere};

fn floating(count: u32) -> Cloth {
    let mut options = in_vacuum();
    options.settings.gravity = Vec3::ZERO;
    sheet(Vec3::ZERO, 0.6, count, &options)
}

/// Asserts that what `place` moves up at `speed` stays under the middle of the sheet.
fn shoot(what: &str, count: u32, speed: f32, collider: &Collider, place: impl Fn(Vec3)) {
    let mut cloth = floating(count);
    cloth.set_colliders(std::slice::from_ref(collider));
    for frame in 0..5 {
        let at = Vec3::new(0.011, (frame as f32 - 1.6) * speed * FRAME, 0.004);
        place(at);
        cloth.step(FRAME).unwrap();
        let top = cloth.bounds().max.y;
        assert!(top > at.y, "{what} at {speed} m/s is {} m past in frame {frame}", at.y - top);
    }
}

#[test]
fn a_fast_collider_does_not_pass_through() {
    let ball = icosphere(2).mapped(|point| point * 0.08);
    let plate = cuboid(Vec3::new(-0.1, -0.001, -0.1), Vec3::new(0.1, 0.001, 0.1));
    for speed in [5.0, 20.0, 100.0] {
        let colliders = [
            ("a sphere", Collider::sphere(Vec3::ZERO, 0.08).unwrap()),
            ("a rod", Collider::capsule([-Vec3::X, Vec3::X], [0.03; 2]).unwrap()),
            ("a box", Collider::cuboid(Vec3::ZERO, Vec3::new(0.1, 0.001, 0.1)).unwrap()),
            ("a mesh ball", mesh_collider(&ball)),
            ("a thin mesh", mesh_collider(&plate)),
        ];
        for (what, collider) in colliders {
            shoot(what, 21, speed, &collider, |at| collider.set_transform(&moved_to(at)));
        }
        let deforming = mesh_collider(&ball);
        shoot("a deforming mesh", 21, speed, &deforming, |at| {
            deforming.set_vertices(&ball.clone().mapped(|point| point + at).positions()).unwrap();
        });
    }
}

#[test]
fn a_ball_three_edges_wide_is_caught_at_up_to_50_metres_a_second() {
    let (mut random, radius) = (kerf_testkit::random::Random(1), 1.5 / 31.0);
    for shot in 0..40 {
        let (speed, aim) = ([10.0, 20.0, 30.0, 40.0, 50.0][shot % 5], random.direction() * 0.04);
        let ball = match shot < 30 {
            true => Collider::sphere(Vec3::ZERO, radius).unwrap(),
            false => mesh_collider(&icosphere(2).mapped(|point| point * radius)),
        };
        let mut options = ClothOptions::default();
        options.settings.gravity = Vec3::ZERO;
        let mut cloth = sheet(Vec3::ZERO, 1.0, 32, &options);
        cloth.set_colliders(std::slice::from_ref(&ball));
        for frame in 0..9 {
            let at = aim + Vec3::Y * (frame as f32 - 2.0 - aim.y * 20.0) * speed * FRAME;
            ball.set_transform(&moved_to(at));
            cloth.step(FRAME).unwrap();
            assert!(
                cloth.bounds().max.y > at.y,
                "shot {shot} at {speed} m/s is through in frame {frame}"
            );
        }
    }
}

#[test]
fn a_rod_thinner_than_the_weave_does_not_pass_through() {
    for speed in [1.0, 10.0] {
        let rod = Collider::capsule([-Vec3::X, Vec3::X], [0.005; 2]).unwrap();
        shoot("a thin rod", 10, speed, &rod, |at| rod.set_transform(&moved_to(at)));
    }
}

#[test]
fn fast_cloth_does_not_pass_through_a_single_quad() {
    let mut quad = cuboid(Vec3::new(-2.0, -9.0, -2.0), Vec3::new(2.0, -8.0, 2.0));
    quad.triangles = quad.triangles[6..8].to_vec();
    let mut options = in_vacuum();
    options.settings.gravity.y = -600.0;
    let mut cloth = sheet(Vec3::ZERO, 0.5, 8, &options);
    cloth.set_colliders(&[mesh_collider(&quad)]);
    watch(&mut cloth, 0.5, |cloth| assert!(cloth.bounds().min.y > -8.0));
    assert!(cloth.bounds().min.y < -7.99);
}

#[test]
fn placing_a_free_particle_does_not_skip_the_sweep() {
    let (mut cloth, ball) = (floating(21), Collider::sphere(Vec3::ZERO, 0.08).unwrap());
    cloth.set_colliders(std::slice::from_ref(&ball));
    for height in [-0.15, 0.15] {
        let corner = cloth.positions().next().unwrap();
        cloth.move_particles(&[0], &[corner]).unwrap();
        ball.set_transform(&moved_to(Vec3::Y * height));
        cloth.step(FRAME).unwrap();
    }
    assert!(cloth.bounds().max.y > 0.15);
}

#[test]
fn a_teleported_collider_sweeps_nothing() {
    let (mut cloth, ball) = (floating(11), Collider::sphere(Vec3::NEG_Y, 0.1).unwrap());
    cloth.set_colliders(std::slice::from_ref(&ball));
    cloth.step(FRAME).unwrap();
    ball.set_transform(&moved_to(Vec3::Y * 2.0));
    ball.teleport();
    cloth.step(FRAME).unwrap();
    assert!(top_speed(&cloth) < 1e-3);
}

#[test]
fn only_a_collider_that_comes_near_or_leaves_wakes_the_cloth() {
    let mut cloth = sheet(Vec3::Y * 0.01, 0.3, 8, &ClothOptions::default());
    let (ground, ball) = (floor(0.0), Collider::sphere(Vec3::X, 0.1).unwrap());
    cloth.set_colliders(&[ground, ball.clone()]);
    run(&mut cloth, 1.0);
    for (shift, stays_asleep) in [(-0.3, true), (-0.8, false)] {
        ball.set_transform(&moved_to(Vec3::X * shift));
        cloth.step(FRAME).unwrap();
        assert_eq!(cloth.is_asleep(), stays_asleep);
    }
    run(&mut cloth, 6.0);
    assert!(cloth.is_asleep());
    cloth.set_colliders(&[]);
    run(&mut cloth, 0.5);
    assert!(cloth.bounds().max.y < -0.1);
}
