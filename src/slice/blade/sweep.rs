//! Some steps of a stroke, laid flat in the plane that they cut in.

use crate::geometry::Facet;
use glam::{DVec2, DVec3, Vec3};

/// So many facets in a row share a box, which spares a slow stroke most of its tests.
const CHUNK: usize = 16;
/// Stretches of a segment that are this near, as a share of it, are one.
const SEAM: f64 = 1e-9;

/// Axes in a plane.
#[derive(Clone, Copy)]
pub(super) struct Frame([DVec3; 2]);

impl Frame {
    /// The first axis is as near to `along` as the plane allows.
    pub(super) fn new(normal: DVec3, along: DVec3) -> Self {
        let first =
            along.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
        Self([first, normal.cross(first)])
    }

    #[inline]
    pub(super) fn flatten(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.0[0].dot(point), self.0[1].dot(point))
    }

    pub(super) fn raise(&self, direction: DVec2) -> DVec3 {
        self.0[0] * direction.x + self.0[1] * direction.y
    }
}

/// A box in the plane.
#[derive(Clone, Copy)]
pub(super) struct Extent([DVec2; 2]);

impl Extent {
    pub(super) const EMPTY: Self = Self([DVec2::MAX, DVec2::MIN]);

    pub(super) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    #[inline]
    pub(super) fn including(self, point: DVec2) -> Self {
        Self([self.0[0].min(point), self.0[1].max(point)])
    }

    pub(super) fn grown(self, margin: f64) -> Self {
        Self([self.0[0] - margin, self.0[1] + margin])
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (self.0[0].cmple(other.0[1]) & other.0[0].cmple(self.0[1])).all()
    }

    pub(super) fn encloses(&self, other: &Self) -> bool {
        (self.0[0].cmple(other.0[0]) & other.0[1].cmple(self.0[1])).all()
    }
}

struct FlatFacet {
    corners: [DVec2; 3],
    extent: Extent,
    step: u32,
}

impl FlatFacet {
    /// Twice the areas between a point and each edge. Neighbours get the same bits, negated.
    #[inline]
    fn turns(&self, point: DVec2) -> DVec3 {
        let [a, b, c] = self.corners.map(|corner| corner - point);
        DVec3::new(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a))
    }

    #[inline]
    fn covers(&self, point: DVec2) -> bool {
        let turns = self.turns(point);
        (turns.min_element() >= 0.0) != (turns.max_element() <= 0.0)
    }

    /// The stretch of a segment that it covers, from 0 to 1.
    fn clip(&self, ends: [DVec2; 2]) -> Option<[f64; 2]> {
        let sign = self.turns(self.corners[0]).y.signum();
        let [from, to] = ends.map(|end| self.turns(end) * sign);
        let [mut start, mut end] = [0.0, 1.0f64];
        for (from, to) in from.to_array().into_iter().zip(to.to_array()) {
            match (from < 0.0, to < 0.0) {
                (true, true) => return None,
                (true, false) => start = (from / (from - to)).max(start),
                (false, true) => end = (from / (from - to)).min(end),
                (false, false) => {}
            }
        }
        (start < end).then_some([start, end])
    }
}

pub(super) struct Sweep {
    /// In the order of their steps.
    facets: Vec<FlatFacet>,
    chunks: Vec<Extent>,
}

impl Sweep {
    /// Each step comes with its number, and the positions that it goes from and to.
    pub(super) fn new(frame: &Frame, steps: impl Iterator<Item = (u32, [[Vec3; 2]; 2])>) -> Self {
        let flat = |(step, [from, to]): (u32, [[Vec3; 2]; 2])| {
            Facet::between(from, to).map(move |facet| {
                let corners = facet.0.map(|corner| frame.flatten(corner));
                FlatFacet { corners, extent: Extent::around(corners), step }
            })
        };
        let facets: Vec<_> = steps.flat_map(flat).collect();
        let around = |chunk: &[FlatFacet]| Extent::around(chunk.iter().flat_map(|it| it.corners));
        Self { chunks: facets.chunks(CHUNK).map(around).collect(), facets }
    }

    #[inline]
    fn near(&self, extent: Extent) -> impl Iterator<Item = &FlatFacet> {
        let chunks = self.facets.chunks(CHUNK).zip(&self.chunks);
        let facets = chunks.filter(move |it| it.1.overlaps(&extent)).flat_map(|it| it.0);
        facets.filter(move |facet| facet.extent.overlaps(&extent))
    }

    pub(super) fn may_reach(&self, extent: Extent) -> bool {
        self.near(extent).next().is_some()
    }

    /// The first step that passes over a point.
    pub(super) fn step_over(&self, point: DVec2) -> Option<u32> {
        self.near(Extent([point; 2])).find(|facet| facet.covers(point)).map(|facet| facet.step)
    }

    /// Replaces `stretches` with those of a segment that it covers, in order, from 0 to 1.
    pub(super) fn clip(&self, ends: [DVec2; 2], stretches: &mut Vec<[f64; 2]>) {
        stretches.clear();
        stretches.extend(self.near(Extent::around(ends)).filter_map(|facet| facet.clip(ends)));
        stretches.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        stretches.dedup_by(|next, last| {
            let is_joined = next[0] <= last[1] + SEAM;
            if is_joined {
                last[1] = last[1].max(next[1]);
            }
            is_joined
        });
    }
}
