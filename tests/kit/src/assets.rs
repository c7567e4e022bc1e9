//! Finds the real assets, which live outside the project, and records what is skipped.

use std::io::Write;
use std::path::PathBuf;

pub use crate::model_files::{load, load_mesh};

/// Says that a test cannot run. `cargo xtask test` lists these at its end.
pub fn skip(reason: &str) {
    let line = format!("{}: {reason}\n", std::thread::current().name().unwrap_or("a test"));
    eprint!("skipped {line}");
    if let Some(log) = std::env::var_os("KERF_SKIP_LOG") {
        let mut log = std::fs::OpenOptions::new().create(true).append(true).open(log).unwrap();
        log.write_all(line.as_bytes()).unwrap();
    }
}

/// The path of an asset such as `meshes/spot.obj`, or `None`, recorded as a skip, when
/// `KERF_ASSETS` is not set.
pub fn asset(name: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("KERF_ASSETS") else {
        skip("KERF_ASSETS is not set");
        return None;
    };
    let path = PathBuf::from(folder).join(name);
    assert!(path.exists(), "KERF_ASSETS has no {name}");
    Some(path)
}
