//! Checks the header and the libraries as a C host meets them.

use super::{Skips, entries, scratch_folder};
use crate::library::{self, Libraries};
use crate::shell::{self, Outcome, command, is_installed, output, root};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];
const VALGRIND: [&str; 4] = [
    "--quiet",
    "--error-exitcode=99",
    "--leak-check=full",
    "--errors-for-leak-kinds=definite,indirect,possible",
];

pub fn run(skips: &mut Skips) -> Outcome {
    let tool = |variable, usual: &str| std::env::var_os(variable).unwrap_or_else(|| usual.into());
    let (compiler, cpp_compiler) = (tool("CC", "cc"), tool("CXX", "c++"));
    if !is_installed(&compiler) {
        skips.add("the C suite", "no compiler with GCC's options was found; name one in CC");
        return Ok(());
    }
    let libraries = library::build()?;
    let mut has = |program: &OsString, what: &str| {
        let is_there = is_installed(program);
        if !is_there {
            skips.add(what, &format!("{} is not installed", program.display()));
        }
        is_there
    };
    let has_valgrind = has(&"valgrind".into(), "memory checks of the C programs");
    let suite = Suite { compiler, has_valgrind, folder: scratch_folder("c")? };
    let mut tally = Tally::default();

    tally.record("kerf.h as C99", check_header(&suite.compiler, "c", "-std=c99"));
    if has(&cpp_compiler, "kerf.h as C++") {
        tally.record("kerf.h as C++", check_header(&cpp_compiler, "c++", "-std=c++11"));
    }
    for folder in ["examples", "tests/c"] {
        let sources = entries(&root().join(folder)).into_iter();
        for source in sources.filter(|path| path.extension().is_some_and(|end| end == "c")) {
            let name = source.strip_prefix(root()).unwrap_or(&source).display().to_string();
            tally.record(&name, suite.build_and_run(&source, &libraries.shared));
        }
    }
    if cfg!(target_os = "linux") {
        let source = root().join("tests/c/allocator.c");
        tally.record("the static library", suite.build_and_run(&source, &libraries.archive));
        if has(&"nm".into(), "the list of exports") {
            tally.record("the exports", check_exports(&libraries));
        }
    } else {
        skips.add("the static library and the list of exports", "this is not Linux");
    }
    tally.finish()
}

struct Suite {
    compiler: OsString,
    has_valgrind: bool,
    /// Where programs are built and run.
    folder: PathBuf,
}

impl Suite {
    fn build_and_run(&self, source: &Path, library: &Path) -> Outcome {
        let program = self.folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let mut compile = command(&self.compiler);
        compile.args(["-std=c99", "-O1", "-g", "-Iinclude"]).args(WARNINGS);
        // Linked by its full path, it cannot be mistaken for another build on the search path.
        compile.arg(source).arg(library).arg("-o").arg(&program).args(["-lm", "-pthread"]);
        if cfg!(target_os = "linux") {
            compile.arg("-ldl");
        } else if cfg!(windows) {
            std::fs::copy(library, self.folder.join("kerf.dll"))
                .map_err(|error| error.to_string())?;
        }
        shell::run(&mut compile)?;

        // Valgrind emulates the CPU, so the real one gets its turn first.
        output(Command::new(&program).current_dir(&self.folder))?;
        if self.has_valgrind {
            output(
                Command::new("valgrind").args(VALGRIND).arg(&program).current_dir(&self.folder),
            )?;
        }
        Ok(())
    }
}

/// `-Wpadded` holds every struct to having no hidden padding.
fn check_header(compiler: &OsString, language: &str, standard: &str) -> Outcome {
    let options = ["-fsyntax-only", "-Wpadded", standard, "-x", language, "include/kerf.h"];
    shell::run(command(compiler).args(WARNINGS).args(options))
}

/// The shared library exports the functions of the header, and nothing else.
fn check_exports(libraries: &Libraries) -> Outcome {
    let listing = output(command("nm").args(["-D", "--defined-only"]).arg(&libraries.shared))?;
    let exported: BTreeSet<_> =
        listing.lines().filter_map(|line| line.rsplit(' ').next()).collect();
    let header = std::fs::read_to_string(root().join("include/kerf.h"));
    let header = header.map_err(|error| format!("include/kerf.h: {error}"))?;
    let declared: BTreeSet<_> = (header.lines())
        .filter(|line| !line.trim_start().starts_with("//"))
        .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
        .filter(|name| name.starts_with("kerf_"))
        .collect();
    let odd: Vec<_> = exported.symmetric_difference(&declared).collect();
    if odd.is_empty() { Ok(()) } else { Err(format!("not both exported and declared: {odd:?}")) }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: Vec<String>,
}

impl Tally {
    fn record(&mut self, name: &str, outcome: Outcome) {
        match outcome {
            Ok(()) => {
                println!("{name} ... ok");
                self.passed += 1;
            }
            Err(cause) => {
                println!("{name} ... FAILED: {cause}");
                self.failed.push(name.to_owned());
            }
        }
    }

    fn finish(self) -> Outcome {
        println!("c: {} passed, {} failed", self.passed, self.failed.len());
        if self.failed.is_empty() { Ok(()) } else { Err(self.failed.join(", ")) }
    }
}
