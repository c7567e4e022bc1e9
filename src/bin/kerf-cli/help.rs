//! The text of `--help`.

use crate::args::{COMMON, Flag};
use crate::commands::{self, Command};
use crate::summary::columns;

pub fn overview() -> String {
    let commands = commands::ALL.iter().map(|it| vec![format!("  {}", it.name), it.about.into()]);
    format!(
        "Tries Kerf on a model or a map, without an engine.\n\n\
         Usage: kerf-cli COMMAND [ARGUMENTS]\n\n\
         Commands:\n{}\n\
         Flags of every command:\n{}\n\
         `kerf-cli COMMAND --help` gives a command's own flags.\n\
         Exit status: 0 done, 1 bad input, 2 bad usage.\n",
        columns(commands.collect()),
        flag_table(&COMMON)
    )
}

pub fn of(command: &Command) -> String {
    let Command { name, about, usage, flags, .. } = command;
    let flags = flag_table(flags.iter().chain(&COMMON));
    format!("kerf-cli {name}: {about}\n\nUsage: kerf-cli {name} {usage}\n\n{flags}")
}

fn flag_table<'a>(flags: impl IntoIterator<Item = &'a Flag>) -> String {
    let row = |flag: &Flag| {
        vec![format!("  --{} {}", flag.name, flag.value.unwrap_or_default()), flag.help.into()]
    };
    columns(flags.into_iter().map(row).collect())
}
