//! Runs other programs from the project's root.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::sync::LazyLock;

/// How much of a failed program's report is repeated: little enough for the end of a log.
const QUOTED_LINES: usize = 40;
const QUOTED_WIDTH: usize = 160;
const QUOTED_FRAMES: usize = 4;

/// A chore's result; the error is a message for the user.
pub type Outcome<T = ()> = Result<T, String>;

pub fn exit_code(outcome: Outcome) -> ExitCode {
    outcome.map_or_else(
        |message| {
            eprintln!("xtask: {message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

pub fn root() -> &'static Path {
    // Asked at run time: cargo does not rebuild this program when the project is moved or copied.
    static XTASK: LazyLock<PathBuf> = LazyLock::new(|| {
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into()
    });
    XTASK.parent().expect("xtask lies inside the project")
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root());
    // What cargo set for this package would make build scripts of the others run again.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

pub fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = command(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(arguments);
    cargo
}

/// Runs a command and gives what it printed.
pub fn output(command: &mut Command) -> Outcome<String> {
    finish(command.stderr(Stdio::inherit()))
}

/// Runs a command, and lets it print.
pub fn run(command: &mut Command) -> Outcome {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// As [`run`], but its standard error is held back until it ends, and a failure quotes that.
pub fn run_quoting(command: &mut Command) -> Outcome {
    finish(command.stdout(Stdio::inherit()).stderr(Stdio::piped())).map(drop)
}

fn finish(command: &mut Command) -> Outcome<String> {
    let output = command.output();
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    let output = output.map_err(|error| format!("cannot run `{line}`: {error}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    eprint!("{errors}");
    if !output.status.success() {
        return Err(format!("`{line}` ended with {}{}", output.status, quote(&errors)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// The end of a program's report, to follow a message. Of each of a sanitizer's stacks it keeps
/// the top, so that both sides of a race fit.
pub fn quote(report: &str) -> String {
    let is_deep_frame = |line: &str| {
        let depth = line.trim_start().strip_prefix('#').and_then(|it| it.split(' ').next());
        depth.and_then(|it| it.parse::<usize>().ok()).is_some_and(|it| it >= QUOTED_FRAMES)
    };
    let lines: Vec<_> = report.lines().filter(|it| !it.is_empty() && !is_deep_frame(it)).collect();
    let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
    last.iter().map(|line| format!("\n    {line:.QUOTED_WIDTH$}")).collect()
}

pub fn is_installed(program: impl AsRef<OsStr>) -> bool {
    command(program).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Where cargo builds, which a user may have moved.
pub fn target_folder() -> Outcome<PathBuf> {
    let metadata = output(&mut cargo(&["metadata", "--no-deps", "--format-version=1"]))?;
    path_field(&metadata, "target_directory").ok_or("cargo names no target folder".into())
}

pub fn parse_json(text: &str) -> Outcome<serde_json::Value> {
    serde_json::from_str(text).map_err(|error| format!("bad JSON: {error}"))
}

/// A path in a line of cargo's JSON.
pub fn path_field(json: &str, name: &str) -> Option<PathBuf> {
    parse_json(json).ok()?[name].as_str().map(PathBuf::from)
}
