//! Covers a concave mesh with hulls.

use super::{KerfHull, KerfHullCaps};
use crate::convex::{DecomposeOptions, HullOptions, decompose};
use crate::error::ensure;
use crate::ffi::runtime::guard::call_host;
use crate::ffi::runtime::{Handle, Out, OutArray, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfMesh, KerfStatus};
use std::ffi::c_void;
use std::sync::Arc;

/// Is told how much of a long call is done, from 0 to 1, on the thread that made the call. It
/// returns 0 to go on, or anything else to end the call with `KERF_STATUS_CANCELLED`. It may call
/// Kerf.
pub type KerfProgress = Option<unsafe extern "C" fn(user: *mut c_void, done: f32) -> u32>;

/// How to decompose a mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfDecomposeDesc {
    /// Set by `kerf_decompose_desc_init`.
    pub struct_size: u32,
    /// From 1 to 1024. Default 16.
    pub max_hulls: u32,
    /// The share of the hulls' volume that may lie outside the mesh, from 0 to 1. It also
    /// bounds how far they reach into the air. No more hulls are used than that takes. Default 0.02.
    pub max_error: f32,
    /// Caps on each hull. Default none.
    pub caps: KerfHullCaps,
    /// Default null.
    pub progress: KerfProgress,
    /// Handed to `progress`.
    pub user: *mut c_void,
    /// As `inset` in `KerfHullDesc`. The error is that of the hulls before it. Default 0.
    pub inset: f32,
    /// Must be zero.
    pub reserved: u32,
}
versioned!(KerfDecomposeDesc, user);

impl Default for KerfDecomposeDesc {
    fn default() -> Self {
        let DecomposeOptions { max_hulls, max_error, .. } = DecomposeOptions::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            max_hulls,
            max_error,
            caps: KerfHullCaps::default(),
            progress: None,
            user: std::ptr::null_mut(),
            inset: 0.0,
            reserved: 0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_decompose_desc_init(
    desc: *mut KerfDecomposeDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Covers a mesh, open or closed, with convex hulls in its context, the largest first. It takes
/// milliseconds, so it belongs in an editor or on a worker.
///
/// `hulls` needs room for `max_hulls`; if it is null or short, `count` gets that number and no
/// work is done. `error`, which may be null, gets the share of the hulls' volume that the mesh
/// does not fill. That is above `max_error` if `max_hulls` or the caps did not allow less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_decompose(
    mesh: KerfMesh,
    desc: *const KerfDecomposeDesc,
    hulls: *mut KerfHull,
    capacity: u32,
    count: *mut u32,
    error: *mut f32,
) -> KerfStatus {
    guard(|| {
        let (mesh, context) = mesh.get_with_context()?;
        // SAFETY: the export's contract.
        let (desc, out, count) = unsafe {
            let out = OutArray::new(hulls, capacity, 0, "hulls")?;
            (read_desc(desc, "desc")?, out, Out::new(count, "count")?)
        };
        let KerfDecomposeDesc { max_hulls, max_error, caps, progress, user, inset, .. } = desc;
        ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
        let hull_options = HullOptions { inset, ..caps.into() };
        let options = DecomposeOptions { max_hulls, max_error, hull_options };
        options.check()?;
        if capacity < max_hulls {
            return out.announce(max_hulls as usize, &count).map(drop);
        }
        let mut goes_on = |done: f32| {
            let mut answer = 0;
            if let Some(hook) = progress {
                // SAFETY: the export's contract.
                call_host(|| answer = unsafe { hook(user, done) });
            }
            answer == 0
        };
        let result = decompose(&mesh, &options, &mut goes_on)?;
        let sized = result.hulls.into_iter().map(|hull| (hull.bytes(), hull));
        let handles =
            KerfHull::register_all(&context, sized.map(|(bytes, hull)| (Arc::new(hull), bytes)))?;
        if !error.is_null() {
            // SAFETY: the export's contract.
            unsafe { Out::new(error, "error")? }.write(result.error)?;
        }
        out.fill(handles.into_iter(), &count)
    })
}
