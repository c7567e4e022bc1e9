//! Flat regions: chaining edges into loops, and filling those with triangles.

mod branches;
mod chains;
mod flatten;
mod outline;
mod ring;
mod strip;
mod sweep;
mod triangulate;

pub(crate) use chains::Chains;
pub(crate) use flatten::{axes_in, places_in};
pub(crate) use outline::Outline;
pub(crate) use triangulate::triangulate;

#[cfg(test)]
mod tests;
