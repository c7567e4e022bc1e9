//! Triangulates the flat parts of a cave: the top, the floor and the bottom.

use super::frame::Frame;
use super::patch::{Patch, for_each_column};
use super::sweep::Sweep;
use super::writer::{MeshWriter, row_of};
use crate::Result;
use crate::geometry::lanes::with_lanes;
use glam::{Vec2, Vec3};

/// Where a flat part lies and which way it faces.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    frame: Frame,
    offset: Vec3,
    normal: Vec3,
    is_mirrored: bool,
}

impl Sheet {
    pub(super) fn top(frame: &Frame) -> Self {
        // Adding -0 changes no bit of any number.
        let offset = Vec3::splat(-0.0);
        Self { frame: *frame, offset, normal: frame.up, is_mirrored: frame.is_mirrored }
    }

    pub(super) fn floor(frame: &Frame) -> Self {
        Self { offset: frame.drop, ..Self::top(frame) }
    }

    pub(super) fn bottom(frame: &Frame) -> Self {
        Self { normal: 0.0 - frame.up, is_mirrored: !frame.is_mirrored, ..Self::floor(frame) }
    }

    /// Covers the set part of `patch`, whose contour has the points `nodes`.
    pub(super) fn write(
        self,
        patch: &Patch<'_>,
        nodes: &[Vec2],
        out: &mut MeshWriter,
    ) -> Result<()> {
        let mut sweep = Sweep::new(patch, out.next_vertex())?;
        with_lanes!(_ => self.write_rows(patch, nodes, &mut sweep, out));
        Ok(())
    }

    #[inline(always)]
    fn position(&self, point: Vec2) -> Vec3 {
        self.frame.place(point) + self.offset
    }

    #[inline(always)]
    fn attributes(&self, point: Vec2) -> [f32; 5] {
        row_of(self.normal, point * self.frame.uv_steps)
    }

    #[inline(always)]
    fn write_rows(
        self,
        patch: &Patch<'_>,
        nodes: &[Vec2],
        sweep: &mut Sweep,
        out: &mut MeshWriter,
    ) {
        out.positions.extend(nodes.iter().map(|&point| self.position(point)));
        out.rows.extend(nodes.iter().map(|&point| self.attributes(point)));
        for row in 0..patch.rows {
            sweep.number_nodes(patch, row, |_, _| {});
            sweep.number_inner(
                patch,
                row,
                #[inline(always)]
                |column| {
                    let (point, number) = (patch.point(column, row), out.next_vertex());
                    out.positions.push(self.position(point));
                    out.rows.push(self.attributes(point));
                    number
                },
            );
            if row > 0 {
                self.write_squares(patch, row, sweep, &mut out.triangles);
            }
        }
    }

    #[inline(always)]
    fn write_squares(&self, patch: &Patch<'_>, row: usize, sweep: &Sweep, out: &mut Vec<[u32; 3]>) {
        for word in 0..patch.words {
            let squares = patch.squares_above(row, word);
            for_each_column(
                word,
                squares.full(),
                #[inline(always)]
                |column| {
                    let [a, _, b, _, c, _, d, _] = sweep.square(column, row);
                    let (b, d) = if self.is_mirrored { (d, b) } else { (b, d) };
                    out.extend_from_slice(&[[a, b, c], [a, c, d]]);
                },
            );
            for_each_column(
                word,
                squares.mixed(),
                #[inline(always)]
                |column| {
                    let case = patch.case(squares, column, row, self.is_mirrored);
                    let numbers = sweep.square(column, row);
                    // Writing all four avoids a branch on the count, which no CPU predicts.
                    let end = out.len() + usize::from(case.triangle_count);
                    let number = |point: u8| numbers[point as usize % 8];
                    out.extend(
                        case.triangles.iter().map(|&[a, b, c]| [number(a), number(b), number(c)]),
                    );
                    out.truncate(end);
                },
            );
        }
    }
}
