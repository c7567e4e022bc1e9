//! Finds the triangles over a point for the inside test, from a grid that takes microseconds to
//! build. A box tree costs more to build than the few hundred queries of one call do.

use crate::Result;
use crate::memory::{try_collect, try_filled};
use crate::mesh::Mesh;
use crate::spatial::inside::winding_number;
use glam::{Vec2, Vec3};

/// The triangles over each square of a grid across X and Y. No answer depends on the grid.
pub(crate) struct Columns<'a> {
    mesh: &'a Mesh,
    all: &'a [[u32; 3]],
    side: usize,
    scale: Vec2,
    /// Where each square's triangles start, and where the last one's end.
    starts: Vec<u32>,
    triangles: Vec<u32>,
}

impl<'a> Columns<'a> {
    /// `all` are triangles over the mesh's vertices.
    pub(crate) fn of(mesh: &'a Mesh, all: &'a [[u32; 3]]) -> Result<Self> {
        let count = all.len();
        let mut side = (count / 16).isqrt().clamp(1, 255);
        let (mut columns, spans) = loop {
            let scale = side as f32 / mesh.bounds.size().truncate().max(Vec2::splat(1e-30));
            let columns =
                Self { mesh, all, side, scale, starts: Vec::new(), triangles: Vec::new() };
            let squares = mesh.positions.iter().map(|&point| columns.square_of(point));
            let squares = try_collect(mesh.positions.len(), squares)?;
            let span = |triangle: &[u32; 3]| {
                let square = |corner: usize| squares[triangle[corner] as usize];
                let (a, b, c) = (square(0), square(1), square(2));
                let span = |at: usize| [a[at].min(b[at]).min(c[at]), a[at].max(b[at]).max(c[at])];
                [span(0), span(1)]
            };
            let spans = try_collect(count, all.iter().map(span))?;
            let width = |[low, high]: [u8; 2]| u64::from(high - low) + 1;
            let entries: u64 = spans.iter().map(|&[x, y]| width(x) * width(y)).sum();
            // Long triangles would fill a fine grid.
            if entries <= 8 * count as u64 {
                break (columns, spans);
            }
            side /= 2;
        };
        let mut starts = try_filled(0u32, side * side + 1)?;
        spans.iter().for_each(|&span| each_square(span, side, |square| starts[square] += 1));
        (1..starts.len()).for_each(|square| starts[square] += starts[square - 1]);
        columns.triangles = try_filled(0, starts[side * side] as usize)?;
        for (&span, triangle) in spans.iter().zip(0..) {
            each_square(span, side, |square| {
                starts[square] -= 1;
                columns.triangles[starts[square] as usize] = triangle;
            });
        }
        Ok(Self { starts, ..columns })
    }

    #[inline]
    fn square_of(&self, point: Vec3) -> [u8; 2] {
        let place = (point - self.mesh.bounds.min).truncate() * self.scale;
        let last = self.side as u8 - 1;
        [(place.x as u8).min(last), (place.y as u8).min(last)]
    }

    /// The numbers and the corners of at least those triangles that lie over or under `point`.
    pub(crate) fn near(&self, point: Vec3) -> impl Iterator<Item = (u32, [Vec3; 3])> {
        let [x, y] = self.square_of(point).map(usize::from);
        let square = y * self.side + x;
        let numbers =
            &self.triangles[self.starts[square] as usize..self.starts[square + 1] as usize];
        numbers.iter().map(|&number| (number, self.mesh.corners(self.all[number as usize])))
    }

    /// Whether the triangles, which are closed, wind around the point.
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        winding_number(self.near(point).map(|(_, corners)| corners), point.as_dvec3()) != 0
    }
}

#[inline(always)]
fn each_square([x, y]: [[u8; 2]; 2], side: usize, mut visit: impl FnMut(usize)) {
    for row in usize::from(y[0])..usize::from(y[1]) + 1 {
        (usize::from(x[0])..usize::from(x[1]) + 1).for_each(|at| visit(row * side + at));
    }
}
