//! Measures what collision has left undone.

use super::budget::Budget;
use super::faces::Faces;
use super::inside::{Side, side_of};
use super::mesh_query::{Nearby, Query};
use super::self_collision::count_crossings;
use super::swept::SweptCollider;
use crate::Result;
use crate::cloth::points::Point;
use crate::cloth::surface::Surface;
use crate::geometry::Aabb;
use crate::geometry::wide::LANES;
use glam::Vec3;

/// An edge is measured at no more points than this.
const MAX_SAMPLES: f32 = 64.0;

/// How far a cloth lies inside its colliders and itself. Depths are in the mesh's unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// Free particles that are inside a collider.
    pub inside_particle_count: u32,
    /// The depth of the deepest of them.
    pub particle_depth: f32,
    /// The depth of the deepest point of an edge between free particles.
    pub edge_depth: f32,
    /// Pairs of triangles that cross, other than at stitches or in the rest shape.
    pub crossing_count: u32,
}

/// `shift` takes `points` to where the colliders were placed.
pub(super) fn measure(
    colliders: &[SweptCollider],
    thickness: f32,
    surface: &Surface,
    points: &[Point],
    shift: Vec3,
) -> Result<Overlap> {
    let mut faces = Faces::default();
    faces.rebuild(surface, surface.particle_count().next_multiple_of(LANES));
    let thickness = thickness.max(faces.finest);
    let mut nearby = Nearby::default();
    let mut depth = |point: Vec3, is_doubtful: bool| {
        let depths = colliders
            .iter()
            .map(|it| depth_in(it, point + shift, thickness, is_doubtful, &mut nearby));
        depths.fold(0.0, f32::max)
    };
    let mut overlap = Overlap::default();
    let mut depths = vec![None; points.len()];
    for (place, point) in depths.iter_mut().zip(points).filter(|it| it.1.inverse_mass > 0.0) {
        let depth = *place.insert(depth(point.position, true));
        overlap.inside_particle_count += u32::from(depth > 0.0);
        overlap.particle_depth = overlap.particle_depth.max(depth);
    }
    overlap.edge_depth = overlap.particle_depth;
    for face in &faces.list {
        for ends in
            (0..3).filter(|side| face.own_edges >> side & 1 == 1).map(|side| face.edge(side))
        {
            let [Some(first), Some(second)] = ends.map(|end| depths[end as usize]) else {
                continue;
            };
            let [a, b] = ends.map(|end| points[end as usize].position);
            let parts = (a.distance(b) / thickness).ceil().clamp(2.0, MAX_SAMPLES);
            for part in 1..parts as u32 {
                let depth = depth(a.lerp(b, part as f32 / parts), first + second > 0.0);
                overlap.edge_depth = overlap.edge_depth.max(depth);
            }
        }
    }
    overlap.crossing_count = count_crossings(&faces, surface.stitches(), points)?;
    Ok(overlap)
}

fn depth_in(
    collider: &SweptCollider,
    start: Vec3,
    thickness: f32,
    is_doubtful: bool,
    nearby: &mut Nearby,
) -> f32 {
    if !collider.is_placed() || !collider.reach.overlaps(&Aabb { min: start, max: start }) {
        return 0.0;
    }
    if let Some(solid) = &collider.solid {
        return -solid.distance(start).0;
    }
    let query = Query {
        start,
        travel: Vec3::ZERO,
        substeps: 0.0,
        reach: thickness,
        thickness,
        padding: 0.0,
    };
    match side_of((0, collider), &query, is_doubtful, nearby, &mut Budget::UNLIMITED.clone()) {
        Side::Inside(exit) => -exit.height,
        _ => 0.0,
    }
}
