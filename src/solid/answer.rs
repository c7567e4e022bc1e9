//! Gives out the one answer to what is solid, which is worked out on first need.

use super::decide::decide;
use crate::Result;
use crate::mesh::groups::{Role, Surface};
use crate::mesh::{Closure, Embedding, Mesh, Pose, cached};

impl Mesh {
    /// The triangles by role and layer, with the lids.
    pub(crate) fn solid(&self) -> Result<Surface<'_>> {
        let is_new = self.cache.decision.get().is_none();
        let decision = cached(&self.cache.decision, || decide(self, false))?;
        if is_new {
            self.validate_groups();
        }
        Ok(self.surface_of(decision))
    }

    /// As [`Self::solid`]. With `close_sheets`, every shell that can enclose anything is a solid.
    pub(crate) fn solid_with(&self, close_sheets: bool) -> Result<Surface<'_>> {
        let usual = self.solid()?;
        if !close_sheets || !usual.has(Role::Sheet) {
            return Ok(usual);
        }
        let decision = cached(&self.cache.with_closed_sheets, || decide(self, true).map(Box::new))?;
        Ok(self.surface_of(decision))
    }

    /// A copy that is frozen in a pose. It has the same attributes, with normals and tangents
    /// turned, and what was solid stays so.
    pub fn posed(&self, pose: &Pose) -> Result<Self> {
        let (mut posed, is_mirrored) = self.frozen_in(pose)?;
        if self.closure != Closure::Unknown && posed.closure != Closure::Unknown {
            return Ok(posed);
        }
        self.solid()?;
        let mut decision = self.cache.decision.get().cloned().unwrap_or_default();
        if is_mirrored {
            decision.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        // A pose may part vertices that shared a position, and so open what the lids closed.
        let solids = posed.surface_of(&decision);
        if Embedding::of(&posed.positions)?.is_closed(solids.solid_triangles()) {
            (posed.closure, posed.cache.decision) = (Closure::Unknown, decision.into());
            // Lids may use vertices that no drawn triangle does.
            if posed.unused != self.unused {
                let solids = posed.solid()?.triangles;
                posed.bounds = crate::mesh::bounds_of(&posed.positions, solids);
                posed.unused.clone_from(&self.unused);
            }
        }
        Ok(posed)
    }
}
