//! The cloth solver and its editing, through the C ABI.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is a call of the C ABI")]

mod bad_input;
mod blades;
mod chains;
mod closed_forms;
mod cutting;
mod drawing;
mod dressing;
mod frames;
mod limits;
mod meshes;
mod motion;
mod picking;
mod proxies;
mod sequences;
mod sewing;
mod skins;
mod state_layout;
mod states;
mod stored_states;
mod time;
mod two_sided;

use kerf::ffi::KerfTransform;
use kerf::glam::{DMat3, DVec3, Vec3};
use kerf_testkit::allocations::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// Asserts that two numbers agree to within `tolerance` of the second.
#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance * expected.abs(), "{found} is not {expected}");
}

/// The largest distance between corresponding points; NaN if there is one.
fn farthest(a: &[Vec3], b: &[Vec3]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.distance(*b).abs()).max_by(f32::total_cmp).unwrap()
}

/// A turn about Y, and then a move.
fn placed(turn: f64, translation: DVec3) -> KerfTransform {
    kerf::geometry::Transform::new(DMat3::from_rotation_y(turn), translation).unwrap().into()
}
