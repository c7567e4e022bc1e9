//! Finds the triangles over a point for the inside test, from a grid that takes microseconds to
//! build. A box tree costs more to build than the few hundred queries of one call do.

use crate::Result;
use crate::memory::{try_collect, try_filled};
use crate::mesh::Mesh;
use crate::spatial::inside::winding_number;
use glam::{Vec2, Vec3};

/// A square has this many steps on a side. Most of its triangles lie to one side of a point, and
/// their spans in steps tell that without a look at their corners.
const STEPS: u16 = 64;

/// The lowest and the highest step that a triangle reaches, along X and along Y.
type Span = [[u16; 2]; 2];

/// The triangles over each square of a grid across X and Y. No answer depends on the grid.
pub(crate) struct Columns<'a> {
    mesh: &'a Mesh,
    all: &'a [[u32; 3]],
    side: usize,
    scale: Vec2,
    /// Where each square's triangles start, and where the last one's end.
    starts: Vec<u32>,
    triangles: Vec<u32>,
    spans: Vec<Span>,
}

impl<'a> Columns<'a> {
    /// `all` are triangles over the mesh's vertices.
    pub(crate) fn of(mesh: &'a Mesh, all: &'a [[u32; 3]]) -> Result<Self> {
        let count = all.len();
        let mut side = (count / 16).isqrt().clamp(1, 255);
        let (mut columns, spans) = loop {
            let scale = side as f32 * f32::from(STEPS)
                / mesh.bounds.size().truncate().max(Vec2::splat(1e-30));
            let columns = Self {
                mesh,
                all,
                side,
                scale,
                starts: Vec::new(),
                triangles: Vec::new(),
                spans: Vec::new(),
            };
            let steps = mesh.positions.iter().map(|&point| columns.step_of(point));
            let steps = try_collect(mesh.positions.len(), steps)?;
            let span = |triangle: &[u32; 3]| {
                let step = |corner: usize| steps[triangle[corner] as usize];
                let (a, b, c) = (step(0), step(1), step(2));
                let span = |at: usize| [a[at].min(b[at]).min(c[at]), a[at].max(b[at]).max(c[at])];
                [span(0), span(1)]
            };
            let spans = try_collect(count, all.iter().map(span))?;
            let width = |[low, high]: [u16; 2]| u64::from(high / STEPS - low / STEPS) + 1;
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
        Ok(Self { starts, spans, ..columns })
    }

    #[inline]
    fn step_of(&self, point: Vec3) -> [u16; 2] {
        let place = (point - self.mesh.bounds.min).truncate() * self.scale;
        let last = self.side as u16 * STEPS - 1;
        [(place.x as u16).min(last), (place.y as u16).min(last)]
    }

    /// The numbers and the corners of at least those triangles that lie over or under `point`.
    pub(crate) fn near(&self, point: Vec3) -> impl Iterator<Item = (u32, [Vec3; 3])> {
        let [x, y] = self.step_of(point);
        let square = usize::from(y / STEPS) * self.side + usize::from(x / STEPS);
        let numbers =
            &self.triangles[self.starts[square] as usize..self.starts[square + 1] as usize];
        let is_around = move |number: &&u32| {
            let [across, up] = self.spans[**number as usize];
            (across[0] <= x) & (x <= across[1]) & (up[0] <= y) & (y <= up[1])
        };
        numbers
            .iter()
            .filter(is_around)
            .map(|&number| (number, self.mesh.corners(self.all[number as usize])))
    }

    /// Whether the triangles, which are closed, wind around the point.
    pub(crate) fn holds(&self, point: Vec3) -> bool {
        winding_number(self.near(point).map(|(_, corners)| corners), point.as_dvec3()) != 0
    }
}

#[inline(always)]
fn each_square([x, y]: Span, side: usize, mut visit: impl FnMut(usize)) {
    let squares = |[low, high]: [u16; 2]| usize::from(low / STEPS)..usize::from(high / STEPS) + 1;
    for row in squares(y) {
        squares(x).for_each(|at| visit(row * side + at));
    }
}
