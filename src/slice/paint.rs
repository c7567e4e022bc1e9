//! The attributes of a cap's vertices.

use super::options::{CapOptions, SliceOptions};
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::memory::try_collect;
use crate::mesh::{Attribute, Layout, Motion};
use crate::solid::polygon::axes_in;
use glam::{DMat3, DVec2, DVec3, Vec3, Vec4};
use std::iter::repeat;
use std::ops::Range;

/// The directions at a vertex of the back half's cap.
#[derive(Clone, Copy)]
struct Frame {
    normal: Vec3,
    tangent: Vec3,
    bitangent_sign: f32,
}

/// What all the caps of one cut share. UVs are measured in the world, so that the texture is not
/// stretched on an object that is.
#[derive(Clone, Copy)]
pub(super) struct CapStyle<'a> {
    options: &'a CapOptions,
    to_world: DMat3,
    to_local: DMat3,
    /// The cosine and the sine of the UVs' rotation.
    turn: DVec2,
}

impl<'a> CapStyle<'a> {
    pub(super) fn new(options: &'a SliceOptions) -> Self {
        let to_world = options.transform.map_or(DMat3::IDENTITY, |transform| transform.linear());
        let (sine, cosine) = libm::sincos(options.cap.uv_rotation.into());
        Self {
            options: &options.cap,
            to_world,
            to_local: to_world.inverse(),
            turn: DVec2::new(cosine, sine),
        }
    }

    #[inline]
    pub(super) fn painter(&self, local: &Plane) -> CapPainter<'a> {
        let Self { options, to_world, to_local, turn } = *self;
        let scale = options.uv_scale.as_dvec2();
        let is_in_world = to_world == DMat3::IDENTITY;
        // Without a transform the directions keep their length, which spares two square roots.
        let unit = |direction: DVec3| if is_in_world { direction } else { direction.normalize() };
        let [u, v] = axes_in(unit(to_local.transpose() * local.normal()), turn);
        let (tangent, bitangent) =
            (to_local * (u * scale.x.signum()), to_local * (v * scale.y.signum()));
        let is_along_v = local.normal().cross(tangent).dot(bitangent) > 0.0;
        CapPainter {
            options,
            frame: Frame {
                normal: local.normal().as_vec3(),
                tangent: unit(tangent).as_vec3(),
                bitangent_sign: if is_along_v == options.flip_bitangent { -1.0 } else { 1.0 },
            },
            bind_frames: Vec::new(),
            uv_gradients: [
                to_world.transpose() * (u * scale.x),
                to_world.transpose() * (v * scale.y),
            ],
        }
    }
}

/// Gives cap vertices their attributes. What it has no value for stays as on the rim.
pub(super) struct CapPainter<'a> {
    options: &'a CapOptions,
    frame: Frame,
    /// In a pose, each vertex has its own in bind space.
    bind_frames: Vec<Frame>,
    /// A position's products with these are its U and V.
    uv_gradients: [DVec3; 2],
}

impl CapPainter<'_> {
    /// Takes the directions back through the motion of each of the cap's vertices.
    pub(super) fn unpose(&mut self, motions: impl ExactSizeIterator<Item = Motion>) -> Result<()> {
        let Frame { normal, tangent, bitangent_sign } = self.frame;
        let frame = |motion: Motion| {
            let (normal, tangent, handedness) = motion.frame_before(normal, tangent);
            Frame { normal, tangent, bitangent_sign: bitangent_sign * handedness }
        };
        self.bind_frames = try_collect(motions.len(), motions.map(frame))?;
        Ok(())
    }

    /// Paints the rows of the cap's vertices, which lie at `positions`.
    pub(super) fn paint(&self, side: Side, layout: &Layout, positions: &[Vec3], rows: &mut [f32]) {
        let facing = if side == Side::Back { 1.0 } else { -1.0 };
        for channel in layout.channels() {
            let values = Values { rows, width: layout.width(), span: channel.span() };
            match channel.attribute {
                Attribute::Normal => {
                    self.paint_by_frame(values, |frame| (frame.normal * facing).extend(0.0))
                }
                Attribute::Tangent => self.paint_by_frame(values, |frame| {
                    frame.tangent.extend(frame.bitangent_sign * facing)
                }),
                Attribute::Color => values.put(repeat(self.options.color)),
                Attribute::Uv(_) => {
                    let ([u, v], offset) = (self.uv_gradients, self.options.uv_offset);
                    values.put(positions.iter().map(|position| {
                        let position = position.as_dvec3();
                        let uv = DVec2::new(u.dot(position), v.dot(position)).as_vec2() + offset;
                        Vec4::new(uv.x, uv.y, 0.0, 0.0)
                    }))
                }
                Attribute::MorphNormal(_) | Attribute::MorphTangent(_) => {
                    values.put(repeat(Vec4::ZERO))
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn paint_by_frame(&self, values: Values<'_>, part: impl Fn(&Frame) -> Vec4) {
        if self.bind_frames.is_empty() {
            values.put(repeat(part(&self.frame)));
        } else {
            values.put(self.bind_frames.iter().map(part));
        }
    }
}

/// Whether [`CapPainter::paint`] leaves nothing as it was on the rim.
pub(super) fn paints_all(layout: &Layout) -> bool {
    use Attribute::{Color, MorphNormal, MorphTangent, Normal, Tangent, Uv};
    layout.channels().iter().all(|channel| {
        matches!(
            channel.attribute,
            Normal | Tangent | Color | Uv(_) | MorphNormal(_) | MorphTangent(_)
        )
    })
}

/// One channel of some rows.
struct Values<'a> {
    rows: &'a mut [f32],
    width: usize,
    span: Range<usize>,
}

impl Values<'_> {
    /// Gives each row as many components of its value as the channel has.
    #[inline(always)]
    fn put(self, values: impl Iterator<Item = Vec4>) {
        // A copy of a known length is a move or two, and one of an unknown length is a call.
        match self.span.len() {
            1 => self.put_known::<1>(values),
            2 => self.put_known::<2>(values),
            3 => self.put_known::<3>(values),
            _ => self.put_known::<4>(values),
        }
    }

    #[inline(always)]
    fn put_known<const N: usize>(self, mut values: impl Iterator<Item = Vec4>) {
        let mut at = self.span.start;
        while let Some(place) = self.rows.get_mut(at..at + N)
            && let Some(value) = values.next()
        {
            place.copy_from_slice(&value.to_array()[..N]);
            at += self.width;
        }
    }
}
