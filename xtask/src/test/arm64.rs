//! Runs the tests that pin results, built for arm64, under qemu.

use super::emulators::QEMU;
use super::rust::build_unoptimised;
use super::{Skips, Tally, entries};
use crate::library;
use crate::platform::Platform;
use crate::shell::{self, Outcome, command, output, root};
use crate::toolchain::{ARM64_GCC, Rust};
use std::path::Path;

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
    let mut tally = Tally::default();
    // Only the test programs that hold such a test are built.
    for path in entries(&root().join("tests")) {
        if let Some(name) =
            path.file_name().filter(|_| path.join("main.rs").exists() && mentions_filter(&path))
        {
            let mut rustc = rust.cargo();
            rustc.env(platform.cargo_setting("LINKER"), ARM64_GCC).args([
                "rustc",
                "--target",
                platform.triple,
            ]);
            rustc.args(["--no-default-features", "--features=draco", "--test"]).arg(name);
            rustc.arg("--target-dir").arg(library::cross_folder()?);
            let outcome = build_unoptimised(rustc).and_then(|program| run_pinned(&program, skips));
            tally.record(&name.to_string_lossy(), outcome);
        }
    }
    tally.finish()
}

fn run_pinned(program: &Path, skips: &Skips) -> Outcome {
    let emulated = || {
        let mut emulator = command(QEMU[0]);
        emulator.args(&QEMU[1..]).arg(program).arg(FILTER);
        emulator
    };
    if !output(emulated().arg("--list"))?.contains(FILTER) {
        return Err(format!("no test's name holds {FILTER}"));
    }
    shell::run(skips.collect_from(&mut emulated()))
}

fn mentions_filter(path: &Path) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.contains(FILTER))
        || entries(path).iter().any(|entry| mentions_filter(entry))
}
