//! Finds the way out of a collider's mesh.
//!
//! Each of six rays takes the winding number of [`crate::spatial::inside`]. A mesh that deforms
//! opens gaps in every frame, which no lid made beforehand covers, so the rays vote.

use super::budget::{Budget, cost};
use super::collider::Shape;
use super::mesh_query::{Keep, Nearby, Plane, Query};
use super::swept::SweptCollider;
use super::triangles::MeshView;
use crate::geometry::Aabb;
use crate::spatial::inside::crossing;
use glam::Vec3;

/// Crossings past these, along one ray, are counted but not placed.
const MAX_CROSSINGS: usize = 32;

/// How many of six rays may find a doubtful point outside: a tube is open at both ends. A point
/// that was seen to arrive must be enclosed on every side, since it may have come by an opening;
/// but not by a mesh that deforms, whose openings are the gaps between a character's parts.
const DOUBTFUL_MISSES: u32 = 2;

/// Whether a point is inside a collider, and if so the way out.
pub(super) enum Side {
    Outside,
    Inside(Plane),
    /// The budget ran out.
    Unknown,
}

/// `is_doubtful` if the point was not seen to arrive from outside.
pub(super) fn side_of(
    (number, collider): (u32, &SweptCollider),
    query: &Query,
    is_doubtful: bool,
    nearby: &mut Nearby,
    budget: &mut Budget,
) -> Side {
    let (place, local) = (&collider.place, collider.place.local_point(query.start));
    let plane = |normal: Vec3, height: f32| Plane {
        normal,
        height,
        motion: place.motion_at(query.start),
        collider: number,
        is_behind: false,
    };
    if let Shape::Terrain(terrain) = &collider.shape {
        if !budget.take(2 * cost::QUERY) {
            return Side::Unknown;
        }
        let above = terrain.read().ok().and_then(|it| it.surface_at(local.x, local.z));
        return above.filter(|hit| hit.point.y > local.y).map_or(Side::Outside, |hit| {
            let normal = (place.linear.inverse().transpose() * hit.normal).normalize_or_zero();
            let rise = place.linear.y_axis * (hit.point.y - local.y) as f32;
            Side::Inside(plane(normal, -normal.dot(rise).abs()))
        });
    }
    let Some(mesh) = collider.mesh() else { return Side::Outside };
    let misses = if is_doubtful || mesh.is_deforming() { DOUBTFUL_MISSES } else { 0 };
    let straight = match vote(&mesh, local.as_vec3(), misses, budget) {
        Vote::Inside(way) => place.linear * way,
        Vote::Outside => return Side::Outside,
        Vote::Unknown => return Side::Unknown,
    };
    let reach = straight.length() + query.thickness;
    let at_rest = Query { travel: place.motion_at(query.start), substeps: 0.0, reach, ..*query };
    let along_ray = plane(straight.normalize_or(Vec3::Y), -straight.length());
    let Some(exit) = nearby.search((number, collider), &at_rest, Keep::Exit, budget) else {
        return Side::Inside(along_ray);
    };
    // The nearest way out of one shell may lead only into another.
    let beyond = query.start - exit.normal * (exit.height + 0.02 * query.thickness);
    Side::Inside(match vote(&mesh, place.local_point(beyond).as_vec3(), misses, budget) {
        Vote::Inside(_) => Plane { motion: exit.motion, ..along_ray },
        _ => Plane { normal: -exit.normal, height: -exit.height, is_behind: false, ..exit },
    })
}

/// What the rays say of a point.
#[derive(Clone, Copy)]
enum Vote {
    Outside,
    /// With the shortest straight way out of all shells.
    Inside(Vec3),
    /// The budget ran out.
    Unknown,
}

/// The point is inside if at most `misses` of the rays find it outside.
fn vote(mesh: &MeshView, point: Vec3, misses: u32, budget: &mut Budget) -> Vote {
    let (mut shortest, mut outside) = (Vec3::INFINITY, 0);
    for axis in [0, 2, 1] {
        let Some(depths) = depths_along(mesh, point, axis, budget) else { return Vote::Unknown };
        for (depth, sign) in depths.into_iter().zip([1.0, -1.0]) {
            match depth {
                Some(depth) if depth < shortest.length() => {
                    shortest = Vec3::AXES[axis] * sign * depth
                }
                Some(_) => {}
                None if outside == misses => return Vote::Outside,
                None => outside += 1,
            }
        }
    }
    if shortest.is_finite() { Vote::Inside(shortest) } else { Vote::Outside }
}

/// The crossings of one ray: how far each is, and whether it leads out or in.
#[derive(Clone, Copy, Default)]
struct Ray {
    crossings: [(f32, i32); MAX_CROSSINGS],
    count: usize,
    winding: i32,
}

impl Ray {
    /// How far it runs before it is outside, unless it starts there.
    fn depth(mut self) -> Option<f32> {
        if self.winding <= 0 {
            return None;
        }
        let crossings = &mut self.crossings[..self.count.min(MAX_CROSSINGS)];
        crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let last = crossings.iter().find(|(_, turn)| {
            self.winding -= turn;
            self.winding <= 0
        });
        last.or(crossings.last()).map(|&(depth, _)| depth)
    }
}

/// The depths of the rays along an axis and against it.
fn depths_along(
    mesh: &MeshView,
    point: Vec3,
    axis: usize,
    budget: &mut Budget,
) -> Option<[Option<f32>; 2]> {
    let mut line = Aabb { min: point, max: point };
    (line.min[axis], line.max[axis]) = (-1e18, 1e18);
    let mut rays = [Ray::default(); 2];
    let is_whole = budget.take(cost::QUERY)
        && mesh.for_each_in(&line, budget, &mut |corners| {
            if let Some(hit) =
                crossing(corners, point.as_dvec3(), axis).filter(|it| it.offset != 0.0)
            {
                let (ray, turn) = (
                    &mut rays[usize::from(hit.offset < 0.0)],
                    hit.facing * hit.offset.signum() as i32,
                );
                ray.crossings[ray.count.min(MAX_CROSSINGS - 1)] = (hit.offset.abs() as f32, turn);
                (ray.count, ray.winding) = (ray.count + 1, ray.winding + turn);
            }
        });
    is_whole.then(|| rays.map(Ray::depth))
}
