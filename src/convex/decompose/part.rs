//! A part of the mesh with its hull, and how it is cut.

use super::DecomposeOptions;
use super::concavity::{Boundary, Concavity, Surface};
use super::support::VolumeEstimator;
use crate::Result;
use crate::convex::build::used_positions;
use crate::convex::quickhull;
use crate::convex::span::{extent, natural_axes};
use crate::convex::{Hull, HullOptions};
use crate::geometry::{Aabb, Plane, Side, tolerance};
use crate::memory::{try_collect, try_filled, try_reserve_exact};
use crate::mesh::Mesh;
use crate::solid::wireframe::{Clipper, Edge, Wireframe};
use glam::{DVec3, Vec3};

/// How far a rough hull may fall short, relative to the diagonal of its points.
const SLACK: f64 = 5e-3;
/// The cosine of the least bend that makes a hull's edge sharp.
const SHARP: f64 = 0.5;
/// A heap of more islands than this, and than twice the hulls, stays one part until cuts have
/// thinned it out. Merging takes the square of their count.
const MAX_ISLANDS: usize = 64;
/// An island is large if it has this share of its heap's diagonal. A few are taken out whole.
const LARGE_ISLAND: f32 = 1.0 / 3.0;
const MAX_LARGE_ISLANDS: usize = 16;
/// A hull may reach half of `max_error` into the air, as a share of the mesh's diagonal, and
/// always this much: a smaller depth would take too many samples to find.
const LEAST_DEPTH: f32 = 0.01;
/// Air counts for more where a hull is deeper in it than this share of the mesh's diagonal.
const DEEP: f32 = 0.02;

/// The hull of some points: at first a rough one, which is quick and a little too small.
pub(super) struct LazyHull {
    pub(super) points: Vec<Vec3>,
    /// The rough hull's.
    pub(super) corners: Vec<Vec3>,
    boundary: Boundary,
    pub(super) rough_volume: f64,
    /// The true hull's, once there is one.
    pub(super) volume: f64,
    /// The volume of the part of the mesh that it covers.
    pub(super) filled: f64,
    /// Set by [`Splitter::measure`], if it is above the tolerance.
    pub(super) concavity: Option<Concavity>,
    pub(super) hull: Option<Hull>,
}

impl LazyHull {
    pub(super) fn air(&self) -> f64 {
        (self.volume - self.filled).max(0.0)
    }
}

/// The volume of some hulls, and of what fills them.
#[derive(Clone, Copy)]
pub(super) struct Volumes {
    pub(super) hulls: f64,
    pub(super) filled: f64,
}

impl Volumes {
    pub(super) fn of<'a>(wraps: impl Iterator<Item = &'a LazyHull>, filled: f64) -> Self {
        Self { hulls: wraps.map(|wrap| wrap.volume).sum(), filled }
    }

    pub(super) fn error(self) -> f32 {
        if self.hulls > self.filled { (1.0 - self.filled / self.hulls) as f32 } else { 0.0 }
    }
}

pub(super) struct Part {
    pub(super) frame: Wireframe,
    pub(super) wrap: LazyHull,
    /// Whether it has too many islands to make a part of each.
    pub(super) is_heap: bool,
    /// Whether no plane was found to cut it.
    pub(super) is_final: bool,
}

pub(super) struct Splitter<'a> {
    pub(super) mesh: &'a Mesh,
    /// Each triangle's, or zero if it has no area.
    pub(super) normals: Vec<Vec3>,
    pub(super) clipper: Clipper,
    pub(super) estimator: VolumeEstimator,
    /// The thickness of a sheet.
    pub(super) sheet: f64,
    /// Planes this near to each other are one.
    pub(super) rounding: f64,
    surface: Surface,
    /// How deep a hull may reach into the air.
    max_depth: f32,
    max_islands: usize,
    caps: HullOptions,
    cuts: u32,
    /// For each face, a point on it.
    anchors: Vec<u32>,
}

