//! Cave maps, from text or from a PNG.

use super::image::{GreyImage, decode_grey, image_format};
use super::source::quote_path;
use super::{read_bytes, text};
use crate::error::{ensure, error};
use crate::level::CaveMap;
use crate::level::cave::check_map_size;
use crate::memory::{try_collect, try_with_capacity};
use crate::{Limits, Result};
use std::path::Path;

/// How a map file is read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapOptions {
    /// How dark a pixel must be to be rock, from 0 for white to 1 for black. Default 0.5.
    pub threshold: f32,
    /// Whether rock and open space change places. Default false.
    pub invert: bool,
    /// The largest file and map to accept.
    pub limits: Limits,
}

impl Default for MapOptions {
    fn default() -> Self {
        Self { threshold: 0.5, invert: false, limits: Limits::default() }
    }
}

/// Reads a file as [`decode_map`] does.
pub fn read_map(path: &Path, options: &MapOptions) -> Result<CaveMap> {
    decode_map(&read_bytes(path, &options.limits)?, options)
        .map_err(|error| error.within(quote_path(path)))
}

/// Decodes a PNG, in which dark is rock and transparent is open, or text in which `#` is rock and
/// `.` is open. The first row is row 0. Grey levels become a map of values.
pub fn decode_map(bytes: &[u8], options: &MapOptions) -> Result<CaveMap> {
    let threshold = options.threshold;
    ensure!((0.0..=1.0).contains(&threshold), "threshold is {threshold}; it must be from 0 to 1");
    match image_format(bytes) {
        Some(_) => map_of_image(&decode_grey(bytes, &options.limits)?, options),
        None => map_of_text(&text::decode_text(bytes).0, options),
    }
}

fn map_of_image(image: &GreyImage, options: &MapOptions) -> Result<CaveMap> {
    let count = check_map_size(image.width, image.height, &options.limits)?;
    let white = if image.is_16_bit { 65535.0 } else { 255.0 };
    let opacity =
        |at: usize| image.alpha.as_ref().map_or(1.0, |alpha| f32::from(alpha[at]) / 255.0);
    let darkness = |at: usize| (1.0 - f32::from(image.samples[at]) / white) * opacity(at);
    // Light paint on a transparent sheet has no dark to go by.
    let is_stencil = (0..count).any(|at| opacity(at) == 0.0)
        && (0..count).all(|at| darkness(at) < options.threshold);
    let rock = (0..count).map(|at| if is_stencil { opacity(at) } else { darkness(at) });
    let values = rock.map(|rock| if options.invert { 1.0 - rock } else { rock });
    let threshold = if options.invert { 1.0 - options.threshold } else { options.threshold };
    CaveMap::from_values(image.width, image.height, try_collect(count, values)?, threshold)
}

fn map_of_text(text: &str, options: &MapOptions) -> Result<CaveMap> {
    let is_blank = |letter: char| letter.is_whitespace() || matches!(letter, '\u{1A}' | '\u{FEFF}');
    let text = text.trim_end_matches(is_blank);
    let lines = text::lines(text).map(|(number, line)| (number, line.trim_end_matches(is_blank)));
    let mut lines = lines.skip_while(|(_, line)| line.is_empty()).peekable();
    let &(_, first) = lines.peek().ok_or_else(|| error!(BadFile, "the map has no rows"))?;
    // Indentation is ignored only if all rows share it: else a space may have meant a cell.
    let indent = &first[..first.len() - first.trim_start_matches(is_blank).len()];
    let columns = first.len() - indent.len();

    let mut cells = try_with_capacity(text.len().min(options.limits.max_cells as usize))?;
    let mut rows = 0;
    for (number, line) in lines {
        rows += 1;
        let line = cells_of(line, indent, columns)
            .map_err(|error| error.within(format_args!("row {rows} (line {number})")))?;
        check_map_size(
            u32::try_from(columns.max(2)).unwrap_or(u32::MAX),
            rows.max(2),
            &options.limits,
        )?;
        cells.extend(line.bytes().map(|cell| u8::from((cell == b'#') != options.invert)));
    }
    CaveMap::from_cells(columns as u32, rows, &cells)
}

fn cells_of<'a>(line: &'a str, indent: &str, columns: usize) -> Result<&'a str> {
    let is_indented = line.is_empty() || line.starts_with(indent);
    ensure!(
        is_indented,
        BadFile,
        "it is indented less than the first row; write '.' for open space"
    );
    let line = line.strip_prefix(indent).unwrap_or(line);
    if let Some((at, letter)) = line.char_indices().find(|(_, letter)| !matches!(letter, '#' | '.'))
    {
        let column = indent.chars().count() + at + 1;
        return Err(error!(
            BadFile,
            "column {column} is {letter:?}; a map has only '#' for rock and '.' for open space"
        ));
    }
    let found = line.len();
    ensure!(found == columns, BadFile, "it has {found} cells, but the first row has {columns}");
    Ok(line)
}
