//! Runs the tests that are written in Rust.

use super::{Skips, Tally};
use crate::shell::{self, Outcome, cargo, command, output, path_field};
use std::path::PathBuf;
use std::process::Command;

pub fn run(skips: &mut Skips) -> Outcome {
    let mut tally = Tally::default();
    for (name, targets) in
        [("the test programs", "--test=*"), ("the examples in the docs", "--doc")]
    {
        let mut tests = cargo(&["test", "--package=kerf", "--no-fail-fast", targets]);
        tally.record(name, shell::run(skips.collect_from(&mut tests)));
    }
    let program = build_unoptimised(cargo(&["rustc", "--lib"]));
    tally.record("the unit tests", program.and_then(|program| shell::run(&mut command(program))));
    tally.finish()
}

/// Builds the one test program that a `cargo rustc` names. Only what it depends on is optimised,
/// which for light tests saves far more time than it costs.
pub fn build_unoptimised(mut rustc: Command) -> Outcome<PathBuf> {
    rustc.args(["--package=kerf", "--profile=test", "--message-format=json-render-diagnostics"]);
    let messages = output(rustc.args(["--", "-Copt-level=0", "--cfg=baseline_only"]))?;
    let program = messages.lines().rev().find_map(|line| path_field(line, "executable"));
    program.ok_or("cargo built no test program".into())
}
