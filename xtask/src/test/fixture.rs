//! The one package that all suites test.

use super::{Skips, emulators, scratch_folder};
use crate::library::{self, Built, Recipe};
use crate::package;
use crate::platform::Platform;
use crate::shell::Outcome;
use crate::toolchain::Toolchain;
use std::path::PathBuf;
use std::sync::OnceLock;

/// The platforms whose programs can run here. They are built without optimisation, to save time.
pub const OTHERS: [&str; 2] = ["windows-x64", "linux-arm64"];

/// The folder that holds `sdk` and the other parts. Platforms without a toolchain are left out,
/// and with `KERF_PREBUILT` so are those that it lacks.
pub fn package() -> Outcome<PathBuf> {
    static FOLDER: OnceLock<Outcome<PathBuf>> = OnceLock::new();
    let write = || {
        let (host, others) = std::thread::scope(|scope| {
            let others = scope.spawn(build_others);
            (library::host(), others.join().expect("the build does not panic"))
        });
        let folder = scratch_folder("package")?;
        package::write(&folder, [vec![host?], others?].concat())?;
        Ok(folder)
    };
    FOLDER.get_or_init(write).clone()
}

/// A platform's files in the package. If it has none, `what` is skipped.
pub fn packaged(name: &str, skips: &mut Skips, what: &str) -> Outcome<Option<Built>> {
    let (platform, sdk) = (Platform::named(name)?, package()?.join("sdk"));
    let folder = if platform.is_host() { sdk } else { sdk.join("platforms").join(name) };
    if !folder.exists() {
        let reason = Toolchain::find(platform).err();
        skips.add(what, &reason.unwrap_or_else(|| format!("KERF_PREBUILT has no {name}")));
    }
    Ok(folder.exists().then_some(Built { platform, folder }))
}

/// As `packaged`, if this machine can also build and run a C program for the platform.
pub fn runnable(name: &str, skips: &mut Skips, what: &str) -> Outcome<Option<Built>> {
    let platform = Platform::named(name)?;
    let can_run =
        platform.is_host() || emulators::tools(platform).iter().all(|tool| skips.has(tool, what));
    if can_run { packaged(name, skips, what) } else { Ok(None) }
}

fn build_others() -> Outcome<Vec<Built>> {
    let mut builds = Vec::new();
    for name in OTHERS {
        let platform = Platform::named(name)?;
        if platform.is_host() {
            continue;
        } else if std::env::var_os("KERF_PREBUILT").is_some() {
            builds.extend(Built::prebuilt(platform));
        } else if let Ok(toolchain) = Toolchain::find(platform) {
            builds.push(library::build(&toolchain, Recipe { quick: true, with_tool: true })?);
        }
    }
    Ok(builds)
}
