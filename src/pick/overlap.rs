//! Whether a shape touches a convex volume.

use super::placement::Placement;
use super::rounded_out;
use super::shape::{Body, Polyhedron, Round, Shape};
use crate::Result;
use crate::error::ensure;
use crate::geometry::{Aabb, Transform};
use crate::spatial::gjk::touch;
use glam::{DMat3, DVec3};

/// A sphere, a capsule, a box or a hull, where it stands.
pub(crate) struct Volume<'a> {
    body: Body<'a>,
    placement: Placement,
}

fn farthest_of(points: impl Iterator<Item = DVec3>, direction: DVec3) -> DVec3 {
    points
        .reduce(|a, b| if b.dot(direction) > a.dot(direction) { b } else { a })
        .unwrap_or_default()
}

impl Shape {
    /// It as the volume of an overlap query.
    pub(crate) fn volume(&self, transform: &Transform) -> Result<Volume<'_>> {
        self.check()?;
        let is_convex = !matches!(self, Self::Plane(_) | Self::Mesh(_) | Self::Terrain(_));
        ensure!(
            is_convex,
            "kind must be a sphere, a box, a capsule or a hull, which have a volume"
        );
        // SAFETY: these kinds cannot be edited.
        Ok(Volume { body: unsafe { self.body() }, placement: Placement::new(*transform) })
    }
}

impl Body<'_> {
    /// Of a convex shape, the point that lies farthest in a direction.
    fn farthest(&self, direction: DVec3) -> DVec3 {
        match *self {
            Self::Round(Round { ends, radius }) => {
                farthest_of(ends.into_iter(), direction) + direction.normalize_or_zero() * radius
            }
            Self::Polyhedron(Polyhedron::Box { center, half_extents, rotation }) => {
                let axes = DMat3::from_quat(rotation.normalize());
                center + axes * half_extents.copysign(axes.transpose_mul_vec3(direction))
            }
            Self::Polyhedron(Polyhedron::Hull(hull)) => {
                farthest_of(hull.vertices().iter().map(|it| it.as_dvec3()), direction)
            }
            _ => unreachable!("the others are not convex"),
        }
    }
}

impl Volume<'_> {
    pub(super) fn world_bounds(&self) -> Aabb {
        self.body.world_bounds(&self.placement)
    }

    /// Meshes, terrains and planes are surfaces, and the other shapes are solid.
    pub(super) fn touches(&self, body: Body<'_>, placement: &Placement) -> bool {
        // The work is done in the body's space.
        let linear = placement.inverse * self.placement.transform.linear();
        let origin = placement.to_local(self.placement.transform.translation());
        let own =
            |direction| linear * self.body.farthest(linear.transpose_mul_vec3(direction)) + origin;
        let meets =
            |other: &dyn Fn(DVec3) -> DVec3| touch(|direction| own(direction) - other(-direction));
        match body {
            Body::Round(_) | Body::Polyhedron(_) => meets(&|direction| body.farthest(direction)),
            Body::Plane(plane) => {
                let [low, high] =
                    [-1.0, 1.0].map(|way| plane.signed_distance(own(plane.normal() * way)));
                low <= 0.0 && high >= 0.0
            }
            Body::Mesh(_) | Body::Terrain(_) => {
                let [low, high] = [-1.0, 1.0].map(|way| {
                    DVec3::from([0, 1, 2].map(|axis| own(DVec3::AXES[axis] * way)[axis]))
                });
                let region = rounded_out(low, high);
                let enters = |bounds: &Aabb| {
                    let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
                    bounds.overlaps(&region)
                        && meets(&|way| DVec3::select(way.cmpgt(DVec3::ZERO), max, min))
                };
                body.any_triangle(&enters, &mut |_, corners @ [a, b, c]| {
                    rounded_out(a.min(b).min(c), a.max(b).max(c)).overlaps(&region)
                        && meets(&|direction| farthest_of(corners.into_iter(), direction))
                })
            }
        }
    }
}
