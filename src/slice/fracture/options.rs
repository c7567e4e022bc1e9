//! What a caller can ask of a fracture.

use super::pattern::Pattern;
use super::relief::Roughness;
use super::scatter::Sites;
use crate::Result;
use crate::convex::DecomposeOptions;
use crate::error::ensure;
use crate::geometry::check_points;
use crate::slice::carve::REMAINING_HULLS;
use crate::slice::options::SliceOptions;

/// How to fracture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FractureOptions {
    /// The most colliders for each piece. Default 1, its convex hull; more decompose it.
    pub max_hulls: u32,
    /// How the material cracks. Default: as stone.
    pub pattern: Pattern,
    /// How rough the cracks are. Default: they are flat.
    pub roughness: Option<Roughness>,
    /// Whether only what is within the impact's radius breaks. With a transform that radius is then
    /// a length of the world. Default false.
    pub local: bool,
    /// The most colliders that what a local fracture leaves standing has in all. They are carved
    /// from those in `slice`. Default 32.
    pub max_remaining_hulls: u32,
    /// The caps, islands, least volume, hull caps and limits. With a transform the cells are not
    /// stretched in the world, and with a pose the pieces are frozen in it.
    /// [`Islands::None`](crate::slice::Islands::None) acts as `Touching`. `keep` and `lean` are not
    /// used, and `hulls` only in a local fracture.
    pub slice: SliceOptions,
}

impl Default for FractureOptions {
    fn default() -> Self {
        Self {
            max_hulls: 1,
            pattern: Pattern::Stone,
            roughness: None,
            local: false,
            max_remaining_hulls: REMAINING_HULLS,
            slice: SliceOptions::default(),
        }
    }
}

impl FractureOptions {
    /// Checks all but `slice`, which depends on the mesh. Gives the options of the shards' colliders.
    pub(crate) fn check(&self, sites: &Sites) -> Result<DecomposeOptions> {
        let Self { max_hulls, slice: SliceOptions { limits, hull_options, .. }, .. } = *self;
        self.pattern.check()?;
        self.roughness.map_or(Ok(()), Roughness::check)?;
        ensure!(
            self.max_remaining_hulls > 0,
            "max_remaining_hulls is 0; what stays needs at least one"
        );
        let hull_options = hull_options.thickening();
        let hulls = DecomposeOptions { max_hulls, hull_options, ..Default::default() };
        if max_hulls > 0 {
            hulls.check()?;
        }
        match sites {
            Sites::Scattered(scatter) => scatter.check(&limits)?,
            Sites::Points(points) => {
                Sites::check_count(points.len(), &limits)?;
                check_points(points, "points")?;
            }
        }
        Ok(hulls)
    }
}
