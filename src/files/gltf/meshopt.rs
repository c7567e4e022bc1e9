//! Decodes `EXT_meshopt_compression`, and the second vertex format of its `KHR_` successor.
//!
//! Inner functions give `None` when the stream is damaged.

use super::schema::Meshopt;
use crate::Result;
use crate::error::{ensure, error};
use crate::files::text::quote;
use crate::memory::try_filled;

/// Takes the packed bytes, the stride and the room for the result.
type Decoder = fn(&[u8], usize, &mut [u8]) -> Option<()>;

/// Deltas are packed in groups of this many.
const GROUP: usize = 16;
const MAX_BLOCK: usize = 256;
/// No mode packs tighter than this, so a claim of more is refused before memory is taken.
const MAX_RATIO: u64 = 1024;

pub(super) fn decode(packed: &[u8], packing: &Meshopt) -> Result<Vec<u8>> {
    let (mode, stride) = (packing.mode.as_str(), packing.byte_stride.index());
    let (decode, stride_fits): (Decoder, _) = match mode {
        "ATTRIBUTES" => (vertices, stride % 4 == 0 && (4..=256).contains(&stride)),
        "TRIANGLES" => (triangles, matches!(stride, 2 | 4)),
        "INDICES" => (sequence, matches!(stride, 2 | 4)),
        _ => return Err(error!(BadFile, "its meshopt mode {} is unknown", quote(mode))),
    };
    ensure!(stride_fits, BadFile, "its meshopt stride {stride} does not suit the mode {mode}");
    let damaged = || error!(BadFile, "its meshopt data is damaged");
    let size = packing.count.wide() * stride as u64;
    if size > packed.len() as u64 * MAX_RATIO {
        return Err(damaged());
    }
    let mut bytes = try_filled(0, size as usize)?;
    decode(packed, stride, &mut bytes).ok_or_else(damaged)?;
    unfilter(packing.filter.as_deref().unwrap_or("NONE"), stride, &mut bytes)?;
    Ok(bytes)
}

fn unzigzag(value: u32) -> u32 {
    (value >> 1) ^ (value & 1).wrapping_neg()
}

fn varint(data: &mut &[u8]) -> Option<u32> {
    let mut value = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *data.split_off_first()?;
        value |= u32::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(value)
}

/// Blocks of vertices, each stored byte plane by byte plane as deltas from the vertex before.
fn vertices(packed: &[u8], stride: usize, out: &mut [u8]) -> Option<()> {
    let (&header, packed) = packed.split_first()?;
    let (control_len, least_tail) = match header {
        0xA0 => (0, 32),
        0xA1 => (stride / 4, 24),
        _ => return None,
    };
    let tail_len = stride + control_len;
    let (mut data, tail) = packed.split_at(packed.len().checked_sub(tail_len.max(least_tail))?);
    let (first, predictors) = tail[tail.len() - tail_len..].split_at(stride);
    let mut previous: Vec<u32> =
        first.as_chunks().0.iter().map(|&w| u32::from_le_bytes(w)).collect();

    let block_len = (8192 / stride / GROUP * GROUP).min(MAX_BLOCK);
    let mut planes = [[0; MAX_BLOCK]; 4];
    for block in out.chunks_mut(block_len * stride) {
        let count = block.len() / stride;
        let controls = data.split_off(..control_len)?;
        for (word, value) in previous.iter_mut().enumerate() {
            for (byte, plane) in planes.iter_mut().enumerate() {
                let control = controls.get(word).map(|control| control >> (2 * byte) & 3);
                read_plane(&mut data, control, count, plane)?;
            }
            let predictor = predictors.get(word).copied().unwrap_or(0);
            for (at, vertex) in block.chunks_exact_mut(stride).enumerate() {
                let delta = u32::from_le_bytes([0, 1, 2, 3].map(|byte| planes[byte][at]));
                *value = apply_delta(*value, delta, predictor)?;
                vertex[4 * word..][..4].copy_from_slice(&value.to_le_bytes());
            }
        }
    }
    data.is_empty().then_some(())
}

fn read_plane(data: &mut &[u8], control: Option<u8>, count: usize, plane: &mut [u8]) -> Option<()> {
    let widths = match control {
        None => [0, 2, 4, 8],
        Some(0) => [0, 1, 2, 4],
        Some(1) => [1, 2, 4, 8],
        Some(2) => {
            plane.fill(0);
            return Some(());
        }
        Some(_) => {
            plane[..count].copy_from_slice(data.split_off(..count)?);
            return Some(());
        }
    };
    let groups = count.div_ceil(GROUP);
    let choices = data.split_off(..groups.div_ceil(4))?;
    for (at, group) in plane.as_chunks_mut::<GROUP>().0[..groups].iter_mut().enumerate() {
        match widths[usize::from(choices[at / 4] >> (at % 4 * 2) & 3)] {
            0 => group.fill(0),
            1 => unpack_group::<1>(data, group)?,
            2 => unpack_group::<2>(data, group)?,
            4 => unpack_group::<4>(data, group)?,
            _ => group.copy_from_slice(data.split_off(..GROUP)?),
        }
    }
    Some(())
}

