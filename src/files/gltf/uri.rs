//! Data URIs and percent-encoded paths.

use crate::Result;
use crate::error::error;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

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
        return Ok(Target::Path(percent_decode_str(uri).decode_utf8_lossy().into_owned()));
    }
    let (header, body) =
        uri.split_once(',').ok_or_else(|| error!(BadFile, "its data URI has no comma"))?;
    if !header.ends_with(";base64") {
        return Ok(Target::Data(percent_decode_str(body).collect()));
    }
    let decoded = BASE64.decode(body).or_else(|_| {
        let mut letters: Vec<u8> = percent_decode_str(body).collect();
        letters.retain(|letter| !letter.is_ascii_whitespace());
        BASE64.decode(letters)
    });
    decoded.map(Target::Data).map_err(|_| error!(BadFile, "its data URI is not valid base64"))
}
