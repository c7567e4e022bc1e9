//! A part of the mesh with its hull, and how it is cut.

use super::support::Gauge;
use crate::Result;
use crate::convex::build::used_positions;
use crate::convex::quickhull::Surface;
use crate::convex::span::{extent, natural_axes};
use crate::convex::{Hull, HullOptions};
use crate::geometry::{Aabb, Plane, Side, tolerance};
use crate::memory::{try_collect, try_filled, try_reserve_exact};
use crate::mesh::Mesh;
use crate::solid::wireframe::{Clipper, Edge, Wireframe};
use glam::{DVec3, Vec3};

/// How thick a sheet counts as, relative to the mesh's diagonal.
const SHEET: f64 = 1e-3;
/// How far a rough hull may fall short, relative to the diagonal of its points.
const SLACK: f64 = 4e-3;
/// A heap of more islands than this stays one part, until cuts have thinned it out.
const MAX_ISLANDS: usize = 24;

/// The hull of some points: at first a rough one, which is quick and a little too small.
pub(super) struct Wrap {
    pub(super) points: Vec<Vec3>,
    /// The rough hull's.
    pub(super) corners: Vec<Vec3>,
    pub(super) rough_volume: f64,
    /// The true hull's, once there is one.
    pub(super) volume: f64,
    pub(super) hull: Option<Hull>,
}

pub(super) struct Part {
    pub(super) frame: Wireframe,
    pub(super) wrap: Wrap,
    /// Its own volume.
    pub(super) filled: f64,
    /// Whether no plane was found to cut it.
    pub(super) is_final: bool,
}

impl Part {
    pub(super) fn air(&self) -> f64 {
        self.wrap.volume - self.filled
    }
}

pub(super) struct Carver<'a> {
    pub(super) mesh: &'a Mesh,
    /// Each triangle's, or zero if it has no area.
    pub(super) normals: Vec<Vec3>,
    pub(super) clipper: Clipper,
    pub(super) gauge: Gauge,
    /// The thickness of a sheet.
    pub(super) sheet: f64,
    /// Negative if the mesh is inside out.
    pub(super) outward: f64,
    caps: HullOptions,
    cuts: u32,
    /// For each face, a point on it.
    anchors: Vec<u32>,
}

impl<'a> Carver<'a> {
    /// Also gives the whole mesh as one part.
    pub(super) fn new(mesh: &'a Mesh, caps: HullOptions) -> Result<(Self, Part)> {
        let (frame, faces) = Wireframe::of_mesh(mesh)?;
        let sheet =
            (SHEET * f64::from(mesh.bounds.diagonal())).max(tolerance::thinnest_part(&mesh.bounds));
        let normal = |face: u32| {
            let [a, b, c] = faces.triangle(mesh, face).map(Vec3::as_dvec3);
            (b - a).cross(c - a).normalize_or_zero().as_vec3()
        };
        let mut carver = Self {
            mesh,
            normals: try_collect(faces.void as usize, (0..faces.void).map(normal))?,
            anchors: try_filled(0, faces.first_cap() as usize)?,
            clipper: Clipper::new(faces),
            gauge: Gauge::new(),
            sheet,
            outward: 1.0,
            caps: HullOptions { thicken_flat: true, inset: 0.0, ..caps },
            cuts: 0,
        };
        let mut filled = carver.filled(&frame);
        if filled < 0.0 {
            carver.outward = -1.0;
            filled = carver.filled(&frame);
        }
        let mut wrap = carver.wrap(used_positions(mesh)?.into_owned())?;
        carver.apply_caps(&mut wrap)?;
        Ok((carver, Part { frame, wrap, filled, is_final: false }))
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
        self.outward * volume / 6.0 + self.sheet * area / 2.0
    }

    /// The hull of some points, before the caps apply. Flat ones are given a sheet's thickness.
    pub(super) fn wrap(&self, mut points: Vec<Vec3>) -> Result<Wrap> {
        let (count, rough) = (points.len(), rough_hull(&points)?);
        let [.., thinnest] = natural_axes(rough.0.len(), |at| rough.0[at].as_dvec3());
        let (low, high) = extent(&rough.0, thinnest);
        let (corners, volume) = if high - low >= self.sheet / 2.0 {
            rough
        } else {
            try_reserve_exact(&mut points, count)?;
            points.extend_from_within(..);
            let step = (thinnest * self.sheet / 2.0).as_vec3();
            points[..count].iter_mut().for_each(|point| *point += step);
            points[count..].iter_mut().for_each(|point| *point -= step);
            rough_hull(&points)?
        };
        Ok(Wrap { points, corners, rough_volume: volume, volume, hull: None })
    }

