//! The border of a triangle mesh, as closed loops.

mod border;
mod chain;
mod loops;
mod simplify;

pub(crate) use loops::Span;
pub use loops::{Outline, Outlines};

use crate::Result;
use crate::error::ensure;
use crate::mesh::Mesh;

impl Outlines {
    /// Chains a mesh's border edges into loops, each edge into exactly one. Vertices at equal
    /// positions count as one, and no loop visits a position twice.
    ///
    /// Triangles that connect through edges form a surface. Its largest loop is the outer edge,
    /// and the others are holes.
    pub fn of_mesh(mesh: &Mesh) -> Result<Self> {
        chain::chain(&border::find(mesh)?, mesh)
    }

    /// The same loops through fewer of their points: none that is left out lies farther than
    /// `tolerance` from its loop. Zero leaves out only points on straight stretches.
    ///
    /// Each loop keeps its direction and three points. Stretches that were within twice the
    /// tolerance of each other may come to cross.
    pub fn simplified(&self, tolerance: f32) -> Result<Self> {
        ensure!(
            tolerance.is_finite() && tolerance >= 0.0,
            "tolerance is {tolerance}; it must be finite and not negative"
        );
        let mut simpler = Self::default();
        for outline in self.iter() {
            let kept = simplify::points_to_keep(outline.points, tolerance.into())?;
            simpler.push(kept.iter().map(|&at| (outline.points[at], outline.vertices[at])))?;
            simpler.set_hole(simpler.len() - 1, outline.is_hole);
        }
        Ok(simpler)
    }
}
