//! Poses a collider's mesh.

use crate::Result;
use crate::error::ensure;
use crate::geometry::{MAX_COORDINATE, first_beyond};
use crate::memory::{heap_bytes, try_reserve_exact};
use crate::mesh::Mesh;
use glam::{Mat4, Vec3};

pub(super) struct Skin {
    mesh: Mesh,
    /// The highest joint in use.
    last_joint: usize,
    matrices: Vec<Mat4>,
}

impl Skin {
    /// `None` unless the mesh has joints and weights.
    pub(super) fn of(mesh: &Mesh) -> Option<Self> {
        let &(last_joint, _) = mesh.joint_weights().last()?;
        Some(Self { mesh: mesh.clone(), last_joint: last_joint as usize, matrices: Vec::new() })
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
            let fits = first_beyond(&matrix.to_cols_array(), MAX_COORDINATE).is_none();
            ensure!(fits, "matrices[{index}] holds a number that is not finite or is past 1e12");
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
