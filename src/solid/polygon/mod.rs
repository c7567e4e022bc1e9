//! Flat regions: chaining edges into loops, and filling those with triangles.

mod branches;
mod chains;
mod flatten;
mod levels;
mod outline;
mod ring;
mod snap;
mod strip;
mod sweep;
mod triangulate;
mod untangle;

pub(crate) use chains::Chains;
pub(crate) use flatten::{axes_in, places_in};
pub(crate) use outline::Outline;
pub(crate) use triangulate::triangulate;
pub(crate) use untangle::{Untangled, untangle};

#[cfg(test)]
mod tests;
