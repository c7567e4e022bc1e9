//! Numbers a patch's vertices row by row, remembering only the last two rows.
//!
//! Nodes, the vertices on the surface's border, come before all others. So an outline knows its
//! source vertices without the surface being built.

use super::patch::{Patch, for_each_column};
use crate::Result;
use crate::memory::try_filled;

/// Where a node lies, relative to the sample in its column and row.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Sample,
    Across,
    Above,
}

/// Vertex numbers in one column. Those in pairs are for even and odd rows.
#[derive(Clone, Copy, Default)]
struct Column {
    sample: [u32; 2],
    across: [u32; 2],
    above: u32,
}

pub(super) struct Sweep {
    columns: Vec<Column>,
    next_node: u32,
}

impl Sweep {
    /// Numbers nodes from `first_node` on.
    pub(super) fn new(patch: &Patch<'_>, first_node: u32) -> Result<Self> {
        Ok(Self { columns: try_filled(Column::default(), patch.columns)?, next_node: first_node })
    }

    /// Numbers the nodes of the next row, and tells `found` of each in order.
    #[inline(always)]
    pub(super) fn number_nodes(
        &mut self,
        patch: &Patch<'_>,
        row: usize,
        mut found: impl FnMut(usize, Node),
    ) {
        let (columns, mut next) = (&mut self.columns[..], self.next_node);
        let mut number = || {
            next += 1;
            next - 1
        };
        for word in 0..patch.words {
            for_each_column(word, patch.crossings_above(row, word), |column| {
                columns[column].above = number();
                found(column, Node::Above);
            });
            for_each_column(word, patch.crossings_across(row, word), |column| {
                columns[column].across[row % 2] = number();
                found(column, Node::Across);
            });
            for_each_column(word, patch.rim(row, word), |column| {
                columns[column].sample[row % 2] = number();
                found(column, Node::Sample);
            });
        }
        self.next_node = next;
    }

    /// Gives the row's other set samples the numbers that `add` returns for their columns.
    #[inline(always)]
    pub(super) fn number_inner(
        &mut self,
        patch: &Patch<'_>,
        row: usize,
        mut add: impl FnMut(usize) -> u32,
    ) {
        for word in 0..patch.words {
            let inner = patch.samples(row, word) & !patch.rim(row, word);
            for_each_column(word, inner, |column| {
                self.columns[column].sample[row % 2] = add(column)
            });
        }
    }

    /// The numbers of the eight points of a square above `row`. Those that its case does not use
    /// are left over from earlier rows.
    #[inline(always)]
    pub(super) fn square(&self, column: usize, row: usize) -> [u32; 8] {
        let (right, left) = (&self.columns[column + 1], &self.columns[column]);
        let (upper, lower) = ((row + 1) % 2, row % 2);
        [
            left.sample[upper],
            left.above,
            left.sample[lower],
            left.across[lower],
            right.sample[lower],
            right.above,
            right.sample[upper],
            left.across[upper],
        ]
    }
}
