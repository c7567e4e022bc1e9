//! Colours are linear RGB until they are written.

use kerf::glam::Vec3;

pub type Color = Vec3;

pub const CLAY: Color = Vec3::new(0.62, 0.6, 0.56);
pub const INK: Color = Vec3::new(0.01, 0.015, 0.03);
pub const RED: Color = Vec3::new(0.85, 0.07, 0.05);
pub const YELLOW: Color = Vec3::new(0.95, 0.6, 0.02);
pub const GREEN: Color = Vec3::new(0.1, 0.5, 0.08);
pub const VIOLET: Color = Vec3::new(0.45, 0.1, 0.7);
pub const BLUE: Color = Vec3::new(0.04, 0.22, 0.75);

/// One of a series of soft colours, each far in hue from the one before.
pub fn distinct(index: usize) -> Color {
    let hue = (0.58 + index as f64 * 0.618_034).fract() as f32;
    let part = |third: f32| 0.45 + 0.25 * crate::shapes::on_circle(hue + 1.0 - third / 3.0).x;
    Vec3::new(part(0.0), part(1.0), part(2.0))
}

/// Takes sRGB's curve as a square, which is near enough for a preview.
pub(super) fn from_bytes(bytes: [u8; 3]) -> Color {
    let encoded = Vec3::from(bytes.map(f32::from)) / 255.0;
    encoded * encoded
}

pub(super) fn to_bytes(color: Color) -> [u8; 3] {
    color.to_array().map(|part| (part.sqrt() * 255.0 + 0.5) as u8)
}
