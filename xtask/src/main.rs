//! The project's chores: `cargo xtask COMMAND`.

mod bench;
mod header;
mod library;
mod shell;
mod test;

use shell::Outcome;
use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask COMMAND

  test [rust] [c] [arm64] [--no-skips]
                          run the tests; with --no-skips, or with CI set, a skip fails
  library                 build the shared and static libraries for C hosts
  bench [AREA] [--check]  race Kerf against its peers; --check fails on a missed target
  header                  refresh include/kerf.h";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome: Outcome = match arguments[..] {
        ["bench", ref rest @ ..] => return bench::run(rest),
        ["test", ref rest @ ..] if rest.iter().all(|word| test::accepts(word)) => test::run(rest),
        ["library"] => library::build_and_report(),
        ["header"] => header::refresh(),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    shell::exit_code(outcome)
}
