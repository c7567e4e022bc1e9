//! Searches and tables that every feature shares.

pub(crate) mod closest;
pub(crate) mod closest_wide;
mod disjoint_sets;
pub(crate) mod gjk;
pub(crate) mod inside;
mod key_table;
pub(crate) mod tree;

pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use key_table::{KeyTable, first_equal_positions, position_key};
