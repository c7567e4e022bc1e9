//! Uses the SDK as a C or C++ programmer does, after moving it out of the checkout.

use super::outside::{Outside, cmake_build, expect_cut};
use super::{Skips, Tally, binaries, c, emulators, fixture};
use crate::library::Built;
use crate::options::Options;
use crate::platform::Platform;
use crate::shell::{self, Outcome, command, output};
use crate::toolchain::llvm_tool;
use crate::{files, package};
use std::path::Path;

pub fn run(skips: &mut Skips) -> Outcome {
    if !cfg!(target_os = "linux") {
        skips.add("the SDK suite", "this is not Linux");
        return Ok(());
    }
    let outside = Outside::new("sdk")?;
    let sdk = outside.0.join("moved sdk");
    shell::run(command("cp").arg("-RP").arg(fixture::package()?.join("sdk")).arg(&sdk))?;
    let host = Built { platform: Platform::host()?, folder: sdk.clone() };
    let finds_sdk = [format!("-DCMAKE_PREFIX_PATH={}", sdk.display())];
    let mut tally = Tally::default();

    let has_cmake = skips.has("cmake", "the CMake hosts");
    if has_cmake {
        tally.record("find_package", outside.run_host(host.platform, &finds_sdk, |_| ()));
        tally.record("the examples", run_examples(&sdk, &outside.0.join("examples")));
    }
    tally.record("the first cut in the docs", follow_docs(&host, &outside.0));
    if skips.has("pkg-config", "the pkg-config hosts") {
        tally.record("pkg-config", use_pkg_config(&host, &outside.0));
    }
    tally.record("beside another Rust library", link_two_libraries(&host, &outside.0));
    tally.record("the licences", check_licenses(&sdk));
    tally.record("a folder of the user's is not replaced", check_refusal(&outside.0));

    for name in ["windows-x64", "linux-arm64"] {
        let Some(built) = fixture::runnable(name, skips, &format!("the hosts on {name}"))? else {
            continue;
        };
        if has_cmake && !built.platform.is_host() {
            let outcome = outside.run_host(built.platform, &finds_sdk, |_| ());
            tally.record(&format!("{name}: the C host"), outcome);
        }
        tally.record(&format!("{name}: the tool"), run_tool(&built, &outside.0.join(name)));
        if built.import_library().is_some() && skips.has("clang", "the MSVC host") {
            tally.record("a host for Microsoft's ABI", run_msvc_host(&built, &sdk, &outside.0));
        }
    }
    if binaries::TOOLS.iter().all(|tool| skips.has(tool, "the checks of the binaries")) {
        binaries::check(&host, &mut tally)?;
        for name in fixture::OTHERS {
            if let Some(built) = fixture::packaged(name, skips, &format!("the binaries of {name}"))?
            {
                binaries::check(&built, &mut tally)?;
            }
        }
    }
    tally.finish()
}

fn run_examples(sdk: &Path, build: &Path) -> Outcome {
    cmake_build(&sdk.join("examples"), build, &[], |_| ())?;
    let mut tests = command("ctest");
    output(tests.args(["--no-tests=error", "--output-on-failure"]).current_dir(build)).map(drop)
}

fn follow_docs(host: &Built, folder: &Path) -> Outcome {
    let page = files::read(&host.folder.join("docs/cpp.md"))?;
    let program = page.split("```").find_map(|block| block.strip_prefix("cpp\n"));
    files::write(&folder.join("game.cpp"), program.ok_or("cpp.md has no program")?)?;
    let mut compile = command("c++");
    compile.args(c::WARNINGS).args(["-std=c++17", "game.cpp", "-o", "game", "-I"]);
    c::link_shared(compile.arg(host.folder.join("include")), host, folder)?;
    shell::run(compile.current_dir(folder))?;
    let printed = output(&mut emulators::launch(host.platform, &folder.join("game"))?)?;
    let is_right = printed.starts_with("volume 1,") && printed.contains("\nvolume 7,");
    is_right.then_some(()).ok_or(format!("it printed {printed:?}"))
}

