//! Checks the packaged Unreal plugin without the engine.

mod build_rules;
mod header_rules;
mod properties;
mod reflection;

use super::outside::cmake_build;
use super::{Skips, Tally, blocks, fixture, scratch_folder, serialised};
use crate::csharp::Tools;
use crate::files;
use crate::package::unreal::library_file;
use crate::platform::{Platform, System};
use crate::shell::{self, Outcome, command, root};
use std::path::Path;

pub fn run(skips: &mut Skips) -> Outcome {
    let plugin = fixture::package()?.join("unreal/Kerf");
    let mut tally = Tally::default();
    let headers = public_headers(&plugin)?;
    tally.record("the header tool's rules", check_rules(&headers));
    tally.record("the serialised properties", check_serialised(&headers));
    for name in fixture::OTHERS {
        if let Some(built) = fixture::packaged(name, skips, "the Unreal plugin's library")? {
            let library = built.shared().ok_or(format!("{name} has no shared library"));
            let outcome = library.and_then(|library| check_staged(&plugin, name, &library));
            tally.record(&format!("{name}: the library is staged"), outcome);
        }
    }
    let host = Platform::host()?;
    match Tools::find() {
        Ok(tools) => tally.record("the build rules", build_rules::check(&tools, &plugin)),
        Err(reason) => skips.add("the Unreal plugin's build rules", &reason),
    }
    if host.system != System::Linux {
        skips.add("the Unreal plugin on its stand-ins", "this is not Linux");
    } else if skips.has("cmake", "the Unreal plugin on its stand-ins") {
        tally.record("the plugin on its stand-ins", build_and_run(&plugin, host));
    }
    tally.finish()
}

/// Each one's name and text.
fn public_headers(plugin: &Path) -> Outcome<Vec<(String, String)>> {
    let paths = files::with_extension(&plugin.join("Source/KerfRuntime/Public"), "h");
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into();
    paths.iter().map(|path| Ok((name(path), files::read(path)?))).collect()
}

fn check_rules(headers: &[(String, String)]) -> Outcome {
    header_rules::check_the_rules()?;
    let faults: Vec<_> =
        headers.iter().flat_map(|(name, text)| header_rules::faults(name, text)).collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}

fn check_serialised(headers: &[(String, String)]) -> Outcome {
    let lines = headers.iter().map(|(_, text)| properties::serialised(text));
    serialised::check("unreal", &lines.collect::<Outcome<Vec<_>>>()?.concat())
}

/// Makes a file of each block of C++ on the plugin's pages: its includes, then the rest as a function.
fn write_examples(folder: &Path) -> Outcome {
    let mut examples = blocks::of("cpp")?;
    examples.retain(|block| block.is_on("unreal"));
    for (index, block) in examples.iter().enumerate() {
        let includes: Vec<_> =
            block.code.lines().filter(|line| line.starts_with("#include")).collect();
        let (includes, body) = (includes.join("\n"), block.located());
        // Included again inside the function, a header adds nothing.
        let text =
            format!("#include \"DocsPrelude.h\"\n{includes}\nvoid Example()\n{{\n{body}}}\n");
        files::write(&folder.join(format!("Example{index}.cpp")), text)?;
    }
    if examples.is_empty() { Err("docs/unreal.md has no C++".into()) } else { Ok(()) }
}

/// For a Mac the library is the last part of the staged file.
fn check_staged(plugin: &Path, platform: &str, library: &Path) -> Outcome {
    let file = library_file(platform).unwrap_or_default();
    let staged = files::read_bytes(&plugin.join("Source/ThirdParty/KerfLibrary/lib").join(file))?;
    let is_there = staged.ends_with(&files::read_bytes(library)?);
    is_there.then_some(()).ok_or(format!("{file} is not the library that was built"))
}

fn build_and_run(plugin: &Path, host: &Platform) -> Outcome {
    let build = scratch_folder("unreal")?;
    write_examples(&build.join("examples"))?;
    let settings = [
        format!("-DKERF_EXAMPLES={}", build.join("examples").display()),
        format!("-DKERF_PLUGIN={}", plugin.display()),
        format!("-DKERF_LIBRARY_FILE={}", library_file(host.name).unwrap_or_default()),
    ];
    cmake_build(&root().join("unreal/tests"), &build, &settings, |_| ())?;
    // The test of 5,000 hits takes longer than all the others, so it runs beside them.
    let run = |filter| shell::run(command(build.join("tests")).arg(filter));
    std::thread::scope(|scope| {
        let long = scope.spawn(|| run("5000Hits"));
        run("-5000Hits").and(long.join().unwrap_or(Err("the long test's thread panicked".into())))
    })
}
