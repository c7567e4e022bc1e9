//! Breaks a mesh into Voronoi cells.

use super::{KerfCut, KerfSliceDesc};
use crate::error::ensure;
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::pointers::{choice, flag};
use crate::ffi::runtime::{Context, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfMesh, KerfStatus, KerfStream};
use crate::slice::{FractureOptions, Impact, Pattern, Roughness, Scatter, Sites, fracture};
use crate::{Limits, Result};
use std::sync::Arc;

/// How a material cracks.
pub type KerfPattern = u32;
/// Cells that are about as wide every way.
pub const KERF_PATTERN_STONE: KerfPattern = 0;
/// Radial and ring cracks about the impact, straight through the pane.
pub const KERF_PATTERN_GLASS: KerfPattern = 1;
/// Long splinters along `direction`.
pub const KERF_PATTERN_WOOD: KerfPattern = 2;
/// Bricks in staggered courses, which are stacked along `direction`.
pub const KERF_PATTERN_BRICK: KerfPattern = 3;

/// How to fracture. Give `cell_count` or `points`. Places and lengths are in the mesh's own space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfFractureDesc {
    /// Set by `kerf_fracture_desc_init`.
    pub struct_size: u32,
    /// How many points to scatter within the mesh, up to the context's `max_pieces`.
    pub cell_count: u32,
    /// Picks those points. In a closed mesh they stay the same in later releases. Default 0.
    pub seed: u64,
    /// The host's own points, of three components and in the mesh's space. Repeated ones count once.
    pub points: KerfStream,
    /// Where the scattered points crowd, if there is a radius.
    pub impact: [f32; 3],
    /// Three of every four scattered points lie within this distance of `impact`. Default 0:
    /// there is no impact, and all are spread evenly.
    pub impact_radius: f32,
    /// The most colliders for each piece. Default 1, its convex hull; 0 makes none, and a higher
    /// number decomposes it.
    pub max_hulls: u32,
    /// Must be zero.
    pub reserved: u32,
    /// Gives the inner faces their section and attributes, and sets `islands`, `min_volume`,
    /// `hull_caps` and `hull_inset`.
    /// With its `transform` the cells are not stretched in the world, and with its
    /// `pose` the pieces are frozen in that. `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`.
    /// Its `plane`, `blade`, `keep` and `lean` are not used, and its `hulls` only with `local`.
    /// Default null: the defaults.
    pub slice: *const KerfSliceDesc,
    /// Default `KERF_PATTERN_STONE`. Glass and bricks take no `points`, and give about `cell_count`
    /// cells.
    pub pattern: KerfPattern,
    /// The grain of wood, or upwards for bricks; in the world if there is a transform. Default
    /// zero: the mesh's longest axis for wood, and Y for bricks.
    pub direction: [f32; 3],
    /// The farthest that a crack strays from its plane; a length of the world if there is a
    /// transform. Default 0: cracks are flat.
    pub rough_depth: f32,
    /// The distance between a crack's bumps, and its longest edge: at least twice the depth.
    /// Default 0: four times the depth.
    pub rough_scale: f32,
    /// 1 to break only what is within `impact_radius`, which is then a length of the world if there
    /// is a transform. Default 0.
    pub local: u32,
    /// With `local`, the most colliders that what stays has in all. Default 32.
    pub max_remaining_hulls: u32,
}
versioned!(KerfFractureDesc, slice);

impl Default for KerfFractureDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            cell_count: 0,
            seed: 0,
            points: KerfStream::default(),
            impact: [0.0; 3],
            impact_radius: 0.0,
            max_hulls: FractureOptions::default().max_hulls,
            reserved: 0,
            slice: std::ptr::null(),
            pattern: KERF_PATTERN_STONE,
            direction: [0.0; 3],
            rough_depth: 0.0,
            rough_scale: 0.0,
            local: 0,
            max_remaining_hulls: FractureOptions::default().max_remaining_hulls,
        }
    }
}

impl KerfFractureDesc {
    pub(crate) unsafe fn sites(&self, limits: &Limits) -> Result<Sites> {
        let Self { cell_count: count, seed, impact_radius: radius, .. } = *self;
        if self.points.count == 0 {
            let impact = (radius != 0.0).then_some(Impact { point: self.impact.into(), radius });
            return Ok(Sites::Scattered(Scatter { count, seed, impact }));
        }
        ensure!(count == 0, "cell_count is {count} and there are points; give one or the other");
        ensure!(radius == 0.0, "impact_radius is {radius}, but an impact does not move points");
        Sites::check_count(self.points.count as usize, limits)?;
        // SAFETY: the export's contract.
        unsafe { Source::new(&self.points, "points")? }.read_points("points").map(Sites::Points)
    }

    pub(crate) unsafe fn options(&self, limits: Limits) -> Result<FractureOptions> {
        ensure!(self.reserved == 0, "reserved is {}; it must be zero", self.reserved);
        // SAFETY: the export's contract.
        let given = unsafe { KerfSliceDesc::read_or_default(self.slice, "slice")? };
        let Self { max_hulls, max_remaining_hulls, rough_depth: depth, rough_scale: scale, .. } =
            *self;
        let local = flag(self.local, "local")?;
        let desc = KerfSliceDesc { hull_count: if local { given.hull_count } else { 0 }, ..given };
        let direction = Some(self.direction.into()).filter(|_| self.direction != [0.0; 3]);
        let patterns = [
            Pattern::Stone,
            Pattern::Glass,
            Pattern::Wood { grain: direction },
            Pattern::Brick { up: direction },
        ];
        let roughness =
            if scale == 0.0 { Roughness::new(depth) } else { Roughness { depth, scale } };
        Ok(FractureOptions {
            max_hulls,
            pattern: choice(self.pattern, &patterns, "pattern", "KERF_PATTERN_")?,
            roughness: (depth != 0.0).then_some(roughness),
            local,
            max_remaining_hulls,
            // SAFETY: the export's contract.
            slice: unsafe { desc.options(limits)? },
        })
    }

    /// The same for a call that holds no lock, and so may wait in the context's parallel-for.
    pub(crate) unsafe fn options_in(&self, context: &Arc<Context>) -> Result<FractureOptions> {
        // SAFETY: the export's contract.
        let mut options = unsafe { self.options(context.limits)? };
        options.slice.jobs = context.jobs();
        Ok(options)
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_fracture_desc_init(
    desc: *mut KerfFractureDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Breaks a mesh into the Voronoi cells of some points. The mesh is left as it is. The result
/// has a piece for each island in each cell, in the order of the points, and the contacts
/// between them; it has no loops. A closed mesh gives closed pieces, which can be broken again.
/// A large fracture runs through the context's parallel-for, with the same result.
///
/// With `local`, the islands that stay come first, largest first, with `KERF_CELL_UNBROKEN`. If
/// the hit breaks nothing, there are no pieces and the cut's `side` is the front.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_fracture(
    mesh: KerfMesh,
    desc: *const KerfFractureDesc,
    cut: *mut KerfCut,
) -> KerfStatus {
    guard(|| {
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let (out, sites, options) = unsafe {
            let desc = read_desc(desc, "desc")?;
            (Out::new(cut, "cut")?, desc.sites(&context.limits)?, desc.options_in(&context)?)
        };
        out.write(KerfCut::of_mesh(&context, fracture(&mesh, &sites, &options)?)?)
    })
}
