//! Parses the command line against the flags that each command declares.

use crate::commands::{self, Command};
use crate::failure::{Failure::Usage, Result};
use crate::summary::six_digits;
use lexopt::Arg;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The library takes no coordinate past this.
pub const FARTHEST: f32 = 1e12;

pub struct Flag {
    /// Without its dashes.
    pub name: &'static str,
    /// What the help calls its value, if it takes one.
    pub value: Option<&'static str>,
    pub help: &'static str,
    repeats: bool,
}

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value: None, help, repeats: true }
    }

    pub const fn value(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, value: Some(value), help, repeats: false }
    }

    /// A flag with a value that may be given many times.
    pub const fn repeated(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self { name, value: Some(value), help, repeats: true }
    }
}

/// For commands that call [`crate::job::Job::write_model`].
pub const FORMAT: Flag =
    Flag::value("format", "glb|obj|kerf", "the format of the models (default glb)");

/// The flags of every command.
pub const COMMON: [Flag; 4] = [
    Flag::switch("json", "print the summary as JSON"),
    Flag::value("png", "FILE", "draw the result"),
    Flag::value("simd", "SET", "scalar, sse2, avx2 or neon (default: the best that the CPU has)"),
    Flag::switch("allow-outside", "let a model name files outside its folder"),
];

pub enum Request {
    Help(Option<&'static Command>),
    Version,
    Run(&'static Command, Args),
}

/// What followed the command's name.
pub struct Args {
    flags: &'static [Flag],
    given: Vec<(&'static str, OsString)>,
    file: Option<PathBuf>,
}

pub fn parse(mut parser: lexopt::Parser) -> Result<Request> {
    let (mut command, mut wants_help) = (None::<&Command>, false);
    let mut args = Args { flags: &[], given: Vec::new(), file: None };
    while let Some(arg) = parser.next()? {
        match (arg, command) {
            (Arg::Short('h') | Arg::Long("help"), _) => wants_help = true,
            (Arg::Short('V') | Arg::Long("version"), _) => return Ok(Request::Version),
            (Arg::Value(word), None) if word == "help" => wants_help = true,
            (Arg::Value(word), None) => {
                let found = commands::ALL.iter().find(|command| word == command.name);
                let found = found.ok_or_else(|| Usage(format!("there is no command {word:?}")))?;
                (command, args.flags) = (Some(found), found.flags);
            }
            (Arg::Value(word), Some(command)) if command.takes_file && args.file.is_none() => {
                args.file = Some(word.into());
            }
            (Arg::Long(name), _) => {
                let flag = args.declared(name).ok_or_else(|| Arg::Long(name).unexpected())?;
                if !flag.repeats && args.has(flag.name) {
                    return Err(Usage(format!("--{} is given twice", flag.name)));
                }
                args.given.push((flag.name, value_of(flag, &mut parser)?));
            }
            (arg, _) => return Err(arg.unexpected().into()),
        }
    }
    match command {
        _ if wants_help => Ok(Request::Help(command)),
        Some(command) => Ok(Request::Run(command, args)),
        None => {
            let names: Vec<_> = commands::ALL.iter().map(|command| command.name).collect();
            Err(Usage(format!("a command is needed: {}", names.join(", "))))
        }
    }
}

/// A value may start with one dash, so a negative number is never taken for a flag.
fn value_of(flag: &Flag, parser: &mut lexopt::Parser) -> Result<OsString> {
    let Some(form) = flag.value else { return Ok(OsString::new()) };
    let is_value = |word: &OsString| !word.is_empty() && !word.to_string_lossy().starts_with("--");
    let value = parser.value().ok().filter(is_value);
    value.ok_or_else(|| Usage(format!("--{} needs a value: {form}", flag.name)))
}

impl Args {
    fn declared(&self, name: &str) -> Option<&'static Flag> {
        let common: &'static [Flag] = &COMMON;
        self.flags.iter().chain(common).find(|flag| flag.name == name)
    }

    /// Each value that a flag was given, in order.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &OsStr> {
        self.given.iter().filter(move |(flag, _)| *flag == name).map(|(_, value)| value.as_os_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.values(name).next().is_some()
    }

    /// The command's one positional argument, if it was given.
    pub fn optional_file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn file(&self) -> Result<&Path> {
        self.optional_file().ok_or_else(|| Usage("the file to read is missing".into()))
    }

    pub fn path(&self, name: &str) -> Option<&Path> {
        self.values(name).next().map(Path::new)
    }

    pub fn required_path(&self, name: &str) -> Result<&Path> {
        self.path(name).ok_or_else(|| self.missing(name))
    }

    /// Refuses the first of `flags` that was given.
    pub fn refuse_any(&self, flags: &[&str], reason: &str) -> Result<()> {
        let given = flags.iter().find(|flag| self.has(flag));
        given.map_or(Ok(()), |flag| Err(Usage(format!("--{flag} {reason}"))))
    }

    /// The failure for a required flag that was not given.
    pub fn missing(&self, name: &str) -> crate::failure::Failure {
        Usage(format!("--{name} {} is required", self.form(name)))
    }

    fn form(&self, name: &str) -> &'static str {
        self.declared(name).and_then(|flag| flag.value).unwrap_or_default()
    }

    /// Each value of a flag as `parse` reads it; `rule` says what `parse` accepts.
    pub fn parsed<T>(
        &self,
        name: &str,
        rule: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let read = |value: &OsStr| {
            let refusal = || Usage(format!("--{name} takes {rule}, not {value:?}"));
            value.to_str().and_then(&parse).ok_or_else(refusal)
        };
        self.values(name).map(read).collect()
    }

    /// A flag's value as a finite number of any type.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let is_whole = "0.5".parse::<T>().is_err();
        let rule = if is_whole { "a whole number in its range" } else { "a finite number" };
        Ok(self.parsed(name, rule, |text| finite(text).and(text.trim().parse().ok()))?.pop())
    }

    /// A flag's value as a number within `range`.
    pub fn number_in(&self, name: &str, range: RangeInclusive<f32>) -> Result<Option<f32>> {
        let [least, most] = [range.start(), range.end()].map(|&end| six_digits(end.into()));
        let rule = format!("a number from {least} to {most}");
        let within = |text: &str| text.trim().parse().ok().filter(|value| range.contains(value));
        Ok(self.parsed(name, &rule, within)?.pop())
    }

    /// A flag's value as a length in the model's units.
    pub fn distance(&self, name: &str) -> Result<Option<f32>> {
        self.number_in(name, 0.0..=FARTHEST)
    }

    /// A flag's value as the columns and rows of a grid.
    pub fn dimensions(&self, name: &str) -> Result<Option<[u32; 2]>> {
        let parse = |text: &str| {
            let (columns, rows) = text.split_once(['x', 'X', '×', ','])?;
            Some([columns.trim().parse().ok()?, rows.trim().parse().ok()?])
        };
        Ok(self.parsed(name, "two whole numbers, as 80x50", parse)?.pop())
    }

    /// Each value of a flag as `N` finite numbers with commas between them.
    pub fn lists<const N: usize>(&self, name: &str) -> Result<Vec<[f64; N]>> {
        self.parsed(name, &format!("{N} finite numbers, as {}", self.form(name)), |text| {
            text.split(',').map(finite).collect::<Option<Vec<_>>>()?.try_into().ok()
        })
    }

    /// What a flag's value stands for among `choices`.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let find = |text: &str| choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text));
        Ok(self.parsed(name, &names.join(" or "), find)?.pop().map(|choice| choice.1))
    }
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
