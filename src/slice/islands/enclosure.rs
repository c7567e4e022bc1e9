//! Joins shells to the solids that enclose them.

use super::shells::Shells;
use crate::geometry::Aabb;
use crate::spatial::DisjointSets;
use crate::spatial::inside::winding_number;
use glam::{DVec3, Vec3};

pub(super) struct Enclosure<'a> {
    shells: &'a Shells<'a>,
    volumes: Vec<Option<f64>>,
}

impl<'a> Enclosure<'a> {
    pub(super) fn new(shells: &'a Shells<'a>) -> Self {
        Self { shells, volumes: vec![None; shells.all.len()] }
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
                winding += winding_number(shells.all[outer as usize].solid(), point);
                if winding > 0 {
                    islands.join(inner, outer);
                    break;
                }
            }
        }
    }

    /// Six times the volume of a shell's solids.
    fn volume(&mut self, shell: u32) -> f64 {
        *self.volumes[shell as usize].get_or_insert_with(|| {
            let shell = &self.shells.all[shell as usize];
            let origin = shell.bounds.center().as_dvec3();
            let offset = |corner: Vec3| corner.as_dvec3() - origin;
            shell.solid().map(|[a, b, c]| offset(a).dot(offset(b).cross(offset(c)))).sum()
        })
    }

    /// The middle of the shell's first triangle, which is not one of its cap's.
    fn point_on(&self, shell: u32) -> DVec3 {
        let shell = &self.shells.all[shell as usize];
        shell.corners(shell.triangles[0]).map(Vec3::as_dvec3).iter().sum::<DVec3>() / 3.0
    }
}
