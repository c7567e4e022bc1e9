//! Closed loops of points, with their areas.

use crate::Result;
use crate::memory::{heap_bytes, try_grow};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// One closed loop. The surface lies toward `normal × direction`, so seen from the front in a
/// right-handed space an outer loop runs counter-clockwise and a hole clockwise.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outline<'a> {
    /// At least three. The first is not repeated at the end.
    pub points: &'a [Vec3],
    /// For each point, the mesh's vertex there.
    pub vertices: &'a [u32],
    /// The area enclosed, negative for a hole. For a loop that is not flat, the largest area that
    /// it encloses when projected on a plane.
    pub area: f64,
    /// Whether it is a hole in its surface, not the outer edge.
    pub is_hole: bool,
}

/// All the outlines of a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlines {
    pub(crate) points: Vec<Vec3>,
    pub(crate) vertices: Vec<u32>,
    pub(crate) spans: Vec<Span>,
}

/// One loop's part of [`Outlines`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Span {
    pub(crate) points: Range<u32>,
    pub(crate) area: f64,
    pub(crate) is_hole: bool,
}

impl Outlines {
    /// How many loops there are.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether there is no loop, as around a closed mesh.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The loops.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Outline<'_>> {
        self.spans.iter().map(|span| {
            let range = span.points.start as usize..span.points.end as usize;
            let (points, vertices) = (&self.points[range.clone()], &self.vertices[range]);
            Outline { points, vertices, area: span.area, is_hole: span.is_hole }
        })
    }

    /// Adds an outer loop.
    pub(super) fn push(
        &mut self,
        corners: impl ExactSizeIterator<Item = (Vec3, u32)>,
    ) -> Result<()> {
        try_grow(&mut self.points, corners.len())?;
        try_grow(&mut self.vertices, corners.len())?;
        try_grow(&mut self.spans, 1)?;
        let start = self.points.len();
        for (point, vertex) in corners {
            self.points.push(point);
            self.vertices.push(vertex);
        }
        let area = vector_area(self.points[start..].iter().copied()).length();
        let points = start as u32..self.points.len() as u32;
        self.spans.push(Span { points, area, is_hole: false });
        Ok(())
    }

    pub(super) fn set_hole(&mut self, index: usize, is_hole: bool) {
        let span = &mut self.spans[index];
        span.is_hole = is_hole;
        span.area = if is_hole { -span.area.abs() } else { span.area.abs() };
    }

    pub(crate) fn bytes_for(points: usize, loops: usize) -> u64 {
        points as u64 * 16 + loops as u64 * size_of::<Span>() as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        let heap = heap_bytes(&self.points) + heap_bytes(&self.vertices) + heap_bytes(&self.spans);
        size_of::<Self>() + heap
    }
}

/// The normal of a closed loop, as long as its area.
pub(super) fn vector_area(points: impl Iterator<Item = Vec3>) -> DVec3 {
    let mut points = points.map(|point| point.as_dvec3());
    let first = points.next().unwrap_or_default();
    let (mut sum, mut before) = (DVec3::ZERO, DVec3::ZERO);
    for offset in points.map(|point| point - first) {
        sum += before.cross(offset);
        before = offset;
    }
    sum * 0.5
}
