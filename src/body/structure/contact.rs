//! Finds the surface that two members share.
//!
//! Each face of the smaller one is lifted by the gap, and what then lies inside the other is the
//! contact. So faces that are flush, that nearly touch and that are pushed into each other are one
//! case, and faces that merely lie side by side in one plane do not count.

use super::member::Member;
use super::section::Section;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_grow};
use crate::spatial::closest::area_normal;
use crate::spatial::inside::winding_number;
use crate::spatial::tree::{Tree, WIDTH};
use glam::{DVec3, Vec3};

/// The least lift, in roundings: the faces on both sides of a crack were each rounded.
const LEAST_LIFT: f64 = 8.0;
/// In lifts: that of faces that part at a quarter of a degree.
const WIDEST_STRIP: f64 = 230.0;
/// Up to this many pairs of triangles are compared sooner than a tree is built.
const FEW_PAIRS: usize = 8192;

type Segment = [DVec3; 2];

/// The section between two members, with its normal from the first to the second.
pub(super) fn between(first: &Member, second: &Member, gap: f64) -> Result<Option<Section>> {
    lifted(first, second, gap, 1.0)
}

/// Whether the section between two members is only the lift's doing, as where their faces part at a
/// shallow angle. Such a strip widens with the lift, and a surface that they share does not.
pub(super) fn is_strip(members: [&Member; 2], gap: f64, section: &Section) -> Result<bool> {
    let [first, second] = members;
    let lift = gap.max(LEAST_LIFT * (first.rounding + second.rounding));
    if section.area > WIDEST_STRIP * lift * section.length() {
        return Ok(false);
    }
    Ok(lifted(first, second, gap, 2.0)?.is_none_or(|it| it.area > 1.6 * section.area))
}

/// A higher lift would carry a face right through the larger member.
pub(super) fn widest_gap([first, second]: [&Member; 2]) -> f64 {
    let large = if first.body.volume > second.body.volume { first } else { second };
    large.thickness / 2.0
}

fn lifted(first: &Member, second: &Member, gap: f64, factor: f64) -> Result<Option<Section>> {
    let is_swapped = first.body.volume > second.body.volume;
    let (small, large) = if is_swapped { (second, first) } else { (first, second) };
    let noise = (small.rounding + large.rounding).max(1e-30);
    let lift = factor * gap.min(widest_gap([first, second])).max(LEAST_LIFT * noise);
    let shared = small.bounds.grown(lift as f32).intersection(large.bounds.grown(lift as f32));
    if shared.is_empty() {
        return Ok(None);
    }
    let middle = shared.center();
    let (origin, region) =
        (middle.as_dvec3(), Aabb { min: shared.min - middle, max: shared.max - middle });
    let faces = small.triangles_in(origin, &region)?;
    if faces.is_empty() {
        return Ok(None);
    }
    let solid = Solid::new(large, origin, region, faces.len())?;

    let (mut triangles, mut widest) = (Vec::new(), 0.0);
    for face in faces {
        let corners = face.map(Vec3::as_dvec3);
        let Some(normal) = area_normal(corners).try_normalize() else { continue };
        let rise = normal * lift;
        solid.clip(corners.map(|it| it + rise), normal, noise, |polygon| {
            try_grow(&mut triangles, polygon.len())?;
            let fan = polygon[1..].windows(2).map(|it| [polygon[0], it[0], it[1]]);
            triangles.extend(fan.clone().map(|it| it.map(|corner| corner - rise)));
            let perimeter: f64 = edges(polygon).map(|[a, b]| a.distance(b)).sum();
            let width = fan.map(|it| area_normal(it).length()).sum::<f64>() / perimeter;
            widest = width.max(widest);
            Ok(())
        })?;
    }
    // Members that meet along an edge leave a strip about as wide as the lift, which is no contact.
    let least = (2.0 * lift).min(small.thickness.min(large.thickness) / 4.0).max(2.0 * noise);
    let section = Section::of(&triangles, origin, noise, large.body.center - small.body.center);
    let section = section.filter(|it| widest > least || it.area > least * it.length());
    Ok(section.map(|it| Section { normal: if is_swapped { -it.normal } else { it.normal }, ..it }))
}

/// What is needed of a member to tell its inside within a region.
struct Solid {
    triangles: Vec<[Vec3; 3]>,
    boxes: Vec<Aabb>,
    tree: Option<(Tree, Vec<u32>)>,
    region: Aabb,
}

/// The inside test counts the triangles over a point.
fn and_above(region: Aabb) -> Aabb {
    Aabb { max: region.max.with_z(f32::MAX), ..region }
}

