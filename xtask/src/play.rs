//! Builds and opens the playground, a C++ game on the SDK.

use crate::shell::{self, Outcome, command, is_installed, output, target_folder};
use crate::test::c::{WARNINGS, link_shared};
use crate::{files, library};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What it links, by the names that pkg-config, Debian and Homebrew use.
const PACKAGES: [[&str; 3]; 4] = [
    ["sdl2", "libsdl2-dev", "sdl2"],
    ["bullet", "libbullet-dev", "bullet"],
    ["zlib", "zlib1g-dev", "zlib"],
    ["gl", "libgl-dev", ""],
];

pub fn compiler() -> OsString {
    std::env::var_os("CXX").unwrap_or("c++".into())
}

/// macOS has OpenGL as a framework.
fn packages() -> &'static [[&'static str; 3]] {
    &PACKAGES[..PACKAGES.len() - usize::from(cfg!(target_os = "macos"))]
}

pub fn is_found(package: &str) -> bool {
    command("pkg-config").args(["--exists", package]).status().is_ok_and(|it| it.success())
}

/// Says what to install, if anything.
pub fn check_tools() -> Outcome {
    let mut missing: Vec<_> =
        packages().iter().copied().filter(|names| !is_found(names[0])).collect();
    missing.extend((!is_installed("pkg-config")).then_some(["pkg-config"; 3]));
    missing.extend((!is_installed(compiler())).then_some(["a C++ compiler", "g++", "gcc"]));
    let list = |system: usize, between| {
        missing.iter().map(|names| names[system]).collect::<Vec<_>>().join(between)
    };
    let cure = match cfg!(target_os = "macos") {
        true => format!("run `brew install {}`", list(2, " ")),
        false => format!("on Debian or Ubuntu run `apt install {}`", list(1, " ")),
    };
    if missing.is_empty() {
        Ok(())
    } else {
        Err(format!("the playground lacks {}; {cure}", list(0, ", ")))
    }
}

pub fn build() -> Outcome<PathBuf> {
    check_tools()?;
    let folder = target_folder()?.join("playground");
    files::make_empty(&folder)?;
    let program = folder.join(format!("playground{}", std::env::consts::EXE_SUFFIX));
    let names: Vec<_> = packages().iter().map(|names| names[0]).collect();
    compile("playground/main.cpp", &names, &program).map(|()| program)
}

/// Compiles a program on the SDK and on these packages of pkg-config's.
pub fn compile(source: &str, packages: &[&str], program: &Path) -> Outcome {
    let flags = |kind| output(command("pkg-config").arg(kind).args(packages));
    let mut compile = command(compiler());
    compile
        .args(["-std=c++17", "-O1", "-DGL_SILENCE_DEPRECATION", "-Iinclude", "-Ibindings/cpp"])
        .args(WARNINGS);
    // As system headers, the libraries' own raise no warnings.
    let as_system =
        |flag: &str| flag.strip_prefix("-I").map_or(flag.into(), |path| format!("-isystem{path}"));
    compile.args(flags("--cflags")?.split_whitespace().map(as_system));
    compile.args([source, "-o"]).arg(program).args(flags("--libs")?.split_whitespace());
    if cfg!(target_os = "macos") {
        compile.args(["-framework", "OpenGL"]);
    }
    link_shared(&mut compile, &library::host()?, &program.with_file_name(""))?;
    shell::run(&mut compile)
}

pub fn run(arguments: &[&str]) -> Outcome {
    // In the caller's folder, so that relative paths hold.
    shell::run(std::process::Command::new(build()?).args(arguments))
}
