//! Picking, through the C ABI and the tool.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

mod bad_input;
mod cameras;
mod crowds;
mod flats;
mod heightmaps;
mod insides;
mod leaks;
mod meshes;
mod oracle;
mod overlaps;
mod promises;
mod scenes;
mod selection;
mod shapes;
mod terrains;
mod tool;

use kerf::glam::{DAffine3, DQuat, DVec3, Vec3};
use kerf_testkit::allocations::CountingAllocator;
use kerf_testkit::random::Random;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[track_caller]
fn assert_at(found: impl Into<DVec3>, expected: impl Into<DVec3>, tolerance: f64) {
    let (found, expected) = (found.into(), expected.into());
    assert!(found.distance(expected) <= tolerance, "{found} is not {expected}");
}

fn wide(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}

/// A point of the cube that reaches `reach` from the origin.
fn point_within(random: &mut Random, reach: f64) -> DVec3 {
    random.point(Vec3::NEG_ONE, Vec3::ONE).as_dvec3() * reach
}

fn any_turn(random: &mut Random) -> DQuat {
    DQuat::from_axis_angle(
        random.direction().as_dvec3().normalize(),
        random.between(0.0, 6.0).into(),
    )
}

/// Stretches up to sixfold along slanted axes, and mirrors half the time.
fn any_placement(random: &mut Random, reach: f64) -> DAffine3 {
    let scale = random.point(Vec3::splat(0.4), Vec3::splat(2.4)).as_dvec3();
    let scale = scale * DVec3::new([1.0, -1.0][random.below(2)], 1.0, 1.0);
    DAffine3::from_scale_rotation_translation(scale, any_turn(random), point_within(random, reach))
        * DAffine3::from_quat(any_turn(random))
}