/// A field of all ones stands for a whole byte, which follows the group.
fn unpack_group<const BITS: usize>(data: &mut &[u8], group: &mut [u8; GROUP]) -> Option<()> {
    let fields = data.split_off(..GROUP * BITS / 8)?;
    let ones = (1 << BITS) - 1;
    for (at, delta) in group.iter_mut().enumerate() {
        let shift = if BITS == 1 { at % 8 } else { 8 - BITS - at * BITS % 8 };
        let field = fields[at * BITS / 8] >> shift & ones;
        *delta = if field == ones { *data.split_off_first()? } else { field };
    }
    Some(())
}

#[inline]
fn apply_delta(value: u32, delta: u32, predictor: u8) -> Option<u32> {
    // Adds zigzag deltas to all the lanes of a word at once.
    let add_lanes = |bits: u32, lowest: u32| {
        let highest = lowest << (bits - 1);
        let signed = (delta >> 1 & !highest) ^ ((delta & lowest) * ((1 << bits) - 1));
        ((value & !highest) + (signed & !highest)) ^ ((value ^ signed) & highest)
    };
    match predictor & 3 {
        0 => Some(add_lanes(8, 0x0101_0101)),
        1 => Some(add_lanes(16, 0x0001_0001)),
        2 => Some(value ^ delta.rotate_right(u32::from(predictor >> 4))),
        _ => None,
    }
}

/// The last sixteen things seen.
#[derive(Default)]
struct Recent<T> {
    items: [T; 16],
    pushed: usize,
}

impl<T: Copy> Recent<T> {
    fn push(&mut self, item: T) {
        self.items[self.pushed % 16] = item;
        self.pushed += 1;
    }

    fn aged(&self, age: u8) -> T {
        self.items[(self.pushed + 15 - usize::from(age)) % 16]
    }
}

/// Where the corners of triangles come from.
#[derive(Default)]
struct Corners<'a> {
    data: &'a [u8],
    recent: Recent<u32>,
    unseen: u32,
    last_free: u32,
}

impl Corners<'_> {
    fn fresh(&mut self) -> u32 {
        self.unseen = self.unseen.wrapping_add(1);
        self.unseen.wrapping_sub(1)
    }

    fn stepped(&mut self, step: u32) -> u32 {
        self.last_free = self.last_free.wrapping_add(step);
        self.last_free
    }

    fn free(&mut self) -> Option<u32> {
        let step = unzigzag(varint(&mut self.data)?);
        Some(self.stepped(step))
    }

    /// The third corner of a triangle on a recent edge.
    fn opposite(&mut self, code: u8, has_steps: bool) -> Option<u32> {
        let corner = match code {
            0 => self.fresh(),
            13 if has_steps => self.stepped(u32::MAX),
            14 if has_steps => self.stepped(1),
            15 => self.free()?,
            age => return Some(self.recent.aged(age)),
        };
        self.recent.push(corner);
        Some(corner)
    }

    /// A triangle that shares no recent edge.
    fn apart(&mut self, code: u8, table: &[u8]) -> Option<[u32; 3]> {
        let pair =
            if code < 14 { table[usize::from(code)] } else { *self.data.split_off_first()? };
        if code >= 14 && pair == 0 {
            self.unseen = 0;
        }
        let codes = [if code == 15 { 15 } else { 0 }, pair >> 4, pair & 15];
        let mut triangle = [0; 3];
        for (corner, code) in triangle.iter_mut().zip(codes) {
            *corner = match code {
                0 => self.fresh(),
                15 => self.free()?,
                age => self.recent.aged(age - 1),
            };
        }
        let new = triangle.into_iter().zip(codes).filter(|(_, code)| matches!(code, 0 | 15));
        new.for_each(|(corner, _)| self.recent.push(corner));
        Some(triangle)
    }
}

