//! Turns a hull into the collider that a physics engine gets: behind its walls, inset by the
//! engine's margin, and within the caps.
//!
//! A *wall* is a plane that faces a neighbouring piece. A hull over a cap is replaced by a
//! [`Polytope`] around it, which takes the walls first and then the hull's own planes.

use super::hull::Inset;
use super::margin::Margin;
use super::points::around;
use super::polytope::{MAX_VERTICES, Polytope};
use super::span::{extent, natural_axes, spanning_points};
use super::{Hull, HullOptions};
use crate::Result;
use crate::geometry::{Aabb, Plane, Transform, tolerance};
use crate::memory::try_collect;
use glam::{DVec3, Vec3};
use std::sync::Arc;

/// An inset leaves each face at least this share of its distance from the hull's centre.
const SLIVER: f64 = 1.0 / 16.0;
/// A hull that would have to shrink to less than this is better off as a tetrahedron within it.
const LEAST_SHRINK: f64 = 0.25;
/// A tetrahedron around a hull reaches at most this many diagonals beyond the hull's box.
const TETRAHEDRON_OVERHANG: f32 = 3.0;
const BOX_VERTICES: usize = 8;
/// One plane can clip a box to this many vertices.
const CLIPPED_BOX_VERTICES: usize = 10;
/// Under this cap much of the starting box survives, so it pays to turn it to fit.
const FEW_VERTICES: usize = 24;

pub(crate) struct Cooker {
    options: HullOptions,
    margin: Option<Margin>,
}

impl Cooker {
    /// With a transform, the inset is a distance in the world.
    #[inline]
    pub(crate) fn new(options: &HullOptions, transform: Option<&Transform>) -> Self {
        let margin = (options.inset > 0.0).then(|| Margin::new(options.inset, transform));
        Self { options: *options, margin }
    }

    pub(super) fn min_size(&self) -> f64 {
        self.options.min_size.into()
    }

    /// The most vertices that a [`Polytope`] may have. It has half as many faces, and two more.
    pub(super) fn vertex_cap(&self) -> usize {
        let HullOptions { max_vertices, max_faces, max_triangles, .. } = self.options;
        let cap = max_vertices.min((max_faces - 2).saturating_mul(2)).min(max_triangles / 2 + 2);
        (cap as usize).min(MAX_VERTICES)
    }

