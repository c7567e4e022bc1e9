//! Sizes up a file's JSON, and parses it.

use crate::error::{ensure, error};
use crate::files::text::{self, quote};
use crate::limits::check_limit;
use crate::{Limits, Result};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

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
    let text = text::decode(bytes);
    // Some exporters pad the chunk with zeros.
    let text = text.trim_end_matches(['\0', ' ']);
    ensure!(
        !text.starts_with("version https://git-lfs"),
        BadFile,
        "it is a Git LFS pointer, not the file itself"
    );
    ensure!(text.trim_start().starts_with('{'), BadFile, "it is neither glTF nor GLB");
    serde_json::from_str(text).map_err(|cause| {
        #[derive(Deserialize)]
        struct Versioned {
            asset: super::schema::Asset,
        }
        let version = serde_json::from_str(text).ok().and_then(|v: Versioned| v.asset.version);
        match check_version(version.as_deref()) {
            Err(error) => error,
            Ok(()) if cause.is_eof() => error!(BadFile, "it is cut short: its JSON does not end"),
            Ok(()) => error!(BadFile, "its JSON is not valid glTF: {}", text::one_line(cause)),
        }
    })
}

pub(super) fn check_version(version: Option<&str>) -> Result<()> {
    let version = version.unwrap_or("2");
    let is_read = version.split('.').next() == Some("2");
    ensure!(is_read, Unsupported, "it is glTF version {}; only 2 is read", quote(version));
    Ok(())
}
