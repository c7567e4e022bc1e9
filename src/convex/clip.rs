//! Clips a hull's faces by a plane, and closes each half with one new face.
//!
//! A half's vertices are those strictly on its side, then the rim: the vertices in the plane
//! and the cut points, which both halves share bit for bit.

use super::Hull;
use super::hull::{Face, Polygon, edges};
use super::points::around;
use crate::Result;
use crate::geometry::tolerance::rounding;
use crate::geometry::{Plane, Side};
use crate::memory::{try_filled, try_with_capacity};
use glam::{DVec3, Vec3};

const NONE: u32 = u32::MAX;

// Where a vertex lies. A face lies in the union of its vertices' places.
const FRONT: u8 = 1;
const BACK: u8 = 2;
const IN_PLANE: u8 = 4;

/// A hull after a cut, before any cap applies.
#[allow(clippy::large_enum_variant, reason = "it is only ever a return value")]
pub(super) enum Halves {
    /// The plane misses it or only touches it.
    Whole(Side),
    /// The front and the back, unless dropped.
    Cut([Option<Hull>; 2]),
}

impl Hull {
    /// What lies behind the plane, unless that is flat or nothing.
    pub(super) fn part_behind(&self, plane: &Plane) -> Result<Option<Self>> {
        Ok(match self.halves(plane, [false, true], 0.0)? {
            Halves::Whole(Side::Front) => None,
            Halves::Whole(Side::Back) => Some(self.try_clone()?),
            Halves::Cut([_, back]) => back,
        })
    }

    /// Only the halves that `keep` asks for are made.
    pub(super) fn halves(&self, plane: &Plane, keep: [bool; 2], min_size: f64) -> Result<Halves> {
        if let Some(side) = self.bounds.side_of(plane, 0.0) {
            return Ok(Halves::Whole(side));
        }
        let depths = Depths::of(self, plane)?;
        if let Some(side) = depths.only_side() {
            return Ok(Halves::Whole(side));
        }
        let least = min_size * (depths.deepest[0] + depths.deepest[1]);
        let keep = [0, 1].map(|side| keep[side] && depths.deepest[side] >= least);
        Ok(Halves::Cut(Clipping::new(self, plane, depths, keep)?.finish()?))
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    distance: f64,
    /// Its number among the vertices of the same place.
    rank: u32,
    place: u8,
}

/// Where each vertex of a hull lies.
struct Depths {
    vertices: Vec<Vertex>,
    /// Vertices in front, behind and in the plane.
    counts: [u32; 3],
    /// How far the hull reaches in front of the plane, and behind it.
    deepest: [f64; 2],
}

impl Depths {
    fn of(hull: &Hull, plane: &Plane) -> Result<Self> {
        let thickness = plane.thickness(&hull.bounds);
        let (mut front, mut back, mut inside, mut high, mut low) = (0, 0, 0, 0.0, 0.0);
        let mut vertices = try_with_capacity(hull.vertices.len())?;
        vertices.extend(hull.vertices.iter().map(|position| {
            let distance = plane.signed_distance(position.as_dvec3());
            let (is_front, is_back) = (distance > thickness, distance < -thickness);
            let is_inside = !is_front & !is_back;
            let [f, b, i] = [is_front, is_back, is_inside].map(u32::from);
            let rank = f * front + b * back + i * inside;
            (front, back, inside) = (front + f, back + b, inside + i);
            high = if distance > high { distance } else { high };
            low = if distance < low { distance } else { low };
            Vertex { distance, rank, place: f as u8 * FRONT + b as u8 * BACK + i as u8 * IN_PLANE }
        }));
        Ok(Self { vertices, counts: [front, back, inside], deepest: [high, -low] })
    }