    /// The shape to cut. Without an inset a hull is taken as it is.
    #[inline]
    pub(super) fn shape_of<'a>(&self, hull: &'a Arc<Hull>) -> &'a Arc<Hull> {
        hull.inset.as_ref().filter(|_| self.margin.is_some()).map_or(hull, |inset| &inset.full)
    }

    /// A box around all that the collider of `hull` may cover, with its margin.
    pub(super) fn reach_of(&self, hull: &Hull) -> Aabb {
        let overhang = match self.vertex_cap() {
            ..BOX_VERTICES => TETRAHEDRON_OVERHANG * hull.bounds.diagonal(),
            BOX_VERTICES..FEW_VERTICES => hull.bounds.diagonal() / 2.0,
            _ => 0.0,
        };
        // Only a sliver's margin reaches outside. Past its own size no wall could make up for it.
        let margin = self.margin.map_or(0.0, |margin| margin.bound() as f32);
        hull.bounds.grown(overhang + margin.min(hull.bounds.diagonal()))
    }

    /// The collider of [`Self::shape_of`] a hull. It is that hull if nothing needs to change.
    pub(crate) fn cook(&self, hull: Arc<Hull>, walls: &[Plane]) -> Result<Arc<Hull>> {
        let (shape, slack) = (self.shape_of(&hull), tolerance::hull_contact(&hull.bounds));
        if let (Some(margin), Some(inset)) = (&self.margin, &hull.inset)
            && margin.matches(&inset.margin)
            && self.options.admits(&hull)
            && !walls.iter().any(|wall| hull.passes(wall, slack - margin.along(wall.normal())))
        {
            return Ok(hull);
        }
        let mut clipped = None;
        for wall in walls {
            let current = clipped.as_ref().unwrap_or(&**shape);
            if current.passes(wall, slack)
                && let Some(part) = current.part_behind(wall)?
            {
                clipped = Some(part);
            }
        }
        let current = clipped.as_ref().unwrap_or(shape);
        let rebuilt = match self.leaves_alone(current) {
            true => None,
            false => Some(self.rebuild(current, walls)?),
        };
        let Some(mut cooked) = rebuilt.or(clipped) else { return Ok(hull) };
        cooked.inset = self.margin.map(|margin| Box::new(Inset { full: shape.clone(), margin }));
        Ok(Arc::new(cooked))
    }

    /// Whether a hull that is behind its walls is its own collider.
    #[inline]
    pub(super) fn leaves_alone(&self, hull: &Hull) -> bool {
        self.margin.is_none() && self.options.admits(hull)
    }

    /// As [`Self::cook`], for a hull that a split has found or put behind its one wall.
    #[inline]
    pub(super) fn cook_half(&self, half: Arc<Hull>, cut: Plane) -> Result<Arc<Hull>> {
        if self.leaves_alone(&half) { Ok(half) } else { self.cook(half, &[cut]) }
    }

    /// As [`Self::cook`], for a new hull that stands alone.
    pub(super) fn cook_alone(&self, hull: Hull) -> Result<Hull> {
        match self.leaves_alone(&hull) {
            true => Ok(hull),
            false => self.cook(Arc::new(hull), &[]).map(Arc::unwrap_or_clone),
        }
    }

    /// Builds the inset or simplified hull from its planes and the `given` walls.
    fn rebuild(&self, hull: &Hull, given: &[Plane]) -> Result<Hull> {
        let (cap, offset) = (self.vertex_cap(), Offset::new(hull, self.margin));
        let faces = try_collect(hull.polygons.len(), hull.planes().map(|it| offset.apply(it)))?;
        // A wall that would have left nothing did not clip the hull, and must not now.
        let walls = given.iter().filter(|wall| wall.signed_distance(offset.center) < 0.0);
        let walls: Vec<_> = walls.map(|&wall| offset.apply(wall)).collect();
        let slack = tolerance::hull_slack(&hull.bounds);
        let clipped = |mut polytope: Polytope, cap: usize| {
            // The centre is behind every plane, so something is always left.
            polytope.clip_by(&walls, slack, cap)?;
            polytope.clip_by(&faces, slack, cap)?;
            Result::Ok(polytope)
        };

        // On the way to an exact inset there may be more vertices than at its end.
        if self.margin.is_some() && faces.len() <= cap.min(MAX_VERTICES / 2 - 6) {
            let loose = box_planes(&hull.bounds.grown(hull.bounds.diagonal() / 8.0));
            let exact = clipped(Polytope::cuboid(loose, offset.center), MAX_VERTICES)?.to_hull()?;
            if let Some(exact) = exact.filter(|exact| self.options.admits(exact)) {
                return Ok(exact);
            }
        }

        let mut polytope = clipped(offset.enclosure(hull, cap, None), cap)?;
        let crossed = |polytope: &Polytope| {
            let share = |wall: &Plane| {
                let (depth, reach) =
                    (-wall.signed_distance(offset.center), polytope.reach_beyond(wall));
                (reach > 2.0 * slack).then_some((depth / (depth + reach), wall.normal()))
            };
            walls.iter().filter_map(share).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        if let Some((_, normal)) = crossed(&polytope).filter(|_| cap < CLIPPED_BOX_VERTICES) {
            polytope = clipped(offset.enclosure(hull, cap, Some(normal)), cap)?;
        }
        // With more walls than the cap allows faces, staying apart comes before enclosing.
        if let Some((share, _)) = crossed(&polytope) {
            let depths = faces.iter().chain(&walls).map(|it| -it.signed_distance(offset.center));
            let least = (offset.least_depth / depths.fold(f64::MAX, f64::min)).min(1.0);
            if share < least.max(LEAST_SHRINK)
                && let Some(inner) = inner_tetrahedron(hull)?
            {
                return if self.margin.is_some() { self.rebuild(&inner, given) } else { Ok(inner) };
            }
            polytope.scale(share.max(least));
        }
        match polytope.to_hull()?.filter(|rebuilt| self.options.admits(rebuilt)) {
            Some(rebuilt) => Ok(rebuilt),
            None => thick_enclosure(&hull.vertices, cap),
        }
    }
}

/// Where the planes around a hull go in its collider.
struct Offset {
    /// A point well inside, which stays behind every plane.
    center: DVec3,
    margin: Option<Margin>,
    standoff: f64,
    /// No inset brings a face nearer to the centre, so that the hull is never flat.
    least_depth: f64,
}

impl Offset {
    fn new(hull: &Hull, margin: Option<Margin>) -> Self {
        Self {
            // The centre of mass is at least a quarter of the hull's width from every face.
            center: if margin.is_some() { hull.mass_properties().center } else { hull.mean() },
            margin,
            standoff: tolerance::hull_standoff(&hull.bounds),
            least_depth: tolerance::thinnest_hull(&hull.bounds),
        }
    }

    /// Each plane stops by itself, so a thin plate still draws its edges in by the whole margin.
    #[inline]
    fn apply(&self, plane: Plane) -> Plane {
        let Some(margin) = self.margin else { return plane.moved(self.standoff) };
        let depth = -plane.signed_distance(self.center);
        let least = (SLIVER * depth).max(self.least_depth.min(depth)).max(self.standoff);
        plane.moved((depth - margin.along(plane.normal())).max(least) - depth)
    }

