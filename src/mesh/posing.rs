//! Poses vertices for drawing, a block at a time and without allocating.

use super::pose::{check_pose, joint_number};
use super::skinning::{LaneMatrix, blend_joints};
use super::{Attribute, Channel, Mesh};
use crate::Result;
use crate::geometry::MAX_COORDINATE;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide, each};
use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{Mat3, Mat4, Vec3};
use std::slice::ChunksExact;

/// A joint whose axes differ by less than this in length and angle turns normals as it does
/// directions.
const EVEN_SCALE: f32 = 1e-3;

/// So many rows and as many of the host's vertices stay in cache while each attribute passes.
pub(crate) const BLOCK: usize = 128;

type Vectors = [[f32; 4]; BLOCK];

/// What a pose changes of some vertices. Only a tangent's fourth number has a meaning.
#[repr(align(32))]
pub(crate) struct PosedBlock {
    pub(crate) positions: Vectors,
    pub(crate) normals: Vectors,
    pub(crate) tangents: Vectors,
}

impl PosedBlock {
    pub(crate) const EMPTY: Self = {
        let zeros = [[0.0; 4]; BLOCK];
        Self { positions: zeros, normals: zeros, tangents: zeros }
    };
}

/// A pose that has been checked against a mesh, and that stays where its owner keeps it.
pub(crate) struct Poser<'a, J, W> {
    mesh: &'a Mesh,
    /// A count, and what gives each.
    joints: (usize, J),
    morph_weights: (usize, W),
    skin: Option<Channel>,
    normals: Option<Channel>,
    tangents: Option<Channel>,
    is_stretched: bool,
    handedness: f32,
}

impl<'a, J: Fn(usize) -> Mat4 + Copy, W: Fn(usize) -> f32> Poser<'a, J, W> {
    /// Normals and tangents are posed only if `is_wanted`.
    pub(crate) fn new(
        mesh: &'a Mesh,
        joints: (usize, J),
        morph_weights: (usize, W),
        is_wanted: impl Fn(Attribute) -> bool,
    ) -> Result<Self> {
        check_pose(mesh, (0..joints.0).map(joints.1), (0..morph_weights.0).map(&morph_weights.1))?;
        let mut used = mesh.joint_weights()?.iter().map(|it| joints.1(it.0 as usize));
        let wanted = |attribute| mesh.layout.find(attribute).filter(|_| is_wanted(attribute));
        Ok(Self {
            mesh,
            skin: mesh.layout.find(Attribute::Joints).filter(|_| joints.0 > 0),
            normals: wanted(Attribute::Normal),
            tangents: wanted(Attribute::Tangent),
            is_stretched: used.any(|matrix| stretches(Mat3::from_mat4(matrix))),
            handedness: if mesh.is_mirrored_by(joints.1)? { -1.0 } else { 1.0 },
            joints,
            morph_weights,
        })
    }

    /// Fills `block` with the vertices from `first` on.
    pub(crate) fn pose(&self, first: usize, block: &mut PosedBlock) {
        let (count, width) =
            (BLOCK.min(self.mesh.positions.len() - first), self.mesh.layout.width());
        let rows = self.mesh.rows[first * width..][..count * width].chunks_exact(width.max(1));
        for (to, position) in block.positions.iter_mut().zip(&self.mesh.positions[first..]) {
            position.write_to_slice(to);
        }
        for (channel, vectors) in
            [(self.normals, &mut block.normals), (self.tangents, &mut block.tangents)]
        {
            if let Some(Channel { offset, .. }) = channel {
                let pairs = vectors.iter_mut().zip(rows.clone());
                pairs.for_each(|(to, row)| to[..3].copy_from_slice(&row[offset..][..3]));
            }
        }
        self.morph(rows.clone(), block);
        with_lanes!(simd => {
            match self.skin {
                // Nearly all skins have four influences, and a known count unrolls.
                Some(skin @ Channel { components: 4, .. }) if !self.is_stretched => {
                    self.skin::<_, false>(simd, Channel { components: 4, ..skin }, rows.clone(), block);
                }
                Some(skin) => self.skin::<_, true>(simd, skin, rows.clone(), block),
                None => {}
            }
            let padded = count.next_multiple_of(LANES);
            if self.normals.is_some() {
                normalize(simd, &mut block.normals[..padded], Vec3::Y);
            }
            if self.tangents.is_some() {
                normalize(simd, &mut block.tangents[..padded], Vec3::X);
            }
        });
        if let Some(channel) = self.tangents {
            for (tangent, row) in block.tangents.iter_mut().zip(rows) {
                tangent[3] = row[channel.span()].get(3).unwrap_or(&1.0) * self.handedness;
            }
        }
    }

