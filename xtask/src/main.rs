//! The project's chores: `cargo xtask COMMAND`.

mod bench;
mod header;
mod shell;

use shell::Outcome;
use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask COMMAND

  bench [AREA] [--check]  race Kerf against its peers; --check fails on a missed target
  header                  refresh include/kerf.h";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome: Outcome = match arguments[..] {
        ["bench", ref rest @ ..] => return bench::run(rest),
        ["header"] => header::refresh(),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    shell::exit_code(outcome)
}
