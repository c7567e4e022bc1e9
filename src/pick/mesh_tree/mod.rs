//! A tree over a mesh's triangles.

mod inside;
mod leaf;
mod point;
mod rays;
mod solids;

use crate::Result;
use crate::error::ensure;
use crate::geometry::{Aabb, check_points, first_beyond, flatten};
use crate::memory::{heap_bytes, try_reserve_exact};
use crate::mesh::Mesh;
use crate::mesh::groups::Decision;
use crate::spatial::tree::Tree;
use glam::{DVec3, Vec3};
use leaf::Leaves;
use solids::Solids;
use std::sync::{Arc, OnceLock};

/// A blend of three normals must not overflow.
const MAX_NORMAL: f32 = 1e38;

/// Answers ray and point queries on a mesh, in the mesh's own space.
///
/// ```
/// use kerf::glam::{DVec3, Vec3};
/// use kerf::{mesh::MeshBuilder, pick::{MeshTree, Ray, RayOptions}};
///
/// let mesh = MeshBuilder::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]]).build()?;
/// let ray = Ray::new(DVec3::new(0.25, 0.25, 3.0), DVec3::NEG_Z)?;
/// let hit = MeshTree::new(mesh.into())?.raycast(&ray, &RayOptions::default());
/// assert_eq!(hit.map(|hit| hit.distance), Some(3.0));
/// # Ok::<(), kerf::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshTree {
    tree: Tree,
    leaves: Leaves,
    bounds: Aabb,
    /// Eight boxes that hold all the triangles between them.
    pub(super) parts: [[[f32; 8]; 2]; 3],
    /// Of a sphere around the triangles, about the middle of `bounds`.
    radius: f64,
    mesh: Arc<Mesh>,
    /// The normals that came with the latest refit, if any did.
    normals: Vec<Vec3>,
    was_refitted: bool,
    /// Made by the first [`Self::contains`].
    solids: OnceLock<Box<Solids>>,
}

impl MeshTree {
    /// Builds the tree.
    pub fn new(mesh: Arc<Mesh>) -> Result<Self> {
        let (tree, leaves) = Leaves::with_tree(&mesh.triangles, &mesh.positions)?;
        let (bounds, radius) = (tree.bounds(), radius_around(&tree.bounds(), &mesh.positions));
        let (normals, solids) = (Vec::new(), OnceLock::new());
        Ok(Self {
            bounds,
            parts: tree.top_boxes(),
            radius,
            tree,
            leaves,
            mesh,
            normals,
            was_refitted: false,
            solids,
        })
    }

    /// The mesh that it was built over. A refit does not move that.
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// The box around the triangles as they now lie.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Moves the vertices and keeps the tree's structure. Without `normals`, hits give the face
    /// normal as their smooth one from now on.
    pub fn refit(&mut self, positions: &[Vec3], normals: Option<&[Vec3]>) -> Result<()> {
        let needed = self.mesh.positions.len();
        Self::check_count(positions.len(), needed, "positions")?;
        Self::check_count(normals.map_or(needed, <[Vec3]>::len), needed, "normals")?;
        check_points(positions, "positions")?;
        let normals = normals.unwrap_or_default();
        if let Some(at) = first_beyond(flatten(normals), MAX_NORMAL).map(|part| part / 3) {
            ensure!(false, "normals[{at}] is {}; it must be finite and within 1e38", normals[at]);
        }
        // A piece's lids have corners of their own, which the leaves cannot give back later.
        let has_lids = |it: &Decision| it.triangles.len() > self.mesh.triangles.len();
        if self.mesh.cache.decision.get().is_some_and(has_lids) {
            self.solids()?;
        }
        let missing = normals.len().saturating_sub(self.normals.len());
        try_reserve_exact(&mut self.normals, missing)?;
        self.normals.clear();
        self.normals.extend_from_slice(normals);

        self.leaves.refit(&mut self.tree, &self.mesh.triangles, positions);
        self.solids.get_mut().into_iter().for_each(|solids| solids.refit(positions));
        (self.bounds, self.parts) = (self.tree.bounds(), self.tree.top_boxes());
        self.radius = radius_around(&self.bounds, positions);
        self.was_refitted = true;
        Ok(())
    }

    pub(crate) fn check_count(count: usize, needed: usize, name: &str) -> Result<()> {
        ensure!(count == needed, "there are {count} {name}, but the mesh has {needed} vertices");
        Ok(())
    }

    /// Whether `accepts` holds for a triangle, among those in boxes that `enters` lets in.
    pub(super) fn any_triangle(
        &self,
        enters: &dyn Fn(&Aabb) -> bool,
        accepts: &mut dyn FnMut(u32, [DVec3; 3]) -> bool,
    ) -> bool {
        self.tree.any_leaf(enters, |items| {
            (0..items.len()).any(|lane| {
                accepts(self.leaves.triangle(&items, lane), self.leaves.corners(&items, lane))
            })
        })
    }

    /// What the leaves of a tree over `mesh` take, which is most of its bytes.
    pub(crate) fn least_bytes_for(mesh: &Mesh) -> usize {
        Leaves::TRIANGLE_BYTES * mesh.triangles.len()
    }

    /// The bytes that a refit with this many normals adds.
    pub(crate) fn growth_for(&self, normals: usize) -> usize {
        normals.saturating_sub(self.normals.capacity()) * size_of::<Vec3>()
    }

    /// The bytes held, the mesh's aside.
    pub(crate) fn bytes(&self) -> usize {
        let extras = heap_bytes(&self.normals) + self.solids.get().map_or(0, |it| it.bytes());
        size_of::<Self>() + self.tree.bytes() + self.leaves.bytes() + extras
    }
}

/// Vertices that no triangle uses can only make it larger.
fn radius_around(bounds: &Aabb, positions: &[Vec3]) -> f64 {
    let center = bounds.center().as_dvec3();
    let squares = positions.iter().map(|position| position.as_dvec3().distance_squared(center));
    squares.fold(0.0, |most, square| if square > most { square } else { most }).sqrt() * 1.000_001
}
