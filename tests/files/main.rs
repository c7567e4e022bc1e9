//! The model readers and writers.

mod animation;
mod assets;
mod damage;
mod gltf;
mod keeping;
mod limits;
mod meshopt;
mod obj;
mod outside;
mod specification;
mod writing;

use kerf::ErrorKind;
use kerf::files::{self, ReadOptions};
use kerf_testkit::allocations::CountingAllocator;
use kerf_testkit::model::Model;
use kerf_testkit::tool::Scratch;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn scratch() -> Scratch {
    Scratch::new(env!("CARGO_TARGET_TMPDIR"))
}

fn try_read(name: &str, bytes: impl AsRef<[u8]>) -> kerf::Result<files::Model> {
    files::read_model(&scratch().write(name, bytes), &ReadOptions::default())
}

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    Model::from_mesh(&try_read(name, bytes).unwrap().mesh)
}

/// Each triangle's corners.
fn soup(model: &Model) -> Vec<[[f64; 3]; 3]> {
    model.triangles.iter().map(|&triangle| model.corners(triangle).map(Into::into)).collect()
}

#[track_caller]
fn assert_refused(result: kerf::Result<files::Model>, kind: ErrorKind, words: &str) {
    let error = result.map(drop).expect_err(words);
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error} does not say {words:?}");
}
