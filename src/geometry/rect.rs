//! A part of a grid.

/// A rectangle of a grid's samples or cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its first column.
    pub column: u32,
    /// Its first row.
    pub row: u32,
    /// How many columns it spans.
    pub columns: u32,
    /// How many rows it spans.
    pub rows: u32,
}

impl Rect {
    /// The part within a grid of so many columns and rows, and how many of each come before that
    /// part. A first column or row may be negative, cast to `u32`.
    pub(crate) fn clipped(&self, [columns, rows]: [u32; 2]) -> (Self, [usize; 2]) {
        let clip = |first: u32, count: u32, size: u32| {
            let first = i64::from(first as i32);
            let [start, end] = [first, first + i64::from(count)].map(|it| it.clamp(0, size.into()));
            (start as u32, (end - start) as u32, (start - first).max(0) as usize)
        };
        let ((column, columns, left), (row, rows, top)) =
            (clip(self.column, self.columns, columns), clip(self.row, self.rows, rows));
        match columns.min(rows) {
            0 => Default::default(),
            _ => (Self { column, row, columns, rows }, [left, top]),
        }
    }

    /// How many it holds.
    pub fn area(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }
}
