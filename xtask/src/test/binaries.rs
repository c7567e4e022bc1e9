//! Inspects the binaries of a package.

use super::{Tally, expect_exports};
use crate::library::Built;
use crate::platform::System;
use crate::shell::{Outcome, command, output};
use crate::toolchain::GLIBC;
use crate::{files, header};
use std::path::Path;

/// LLVM's tools read every platform's files.
pub const TOOLS: [&str; 2] = ["llvm-nm", "llvm-objdump"];

pub fn check(built: &Built, tally: &mut Tally) -> Outcome {
    let shared = built.shared().ok_or("no shared library was built")?;
    let (name, system) = (built.platform.name, built.platform.system);
    tally.record(&format!("{name}: the exports"), check_exports(system, &shared));
    tally.record(&format!("{name}: the static library's symbols"), check_archive(built));
    tally.record(&format!("{name}: the debug symbols"), check_symbols(built, &shared));
    if system == System::Linux {
        let tool = built.tool().ok_or("no tool was built")?;
        let outcome = check_glibc(&shared).and(check_glibc(&tool));
        tally.record(&format!("{name}: glibc {GLIBC}"), outcome);
    }
    if name == "linux-x64" {
        tally.record(&format!("{name}: no SSE among AVX"), check_square_roots(&shared));
    }
    if system != System::Windows {
        tally.record(&format!("{name}: the versioned name"), check_name(&shared));
    }
    Ok(())
}

fn defined(file: &Path, options: &[&str]) -> Outcome<Vec<String>> {
    let mut list = command("llvm-nm");
    list.args(["--defined-only", "--format=just-symbols", "--quiet"]).args(options).arg(file);
    let listing = output(&mut list)?;
    let names = listing.lines().filter(|line| !line.is_empty() && !line.ends_with(':'));
    // Mach-O puts an underscore before each name.
    Ok(names
        .map(|name| name.replacen("_kerf_", "kerf_", name.starts_with("_kerf_").into()))
        .collect())
}

fn headers(file: &Path) -> Outcome<String> {
    output(command("llvm-objdump").arg("--private-headers").arg(file))
}

fn check_exports(system: System, shared: &Path) -> Outcome {
    if system == System::Windows {
        let headers = headers(shared)?;
        let (_, table) = headers.split_once("RVA  Name\n").ok_or("it has no export table")?;
        return expect_exports(table.lines().filter_map(|row| row.split_whitespace().nth(2)));
    }
    let option = if system == System::Linux { "--dynamic" } else { "--extern-only" };
    expect_exports(defined(shared, &[option])?.iter().map(String::as_str))
}

fn check_archive(built: &Built) -> Outcome {
    let mut names = defined(&built.archive(), &["--extern-only"])?;
    if built.platform.system != System::Linux {
        names.retain(|name| !name.starts_with("kerf_private_"));
    }
    expect_exports(names.iter().map(String::as_str))
}

/// They lie apart from the library, and show that it holds none of the tool's dependencies.
fn check_symbols(built: &Built, shared: &Path) -> Outcome {
    let file = files::entries(&built.folder.join("symbols")).pop().ok_or("there are none")?;
    let names = defined(&file, &[])?;
    let holds = |name: &str| names.iter().any(|symbol| symbol.contains(name));
    if let Some(stray) = ["indicatif", "lexopt", "ufbx", "4tiff", "3exr", "3csv"]
        .into_iter()
        .find(|name| holds(name))
    {
        return Err(format!("the library holds {stray}"));
    } else if !holds("parking_lot") {
        return Err("they do not name the library's own functions".into());
    }
    match defined(shared, &[])?.len() <= header::functions()?.len() {
        true => Ok(()),
        false => Err("the library is not stripped".into()),
    }
}

/// glam's square root is an SSE instruction, which stalls an AVX2 kernel that inlines it.
fn check_square_roots(shared: &Path) -> Outcome {
    let listing = output(command("llvm-objdump").args(["-d", "--no-show-raw-insn"]).arg(shared))?;
    let names: Vec<_> = listing.lines().filter_map(|line| line.split('\t').nth(1)).collect();
    let is_mixed = |near: &&[&str]| {
        near[1].starts_with("sqrts") && (near[0].starts_with('v') || near[2].starts_with('v'))
    };
    match names.windows(3).filter(is_mixed).count() {
        0 if names.contains(&"callq") => Ok(()),
        0 => Err("its instructions could not be read".into()),
        count => Err(format!("{count} square roots are; use `geometry::wide::unit` in kernels")),
    }
}

fn check_glibc(file: &Path) -> Outcome {
    let numbers = |text: &str| text.split('.').flat_map(str::parse).collect::<Vec<u32>>();
    let headers = headers(file)?;
    let needed = headers.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_"));
    match needed.max_by_key(|version| numbers(version)) {
        Some(newest) if numbers(newest) <= numbers(GLIBC) => Ok(()),
        newest => Err(format!("{} needs glibc {newest:?}", file.display())),
    }
}

/// A program that links it must ask for the name that the file has.
fn check_name(shared: &Path) -> Outcome {
    let name = shared.file_name().unwrap_or_default().to_string_lossy();
    let is_it = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["SONAME", given] => given == name,
        ["name", given, ..] => given == format!("@rpath/{name}"),
        _ => false,
    };
    headers(shared)?.lines().any(is_it).then_some(()).ok_or(format!("it is not named {name}"))
}
