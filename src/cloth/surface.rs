//! How particles, triangles, render vertices and stitches connect.
//!
//! Numbers are stable: an edit appends elements or kills them. Corner `3 * t + k` is the `k`th of
//! triangle `t`, and also stands for the edge from it to the next corner.

use crate::Result;
use crate::error::ensure;
use crate::memory::{heap_bytes, try_reserve_exact};
use crate::mesh::Winding;
use crate::record::record;
use crate::spatial::DisjointSets;
use glam::{Vec2, Vec3};

pub(crate) const NONE: u32 = u32::MAX;

/// A vertex as the host draws it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vertex {
    pub(crate) particle: u32,
    /// The vertex of the original mesh whose attributes it has.
    pub(crate) origin: u32,
    /// Rest shapes belong to vertices, so that welded panels each keep their own.
    pub(crate) rest: Vec3,
    pub(crate) uv: Vec2,
}
record!(Vertex: particle, origin, rest, uv);

#[derive(Clone, Copy, Default)]
pub(crate) struct Triangle {
    pub(crate) particles: [u32; 3],
    pub(crate) vertices: [u32; 3],
    pub(crate) origin: u32,
    /// False for one that was removed, and for a back face.
    pub(crate) is_alive: bool,
}
record!(Triangle: vertices, origin, is_alive);

/// A triangle of a two-sided mesh that is only drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Back {
    pub(crate) triangle: u32,
    /// For each of its corners, the corner of the front that it stays with.
    pub(crate) leaders: [u32; 3],
}
record!(Back: triangle, leaders);

#[derive(Clone, Copy, Default)]
pub(crate) struct Stitch {
    pub(crate) ends: [u32; 2],
    /// The thread that is still to be pulled in.
    pub(crate) length: f32,
    /// In the mesh's units a second.
    pub(crate) speed: f32,
}
record!(Stitch: ends, speed);

/// The corners at one particle, as a linked list. It descends, so that no result depends on the
/// order of edits.
#[derive(Clone, Copy)]
struct Fan {
    first: u32,
    len: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Surface {
    fans: Vec<Fan>,
    next_in_fan: Vec<u32>,
    pub(crate) triangles: Vec<Triangle>,
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) stitches: Vec<Stitch>,
    /// Each stitch's number after each of its particles, sorted.
    stitch_index: Vec<[u32; 2]>,
    /// Ascending.
    pub(crate) backs: Vec<Back>,
    /// That of the mesh, in which the host reads the triangles back.
    pub(crate) winding: Winding,
    pub(crate) version: u64,
}

#[inline]
pub(crate) fn next_corner(corner: u32) -> u32 {
    if corner % 3 == 2 { corner - 2 } else { corner + 1 }
}

#[inline]
pub(crate) fn previous_corner(corner: u32) -> u32 {
    if corner.is_multiple_of(3) { corner + 2 } else { corner - 1 }
}

impl Surface {
    pub(crate) fn new(winding: Winding) -> Self {
        Self { winding, ..Self::default() }
    }

    pub(crate) fn particle_count(&self) -> usize {
        self.fans.len()
    }

    /// Counts those that were removed too.
    pub(crate) fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// Changes with every edit of the triangles or the stitches.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// Whether the particle has a triangle.
    #[inline]
    pub(crate) fn is_alive(&self, particle: u32) -> bool {
        self.fans[particle as usize].len != 0
    }

    /// Where one of the particle's vertices lies in the rest shape; zero for a dead particle.
    pub(crate) fn rest_position(&self, particle: u32) -> Vec3 {
        self.fan(particle).next().map_or(Vec3::ZERO, |corner| self.rest_at(corner))
    }

    /// Each living triangle's number and particles.
    pub(crate) fn live_triangles(&self) -> impl Iterator<Item = (u32, [u32; 3])> + Clone {
        let numbered = (0..).zip(&self.triangles);
        numbered.filter(|(_, triangle)| triangle.is_alive).map(|(id, t)| (id, t.particles))
    }

    /// The particles that share a triangle with this one, once for each such triangle.
    #[inline]
    pub(crate) fn neighbours(&self, particle: u32) -> impl Iterator<Item = u32> {
        self.fan(particle).flat_map(|corner| {
            let [_, next, previous] = self.particles_from(corner);
            [next, previous]
        })
    }

