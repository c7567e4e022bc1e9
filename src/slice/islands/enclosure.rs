//! Joins shells to the solids that enclose them.

use super::shells::Shells;
use crate::geometry::{Aabb, Plane, Side};
use crate::spatial::DisjointSets;
use glam::{DVec2, DVec3, Vec3};

/// Measures shells from the plane, so that those it left open behave as if they were capped.
pub(super) struct Enclosure<'a> {
    shells: &'a Shells<'a>,
    plane: &'a Plane,
    /// The side of points that lie in the plane.
    side: Side,
    thickness: f64,
    volumes: Vec<Option<f64>>,
}

impl<'a> Enclosure<'a> {
    pub(super) fn new(shells: &'a Shells<'a>, plane: &'a Plane, side: Side) -> Self {
        let thickness = plane.thickness(&shells.bounds());
        Self { shells, plane, side, thickness, volumes: vec![None; shells.all.len()] }
    }

    /// Joins each cavity to the smallest solid around it. With `join_buried`, a shell inside
    /// another's material joins it too, while one that is loose in a cavity does not.
    pub(super) fn join_enclosed(
        &mut self,
        neighbours: &[[u32; 2]],
        join_buried: bool,
        islands: &mut DisjointSets,
    ) {
        let shells = self.shells;
        let bounds = |shell: u32| &shells.all[shell as usize].bounds;
        let fits = |inner: &Aabb, outer: &Aabb| inner.union(*outer) == *outer;
        let both_ways = neighbours.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let mut nested: Vec<_> =
            both_ways.filter(|&[inner, outer]| fits(bounds(inner), bounds(outer))).collect();
        let size = |shell: u32| bounds(shell).diagonal();
        nested.sort_by(|a, b| a[0].cmp(&b[0]).then(size(a[1]).total_cmp(&size(b[1]))));

        for candidates in nested.chunk_by(|a, b| a[0] == b[0]) {
            let inner = candidates[0][0];
            if candidates.iter().all(|pair| islands.root(pair[1]) == islands.root(inner)) {
                continue;
            }
            let is_cavity = self.volume(inner) < 0.0;
            if !is_cavity && !join_buried {
                continue;
            }
            let point = self.point_on(inner);
            // Going outwards, the wall of a cavity cancels the solid that holds it.
            let mut winding = 0;
            for &[_, outer] in candidates {
                winding += self.winding_number(outer, point);
                if winding > 0 {
                    islands.join(inner, outer);
                    break;
                }
            }
        }
    }

    /// Six times the volume between a shell and the plane.
    fn volume(&mut self, shell: u32) -> f64 {
        *self.volumes[shell as usize].get_or_insert_with(|| {
            let shell = &self.shells.all[shell as usize];
            let center = shell.bounds.center().as_dvec3();
            let origin = center - self.plane.normal() * self.plane.signed_distance(center);
            let corners = shell.triangles.iter().map(|&triangle| shell.corners(triangle));
            let offset = |corner: Vec3| corner.as_dvec3() - origin;
            corners.map(|[a, b, c]| offset(a).dot(offset(b).cross(offset(c)))).sum()
        })
    }

    /// The middle of the shell's first triangle, which is not one of its cap's.
    fn point_on(&self, shell: u32) -> DVec3 {
        let shell = &self.shells.all[shell as usize];
        shell.corners(shell.triangles[0]).map(Vec3::as_dvec3).iter().sum::<DVec3>() / 3.0
    }

    /// How many more times the ray from `point` leaves the shell than it enters.
    fn winding_number(&self, shell: u32, point: DVec3) -> i32 {
        let (shell, height) = (&self.shells.all[shell as usize], self.plane.signed_distance(point));
        let is_in_plane = height.abs() <= self.thickness;
        let is_in_front = if is_in_plane { self.side == Side::Front } else { height > 0.0 };
        // It leads away from the plane, and along no edge that an artist would draw.
        let away = if is_in_front { self.plane.normal() } else { -self.plane.normal() };
        let ray = (away + DVec3::new(0.1371, -0.0917, 0.2243)).normalize();
        let (across, up) = ray.any_orthonormal_pair();
        let crossing = |triangle: [u32; 3]| {
            let corners = shell.corners(triangle).map(|corner| corner.as_dvec3() - point);
            let [a, b, c] = corners.map(|corner| DVec2::new(corner.dot(across), corner.dot(up)));
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let facing =
                i32::from(weights.min_element() > 0.0) - i32::from(weights.max_element() < 0.0);
            let is_ahead = || weights.abs().dot(corners.map(|corner| corner.dot(ray)).into()) > 0.0;
            if facing != 0 && is_ahead() { facing } else { 0 }
        };
        shell.triangles.iter().copied().map(crossing).sum()
    }
}
