//! Sizes up a file's JSON, and parses it.

use super::schema::Asset;
use crate::error::{ensure, error};
use crate::files::text::{self, quote};
use crate::limits::check_limit;
use crate::{Limits, Result};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

/// About how many bytes the JSON takes once it is parsed. The parser cannot stop at a limit, so a
/// file that would pass one is refused here.
pub(super) fn size_up(json: &[u8], limits: &Limits) -> Result<u64> {
    #[derive(Deserialize)]
    struct Counted {
        nodes: Vec<IgnoredAny>,
    }
    let [objects, arrays, commas] = count_marks(json);
    let bytes = 256 * objects + 128 * arrays + 32 * commas;
    check_limit(bytes, "decoded bytes", limits.max_bytes, "max_bytes")?;
    // The parser takes an array in place of any object.
    if objects + arrays > limits.max_nodes.into()
        && let Ok(Counted { nodes }) = parse_json(json)
    {
        check_limit(nodes.len() as u64, "nodes", limits.max_nodes, "max_nodes")?;
    }
    Ok(bytes)
}

fn count_marks(json: &[u8]) -> [u64; 3] {
    // Counts that fit a byte let this run on vectors.
    let count =
        |run: &[u8], mark| run.iter().map(|&byte| u8::from(byte == mark)).fold(0, u8::wrapping_add);
    b"{[,".map(|mark| json.chunks(224).map(|run| u64::from(count(run, mark))).sum())
}

pub(super) fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    parse_text(&text::decode_text(bytes).0)
}

pub(super) fn parse_text<T: DeserializeOwned>(text: &str) -> Result<T> {
    // Some exporters pad the chunk with zeros.
    let text = text.trim_end_matches(['\0', ' ']);
    ensure!(
        !text.starts_with("{\0"),
        BadFile,
        "it is UTF-16 without a byte-order mark; save it as UTF-8"
    );
    ensure!(text.trim_start().starts_with('{'), BadFile, "it is neither glTF nor GLB");
    let parsed = serde_json::from_str(text).or_else(|cause| {
        // glTF has the last of two equal keys win, as a `Value` does. That is several times slower.
        match cause.to_string().starts_with("duplicate field") {
            true => serde_json::from_str(text)
                .and_then(|it: Value| serde_json::from_str(&it.to_string())),
            false => Err(cause),
        }
    });
    parsed.map_err(|cause| {
        #[derive(Deserialize)]
        struct Versioned {
            asset: Asset,
        }
        match serde_json::from_str(text).map_or(Ok(()), |it: Versioned| check_version(&it.asset)) {
            Err(error) => error,
            Ok(()) if cause.is_eof() => error!(BadFile, "it is cut short: its JSON does not end"),
            Ok(()) => error!(BadFile, "its JSON is not valid glTF: {}", text::one_line(cause)),
        }
    })
}

pub(super) fn check_version(asset: &Asset) -> Result<()> {
    let version = asset.version.as_deref().unwrap_or("2");
    let is_read = version.split('.').next() == Some("2");
    ensure!(is_read, Unsupported, "it is glTF version {}; only 2 is read", quote(version));
    let least = asset.min_version.as_deref().unwrap_or("2.0");
    let is_met = least.split('.').map(|part| part.parse().unwrap_or(u32::MAX)).take(2).le([2, 0]);
    ensure!(is_met, Unsupported, "its minVersion is {}; Kerf reads glTF 2.0", quote(least));
    Ok(())
}
