//! Searches and tables that every feature shares.

mod disjoint_sets;
#[allow(dead_code, reason = "the features move onto it one by one")]
pub(crate) mod inside;

pub(crate) use disjoint_sets::DisjointSets;
