//! Colour maps. Only PNG is decoded; a surface with another kind takes its plain colour.

use super::color::{self, Color};
use kerf::glam::Vec2;

const MAX_BYTES: usize = 1 << 28;

pub struct Texture {
    file: Vec<u8>,
    size: [usize; 2],
    pixels: Vec<([u8; 3], u8)>,
}

/// The place in `textures` of an image file, which is added if it is new.
pub fn find_or_decode(textures: &mut Vec<Texture>, file: &[u8]) -> Option<usize> {
    textures.iter().position(|texture| texture.file == file).or_else(|| {
        textures.push(Texture::decode(file)?);
        Some(textures.len() - 1)
    })
}

impl Texture {
    fn decode(file: &[u8]) -> Option<Self> {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().ok()?;
        // The decoder panics on a palette that ends within a colour.
        if reader.info().palette.as_ref().is_some_and(|palette| !palette.len().is_multiple_of(3)) {
            return None;
        }
        let mut bytes = vec![0; reader.output_buffer_size().filter(|&size| size <= MAX_BYTES)?];
        let info = reader.next_frame(&mut bytes).ok()?;
        let rgb = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
        let alpha =
            |pixel: &[u8]| if let [_, alpha] | [_, _, _, alpha] = *pixel { alpha } else { 255 };
        let pixels =
            bytes.chunks_exact(info.color_type.samples()).map(|it| (rgb(it), alpha(it))).collect();
        Some(Self {
            file: file.to_vec(),
            size: [info.width as usize, info.height as usize],
            pixels,
        })
    }

    pub fn sample(&self, uv: Vec2) -> Color {
        color::from_bytes(self.texel(uv).0)
    }

    pub fn is_clear(&self, uv: Vec2) -> bool {
        self.texel(uv).1 < 128
    }

    /// The nearest, repeating.
    fn texel(&self, uv: Vec2) -> ([u8; 3], u8) {
        let [column, row] = [0, 1].map(|axis| {
            let size = self.size[axis];
            ((uv[axis].rem_euclid(1.0) * size as f32) as usize).min(size - 1)
        });
        self.pixels[row * self.size[0] + column]
    }
}
