//! Checks the header and the libraries as a C host meets them.

use super::{Skips, Tally, blocks, emulators, scratch_folder};
use crate::files;
use crate::library::{self, Built};
use crate::shell::{self, Outcome, command, is_installed, output, root};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];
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
    let built = library::host()?;
    let has_valgrind = skips.has("valgrind", "memory checks of the C programs");
    let suite = Suite { compiler, has_valgrind, folder: scratch_folder("c")? };
    let mut tally = Tally::default();

    tally.record("kerf.h is generated", crate::header::check());
    tally.record("kerf.h as C99", check_header(&suite.compiler, "c", "-std=c99"));
    if skips.has(&cpp_compiler, "kerf.h as C++") {
        tally.record("kerf.h as C++", check_header(&cpp_compiler, "c++", "-std=c++11"));
    }
    tally.record("the C in the docs", suite.compile_docs());
    for folder in ["examples", "tests/c"] {
        for source in files::with_extension(&root().join(folder), "c") {
            let name = source.strip_prefix(root()).unwrap_or(&source).display().to_string();
            tally.record(&name, suite.build_and_run(&source, &built, false));
        }
    }
    if cfg!(target_os = "linux") {
        let source = root().join("tests/c/allocator.c");
        tally.record("the static library", suite.build_and_run(&source, &built, true));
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
    /// A block is a function's body, unless it defines a function. `tests/docs/prelude.h` declares
    /// what the blocks take for granted.
    fn compile_docs(&self) -> Outcome {
        let mut source = String::from("#include \"prelude.h\"\n");
        for (number, block) in blocks::of("c")?.iter().enumerate() {
            source += &match block.code.starts_with("static ") {
                true => block.located(),
                false => format!("void block_{number}(void) {{\n{}}}\n", block.located()),
            };
        }
        files::write(&self.folder.join("docs.c"), source)?;
        let mut compile = command(&self.compiler);
        compile.args(["-std=c99", "-fsyntax-only", "-Iinclude", "-Itests/docs"]).args(WARNINGS);
        shell::run(compile.arg("-Wno-unused-function").arg(self.folder.join("docs.c")))
    }

    fn build_and_run(&self, source: &Path, kerf: &Built, is_static: bool) -> Outcome {
        let program = self.folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let mut compile = command(&self.compiler);
        compile.args(["-std=c99", "-O1", "-g", "-Iinclude"]).args(WARNINGS);
        compile.arg(source).arg("-o").arg(&program);
        if is_static {
            compile.arg(kerf.archive()).arg("-ldl");
        } else {
            link_shared(&mut compile, kerf, &self.folder)?;
        }
        shell::run(compile.args(["-lm", "-pthread"]))?;

        // Valgrind emulates the CPU, so the real one gets its turn first.
        output(&mut emulators::launch(kerf.platform, &program)?)?;
        if self.has_valgrind { check_memory(&program) } else { Ok(()) }
    }
}

/// Links the shared library so that a program in `folder` finds it.
pub fn link_shared(compile: &mut Command, kerf: &Built, folder: &Path) -> Outcome {
    let shared = kerf.shared().ok_or("no shared library was built")?;
    if let Some(import_library) = kerf.import_library() {
        compile.arg(import_library);
        return files::copy(&shared, &folder.join("kerf.dll"));
    }
    compile.arg(&shared).args(["-Xlinker", "-rpath", "-Xlinker"]).args(shared.parent());
    Ok(())
}

pub fn check_memory(program: &Path) -> Outcome {
    let mut valgrind = command("valgrind");
    valgrind.args(VALGRIND).arg(program).current_dir(program.with_file_name(""));
    output(&mut valgrind).map(drop)
}

/// `-Wpadded` holds every struct to having no hidden padding.
fn check_header(compiler: &OsString, language: &str, standard: &str) -> Outcome {
    let options = ["-fsyntax-only", "-Wpadded", standard, "-x", language, "include/kerf.h"];
    shell::run(command(compiler).args(WARNINGS).args(options))
}
