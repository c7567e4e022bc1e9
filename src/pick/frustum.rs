//! What a rectangle of the screen sees, and which shapes lie in it.

use super::Ray;
use super::placement::Placement;
use super::shape::{Body, Round};
use super::sweep::sweep_sphere;
use crate::geometry::Aabb;
use glam::{DVec3, DVec4};

/// The space behind a rectangle of the screen. [`Camera::frustum`](super::Camera::frustum) makes it.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// The rest is measured from here.
    pub(super) eye: DVec3,
    /// Positive inside. The near plane is first.
    pub(super) planes: [DVec4; 6],
    /// The rays through the rectangle's corners, in order around it.
    pub(super) edges: [Ray; 4],
}

/// How much of an instance a rectangle must hold to select it. What hides it does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectMode {
    /// Any part.
    Touching,
    /// All of it.
    Enclosed,
    /// The origin of its transform.
    Origin,
}

/// A frustum's planes in an object's space.
pub(super) struct Sides([DVec4; 6]);

impl Frustum {
    pub(super) fn sides(&self, placement: &Placement) -> Sides {
        let origin = placement.relative_to(self.eye, DVec3::ZERO).extend(1.0);
        let linear = placement.transform.linear();
        let placed = |plane: DVec4| linear.transpose_mul_vec3(plane.truncate());
        Sides(self.planes.map(|plane| placed(plane).extend(plane.dot(origin))))
    }

    pub(super) fn selects(&self, body: Body<'_>, placement: &Placement, how: SelectMode) -> bool {
        let sides = self.sides(placement);
        match (how, body) {
            (SelectMode::Origin, _) => sides.hold(DVec3::ZERO, 0.0),
            (SelectMode::Enclosed, Body::Plane(_)) => false,
            (SelectMode::Enclosed, Body::Round(Round { ends, radius })) => {
                ends.iter().all(|&end| sides.hold(end, radius))
            }
            (SelectMode::Enclosed, _) => {
                let sticks_out = &mut |_, corners: [DVec3; 3]| {
                    corners.iter().any(|&corner| !sides.hold(corner, 0.0))
                };
                !body.bounds().is_empty()
                    && !body.any_triangle(&|bounds| !sides.enclose(bounds), sticks_out)
            }
            (SelectMode::Touching, Body::Plane(plane)) => {
                let heights = self.edges.map(|edge| {
                    let near = plane.signed_distance(placement.to_local(self.eye + edge.origin));
                    let rise = plane.normal().dot(placement.inverse * edge.direction);
                    [near, near + rise * edge.max_distance.min(1e100)]
                });
                let heights = heights.as_flattened();
                heights.iter().any(|&at| at <= 0.0) && heights.iter().any(|&at| at >= 0.0)
            }
            (SelectMode::Touching, Body::Round(round)) => {
                sides.hold(round.ends[0], 0.0)
                    || sides.meet(&body.bounds()) && self.surface_touches(&round, placement)
            }
            (SelectMode::Touching, _) => {
                let corner = placement.to_local(self.eye + self.edges[0].origin);
                matches!(body, Body::Polyhedron(solid) if solid.nearest_face(corner).depth >= 0.0)
                    || body.any_triangle(&|bounds| sides.meet(bounds), &mut |_, corners| {
                        sides.clip_to_something(corners)
                    })
            }
        }
    }

    /// Sweeps the shape's ball along its axis, against the frustum's faces in the shape's space.
    fn surface_touches(&self, &Round { ends, radius }: &Round, placement: &Placement) -> bool {
        // An endless frustum is cut off behind the shape.
        let (forward, bounds) = (self.planes[0], placement.extents_in_world(radius));
        let depth_of = |end| forward.dot(placement.relative_to(self.eye, end).extend(1.0));
        let depth =
            depth_of(ends[0]).max(depth_of(ends[1])) + 2.0 * forward.truncate().abs().dot(bounds);
        let start = placement.relative_to(self.eye, ends[0]);
        let edges = self.edges.map(|edge| {
            let length = (depth / forward.truncate().dot(edge.direction)).max(0.0);
            [0.0, length.min(edge.max_distance)].map(|at| placement.inverse * (edge.at(at) - start))
        });
        let walls = [0, 1, 2, 3].map(|at| (edges[at], edges[(at + 1) % 4]));
        let walls = walls.map(|([a, b], [d, c])| [a, b, c, d]);
        let caps = [0, 1].map(|end| edges.map(|edge| edge[end]));
        let (direction, length) = (ends[1] - ends[0]).normalize_and_length();
        let faces = walls.into_iter().chain(caps).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        faces.filter_map(|face| sweep_sphere(direction, radius, face)).any(|at| at <= length)
    }
}

impl Sides {
    /// Whether a ball is wholly inside.
    fn hold(&self, center: DVec3, radius: f64) -> bool {
        let holds =
            |plane: &DVec4| plane.dot(center.extend(1.0)) >= radius * plane.truncate().length();
        self.0.iter().all(holds)
    }

    /// Whether each plane has the box's corner that lies farthest `inward` on its inside.
    fn hold_corner(&self, bounds: &Aabb, inward: f64) -> bool {
        let (min, max) = (bounds.min.as_dvec3(), bounds.max.as_dvec3());
        self.0.iter().all(|plane| {
            let corner = DVec3::select((plane.truncate() * inward).cmpgt(DVec3::ZERO), max, min);
            plane.dot(corner.extend(1.0)) >= 0.0
        })
    }

    /// False only if no part of the box is inside.
    pub(super) fn meet(&self, bounds: &Aabb) -> bool {
        self.hold_corner(bounds, 1.0)
    }

    fn enclose(&self, bounds: &Aabb) -> bool {
        self.hold_corner(bounds, -1.0)
    }

    fn clip_to_something(&self, corners: [DVec3; 3]) -> bool {
        // Each plane adds one corner. The rest is room for what rounding makes of a sliver.
        const ROOM: usize = 16;
        let (mut polygon, mut count) = ([DVec3::ZERO; ROOM], 3);
        polygon[..3].copy_from_slice(&corners);
        for plane in &self.0 {
            let (before, sides) = (polygon, std::mem::take(&mut count));
            let mut keep = |point| {
                polygon[count] = point;
                count = (count + 1).min(ROOM - 1);
            };
            for at in 0..sides {
                let ends @ [from, to] = [before[at], before[(at + 1) % sides]];
                let [first, second] = ends.map(|end| plane.dot(end.extend(1.0)));
                if (first < 0.0) != (second < 0.0) {
                    keep(from.lerp(to, first / (first - second)));
                }
                if second >= 0.0 {
                    keep(to);
                }
            }
        }
        count > 0
    }
}
