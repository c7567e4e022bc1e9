//! The caps that a hull keeps to, and the rules for flat and small ones.

use super::Hull;
use crate::Result;
use crate::error::ensure;
use crate::geometry::MAX_COORDINATE;

/// How hulls are built and split.
///
/// A hull over a cap is replaced by a simpler one that encloses it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HullOptions {
    /// At least 4. The default, `u32::MAX`, is no cap.
    pub max_vertices: u32,
    /// Polygon faces: at least 4. The default is no cap.
    pub max_faces: u32,
    /// At least 4; Unity takes 255. The default is no cap.
    pub max_triangles: u32,
    /// A split drops a half that has less than this fraction of the hull's extent along the
    /// plane's normal. From 0 to 0.5; the default is 1e-4.
    pub min_size: f32,
    /// Whether points that span no volume get a thin hull around them. By default they are
    /// refused.
    pub thicken_flat: bool,
    /// Moves each face of a result in by this distance: give the physics engine's collision
    /// margin. A hull that is too thin for it keeps a sliver. Default 0.
    pub inset: f32,
}

impl Default for HullOptions {
    fn default() -> Self {
        Self {
            max_vertices: u32::MAX,
            max_faces: u32::MAX,
            max_triangles: u32::MAX,
            min_size: 1e-4,
            thicken_flat: false,
            inset: 0.0,
        }
    }
}

impl HullOptions {
    /// The same, for points that must give a hull even if they are flat.
    pub(crate) fn thickening(self) -> Self {
        Self { thicken_flat: true, ..self }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let Self { max_vertices, max_faces, max_triangles, min_size, inset, .. } = *self;
        let caps = [
            (max_vertices, "max_vertices"),
            (max_faces, "max_faces"),
            (max_triangles, "max_triangles"),
        ];
        for (cap, name) in caps {
            ensure!(cap >= 4, "{name} is {cap}, but no hull has fewer than 4");
        }
        ensure!(
            (0.0..=0.5).contains(&min_size),
            "min_size is {min_size}; it is a fraction of a hull's extent, from 0 to 0.5"
        );
        ensure!(
            (0.0..=MAX_COORDINATE).contains(&inset),
            "the hulls' inset is {inset}; it is a distance, from 0 to 1e12"
        );
        Ok(())
    }

    /// Whether the hull is within every cap.
    #[inline]
    pub(super) fn admits(&self, hull: &Hull) -> bool {
        hull.vertices.len() <= self.max_vertices as usize
            && hull.polygons.len() <= self.max_faces as usize
            && hull.triangle_count() <= self.max_triangles as usize
    }
}
