//! What a plane should leave of a model, and whether a cut's caps agree with its winding number.

use crate::model::Model;
use crate::random::Random;
use crate::slice::cap_triangles;
use kerf::ffi::{KerfPlane, KerfSliceDesc};
use kerf::glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// Winding numbers above the first are solid, and those under the second are air.
const SOLID: f64 = 0.75;
const AIR: f64 = 0.25;

/// Samples along each side of the grid that spans a cross-section.
const GRID: usize = 48;

/// A point within this many roundings of the surface may be on either side of it. A vertex within
/// four lies in the plane, and the cut points are rounded too.
pub const ROUNDINGS: f64 = 16.0;
/// So may one within this share of the diagonal: generated cracks put a side that far out of place.
const CRACK: f64 = 1e-5;
/// Two shells that each move the number by this much can take it from a half across a threshold.
const PULL: f64 = (SOLID - 0.5) / 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub point: DVec3,
    /// Of unit length, towards the front.
    pub normal: DVec3,
}

impl std::fmt::Display for Plane {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "plane {} at {}", self.normal, self.normal.dot(self.point))
    }
}

/// The part of a surface that is in front of a plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Half {
    pub area: f64,
    /// Of a closed surface.
    pub volume: f64,
    /// Of a closed surface.
    pub cap_area: f64,
}

/// A sample that a cut has got wrong.
#[derive(Clone, Copy, Debug)]
pub struct Misjudged {
    pub point: DVec3,
    pub winding_number: f64,
}

impl std::fmt::Display for Misjudged {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let how = if self.winding_number > SOLID { "a hole" } else { "a cap in the air" };
        write!(f, "{how} at {:.5}, winding number {:.3}", self.point, self.winding_number)
    }
}

impl Plane {
    pub fn new(point: Vec3, normal: Vec3) -> Self {
        Self { point: point.as_dvec3(), normal: normal.as_dvec3().normalize() }
    }

    /// In any direction, through the middle 80% of the model's box, and with some of the model on
    /// each side.
    pub fn random(model: &Model, random: &mut Random) -> Self {
        let (min, max) = model.bounds();
        loop {
            let point = random.point(min.lerp(max, 0.1), min.lerp(max, 0.9));
            let plane = Self::new(point, random.direction());
            let heights = || model.vertices.iter().map(|it| plane.height(it.position.as_dvec3()));
            let margin = 0.01 * model.diagonal();
            if heights().any(|height| height > margin) && heights().any(|height| height < -margin) {
                return plane;
            }
        }
    }

