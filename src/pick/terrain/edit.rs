//! Changes a rectangle of a terrain's heights or holes.

use super::grid::with_grid;
use super::{Sample, Spans, Terrain};
use crate::Result;
use crate::error::ensure;
use crate::geometry::{MAX_COORDINATE, Rect};
use std::ops::{Range, RangeInclusive};

/// Fills a slice with the values of a rectangle's row from a column on, both counted from the
/// rectangle's corner. Every sample type is exact in `f32`.
type RowReader<'a> = &'a dyn Fn(usize, usize, &mut [f32]);

impl Terrain {
    /// Replaces a rectangle of samples, given row by row. An integer terrain rounds them. What
    /// overhangs is left out.
    pub fn set_heights<T: Sample>(&mut self, rect: Rect, samples: &[T]) -> Result<()> {
        let (given, needed) = (samples.len() as u64, rect.area());
        ensure!(given == needed, "there are {given} heights, but {needed} samples to fill");
        self.set_heights_from(rect, &|row, column, values| {
            let samples = &samples[row * rect.columns as usize + column..];
            values.iter_mut().zip(samples).for_each(|(value, &sample)| *value = sample.into());
        })
    }

    pub(crate) fn set_heights_from(&mut self, rect: Rect, read: RowReader<'_>) -> Result<()> {
        crate::fault::point!();
        let (rect, [left, top]) = rect.clipped(self.cells.map(|cells| cells + 1));
        let (rect, read): (_, RowReader) =
            (&rect.into(), &|row, column, to| read(top + row, left + column, to));
        let (low, high) = self.sample_type().range();
        let far = (f64::from(MAX_COORDINATE) / self.options.height_scale.abs()).min(1e30) as f32;
        let (low, high) = (low.max(-far), high.min(far));
        if let Some(([x, z], value)) = first_outside(low..=high, rect, read) {
            ensure!(false, "the height at ({x}, {z}) is {value}; it must be from {low} to {high}");
        }
        with_grid!(&mut self.grid, grid => {
            for_each_run(rect, read, |place, values| grid.set_samples(place, values));
        });
        let cells_around = |samples: &Range<u32>, cells: u32| {
            samples.start.saturating_sub(1)..samples.end.min(cells)
        };
        let [x, z] = self.cells;
        self.finish_edit(&Spans { x: cells_around(&rect.x, x), z: cells_around(&rect.z, z) });
        Ok(())
    }

    /// Makes each cell of a rectangle, given row by row, a hole or solid.
    pub fn set_holes(&mut self, rect: Rect, holes: &[bool]) -> Result<()> {
        let (given, needed) = (holes.len() as u64, rect.area());
        ensure!(given == needed, "there are {given} holes, but {needed} cells to fill");
        let read = |row, column, values: &mut [f32]| {
            let holes: &[bool] = &holes[row * rect.columns as usize + column..];
            values.iter_mut().zip(holes).for_each(|(value, &is_hole)| *value = is_hole.into());
        };
        self.set_holes_from(rect, &read, false)
    }

    /// Zero is solid, unless it is `inverted`.
    pub(crate) fn set_holes_from(
        &mut self,
        rect: Rect,
        read: RowReader<'_>,
        inverted: bool,
    ) -> Result<()> {
        let (rect, [left, top]) = rect.clipped(self.cells);
        let (rect, read): (_, RowReader) =
            (&rect.into(), &|row, column, to| read(top + row, left + column, to));
        if let Some(([x, z], value)) = first_outside(f32::MIN..=f32::MAX, rect, read) {
            ensure!(false, "the hole at ({x}, {z}) is {value}, which is not finite");
        }
        for_each_run(rect, read, |[first, z], values| {
            for (x, &value) in (first..).zip(values) {
                with_grid!(&mut self.grid, grid => grid.set_solid([x, z], (value == 0.0) != inverted));
            }
        });
        self.finish_edit(rect);
        Ok(())
    }

    fn finish_edit(&mut self, cells: &Spans) {
        with_grid!(&mut self.grid, grid => grid.refresh(cells));
        self.measure();
        self.revision += 1;
    }
}

/// The first value that lies outside `allowed`, with its place.
fn first_outside(
    allowed: RangeInclusive<f32>,
    rect: &Spans,
    read: RowReader<'_>,
) -> Option<([u32; 2], f32)> {
    let mut fault = None;
    for_each_run(rect, read, |[x, z], values| {
        let at = values.iter().position(|value| !allowed.contains(value));
        fault = fault.or(at.map(|at| ([x + at as u32, z], values[at])));
    });
    fault
}

/// Reads a rectangle in short runs along its rows, each given with its first place.
fn for_each_run(rect: &Spans, read: RowReader<'_>, mut visit: impl FnMut([u32; 2], &[f32])) {
    let mut values = [0.0; 256];
    for (row, z) in rect.z.clone().enumerate() {
        for column in (0..rect.x.len()).step_by(values.len()) {
            let values = &mut values[..(rect.x.len() - column).min(256)];
            read(row, column, values);
            visit([rect.x.start + column as u32, z], values);
        }
    }
}
