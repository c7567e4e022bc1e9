//! Contexts: the owners of all other objects.

use super::runtime::guard::silence_panics;
use super::runtime::{
    Context, Handle, Kind, Out, OutStruct, allocator, guard, handle, init_desc, read_desc, table,
    versioned,
};
use super::{KerfParallelFor, KerfStatus};
use crate::Limits;
use crate::error::ensure;
use crate::limits::MAX_ELEMENTS;
use std::ffi::c_void;
use std::sync::Arc;

/// Owns objects, and holds their limits and the parallel-for hook.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfContext {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfContext, Context, Kind::CONTEXT);

/// How to make a context. Input past a limit gets `KERF_STATUS_LIMIT_EXCEEDED`. No limit on a
/// count may be set above 2^28.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfContextDesc {
    /// Set by `kerf_context_desc_init`.
    pub struct_size: u32,
    /// Must be zero.
    pub reserved: u32,
    /// Vertices in one mesh, or points given to one hull. Default 2^24.
    pub max_vertices: u32,
    /// Triangles in one mesh. Default 2^25.
    pub max_triangles: u32,
    /// Cells in one grid. Default 2^27.
    pub max_cells: u32,
    /// Particles in one cloth. Default 2^22.
    pub max_particles: u32,
    /// Nodes or instances in one scene, members or anchors in one structure, and parts, sections or
    /// hulls in one call. Default 2^20.
    pub max_nodes: u32,
    /// Pieces from one cut. Default 2^16.
    pub max_pieces: u32,
    /// Bytes in one file. Default 1 GiB.
    pub max_file_bytes: u64,
    /// Bytes held by all the context's objects. Default 4 GiB.
    pub max_bytes: u64,
    /// Runs batch calls, cloth steps and fractures. Default null: they run on the calling thread.
    pub parallel_for: KerfParallelFor,
    /// Passed to `parallel_for`.
    pub user: *mut c_void,
}
versioned!(KerfContextDesc, user);

impl Default for KerfContextDesc {
    fn default() -> Self {
        let Limits {
            max_vertices,
            max_triangles,
            max_cells,
            max_particles,
            max_nodes,
            max_pieces,
            max_file_bytes,
            max_bytes,
        } = Limits::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            reserved: 0,
            max_vertices,
            max_triangles,
            max_cells,
            max_particles,
            max_nodes,
            max_pieces,
            max_file_bytes,
            max_bytes,
            parallel_for: None,
            user: std::ptr::null_mut(),
        }
    }
}

impl KerfContextDesc {
    fn limits(&self) -> crate::Result<Limits> {
        let checked = |limit: u32, name: &str| {
            ensure!(limit <= MAX_ELEMENTS, "{name} is {limit}; it may be 2^28 at most");
            Ok(limit)
        };
        Ok(Limits {
            max_vertices: checked(self.max_vertices, "max_vertices")?,
            max_triangles: checked(self.max_triangles, "max_triangles")?,
            max_cells: checked(self.max_cells, "max_cells")?,
            max_particles: checked(self.max_particles, "max_particles")?,
            max_nodes: checked(self.max_nodes, "max_nodes")?,
            max_pieces: checked(self.max_pieces, "max_pieces")?,
            max_file_bytes: self.max_file_bytes,
            max_bytes: self.max_bytes,
        })
    }
}

/// What a context holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfContextInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Handles that are not yet destroyed, the context's own aside.
    pub live_objects: u32,
    /// Bytes held by their objects. Data that two handles share counts for each.
    pub live_bytes: u64,
}
versioned!(KerfContextInfo, live_bytes);

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_context_desc_init(
    desc: *mut KerfContextDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a context. `desc` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_context_create(
    desc: *const KerfContextDesc,
    context: *mut KerfContext,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (out, desc) = unsafe {
            let desc =
                if desc.is_null() { KerfContextDesc::default() } else { read_desc(desc, "desc")? };
            (Out::new(context, "context")?, desc)
        };
        ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
        let limits = desc.limits()?;
        allocator::settle();
        silence_panics();
        // SAFETY: the export's contract.
        let context = Arc::new(unsafe { Context::new(limits, desc.parallel_for, desc.user) });
        out.write(KerfContext::register(&context, context.clone(), 0)?)
    })
}

/// Destroys a context and every object in it. Calls in progress on other threads end safely.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_context_destroy(context: KerfContext) -> KerfStatus {
    guard(|| {
        let object = context.get()?;
        context.destroy()?;
        table::destroy_all_in(&object);
        Ok(())
    })
}

/// Reports what a context holds, for budgets and for finding leaked handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_context_get_info(
    context: KerfContext,
    info: *mut KerfContextInfo,
) -> KerfStatus {
    guard(|| {
        let context = context.borrow()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(KerfContextInfo {
            struct_size: 0,
            live_objects: context.live_objects() as u32,
            live_bytes: context.live_bytes(),
        })
    })
}
