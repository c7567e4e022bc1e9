//! The intersection of half-spaces, built by clipping a box or a tetrahedron in place.
//!
//! Three faces meet at every vertex, so a vertex is three links, and a clip touches only the
//! vertices that it removes. Each vertex knows the plane that it lies farthest in front of, and
//! the deepest cut is made first. Every step encloses the intersection, so the work can stop at a
//! cap on the vertices. This is Quickhull on the dual.

use super::hull::{Hull, Polygon};
use super::plane_set::{PlaneSet, Violation};
use super::points::around;
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::geometry::{Aabb, Plane, tolerance};
use crate::spatial::DisjointSets;
use glam::DVec3;

/// The work grows with the square of the result's size, so it stops here whatever the caps.
pub(super) const MAX_VERTICES: usize = 1024;
/// Planes that may fail to fit the cap before the search ends.
const MAX_REFUSALS: u32 = 8;
/// A vertex this near to a plane, as a share of the start's size, is not clipped. It is far above
/// the error of `f64`, and far below that of the `f32` result.
const ON_PLANE: f64 = 1e-12;

/// The step from each of a vertex's three links to the next.
const NEXT: [usize; 3] = [1, 2, 0];

#[derive(Clone, Copy, PartialEq)]
enum State {
    Kept,
    /// In front of the plane of the clip under way.
    Outside,
    Vacant,
}

#[derive(Clone, Copy)]
struct Vertex {
    /// Relative to the origin.
    position: DVec3,
    /// A face's border that arrives from one neighbour leaves for the next.
    neighbours: [u16; 3],
    /// The face whose border arrives from each neighbour.
    faces: [u16; 3],
    state: State,
}

