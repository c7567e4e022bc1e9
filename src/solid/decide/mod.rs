//! Decides which shells are solids, and closes them.
//!
//! 1. `edges` pairs the triangles along their edges, into patches.
//! 2. `seams` finds the borders that meet across cracks and T-junctions.
//! 3. `turning` joins the patches into shells that agree with their majority, `doubles` sets
//!    aside the shells that repeat others, and `slabs` pairs the two faces of a plank.
//! 4. `lids` spans each shell's holes, and `judge` calls it a solid or a sheet. In a piece,
//!    `uncapped` finds the sheets that its cut left open.
//! 5. `nesting` tells cavities from shells that are inside out, and `layers` keeps apart the
//!    solids that touch.
//!
//! No vertex moves: a crack is closed by slivers, as a hole is by a lid.

mod doubles;
mod edges;
mod faces;
mod facets;
mod form;
mod judge;
mod layers;
mod lids;
mod loops;
mod nesting;
mod seams;
mod shells;
mod slabs;
mod stages;
mod turning;
mod uncapped;
mod wedges;

pub(crate) use seams::crack_width;
pub(super) use stages::decide;
