//! What a caller can ask of a decomposition.

use crate::Result;
use crate::convex::HullOptions;
use crate::error::ensure;
use crate::limits::check_limit;

/// The work grows with the square of the count.
const MAX_HULLS: u32 = 1024;

/// How to decompose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DecomposeOptions {
    /// From 1 to 1,024. Default 16.
    pub max_hulls: u32,
    /// No more hulls are used than it takes to come within this [error](Decomposition::error),
    /// with no hull deeper in the air than half of it times the mesh's diagonal. Default 0.02.
    pub max_error: f32,
    /// The caps on each hull. A flat part always gets a thin one.
    pub hull_options: HullOptions,
}

impl Default for DecomposeOptions {
    fn default() -> Self {
        Self { max_hulls: 16, max_error: 0.02, hull_options: HullOptions::default() }
    }
}

impl DecomposeOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let Self { max_hulls, max_error, .. } = *self;
        ensure!(max_hulls > 0, "max_hulls is 0; a decomposition needs at least one");
        check_limit(max_hulls.into(), "hulls", MAX_HULLS, "for max_hulls")?;
        ensure!(
            (0.0..=1.0).contains(&max_error),
            "the hulls' error may be {max_error}; it is a share of their volume, from 0 to 1"
        );
        self.hull_options.check()
    }
}
