//! A folder outside the checkout, and the CMake host that is built there.

use super::emulators;
use crate::files;
use crate::platform::{Platform, System};
use crate::shell::{Outcome, command, output, root};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Removed when it is dropped. Its name has a space, as users' folders do.
pub struct Outside(pub PathBuf);

impl Outside {
    pub fn new(name: &str) -> Outcome<Self> {
        let folder = std::env::temp_dir().join(format!("kerf {name} {}", std::process::id()));
        files::make_empty(&folder)?;
        let outside = Self(folder);
        files::copy(&root().join("tests/sdk"), &outside.0)?;
        for source in ["slice.c", "slice.cpp"] {
            files::copy(&root().join("examples").join(source), &outside.0.join(source))?;
        }
        Ok(outside)
    }

    /// Builds the host with `settings`, and runs each of its programs. `prepare` is given each
    /// cmake command.
    pub fn run_host(
        &self,
        platform: &Platform,
        settings: &[String],
        prepare: impl Fn(&mut Command),
    ) -> Outcome {
        let (mut settings, mut languages) = (settings.to_vec(), vec!["c", "cpp"]);
        if !platform.is_host() {
            let processor = platform.triple.split('-').next().unwrap_or_default();
            settings.push(format!("-DCMAKE_SYSTEM_NAME={:?}", platform.system));
            settings.push(format!("-DCMAKE_SYSTEM_PROCESSOR={processor}"));
            settings.push(format!("-DCMAKE_C_COMPILER={}", emulators::tools(platform)[0]));
            languages.pop();
        }
        let build = self.0.join(platform.name);
        cmake_build(&self.0, &build, &settings, prepare)?;
        let ending = if platform.system == System::Windows { ".exe" } else { "" };
        for language in languages {
            for library in ["kerf", "static"] {
                expect_cut(platform, &build.join(format!("{language}_{library}{ending}")))?;
            }
        }
        Ok(())
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        let _ = files::remove(&self.0);
    }
}

pub fn cmake_build(
    source: &Path,
    build: &Path,
    settings: &[String],
    prepare: impl Fn(&mut Command),
) -> Outcome {
    let (mut configure, mut make) = (command("cmake"), command("cmake"));
    prepare(configure.arg("-S").arg(source).arg("-B").arg(build).args(settings));
    prepare(make.arg("--build").arg(build).args(["--parallel", "2"]));
    output(&mut configure)?;
    output(&mut make).map(drop)
}

/// Runs a build of `slice.c` or `slice.cpp`.
pub fn expect_cut(platform: &Platform, program: &Path) -> Outcome {
    let printed = output(&mut emulators::launch(platform, program)?)?;
    let is_right = printed.contains("volume 0.650") && printed.contains("volume 0.350");
    is_right.then_some(()).ok_or(format!("{} printed {printed:?}", program.display()))
}