    /// Builds the true hull, if that is yet to be done.
    pub(super) fn finish(&self, wrap: &mut Wrap) -> Result<()> {
        if wrap.hull.is_none() {
            let hull = Hull::from_points(&wrap.points, &self.caps)?;
            (wrap.volume, wrap.hull) = (hull.mass_properties().volume, Some(hull));
        }
        Ok(())
    }

    /// Finishes a hull whose caps will add to its volume.
    pub(super) fn apply_caps(&self, wrap: &mut Wrap) -> Result<()> {
        let HullOptions { max_vertices, max_faces, max_triangles, .. } = self.caps;
        let most = max_vertices.min(max_faces.min(max_triangles) / 2 + 2) as usize;
        if wrap.corners.len() > most { self.finish(wrap) } else { Ok(()) }
    }

    /// The islands on both sides of a plane.
    pub(super) fn cut(&mut self, frame: &Wireframe, plane: &Plane) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for side in Side::BOTH {
            let (plane, mut half) = (plane.facing_out_of(side), Wireframe::default());
            let slab = (plane, plane.thickness(&self.mesh.bounds));
            self.clipper.clip(frame, &[slab], self.cuts, &mut half)?;
            self.cuts += 1;
            parts.extend(self.islands(half)?);
        }
        Ok(parts)
    }

    /// A part for each island. A cavity's volume is taken from the island around it.
    pub(super) fn islands(&mut self, frame: Wireframe) -> Result<Vec<Part>> {
        let (mut labels, count) = frame.groups();
        let mut frames = vec![frame];
        if (2..=MAX_ISLANDS).contains(&count) {
            let groups = frames[0].divide(&labels, count);
            let volumes: Vec<_> = groups.iter().map(|group| self.filled(group)).collect();
            let box_of = |group: &Wireframe| {
                let points = group.points.iter().map(|point| point.position.as_vec3());
                points.fold(Aabb::EMPTY, Aabb::including)
            };
            let boxes: Vec<_> = groups.iter().map(box_of).collect();
            let owner = |inner: usize| {
                let solids =
                    (0..count).filter(|&outer| volumes[inner] < 0.0 && volumes[outer] > 0.0);
                let around =
                    solids.filter(|&outer| boxes[outer].union(boxes[inner]) == boxes[outer]);
                around.min_by_key(|&outer| volumes[outer].to_bits()).unwrap_or(inner) as u32
            };
            let owners: Vec<_> = (0..count).map(owner).collect();
            labels.iter_mut().for_each(|label| *label = owners[*label as usize]);
            frames = frames[0].divide(&labels, count);
        }
        frames.retain(|frame| !frame.edges.is_empty());
        let part = |frame: Wireframe| {
            let points = frame.points.iter().map(|point| point.position.as_vec3());
            let wrap = self.wrap(try_collect(frame.points.len(), points)?)?;
            Ok(Part { filled: self.filled(&frame).max(0.0), frame, wrap, is_final: false })
        };
        frames.into_iter().map(part).collect()
    }
}

/// The corners and the volume.
pub(super) fn rough_hull(points: &[Vec3]) -> Result<(Vec<Vec3>, f64)> {
    let slack = SLACK * f64::from(Aabb::around(points).diagonal());
    let Some(surface) = Surface::roughly_around(points, slack)? else {
        return Ok((points.to_vec(), 0.0));
    };
    let (mut is_corner, mut volume) = (try_filled(false, points.len())?, 0.0);
    for facet in surface.facets.iter().filter(|facet| facet.weight > 0.0) {
        let offset = |corner: u32| points[corner as usize].as_dvec3() - points[0].as_dvec3();
        let [a, b, c] = facet.corners.map(offset);
        volume += a.dot(b.cross(c)) / 6.0;
        facet.corners.iter().for_each(|&corner| is_corner[corner as usize] = true);
    }
    Ok((points.iter().zip(is_corner).filter(|it| it.1).map(|it| *it.0).collect(), volume))
}
