//! A mesh's triangles, as every stage of the decision sees them.

use crate::Result;
use crate::memory::try_collect;
use crate::mesh::{Mesh, SectionKind, is_collapsed};
use crate::spatial::closest::area_normal;
use glam::DVec3;

/// Two triangles on one edge lie on each other if their angle's cosine is above this: 0.6°.
pub(super) const FOLD: f64 = 0.99995;

pub(super) struct Faces<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) weld: &'a [u32],
    /// Each triangle's welded corners.
    pub(super) corners: Vec<[u32; 3]>,
    pub(super) kinds: Vec<Kind>,
}

/// What is known of a triangle beforehand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Unknown,
    /// Only solids are capped, so its shell is one. A sheet may still hang on that.
    Cap,
    /// Its whole shell is a solid.
    Solid,
    Sheet,
}

/// One side of a triangle: three times its number, plus the corner that the side starts at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HalfEdge(pub(super) u32);

impl HalfEdge {
    #[inline]
    pub(super) fn triangle(self) -> u32 {
        self.0 / 3
    }

    /// The triangle's corners, starting with this side's two ends.
    #[inline]
    pub(super) fn among(self, triangles: &[[u32; 3]]) -> [u32; 3] {
        let [a, b, c] = triangles[self.triangle() as usize];
        [[a, b, c], [b, c, a], [c, a, b]][self.0 as usize % 3]
    }
}

impl<'a> Faces<'a> {
    /// With `close_sheets`, all that the host has not called a sheet is to be solid.
    pub(super) fn of(mesh: &'a Mesh, close_sheets: bool) -> Result<Self> {
        let (weld, count) = (mesh.try_weld_ids()?, mesh.triangles.len());
        let welded = mesh.triangles.iter().map(|triangle| triangle.map(|at| weld[at as usize]));
        let kinds = mesh.sections.iter().zip(0..).flat_map(|(section, number)| {
            let kind = match section.kind {
                SectionKind::Sheet => Kind::Sheet,
                SectionKind::Solid => Kind::Solid,
                SectionKind::Auto if close_sheets => Kind::Solid,
                SectionKind::Auto if section.is_cap => Kind::Cap,
                // Among the host's own triangles there is no telling which are the caps.
                SectionKind::Auto if mesh.holds_caps(number) => Kind::Solid,
                SectionKind::Auto => Kind::Unknown,
            };
            std::iter::repeat_n(kind, section.triangles.len())
        });
        let (corners, kinds) = (try_collect(count, welded)?, try_collect(count, kinds)?);
        Ok(Self { mesh, weld, corners, kinds })
    }

    /// The triangles that may bound a solid.
    pub(super) fn candidates(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.corners.len() as u32).filter(|&triangle| {
            self.kinds[triangle as usize] != Kind::Sheet
                && !is_collapsed(self.corners[triangle as usize])
        })
    }

    #[inline]
    pub(super) fn position(&self, vertex: u32) -> DVec3 {
        self.mesh.positions[vertex as usize].as_dvec3()
    }

    /// Twice the area, along the normal.
    #[inline]
    pub(super) fn area_of(&self, corners: [u32; 3]) -> DVec3 {
        area_normal(corners.map(|corner| self.position(corner)))
    }

    /// A side's welded ends, the lower first.
    pub(super) fn edge(&self, side: HalfEdge) -> [u32; 2] {
        let [from, to, _] = side.among(&self.corners);
        [from.min(to), from.max(to)]
    }

    /// The unit vector that leads from a side straight into its triangle, or zero.
    pub(super) fn wing(&self, side: HalfEdge) -> DVec3 {
        let [from, to, apex] = side.among(&self.corners).map(|corner| self.position(corner));
        (to - from).cross(apex - from).cross(to - from).normalize_or_zero()
    }

    pub(super) fn is_fold(&self, one: HalfEdge, other: HalfEdge) -> bool {
        self.wing(one).dot(self.wing(other)) > FOLD
    }
}