    pub fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }

    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.point)
    }

    /// A cut with the default settings.
    pub fn desc(&self) -> KerfSliceDesc {
        let plane = KerfPlane { normal: self.normal.into(), distance: self.normal.dot(self.point) };
        KerfSliceDesc { plane, ..Default::default() }
    }

    /// Clips each triangle by itself. Cones from a point of the plane give the volume, as the cap
    /// adds none, and the cap's area is that of the shadow that the rest casts on the plane.
    pub fn front_of(&self, model: &Model) -> Half {
        let mut half = Half::default();
        for &triangle in &model.triangles {
            let mut kept = Vec::new();
            for (from, to) in edges(model.corners(triangle).map(|corner| self.local(corner))) {
                kept.extend((from.z > 0.0).then_some(from));
                kept.extend(crossing(from, to));
            }
            for pair in kept.windows(2).skip(1) {
                let area = (pair[0] - kept[0]).cross(pair[1] - kept[0]) / 2.0;
                half.area += area.length();
                half.volume += area.dot(kept[0]) / 3.0;
                half.cap_area += area.z;
            }
        }
        half
    }

    /// The area of a piece's caps that face to the back, and of those that face to the front.
    pub fn signed_cap_areas(&self, piece: &Model) -> [f64; 2] {
        let mut areas = [0.0; 2];
        for [a, b, c] in cap_triangles(piece).into_iter().map(|triangle| piece.corners(triangle)) {
            let area = (b - a).cross(c - a).dot(self.normal) / 2.0;
            areas[usize::from(area > 0.0)] += area.abs();
        }
        areas
    }

    /// A sample that one of the `halves` leaves uncapped where `judge` is solid, or caps where it
    /// is air. The grid spans where the plane meets `judge` or a cap. A sample is let off
    /// if it is on the surface, or if the number [cannot judge it](is_between_openings).
    pub fn misjudged(&self, judge: &Model, halves: &[Model]) -> Option<Misjudged> {
        let caps = |half: &Model| -> Vec<[DVec2; 3]> {
            let flat = |triangle| half.corners(triangle).map(|corner| self.local(corner).xy());
            cap_triangles(half).into_iter().map(flat).collect()
        };
        let (caps, field): (Vec<_>, _) = (halves.iter().map(caps).collect(), self.winding(judge));
        let corners = || field.segments.iter().flatten().chain(caps.iter().flatten().flatten());
        let (min, max) =
            (corners().copied().reduce(DVec2::min)?, corners().copied().reduce(DVec2::max)?);
        let slack = (ROUNDINGS * judge.rounding()).max(CRACK * judge.diagonal());
        // Uneven offsets keep the samples off the diagonals of a symmetric outline.
        let step = |index: usize, offset: f64| (index as f64 + offset) / GRID as f64;
        for y in (0..GRID).map(|row| min.y + (max.y - min.y) * step(row, 0.5213)) {
            let spans: Vec<Vec<_>> =
                caps.iter().map(|cap| cap.iter().filter_map(|&it| span(it, y)).collect()).collect();
            for x in (0..GRID).map(|column| min.x + (max.x - min.x) * step(column, 0.4871)) {
                let covers =
                    |spans: &Vec<[f64; 2]>| spans.iter().any(|it| it[0] <= x && x <= it[1]);
                let at = DVec2::new(x, y);
                let (winding_number, point) = (field.at(at), self.world(at));
                let is_hole = winding_number > SOLID && !spans.iter().all(covers);
                let is_web = winding_number < AIR && spans.iter().any(covers);
                if (is_hole || is_web)
                    && distance(judge, point) > slack
                    && !is_between_openings(judge, point)
                {
                    return Some(Misjudged { point, winding_number });
                }
            }
        }
        None
    }

    /// The model's winding number all over the plane.
    pub fn winding(&self, model: &Model) -> Winding {
        let (mut segments, mut uses) = (Vec::new(), BTreeMap::new());
        for corners in model.triangles.iter().map(|&triangle| model.corners(triangle)) {
            let mut ends = [None; 2];
            for (from, to) in edges(corners) {
                let keys = [from, to].map(|end| (end + 0.0).to_array().map(f64::to_bits));
                let (from, to) = (self.local(from), self.local(to));
                let (key, edge, sign) = match keys[0] < keys[1] {
                    true => (keys, [from, to], 1),
                    false => ([keys[1], keys[0]], [to, from], -1),
                };
                uses.entry(key).or_insert((edge, 0)).1 += sign;
                if let Some(point) = crossing(edge[0], edge[1]) {
                    ends[usize::from(to.z > 0.0)] = Some(point.xy());
                }
            }
            segments.extend(ends[0].zip(ends[1]).map(<[DVec2; 2]>::from));
        }
        Winding { segments, borders: uses.into_values().filter(|(_, uses)| *uses != 0).collect() }
    }

    /// With X and Y in the plane, and Z along its normal.
    pub fn local(&self, point: DVec3) -> DVec3 {
        let (x, offset) = (self.normal.any_orthonormal_vector(), point - self.point);
        DVec3::new(offset.dot(x), offset.dot(self.normal.cross(x)), offset.dot(self.normal))
    }

    pub fn world(&self, at: DVec2) -> DVec3 {
        let x = self.normal.any_orthonormal_vector();
        self.point + at.x * x + at.y * self.normal.cross(x)
    }
}

/// [`Model::winding_number`] on a plane, without a solid angle for every triangle. Strips from the
/// border edges to infinity along -X close the surface, so a ray along +X counts the winding number
/// of both, and only the strips' solid angles are left to take away.
pub struct Winding {
    /// Where the triangles cross the plane, anticlockwise around a solid.
    segments: Vec<[DVec2; 2]>,
    /// Edges, and how many more times each is used forwards than backwards.
    borders: Vec<([DVec3; 2], i32)>,
}

