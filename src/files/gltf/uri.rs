//! Data URIs and percent-encoded paths.

use crate::Result;
use crate::error::error;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// What a URI stands for.
pub(super) enum Target {
    Data(Vec<u8>),
    Path(String),
}

pub(super) fn resolve(uri: &str) -> Result<Target> {
    if !uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
        return Ok(Target::Path(String::from_utf8_lossy(&percent_decoded(uri)).into_owned()));
    }
    let (header, body) =
        uri.split_once(',').ok_or_else(|| error!(BadFile, "its data URI has no comma"))?;
    if !header.ends_with(";base64") {
        return Ok(Target::Data(percent_decoded(body)));
    }
    let decoded = BASE64.decode(body).or_else(|_| {
        let mut letters = percent_decoded(body);
        letters.retain(|letter| !letter.is_ascii_whitespace());
        BASE64.decode(letters)
    });
    decoded.map(Target::Data).map_err(|_| error!(BadFile, "its data URI is not valid base64"))
}

/// A percent sign without two hex digits stands for itself, as in names that were not encoded.
fn percent_decoded(text: &str) -> Vec<u8> {
    let digit = |letter: u8| char::from(letter).to_digit(16).map(|digit| digit as u8);
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::with_capacity(text.len()));
    while let [first, after @ ..] = rest {
        let escaped = match *rest {
            [b'%', high, low, ..] => digit(high).zip(digit(low)).map(|(high, low)| high << 4 | low),
            _ => None,
        };
        bytes.push(escaped.unwrap_or(*first));
        rest = if escaped.is_some() { &rest[3..] } else { after };
    }
    bytes
}
