//! Takes Kerf as source: through FetchContent, `cargo install`, a dependency and `cargo package`.

use super::outside::{Outside, cmake_build};
use super::{Skips, Tally, blocks, scratch_folder};
use crate::platform::Platform;
use crate::shell::{self, Outcome, cargo, command, output, root, target_folder};
use crate::toolchain::Rust;
use crate::{files, library};
use std::process::Command;

pub fn run(skips: &mut Skips) -> Outcome {
    if !root().join(".git").exists() {
        skips.add("the builds from a git URL", "this is no git checkout");
        return Ok(());
    }
    let rust = Rust::cross().unwrap_or(Rust::USUAL);
    let source = Source { url: snapshot()?, outside: Outside::new("source")?, rust };
    let mut tally = Tally::default();
    if skips.has("cmake", "FetchContent") {
        tally.record("FetchContent", source.fetch_content());
        tally.record("the CMake in the docs", source.follow_docs());
    }
    tally.record("cargo install", source.install());
    tally.record("a Rust dependency", source.depend());
    tally.record("cargo package", source.package());
    tally.finish()
}

/// Commits the working tree to a repository of its own, and gives its URL.
fn snapshot() -> Outcome<String> {
    let folder = scratch_folder("repository")?;
    let mut list = command("git");
    list.args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    for name in output(&mut list)?.split('\0').filter(|name| root().join(name).is_file()) {
        files::copy(&root().join(name), &folder.join(name))?;
    }
    let settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"];
    for step in ["init --initial-branch=main", "add --all", "commit --message=Snapshot"] {
        output(command("git").args(settings).args(step.split(' ')).current_dir(&folder))?;
    }
    Ok(format!("file://{}", folder.display()))
}

/// The builds are not optimised, and share dependencies with the other suites' through one Rust
/// and one folder.
struct Source {
    url: String,
    outside: Outside,
    rust: Rust,
}

impl Source {
    fn cmake_settings(&self, own: String) -> Outcome<[String; 4]> {
        Ok([
            own,
            format!("-DKERF_CARGO={}", self.rust.cargo().get_program().display()),
            format!("-DKERF_CARGO_TARGET_DIR={}", target_folder()?.display()),
            "-DKERF_OPTIMIZE=OFF".into(),
        ])
    }

    /// Most who build from source have none of the cross tools.
    fn prepare(&self, cmake: &mut Command) {
        self.rust.select(cmake.env("XDG_CACHE_HOME", &self.outside.0));
    }

    fn fetch_content(&self) -> Outcome {
        let settings = self.cmake_settings(format!("-DKERF_URL={}", self.url))?;
        self.outside.run_host(Platform::host()?, &settings, |cmake| self.prepare(cmake))
    }

    /// It takes the source that was fetched before, so that cargo has nothing to compile again.
    fn follow_docs(&self) -> Outcome {
        let game = self.outside.0.join("game");
        for (language, file) in [("cmake", "CMakeLists.txt"), ("cpp", "game.cpp")] {
            let block = blocks::of(language)?.into_iter().find(|it| it.page == "docs/cpp.md");
            files::write(&game.join(file), block.ok_or("cpp.md has no first cut")?.code)?;
        }
        let fetched = self.outside.0.join(Platform::host()?.name).join("_deps/kerf-src");
        let settings =
            self.cmake_settings(format!("-DFETCHCONTENT_SOURCE_DIR_KERF={}", fetched.display()))?;
        cmake_build(&game, &game.join("build"), &settings, |cmake| self.prepare(cmake))?;
        let printed = output(&mut command(game.join("build/game")))?;
        printed.contains("volume 7,").then_some(()).ok_or(format!("it printed {printed:?}"))
    }

    /// The crate as a registry would hold it. It is built here, to share the others' dependencies.
    fn package(&self) -> Outcome {
        let mut package = cargo(&["package", "--package=kerf", "--allow-dirty", "--no-verify"]);
        shell::run(package.args(["--quiet", "--target-dir"]).arg(&self.outside.0))?;
        let name = format!("kerf-{}", crate::package::version()?);
        let mut unpack = command("tar");
        shell::run(
            unpack.args(["-xf", &format!("package/{name}.crate")]).current_dir(&self.outside.0),
        )?;
        shell::run(self.cargo("build")?.args(["--manifest-path", &format!("{name}/Cargo.toml")]))
    }

    fn cargo(&self, subcommand: &str) -> Outcome<Command> {
        let mut cargo = self.rust.cargo();
        cargo.args([subcommand, "--profile=quick", "--target", Platform::host()?.triple]);
        cargo.arg("--target-dir").arg(library::cross_folder()?).current_dir(&self.outside.0);
        Ok(cargo)
    }

    fn install(&self) -> Outcome {
        let mut install = self.cargo("install")?;
        shell::run(install.args(["--locked", "--root=.", "--git", &self.url, "kerf"]))?;
        let mut demo = command(self.outside.0.join("bin/kerf-cli"));
        // The Rust suite runs them all, optimised.
        output(demo.args(["demo", "--only=cave", "--out=demo"]).current_dir(&self.outside.0))?;
        let pictures = files::with_extension(&self.outside.0.join("demo"), "png");
        if pictures.is_empty() { Err("demo drew nothing".into()) } else { Ok(()) }
    }

    fn depend(&self) -> Outcome {
        let manifest = format!(
            "[package]\nname = 'dependent'\nedition = '2024'\n\
             [[bin]]\nname = 'dependent'\npath = 'dependent.rs'\n\
             [dependencies]\nkerf = {{ git = {:?} }}\n\
             [profile.quick]\ninherits = 'release'\nopt-level = 0\nstrip = false\n",
            self.url
        );
        files::write(&self.outside.0.join("Cargo.toml"), manifest)?;
        files::copy(&root().join("Cargo.lock"), &self.outside.0.join("Cargo.lock"))?;
        shell::run(&mut self.cargo("run")?)?;
        // Today's manual is among the crate's own tests.
        let released = blocks::of("rust")?.into_iter().find(|it| it.page.starts_with("abi/"));
        files::write(&self.outside.0.join("dependent.rs"), released.ok_or("no Rust in abi")?.code)?;
        shell::run(&mut self.cargo("run")?)
    }
}
