//! Runs the tests that pin results, built for arm64, under qemu.

use super::emulators::QEMU;
use super::{Skips, entries};
use crate::library;
use crate::platform::Platform;
use crate::shell::{self, Outcome, output, root};
use crate::toolchain::{ARM64_GCC, Rust};
use std::path::Path;
use std::process::Command;

const FILTER: &str = "same_bits";

pub fn run(skips: &mut Skips) -> Outcome {
    if cfg!(target_arch = "aarch64") {
        println!("this machine is arm64, so the Rust suite covers it");
        return Ok(());
    }
    if ![QEMU[0], ARM64_GCC].iter().all(|tool| skips.has(tool, "the arm64 suite")) {
        return Ok(());
    }
    let platform = Platform::named("linux-arm64")?;
    let Some(rust) = Rust::with_target(platform) else {
        skips.add("the arm64 suite", &format!("Rust has no {} target", platform.triple));
        return Ok(());
    };
    let tests = || cargo_test(&rust, platform);
    if !output(tests()?.arg("--list"))?.contains(FILTER) {
        return Err(format!("no test's name holds {FILTER}"));
    }
    shell::run(skips.collect_from(&mut tests()?))
}

/// Ends in the test harness's own arguments.
fn cargo_test(rust: &Rust, platform: &Platform) -> Outcome<Command> {
    let mut tests = rust.cargo();
    tests.env(platform.cargo_setting("LINKER"), ARM64_GCC);
    tests.env(platform.cargo_setting("RUNNER"), QEMU.join(" "));
    tests.args(["test", "--package=kerf", "--no-fail-fast", "--target", platform.triple]);
    tests.arg("--target-dir").arg(library::cross_folder()?);

    // Only the test programs that hold such a test are built.
    tests.args(mentions_filter(&root().join("src")).then_some("--lib"));
    for path in entries(&root().join("tests")) {
        let is_program = path.is_file() || path.join("main.rs").exists();
        if is_program && mentions_filter(&path) {
            tests.arg("--test").args(path.file_stem());
        }
    }
    tests.args(["--", FILTER]);
    Ok(tests)
}

fn mentions_filter(path: &Path) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.contains(FILTER))
        || entries(path).iter().any(|entry| mentions_filter(entry))
}