impl<'a> Splitter<'a> {
    /// Also gives the whole mesh as one part.
    pub(super) fn new(mesh: &'a Mesh, options: &DecomposeOptions) -> Result<(Self, Part)> {
        let (frame, faces) = Wireframe::of_mesh(mesh)?;
        let rounding = tolerance::thinnest_part(&mesh.bounds);
        let normal = |face: u32| {
            let [a, b, c] = faces.triangle(mesh, face).map(Vec3::as_dvec3);
            (b - a).cross(c - a).normalize_or_zero().as_vec3()
        };
        let max_depth = (options.max_error / 2.0).max(LEAST_DEPTH) * mesh.bounds.diagonal();
        let sheet = f64::from(mesh.sheet_thickness()).max(rounding);
        let mut splitter = Self {
            mesh,
            normals: try_collect(faces.void as usize, (0..faces.void).map(normal))?,
            anchors: try_filled(0, faces.first_cap() as usize)?,
            surface: Surface::of(mesh, &faces)?,
            clipper: Clipper::new(faces),
            estimator: VolumeEstimator::new(),
            sheet,
            rounding,
            max_depth: max_depth.max(sheet as f32),
            max_islands: MAX_ISLANDS.max(2 * options.max_hulls as usize),
            caps: HullOptions { thicken_flat: true, inset: 0.0, ..options.hull_options },
            cuts: 0,
        };
        let filled = splitter.filled(&frame).max(0.0);
        let wrap = splitter.wrap(used_positions(mesh)?.into_owned(), filled)?;
        Ok((splitter, Part { frame, wrap, is_heap: false, is_final: false }))
    }

    /// The volume of a frame's solids and sheets, from a fan over each face.
    fn filled(&mut self, frame: &Wireframe) -> f64 {
        let faces = &self.clipper.faces;
        self.anchors.resize((faces.first_cap() + self.cuts) as usize, 0);
        for Edge { ends, faces } in &frame.edges {
            faces.iter().for_each(|&face| self.anchors[face as usize] = ends[0]);
        }
        let origin = frame.points.first().map_or(DVec3::ZERO, |point| point.position);
        let (mut volume, mut area) = (0.0, 0.0);
        for &Edge { ends: [from, to], faces: [left, right] } in &frame.edges {
            let anchor = |face: u32| frame.position(self.anchors[face as usize]);
            let (from, to) = (frame.position(from), frame.position(to));
            if faces.is_sheet(left) {
                let sides = [left, right].into_iter().filter(|&face| face != faces.void);
                area +=
                    sides.map(|face| (to - from).cross(anchor(face) - from).length()).sum::<f64>();
            } else {
                volume += (anchor(left) - anchor(right)).dot((from - origin).cross(to - origin));
            }
        }
        volume / 6.0 + self.sheet * area / 2.0
    }

    /// The hull of some points, before the caps apply. Flat ones are given a sheet's thickness.
    pub(super) fn wrap(&self, mut points: Vec<Vec3>, filled: f64) -> Result<LazyHull> {
        let (count, mut rough) = (points.len(), RoughHull::around(&points)?);
        let [.., thinnest] = natural_axes(rough.corners.len(), |at| rough.corners[at].as_dvec3());
        let (low, high) = extent(&rough.corners, thinnest);
        if high - low < self.sheet / 2.0 {
            try_reserve_exact(&mut points, count)?;
            points.extend_from_within(..);
            let step = (thinnest * self.sheet / 2.0).as_vec3();
            points[..count].iter_mut().for_each(|point| *point += step);
            points[count..].iter_mut().for_each(|point| *point -= step);
            rough = RoughHull::around(&points)?;
        }
        let RoughHull { corners, boundary, volume } = rough;
        let (rough_volume, concavity, hull) = (volume, None, None);
        Ok(LazyHull { points, corners, boundary, rough_volume, volume, filled, concavity, hull })
    }

