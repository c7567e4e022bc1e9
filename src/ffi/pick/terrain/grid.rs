//! Rectangles, and rectangles of numbers in the host's memory.

use crate::Result;
use crate::error::ensure;
use crate::ffi::runtime::convert::{Format, Source};
use crate::ffi::{KerfFormat, KerfStream};
use crate::pick::{Rect, RowReader};
use libc::c_void;

/// A rectangle of a terrain's cells or samples.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfRect {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub z: u32,
    /// Its size along X.
    pub columns: u32,
    /// Its size along Z.
    pub rows: u32,
}

impl From<KerfRect> for Rect {
    fn from(KerfRect { x, z, columns, rows }: KerfRect) -> Self {
        Self { x: x..x.saturating_add(columns), z: z..z.saturating_add(rows) }
    }
}

/// Rows of numbers for Kerf to read. A row runs along X, and rows follow each other along Z.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfGrid {
    /// The first number of the first row.
    pub data: *const c_void,
    /// Numbers in a row.
    pub columns: u32,
    /// How many rows there are.
    pub rows: u32,
    /// Bytes from one number of a row to the next; zero when there is no gap.
    pub stride: u32,
    /// Bytes from one row to the next, which may be negative; zero when there is no gap.
    pub row_stride: i32,
    /// How each number is stored.
    pub format: KerfFormat,
    /// Must be zero.
    pub reserved: u32,
}

impl KerfGrid {
    /// Gives `work` the rectangle that this covers from `corner` on, and a reader of its rows.
    pub(super) unsafe fn read_at(
        &self,
        [x, z]: [u32; 2],
        name: &str,
        work: impl FnOnce(&Rect, RowReader<'_>) -> Result<()>,
    ) -> Result<()> {
        let Self { data, columns, rows, stride, row_stride, format, reserved } = *self;
        ensure!(reserved == 0, "{name}: reserved is {reserved}; it must be zero");
        let count = if rows == 0 { 0 } else { columns };
        let first_row = KerfStream { data, count, stride, format, components: 1 };
        // SAFETY: the export's contract.
        unsafe { Source::new(&first_row, name)? };
        let size = Format::from_code(format, name)?.size() as i64;
        let stride = if stride == 0 { size } else { stride.into() };
        let packed = stride * i64::from(count);
        let row_stride = if row_stride == 0 { packed } else { row_stride.into() };
        // Rows may also interleave, as those of a transposed array do.
        let is_transposed =
            row_stride.abs() >= size && row_stride.abs().saturating_mul(rows.into()) <= stride;
        ensure!(
            rows <= 1 || row_stride.abs() >= packed - stride + size || is_transposed,
            "{name}: row_stride is {row_stride}, but a row has {packed} bytes"
        );
        work(&KerfRect { x, z, columns, rows }.into(), &|row, column, values| {
            let data = data
                .wrapping_byte_offset((row as i64 * row_stride + column as i64 * stride) as isize);
            let run = KerfStream { data, count: values.len() as u32, ..first_row };
            // SAFETY: the run lies within the grid.
            let run = unsafe { Source::new(&run, name) }.expect("the first row was checked");
            run.read_floats(values.len(), values, 1);
        })
    }
}
