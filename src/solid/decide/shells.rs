//! Shells: sets of triangles that are judged together, and their measures.

use super::faces::{Faces, HalfEdge, Kind};
use super::seams::Border;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::try_filled;
use crate::mesh::file_by_vertex;
use crate::spatial::DisjointSets;
use glam::DVec3;
use std::ops::Range;

pub(super) const NO_SHELL: u32 = u32::MAX;

/// Sums over a shell's triangles, once they are turned.
#[derive(Clone)]
pub(super) struct Shell {
    /// Its part of [`Shells::members`].
    pub(super) members: Range<usize>,
    pub(super) bounds: Aabb,
    pub(super) area: f64,
    /// The sum of the areas along their normals: zero if it is closed.
    pub(super) opening: DVec3,
    /// Between its triangles and the middle of its box.
    pub(super) volume: f64,
    /// Whether the host, or an earlier cut, has made it a solid.
    pub(super) must_be_solid: bool,
    /// Whether that holds for all of it, so that it has no pit.
    pub(super) is_all_solid: bool,
    pub(super) is_doubled: bool,
}

impl Shell {
    pub(super) fn origin(&self) -> DVec3 {
        self.bounds.center().as_dvec3()
    }
}

pub(super) struct Shells {
    pub(super) all: Vec<Shell>,
    /// Each triangle's shell, or [`NO_SHELL`].
    pub(super) of_triangle: Vec<u32>,
    pub(super) is_turned: Vec<bool>,
    /// Shell after shell, its triangles.
    pub(super) members: Vec<u32>,
}

impl Shells {
    pub(super) fn triangles(&self, shell: &Shell) -> &[u32] {
        &self.members[shell.members.clone()]
    }

    /// A triangle's vertices, facing as its shell does.
    #[inline]
    pub(super) fn corners(&self, faces: &Faces<'_>, triangle: u32) -> [u32; 3] {
        let [a, b, c] = faces.mesh.triangles[triangle as usize];
        if self.is_turned[triangle as usize] { [a, c, b] } else { [a, b, c] }
    }

    pub(super) fn border(&self, faces: &Faces<'_>, side: HalfEdge, group: u32) -> Border {
        let [from, to, _] = side.among(&faces.mesh.triangles);
        let ends = if self.is_turned[side.triangle() as usize] { [to, from] } else { [from, to] };
        Border { side, ends, group }
    }

    /// Puts two shells into one set of triangles.
    pub(super) fn join(&self, pair: [u32; 2], sets: &mut DisjointSets) {
        let [one, other] = pair.map(|shell| self.members[self.all[shell as usize].members.start]);
        sets.join(one, other);
    }

    pub(super) fn of_side(&self, side: HalfEdge) -> u32 {
        self.of_triangle[side.triangle() as usize]
    }

    /// A shell for each set of triangles.
    pub(super) fn measure(
        faces: &Faces<'_>,
        sets: &mut DisjointSets,
        is_turned: Vec<bool>,
    ) -> Result<Self> {
        let (roots, mut count) = (sets.roots(), 0);
        let mut of_triangle = try_filled(NO_SHELL, roots.len())?;
        for triangle in faces.candidates() {
            let root = roots[triangle as usize];
            of_triangle[triangle as usize] =
                if root == triangle { count } else { of_triangle[root as usize] };
            count += u32::from(root == triangle);
        }
        let labelled = faces.candidates().map(|at| [(of_triangle[at as usize], at)]);
        let (members, ends) = file_by_vertex(count as usize, labelled)?;
        let mut shells = Self { all: Vec::new(), of_triangle, is_turned, members };
        let starts = [0].into_iter().chain(ends.iter().copied());
        let ranges = starts.zip(&ends).map(|(start, &end)| start as usize..end as usize);
        shells.all = ranges.map(|range| shells.sum_up(faces, range)).collect();
        Ok(shells)
    }

    fn sum_up(&self, faces: &Faces<'_>, members: Range<usize>) -> Shell {
        let triangles = &self.members[members.clone()];
        let first = faces.position(faces.corners[triangles[0] as usize][0]);
        let (mut bounds, mut area, mut opening, mut volume) = (Aabb::EMPTY, 0.0, DVec3::ZERO, 0.0);
        let (mut is_all_solid, mut has_cap) = (false, false);
        for &triangle in triangles {
            is_all_solid |= faces.kinds[triangle as usize] == Kind::Solid;
            has_cap |= faces.kinds[triangle as usize] == Kind::Cap;
            let corners = faces.mesh.corners(self.corners(faces, triangle));
            let [a, b, c] = corners.map(|corner| corner.as_dvec3() - first);
            let normal = (b - a).cross(c - a);
            bounds = bounds.union(Aabb::of_triangle(corners));
            (area, opening) = (area + normal.length(), opening + normal);
            volume += a.dot(normal);
        }
        Shell {
            members,
            bounds,
            area: area / 2.0,
            opening: opening / 2.0,
            volume: (volume - (bounds.center().as_dvec3() - first).dot(opening)) / 6.0,
            must_be_solid: is_all_solid || has_cap,
            is_all_solid,
            is_doubled: false,
        }
    }
}
