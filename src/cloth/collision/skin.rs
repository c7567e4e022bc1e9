//! Poses a collider's mesh.

use crate::Result;
use crate::cloth::drive::check_matrix;
use crate::error::ensure;
use crate::geometry::lanes::with_lanes;
use crate::memory::{heap_bytes, try_grow, try_reserve_exact, try_with_capacity};
use crate::mesh::skinning::{LaneMatrix, blend_joints};
use crate::mesh::{Attribute, Mesh};
use glam::{Mat4, Vec3};

/// A vertex that is skinned, in the bind pose.
#[derive(Clone, Copy)]
struct Bound {
    vertex: u32,
    position: Vec3,
    /// How many of the influences, in their order, are its own.
    influence_count: u32,
}

/// Only what moves the positions: art splits about half of its vertices for their normals and UVs,
/// and leaves most weights zero.
#[derive(Clone)]
pub(super) struct Skin {
    bound: Vec<Bound>,
    influences: Vec<(u32, f32)>,
    /// Each of the other vertices, and the earlier one that it goes with.
    copies: Vec<[u32; 2]>,
    /// The highest joint in use.
    last_joint: usize,
    pub(super) matrices: Vec<Mat4>,
}

impl Skin {
    /// `None` unless the mesh has joints and weights.
    pub(super) fn of(mesh: &Mesh) -> Result<Option<Self>> {
        let Some(&(last_joint, _)) = mesh.joint_weights()?.last() else { return Ok(None) };
        let [joints, weights] = [Attribute::Joints, Attribute::Weights]
            .map(|it| mesh.attribute(it).into_iter().flatten());
        let mut rows = try_with_capacity(mesh.positions().len())?;
        rows.extend(joints.zip(weights));
        let (mut bound, mut influences, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        for (vertex, (&first, &position)) in
            (0..).zip(mesh.try_weld_ids()?.iter().zip(mesh.positions()))
        {
            let (joints, weights) = rows[vertex as usize];
            if first != vertex && rows[first as usize] == (joints, weights) {
                try_grow(&mut copies, 1)?;
                copies.push([vertex, first]);
                continue;
            }
            let used = joints.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
            try_grow(&mut bound, 1)?;
            try_grow(&mut influences, joints.len())?;
            bound.push(Bound { vertex, position, influence_count: used.clone().count() as u32 });
            influences.extend(used.map(|(&joint, &weight)| (joint as u32, weight)));
        }
        Ok(Some(Self {
            bound,
            influences,
            copies,
            last_joint: last_joint as usize,
            matrices: Vec::new(),
        }))
    }

    /// Fills `posed`, which has a place for each vertex.
    pub(super) fn apply(
        &mut self,
        count: usize,
        matrix: impl Fn(usize) -> Mat4,
        posed: &mut [Vec3],
    ) -> Result<()> {
        let last = self.last_joint;
        ensure!(count > last, "the pose has {count} matrices, but the mesh uses joint {last}");
        self.matrices.clear();
        try_reserve_exact(&mut self.matrices, last + 1)?;
        for (index, matrix) in (0..=last).map(matrix).enumerate() {
            check_matrix(&matrix, index)?;
            self.matrices.push(matrix);
        }
        self.skin(posed);
        Ok(())
    }

    fn skin(&self, posed: &mut [Vec3]) {
        let mut influences = &self.influences[..];
        with_lanes!(simd => for &Bound { vertex, position, influence_count } in &self.bound {
            let own;
            (own, influences) = influences.split_at(influence_count as usize);
            let joints = own.iter().map(|&(joint, weight)| (&self.matrices[joint as usize], weight));
            posed[vertex as usize] = match blend_joints(LaneMatrix::zero(simd), joints) {
                Some(sum) => sum.point(position),
                None => position,
            };
        });
        self.copies
            .iter()
            .for_each(|&[vertex, first]| posed[vertex as usize] = posed[first as usize]);
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.bound)
            + heap_bytes(&self.influences)
            + heap_bytes(&self.copies)
            + heap_bytes(&self.matrices)
    }
}