fn use_pkg_config(host: &Built, folder: &Path) -> Outcome {
    let libraries = host.folder.join("lib");
    for (name, compile) in [
        ("c", "cc slice.c $(pkg-config --cflags --libs kerf)"),
        ("cpp", "c++ -std=c++17 slice.cpp $(pkg-config --cflags --libs kerf)"),
        ("static", "cc -static slice.c $(pkg-config --static --cflags --libs kerf)"),
    ] {
        // `eval` reads the spaces that pkg-config escapes, as make does.
        let script = format!(r#"eval "{compile}" -o {name} '-Wl,-rpath,"$1"'"#);
        let mut build = command("sh");
        build.args(["-c", &script, "sh"]).arg(&libraries).current_dir(folder);
        shell::run(build.env("PKG_CONFIG_PATH", libraries.join("pkgconfig")))?;
        expect_cut(host.platform, &folder.join(name))?;
    }
    Ok(())
}

fn link_two_libraries(host: &Built, folder: &Path) -> Outcome {
    let mut other = command("rustc");
    other.args(["--edition=2024", "--crate-type=staticlib"]).arg(folder.join("other_library.rs"));
    shell::run(other.arg("-o").arg(folder.join("libother.a")))?;
    // Taken whole, Kerf's archive collides with the other on any symbol that it leaves visible.
    let mut link = command("cc");
    link.args(c::WARNINGS).arg("-I").arg(host.folder.join("include"));
    link.args(["two_libraries.c", "libother.a", "-Wl,--whole-archive"]).arg(host.archive());
    link.args(["-Wl,--no-whole-archive", "-lm", "-ldl", "-lpthread", "-o", "two_libraries"]);
    shell::run(link.current_dir(folder))?;
    shell::run(&mut command(folder.join("two_libraries")))
}

fn check_licenses(sdk: &Path) -> Outcome {
    files::read(&sdk.join("licenses/LICENSE-MIT"))?;
    let notices = files::read(&sdk.join("licenses/THIRD-PARTY-NOTICES.txt"))?;
    let (library, tool) = notices.split_once("Only kerf-cli").ok_or("the tool has no list")?;
    let has_text = |name| tool.lines().any(|line| line.starts_with("From ") && line.contains(name));
    let is_right = ["glam", "draco-core", "smallvec"]
        .iter()
        .all(|name| library.contains(name) && has_text(*name))
        && has_text("lexopt")
        && !library.contains("lexopt")
        && !notices.contains("criterion");
    is_right.then_some(()).ok_or("they do not list what is linked".into())
}

fn check_refusal(folder: &Path) -> Outcome {
    let precious = folder.join("project/sdk/notes.txt");
    files::write(&precious, "mine")?;
    let options = Options { out: Some(folder.join("project")), ..Options::default() };
    match package::run(&options) {
        Err(cause) if cause.contains("earlier package") => files::read(&precious).map(drop),
        outcome => Err(format!("package gave {outcome:?}")),
    }
}

fn run_tool(built: &Built, folder: &Path) -> Outcome {
    let tool = built.tool().ok_or("it was not built")?;
    let copy = folder.join(tool.file_name().unwrap_or_default());
    files::copy(&tool, &copy)?;
    let corners = "v 0 0 0\nv 3 0 0\nv 0 7 0\nv 0 0 98\n";
    files::write(
        &folder.join("corner.obj"),
        format!("{corners}f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"),
    )?;
    let printed =
        output(emulators::launch(built.platform, &copy)?.args(["inspect", "corner.obj"]))?;
    printed.contains("343").then_some(()).ok_or(format!("no volume of 343 in {printed:?}"))
}

/// Links `kerf.lib` as Microsoft's linker does.
fn run_msvc_host(windows: &Built, sdk: &Path, folder: &Path) -> Outcome {
    let mut compile = command("clang");
    compile.args(["--target=x86_64-pc-windows-msvc", "-ffreestanding", "-c", "msvc_host.c"]);
    compile.args(c::WARNINGS).arg("-I").arg(sdk.join("include")).args(["-o", "msvc_host.obj"]);
    shell::run(compile.current_dir(folder))?;
    let mut link = llvm_tool("rust-lld")?;
    link.args(["-flavor", "link", "/entry:start", "/subsystem:console", "msvc_host.obj"]);
    shell::run(link.args(windows.import_library()).current_dir(folder))?;
    files::copy(&windows.shared().unwrap_or_default(), &folder.join("kerf.dll"))?;
    shell::run(&mut emulators::launch(windows.platform, &folder.join("msvc_host.exe"))?)
}