    pub(crate) fn stitches(&self) -> impl ExactSizeIterator<Item = [u32; 2]> + Clone {
        self.stitches.iter().map(|stitch| stitch.ends)
    }

    /// The numbers of a particle's stitches.
    #[inline]
    pub(crate) fn stitches_at(&self, particle: u32) -> impl Iterator<Item = u32> {
        let first = self.stitch_index.partition_point(|entry| entry[0] < particle);
        let entries = self.stitch_index[first..].iter();
        entries.take_while(move |entry| entry[0] == particle).map(|entry| entry[1])
    }

    /// The particles that closed stitches hold to this one.
    #[inline]
    pub(crate) fn sewn_to(&self, particle: u32) -> impl Iterator<Item = u32> {
        let stitches = self.stitches_at(particle).map(|stitch| &self.stitches[stitch as usize]);
        stitches
            .filter(|stitch| stitch.length == 0.0)
            .map(move |s| s.ends[0] ^ s.ends[1] ^ particle)
    }

    /// Indexes the stitches from `first` on, which are new.
    pub(crate) fn index_stitches(&mut self, first: usize) {
        if first == 0 {
            self.stitch_index.clear();
        }
        for (stitch, number) in self.stitches[first..].iter().zip(first as u32..) {
            self.stitch_index.extend(stitch.ends.map(|end| [end, number]));
        }
        // The stable sort is linear on what is already in order.
        self.stitch_index.sort_unstable();
    }

    /// How many triangles a particle has.
    pub(crate) fn fan_len(&self, particle: u32) -> usize {
        self.fans[particle as usize].len as usize
    }

    /// The first of a living particle's corners.
    pub(crate) fn first_corner(&self, particle: u32) -> u32 {
        self.fans[particle as usize].first
    }

    /// The corners at a particle.
    #[inline]
    pub(crate) fn fan(&self, particle: u32) -> impl Iterator<Item = u32> + Clone {
        let mut next = self.fans[particle as usize].first;
        std::iter::from_fn(move || {
            let corner = next;
            next = *self.next_in_fan.get(corner as usize)?;
            Some(corner)
        })
    }

    /// The corners whose edge joins two particles, in either direction.
    #[inline]
    pub(crate) fn corners_on_edge(&self, [a, b]: [u32; 2]) -> impl Iterator<Item = u32> + Clone {
        let is_smaller = self.fans[a as usize].len <= self.fans[b as usize].len;
        let (hub, other) = if is_smaller { (a, b) } else { (b, a) };
        self.fan(hub).filter_map(move |corner| match self.particles_from(corner) {
            [_, next, _] if next == other => Some(corner),
            [_, _, previous] if previous == other => Some(previous_corner(corner)),
            _ => None,
        })
    }

    /// The triangle's particles, starting at this corner.
    #[inline]
    pub(crate) fn particles_from(&self, corner: u32) -> [u32; 3] {
        rotated(&self.triangles[corner as usize / 3].particles, corner)
    }

    #[inline]
    pub(crate) fn edge_at(&self, corner: u32) -> [u32; 2] {
        let [from, to, _] = self.particles_from(corner);
        [from, to]
    }

    #[inline]
    pub(crate) fn vertex_at(&self, corner: u32) -> u32 {
        self.triangles[corner as usize / 3].vertices[corner as usize % 3]
    }

    #[inline]
    pub(crate) fn rest_at(&self, corner: u32) -> Vec3 {
        self.vertices[self.vertex_at(corner) as usize].rest
    }

    /// The triangle's rest shape, starting at this corner.
    #[inline]
    pub(crate) fn rest_from(&self, corner: u32) -> [Vec3; 3] {
        let vertices = rotated(&self.triangles[corner as usize / 3].vertices, corner);
        vertices.map(|vertex| self.vertices[vertex as usize].rest)
    }

    pub(crate) fn add_particle(&mut self) -> u32 {
        self.fans.push(Fan { first: NONE, len: 0 });
        self.fans.len() as u32 - 1
    }

    /// A triangle with two corners on one particle is dead from the start.
    pub(crate) fn add_triangle(&mut self, vertices: [u32; 3], origin: u32, is_alive: bool) {
        let particles @ [a, b, c] = vertices.map(|vertex| self.vertices[vertex as usize].particle);
        let is_alive = is_alive && a != b && b != c && c != a;
        let first = self.next_in_fan.len() as u32;
        self.triangles.push(Triangle { particles, vertices, origin, is_alive });
        self.next_in_fan.extend([NONE; 3]);
        if is_alive {
            (first..first + 3).for_each(|corner| self.link(corner));
        }
    }

