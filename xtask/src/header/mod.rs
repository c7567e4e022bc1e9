//! Generates `include/kerf.h`, and reads it.

mod parse;

pub use parse::{Header, Item, Member};

use crate::files;
use crate::shell::{Outcome, root};

fn generate() -> Outcome<Vec<u8>> {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml"))?;
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(root().join("src/ffi/mod.rs"));
    let mut header = Vec::new();
    builder.generate().map_err(|error| error.to_string())?.write(&mut header);
    Ok(header)
}

pub fn refresh() -> Outcome {
    files::write(&root().join("include/kerf.h"), generate()?)
}

/// Fails unless the committed header is the one that the source generates.
pub fn check() -> Outcome {
    let (generated, committed) = (generate()?, files::read(&root().join("include/kerf.h"))?);
    let is_same = String::from_utf8_lossy(&generated).lines().eq(committed.lines());
    is_same.then_some(()).ok_or("it has drifted: run `cargo xtask header`".into())
}

pub fn current() -> Outcome<Header> {
    Header::parse(&files::read(&root().join("include/kerf.h"))?)
}

/// The names of the functions that the header declares.
pub fn functions() -> Outcome<Vec<String>> {
    Ok(current()?.functions.into_iter().map(|function| function.name).collect())
}
