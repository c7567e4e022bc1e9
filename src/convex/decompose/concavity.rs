//! How deep a hull reaches into the air: the greatest distance from its surface to the mesh.
//!
//! Volume cannot see a window, which is a hundredth of its wall. This can.

use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_with_capacity};
use crate::mesh::Mesh;
use crate::solid::wireframe::{Faces, NONE};
use crate::spatial::KeyTable;
use crate::spatial::closest::{blend, closest_weights};
use crate::spatial::inside::winding_number;
use crate::spatial::tree::Tree;
use glam::{Vec2, Vec3};
use std::ops::Range;

/// Samples lie this many tolerances apart, so an opening of twice that width is not missed.
const SPACING: f32 = 3.0;
/// On a hull that is too large for that, they lie farther apart.
const MAX_SAMPLES: f32 = 512.0;
/// No edge is longer than the mesh, so only a stray number could ask for more.
const MAX_EDGE_SAMPLES: f32 = 40.0;
/// The steps of the R2 sequence, which fills a square evenly however early it is stopped.
const SAMPLE_STEP: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
/// The tree is built over the cells of a grid, with about this many triangles in each. One over
/// the triangles would take longer to build than all the queries do.
const CLUSTER_SIZE: f32 = 6.0;

/// The point of a hull's surface that lies farthest out in the air.
#[derive(Clone, Copy)]
pub(super) struct Concavity {
    pub(super) depth: f32,
    pub(super) point: Vec3,
}

/// Where a hull is sampled.
#[derive(Default)]
pub(super) struct Boundary {
    pub(super) facets: Vec<[Vec3; 3]>,
    /// A hull that covers the corner of an opening is deepest on the edge that spans it.
    pub(super) sharp_edges: Vec<[Vec3; 2]>,
}

/// The mesh's solids and sheets, for distances.
pub(super) struct Surface {
    tree: Tree,
    /// Each cluster's triangles, in the tree's order.
    clusters: Vec<Range<usize>>,
    /// Each with whether it bounds a solid.
    triangles: Vec<([Vec3; 3], bool)>,
}

impl Surface {
    pub(super) fn of(mesh: &Mesh, faces: &Faces) -> Result<Self> {
        let present = (0..faces.void).filter(|&face| faces.corners[face as usize][0] != NONE);
        let triangle = |face: u32| (faces.triangle(mesh, face), !faces.is_sheet(face));
        let given = try_collect(faces.void as usize, present.map(triangle))?;
        let scale = (given.len() as f32 / CLUSTER_SIZE).sqrt() / mesh.bounds.diagonal().max(1e-30);
        let (mut cells, mut boxes) = (KeyTable::try_new(given.len())?, Vec::new());
        let mut keyed = try_with_capacity(given.len())?;
        for (&(corners, _), number) in given.iter().zip(0u32..) {
            let bounds = Aabb::of_triangle(corners);
            let cell = ((bounds.center() - mesh.bounds.min) * scale).to_array().map(|at| at as u32);
            let (cluster, is_new) = cells.insert(cell);
            boxes.extend(is_new.then_some(bounds));
            boxes[cluster as usize] = bounds.union(boxes[cluster as usize]);
            keyed.push(u64::from(cluster) << 32 | u64::from(number));
        }
        keyed.sort_unstable();
        let mut end = 0;
        let ranges = keyed.chunk_by(|a, b| a >> 32 == b >> 32).map(|run| {
            end += run.len();
            end - run.len()..end
        });
        let ranges = try_collect(boxes.len(), ranges)?;
        let (tree, order) = Tree::build(boxes.len(), 1, |cluster| boxes[cluster])?;
        Ok(Self {
            tree,
            clusters: try_collect(
                order.len(),
                order.iter().map(|&at| ranges[at as usize].clone()),
            )?,
            triangles: try_collect(
                keyed.len(),
                keyed.iter().map(|&key| given[key as u32 as usize]),
            )?,
        })
    }