    pub(crate) fn kill_triangle(&mut self, triangle: u32) {
        if std::mem::take(&mut self.triangles[triangle as usize].is_alive) {
            (3 * triangle..3 * triangle + 3).for_each(|corner| self.unlink(corner));
        }
    }

    /// Puts a living corner on a vertex, and on that vertex's particle.
    pub(crate) fn move_corner(&mut self, corner: u32, vertex: u32) {
        self.unlink(corner);
        let triangle = &mut self.triangles[corner as usize / 3];
        triangle.vertices[corner as usize % 3] = vertex;
        triangle.particles[corner as usize % 3] = self.vertices[vertex as usize].particle;
        self.link(corner);
    }

    fn link(&mut self, corner: u32) {
        let particle = self.particles_from(corner)[0];
        self.next_in_fan[corner as usize] = std::mem::replace(self.link_to(corner), corner);
        self.fans[particle as usize].len += 1;
    }

    fn unlink(&mut self, corner: u32) {
        let particle = self.particles_from(corner)[0];
        *self.link_to(corner) = self.next_in_fan[corner as usize];
        self.fans[particle as usize].len -= 1;
    }

    /// The link that leads to a corner's place in its fan.
    fn link_to(&mut self, corner: u32) -> &mut u32 {
        let particle = self.particles_from(corner)[0];
        match self.fan(particle).take_while(|&other| other > corner).last() {
            Some(before) => &mut self.next_in_fan[before as usize],
            None => &mut self.fans[particle as usize].first,
        }
    }

    /// For each particle, the lowest one that triangles and stitches connect it to.
    pub(crate) fn label_parts<'a>(&self, sets: &'a mut DisjointSets) -> &'a [u32] {
        sets.reset(self.particle_count());
        for (_, [a, b, c]) in self.live_triangles() {
            sets.join(a, b);
            sets.join(a, c);
        }
        self.stitches().for_each(|[a, b]| sets.join(a, b));
        sets.roots()
    }

    pub(crate) fn check_particle(&self, particle: u32) -> Result<()> {
        let count = self.particle_count();
        ensure!(
            (particle as usize) < count,
            "particle is {particle}, out of range for {count} particles"
        );
        Ok(())
    }

    pub(crate) fn check_particles(&self, particles: &[u32], name: &str) -> Result<()> {
        self.check_each(particles.iter().copied(), name)
    }

    pub(crate) fn check_each(
        &self,
        particles: impl Iterator<Item = u32>,
        name: &str,
    ) -> Result<()> {
        let count = self.particle_count();
        for (index, particle) in particles.enumerate() {
            let fits = (particle as usize) < count;
            ensure!(fits, "{name}[{index}] is {particle}, out of range for {count} particles");
        }
        Ok(())
    }

    pub(crate) fn check_living(&self, particles: &[u32], name: &str) -> Result<()> {
        self.check_particles(particles, name)?;
        for (index, &particle) in particles.iter().enumerate() {
            let is_alive = self.is_alive(particle);
            ensure!(is_alive, "{name}[{index}] is {particle}, a particle that has no triangle");
        }
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.fans)
            + heap_bytes(&self.next_in_fan)
            + heap_bytes(&self.triangles)
            + heap_bytes(&self.vertices)
            + heap_bytes(&self.stitches)
            + heap_bytes(&self.stitch_index)
            + heap_bytes(&self.backs)
    }

    /// Makes room for exactly this many more elements, and a few for edits.
    pub(crate) fn reserve(
        &mut self,
        particles: usize,
        vertices: usize,
        triangles: usize,
    ) -> Result<()> {
        try_reserve_exact(&mut self.fans, with_spare(particles))?;
        try_reserve_exact(&mut self.vertices, with_spare(vertices))?;
        try_reserve_exact(&mut self.triangles, triangles)?;
        try_reserve_exact(&mut self.next_in_fan, 3 * triangles)
    }
}

/// Room for `count` elements, and for the first tears to add theirs without a copy.
pub(crate) fn with_spare(count: usize) -> usize {
    count + count / 16 + 16
}

#[inline]
fn rotated(three: &[u32; 3], corner: u32) -> [u32; 3] {
    [corner, next_corner(corner), previous_corner(corner)].map(|at| three[at as usize % 3])
}
