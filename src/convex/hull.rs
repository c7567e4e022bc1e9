//! A convex polyhedron, and what can be read from it.

use super::margin::Margin;
use crate::Result;
use crate::geometry::tolerance::rounding;
use crate::geometry::{Aabb, DebugKind, DebugLine, MassProperties, Pen, Plane, Side, Transform};
use crate::memory::{heap_bytes, try_collect};
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// An immutable convex polyhedron that has a volume.
///
/// Its faces are flat, and it is convex, to within a few roundings of its coordinates.
#[derive(Clone, Debug)]
pub struct Hull {
    pub(super) vertices: Vec<Vec3>,
    /// The vertices of each polygon, one polygon after another.
    pub(super) corners: Vec<u32>,
    pub(super) polygons: Vec<Polygon>,
    pub(super) bounds: Aabb,
    pub(super) inset: Option<Box<Inset>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Polygon {
    /// Handed down through splits, since the corners of a sliver would give a poor one.
    pub(super) plane: Plane,
    pub(super) start: u32,
    pub(super) end: u32,
}

/// What an inset hull was made from. A later cut starts from that, so insets do not add up.
#[derive(Clone, Debug)]
pub(super) struct Inset {
    pub(super) full: Arc<Hull>,
    pub(super) margin: Margin,
}

/// A convex polygon of a hull's surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face<'a> {
    /// Its plane. The normal points out.
    pub plane: Plane,
    /// Indices of its vertices, in the standard winding.
    pub corners: &'a [u32],
}

impl Hull {
    pub(super) fn new(vertices: Vec<Vec3>, corners: Vec<u32>, polygons: Vec<Polygon>) -> Self {
        Self { bounds: Aabb::around(&vertices), vertices, corners, polygons, inset: None }
    }

    /// The vertices: at least four.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// The faces. Coplanar triangles form one face.
    #[inline]
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face<'_>> + Clone {
        self.polygons.iter().map(|&Polygon { plane, start, end }| Face {
            plane,
            corners: &self.corners[start as usize..end as usize],
        })
    }

    /// Each face's plane. The hull lies behind them all.
    pub fn planes(&self) -> impl ExactSizeIterator<Item = Plane> + Clone + '_ {
        self.polygons.iter().map(|polygon| polygon.plane)
    }

    /// The faces as fans of triangles, in the standard winding.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> + Clone + '_ {
        self.faces().flat_map(|Face { corners, .. }| {
            corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]])
        })
    }

    /// How many triangles there are: twice the vertices, less four.
    #[inline]
    pub fn triangle_count(&self) -> usize {
        self.corners.len() - 2 * self.polygons.len()
    }

    /// The box around the vertices.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Volume, area, centre of mass and inertia, worked out on each call.
    pub fn mass_properties(&self) -> MassProperties {
        let corners = |triangle: [u32; 3]| triangle.map(|vertex| self.vertices[vertex as usize]);
        MassProperties::of_triangles(self.bounds.center(), self.triangles().map(corners))
    }

    /// How far a point lies in front of the face that it is farthest in front of; negative inside.
    /// Beside an edge or a corner that is less than the true distance.
    pub fn estimate_distance(&self, point: DVec3) -> f64 {
        self.planes().map(|plane| plane.signed_distance(point)).fold(f64::MIN, f64::max)
    }

    /// Gives the lines of one kind: a hull has only its edges.
    pub fn debug_lines(&self, kind: DebugKind, sink: &mut dyn FnMut(DebugLine)) {
        if kind == DebugKind::Hull {
            self.draw(&Transform::IDENTITY, &mut Pen::new(kind, sink));
        }
    }

    pub(crate) fn draw(&self, transform: &Transform, pen: &mut Pen) {
        let place = |vertex: u32| transform.apply(self.vertices[vertex as usize].as_dvec3());
        for Face { corners, .. } in self.faces() {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            // Each edge is in two faces, once in each direction.
            edges.filter(|(a, b)| a < b).for_each(|(&a, &b)| pen.line(place(a), place(b)));
        }
    }

    /// Whether both are one shape, apart from an inset.
    pub(crate) fn is_same_shape(self: &Arc<Self>, other: &Arc<Self>) -> bool {
        let full = |hull: &Arc<Self>| Arc::as_ptr(hull.inset.as_ref().map_or(hull, |it| &it.full));
        full(self) == full(other)
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        fn copy<T: Copy>(values: &[T]) -> Result<Vec<T>> {
            try_collect(values.len(), values.iter().copied())
        }
        let (vertices, corners) = (copy(&self.vertices)?, copy(&self.corners)?);
        let polygons = copy(&self.polygons)?;
        Ok(Self { vertices, corners, polygons, bounds: self.bounds, inset: None })
    }

    /// The corners of all faces together.
    pub(crate) fn corner_count(&self) -> usize {
        self.corners.len()
    }

    /// The bytes held.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + heap_bytes(&self.vertices)
            + heap_bytes(&self.corners)
            + heap_bytes(&self.polygons)
            + self.inset.as_ref().map_or(0, |inset| size_of::<Inset>() + inset.full.bytes())
    }

    /// The mean of the vertices: a point inside that is quick to find.
    pub(super) fn mean(&self) -> DVec3 {
        let sum = self.vertices.iter().map(|vertex| vertex.as_dvec3()).sum::<DVec3>();
        sum / self.vertices.len() as f64
    }

    /// Whether it is no thicker than the rounding of its coordinates.
    pub(super) fn is_flat(&self) -> bool {
        self.is_thinner_than(rounding(&self.bounds))
    }

    /// Its thickness is twice its volume over its area.
    pub(super) fn is_thinner_than(&self, thickness: f64) -> bool {
        // A hull's thickness is at least two thirds of the radius of a ball within it.
        let mean = self.mean();
        if self.planes().all(|plane| plane.signed_distance(mean) < -4.0 * thickness) {
            return false;
        }
        let MassProperties { volume, area, .. } = self.mass_properties();
        2.0 * volume <= thickness * area
    }

    /// Whether a vertex lies more than `depth` in front of `plane`.
    #[inline]
    pub(super) fn passes(&self, plane: &Plane, depth: f64) -> bool {
        let plane = plane.moved(depth);
        self.bounds.side_of(&plane, 0.0) != Some(Side::Back)
            && self.vertices.iter().any(|vertex| plane.signed_distance(vertex.as_dvec3()) > 0.0)
    }
}

/// Each corner of a polygon with the one that follows it.
#[inline]
pub(super) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    let mut previous = corners.last().copied();
    corners.iter().map(move |&corner| (previous.replace(corner).unwrap_or(corner), corner))
}

/// Keeps the part of a convex polygon where `distance` is not positive.
pub(crate) fn clip_polygon(
    polygon: &mut Vec<DVec3>,
    spare: &mut Vec<DVec3>,
    distance: impl Fn(DVec3) -> f64,
) {
    if polygon.iter().all(|&corner| distance(corner) <= 0.0) {
        return;
    }
    spare.clear();
    for (from, to) in edges(polygon) {
        let (before, after) = (distance(from), distance(to));
        if (before > 0.0) != (after > 0.0) {
            spare.push(from + (to - from) * (before / (before - after)));
        }
        spare.extend((after <= 0.0).then_some(to));
    }
    std::mem::swap(polygon, spare);
}
