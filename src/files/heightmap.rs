//! Heightmaps: PNG, headerless files, and the pixels of any other image.

use super::image::{decode_png, image_format, luma};
use super::read_bytes;
use super::source::quote_path;
use crate::error::{ensure, error};
use crate::geometry::{MAX_COORDINATE, Rect, first_beyond};
use crate::limits::check_limit;
use crate::memory::try_collect;
use crate::pick::{SampleType, Terrain, TerrainOptions};
use crate::{Limits, Result};
use glam::DVec2;
use std::path::Path;

/// What a headerless file may hold. Its value is its size in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RawSample {
    /// From 0 to 255.
    U8 = 1,
    /// From 0 to 65535.
    U16 = 2,
    /// Any number, of which 1 is full scale.
    F32 = 4,
}

/// How a heightmap is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HeightmapOptions {
    /// Sizes past which a file is refused.
    pub limits: Limits,
    /// Its columns and rows. A headerless file needs them unless it is square.
    pub dimensions: Option<[u32; 2]>,
    /// A headerless file needs it if its size fits a square of more than one.
    pub sample: Option<RawSample>,
    /// Whether a headerless file has the high byte of each sample first.
    pub big_endian: bool,
}

/// A grid of at least 2 by 2 samples.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heightmap {
    /// Its columns and rows.
    pub dimensions: [u32; 2],
    /// Row after row, in the file's order.
    pub samples: Vec<f32>,
    /// The highest value of the file's sample type, or 1 for floats.
    pub full_scale: f32,
    /// What looks wrong, a line each.
    pub warnings: Vec<String>,
}

impl Heightmap {
    /// From an image of one or three colour channels, where `value` takes a pixel's number and a
    /// channel. If only one channel varies or is lit, that is the height. Else it is the luma.
    pub fn from_pixels(
        dimensions @ [columns, rows]: [u32; 2],
        channels: usize,
        full_scale: f32,
        value: impl Fn(usize, usize) -> f32,
    ) -> Result<Self> {
        ensure!(
            columns.min(rows) >= 2,
            BadFile,
            "it has {columns} by {rows} samples; it needs 2 by 2"
        );
        let pixels = 0..columns as usize * rows as usize;
        let differs = |channel, from: &dyn Fn(usize) -> f32| {
            pixels.clone().any(|at| value(at, channel) != from(at))
        };
        let only = |is_it: &dyn Fn(usize) -> bool| {
            let found: Vec<_> = (0..channels).filter(|&channel| is_it(channel)).collect();
            (found.len() == 1).then(|| found[0])
        };
        let is_grey = !(1..channels).any(|channel| differs(channel, &|at| value(at, 0)));
        let chosen = (is_grey.then_some(0))
            .or_else(|| only(&|channel| differs(channel, &|_| value(0, channel))))
            .or_else(|| only(&|channel| differs(channel, &|_| 0.0)));
        let sample =
            |at| chosen.map_or_else(|| luma([0, 1, 2].map(|it| value(at, it))), |it| value(at, it));
        let samples = try_collect(pixels.len(), pixels.clone().map(sample))?;
        if let Some(at) = first_beyond(&samples, MAX_COORDINATE) {
            let (value, column, row) = (samples[at], at % columns as usize, at / columns as usize);
            return Err(error!(
                BadFile,
                "its sample at column {column}, row {row} is {value:e}, which is no height"
            ));
        }
        let warning = "it is in colour, so its luma is the height; save a grey image";
        Ok(Self {
            dimensions,
            samples,
            full_scale,
            warnings: Vec::from_iter(chosen.is_none().then(|| warning.into())),
        })
    }

    /// The terrain that spans `size` along X and Z, and `height` over the full scale.
    pub fn to_terrain(&self, size: DVec2, height: f64) -> Result<Terrain> {
        let ([columns, rows], mut options) = (self.dimensions, TerrainOptions::default());
        let cells = [columns - 1, rows - 1];
        for (axis, cells) in cells.map(f64::from).into_iter().enumerate() {
            // Rounding must not leave the far border short of `size`.
            let side = size[axis] / cells;
            options.cell_size[axis] = if side * cells < size[axis] { side.next_up() } else { side };
        }
        options.height_scale = height / f64::from(self.full_scale);
        let is_short = self.samples.iter().all(|&sample| f32::from(sample as u16) == sample);
        let mut terrain = Terrain::flat(
            cells,
            if is_short { SampleType::U16 } else { SampleType::F32 },
            &options,
        )?;
        terrain.set_heights(Rect { column: 0, row: 0, columns, rows }, &self.samples)?;
        Ok(terrain)
    }
}

/// Reads a PNG or a headerless file. A `.r16` has 16 bits a sample and a `.r32` floats; any other
/// has the type that its size fits.
pub fn read_heightmap(path: &Path, options: &HeightmapOptions) -> Result<Heightmap> {
    let bytes = read_bytes(path, &options.limits)?;
    decode(&bytes, path, options).map_err(|error| error.within(quote_path(path)))
}

