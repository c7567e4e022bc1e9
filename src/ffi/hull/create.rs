//! Makes a hull from points, planes or a mesh.

use super::{KerfHull, KerfHullCaps};
use crate::convex::{Hull, HullOptions};
use crate::error::ensure;
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Array, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfContext, KerfMesh, KerfPlane, KerfStatus, KerfStream};
use crate::limits::check_limit;
use crate::memory::try_with_capacity;
use crate::{Limits, Result};
use std::sync::Arc;

/// How to make a hull. Give one of `mesh`, `points` and `planes`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfHullDesc {
    /// Set by `kerf_hull_desc_init`.
    pub struct_size: u32,
    /// 1 gives input that spans no volume a hull a thousandth of its size thick. Default 0:
    /// such input is refused.
    pub thicken_flat: u32,
    /// A mesh whose triangles the hull encloses. The hull does not keep it alive.
    pub mesh: KerfMesh,
    /// Points of three components that the hull encloses. They may repeat.
    pub points: KerfStream,
    /// Planes that the hull lies behind. They may repeat or lie clear of it.
    pub planes: *const KerfPlane,
    /// How many `planes` there are: 4 to 4096.
    pub plane_count: u32,
    /// Bytes from one plane to the next; zero when there is no gap.
    pub plane_stride: u32,
    /// Default none.
    pub caps: KerfHullCaps,
    /// Must be zero.
    pub reserved: u32,
    /// Moves each face in by this distance: give the physics engine's collision margin. A hull
    /// that is too thin for it keeps a sliver. Default 0.
    pub inset: f32,
    /// Must be zero.
    pub reserved2: u32,
}
versioned!(KerfHullDesc, reserved);

impl Default for KerfHullDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            thicken_flat: 0,
            mesh: KerfMesh::default(),
            points: KerfStream::default(),
            planes: std::ptr::null(),
            plane_count: 0,
            plane_stride: 0,
            caps: KerfHullCaps::default(),
            reserved: 0,
            inset: 0.0,
            reserved2: 0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_desc_init(desc: *mut KerfHullDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a hull. From points or a mesh, its vertices are some of those given, bit for bit,
/// unless a cap or an inset applies or they are thickened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_create(
    context: KerfContext,
    desc: *const KerfHullDesc,
    hull: *mut KerfHull,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (out, hull) = unsafe {
            (Out::new(hull, "hull")?, build(&read_desc(desc, "desc")?, &context.limits)?)
        };
        out.write(KerfHull::adopt(&context, Arc::new(hull))?)
    })
}

unsafe fn build(desc: &KerfHullDesc, limits: &Limits) -> Result<Hull> {
    ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
    ensure!(desc.reserved2 == 0, "reserved2 is {}; it must be zero", desc.reserved2);
    let thicken_flat = flag(desc.thicken_flat, "thicken_flat")?;
    let options = HullOptions { thicken_flat, inset: desc.inset, ..desc.caps.into() };
    let (has_mesh, has_points) = (desc.mesh.id != 0, desc.points.count != 0);
    let sources = u8::from(has_mesh) + u8::from(has_points) + u8::from(desc.plane_count != 0);
    ensure!(sources == 1, "a hull takes one of mesh, points and planes, but {sources} are given");
    let check_count =
        |count: u64| check_limit(count, "points", limits.max_vertices, "max_vertices");
    if has_mesh {
        let mesh = desc.mesh.get()?;
        check_count(mesh.positions().len() as u64)?;
        return Hull::from_mesh(&mesh, &options);
    }
    if has_points {
        check_count(desc.points.count.into())?;
        // SAFETY: the export's contract.
        let points = unsafe { Source::new(&desc.points, "points")? }.read_points("points")?;
        return Hull::from_points(&points, &options);
    }
    Hull::check_plane_count(desc.plane_count as usize)?;
    // SAFETY: the export's contract.
    let given = unsafe { Array::new(desc.planes, desc.plane_count, desc.plane_stride, "planes")? };
    let mut planes = try_with_capacity(desc.plane_count as usize)?;
    for (at, plane) in given.iter().enumerate() {
        planes.push(
            plane.to_local(None).map_err(|error| error.within(format_args!("planes[{at}]")))?,
        );
    }
    Hull::from_planes(&planes, &options)
}
