//! Takes a convex tool out of a mesh.

use super::{KerfCut, KerfSliceDesc};
use crate::convex::Hull;
use crate::ffi::runtime::pointers::{choice, flag};
use crate::ffi::runtime::{Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfHull, KerfMesh, KerfStatus, KerfTransform};
use crate::slice::{CarveOptions, ToolShape, carve};
use crate::{Limits, Result};
use std::sync::Arc;

/// A tool's shape. All but a hull fill the cube from -0.5 to 0.5, and the round ones stand along Y.
pub type KerfTool = u32;
/// The descriptor's `hull`.
pub const KERF_TOOL_HULL: KerfTool = 0;
/// That cube.
pub const KERF_TOOL_BOX: KerfTool = 1;
/// A cylinder.
pub const KERF_TOOL_CYLINDER: KerfTool = 2;
/// A cone with its tip at the top.
pub const KERF_TOOL_CONE: KerfTool = 3;
/// A sphere.
pub const KERF_TOOL_SPHERE: KerfTool = 4;

/// How to carve.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfCarveDesc {
    /// Set by `kerf_carve_desc_init`.
    pub struct_size: u32,
    /// Default `KERF_TOOL_HULL`.
    pub tool: KerfTool,
    /// For `KERF_TOOL_HULL`.
    pub hull: KerfHull,
    /// Where the tool stands, and its size: in the world if `slice` has a transform, and else in
    /// the mesh's own space. It may stretch, shear and mirror. Default: the identity.
    pub placement: KerfTransform,
    /// The sides of a round tool, from 3 to 180. Default 12.
    pub sides: u32,
    /// 1 to get what the tool took as pieces too. Default 0.
    pub keep_removed: u32,
    /// The most colliders that what is left has in all, if there were any. Default 32.
    pub max_remaining_hulls: u32,
    /// Must be zero.
    pub reserved: u32,
    /// Gives the new faces their section and attributes, and sets `transform`, `hulls`, `islands`,
    /// `min_volume`, `hull_caps` and `hull_inset`. With its `pose` the pieces are frozen in that.
    /// `KERF_ISLANDS_NONE` acts as `KERF_ISLANDS_TOUCHING`. Its `plane`, `blade`, `keep` and `lean`
    /// are not used. Default null: the defaults.
    pub slice: *const KerfSliceDesc,
}
versioned!(KerfCarveDesc, slice);

impl Default for KerfCarveDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            tool: KERF_TOOL_HULL,
            hull: KerfHull::default(),
            placement: KerfTransform::default(),
            sides: 12,
            keep_removed: 0,
            max_remaining_hulls: CarveOptions::default().max_remaining_hulls,
            reserved: 0,
            slice: std::ptr::null(),
        }
    }
}

impl KerfCarveDesc {
    pub(crate) unsafe fn checked(&self, limits: Limits) -> Result<(Arc<Hull>, CarveOptions)> {
        use ToolShape::{Box, Cone, Cylinder, Sphere};
        let Self { sides, max_remaining_hulls, reserved, .. } = *self;
        crate::error::ensure!(reserved == 0, "reserved is {reserved}; it must be zero");
        let shapes =
            [None, Some(Box), Some(Cylinder(sides)), Some(Cone(sides)), Some(Sphere(sides))];
        let tool = match choice(self.tool, &shapes, "tool", "KERF_TOOL_")? {
            Some(shape) => Arc::new(shape.hull()?),
            None => self.hull.get().map_err(|error| error.within("the tool's hull"))?,
        };
        let placement = self
            .placement
            .checked()
            .map_err(|error| error.within("the tool is flat or misplaced"))?;
        // SAFETY: the export's contract.
        let slice =
            unsafe { KerfSliceDesc::read_or_default(self.slice, "slice")?.options(limits)? };
        let keep_removed = flag(self.keep_removed, "keep_removed")?;
        Ok((tool, CarveOptions { placement, keep_removed, max_remaining_hulls, slice }))
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_carve_desc_init(desc: *mut KerfCarveDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Takes a convex tool out of a mesh and its colliders. The mesh is left as it is. The result has
/// the islands that are left, largest first and on `KERF_SIDE_FRONT`, and on request those that were
/// removed, on `KERF_SIDE_BACK`. A closed mesh gives closed pieces. The cut's own `side` is the
/// front if the tool missed or only touched the mesh, and the back if it took all of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_carve(
    mesh: KerfMesh,
    desc: *const KerfCarveDesc,
    cut: *mut KerfCut,
) -> KerfStatus {
    guard(|| {
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let (out, (tool, options)) =
            unsafe { (Out::new(cut, "cut")?, read_desc(desc, "desc")?.checked(context.limits)?) };
        out.write(KerfCut::of_mesh(&context, carve(&mesh, &tool, &options)?)?)
    })
}