    /// Builds the true hull, if that is yet to be done.
    pub(super) fn finish(&self, wrap: &mut LazyHull) -> Result<()> {
        if wrap.hull.is_none() {
            let hull = Hull::from_points(&wrap.points, &self.caps)?;
            (wrap.volume, wrap.hull) = (hull.mass_properties().volume, Some(hull));
        }
        Ok(())
    }

    /// Finds the concavity, and finishes a hull whose caps will add to its volume.
    pub(super) fn measure(&self, wrap: &mut LazyHull) -> Result<()> {
        wrap.concavity =
            self.surface.concavity(&std::mem::take(&mut wrap.boundary), self.max_depth);
        let HullOptions { max_vertices, max_faces, max_triangles, .. } = self.caps;
        let most = max_vertices.min(max_faces.min(max_triangles) / 2 + 2) as usize;
        if wrap.corners.len() > most { self.finish(wrap) } else { Ok(()) }
    }

    /// What a measured hull's depth adds to the cost of its air: a shut door matters more than
    /// the same volume spread over a wall.
    pub(super) fn depth_penalty(&self, wrap: &LazyHull) -> f64 {
        let deep = (DEEP * self.mesh.bounds.diagonal()).max(self.max_depth);
        let ratio = wrap.concavity.map_or(1.0, |it| f64::from(it.depth / deep).max(1.0));
        wrap.air() * (ratio * ratio - 1.0)
    }

    /// The islands on both sides of a plane.
    pub(super) fn cut(&mut self, part: &Part, plane: &Plane) -> Result<Vec<Part>> {
        let (frame, mut parts) = (&part.frame, Vec::new());
        if let Some(heaps) = part.is_heap.then(|| deal_islands(frame, plane)).flatten() {
            for heap in heaps {
                parts.extend(self.islands(heap)?);
            }
            return Ok(parts);
        }
        for side in Side::BOTH {
            let (plane, mut half) = (plane.facing_out_of(side), Wireframe::default());
            let slab = (plane, plane.thickness(&self.mesh.bounds));
            self.clipper.clip(frame, &[slab], self.cuts, &mut half)?;
            self.cuts += 1;
            parts.extend(self.islands(half)?);
        }
        // A solid's face that lies in the plane can be left over by itself, and covers nothing.
        let is_left_over = |Part { frame, .. }: &Part| {
            frame.points.iter().all(|it| plane.signed_distance(it.position).abs() <= self.rounding)
                && !frame.edges.iter().any(|edge| self.clipper.faces.is_sheet(edge.faces[0]))
        };
        parts.retain(|part| !is_left_over(part));
        Ok(parts)
    }

    /// A part for each island. A cavity's volume is taken from the island around it.
    pub(super) fn islands(&mut self, whole: Wireframe) -> Result<Vec<Part>> {
        let (mut labels, count) = whole.groups();
        let is_divided = (2..=self.max_islands).contains(&count);
        let (mut frames, whole) = if is_divided {
            (whole.divide(&labels, count), Some(whole))
        } else {
            (vec![whole], None)
        };
        let mut volumes: Vec<_> = frames.iter().map(|frame| self.filled(frame)).collect();
        if let Some(whole) = whole.filter(|_| volumes.iter().any(|&volume| volume < 0.0)) {
            let box_of = |group: &Wireframe| {
                let points = group.points.iter().map(|point| point.position.as_vec3());
                points.fold(Aabb::EMPTY, Aabb::including)
            };
            let boxes: Vec<_> = frames.iter().map(box_of).collect();
            let owner = |inner: usize| {
                let solids =
                    (0..count).filter(|&outer| volumes[inner] < 0.0 && volumes[outer] > 0.0);
                let around =
                    solids.filter(|&outer| boxes[outer].union(boxes[inner]) == boxes[outer]);
                around.min_by_key(|&outer| volumes[outer].to_bits()).unwrap_or(inner) as u32
            };
            let owners: Vec<_> = (0..count).map(owner).collect();
            labels.iter_mut().for_each(|label| *label = owners[*label as usize]);
            frames = whole.divide(&labels, count);
            volumes = frames.iter().map(|frame| self.filled(frame)).collect();
        }
        let part = |(frame, filled): (Wireframe, f64)| {
            let points = frame.points.iter().map(|point| point.position.as_vec3());
            let wrap = self.wrap(try_collect(frame.points.len(), points)?, filled.max(0.0))?;
            Ok(Part { frame, wrap, is_heap: count > self.max_islands, is_final: false })
        };
        frames.into_iter().zip(volumes).filter(|it| !it.0.edges.is_empty()).map(part).collect()
    }

