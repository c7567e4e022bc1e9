//! Whether a point is inside what the mesh encloses, as [`crate::solid`] decides that.

use super::MeshTree;
use super::leaf::Leaves;
use super::solids::Solids;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::try_collect;
use crate::mesh::{Role, cached};
use crate::pick::cast::Cast;
use crate::pick::contact::keep_nearest;
use crate::pick::{Ray, RayOptions, rounded_out};
use crate::spatial::inside::winding_number;
use crate::spatial::tree::Tree;
use glam::{DVec3, Vec3, Vec3Swizzles};

/// A direction that lies in no plane that people build: a ray misses the triangles along it.
const ASKEW: DVec3 = DVec3::new(0.913_742_118_3, 0.172_390_551_7, 0.367_905_482_9);

impl MeshTree {
    /// Whether `point` lies within one of the mesh's [solids](crate::solid), or on a triangle.
    /// Holes count as closed, and sheets hold nothing. The first call allocates, and decides what
    /// is solid unless that is done.
    pub fn contains(&self, point: DVec3) -> bool {
        self.try_contains(point).unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`Self::contains`], with a status in place of a panic if the allocator refuses.
    pub(crate) fn try_contains(&self, point: DVec3) -> Result<bool> {
        let solids = self.solids()?;
        let bounds = self.bounds.union(solids.bounds);
        if !(point.cmpge(bounds.min.as_dvec3()) & point.cmple(bounds.max.as_dvec3())).all() {
            return Ok(false);
        }
        let along = |axis| self.is_inside_along(axis, point, solids, &bounds);
        let first = along(2);
        // On a closed surface every axis agrees. A refit may have parted vertices that shared a
        // position, and a line that slips through such a crack is outvoted.
        Ok(if !self.was_refitted || along(0) == first { first } else { along(1) })
    }

    fn is_inside_along(&self, axis: usize, point: DVec3, solids: &Solids, bounds: &Aabb) -> bool {
        let spot = rounded_out(point, point);
        let mut line = spot;
        line.max[axis] = f32::MAX;
        // The inside test looks along Z, and turning the axes in a circle keeps the handedness.
        let turned = |at: DVec3| [at.yzx(), at.zxy(), at][axis];
        let (mut winding, mut is_on_surface) = (0, false);
        let mut count = |tree: &Tree, leaves: &Leaves, role_of: &dyn Fn(u32) -> Role| {
            tree.visit_overlapping(&line, |leaf| {
                for lane in 0..leaf.len() {
                    let corners = leaves.corners(&leaf, lane);
                    let around = Aabb::of_triangle(corners.map(|corner| corner.as_vec3()));
                    if !around.overlaps(&line) {
                        continue;
                    }
                    is_on_surface |= around.overlaps(&spot) && lies_on(point, corners, bounds);
                    let [a, b, c] = corners.map(|corner| turned(corner).as_vec3());
                    let outward = match role_of(leaves.triangle(&leaf, lane)) {
                        Role::Turned => Some([a, c, b]),
                        role => role.bounds_solid().then_some([a, b, c]),
                    };
                    winding += winding_number(outward.into_iter(), turned(point));
                }
            });
        };
        count(&self.tree, &self.leaves, &|triangle| solids.role_of(triangle));
        count(&solids.lid_tree, &solids.lid_leaves, &|_| Role::Lid);
        is_on_surface || winding != 0
    }

    /// Whether [`Self::contains`] has all that it needs.
    pub(crate) fn knows_solids(&self) -> bool {
        self.solids.get().is_some()
    }

    pub(super) fn solids(&self) -> Result<&Solids> {
        let work = || match self.was_refitted && !self.mesh.lids()?.is_empty() {
            true => Solids::of(&self.mesh, &self.refitted_positions()?),
            false => Solids::of(&self.mesh, &self.mesh.positions),
        };
        Ok(cached(&self.solids, || work().map(Box::new))?)
    }

    /// Where the latest refit put the triangles' vertices, which only the leaves remember.
    fn refitted_positions(&self) -> Result<Vec<Vec3>> {
        let given = &self.mesh.positions;
        let mut positions = try_collect(given.len(), given.iter().copied())?;
        self.any_triangle(&|_| true, &mut |triangle, corners| {
            for (vertex, corner) in self.mesh.triangles[triangle as usize].into_iter().zip(corners)
            {
                positions[vertex as usize] = corner.as_vec3();
            }
            false
        });
        Ok(positions)
    }
}

/// Exactly, by a ray of no length.
fn lies_on(point: DVec3, corners: [DVec3; 3], bounds: &Aabb) -> bool {
    let Ok(ray) = Ray::checked(point, ASKEW, 0.0) else { return false };
    let mut contact = None;
    let mut cast = Cast::new(&ray, None, &RayOptions::default(), bounds, 0.0);
    cast.offer(0, corners, &mut keep_nearest(&mut contact, true));
    contact.is_some()
}
