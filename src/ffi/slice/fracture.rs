//! Breaks a mesh into Voronoi cells.

use super::{KerfCut, KerfSliceDesc};
use crate::error::ensure;
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::{Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfMesh, KerfStatus, KerfStream};
use crate::slice::{FractureOptions, Impact, Scatter, Sites, fracture};
use crate::{Limits, Result};

/// How to fracture. Give `cell_count` or `points`. Places and lengths are in the mesh's own space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfFractureDesc {
    /// Set by `kerf_fracture_desc_init`.
    pub struct_size: u32,
    /// How many points to scatter within the mesh, up to the context's `max_pieces`.
    pub cell_count: u32,
    /// Picks those points. In a closed mesh they are the same in every release. Default 0.
    pub seed: u64,
    /// The host's own points, of three components. Repeated ones count once.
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
    /// Its `plane`, `blade`, `keep`, `lean` and `hulls` are not used. Default null: the defaults.
    pub slice: *const KerfSliceDesc,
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
        let desc = KerfSliceDesc { hull_count: 0, ..given };
        // SAFETY: the export's contract.
        Ok(FractureOptions { max_hulls: self.max_hulls, slice: unsafe { desc.options(limits)? } })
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
            (Out::new(cut, "cut")?, desc.sites(&context.limits)?, desc.options(context.limits)?)
        };
        out.write(KerfCut::of_mesh(&context, fracture(&mesh, &sites, &options)?)?)
    })
}
