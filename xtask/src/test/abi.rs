//! Holds the C interface to what was released: see `docs/promises.md`.

use super::{Skips, Tally, c, emulators, scratch_folder};
use crate::files;
use crate::header::{Header, Item};
use crate::library::{self, Built};
use crate::shell::{self, Outcome, command, output, root};
use std::path::Path;

pub fn run(skips: &mut Skips) -> Outcome {
    let (kerf, folder) = (library::host()?, scratch_folder("abi")?);
    let mut tally = Tally::default();
    let releases = files::entries(&root().join("abi"));
    let current = files::read(&root().join("include/kerf.h"))?;
    let has_compiler = skips.has("cc", "the released programs");
    let has_abidiff = has_compiler && has_abidiff(skips);
    for release in releases.iter().filter(|path| is_release(path)) {
        let name = release.file_name().unwrap_or_default().display();
        files::copy(&release.join("files"), &folder)?;
        tally.record(&format!("the commands of {name}"), run_commands(release, &kerf, &folder));
        if has_compiler {
            let host = run_program(release, "host.c", &kerf, &folder);
            tally.record(&format!("the program of {name}"), host);
            let manual = run_program(release, "manual.c", &kerf, &folder);
            tally.record(&format!("the C in the manual of {name}"), manual);
        }
        if has_abidiff {
            let released = files::read(&release.join("kerf.h"))?;
            let outcome = compare(&released, &current, &folder).and_then(|found| found);
            tally.record(&format!("abidiff against {name}"), outcome);
        }
    }
    if has_abidiff {
        tally.record("abidiff tells breaks from additions", try_changes(&current, &folder));
    }
    tally.finish()
}

/// A release's folder is named for its number.
fn is_release(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit())
}

/// Its `--version` ends with a status of failure in some releases.
fn has_abidiff(skips: &mut Skips) -> bool {
    let is_there = command("abidiff").arg("--version").output().is_ok();
    if !is_there {
        skips.add("the comparison with each release", "abidiff is not installed");
    }
    is_there
}

/// Runs each line on today's tool.
fn run_commands(release: &Path, kerf: &Built, folder: &Path) -> Outcome {
    let tool = kerf.tool().ok_or("no tool was built")?;
    for line in files::read(&release.join("commands.txt"))?.lines() {
        let arguments = line.split(' ').skip(1).map(|word| word.trim_matches('\''));
        output(command(&tool).args(arguments).current_dir(folder))?;
    }
    Ok(())
}

/// Builds a release's program and runs it on today's library. `host.c` finds its own release's
/// header beside it, and `manual.c` takes today's.
fn run_program(release: &Path, source: &str, kerf: &Built, folder: &Path) -> Outcome {
    let program = folder.join("host").with_extension(std::env::consts::EXE_EXTENSION);
    let mut compile = command("cc");
    compile.args(["-std=c99", "-Iinclude"]).args(c::WARNINGS);
    compile.arg(release.join(source)).arg("-o").arg(&program);
    c::link_shared(&mut compile, kerf, folder)?;
    shell::run(compile.arg("-lm"))?;
    output(emulators::launch(kerf.platform, &program)?.arg(release.join("cloth.state"))).map(drop)
}

/// The inner outcome is the verdict.
fn compare(old: &str, new: &str, folder: &Path) -> Outcome<Outcome> {
    let (old, new) = (Header::parse(old)?, Header::parse(new)?);
    // Macros leave nothing in a library for abidiff to see.
    let mut constants = old.constants.iter().filter(|(name, _)| name != "KERF_VERSION");
    if let Some((name, value)) = constants.find(|constant| !new.constants.contains(constant)) {
        return Ok(Err(format!("{name} is no longer {value}")));
    }
    let mut abidiff = command("abidiff");
    abidiff.args(["--no-default-suppression", "--no-added-syms"]);
    for (header, name) in [(&old, "old"), (&new, "new")] {
        let library = folder.join(name).with_extension("so");
        files::write(&folder.join("kerf.c"), definitions(header, &old))?;
        let options = ["-g", "-shared", "-fPIC", "kerf.c", "-o"];
        shell::run(command("cc").args(options).arg(&library).current_dir(folder))?;
        abidiff.arg(library);
    }
    let result = abidiff.output().map_err(|error| format!("cannot run abidiff: {error}"))?;
    // The two lowest bits of its status are its own failures.
    Ok(match result.status.code() {
        Some(0) => Ok(()),
        Some(code) if code & 3 == 0 => Err(String::from_utf8_lossy(&result.stdout).into()),
        _ => return Err(format!("abidiff: {}", String::from_utf8_lossy(&result.stderr))),
    })
}

/// C source that defines each function. Its debug information holds every type of the header,
/// and unlike the real library's it does not change with Rust's version.
///
/// A struct with a `struct_size` ends where it did in `released`, as it does for a program of that
/// release. `abidiff`'s own rule for such growth would hide every other change to the struct.
fn definitions(header: &Header, released: &Header) -> String {
    let mut code = String::from("#include <stddef.h>\n#include <stdint.h>\n");
    for alias in &header.aliases {
        code += &format!("typedef {};\n", alias.declaration());
    }
    for hook in &header.hooks {
        let pointer = hook.signature().replacen(&hook.name, &format!("(*{})", hook.name), 1);
        code += &format!("typedef {pointer};\n");
    }
    for Item { name, members, .. } in &header.structs {
        let before = released.structs.iter().find(|it| it.name == *name && it.is_versioned());
        let seen = members.iter().take(before.map_or(usize::MAX, |it| it.members.len()));
        let fields: String = seen.map(|field| field.declaration() + "; ").collect();
        code += &format!("typedef struct {name} {{ {fields}}} {name};\n");
    }
    for function in &header.functions {
        code += &format!("{} {{ return 0; }}\n", function.signature());
    }
    code
}

fn try_changes(header: &str, folder: &Path) -> Outcome {
    let destroy = "KerfStatus kerf_cut_destroy(struct KerfCut cut);";
    for (from, to, is_break) in [
        ("} KerfMeshInfo;", "uint32_t added;\n} KerfMeshInfo;", false),
        (destroy, &format!("{destroy}\nKerfStatus kerf_added(void);"), false),
        ("} KerfRay;", "double added;\n} KerfRay;", true),
        ("uint32_t max_cells;", "uint64_t max_cells;", true),
        ("uint32_t section_count;", "uint32_t added;\nuint32_t section_count;", true),
        (destroy, "", true),
        (destroy, "KerfStatus kerf_cut_destroy(struct KerfCut cut, uint32_t added);", true),
        ("#define KERF_SIMD_NEON 4", "#define KERF_SIMD_NEON 4\n#define KERF_ADDED 5", false),
        ("#define KERF_SIMD_NEON 4", "#define KERF_SIMD_NEON 5", true),
    ] {
        if !header.contains(from) {
            return Err(format!("kerf.h has no {from:?} to change"));
        }
        if compare(header, &header.replace(from, to), folder)?.is_err() != is_break {
            return Err(format!("it misjudges the change from {from:?} to {to:?}"));
        }
    }
    Ok(())
}
