//! Tests `kerf.hpp` under each compiler, and that it covers the whole ABI.

use super::{Skips, Tally, blocks, c, emulators, expect_exports, fixture, scratch_folder};
use crate::library::Built;
use crate::platform::Platform;
use crate::shell::{self, Outcome, command, output, root};
use crate::toolchain::MINGW;
use crate::{files, library};
use std::path::{Path, PathBuf};

const INCLUDES: [&str; 3] = ["-Iinclude", "-Ibindings/cpp", "-Itests/cpp/stand-ins"];

/// As strict as the engines are.
const OPTIONS: [&str; 8] = [
    "-fno-exceptions",
    "-fno-rtti",
    "-Wshadow",
    "-Wconversion",
    "-Wundef",
    "-Wold-style-cast",
    "-Wcast-qual",
    "-Wnon-virtual-dtor",
];

pub fn run(skips: &mut Skips) -> Outcome {
    let mut tally = Tally::default();
    if skips.has("g++", "kerf.hpp under GCC") {
        let program = build("g++", &["-std=c++17"], &library::host()?)?;
        let mut run = emulators::launch(Platform::host()?, &program)?;
        tally.record("under GCC", shell::run(&mut run));
        tally.record("the manual's C++", check_docs());
        if skips.has("valgrind", "memory checks of kerf.hpp") {
            tally.record("under valgrind", c::check_memory(&program));
        }
        if skips.has("nm", "the coverage of kerf.hpp") {
            tally.record("every export is wrapped and tested", check_coverage(&program));
        }
    }
    if skips.has("clang++", "kerf.hpp under Clang") {
        let options = ["-std=c++20", "-fsanitize=undefined", "-fsanitize-trap=undefined"];
        tally.record("under Clang", build_and_run("clang++", &options, &library::host()?));
    }
    let (mingw, what) = (format!("{MINGW}-g++"), "kerf.hpp under MinGW");
    if skips.has(&mingw, what)
        && let Some(windows) = fixture::runnable("windows-x64", skips, what)?
    {
        // The macros of windows.h break careless headers.
        let options = ["-std=c++17", "-static", "-include", "windows.h"];
        tally.record("under MinGW", build_and_run(&mingw, &options, &windows));
    }
    tally.finish()
}

fn build_and_run(compiler: &str, options: &[&str], kerf: &Built) -> Outcome {
    shell::run(&mut emulators::launch(kerf.platform, &build(compiler, options, kerf)?)?)
}

fn build(compiler: &str, options: &[&str], kerf: &Built) -> Outcome<PathBuf> {
    let folder = scratch_folder(compiler)?;
    // As one unit, the standard headers are read once.
    let include = |source: PathBuf| format!("#include \"{}\"\n", source.display());
    let sources = files::with_extension(&root().join("tests/cpp"), "cpp").into_iter();
    files::write(&folder.join("tests.cpp"), sources.map(include).collect::<String>())?;

    let program = folder.join("tests.exe");
    let mut compile = command(compiler);
    compile.args(c::WARNINGS).args(OPTIONS).args(options).args(INCLUDES);
    compile.arg(folder.join("tests.cpp")).arg("-o").arg(&program);
    c::link_shared(&mut compile, kerf, &folder)?;
    shell::run(&mut compile).map(|()| program)
}

/// Compiles each whole program by itself, and each fragment as a function after `docs.hpp`.
fn check_docs() -> Outcome {
    let (mut units, mut fragments) = (Vec::new(), "#include \"tests/cpp/docs.hpp\"\n".to_owned());
    let blocks = blocks::of("cpp")?.into_iter().filter(|block| !block.is_on("unreal"));
    for (number, block) in blocks.enumerate() {
        if block.code.contains("int main(") {
            units.push(block.located());
        } else {
            fragments += &format!("void block_{number}() {{\n{}}}\n", block.located());
        }
    }
    let (folder, mut compile) = (scratch_folder("cpp-docs")?, command("g++"));
    compile.args(c::WARNINGS).args(["-std=c++17", "-fsyntax-only", "-Wno-unused"]);
    compile.arg("-I.").args(INCLUDES);
    for (number, unit) in units.iter().chain([&fragments]).enumerate() {
        let source = folder.join(format!("{number}.cpp"));
        files::write(&source, unit)?;
        compile.arg(source);
    }
    shell::run(&mut compile)
}

/// The tests call no C function themselves, so each that they import is reached through a wrapper.
fn check_coverage(program: &Path) -> Outcome {
    for source in files::entries(&root().join("tests/cpp")) {
        if source.is_file() && files::read(&source)?.contains("kerf_") {
            return Err(format!("{} calls the C interface", source.display()));
        }
    }
    let imports = output(command("nm").arg("--undefined-only").arg(program))?;
    let names = imports.split_whitespace().map(|name| name.trim_start_matches('_'));
    expect_exports(names.filter(|name| name.starts_with("kerf_")))
}
