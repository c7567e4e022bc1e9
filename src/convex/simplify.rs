//! Brings a hull within its caps from the outside.
//!
//! A box or tetrahedron around the hull is clipped by the hull's own planes, the one that cuts
//! deepest first, for as long as the caps allow. Every step still encloses the hull.

use super::hull::{Polygon, rounding};
use super::span::{extent, natural_axes, spanning_points};
use super::{Hull, HullOptions};
use crate::Result;
use crate::geometry::Plane;
use crate::memory::try_collect;
use glam::{DMat3, DVec3, Vec3};
use std::collections::BinaryHeap;

/// The work grows with the square of the result's size, so it stops here whatever the caps.
const MAX_VERTICES: u32 = 1024;
/// Planes that may fail to fit the caps before the search ends.
const MAX_REFUSALS: u32 = 12;

impl Hull {
    /// A hull within the caps that encloses this one. `first` is a plane that this one lies
    /// behind, to be kept before all others.
    pub(super) fn simplified(&self, options: &HullOptions, first: Option<Plane>) -> Result<Self> {
        let caps = HullOptions { max_vertices: options.max_vertices.min(MAX_VERTICES), ..*options };
        // Standing off by this much makes up for the rounding of new vertices.
        let margin = 3.0 * rounding(&self.bounds);
        let mut outer = self.simplest_enclosure(&caps, margin)?;
        let planes = self.planes().chain(first).map(|plane| plane.moved(margin));
        let planes = try_collect(self.polygons.len() + 1, planes)?;
        // A depth only falls as the outer hull shrinks, so an old one serves as a bound.
        let bound = |at: usize| if at < self.polygons.len() { u64::MAX - 1 } else { u64::MAX };
        let bounds = (0..planes.len()).map(|at| (bound(at), at));
        let mut deepest = BinaryHeap::from(try_collect(planes.len(), bounds)?);
        let (mut clips, mut refusals) = (0, 0);
        while refusals < MAX_REFUSALS && clips < 2 * MAX_VERTICES {
            let Some((known, at)) = deepest.pop() else { break };
            let depth = outer.reach_beyond(&planes[at]);
            if depth <= margin {
                continue;
            }
            if known != u64::MAX && deepest.peek().is_some_and(|next| depth.to_bits() < next.0) {
                deepest.push((depth.to_bits(), at));
                continue;
            }
            match outer.part_behind(&planes[at])? {
                Some(smaller) if caps.admits(&smaller) => (outer, clips) = (smaller, clips + 1),
                _ => refusals += 1,
            }
        }
        Ok(outer)
    }

    /// The smallest of a tetrahedron and two boxes that the caps admit.
    fn simplest_enclosure(&self, caps: &HullOptions, margin: f64) -> Result<Self> {
        let points = &self.vertices;
        let mut best = enclosing_tetrahedron(points, margin)?;
        for axes in [DVec3::AXES, natural_axes(points.len(), |at| points[at].as_dvec3())] {
            let other = enclosing_box(points, axes, margin)?;
            let volume = |hull: &Self| hull.mass_properties().volume;
            if caps.admits(&other) && (volume(&other) < volume(&best) || best.is_flat()) {
                best = other;
            }
        }
        Ok(best)
    }
}

/// The box along right-handed `axes` that stands `margin` off the points.
pub(super) fn enclosing_box(points: &[Vec3], [x, y, z]: [DVec3; 3], margin: f64) -> Result<Hull> {
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    enclosure(points, &[-x, x, -y, y, -z, z], &faces, margin)
}

/// A large tetrahedron within the points, with its faces pushed out past them all.
fn enclosing_tetrahedron(points: &[Vec3], margin: f64) -> Result<Hull> {
    let point = |at: usize| points[at].as_dvec3();
    let [a, b, c, d] = spanning_points(points.len(), point).map(point);
    let corners = if (b - a).cross(c - a).dot(d - a) > 0.0 { [a, c, b, d] } else { [a, b, c, d] };
    let faces = [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]];
    let normals = faces.map(|face| {
        let [a, b, c] = face.map(|corner: u32| corners[corner as usize]);
        (b - a).cross(c - a).normalize()
    });
    enclosure(points, &normals, &faces, margin)
}

/// The polyhedron around the points with the given faces, three of which meet at each vertex.
fn enclosure<const SIDES: usize>(
    points: &[Vec3],
    normals: &[DVec3],
    faces: &[[u32; SIDES]],
    margin: f64,
) -> Result<Hull> {
    let mut polygons = Vec::with_capacity(faces.len());
    for (start, &normal) in (0..).step_by(SIDES).zip(normals) {
        let plane = Plane::new(normal, extent(points, normal).1 + margin)?;
        polygons.push(Polygon { plane, start, end: start + SIDES as u32 });
    }
    let vertex = |number: u32| {
        let mut meeting = faces.iter().zip(&polygons).filter(|(face, _)| face.contains(&number));
        let [p, q, r] = [(); 3].map(|()| meeting.next().expect("three faces meet").1.plane);
        let normals = DMat3::from_cols(p.normal(), q.normal(), r.normal()).transpose();
        // Solving for the offset from a point of the hull keeps a thin one precise.
        let origin = points[0].as_dvec3();
        let offsets = DVec3::from([p, q, r].map(|plane| -plane.signed_distance(origin)));
        (origin + normals.inverse() * offsets).as_vec3()
    };
    let vertices = (0..(faces.len() * SIDES / 3) as u32).map(vertex).collect();
    Ok(Hull::new(vertices, faces.as_flattened().to_vec(), polygons))
}
