//! What hulls need to know of the pieces of a cut, each worked out when it is first needed.

use super::Hull;
use super::build::used_positions;
use super::hull::clip_polygon;
use super::plane_set::PlaneSet;
use super::point_set::PointSet;
use super::separation::Separation;
use super::span::natural_axes;
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{Aabb, Plane, tolerance};
use crate::memory::{try_collect, try_with_capacity};
use crate::mesh::Mesh;
use crate::spatial::inside::winding_number;
use glam::Vec3;
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// A cube's edges and corners. Its faces are in the island's box.
const DIAGONALS: [[i8; 3]; 10] = [
    [1, 1, 0],
    [1, -1, 0],
    [1, 0, 1],
    [1, 0, -1],
    [0, 1, 1],
    [0, 1, -1],
    [1, 1, 1],
    [1, 1, -1],
    [1, -1, 1],
    [1, -1, -1],
];
/// Enough vertices to tell which way an island lies.
const SAMPLES: usize = 32;

/// A piece that has a triangle.
pub(super) struct Island<'a> {
    pub(super) mesh: &'a Mesh,
    points: OnceCell<PointSet>,
    dop: OnceCell<Vec<Plane>>,
}

impl Island<'_> {
    fn points(&self) -> Result<&PointSet> {
        once(&self.points, || PointSet::new(&used_positions(self.mesh)?))
    }

    /// Planes that touch it along its own axes and the diagonals: with its box, a 32-DOP.
    pub(super) fn dop(&self) -> Result<&[Plane]> {
        let planes = once(&self.dop, || {
            let (positions, points) = (self.mesh.positions(), self.points()?);
            let step = positions.len().div_ceil(SAMPLES);
            let own = natural_axes(positions.len() / step, |at| positions[at * step].as_dvec3());
            let diagonals = DIAGONALS.map(|axis| Vec3::from(axis.map(f32::from)).as_dvec3());
            let slack = tolerance::hull_standoff(&self.mesh.bounds());
            let mut planes = Vec::with_capacity(2 * (own.len() + diagonals.len()));
            for axis in own.into_iter().chain(diagonals.map(|axis| axis.normalize())) {
                let [low, high] = points.extent(axis.as_vec3()).map(f64::from);
                let center = axis.dot(points.center.as_dvec3());
                planes.push(Plane::of_unit_normal(axis, center + high + slack));
                planes.push(Plane::of_unit_normal(-axis, slack - center - low));
            }
            Ok(planes)
        });
        planes.map(Vec::as_slice)
    }

    /// Whether some triangle reaches the hull. With `behind`, only triangles that have a corner
    /// behind that plane count.
    pub(super) fn touches(&self, hull: &Hull, behind: Option<Plane>) -> Result<bool> {
        let margin = tolerance::hull_contact(&hull.bounds.union(self.mesh.bounds()));
        let bounds = hull.bounds.grown(margin as f32);
        if !bounds.overlaps(&self.mesh.bounds()) {
            return Ok(false);
        }
        let points = self.points()?;
        let center = points.center;
        let planes = PlaneSet::new(hull.planes(), center.as_dvec3(), margin)?;
        let is_behind = |corner: Vec3| {
            behind.is_none_or(|plane| plane.signed_distance(corner.as_dvec3()) < -margin)
        };
        // Nearly every hull that touches an island holds one of its vertices.
        let holds_a_vertex = with_lanes!(simd => points.any_within(simd, &bounds, #[inline(always)] |point| {
            !planes.excludes([point]) && is_behind(point + center)
        }));
        if holds_a_vertex {
            return Ok(true);
        }

        let (mut polygon, mut spare) = (Vec::new(), Vec::new());
        let mut reaches = |corners: [Vec3; 3]| {
            polygon.clear();
            polygon.extend(corners.map(|corner| corner.as_dvec3()));
            hull.planes().all(|plane| {
                clip_polygon(&mut polygon, &mut spare, |at| plane.signed_distance(at) - margin);
                !polygon.is_empty()
            })
        };
        let mut outcodes = try_with_capacity(self.mesh.positions().len().next_multiple_of(8))?;
        Ok(with_lanes!(simd => {
            // The set leaves out unused vertices, which would upset the numbering.
            match self.mesh.unused.is_empty() {
                true => points.outcodes(simd, &bounds, &mut outcodes),
                false => outcodes.resize(self.mesh.positions().len(), 0),
            }
            for &triangle in self.mesh.triangles() {
                let [a, b, c] = triangle.map(|vertex| outcodes[vertex as usize]);
                if a & b & c != 0 {
                    continue;
                }
                let corners = self.mesh.corners(triangle);
                if !planes.excludes([corners[0] - center, corners[1] - center, corners[2] - center])
                    && corners.into_iter().any(is_behind)
                    && reaches(corners)
                {
                    return true;
                }
            }
            false
        }))
    }

    /// Whether a hull that does not touch the island lies within it.
    pub(super) fn contains(&self, hull: &Hull) -> Result<bool> {
        let (mesh, point) = (self.mesh, hull.mean());
        if mesh.bounds().including(point.as_vec3()) != mesh.bounds() {
            return Ok(false);
        }
        let solid = mesh.solid()?;
        Ok(winding_number(solid.solid_triangles().map(|it| mesh.corners(it)), point) != 0)
    }
}

pub(super) struct Islands<'a> {
    all: Vec<Island<'a>>,
    /// By the pair, the lower number first.
    gaps: BTreeMap<[usize; 2], Option<[Plane; 2]>>,
}

impl<'a> Islands<'a> {
    pub(super) fn new(meshes: impl ExactSizeIterator<Item = &'a Mesh>) -> Result<Self> {
        let island = |mesh| Island { mesh, points: OnceCell::new(), dop: OnceCell::new() };
        Ok(Self { all: try_collect(meshes.len(), meshes.map(island))?, gaps: BTreeMap::new() })
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn get(&self, island: usize) -> &Island<'a> {
        &self.all[island]
    }

    /// If a plane can pass between two islands, the one that touches each and faces the other.
    pub(super) fn gap(&mut self, one: usize, other: usize) -> Result<Option<[Plane; 2]>> {
        let pair = [one.min(other), one.max(other)];
        let planes = match self.gaps.get(&pair) {
            Some(&known) => known,
            None => {
                let [first, second] = pair.map(|at| &self.all[at]);
                let slack = contact_between(first.mesh.bounds(), second.mesh.bounds());
                let found = Separation::of(first.points()?, second.points()?, slack);
                let planes = (found.overlap() <= slack).then(|| found.supporting_planes());
                *self.gaps.entry(pair).or_insert(planes)
            }
        };
        Ok(planes
            .map(|[first, second]| if one < other { [first, second] } else { [second, first] }))
    }
}

/// How far shapes within these boxes may overlap and still only touch. It is never zero.
pub(super) fn contact_between(one: Aabb, other: Aabb) -> f64 {
    tolerance::hull_contact(&one.union(other)).max(1e-30)
}

pub(super) fn once<T>(cell: &OnceCell<T>, work: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => work().map(|value| cell.get_or_init(|| value)),
    }
}
