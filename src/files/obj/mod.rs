//! Wavefront OBJ and its material libraries.

mod library;
mod polygon;
mod read;
mod write;

pub(super) use read::read_model;
pub use write::{ObjFiles, encode_level_obj, encode_obj};

use super::text;
use std::borrow::Cow;

/// Each line that says something, joined with those that continue it, and its number.
fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    // Joined files leave byte-order marks inside, and old tools end a file with NUL or Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || c.is_control() || c == '\u{FEFF}';
    let mut lines = text::lines(text)
        .map(move |(number, line)| (number, line.trim_matches(is_padding)))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut statement = Cow::Borrowed(first);
        while statement.ends_with('\\') {
            statement.to_mut().pop();
            statement.to_mut().push(' ');
            statement.to_mut().push_str(lines.next().map_or("", |(_, line)| line));
        }
        Some((number, statement))
    })
}

/// A statement's keyword in lower case, and the rest.
fn split_keyword(statement: &str) -> (Cow<'_, str>, &str) {
    let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
    let has_capital = keyword.bytes().any(|byte| byte.is_ascii_uppercase());
    (if has_capital { keyword.to_ascii_lowercase().into() } else { keyword.into() }, rest.trim())
}

/// The words before any comment. Microsoft's C library prints a NaN as `-1.#IND`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let comment = text.match_indices('#').find(|&(at, _)| !text[..at].ends_with("1."));
    text[..comment.map_or(text.len(), |(at, _)| at)].split_whitespace()
}

/// Exporters that follow the system's locale write a decimal comma.
fn parse_number(word: &str) -> Option<f32> {
    word.parse().or_else(|_| word.replace(',', ".").replace('\u{2212}', "-").parse()).ok()
}

/// A name. 3ds Max puts `#` in them, as in `Material #25`, so a comment has a space after it too.
fn without_comment(name: &str) -> &str {
    name.split_once(" # ").map_or(name, |(name, _)| name.trim_end())
}
