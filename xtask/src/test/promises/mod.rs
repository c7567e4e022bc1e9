//! Proves the promises of `docs/promises.md` on the libraries that C hosts link.

mod schema;

use super::{Skips, Tally, c, emulators, fixture, scratch_folder};
use crate::library::{self, Built};
use crate::platform::Platform;
use crate::shell::{self, Outcome, command, output, root};
use crate::toolchain::Rust;
use crate::{files, header};
use std::path::Path;
use std::process::Command;

pub fn run(skips: &mut Skips) -> Outcome {
    let (kerf, folder) = (library::host()?, scratch_folder("promises")?);
    let mut tally = Tally::default();
    tally.record("one hash on each path", check_paths(&kerf, &folder));
    // This build is not optimised. The arm64 suite has the same scene.
    if let Some(windows) = fixture::runnable("windows-x64", skips, "the hash on Windows")? {
        tally.record("the same hash on Windows", hash(&windows, &folder.join("windows"), &[]));
    }
    if !cfg!(target_os = "linux") {
        skips.add("host safety, limits and threads", "this is not Linux");
    } else if skips.has("cc", "host safety, limits and threads") {
        files::write(&folder.join("header_types.h"), schema::write(&header::current()?))?;
        for source in ["host_safety/main.c", "host_safety/refusals.c", "limits.c", "threads.c"] {
            tally.record(source, run_program(source, &kerf, &folder));
        }
        match Rust::with_source() {
            Some(rust) => tally.record("ThreadSanitizer", sanitize_threads(&rust, &folder)),
            None => skips.add("ThreadSanitizer", "Rust's source (rust-src) is not installed"),
        }
    }
    tally.finish()
}

fn check_paths(kerf: &Built, folder: &Path) -> Outcome {
    hash(kerf, folder, &[])?;
    let paths: &[&str] =
        if cfg!(target_arch = "x86_64") { &["scalar", "sse2"] } else { &["scalar"] };
    paths.iter().try_for_each(|path| hash(kerf, folder, &["--simd", path]))
}

/// Fails unless the tool gets the hash that its source pins.
fn hash(built: &Built, folder: &Path, options: &[&str]) -> Outcome {
    let tool = built.tool().ok_or("no tool was built")?;
    let copy = folder.join(tool.file_name().unwrap_or_default());
    files::copy(&tool, &copy)?;
    let mut demo = emulators::launch(built.platform, &copy)?;
    let printed = output(demo.args(["demo", "--only=hash", "--json"]).args(options))?;
    let summary = crate::shell::parse_json(&printed)?;
    let is_same = summary["hash"].is_string() && summary["hash"] == summary["expected_hash"];
    is_same.then_some(()).ok_or(format!("with {options:?} it printed {printed}"))
}

fn compile(source: &str, output: &Path, folder: &Path) -> Command {
    let mut compile = command("cc");
    compile.args(["-std=c11", "-D_GNU_SOURCE", "-O1", "-g", "-pthread", "-Iinclude", "-I"]);
    compile.arg(folder).args(c::WARNINGS).arg(root().join("tests/promises").join(source));
    compile.arg("-o").arg(output);
    compile
}

fn run_program(source: &str, kerf: &Built, folder: &Path) -> Outcome {
    let program = folder.join("program");
    let mut compile = compile(source, &program, folder);
    c::link_shared(&mut compile, kerf, folder)?;
    shell::run(compile.arg("-lm"))?;
    shell::run_quoting(&mut emulators::launch(kerf.platform, &program)?)
}

/// The standard library is instrumented too, or its own locks and counts would look like races.
fn sanitize_threads(rust: &Rust, folder: &Path) -> Outcome {
    let (triple, target) = (Platform::host()?.triple, library::cross_folder()?.join("sanitized"));
    let mut build = rust.cargo();
    build.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", "-Zsanitizer=thread");
    build.args(["rustc", "--package=kerf", "--lib", "--crate-type=staticlib", "--profile=quick"]);
    build.args(["--no-default-features", "-Zbuild-std=std,panic_unwind", "--target", triple]);
    shell::run_quoting(build.arg("--target-dir").arg(&target))?;

    let (object, program) = (folder.join("threads.o"), folder.join("threads"));
    shell::run(compile("threads.c", &object, folder).args(["-c", "-fsanitize=thread"]))?;
    let libraries = files::entries(&rust.root()?.join("lib/rustlib").join(triple).join("lib"));
    let runtime = libraries.iter().find(|path| path.to_string_lossy().ends_with("_rt.tsan.a"));
    let mut link = command("cc");
    link.arg(object).arg(target.join(triple).join("quick/libkerf.a")).arg("-Wl,--whole-archive");
    link.arg(runtime.ok_or("this Rust has no ThreadSanitizer")?).arg("-Wl,--no-whole-archive");
    shell::run(link.args(["-pthread", "-lm", "-ldl", "-o"]).arg(&program))?;

    shell::run_quoting(command(&program).env("TSAN_OPTIONS", "halt_on_error=1"))?;
    let mut racing = command(&program);
    let report = racing.arg("--race").output().map_err(|error| error.to_string())?.stderr;
    let report = String::from_utf8_lossy(&report);
    let missed = || format!("it missed a race within the library{}", shell::quote(&report));
    report.contains("data race").then_some(()).ok_or_else(missed)
}
