//! Runs other programs from the project's root.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

/// A chore's result; the error is a line for the user.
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
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the project")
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
    let output = command.stderr(Stdio::inherit()).output();
    match output.map_err(|error| format!("cannot run {command:?}: {error}"))? {
        output if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        output => Err(format!("{command:?} ended with {}", output.status)),
    }
}
