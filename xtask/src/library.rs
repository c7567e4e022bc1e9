//! Builds the libraries that C hosts link.

use crate::shell::{Outcome, cargo, root, run, target_folder};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

pub struct Libraries {
    pub shared: PathBuf,
    pub archive: PathBuf,
}

pub fn build() -> Outcome<Libraries> {
    // A profile of their own keeps `cargo build --release` from overwriting them.
    let features = ["--no-default-features", "--features=c-library"];
    run(cargo(&["build", "--package=kerf", "--lib", "--profile=library"]).args(features))?;
    let folder = target_folder()?.join("library");
    Ok(Libraries {
        shared: folder.join(format!("{DLL_PREFIX}kerf{DLL_SUFFIX}")),
        archive: folder.join(if cfg!(target_env = "msvc") { "kerf.lib" } else { "libkerf.a" }),
    })
}

pub fn build_and_report() -> Outcome {
    let Libraries { shared, archive } = build()?;
    println!("header:         {}", root().join("include").join("kerf.h").display());
    println!("shared library: {}", shared.display());
    println!("static library: {}", archive.display());
    Ok(())
}
