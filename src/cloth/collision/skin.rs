//! Poses a collider's mesh.

use crate::Result;
use crate::cloth::skin::check_matrix;
use crate::error::ensure;
use crate::memory::{heap_bytes, try_reserve_exact};
use crate::mesh::Mesh;
use glam::{Mat4, Vec3};

pub(super) struct Skin {
    mesh: Mesh,
    /// The highest joint in use.
    last_joint: usize,
    pub(super) matrices: Vec<Mat4>,
}

impl Skin {
    /// `None` unless the mesh has joints and weights.
    pub(super) fn of(mesh: &Mesh) -> Result<Option<Self>> {
        let Some(&(last_joint, _)) = mesh.joint_weights()?.last() else { return Ok(None) };
        Ok(Some(Self { mesh: mesh.clone(), last_joint: last_joint as usize, matrices: Vec::new() }))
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
        posed.copy_from_slice(self.mesh.positions());
        self.mesh.skin_in_place(&self.matrices, posed);
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.mesh.bytes() + heap_bytes(&self.matrices)
    }
}
