//! Takes Kerf from a git URL: through FetchContent, `cargo install` and a Rust dependency.

use super::outside::Outside;
use super::{Skips, Tally, scratch_folder};
use crate::platform::Platform;
use crate::shell::{self, Outcome, command, output, root, target_folder};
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
    }
    tally.record("cargo install", source.install());
    tally.record("a Rust dependency", source.depend());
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
    fn fetch_content(&self) -> Outcome {
        let settings = [
            format!("-DKERF_URL={}", self.url),
            format!("-DKERF_CARGO={}", self.rust.cargo().get_program().display()),
            format!("-DKERF_CARGO_TARGET_DIR={}", target_folder()?.display()),
            "-DKERF_OPTIMIZE=OFF".into(),
        ];
        self.outside.run_host(Platform::host()?, &settings, |cmake| {
            // Most who build from source have none of the cross tools.
            self.rust.select(cmake.env("XDG_CACHE_HOME", &self.outside.0));
        })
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
        shell::run(&mut self.cargo("run")?)
    }
}