fn triangles(packed: &[u8], stride: usize, out: &mut [u8]) -> Option<()> {
    let (&header, packed) = packed.split_first().filter(|(header, _)| **header & 0xFE == 0xE0)?;
    let (packed, table) = packed.split_last_chunk::<16>()?;
    let (codes, data) = packed.split_at_checked(out.len() / stride / 3)?;
    let mut corners = Corners { data, ..Corners::default() };
    let mut edges = Recent::<[u32; 2]>::default();
    for (&code, bytes) in codes.iter().zip(out.chunks_exact_mut(3 * stride)) {
        let [a, b, c] = if code >> 4 < 15 {
            let [a, b] = edges.aged(code >> 4);
            [a, b, corners.opposite(code & 15, header == 0xE1)?]
        } else {
            let [a, b, c] = corners.apart(code & 15, table)?;
            edges.push([b, a]);
            [a, b, c]
        };
        edges.push([c, b]);
        edges.push([a, c]);
        for (index, bytes) in [a, b, c].into_iter().zip(bytes.chunks_exact_mut(stride)) {
            bytes.copy_from_slice(&index.to_le_bytes()[..stride]);
        }
    }
    corners.data.is_empty().then_some(())
}

/// Each index is a step from one of two earlier ones.
fn sequence(packed: &[u8], stride: usize, out: &mut [u8]) -> Option<()> {
    let [0xD0 | 0xD1, data @ .., _, _, _, _] = packed else { return None };
    let (mut data, mut bases) = (data, [0u32; 2]);
    for bytes in out.chunks_exact_mut(stride) {
        let code = varint(&mut data)?;
        let base = &mut bases[code as usize & 1];
        *base = base.wrapping_add(unzigzag(code >> 1));
        bytes.copy_from_slice(&base.to_le_bytes()[..stride]);
    }
    data.is_empty().then_some(())
}

fn unfilter(filter: &str, stride: usize, bytes: &mut [u8]) -> Result<()> {
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => map_quads::<1>(bytes, |quad| octahedral(quad, 127.0)),
        ("OCTAHEDRAL", 8) => map_quads::<2>(bytes, |quad| octahedral(quad, 32767.0)),
        ("QUATERNION", 8) => map_quads::<2>(bytes, quaternion),
        ("COLOR", 4) => map_quads::<1>(bytes, |quad| color(quad, 0xFF)),
        ("COLOR", 8) => map_quads::<2>(bytes, |quad| color(quad, 0xFFFF)),
        ("EXPONENTIAL", _) => {
            for word in bytes.as_chunks_mut::<4>().0 {
                let bits = i32::from_le_bytes(*word);
                *word = libm::scalbnf((bits << 8 >> 8) as f32, bits >> 24).to_le_bytes();
            }
        }
        _ => {
            return Err(error!(BadFile, "no meshopt filter {} has stride {stride}", quote(filter)));
        }
    }
    Ok(())
}

/// Rewrites elements of four signed components, of `SIZE` bytes each.
fn map_quads<const SIZE: usize>(bytes: &mut [u8], map: impl Fn([i32; 4]) -> [i32; 4]) {
    for quad in bytes.as_chunks_mut::<SIZE>().0.as_chunks_mut::<4>().0 {
        let signed = quad.map(|part| {
            i32::from(i16::from_le_bytes([part[0], part[SIZE - 1]]) >> (16 - 8 * SIZE))
        });
        *quad = map(signed).map(|part| std::array::from_fn(|byte| part.to_le_bytes()[byte]));
    }
}

fn rounded(value: f32) -> i32 {
    (value + 0.5f32.copysign(value)) as i32
}

fn octahedral([x, y, one, w]: [i32; 4], unit: f32) -> [i32; 4] {
    let z = one - x.abs() - y.abs();
    let unfolded = |part: i32| if part >= 0 { part + z.min(0) } else { part - z.min(0) };
    let vector = glam::Vec3::new(unfolded(x) as f32, unfolded(y) as f32, z as f32);
    let [x, y, z] = (vector.normalize_or_zero() * unit).to_array().map(rounded);
    [x, y, z, w]
}

/// The last component gives the scale of the others, and which one was left out.
fn quaternion([x, y, z, last]: [i32; 4]) -> [i32; 4] {
    let scale = std::f32::consts::FRAC_1_SQRT_2 / (last | 3) as f32;
    let [x, y, z] = [x, y, z].map(|part| part as f32 * scale);
    let largest = (1.0 - x * x - y * y - z * z).max(0.0).sqrt();
    let mut parts = [largest, x, y, z].map(|part| rounded(part * 32767.0));
    parts.rotate_right(last as usize & 3);
    parts
}

/// YCoCg, with alpha's highest bit marking the precision.
fn color([luma, orange, green, alpha]: [i32; 4], unit: i32) -> [i32; 4] {
    let (luma, alpha) = (luma & unit, alpha & unit);
    let range = (2 << (alpha | 1).ilog2()) - 1;
    let alpha = (alpha << 1 & range) | (alpha & 1);
    [luma + orange - green, luma + green, luma - orange - green, alpha]
        .map(|part| rounded(part as f32 * (unit as f32 / range as f32)))
}