    fn morph(&self, rows: ChunksExact<f32>, block: &mut PosedBlock) {
        let (count, weight_of) = &self.morph_weights;
        for Channel { attribute, offset, .. } in self.mesh.layout.channels() {
            let target = attribute.morph_target().map(usize::from).filter(|target| target < count);
            let Some(weight) = target.map(weight_of).filter(|&weight| weight != 0.0) else {
                continue;
            };
            let vectors = match attribute {
                Attribute::MorphPosition(_) => &mut block.positions,
                Attribute::MorphNormal(_) => &mut block.normals,
                _ => &mut block.tangents,
            };
            for (value, row) in vectors.iter_mut().zip(rows.clone()) {
                // A wild target must not overflow, here or under the joints.
                let (moved, most) = (
                    Vec3::from_slice(value) + Vec3::from_slice(&row[*offset..]) * weight,
                    Vec3::splat(MAX_COORDINATE),
                );
                moved.clamp(-most, most).write_to_slice(value);
            }
        }
    }

    #[inline(always)]
    fn skin<S: Simd, const MAY_STRETCH: bool>(
        &self,
        simd: S,
        skin: Channel,
        rows: ChunksExact<f32>,
        block: &mut PosedBlock,
    ) {
        let (last, matrix_of) = (self.joints.0 - 1, self.joints.1);
        let (is_stretched, has_tangents) =
            (MAY_STRETCH && self.is_stretched, self.tangents.is_some());
        let (mut previous, mut blend) = (None, None);
        let frames = block.normals.iter_mut().zip(&mut block.tangents);
        for ((position, (normal, tangent)), row) in block.positions.iter_mut().zip(frames).zip(rows)
        {
            let own = &row[skin.offset..][..2 * skin.components];
            // Rigid parts and seams repeat a vertex's influences, and then its matrix serves again.
            let bits = |pair: (&f32, &f32)| pair.0.to_bits() ^ pair.1.to_bits();
            let differs = |last: &[f32]| own.iter().zip(last).map(bits).fold(0, |a, b| a | b) != 0;
            if previous.replace(own).is_none_or(differs) {
                let (numbers, weights) = own.split_at(skin.components);
                // A joint without weight may be out of range.
                let influences = (numbers.iter().zip(weights))
                    .map(|(&joint, &weight)| (matrix_of(joint_number(joint).min(last)), weight));
                blend = blend_joints(LaneMatrix::zero(simd), influences);
            }
            let Some(matrix) = blend else { continue };
            let [x, y, z, shift] = matrix.columns();
            *position = (x * position[0] + y * position[1] + (z * position[2] + shift)).to_array();
            if is_stretched {
                let [x, y, z] = [x, y, z].map(|axis: f32x4<S>| Vec3::from_slice(&axis.to_array()));
                let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
                (cofactors * Vec3::from_slice(normal) * self.handedness).write_to_slice(normal);
            } else {
                *normal = (x * normal[0] + y * normal[1] + z * normal[2]).to_array();
            }
            if has_tangents {
                *tangent = (x * tangent[0] + y * tangent[1] + z * tangent[2]).to_array();
            }
        }
    }
}

/// One that has no length, or that has overflowed, becomes `fallback`.
#[inline(always)]
fn normalize<S: Simd>(simd: S, vectors: &mut [[f32; 4]], fallback: Vec3) {
    for eight in vectors.as_flattened_mut().as_chunks_mut::<32>().0 {
        // The lanes come out in another order than the vectors, and go back in the same.
        let (vector, fourth) =
            Wide::from_rows(each!(I => f32x8::from_slice(simd, &eight[8 * I..][..8])));
        let square = vector.dot(vector);
        let is_sound = square.simd_ge(f32::MIN_POSITIVE) & square.simd_le(f32::MAX);
        let unit = vector * (f32x8::splat(simd, 1.0) / square.sqrt());
        let rows = Wide::select(is_sound, unit, Wide::splat(simd, fallback)).to_rows(fourth);
        each!(I => eight[8 * I..][..8].copy_from_slice(&rows[I].to_array()));
    }
}

fn stretches(linear: Mat3) -> bool {
    let (form, scale) = (linear.transpose() * linear, linear.x_axis.length_squared());
    !form.abs_diff_eq(Mat3::IDENTITY * scale, EVEN_SCALE * scale)
}
