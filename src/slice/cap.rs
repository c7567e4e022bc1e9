//! The cap's triangles, and the attributes of its vertices.

use super::islands::Labels;
use super::outline::{Outline, close_gaps};
use super::rim::Rim;
use super::subject::Subject;
use super::triangulate::triangulate;
use super::{CapOptions, CapSection, SliceOptions};
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::mesh::{Attribute, Layout};
use glam::{DMat3, DVec2, DVec3, Vec2, Vec3};

/// The triangles that close the back half; the front half takes them turned over.
#[derive(Default)]
pub(super) struct Cap {
    /// For each of the cap's vertices, its point on the rim.
    pub(super) points: Vec<u32>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Cap {
    /// Chains the rim into its outline, and fills that as the options ask.
    pub(super) fn over(
        subject: &Subject<'_>,
        rim: &mut Rim<'_>,
        plane: &Plane,
        options: &CapOptions,
    ) -> Result<(Self, Outline)> {
        // Art is full of edges along the axes. An odd angle keeps them from tying in the sweep.
        let [across, up] = axes_in(plane.normal(), DVec2::new(0.936, 0.352));
        let origin = rim.points.first().map_or(Vec3::ZERO, |point| point.0).as_dvec3();
        let place = |&(position, _): &(Vec3, u32)| {
            let offset = position.as_dvec3() - origin;
            Vec2::new(offset.dot(across) as f32, offset.dot(up) as f32)
        };
        let places: Vec<Vec2> = rim.points.iter().map(place).collect();
        let outline = Outline::trace(rim.take_edges(), &places);
        if options.section == CapSection::None {
            return Ok((Self::default(), outline));
        }

        let noise = 2.0 * f32::EPSILON * subject.bounds.reach().max_element();
        // Shells are found only if overlapping ones both hold a hole.
        let mut labels = None;
        let mut shell_of = |point: u32| {
            let labels = labels.get_or_insert_with(|| Labels::of(subject.mesh));
            labels.as_ref().map_or(0, |labels| labels.shell_of(rim.source_of(point)))
        };
        let mut triangles = if options.close_open_loops {
            let mut loops = outline.closed.clone();
            close_gaps(&outline.open, &places, &mut loops);
            triangulate(&loops, &places, noise, &mut shell_of)
        } else {
            triangulate(&outline.closed, &places, noise, &mut shell_of)
        };
        labels.transpose()?;
        let mut numbers = vec![0; places.len()];
        triangles.as_flattened().iter().for_each(|&point| numbers[point as usize] = 1);
        let points: Vec<u32> =
            (0..places.len() as u32).filter(|&point| numbers[point as usize] == 1).collect();
        if points.len() < places.len() {
            points.iter().zip(0..).for_each(|(&point, number)| numbers[point as usize] = number);
            triangles
                .as_flattened_mut()
                .iter_mut()
                .for_each(|point| *point = numbers[*point as usize]);
        }
        Ok((Self { points, triangles }, outline))
    }
}

/// Two unit axes that make a right-handed frame with `normal`, turned by the angle whose cosine
/// and sine are `turn`. Unturned, the second is as near to Y as it can be, or else to -Z.
pub(super) fn axes_in(normal: DVec3, turn: DVec2) -> [DVec3; 2] {
    let upward = if normal.y.abs() < 0.999 { DVec3::Y } else { DVec3::NEG_Z };
    let across = upward.cross(normal).normalize();
    let up = normal.cross(across);
    [across * turn.x + up * turn.y, up * turn.x - across * turn.y]
}

/// Gives cap vertices their attributes. What it has no value for stays as on the rim.
pub(super) struct CapPainter<'a> {
    options: &'a CapOptions,
    /// The back half's normal.
    normal: Vec3,
    tangent: Vec3,
    bitangent_sign: f32,
    /// A position's products with these are its U and V.
    uv_gradients: [DVec3; 2],
}

impl<'a> CapPainter<'a> {
    /// UVs are measured in the world, so that the texture is not stretched on an object that is.
    pub(super) fn new(local: &Plane, options: &'a SliceOptions) -> Self {
        let to_world = options.transform.map_or(DMat3::IDENTITY, |transform| transform.linear());
        let (options, scale) = (&options.cap, options.cap.uv_scale.as_dvec2());
        let (sine, cosine) = libm::sincos(options.uv_rotation.into());
        let normal = (to_world.inverse().transpose() * local.normal()).normalize();
        let [u, v] = axes_in(normal, DVec2::new(cosine, sine));
        let [tangent, bitangent] =
            [u * scale.x.signum(), v * scale.y.signum()].map(|axis| to_world.inverse() * axis);
        let is_along_v = local.normal().cross(tangent).dot(bitangent) > 0.0;
        Self {
            options,
            normal: local.normal().as_vec3(),
            tangent: tangent.normalize().as_vec3(),
            bitangent_sign: if is_along_v == options.flip_bitangent { -1.0 } else { 1.0 },
            uv_gradients: [u * scale.x, v * scale.y].map(|axis| to_world.transpose() * axis),
        }
    }

    /// Paints the rows of the cap's vertices, which lie at `positions`.
    pub(super) fn paint(&self, side: Side, layout: &Layout, positions: &[Vec3], rows: &mut [f32]) {
        let facing = if side == Side::Back { 1.0 } else { -1.0 };
        for channel in layout.channels() {
            let values = rows.chunks_exact_mut(layout.width()).map(|row| &mut row[channel.span()]);
            match channel.attribute {
                Attribute::Normal => {
                    values.for_each(|value| put(value, (self.normal * facing).extend(0.0).into()))
                }
                Attribute::Tangent => values.for_each(|value| {
                    put(value, self.tangent.extend(self.bitangent_sign * facing).into())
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
