//! Runs the tests that pin results, built for arm64, under qemu.

use super::{Skips, entries};
use crate::shell::{self, Outcome, cargo, command, is_installed, output, root, target_folder};
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "aarch64-unknown-linux-gnu";
const FILTER: &str = "same_bits";
const LINKER: &str = "aarch64-linux-gnu-gcc";
const EMULATOR: &str = "qemu-aarch64";

pub fn run(skips: &mut Skips) -> Outcome {
    if cfg!(target_arch = "aarch64") {
        println!("this machine is arm64, so the Rust suite covers it");
        return Ok(());
    }
    if let Some(missing) = [EMULATOR, LINKER].into_iter().find(|tool| !is_installed(tool)) {
        skips.add("the arm64 suite", &format!("{missing} is not installed"));
        return Ok(());
    }
    let toolchain = std::env::var_os("KERF_ARM64_RUST").map(|root| PathBuf::from(root).join("bin"));
    if toolchain.is_none() && !has_target()? {
        let reason = format!("Rust has no {TARGET} target, and KERF_ARM64_RUST is not set");
        skips.add("the arm64 suite", &reason);
        return Ok(());
    }
    let tests = || cargo_test(toolchain.as_deref());
    if !output(tests()?.arg("--list"))?.contains(FILTER) {
        return Err(format!("no test's name holds {FILTER}"));
    }
    shell::run(skips.collect_from(&mut tests()?))
}

fn has_target() -> Outcome<bool> {
    let folder = output(command("rustc").args(["--print=target-libdir", "--target", TARGET]))?;
    Ok(Path::new(folder.trim()).exists())
}

/// Ends in the test harness's own arguments.
fn cargo_test(toolchain: Option<&Path>) -> Outcome<Command> {
    let mut tests = cargo(&[]);
    if let Some(programs) = toolchain {
        tests = command(programs.join("cargo"));
        tests.env("RUSTC", programs.join("rustc"));
    }
    let setting = |name| format!("CARGO_TARGET_{}_{name}", TARGET.to_uppercase().replace('-', "_"));
    tests.env(setting("LINKER"), LINKER);
    tests.env(setting("RUNNER"), format!("{EMULATOR} -L /usr/aarch64-linux-gnu"));
    tests.args(["test", "--package=kerf", "--no-fail-fast", "--target", TARGET]);
    // Another compiler would keep rebuilding what the other suites share.
    tests.arg("--target-dir").arg(target_folder()?.join("arm64"));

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
