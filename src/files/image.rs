//! PNG images.

use super::text::one_line;
use crate::error::{ensure, error};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_filled};
use crate::{Error, Limits, Result};
use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};

/// Deflate needs at least two bits for a run of 258 bytes.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// Pixels row after row, from the top.
pub(crate) struct GreyImage {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Up to 65535 if `is_16_bit`, else up to 255. Colours give their luma.
    pub(crate) samples: Vec<u16>,
    pub(crate) is_16_bit: bool,
    pub(crate) alpha: Option<Vec<u8>>,
}

/// Grey or RGB, and perhaps alpha.
pub(crate) struct Pixels {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) channels: usize,
    pub(crate) is_16_bit: bool,
    bytes: Vec<u8>,
}

impl Pixels {
    pub(crate) fn level(&self, pixel: usize, channel: usize) -> u16 {
        let at = pixel * self.channels + channel;
        if self.is_16_bit {
            u16::from_be_bytes(self.bytes.as_chunks().0[at])
        } else {
            self.bytes[at].into()
        }
    }
}

/// The name of the image format that `bytes` start like.
pub(crate) fn image_format(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => "PNG",
        [0xFF, 0xD8, 0xFF, ..] => "JPEG",
        [b'G', b'I', b'F', b'8', ..] => "GIF",
        [b'B', b'M', ..] => "BMP",
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => "TIFF",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        _ => return None,
    })
}

/// Decodes a PNG of any colour type and depth. Its size is checked against the limits first.
pub(crate) fn decode_png(bytes: &[u8], limits: &Limits) -> Result<Pixels> {
    if let Some(format) = image_format(bytes) {
        ensure!(format == "PNG", Unsupported, "this is a {format} image; save it as a PNG");
    }
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let ((width, height), pixel_bits) = (header.size(), header.bits_per_pixel() as u64);
    let count = u64::from(width) * u64::from(height);
    check_limit(count, "pixels", limits.max_cells, "max_cells")?;
    ensure!(
        count * pixel_bits / 8 <= bytes.len() as u64 * MAX_DEFLATE_RATIO,
        BadFile,
        "the PNG is cut short: {} bytes cannot hold {width} by {height} pixels",
        bytes.len()
    );

    let mut reader = decoder.read_info().map_err(damaged)?;
    // The decoder would panic on it.
    let palette = reader.info().palette.as_ref().map_or(0, |palette| palette.len());
    ensure!(
        palette.is_multiple_of(3) || reader.info().color_type != ColorType::Indexed,
        BadFile,
        "the PNG's palette of {palette} bytes ends within a colour"
    );
    let (color, depth) = reader.output_color_type();
    let (channels, is_16_bit) = (color.samples(), depth == BitDepth::Sixteen);
    let size = 1 + usize::from(is_16_bit);
    check_limit(count * (channels * size + 4) as u64, "bytes", limits.max_bytes, "max_bytes")?;
    let mut pixels = try_filled(0, count as usize * channels * size)?;
    reader.next_frame(&mut pixels).map_err(damaged)?;

    Ok(Pixels { width, height, channels, is_16_bit, bytes: pixels })
}

pub(crate) fn decode_grey(bytes: &[u8], limits: &Limits) -> Result<GreyImage> {
    let pixels @ Pixels { width, height, channels, is_16_bit, .. } = &decode_png(bytes, limits)?;
    let each = 0..*width as usize * *height as usize;
    let grey = |at| match channels {
        1 | 2 => pixels.level(at, 0),
        _ => (luma([0, 1, 2].map(|channel| pixels.level(at, channel).into())) + 0.5) as u16,
    };
    let samples = try_collect(each.len(), each.clone().map(grey))?;
    let opacity = |at| (pixels.level(at, channels - 1) >> (8 * u32::from(*is_16_bit))) as u8;
    let alpha =
        (channels % 2 == 0).then(|| try_collect(each.len(), each.map(opacity))).transpose()?;
    Ok(GreyImage { width: *width, height: *height, samples, is_16_bit: *is_16_bit, alpha })
}

/// The weights add up to one exactly, so a grey that was saved as a colour keeps its level.
pub(crate) fn luma([red, green, blue]: [f32; 3]) -> f32 {
    (54.0 * red + 183.0 * green + 19.0 * blue) / 256.0
}

fn damaged(cause: DecodingError) -> Error {
    error!(BadFile, "the PNG cannot be read: {}", one_line(cause))
}