impl Solid {
    fn new(member: &Member, origin: DVec3, region: Aabb, queries: usize) -> Result<Self> {
        let triangles = member.triangles_in(origin, &and_above(region))?;
        let count = triangles.len();
        let boxes = try_collect(count, triangles.iter().map(|&it| Aabb::of_triangle(it)))?;
        let is_large = count.saturating_mul(queries) > FEW_PAIRS;
        let tree = is_large.then(|| Tree::build(count, WIDTH, |at| boxes[at])).transpose()?;
        Ok(Self { triangles, boxes, tree, region })
    }

    fn visit(&self, region: &Aabb, mut visit: impl FnMut([Vec3; 3])) {
        let mut test = |at: usize| {
            if self.boxes[at].overlaps(region) {
                visit(self.triangles[at]);
            }
        };
        match &self.tree {
            Some((tree, order)) => tree.visit_overlapping(region, |leaf| {
                order[leaf].iter().for_each(|&at| test(at as usize));
            }),
            None => (0..self.boxes.len()).for_each(test),
        }
    }

    fn contains(&self, point: DVec3) -> bool {
        let (spot, mut winding) = (Aabb::EMPTY.including(point.as_vec3()), 0);
        if self.region.overlaps(&spot) {
            self.visit(&and_above(spot), |it| winding += winding_number([it].into_iter(), point));
        }
        winding > 0
    }

    /// Gives the parts of a face that lie inside, as convex polygons. The face is split along the
    /// lines where the surface crosses it, until each part is wholly in or wholly out.
    fn clip(
        &self,
        face: [DVec3; 3],
        normal: DVec3,
        noise: f64,
        mut keep: impl FnMut(&[DVec3]) -> Result<()>,
    ) -> Result<()> {
        let sides = [[0, 1], [1, 2], [2, 0]].map(|it| Line::along(it.map(|at| face[at]), normal));
        let mut crossings = Vec::new();
        self.visit(&Aabb::of_triangle(face.map(DVec3::as_vec3)), |triangle| {
            let corners = triangle.map(Vec3::as_dvec3);
            let mut ends = edges(&corners).filter_map(|it| Line(face[0], normal).meets(it));
            let Some(crossing) = ends.next().zip(ends.next()) else { return };
            let within = |segment, side: &Line| side.front_of(segment, noise);
            crossings.extend(sides.iter().try_fold(crossing.into(), within));
        });
        let mut waiting = vec![(face.to_vec(), crossings)];
        while let Some((polygon, mut crossings)) = waiting.pop() {
            let Some(segment) = crossings.pop() else {
                if self.contains(polygon.iter().sum::<DVec3>() / polygon.len() as f64) {
                    keep(&polygon)?;
                }
                continue;
            };
            let Line(point, across) = Line::along(segment, normal);
            if across == DVec3::ZERO {
                waiting.push((polygon, crossings));
                continue;
            }
            for side in [Line(point, across), Line(point, -across)] {
                let corners = edges(&polygon).flat_map(|edge| {
                    [Some(edge[0]).filter(|&it| side.height(it) > 0.0), side.meets(edge)]
                });
                let part: Vec<_> = corners.flatten().collect();
                if part.len() >= 3 {
                    let rest = crossings.iter().filter_map(|&it| side.front_of(it, noise));
                    waiting.push((part, rest.collect()));
                }
            }
        }
        Ok(())
    }
}

fn edges(polygon: &[DVec3]) -> impl Iterator<Item = Segment> {
    let next = |at: usize| *polygon.get(at + 1).unwrap_or(&polygon[0]);
    polygon.iter().enumerate().map(move |(at, &corner)| [corner, next(at)])
}

/// A point and a unit normal: a line within a face, or the face's own plane.
#[derive(Clone, Copy)]
struct Line(DVec3, DVec3);

impl Line {
    /// Its front is to the left of the segment.
    fn along([from, to]: Segment, normal: DVec3) -> Self {
        Self(from, normal.cross(to - from).normalize_or_zero())
    }

    fn height(self, point: DVec3) -> f64 {
        (point - self.0).dot(self.1)
    }

    fn meets(self, [from, to]: Segment) -> Option<DVec3> {
        let (a, b) = (self.height(from), self.height(to));
        ((a > 0.0) != (b > 0.0)).then(|| from + (to - from) * (a / (a - b)))
    }

    /// The part of a segment that is in front, unless it stays within `noise` of the line.
    fn front_of(self, segment: Segment, noise: f64) -> Option<Segment> {
        let (heights, met) = (segment.map(|it| self.height(it)), self.meets(segment));
        let end = |at: usize| met.filter(|_| heights[at] <= 0.0).unwrap_or(segment[at]);
        heights.iter().any(|&it| it > noise).then(|| [end(0), end(1)])
    }
}
