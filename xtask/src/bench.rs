//! Builds and runs the race against the peers in `benches/peers`.

use crate::shell::{cargo, exit_code};
use std::process::ExitCode;

pub fn run(arguments: &[&str]) -> ExitCode {
    // Each area is a cargo feature, so that only its own peers are built.
    let features = match arguments.iter().find(|argument| !argument.starts_with('-')) {
        Some(area) => format!("--features={area}"),
        None => "--all-features".to_owned(),
    };
    let mut race = cargo(&["run", "--release", "--package", "kerf-peers", &features]);
    let prefixes =
        ["KERF_EMBREE", "KERF_VTK"].into_iter().filter_map(|name| std::env::var(name).ok());
    let folders: Vec<_> = prefixes.map(|prefix| format!("{prefix}/lib")).collect();
    if !folders.is_empty() {
        // These need their own C++ library, and the other peers would load the system's first.
        let path = format!("LD_LIBRARY_PATH={}", folders.join(":"));
        race.arg(format!("--config=target.'cfg(target_os = \"linux\")'.runner=['env', {path:?}]"));
    }
    match race.arg("--").args(arguments).status() {
        // Print nothing more: the race's last line names the misses.
        Ok(status) => ExitCode::from(status.code().unwrap_or(1) as u8),
        Err(error) => exit_code(Err(format!("cannot run cargo: {error}"))),
    }
}
