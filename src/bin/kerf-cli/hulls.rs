//! The flags that ask for convex hulls, alike in every command that makes them.

use crate::args::{Args, Flag};
use crate::failure::Result;
use kerf::convex::HullOptions;
use std::num::NonZeroU32;

pub const TRIANGLES: Flag =
    Flag::value("hull-triangles", "N", "the most triangles in a hull; Unity takes 255");

pub const INSET: Flag =
    Flag::value("hull-inset", "D", "move the hulls' faces in by the physics engine's margin");

/// What `--max-hulls` or `--hulls` asks for, if either was given.
pub fn count(args: &Args) -> Result<Option<u32>> {
    Ok(args.number("max-hulls")?.map(NonZeroU32::get).or(args.has("hulls").then_some(1)))
}

/// The same, or zero, where nothing but a flag makes hulls, so that a cap or an inset asks
/// for one too.
pub fn count_for_pieces(args: &Args) -> Result<u32> {
    Ok(count(args)?.unwrap_or((args.has(TRIANGLES.name) || args.has(INSET.name)).into()))
}

pub fn options(args: &Args) -> Result<HullOptions> {
    let mut options = HullOptions::default();
    options.max_triangles = args.number(TRIANGLES.name)?.unwrap_or(options.max_triangles);
    options.inset = args.distance(INSET.name)?.unwrap_or(options.inset);
    options.thicken_flat = true;
    Ok(options)
}
