//! Poses vertices for drawing, a block at a time and without allocating.

use super::pose::{check_pose, joint_number};
use super::skinning::{LaneMatrix, blend_joints};
use super::{Attribute, Channel, Mesh};
use crate::Result;
use crate::geometry::MAX_COORDINATE;
use crate::geometry::lanes::with_lanes;
use fearless_simd::Simd;
use glam::{Mat3, Mat4, Vec3};

/// A joint whose axes differ by less than this in length and angle turns normals as it does
/// directions.
const EVEN_SCALE: f32 = 1e-3;

/// What a pose changes of a vertex.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct PosedVertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) tangent: Vec3,
    pub(crate) bitangent_sign: f32,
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

impl<'a, J: Fn(usize) -> Mat4, W: Fn(usize) -> f32> Poser<'a, J, W> {
    /// Normals and tangents are posed only if `is_wanted`.
    pub(crate) fn new(
        mesh: &'a Mesh,
        joints: (usize, J),
        morph_weights: (usize, W),
        is_wanted: impl Fn(Attribute) -> bool,
    ) -> Result<Self> {
        check_pose(mesh, (0..joints.0).map(&joints.1), (0..morph_weights.0).map(&morph_weights.1))?;
        let mut used = mesh.joint_weights()?.iter().map(|it| joints.1(it.0 as usize));
        let wanted = |attribute| mesh.layout.find(attribute).filter(|_| is_wanted(attribute));
        Ok(Self {
            mesh,
            skin: mesh.layout.find(Attribute::Joints).filter(|_| joints.0 > 0),
            normals: wanted(Attribute::Normal),
            tangents: wanted(Attribute::Tangent),
            is_stretched: used.any(|matrix| stretches(Mat3::from_mat4(matrix))),
            handedness: if mesh.is_mirrored_by(&joints.1)? { -1.0 } else { 1.0 },
            joints,
            morph_weights,
        })
    }

    /// Fills `block` with the vertices from `first` on.
    pub(crate) fn pose(&self, first: usize, block: &mut [PosedVertex]) {
        let width = self.mesh.layout.width();
        let rows = &self.mesh.rows[first * width..][..block.len() * width];
        block.iter_mut().zip(&self.mesh.positions[first..]).for_each(|(to, at)| to.position = *at);
        if width == 0 {
            return;
        }
        let rows = rows.chunks_exact(width);
        if let Some(Channel { offset, .. }) = self.normals {
            let pairs = block.iter_mut().zip(rows.clone());
            pairs.for_each(|(vertex, row)| vertex.normal = Vec3::from_slice(&row[offset..]));
        }
        if let Some(channel) = self.tangents {
            for (vertex, row) in block.iter_mut().zip(rows.clone()) {
                let tangent = &row[channel.span()];
                vertex.tangent = Vec3::from_slice(tangent);
                vertex.bitangent_sign = tangent.get(3).unwrap_or(&1.0) * self.handedness;
            }
        }
        self.morph(rows.clone(), block);
        match self.skin {
            // Nearly all skins have four influences, and a known count unrolls.
            Some(skin @ Channel { components: 4, .. }) => {
                with_lanes!(simd => self.skin(simd, Channel { components: 4, ..skin }, rows, block));
            }
            Some(skin) => with_lanes!(simd => self.skin(simd, skin, rows, block)),
            None => {}
        }
        if self.normals.is_some() {
            block.iter_mut().for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Y));
        }
        if self.tangents.is_some() {
            block
                .iter_mut()
                .for_each(|vertex| vertex.tangent = vertex.tangent.normalize_or(Vec3::X));
        }
    }

    fn morph<'b>(&self, rows: impl Iterator<Item = &'b [f32]> + Clone, block: &mut [PosedVertex]) {
        let (count, weight_of) = &self.morph_weights;
        for Channel { attribute, offset, .. } in self.mesh.layout.channels() {
            let target = attribute.morph_target().map(usize::from).filter(|target| target < count);
            let Some(weight) = target.map(weight_of).filter(|&weight| weight != 0.0) else {
                continue;
            };
            for (vertex, row) in block.iter_mut().zip(rows.clone()) {
                let value = match attribute {
                    Attribute::MorphPosition(_) => &mut vertex.position,
                    Attribute::MorphNormal(_) => &mut vertex.normal,
                    _ => &mut vertex.tangent,
                };
                // A wild target must not overflow, here or under the joints.
                let moved = *value + Vec3::from_slice(&row[*offset..]) * weight;
                *value = moved.clamp(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));
            }
        }
    }

    #[inline(always)]
    fn skin<'b, S: Simd>(
        &self,
        simd: S,
        skin: Channel,
        rows: impl Iterator<Item = &'b [f32]>,
        block: &mut [PosedVertex],
    ) {
        let (last, matrix_of) = (self.joints.0 - 1, &self.joints.1);
        let (has_normals, has_tangents) = (self.normals.is_some(), self.tangents.is_some());
        for (vertex, row) in block.iter_mut().zip(rows) {
            let (numbers, weights) =
                row[skin.offset..][..2 * skin.components].split_at(skin.components);
            // A joint without weight may be out of range.
            let influences = (numbers.iter().zip(weights))
                .map(|(&joint, &weight)| (matrix_of(joint_number(joint).min(last)), weight));
            let Some(matrix) = blend_joints(LaneMatrix::zero(simd), influences) else { continue };
            vertex.position = matrix.point(vertex.position);
            if has_normals && self.is_stretched {
                let (x, y, z) =
                    (matrix.vector(Vec3::X), matrix.vector(Vec3::Y), matrix.vector(Vec3::Z));
                let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
                vertex.normal = cofactors * vertex.normal * self.handedness;
            } else if has_normals {
                vertex.normal = matrix.vector(vertex.normal);
            }
            if has_tangents {
                vertex.tangent = matrix.vector(vertex.tangent);
            }
        }
    }
}

fn stretches(linear: Mat3) -> bool {
    let (form, scale) = (linear.transpose() * linear, linear.x_axis.length_squared());
    !form.abs_diff_eq(Mat3::IDENTITY * scale, EVEN_SCALE * scale)
}
