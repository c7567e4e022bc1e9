//! What a tree needs besides the drawn triangles to know their inside: roles and lids.

use super::leaf::Leaves;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{heap_bytes, try_collect};
use crate::mesh::{Mesh, Role};
use crate::spatial::tree::Tree;
use glam::Vec3;

#[derive(Clone, Debug)]
pub(super) struct Solids {
    /// Each drawn triangle's. Empty if all are [`Role::Solid`].
    roles: Vec<Role>,
    lids: Vec<[u32; 3]>,
    pub(super) lid_tree: Tree,
    pub(super) lid_leaves: Leaves,
    /// Around the lids.
    pub(super) bounds: Aabb,
}

impl Solids {
    /// `positions` are where the mesh's vertices now lie.
    pub(super) fn of(mesh: &Mesh, positions: &[Vec3]) -> Result<Self> {
        let is_plain = mesh.solid()?.iter().all(|it| matches!(it.0.role, Role::Solid | Role::Lid));
        let roles = if is_plain { Vec::new() } else { mesh.roles()? };
        let lids = mesh.lids()?;
        let lids = try_collect(lids.len(), lids.iter().copied())?;
        let (lid_tree, lid_leaves) = Leaves::with_tree(&lids, positions)?;
        Ok(Self { roles, lids, bounds: lid_tree.bounds(), lid_tree, lid_leaves })
    }

    #[inline]
    pub(super) fn role_of(&self, triangle: u32) -> Role {
        self.roles.get(triangle as usize).copied().unwrap_or(Role::Solid)
    }

    pub(super) fn refit(&mut self, positions: &[Vec3]) {
        self.lid_leaves.refit(&mut self.lid_tree, &self.lids, positions);
        self.bounds = self.lid_tree.bounds();
    }

    pub(super) fn bytes(&self) -> usize {
        let lids = heap_bytes(&self.lids) + self.lid_tree.bytes() + self.lid_leaves.bytes();
        size_of::<Self>() + heap_bytes(&self.roles) + lids
    }
}