    /// A box or a tetrahedron within the cap, with a face along `facing` if that is given.
    fn enclosure(&self, hull: &Hull, cap: usize, facing: Option<DVec3>) -> Polytope {
        let points = &hull.vertices[..];
        let upright = || box_planes(&hull.bounds);
        let planes = if cap < BOX_VERTICES {
            let around = |normals: [DVec3; 4]| {
                let planes = normals.map(|normal| self.apply(supporting_plane(points, normal)));
                Polytope::tetrahedron(planes, self.center)
            };
            let fitted = around(facing.map_or_else(|| spanning_normals(points), regular_normals));
            let reach =
                box_planes(&hull.bounds.grown(TETRAHEDRON_OVERHANG * hull.bounds.diagonal()));
            let is_near = reach.iter().all(|plane| fitted.reach_beyond(plane) <= 0.0);
            return if is_near { fitted } else { around(regular_normals(DVec3::Y)) };
        } else if let Some(normal) = facing {
            let across = normal.any_orthonormal_vector();
            turned_box_planes(points, [normal, across, normal.cross(across)])
        } else if cap < FEW_VERTICES {
            let axes = natural_axes(points.len(), |at| points[at].as_dvec3());
            let volume = |planes: &[Plane; 6]| -> f64 {
                planes.chunks(2).map(|pair| pair[0].distance() + pair[1].distance()).product()
            };
            let turned = turned_box_planes(points, axes);
            if volume(&turned) < volume(&upright()) { turned } else { upright() }
        } else {
            upright()
        };
        Polytope::cuboid(planes.map(|plane| self.apply(plane)), self.center)
    }
}

/// The last resort for points so nearly flat that rounding spoils any tighter hull.
pub(super) fn thick_enclosure(points: &[Vec3], cap: usize) -> Result<Hull> {
    let bounds = Aabb::around(points);
    // A lone point at the origin has no size to go by.
    let bounds = bounds.grown(tolerance::thinnest_hull(&bounds).max(1e-12) as f32);
    let center = bounds.center().as_dvec3();
    let polytope = if cap < BOX_VERTICES {
        let radius = f64::from(bounds.diagonal()) / 2.0;
        let plane = |normal: DVec3| Plane::of_unit_normal(normal, normal.dot(center) + radius);
        Polytope::tetrahedron(regular_normals(DVec3::Y).map(plane), center)
    } else {
        Polytope::cuboid(box_planes(&bounds), center)
    };
    Ok(polytope.to_hull()?.expect("its edges are many roundings long, so nothing is welded"))
}

/// In the order that [`Polytope::cuboid`] takes.
pub(super) fn box_planes(bounds: &Aabb) -> [Plane; 6] {
    std::array::from_fn(|side| {
        let (axis, way) = (side / 2, [-1.0, 1.0][side % 2]);
        let level = f64::from([bounds.min, bounds.max][side % 2][axis]);
        Plane::of_unit_normal(DVec3::AXES[axis] * way + 0.0, level * way)
    })
}

fn turned_box_planes(points: &[Vec3], [x, y, z]: [DVec3; 3]) -> [Plane; 6] {
    [-x, x, -y, y, -z, z].map(|normal| supporting_plane(points, normal))
}

fn supporting_plane(points: &[Vec3], normal: DVec3) -> Plane {
    Plane::of_unit_normal(normal, extent(points, normal).1)
}

/// A large tetrahedron within a hull that is more than one, unless it is flat.
fn inner_tetrahedron(hull: &Hull) -> Result<Option<Hull>> {
    let points = &hull.vertices;
    let corners = spanning_points(points.len(), |at| points[at].as_dvec3()).map(|at| points[at]);
    if points.len() > corners.len() { around(&corners) } else { Ok(None) }
}

/// The normals of a large tetrahedron within the points.
fn spanning_normals(points: &[Vec3]) -> [DVec3; 4] {
    let point = |at: usize| points[at].as_dvec3();
    let [a, b, c, d] = spanning_points(points.len(), point).map(point);
    let volume = (b - a).cross(c - a).dot(d - a);
    if volume == 0.0 {
        return regular_normals(DVec3::Y);
    }
    let faces = [[a, c, b], [a, b, d], [b, c, d], [c, a, d]];
    faces.map(|[a, b, c]| (b - a).cross(c - a).normalize() * volume.signum())
}

/// The normals of a regular tetrahedron, of which one is `first`.
fn regular_normals(first: DVec3) -> [DVec3; 4] {
    let (u, v) = first.any_orthonormal_pair();
    let (u, v) = (u * 2f64.sqrt(), v * 6f64.sqrt());
    [first, (2.0 * u - first) / 3.0, (v - u - first) / 3.0, (-v - u - first) / 3.0]
}