impl Winding {
    /// Whether the plane meets any triangle.
    pub fn is_crossed(&self) -> bool {
        !self.segments.is_empty()
    }

    pub fn at(&self, point: DVec2) -> f64 {
        let passes = |&[from, to]: &[DVec2; 2]| match x_at(from, to, point.y) {
            Some(x) if x > point.x => (to.y - from.y).signum(),
            _ => 0.0,
        };
        let strip = |&(edge, uses): &([DVec3; 2], i32)| {
            let [b, a] = edge.map(|end| end - point.extend(0.0));
            let (la, lb) = (a.length(), b.length());
            let half_angle = (-a.cross(b).x).atan2(la * lb + a.dot(b) - b.x * la - a.x * lb);
            f64::from(uses) * half_angle / TAU
        };
        self.segments.iter().map(passes).sum::<f64>() - self.borders.iter().map(strip).sum::<f64>()
    }
}

/// How far a point is from the model's surface.
pub fn distance(model: &Model, point: DVec3) -> f64 {
    let to_triangle = |&triangle| {
        let corners = model.corners(triangle).map(|corner| corner - point);
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if edges(corners).iter().all(|(from, to)| from.cross(*to).dot(normal) > 0.0) {
            return corners[0].dot(normal).abs() / normal.length();
        }
        let to_edge = |(from, to): (DVec3, DVec3)| {
            let share = from.dot(from - to) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            from.lerp(to, share.clamp(0.0, 1.0)).length()
        };
        edges(corners).map(to_edge).into_iter().fold(f64::MAX, f64::min)
    };
    model.triangles.iter().map(to_triangle).fold(f64::MAX, f64::min)
}

fn edges<T: Copy>([a, b, c]: [T; 3]) -> [(T, T); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Where an edge passes z = 0.
fn crossing(from: DVec3, to: DVec3) -> Option<DVec3> {
    ((from.z > 0.0) != (to.z > 0.0)).then(|| from.lerp(to, from.z / (from.z - to.z)))
}

/// Where an edge passes the height `y`.
fn x_at(from: DVec2, to: DVec2, y: f64) -> Option<f64> {
    ((from.y > y) != (to.y > y)).then(|| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
}

/// What a triangle covers of the line at `y`.
fn span(triangle: [DVec2; 3], y: f64) -> Option<[f64; 2]> {
    let mut ends = edges(triangle).into_iter().filter_map(|(from, to)| x_at(from, to, y));
    ends.next().zip(ends.next()).map(|(a, b)| [a.min(b), a.max(b)])
}

/// Whether the openings of two or more shells pull on the winding number at a point. It then
/// tells nothing: the inside of a pebble on a floor tile is at 0.2, and the air under a heap of
/// open stones at 1.
fn is_between_openings(model: &Model, point: DVec3) -> bool {
    let mut uses = BTreeMap::<_, Vec<usize>>::new();
    for (number, &triangle) in model.triangles.iter().enumerate() {
        for (from, to) in edges(model.corners(triangle)) {
            let [a, b] = [from, to].map(|end| (end + 0.0).to_array().map(f64::to_bits));
            uses.entry([a.min(b), a.max(b)]).or_default().push(number);
        }
    }
    let mut neighbours = vec![Vec::new(); model.triangles.len()];
    for pair in uses.values().filter(|shared| shared.len() == 2) {
        neighbours[pair[0]].push(pair[1]);
        neighbours[pair[1]].push(pair[0]);
    }
    let (mut is_seen, mut pulls) = (vec![false; model.triangles.len()], 0);
    let mut shell = Model { triangles: Vec::new(), ..model.clone() };
    for first in 0..model.triangles.len() {
        let mut pending = vec![first];
        while let Some(number) = pending.pop() {
            if !std::mem::replace(&mut is_seen[number], true) {
                shell.triangles.push(model.triangles[number]);
                pending.extend(&neighbours[number]);
            }
        }
        let own = shell.winding_number(point.as_vec3());
        pulls += usize::from((own - own.round()).abs() > PULL);
        shell.triangles.clear();
    }
    pulls > 1
}