fn decode(bytes: &[u8], path: &Path, options: &HeightmapOptions) -> Result<Heightmap> {
    use RawSample::{F32, U8, U16};
    ensure!(!bytes.is_empty(), BadFile, "it is empty");
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    // Other formats' marks are so short that heights may happen to spell them.
    if extension != "png" && image_format(bytes) != Some("PNG") {
        let types: &[_] = match (&options.sample, extension.to_str()) {
            (Some(given), _) => std::slice::from_ref(given),
            (None, Some("r16")) => &[U16],
            (None, Some("r32")) => &[F32],
            _ => &[U8, U16, F32],
        };
        return decode_headerless(bytes, types, options);
    }
    let image = decode_png(bytes, &options.limits)?;
    let (columns, rows) = (image.width, image.height);
    if let Some([x, z]) = options.dimensions.filter(|&given| given != [columns, rows]) {
        return Err(error!(BadFile, "it has {columns} by {rows} samples, not {x} by {z}"));
    }
    let (channels, full_scale) =
        (if image.channels < 3 { 1 } else { 3 }, if image.is_16_bit { 65535.0 } else { 255.0 });
    Heightmap::from_pixels([columns, rows], channels, full_scale, |at, channel| {
        image.level(at, channel).into()
    })
}

impl RawSample {
    fn name(self) -> &'static str {
        match self {
            Self::U8 => "u8",
            Self::U16 => "u16",
            Self::F32 => "f32",
        }
    }

    fn read(self, bytes: &[u8], at: usize, big_endian: bool) -> f32 {
        match (self, big_endian) {
            (Self::U8, _) => bytes[at].into(),
            (Self::U16, false) => u16::from_le_bytes(bytes.as_chunks().0[at]).into(),
            (Self::U16, true) => u16::from_be_bytes(bytes.as_chunks().0[at]).into(),
            (Self::F32, false) => f32::from_le_bytes(bytes.as_chunks().0[at]),
            (Self::F32, true) => f32::from_be_bytes(bytes.as_chunks().0[at]),
        }
    }
}

fn decode_headerless(
    bytes: &[u8],
    types: &[RawSample],
    options: &HeightmapOptions,
) -> Result<Heightmap> {
    let len = bytes.len() as u64;
    let fit = |&sample: &RawSample| {
        let dimensions @ [x, z] =
            options.dimensions.unwrap_or([(len / sample as u64).isqrt() as u32; 2]);
        ((u64::from(x) * u64::from(z)).checked_mul(sample as u64) == Some(len))
            .then_some((sample, dimensions))
    };
    let mut fits: Vec<_> = types.iter().filter_map(fit).collect();
    // One float is no terrain.
    fits.truncate(if len == 4 { 1 } else { 2 });
    let kinds = types.iter().map(|it| it.name()).collect::<Vec<_>>().join(" or ");
    let (sample, dimensions) = match (&fits[..], options.dimensions) {
        (&[only], _) => only,
        (&[(first, [wide, _]), (second, [narrow, _]), ..], _) => {
            let (first, second) = (first.name(), second.name());
            return Err(error!(
                BadFile,
                "its {len} bytes are {wide} by {wide} samples of {first} or {narrow} by {narrow} of {second}; give its sample type"
            ));
        }
        (_, Some([x, z])) => {
            return Err(error!(BadFile, "its {len} bytes are not {x} by {z} samples of {kinds}"));
        }
        _ => {
            return Err(error!(
                BadFile,
                "its {len} bytes fit no square of {kinds} samples; give its dimensions"
            ));
        }
    };
    let count = bytes.len() / sample as usize;
    check_limit(count as u64, "samples", options.limits.max_cells, "max_cells")?;
    let in_order = |big_endian| (0..count).map(move |at| sample.read(bytes, at, big_endian));
    let is_swapped =
        looks_swapped(sample, in_order(options.big_endian), in_order(!options.big_endian));
    ensure!(
        !is_swapped || sample != RawSample::F32,
        BadFile,
        "its floats are no heights; its bytes are in the other order"
    );
    let full_scale = match sample {
        RawSample::U8 => 255.0,
        RawSample::U16 => 65535.0,
        RawSample::F32 => 1.0,
    };
    let mut map = Heightmap::from_pixels(dimensions, 1, full_scale, |at, _| {
        sample.read(bytes, at, options.big_endian)
    })?;
    map.warnings.extend(is_swapped.then(|| {
        "it looks like noise, or next to flat; its bytes may be in the other order".into()
    }));
    Ok(map)
}

fn looks_swapped<I: Iterator<Item = f32> + Clone>(sample: RawSample, given: I, swapped: I) -> bool {
    let roughness =
        |all: I| all.clone().zip(all.skip(1)).map(|(a, b)| f64::from((a - b).abs())).sum::<f64>();
    let are_heights =
        |mut all: I| all.all(|it| it == 0.0 || (1e-30..=MAX_COORDINATE).contains(&it.abs()));
    let used_bits = given.clone().fold(0, |bits, it| bits | it as u16);
    match (sample, used_bits.to_be_bytes()) {
        (RawSample::F32, _) => !are_heights(given) && are_heights(swapped),
        // Ground with few levels, in the high byte alone, is smoother still when swapped.
        (RawSample::U8, _) | (_, [_, 0]) => false,
        (_, [0, _]) => true,
        _ => roughness(given) > 4.0 * roughness(swapped),
    }
}