impl Vertex {
    #[inline(always)]
    fn link_to(&self, neighbour: u16) -> usize {
        usize::from(self.neighbours[1] == neighbour)
            + 2 * usize::from(self.neighbours[2] == neighbour)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Clip {
    Made,
    /// It would pass the cap.
    Refused,
    /// It removes nothing, or rounding leaves no one loop around what it does remove.
    Skipped,
    RemovesAll,
}

pub(super) struct Polytope {
    origin: DVec3,
    on_plane: f64,
    vertices: Vec<Vertex>,
    /// For each vertex, while planes are being added.
    violations: Vec<Violation>,
    /// Each face's, also of those that are gone.
    planes: Vec<Plane>,
    vacant: Vec<u16>,
    outside: Vec<u16>,
    /// The edges that a clip cuts, in order: the end that stays, the other, and the face that
    /// runs from the first to the second.
    rim: Vec<[u16; 3]>,
    created: Vec<u16>,
}

impl Polytope {
    /// The planes face along -X, +X, -Y, +Y, -Z and +Z of some right-handed axes. `origin` is
    /// near them.
    pub(super) fn cuboid(planes: [Plane; 6], origin: DVec3) -> Self {
        let links = (0..8u16).map(|corner| {
            let axes = if corner.count_ones() % 2 == 0 { [0, 1, 2] } else { [1, 0, 2] };
            let faces = [axes[2], axes[0], axes[1]].map(|axis| 2 * axis + (corner >> axis & 1));
            (axes.map(|axis| corner ^ 1 << axis), faces)
        });
        Self::new(&planes, links, origin)
    }

    /// The planes must enclose a volume.
    pub(super) fn tetrahedron(mut planes: [Plane; 4], origin: DVec3) -> Self {
        let [a, b, c, d] = planes.map(|plane| plane.normal());
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            planes.swap(2, 3);
        }
        // Each face has the number of the vertex opposite it.
        let neighbours = [[1, 2, 3], [0, 3, 2], [0, 1, 3], [0, 2, 1]];
        Self::new(&planes, neighbours.into_iter().map(|[a, b, c]| ([a, b, c], [c, a, b])), origin)
    }

    fn new(
        start: &[Plane],
        links: impl Iterator<Item = ([u16; 3], [u16; 3])>,
        origin: DVec3,
    ) -> Self {
        // Room for the usual caps, so that nothing grows.
        const ROOM: usize = 64;
        let (mut vertices, mut planes) = (Vec::with_capacity(ROOM), Vec::with_capacity(ROOM / 2));
        planes.extend_from_slice(start);
        let mut size = 0.0f64;
        for (neighbours, faces) in links {
            let [p, q, r] = faces.map(|face| start[usize::from(face)]);
            let term = |p: Plane, q: Plane, r: Plane| {
                q.normal().cross(r.normal()) * -p.signed_distance(origin)
            };
            let determinant = p.normal().dot(q.normal().cross(r.normal()));
            let position = (term(p, q, r) + term(q, r, p) + term(r, p, q)) * (1.0 / determinant);
            size = size.max(position.abs().element_sum());
            vertices.push(Vertex { position, neighbours, faces, state: State::Kept });
        }
        Self {
            origin,
            on_plane: ON_PLANE * size,
            vertices,
            violations: Vec::with_capacity(ROOM),
            planes,
            vacant: Vec::with_capacity(ROOM),
            outside: Vec::with_capacity(ROOM),
            rim: Vec::with_capacity(ROOM),
            created: Vec::with_capacity(ROOM),
        }
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.vertices.len() - self.vacant.len()
    }

    fn kept(&self) -> impl Iterator<Item = &Vertex> {
        self.vertices.iter().filter(|vertex| vertex.state == State::Kept)
    }

    /// How far the farthest vertex lies in front of `plane`.
    pub(super) fn reach_beyond(&self, plane: &Plane) -> f64 {
        let heights = self.kept().map(|vertex| plane.normal().dot(vertex.position));
        heights.fold(f64::MIN, |a, b| if b > a { b } else { a })
            + plane.signed_distance(self.origin)
    }

    /// Shrinks it about its origin.
    pub(super) fn scale(&mut self, factor: f64) {
        self.vertices.iter_mut().for_each(|vertex| vertex.position *= factor);
        for plane in &mut self.planes {
            *plane = plane.moved((1.0 - factor) * plane.signed_distance(self.origin));
        }
    }

    /// Clips by those planes that cut deeper than `tolerance`, for as long as it has at most
    /// `max_vertices`. Says whether anything is left.
    pub(super) fn clip_by(
        &mut self,
        planes: &[Plane],
        tolerance: f64,
        max_vertices: usize,
    ) -> Result<bool> {
        let set = PlaneSet::new(planes.iter().copied(), self.origin, tolerance)?;
        Ok(planes.is_empty() || self.clip_by_set(planes, set, max_vertices))
    }

    /// As [`Self::clip_by`]. `set` holds the same planes, about the same origin.
    pub(super) fn clip_by_set(
        &mut self,
        planes: &[Plane],
        mut set: PlaneSet,
        max_vertices: usize,
    ) -> bool {
        with_lanes!(_ => self.clip_deepest_first(planes, &mut set, max_vertices.min(MAX_VERTICES)))
    }

    #[inline(always)]
    fn clip_deepest_first(&mut self, planes: &[Plane], set: &mut PlaneSet, cap: usize) -> bool {
        self.violations.clear();
        for vertex in &self.vertices {
            let is_kept = vertex.state == State::Kept;
            let worst =
                if is_kept { set.worst(vertex.position.as_vec3()) } else { Violation::NONE };
            self.violations.push(worst);
        }
        // Each turn removes a plane from the set, or renews a vertex whose plane was removed.
        let mut refusals = 0;
        while refusals < MAX_REFUSALS && self.planes.len() < 4 * MAX_VERTICES {
            let mut worst = Violation::NONE;
            for &violation in &self.violations {
                worst = worst.max(violation);
            }
            let seed = self.violations.iter().position(|&violation| violation == worst);
            let Some(seed) = seed.filter(|_| worst != Violation::NONE) else { break };
            let number = set.number_of(worst);
            if set.is_removed(number) {
                self.violations[seed] = set.worst(self.vertices[seed].position.as_vec3());
                continue;
            }
            set.remove(number);
            match self.clip(&planes[number], seed as u16, cap) {
                Clip::RemovesAll => return false,
                Clip::Refused => refusals += 1,
                Clip::Skipped => {}
                Clip::Made => {
                    self.violations.resize(self.vertices.len(), Violation::NONE);
                    for &at in &self.outside {
                        self.violations[usize::from(at)] = Violation::NONE;
                    }
                    for &at in &self.created {
                        let position = self.vertices[usize::from(at)].position.as_vec3();
                        self.violations[usize::from(at)] = set.worst(position);
                    }
                }
            }
        }
        true
    }

    /// Removes the vertices around `seed` that are in front of the plane.
    fn clip(&mut self, plane: &Plane, seed: u16, cap: usize) -> Clip {
        let (normal, level) = (plane.normal(), -plane.signed_distance(self.origin));
        let (vertices, limit) = (&mut self.vertices[..], level + self.on_plane);
        if normal.dot(vertices[usize::from(seed)].position) <= limit {
            return Clip::Skipped;
        }
        self.outside.clear();
        self.outside.push(seed);
        vertices[usize::from(seed)].state = State::Outside;
        let (mut done, mut cut_edges, mut first) = (0, 0, [0; 2]);
        while let Some(&at) = self.outside.get(done) {
            done += 1;
            for neighbour in vertices[usize::from(at)].neighbours {
                let other = &mut vertices[usize::from(neighbour)];
                if other.state == State::Outside {
                } else if normal.dot(other.position) > limit {
                    other.state = State::Outside;
                    self.outside.push(neighbour);
                } else {
                    (cut_edges, first) = (cut_edges + 1, [neighbour, at]);
                }
            }
        }
        let outcome = if cut_edges == 0 {
            Clip::RemovesAll
        } else if self.vertex_count() - self.outside.len() + cut_edges > cap {
            Clip::Refused
        } else if self.trace_rim(first) != cut_edges || cut_edges < 3 {
            Clip::Skipped
        } else {
            self.add_face(plane, level);
            Clip::Made
        };
        let state = if outcome == Clip::Made { State::Vacant } else { State::Kept };
        self.outside.iter().for_each(|&at| self.vertices[usize::from(at)].state = state);
        outcome
    }

    /// Lists the cut edges from `first` on, and counts them. Each leads along its face to the
    /// next, and no two lead to the same, so the walk comes back to the first.
    fn trace_rim(&mut self, first: [u16; 2]) -> usize {
        self.rim.clear();
        let [mut from, mut to] = first;
        loop {
            let vertex = &self.vertices[usize::from(to)];
            self.rim.push([from, to, vertex.faces[vertex.link_to(from)]]);
            while self.vertices[usize::from(to)].state == State::Outside {
                let vertex = &self.vertices[usize::from(to)];
                (from, to) = (to, vertex.neighbours[NEXT[vertex.link_to(from)]]);
            }
            (from, to) = (to, from);
            if [from, to] == first {
                return self.rim.len();
            }
        }
    }

    /// Puts a vertex on each edge of the rim, and joins them in a ring.
    fn add_face(&mut self, plane: &Plane, level: f64) {
        let (count, new_face) = (self.rim.len(), self.planes.len() as u16);
        self.planes.push(*plane);
        self.created.clear();
        for _ in 0..count {
            self.created.push(self.vacant.pop().unwrap_or_else(|| {
                self.vertices.push(self.vertices[0]);
                self.vertices.len() as u16 - 1
            }));
        }
        let mut previous = count - 1;
        for (step, &[kept, removed, face]) in self.rim.iter().enumerate() {
            let next = if step + 1 == count { 0 } else { step + 1 };
            let [from, to] = [kept, removed].map(|at| self.vertices[usize::from(at)].position);
            let [below, above] = [from, to].map(|end| plane.normal().dot(end) - level);
            let share = if below < 0.0 { below / (below - above) } else { 0.0 };
            self.vertices[usize::from(self.created[step])] = Vertex {
                position: from + (to - from) * share,
                neighbours: [kept, self.created[next], self.created[previous]],
                faces: [face, new_face, self.rim[previous][2]],
                state: State::Kept,
            };
            let kept = &mut self.vertices[usize::from(kept)];
            kept.neighbours[kept.link_to(removed)] = self.created[step];
            previous = step;
        }
        self.vacant.extend_from_slice(&self.outside);
    }

    /// The hull, unless rounding to `f32` leaves it flat. Where more than three faces meet, the
    /// vertices that stand for that corner become one.
    pub(super) fn to_hull(&self) -> Result<Option<Hull>> {
        let mut vertices = Vec::with_capacity(self.vertex_count());
        vertices.extend(self.kept().map(|vertex| (self.origin + vertex.position).as_vec3()));
        let bounds = Aabb::around(&vertices);
        let numbers = self.weld(tolerance::hull_slack(&bounds));
        let mut count = 0;
        for (at, vertex) in self.vertices.iter().enumerate() {
            if vertex.state == State::Kept && numbers[at] as usize == count {
                vertices[count] = (self.origin + vertex.position).as_vec3();
                count += 1;
            }
        }
        let is_welded = count < vertices.len();
        vertices.truncate(count);

        let mut corners = Vec::with_capacity(3 * self.vertex_count());
        let mut polygons = Vec::with_capacity(self.vertex_count() / 2 + 2);
        let mut is_traced = vec![false; self.planes.len()];
        for (vertex, first) in self.vertices.iter().zip(0u16..) {
            for link in (0..3).filter(|_| vertex.state == State::Kept) {
                let face = usize::from(vertex.faces[link]);
                if std::mem::replace(&mut is_traced[face], true) {
                    continue;
                }
                let (start, mut from, mut to) = (corners.len(), vertex.neighbours[link], first);
                loop {
                    if numbers[usize::from(from)] != numbers[usize::from(to)] {
                        corners.push(numbers[usize::from(to)]);
                    }
                    let vertex = &self.vertices[usize::from(to)];
                    (from, to) = (to, vertex.neighbours[NEXT[vertex.link_to(from)]]);
                    if to == first {
                        break;
                    }
                }
                if corners.len() - start < 3 {
                    corners.truncate(start);
                    continue;
                }
                let (start, end) = (start as u32, corners.len() as u32);
                polygons.push(Polygon { plane: self.planes[face], start, end });
            }
        }
        // Welding can pinch a sliver, which Euler's formula shows.
        if count < 4 || 2 * (count + polygons.len()) != corners.len() + 4 {
            return around(&vertices);
        }
        let bounds = if is_welded { Aabb::around(&vertices) } else { bounds };
        Ok(Some(Hull { vertices, corners, polygons, bounds, inset: None }))
    }

    /// Numbers the kept vertices in order, giving one number to the ends of a shorter edge.
    fn weld(&self, length: f64) -> Vec<u32> {
        let mut welds = None;
        for (vertex, at) in self.vertices.iter().zip(0..) {
            for other in vertex.neighbours.into_iter().filter(|_| vertex.state == State::Kept) {
                let edge = self.vertices[usize::from(other)].position - vertex.position;
                if edge.length_squared() <= length * length {
                    let sets = welds.get_or_insert_with(|| DisjointSets::new(self.vertices.len()));
                    sets.join(at, other.into());
                }
            }
        }
        let roots = welds.as_mut().map(DisjointSets::roots);
        let (mut numbers, mut count) = (vec![0; self.vertices.len()], 0);
        for (at, vertex) in self.vertices.iter().enumerate() {
            // A set's root is its lowest member, so it has its number already.
            let root = roots.map_or(at, |roots| roots[at] as usize);
            numbers[at] = if root == at { count } else { numbers[root] };
            count += u32::from(root == at && vertex.state == State::Kept);
        }
        numbers
    }
}
