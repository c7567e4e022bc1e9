//! The attributes of a cap's vertices.

use super::options::{CapOptions, SliceOptions};
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::memory::try_collect;
use crate::mesh::{Attribute, Layout, Motion};
use crate::solid::polygon::axes_in;
use glam::{DMat3, DVec2, DVec3, Vec3, Vec4};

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

    pub(super) fn painter(&self, local: &Plane) -> CapPainter<'a> {
        let Self { options, to_world, to_local, turn } = *self;
        let scale = options.uv_scale.as_dvec2();
        let [u, v] = axes_in((to_local.transpose() * local.normal()).normalize(), turn);
        let (tangent, bitangent) =
            (to_local * (u * scale.x.signum()), to_local * (v * scale.y.signum()));
        let is_along_v = local.normal().cross(tangent).dot(bitangent) > 0.0;
        CapPainter {
            options,
            frame: Frame {
                normal: local.normal().as_vec3(),
                tangent: tangent.normalize().as_vec3(),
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
            let values = rows.chunks_exact_mut(layout.width()).map(|row| &mut row[channel.span()]);
            match channel.attribute {
                Attribute::Normal => {
                    self.paint_by_frame(values, |frame| (frame.normal * facing).extend(0.0))
                }
                Attribute::Tangent => self.paint_by_frame(values, |frame| {
                    frame.tangent.extend(frame.bitangent_sign * facing)
                }),
                Attribute::Color => values.for_each(|value| put(value, self.options.color.into())),
                Attribute::Uv(_) => values.zip(positions).for_each(|(value, position)| {
                    let uv = DVec2::from(
                        self.uv_gradients.map(|gradient| gradient.dot(position.as_dvec3())),
                    );
                    let uv = uv.as_vec2() + self.options.uv_offset;
                    put(value, [uv.x, uv.y, 0.0, 0.0]);
                }),
                Attribute::MorphNormal(_) | Attribute::MorphTangent(_) => {
                    values.for_each(|value| value.fill(0.0))
                }
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn paint_by_frame<'v>(
        &self,
        values: impl Iterator<Item = &'v mut [f32]>,
        part: impl Fn(&Frame) -> Vec4,
    ) {
        if self.bind_frames.is_empty() {
            let shared = part(&self.frame).into();
            values.for_each(|value| put(value, shared));
        } else {
            values.zip(&self.bind_frames).for_each(|(value, frame)| put(value, part(frame).into()));
        }
    }
}

/// Fills up to four components, without the call that a copy of unknown length would be.
#[inline(always)]
fn put(value: &mut [f32], parts: [f32; 4]) {
    for (index, part) in parts.into_iter().enumerate() {
        if let Some(component) = value.get_mut(index) {
            *component = part;
        }
    }
}