    /// The side that has the whole hull, if the plane does not pass through it.
    fn only_side(&self) -> Option<Side> {
        let side = if self.deepest[0] >= self.deepest[1] { Side::Front } else { Side::Back };
        (self.counts[0] == 0 || self.counts[1] == 0).then_some(side)
    }
}

/// The faces of one half, as they are gathered.
struct Half {
    /// The number of its first rim vertex.
    rim_start: u32,
    corners: Vec<u32>,
    polygons: Vec<Polygon>,
    /// Edges of its faces that run along the rim.
    rim_edges: usize,
}

impl Half {
    #[inline]
    fn end_face(&mut self, plane: Plane, start: usize) {
        self.polygons.push(Polygon { plane, start: start as u32, end: self.corners.len() as u32 });
    }
}

#[derive(Clone, Copy)]
struct RimVertex {
    position: Vec3,
    /// The front and back ends of the edge that it cuts.
    edge: [u32; 2],
    /// An earlier cut point in the same bucket.
    same_bucket: u32,
    /// The next rim vertex around each half's new face.
    following: [u32; 2],
}

impl RimVertex {
    fn at(position: Vec3) -> Self {
        Self { position, edge: [NONE; 2], same_bucket: NONE, following: [NONE; 2] }
    }
}

struct Clipping<'a> {
    hull: &'a Hull,
    plane: &'a Plane,
    depths: Depths,
    /// Which halves are wanted.
    keep: [bool; 2],
    halves: [Half; 2],
    rim: Vec<RimVertex>,
    /// The latest cut point for each hash of an edge. These chains run through `rim` and cannot
    /// fill up. A `KeyTable` in their place costs a split 2% more instructions.
    buckets: Vec<u32>,
}

impl<'a> Clipping<'a> {
    /// Shares out the faces of a hull that the plane passes through.
    fn new(hull: &'a Hull, plane: &'a Plane, depths: Depths, keep: [bool; 2]) -> Result<Self> {
        let mut places = try_with_capacity::<u8>(hull.polygons.len())?;
        // Faces and corners that are not wholly behind, and not wholly in front.
        let mut sizes = [(0, 0); 2];
        places.extend(hull.faces().map(|Face { corners, .. }| {
            let place = corners.iter().fold(0, |all, &at| all | depths.vertices[at as usize].place);
            for (size, other) in sizes.iter_mut().zip([BACK, FRONT]) {
                let share = usize::from(place != other);
                *size = (size.0 + share, size.1 + share * corners.len());
            }
            place
        }));
        let touched = sizes[0].0 + sizes[1].0 - places.len();
        let half = |side: usize| {
            Result::Ok(Half {
                rim_start: depths.counts[side],
                corners: try_with_capacity(sizes[side].1 + 2 * touched)?,
                polygons: try_with_capacity(sizes[side].0 + 1)?,
                rim_edges: 0,
            })
        };
        let halves = [half(0)?, half(1)?];
        let mut rim = try_with_capacity(touched)?;
        if depths.counts[2] != 0 {
            rim.extend(depths.positions(hull, IN_PLANE).map(RimVertex::at));
        }
        let buckets = try_filled(NONE, (4 * touched).next_power_of_two())?;

        let mut clipping = Self { hull, plane, depths, keep, halves, rim, buckets };
        for (face, place) in hull.faces().zip(places) {
            match place {
                FRONT | BACK if !keep[usize::from(place - 1)] => {}
                FRONT | BACK => clipping.copy(face, usize::from(place - 1)),
                _ => clipping.clip(face, place),
            }
        }
        Ok(clipping)
    }

    #[inline]
    fn copy(&mut self, face: Face<'_>, side: usize) {
        let (half, vertices) = (&mut self.halves[side], &self.depths.vertices);
        let start = half.corners.len();
        half.corners.extend(face.corners.iter().map(|&at| vertices[at as usize].rank));
        half.end_face(face.plane, start);
    }

    /// Gives each half its part of a face that meets the plane.
    #[inline]
    fn clip(&mut self, face: Face<'_>, place: u8) {
        let starts = [0, 1].map(|side| self.halves[side].corners.len());
        for (from, to) in edges(face.corners) {
            let [before, after] = [from, to].map(|at| self.depths.vertices[at as usize]);
            if before.place | after.place == FRONT | BACK {
                let point =
                    self.cut_point(if after.place == BACK { [from, to] } else { [to, from] });
                self.push_rim(point);
            }
            match after.place {
                IN_PLANE => self.push_rim(after.rank),
                side => self.halves[usize::from(side - 1)].corners.push(after.rank),
            }
        }
        for (side, half) in self.halves.iter_mut().enumerate() {
            if place & [FRONT, BACK][side] == 0 || !self.keep[side] {
                half.corners.truncate(starts[side]);
                continue;
            }
            for (from, to) in edges(&half.corners[starts[side]..]) {
                if from.min(to) >= half.rim_start {
                    self.rim[(to - half.rim_start) as usize].following[side] =
                        from - half.rim_start;
                    half.rim_edges += 1;
                }
            }
            half.end_face(face.plane, starts[side]);
        }
    }

