//! A mesh as the plane meets it.

use super::lids;
use super::options::SliceOptions;
use crate::Result;
use crate::geometry::Aabb;
use crate::mesh::{Mesh, Pose, Skinner};
use glam::Vec3;
use std::borrow::Cow;

/// For a cut whose pieces stay in the pose: the mesh in that pose, and the options without it.
pub(super) fn frozen<'a>(
    mesh: &'a Mesh,
    options: &SliceOptions,
) -> Result<(Cow<'a, Mesh>, SliceOptions)> {
    let mesh = lids::drawn_on_request(mesh, options)?;
    let posed = options.pose.as_ref().map(|pose| mesh.posed(pose)).transpose()?;
    Ok((posed.map_or(mesh, Cow::Owned), SliceOptions { pose: None, ..options.clone() }))
}

/// A mesh, and where its vertices are: in a pose, or as they were made.
pub(super) struct Subject<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) skinner: Option<Skinner<'a>>,
    pub(super) positions: Cow<'a, [Vec3]>,
    pub(super) bounds: Aabb,
}

impl<'a> Subject<'a> {
    pub(super) fn new(mesh: &'a Mesh, pose: Option<&'a Pose>) -> Result<Self> {
        let Some(pose) = pose else {
            return Ok(Self {
                mesh,
                skinner: None,
                positions: Cow::from(&mesh.positions),
                bounds: mesh.bounds,
            });
        };
        let skinner = Skinner::new(mesh, pose)?;
        let positions = skinner.positions(mesh)?;
        let bounds = match mesh.unused.is_empty() {
            true => Aabb::around(&positions),
            false => crate::mesh::bounds_of(&positions, &mesh.triangles),
        };
        Ok(Self { mesh, skinner: Some(skinner), positions: positions.into(), bounds })
    }

    #[inline]
    pub(super) fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|vertex| self.positions[vertex as usize])
    }

    /// A weld id may name a vertex that is unused, or that a pose has taken elsewhere.
    pub(super) fn is_weld_sound(&self) -> bool {
        self.mesh.unused.is_empty() && self.skinner.is_none()
    }

    pub(super) fn section_bounds(&self, section: u32) -> Aabb {
        if self.skinner.is_some() {
            self.bounds
        } else {
            self.mesh.bounds_of_section(section as usize)
        }
    }
}
