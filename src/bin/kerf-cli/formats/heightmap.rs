//! Heightmaps by the ends of their names. TIFF and EXR are decoded here.

use exr::prelude::{FlatSamples, MetaData, ReadChannels, ReadLayers};
use kerf::Limits;
use kerf::files::{Heightmap, HeightmapOptions, read_bytes, read_heightmap};
use std::error::Error;
use std::io::Cursor;
use std::path::Path;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub const EXTENSIONS: [&str; 7] = ["png", "tif", "tiff", "exr", "raw", "r16", "r32"];

pub fn read(path: &Path, options: &HeightmapOptions) -> Result<Heightmap> {
    let decode = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tif" | "tiff") => decode_tiff,
        Some("exr") => decode_exr,
        _ => return Ok(read_heightmap(path, options)?),
    };
    let checked = |map: Heightmap| match (map.dimensions, options.dimensions) {
        (found @ [columns, rows], Some(given @ [x, z])) if found != given => {
            Err(format!("it has {columns} by {rows} samples, not {x} by {z}").into())
        }
        _ => Ok(map),
    };
    let map = decode(&read_bytes(path, &options.limits)?, &options.limits).and_then(checked);
    Ok(map.map_err(|error| format!("{}: {error}", path.display()))?)
}

/// `bytes` is the most that a pixel takes.
fn check_size([columns, rows]: [u64; 2], bytes: u64, limits: &Limits) -> Result<()> {
    let count = columns.saturating_mul(rows);
    if count > limits.max_cells.into() || count.saturating_mul(bytes) > limits.max_bytes {
        return Err(
            format!("its {columns} by {rows} pixels are past max_cells or max_bytes").into()
        );
    }
    Ok(())
}

fn decode_tiff(bytes: &[u8], limits: &Limits) -> Result<Heightmap> {
    let unread = |error| format!("the TIFF cannot be read: {error}");
    let mut room = tiff::decoder::Limits::default();
    room.decoding_buffer_size = usize::try_from(limits.max_bytes).unwrap_or(usize::MAX);
    room.intermediate_buffer_size = room.decoding_buffer_size;
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(unread)?.with_limits(room);
    let (columns, rows) = decoder.dimensions().map_err(unread)?;
    let (samples, channels, bits) = match decoder.colortype().map_err(unread)? {
        ColorType::Gray(bits @ 8..) => (1, 1, bits),
        ColorType::GrayA(bits @ 8..) => (2, 1, bits),
        ColorType::RGB(bits @ 8..) => (3, 3, bits),
        ColorType::RGBA(bits @ 8..) => (4, 3, bits),
        ColorType::Multiband { bit_depth: bits @ 8.., num_samples } => {
            (num_samples.into(), 1, bits)
        }
        other => {
            return Err(
                format!("its pixels are {other:?}; save it as grey, in 8 bits or more").into()
            );
        }
    };
    if !bits.is_power_of_two() {
        return Err(format!("its samples have {bits} bits; save it with 8, 16 or 32").into());
    }
    check_size([columns, rows].map(u64::from), samples as u64 * 12, limits)?;
    if let Some(way @ 2..) = decoder.find_tag_unsigned::<u16>(Tag::Orientation).map_err(unread)? {
        return Err(
            format!("its orientation is {way}; save it with its first row at the top").into()
        );
    }
    let gap = decoder
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|it| it.trim().parse::<f64>().ok());
    let mut pixels = DecodingResult::U8(Vec::new());
    let planes = decoder.read_image_to_buffer(&mut pixels).map_err(unread)?.planes;
    macro_rules! floats {
        ($values:expr, $full_scale:expr) => {
            ($values.into_iter().map(|value| value as f32).collect(), $full_scale as f32)
        };
    }
    let (values, full_scale): (Vec<f32>, _) = match pixels {
        DecodingResult::U8(values) => floats!(values, u8::MAX),
        DecodingResult::U16(values) => floats!(values, u16::MAX),
        DecodingResult::U32(values) => floats!(values, u32::MAX),
        DecodingResult::U64(values) => floats!(values, u64::MAX),
        // Signed samples come from surveys, and are lengths.
        DecodingResult::I8(values) => floats!(values, 1),
        DecodingResult::I16(values) => floats!(values, 1),
        DecodingResult::I32(values) => floats!(values, 1),
        DecodingResult::I64(values) => floats!(values, 1),
        DecodingResult::F16(values) => (values.into_iter().map(f32::from).collect(), 1.0),
        DecodingResult::F32(values) => (values, 1.0),
        DecodingResult::F64(values) => floats!(values, 1),
    };
    let count = columns as usize * rows as usize;
    if values.len() < count * samples {
        return Err("the TIFF lacks some of its samples".into());
    }
    if let Some(gap) = gap.filter(|&gap| values.contains(&(gap as f32))) {
        return Err(format!("it has samples of {gap}, which stands for no data; fill them").into());
    }
    let value = |at, channel| {
        values[if planes > 1 { channel * count + at } else { at * samples + channel }]
    };
    Ok(Heightmap::from_pixels([columns, rows], channels, full_scale, value)?)
}

fn decode_exr(bytes: &[u8], limits: &Limits) -> Result<Heightmap> {
    let unread = |error| format!("the EXR cannot be read: {error}");
    for header in MetaData::read_from_buffered(bytes, false).map_err(unread)?.headers {
        let size = [header.layer_size.0, header.layer_size.1].map(|side| side as u64);
        check_size(size, 4 + 4 * header.channels.list.len() as u64, limits)?;
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let image = reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes));
    let layer = image.map_err(unread)?.layer_data;
    let all = &layer.channel_data.list;
    // A layer's channels have its name and a dot before theirs.
    let named = |name| all.iter().find(|it| it.name.to_string().rsplit('.').next() == Some(name));
    let chosen = match ["R", "G", "B"].map(named) {
        [Some(red), Some(green), Some(blue)] => vec![red, green, blue],
        [red, ..] => Vec::from_iter(
            named("Y").or(red).or(named("Z")).or(all.first().filter(|_| all.len() == 1)),
        ),
    };
    let count = layer.size.area();
    if chosen.is_empty() || chosen.iter().any(|it| it.sample_data.len() != count) {
        return Err("it has no whole channel Y, R or Z to take for the height".into());
    }
    let is_whole = matches!(chosen[0].sample_data, FlatSamples::U32(_));
    let value = |at, channel: usize| chosen[channel].sample_data.value_by_flat_index(at).to_f32();
    let (size, full_scale) =
        ([layer.size.0 as u32, layer.size.1 as u32], if is_whole { u32::MAX as f32 } else { 1.0 });
    Ok(Heightmap::from_pixels(size, chosen.len(), full_scale, value)?)
}