    /// The hull of two others, to be measured.
    pub(super) fn join(&self, one: &LazyHull, other: &LazyHull) -> Result<LazyHull> {
        let RoughHull { corners, boundary, volume } =
            RoughHull::around(&[&one.corners[..], &other.corners].concat())?;
        let (points, filled) =
            ([&one.points[..], &other.points].concat(), one.filled + other.filled);
        let (rough_volume, concavity, hull) = (volume, None, None);
        Ok(LazyHull { points, corners, boundary, rough_volume, volume, filled, concavity, hull })
    }
}

/// Divides a heap without cutting an island: into the large ones, and the others on each side of
/// the plane. Gives nothing if many are large, as in straw, or if that divides nothing.
fn deal_islands(heap: &Wireframe, plane: &Plane) -> Option<Vec<Wireframe>> {
    let (mut labels, count) = heap.groups();
    let mut boxes = vec![Aabb::EMPTY; count];
    for (point, &label) in heap.points.iter().zip(&labels) {
        boxes[label as usize] = boxes[label as usize].including(point.position.as_vec3());
    }
    let large = LARGE_ISLAND * boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union).diagonal();
    let lot = |bounds: &Aabb| match bounds.diagonal() > large {
        true => 0,
        false => 1 + u32::from(plane.signed_distance(bounds.center().as_dvec3()) > 0.0),
    };
    let lots: Vec<_> = boxes.iter().map(lot).collect();
    let are_few_large = lots.iter().filter(|&&lot| lot == 0).count() <= MAX_LARGE_ISLANDS;
    labels.iter_mut().for_each(|label| *label = lots[*label as usize]);
    (are_few_large && lots.iter().any(|&lot| lot != lots[0])).then(|| heap.divide(&labels, 3))
}

struct RoughHull {
    corners: Vec<Vec3>,
    boundary: Boundary,
    volume: f64,
}

impl RoughHull {
    fn around(points: &[Vec3]) -> Result<Self> {
        let slack = SLACK * f64::from(Aabb::around(points).diagonal());
        let Some(surface) = quickhull::Surface::roughly_around(points, slack)? else {
            return Ok(Self {
                corners: points.to_vec(),
                boundary: Boundary::default(),
                volume: 0.0,
            });
        };
        let (mut is_corner, mut volume) = (try_filled(false, points.len())?, 0.0);
        let mut boundary =
            Boundary { facets: Vec::with_capacity(surface.facets.len()), ..Default::default() };
        for facet in surface.facets.iter().filter(|facet| facet.weight > 0.0) {
            let corners = facet.corners.map(|corner| points[corner as usize]);
            let [a, b, c] = corners.map(|corner| corner.as_dvec3() - points[0].as_dvec3());
            volume += a.dot(b.cross(c)) / 6.0;
            boundary.facets.push(corners);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                let beyond = &surface.facets[facet.across[from] as usize];
                if facet.corners[from] < facet.corners[to]
                    && beyond.normal.dot(facet.normal) < SHARP
                {
                    boundary.sharp_edges.push([corners[from], corners[to]]);
                }
            }
            facet.corners.iter().for_each(|&corner| is_corner[corner as usize] = true);
        }
        let corners = points.iter().zip(is_corner).filter(|it| it.1).map(|it| *it.0).collect();
        Ok(Self { corners, boundary, volume })
    }
}
