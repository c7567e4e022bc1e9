//! Writes the static library so that it cannot collide with another Rust library in one program.

use crate::platform::{Platform, System};
use crate::shell::{Outcome, run};
use crate::toolchain::llvm_tool;
use crate::{files, header};
use object::archive::MAGIC;
use object::read::archive::ArchiveFile;
use std::path::Path;

const NO_BITCODE: &str = "--remove-section=__LLVM,__bitcode";

pub fn write(platform: &Platform, from: &Path, to: &Path) -> Outcome {
    files::make_parent(to)?;
    match platform.system {
        System::Linux | System::Android => merge_and_hide(from, to),
        // LLVM's tools can neither merge nor rename in these.
        System::Emscripten => files::copy(from, to),
        System::Windows if platform.is_msvc() => files::copy(from, to),
        System::Windows => rename(from, to, "", &["--strip-debug", "--remove-section=.llvmbc"]),
        System::MacOs => rename(from, to, "_", &["--strip-debug", NO_BITCODE]),
        // With no shared library, this is where an app's dSYM gets Kerf's lines from.
        System::Ios => rename(from, to, "_", &[NO_BITCODE]),
    }
}

/// Links all that the exports need into one ELF object, in which the rest can be local.
fn merge_and_hide(from: &Path, to: &Path) -> Outcome {
    let exports = header::functions()?;
    let object = to.with_extension("o");
    let mut link = llvm_tool("rust-lld")?;
    link.args(["-flavor", "gnu", "--relocatable", "--gc-sections"]);
    // A host's linker would drop a group that another library has too, local symbols and all.
    link.arg("--force-group-allocation");
    link.args(exports.iter().map(|name| format!("--undefined={name}")));
    run(link.arg(from).arg("-o").arg(&object))?;

    let mut hide = llvm_tool("rust-objcopy")?;
    hide.args(["--strip-debug", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"]);
    hide.args(exports.iter().map(|name| format!("--keep-global-symbol={name}")));
    run(hide.arg(&object))?;
    files::write(to, archive_of(&files::read_bytes(&object)?, &exports))?;
    files::remove(&object)
}

/// A System V archive of one object, with the index that linkers search. `object` only reads them.
fn archive_of(object: &[u8], symbols: &[String]) -> Vec<u8> {
    let member = |name: &str, bytes: &[u8]| {
        let head = format!("{name:<16}{0:<12}{0:<6}{0:<6}{1:<8}{2:<10}`\n", 0, 644, bytes.len());
        [head.as_bytes(), bytes, &b"\n"[..bytes.len() % 2]].concat()
    };
    let index = |object_start: usize| {
        let mut bytes = (symbols.len() as u32).to_be_bytes().to_vec();
        bytes.extend((object_start as u32).to_be_bytes().repeat(symbols.len()));
        bytes.extend(symbols.iter().flat_map(|name| name.bytes().chain([0])));
        member("/", &bytes)
    };
    [&MAGIC[..], &index(MAGIC.len() + index(0).len()), &member("kerf.o/", object)].concat()
}

/// COFF and Mach-O objects cannot be merged, so what they share moves into Kerf's own names.
fn rename(from: &Path, to: &Path, lead: &str, options: &[&str]) -> Outcome {
    let bytes = files::read_bytes(from)?;
    let mut names = indexed_symbols(&bytes).ok_or(format!("{} has no index", from.display()))?;
    names.sort_unstable();
    names.dedup();
    let ours = format!("{lead}kerf_");
    let renames = names.iter().filter(|name| !name.starts_with(&ours));
    let renames: String = renames.map(|name| format!("{name} {ours}private_{name}\n")).collect();
    let list = to.with_extension("renames");
    files::write(&list, renames)?;
    let mut copy = llvm_tool("rust-objcopy")?;
    copy.args(options).arg("--redefine-syms").arg(&list);
    run(copy.arg(from).arg(to))?;
    files::remove(&list)
}

/// The global symbols that an archive defines.
fn indexed_symbols(archive: &[u8]) -> Option<Vec<&str>> {
    let symbols = ArchiveFile::parse(archive).ok()?.symbols().ok()??;
    symbols.map(|symbol| str::from_utf8(symbol.ok()?.name()).ok()).collect()
}
