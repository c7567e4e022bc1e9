//! Hangs walls from a contour.

use super::contour::Contour;
use super::frame::Frame;
use super::patch::Patch;
use super::squares::case_of;
use super::writer::{MeshWriter, row_of};
use super::{CaveMap, CaveOptions};
use crate::Result;
use crate::memory::try_with_capacity;
use glam::{Vec2, Vec3};

/// How much of the row goes into U in a chunk: tan 22.5°, which puts the direction along which U
/// stands still as far as can be from all four that the walls of on/off cells take.
const ROW_SHARE: f32 = std::f32::consts::SQRT_2 - 1.0;

/// What an edge of a contour runs along.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Along {
    OpenSpace,
    MapBorder,
    /// The rock of the next chunk.
    Seam,
}

#[derive(Clone, Copy)]
struct Edge {
    from: Vec2,
    normal: Vec3,
    length: f32,
    along: Along,
}

pub(super) struct Walls<'a> {
    contour: &'a Contour,
    map: &'a CaveMap,
    frame: Frame,
    options: &'a CaveOptions,
    /// The patch's first and last sample.
    corners: [Vec2; 2],
    closes_seams: bool,
}

impl<'a> Walls<'a> {
    pub(super) fn new(
        patch: &Patch<'a>,
        contour: &'a Contour,
        frame: &Frame,
        options: &'a CaveOptions,
        closes_seams: bool,
    ) -> Self {
        let corners = [patch.point(0, 0), patch.point(patch.columns - 1, patch.rows - 1)];
        Self { contour, map: patch.map, frame: *frame, options, corners, closes_seams }
    }

    /// The most vertices and triangles that [`Self::write`] adds.
    pub(super) fn most(&self) -> (usize, usize) {
        let edges = self.contour.order.len();
        // Smooth walls share a post, except where a loop starts and where it meets the rim.
        let rim_edges = 2 * (self.corners[1] - self.corners[0]).element_sum() as usize;
        let unshared = match self.options.smooth_walls {
            true => edges.min(self.contour.loops().len() + 2 * rim_edges),
            false => edges,
        };
        (2 * (edges + unshared), 2 * edges)
    }

    pub(super) fn write(&self, out: &mut MeshWriter) -> Result<()> {
        let longest = self.contour.loops().map(|range| range.len()).max().unwrap_or(0);
        let mut edges = try_with_capacity(longest + 1)?;
        for range in self.contour.loops() {
            edges.clear();
            edges.extend(self.contour.edges(range).map(|[from, to]| {
                let (normal, length) = self.frame.wall_under(from, to);
                Edge { from, normal, length, along: self.along(from, to) }
            }));
            edges.push(edges[0]);
            self.write_loop(&edges, out);
        }
        Ok(())
    }

    #[inline]
    fn along(&self, from: Vec2, to: Vec2) -> Along {
        let on_line = |line: Vec2| (from.cmpeq(line) & to.cmpeq(line)).any();
        if !(on_line(self.corners[0]) | on_line(self.corners[1])) {
            return Along::OpenSpace;
        }
        let last = Vec2::new((self.map.columns() - 1) as f32, (self.map.rows() - 1) as f32);
        if on_line(Vec2::ZERO) || on_line(last) { Along::MapBorder } else { Along::Seam }
    }

    /// `edges` ends with its first one again.
    fn write_loop(&self, edges: &[Edge], out: &mut MeshWriter) {
        let count = edges.len() - 1;
        let length: f64 = edges[..count].iter().map(|edge| f64::from(edge.length)).sum();
        // A whole number of repeats hides the place where the loop closes.
        let repeats = libm::round(length * f64::from(self.options.uv_scale)).max(1.0);
        let u_per_length = repeats / length;
        let (mut before, mut travelled, mut shares_post) = (&edges[count - 1], 0.0, false);
        for pair in edges.windows(2) {
            let (edge, after) = (&pair[0], &pair[1]);
            let start = travelled;
            travelled += f64::from(edge.length);
            if edge.along != Along::Seam || self.closes_seams {
                if !shares_post {
                    let normal = self.normal_at(edge.from, edge, before);
                    self.add_post(edge.from, normal, start * u_per_length, out);
                }
                let normal = self.normal_at(after.from, edge, after);
                self.add_post(after.from, normal, travelled * u_per_length, out);
                let top = out.next_vertex() - 4;
                out.triangles
                    .extend_from_slice(&[[top + 2, top, top + 1], [top + 2, top + 1, top + 3]]);
            }
            shares_post = self.options.smooth_walls
                && edge.along == Along::OpenSpace
                && after.along == Along::OpenSpace;
            before = edge;
        }
    }

    /// Adds the vertices at the top and at the foot of a wall's end.
    #[inline(always)]
    fn add_post(&self, point: Vec2, normal: Vec3, u_along_loop: f64, out: &mut MeshWriter) {
        let u = match self.options.chunk_size {
            0 => u_along_loop as f32,
            _ => point.x * self.frame.uv_steps.x + point.y * self.frame.uv_steps.y * ROW_SHARE,
        };
        let (top, foot_v) =
            (self.frame.place(point), self.options.wall_height * self.options.uv_scale);
        out.positions.extend_from_slice(&[top, top + self.frame.drop]);
        out.rows.extend_from_slice(&[
            row_of(normal, Vec2::new(u, 0.0)),
            row_of(normal, Vec2::new(u, foot_v)),
        ]);
    }

    /// The normal of `edge` at `point`, where it meets `other`.
    #[inline(always)]
    fn normal_at(&self, point: Vec2, edge: &Edge, other: &Edge) -> Vec3 {
        if !self.options.smooth_walls || edge.along != Along::OpenSpace {
            return edge.normal;
        }
        let other = match other.along {
            Along::OpenSpace => other.normal,
            Along::Seam => self.normal_beyond_seam(point),
            Along::MapBorder => return edge.normal,
        };
        (edge.normal + other).normalize_or(self.frame.up)
    }

    /// The normal of the next chunk's wall that meets this one's at a crossing on the seam.
    fn normal_beyond_seam(&self, point: Vec2) -> Vec3 {
        let [column, row] = [0, 1]
            .map(|axis| point[axis] as usize - usize::from(point[axis] == self.corners[0][axis]));
        let corners =
            self.map.rock_from(column, row) & 3 | (self.map.rock_from(column, row + 1) & 3) << 2;
        let is_joined = || self.map.is_middle_rock(column, row);
        let case = case_of(corners as usize, self.frame.is_mirrored, is_joined);
        let crossing = |number: u8| {
            let (column, row) = (column + usize::from(number == 5), row + usize::from(number == 3));
            let down = number % 4 == 1;
            let offset = self.map.crossing(column, row, down, self.frame.margin);
            Vec2::new(column as f32, row as f32) + offset * if down { Vec2::Y } else { Vec2::X }
        };
        let mut segments =
            case.segments[..case.segment_count.into()].iter().map(|ends| ends.map(crossing));
        let [from, to] = segments
            .find(|ends| ends.contains(&point))
            .expect("a crossing has a wall on each side");
        self.frame.wall_under(from, to).0
    }
}