    #[inline]
    fn push_rim(&mut self, rank: u32) {
        self.halves.iter_mut().for_each(|half| half.corners.push(half.rim_start + rank));
    }

    /// The rim vertex where the edge from a front vertex to a back one is cut.
    #[inline]
    fn cut_point(&mut self, edge: [u32; 2]) -> u32 {
        let hash =
            (u64::from(edge[0]) << 20 ^ u64::from(edge[1])).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bucket = (hash >> 32) as usize & (self.buckets.len() - 1);
        let mut known = self.buckets[bucket];
        while let Some(vertex) = self.rim.get(known as usize) {
            if vertex.edge == edge {
                return known;
            }
            known = vertex.same_bucket;
        }
        let [front, back] = edge.map(|at| self.hull.vertices[at as usize].as_dvec3());
        let [above, below] = edge.map(|at| self.depths.vertices[at as usize].distance);
        let position = (front + (back - front) * (above / (above - below))).as_vec3();
        let rank = self.rim.len() as u32;
        let same_bucket = std::mem::replace(&mut self.buckets[bucket], rank);
        self.rim.push(RimVertex { edge, same_bucket, ..RimVertex::at(position) });
        rank
    }

    /// The front half and the back, unless flat or not wanted.
    fn finish(mut self) -> Result<[Option<Hull>; 2]> {
        Ok([self.finish_half(Side::Front)?, self.finish_half(Side::Back)?])
    }

    fn finish_half(&mut self, side: Side) -> Result<Option<Hull>> {
        let at = side as usize;
        if !self.keep[at] {
            return Ok(None);
        }
        let mut vertices = try_with_capacity(self.depths.counts[at] as usize + self.rim.len())?;
        vertices.extend(self.depths.positions(self.hull, [FRONT, BACK][at]));
        vertices.extend(self.rim.iter().map(|vertex| vertex.position));
        // A plane that grazes a face within rounding can meet it twice, and leave no one rim.
        let Some(cap_area) = self.close(side) else { return around(&vertices) };

        let Half { corners, polygons, .. } = &mut self.halves[at];
        let hull = Hull::new(vertices, std::mem::take(corners), std::mem::take(polygons));
        // The half holds the cone from its new face to its deepest vertex, which mostly settles it.
        let cone = cap_area * self.depths.deepest[at] / 3.0;
        let is_thick =
            cone > rounding(&hull.bounds) * hull.bounds.size().as_dvec3().length_squared();
        Ok((is_thick || !hull.is_flat()).then_some(hull))
    }

    /// Adds the new face and gives its area, if the rim is one loop of distinct points.
    fn close(&mut self, side: Side) -> Option<f64> {
        let (half, rim) = (&mut self.halves[side as usize], &self.rim);
        if rim.len() < 3 || half.rim_edges != rim.len() {
            return None;
        }
        let (start, origin) = (half.corners.len(), rim[0].position.as_dvec3());
        let (mut at, mut two_areas) = (0, DVec3::ZERO);
        for step in 1..=rim.len() {
            half.corners.push(half.rim_start + at);
            let from = &rim[at as usize];
            at = from.following[side as usize];
            let to = rim.get(at as usize)?.position;
            if (at == 0) != (step == rim.len()) || to == from.position {
                return None;
            }
            two_areas += (from.position.as_dvec3() - origin).cross(to.as_dvec3() - origin);
        }
        let plane = self.plane.facing_out_of(side);
        half.end_face(plane, start);
        Some(two_areas.dot(plane.normal()) / 2.0)
    }
}

impl Depths {
    /// The vertices at one place, in the order of their ranks.
    #[inline]
    fn positions(&self, hull: &Hull, place: u8) -> impl Iterator<Item = Vec3> {
        let placed = hull.vertices.iter().zip(&self.vertices);
        placed.filter(move |(_, vertex)| vertex.place == place).map(|(position, _)| *position)
    }
}
