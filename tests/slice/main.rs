//! Slicing, through the C ABI.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every block is one call of an export")]

mod attributes;
mod bad_input;
mod batch;
mod caps;
mod cases;
mod colliders;
mod islands;
mod lean;
mod properties;
mod tangles;

use kerf::ffi::KerfSliceDesc;
use kerf_testkit::model::Model;
use kerf_testkit::slice::{cap_area, pieces};

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-5 * expected.abs(), "{actual} is not {expected}");
}

/// Asserts that the cut gives closed pieces of these volumes and cap areas, and gives them.
#[track_caller]
fn assert_cut(model: &Model, desc: &KerfSliceDesc, expected: &[(f64, f64)]) -> Vec<Model> {
    let pieces = pieces(model, desc);
    assert_eq!(pieces.len(), expected.len());
    for (piece, &(volume, area)) in pieces.iter().zip(expected) {
        assert!(piece.is_closed());
        assert_near(piece.volume(), volume);
        assert_near(cap_area(piece), area);
    }
    pieces
}
