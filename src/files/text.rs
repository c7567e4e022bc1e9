//! Text in files and in messages.

use std::borrow::Cow;

/// UTF-8, or the UTF-16 that a byte-order mark announces; and a warning if bytes were replaced.
pub fn decode_text(bytes: &[u8]) -> (Cow<'_, str>, Option<String>) {
    let (text, encoding, has_replaced) = encoding_rs::UTF_8.decode(bytes);
    let warning =
        || format!("bytes that are not {} were replaced; save it as UTF-8", encoding.name());
    (text, has_replaced.then(warning))
}

/// Each line with its number, from 1. Lines end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
}

/// A user's text in quotes, escaped and shortened, so that a message stays one readable line.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Another crate's message as one short line. It may have several, or repeat a user's text.
pub(crate) fn one_line(message: impl std::fmt::Display) -> String {
    let start: String = message.to_string().chars().take(200).collect();
    let words = start.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