    /// A leaf is one cluster.
    fn triangles_of(&self, leaf: Range<usize>) -> &[([Vec3; 3], bool)] {
        &self.triangles[self.clusters[leaf.start].clone()]
    }

    /// That of a hull, if it is above `tolerance`.
    pub(super) fn concavity(&self, hull: &Boundary, tolerance: f32) -> Option<Concavity> {
        let mut deepest = None::<Concavity>;
        let mut sample = |point: Vec3, corners: &[Vec3]| {
            let least = deepest.map_or(tolerance, |known| known.depth);
            // The corners are on the mesh, or within a sheet's thickness of it.
            if corners.iter().all(|corner| corner.distance_squared(point) > least * least)
                && self.distance(point, least, least).is_none()
                && !self.holds(point)
                && let Some(depth) = self.distance(point, least, f32::MAX)
            {
                deepest = Some(Concavity { depth, point });
            }
        };
        // Lengths are in units of the spacing, which keeps areas in range at any scale.
        let unit = 1.0 / (SPACING * tolerance);
        for ends @ &[from, to] in &hull.sharp_edges {
            let count = (((to - from) * unit).length() + 0.5).min(MAX_EDGE_SAMPLES) as u32;
            (1..=count)
                .for_each(|step| sample(from.lerp(to, step as f32 / (count + 1) as f32), ends));
        }
        let area = |&[a, b, c]: &[Vec3; 3]| ((b - a) * unit).cross((c - a) * unit).length() / 2.0;
        let density = MAX_SAMPLES / hull.facets.iter().map(area).sum::<f32>().max(MAX_SAMPLES);
        let (mut owed, mut place) = (0.5, Vec2::ZERO);
        for facet @ &[a, b, c] in &hull.facets {
            owed += density * area(facet);
            while (1.0..=2.0 * MAX_SAMPLES).contains(&owed) {
                owed -= 1.0;
                place =
                    (place + SAMPLE_STEP).map(|part| if part < 1.0 { part } else { part - 1.0 });
                let Vec2 { x, y } = if place.element_sum() > 1.0 { 1.0 - place } else { place };
                sample(a + (b - a) * x + (c - a) * y, facet);
            }
        }
        deepest
    }

    /// The distance to the nearest triangle within `radius`, or to any that is within `enough`.
    fn distance(&self, point: Vec3, enough: f32, radius: f32) -> Option<f32> {
        let mut nearest = None;
        self.tree.visit_near(point, radius, |leaf| {
            let (triangles, mut radius) = (self.triangles_of(leaf), nearest.unwrap_or(radius));
            // On a fine mesh a corner mostly settles it, for a twentieth of the work.
            if triangles.iter().any(|it| it.0[0].distance_squared(point) <= enough * enough) {
                (nearest, radius) = (Some(enough), enough);
            }
            for (corners, _) in triangles {
                if nearest.is_some() && radius <= enough {
                    return 0.0;
                }
                let bounds = Aabb::of_triangle(*corners);
                if point.clamp(bounds.min, bounds.max).distance_squared(point) <= radius * radius {
                    let (point, corners) = (point.as_dvec3(), corners.map(Vec3::as_dvec3));
                    let distance = blend(corners, closest_weights(point, corners)).distance(point);
                    if distance as f32 <= radius {
                        (nearest, radius) = (Some(distance as f32), distance as f32);
                    }
                }
            }
            radius
        });
        nearest
    }

    fn holds(&self, point: Vec3) -> bool {
        let mut winding = 0;
        self.tree.visit_overlapping(&Aabb { min: point, max: point.with_z(f32::MAX) }, |leaf| {
            let solid = self.triangles_of(leaf).iter().filter(|it| it.1).map(|it| it.0);
            winding += winding_number(solid, point.as_dvec3());
        });
        winding != 0
    }
}
