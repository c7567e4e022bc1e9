//! A welded surface, and how its triangles meet.

use crate::Result;
use crate::error::ensure;
use crate::geometry::wide::LANES;
use crate::geometry::{Aabb, rank};
use crate::memory::{try_collect, try_filled};
use crate::mesh::{Mesh, MeshBuilder, is_collapsed};
use crate::pick::MeshTree;
use crate::spatial::{DisjointSets, KeyTable};
use glam::Vec3;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Sheet {
    pub(super) points: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
}

/// An edge as one triangle has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Side {
    /// Ascending.
    pub(super) ends: [u32; 2],
    pub(super) triangle: u32,
    /// Whether the triangle runs from the first to the second.
    pub(super) ascends: bool,
}

impl Sheet {
    /// A two-sided mesh keeps one of each pair of triangles.
    pub(super) fn welded(mesh: &Mesh, name: &str) -> Result<Self> {
        let (weld, mut known) = (mesh.try_weld_ids()?, KeyTable::try_new(mesh.triangles().len())?);
        let is_new = |triangle: &[u32; 3]| {
            let mut key = *triangle;
            key.sort_unstable();
            !is_collapsed(key) && known.insert(key).1
        };
        let all = mesh.triangles().iter().map(|it| it.map(|at| weld[at as usize]));
        let triangles = try_collect(all.len(), all.filter(is_new))?;
        let sheet = Self::compacted(mesh.positions(), triangles)?;
        ensure!(sheet.area() > 0.0, "the {name} has no triangle with an area");
        Ok(sheet)
    }

    /// Leaves out the points that no triangle uses, and keeps the order of the others.
    pub(super) fn compacted(points: &[Vec3], mut triangles: Vec<[u32; 3]>) -> Result<Self> {
        let mut numbers = try_filled(u32::MAX, points.len())?;
        triangles.as_flattened().iter().for_each(|&at| numbers[at as usize] = 0);
        let used = points.iter().zip(&mut numbers).filter(|it| *it.1 == 0).zip(0..);
        let points =
            try_collect(points.len(), used.map(|((&point, to), number)| (*to = number, point).1))?;
        triangles.as_flattened_mut().iter_mut().for_each(|at| *at = numbers[*at as usize]);
        Ok(Self { points, triangles })
    }

    /// The same surface, numbered so that the points of each block of lanes lie together. Collision
    /// tests whole blocks first.
    pub(super) fn in_blocks(mut self) -> Result<Self> {
        fn halve(order: &mut [u32], points: &[Vec3]) {
            if order.len() > LANES {
                let bounds =
                    order.iter().map(|&at| points[at as usize]).fold(Aabb::EMPTY, Aabb::including);
                let axis = bounds.size().max_position();
                order.sort_by_cached_key(|&it| rank(points[it as usize][axis]));
                let (low, high) = order.split_at_mut((order.len() / 2).next_multiple_of(LANES));
                [low, high].into_iter().for_each(|half| halve(half, points));
            }
        }
        let count = self.points.len();
        let (mut order, mut numbers) =
            (try_collect(count, 0..count as u32)?, try_filled(0, count)?);
        halve(&mut order, &self.points);
        (0..).zip(&order).for_each(|(number, &at)| numbers[at as usize] = number);
        self.triangles.as_flattened_mut().iter_mut().for_each(|at| *at = numbers[*at as usize]);
        self.triangles.sort_by_cached_key(|triangle| triangle.iter().min().copied());
        Ok(Self {
            points: try_collect(count, order.iter().map(|&at| self.points[at as usize]))?,
            ..self
        })
    }

    pub(super) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|at| self.points[at as usize])
    }

    pub(super) fn middle(&self, triangle: usize) -> Vec3 {
        self.corners(triangle).into_iter().sum::<Vec3>() / 3.0
    }

    /// As long as the triangle's area.
    pub(super) fn facing(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        0.5 * (b - a).cross(c - a)
    }

    pub(super) fn area_of(&self, triangle: usize) -> f32 {
        self.facing(triangle).as_dvec3().length() as f32
    }

    pub(super) fn area(&self) -> f32 {
        (0..self.triangles.len()).map(|at| f64::from(self.area_of(at))).sum::<f64>() as f32
    }

    /// The edge of equilateral triangles that would cover it with so many points.
    pub(super) fn spacing_for(&self, count: usize) -> f32 {
        (self.area() / (0.866 * count as f32)).sqrt()
    }

    /// Of unit length, or zero.
    pub(super) fn normals(&self) -> Result<Vec<Vec3>> {
        let mut sums = try_filled(Vec3::ZERO, self.points.len())?;
        for (at, triangle) in self.triangles.iter().enumerate() {
            triangle.iter().for_each(|&corner| sums[corner as usize] += self.facing(at));
        }
        sums.iter_mut().for_each(|sum| *sum = sum.normalize_or_zero());
        Ok(sums)
    }

    /// Sorted, so that those of one edge are together.
    pub(super) fn sides(&self) -> Result<Vec<Side>> {
        let of_triangle = |(triangle, &[a, b, c]): (u32, &[u32; 3])| {
            [(a, b), (b, c), (c, a)].map(|(a, b)| Side {
                ends: [a.min(b), a.max(b)],
                triangle,
                ascends: a < b,
            })
        };
        let mut sides = try_collect(
            3 * self.triangles.len(),
            (0..).zip(&self.triangles).flat_map(of_triangle),
        )?;
        sides.sort_unstable();
        Ok(sides)
    }

    /// The number of each point's connected part, and how many there are.
    pub(super) fn parts(&self) -> (Vec<u32>, usize) {
        let mut sets = DisjointSets::new(self.points.len());
        sets.join_corners(&self.triangles);
        sets.into_labels()
    }

    pub(super) fn to_mesh(&self) -> Result<Mesh> {
        MeshBuilder::new(self.points.clone(), self.triangles.clone()).build()
    }

    pub(super) fn tree(&self) -> Result<MeshTree> {
        MeshTree::new(Arc::new(self.to_mesh()?))
    }
}

/// The sides of each edge.
pub(super) fn edges(sides: &[Side]) -> impl Iterator<Item = &[Side]> {
    sides.chunk_by(|a, b| a.ends == b.ends)
}
