//! Runs programs that were built for another platform.

use crate::platform::{Platform, System};
use crate::shell::{self, Outcome, command, root, target_folder};
use crate::toolchain::{ARM64_GCC, MINGW};
use std::path::Path;
use std::process::Command;

pub const QEMU: [&str; 3] = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"];

/// The C compiler for a platform that can be emulated, and the emulator.
pub fn tools(platform: &Platform) -> [String; 2] {
    match platform.system {
        System::Windows => [format!("{MINGW}-gcc"), "wine".into()],
        _ => [ARM64_GCC.into(), QEMU[0].into()],
    }
}

/// A command that runs `program`, in the program's own folder.
pub fn launch(platform: &Platform, program: &Path) -> Outcome<Command> {
    let folder = program.parent().ok_or("a program lies in a folder")?;
    let mut launch = command(program);
    if !platform.is_host() {
        launch = command(&tools(platform)[1]);
        if platform.system == System::Windows {
            prepare_wine(&mut launch, folder)?;
        } else {
            launch.args(&QEMU[1..]);
        }
        launch.arg(program);
    }
    // Cargo lists its own folders there, where a host might find another build.
    launch.current_dir(folder).env_remove("LD_LIBRARY_PATH");
    Ok(launch)
}

fn prepare_wine(wine: &mut Command, folder: &Path) -> Outcome {
    wine.env("WINEPREFIX", target_folder()?.join("wine")).env("WINEDEBUG", "-all");
    // Else Wine would offer to download Mono and Gecko, and would add to the user's menus.
    wine.env("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=");
    let shim = folder.join("bcryptprimitives.dll");
    if shim.exists() {
        return Ok(());
    }
    let mut compile = command(format!("{MINGW}-gcc"));
    compile.arg("-shared").arg(root().join("tests/sdk/process_prng.c"));
    shell::run(compile.arg("-ladvapi32").arg("-o").arg(shim))
}
