//! The steps of dressing, each by itself.

use super::read::Table;
use crate::cloth::{BoneCapsule, dress};
use crate::ffi::runtime::pointers::OutArray;
use crate::ffi::runtime::{Handle, Out, guard, read_value};
use crate::ffi::{KerfBuffer, KerfMesh, KerfStatus};
use glam::Vec3;
use std::sync::Arc;

/// The most that `kerf_mesh_fit_capsules` lists.
pub const KERF_MAX_FITTED_CAPSULES: u32 = 168;

/// Two spheres and the cone between them, on a joint, in the bind pose.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfBoneCapsule {
    /// The joint that it rides.
    pub joint: u32,
    /// The first sphere's centre.
    pub start: [f32; 3],
    /// The second's.
    pub end: [f32; 3],
    /// The first sphere's radius.
    pub start_radius: f32,
    /// The second's.
    pub end_radius: f32,
}

impl From<KerfBoneCapsule> for BoneCapsule {
    fn from(
        KerfBoneCapsule { joint, start, end, start_radius, end_radius }: KerfBoneCapsule,
    ) -> Self {
        Self { joint, ends: [start.into(), end.into()], radii: [start_radius, end_radius] }
    }
}

/// Makes one sheet of at most `particle_count` vertices, with even triangles and the garment's
/// borders. Of a thick garment it is the inner side, and small loose parts are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_create_proxy(
    garment: KerfMesh,
    particle_count: u32,
    proxy: *mut KerfMesh,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let ((garment, context), out) =
            (garment.get_with_context()?, unsafe { Out::new(proxy, "proxy")? });
        out.write(KerfMesh::adopt(&context, Arc::new(dress::proxy(&garment, particle_count)?))?)
    })
}

/// Makes a copy of a garment with four joints and weights for each vertex. They are the body's
/// where it is tight, and a smooth mix where it hangs loose. `up` is three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_transfer_weights(
    garment: KerfMesh,
    body: KerfMesh,
    up: *const f32,
    skinned: *mut KerfMesh,
) -> KerfStatus {
    guard(|| {
        let ((garment, context), body) = (garment.get_with_context()?, body.get()?);
        // SAFETY: the export's contract.
        let (up, out) = unsafe { (read_value(up.cast(), "up")?, Out::new(skinned, "skinned")?) };
        out.write(KerfMesh::adopt(
            &context,
            Arc::new(dress::transfer_weights(&garment, &body, up)?),
        )?)
    })
}

/// Writes two components for each vertex of a garment: its max distance and its backstop. The first
/// is zero at what holds it up. `up` is three floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_find_holds(
    garment: KerfMesh,
    body: KerfMesh,
    up: *const f32,
    buffer: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let (garment, body) = (garment.get()?, body.get()?);
        // SAFETY: the export's contract.
        let (up, table) = unsafe { (read_value::<Vec3>(up.cast(), "up")?, Table::read(buffer)?) };
        table.target(garment.positions().len(), 2)?;
        let limits = dress::find_holds(&garment, &body, up)?;
        crate::memory::check()?;
        table.floats(limits.into_iter())
    })
}

/// Fits one or two tapered capsules to each joint that carries a fair share of a body's skin.
/// Counting them takes as long as fitting them, so give room for `KERF_MAX_FITTED_CAPSULES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_fit_capsules(
    body: KerfMesh,
    capsules: *mut KerfBoneCapsule,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let body = body.get()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(capsules, capacity, stride, "capsules")?, Out::new(count, "count")?)
        };
        let fitted = dress::fit_capsules(&body)?;
        crate::memory::check()?;
        let described =
            |BoneCapsule { joint, ends: [start, end], radii: [start_radius, end_radius] }| {
                KerfBoneCapsule {
                    joint,
                    start: start.into(),
                    end: end.into(),
                    start_radius,
                    end_radius,
                }
            };
        out.fill(fitted.into_iter().map(described), &count)
    })
}
