//! Makes a level from a file or from the host's nodes.

use super::desc::read_options;
use super::{KERF_NO_NODE, KerfLevel, KerfLevelDesc, read_text};
use crate::error::ensure;
use crate::ffi::runtime::{Array, Context, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfContext, KerfMesh, KerfStatus, KerfTransform};
use crate::level::{Level, LevelNode, LevelOptions};
use crate::limits::check_limit;
use crate::memory::try_with_capacity;
use crate::{Limits, Result};
use glam::DAffine3;
use libc::{c_char, c_void};
use std::sync::Arc;

/// Copies the first `size` bytes of the file `name` to `data` and returns `KERF_STATUS_OK`, or
/// returns anything else if it cannot. `name` is a UTF-8 path from the scene's folder, with its
/// escapes decoded and forward slashes. It runs on the calling thread, and may call Kerf.
pub type KerfReadBuffer = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        name: *const c_char,
        data: *mut c_void,
        size: u64,
    ) -> KerfStatus,
>;

/// Where a glTF or GLB scene comes from. Give `path`, `data` or both.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfLevelFileDesc {
    /// Set by `kerf_level_file_desc_init`.
    pub struct_size: u32,
    /// 1 lets the file name buffers that are absolute, remote or outside its folder. Kerf itself
    /// fetches nothing remote. Default 0: they are refused.
    pub allow_outside_paths: u32,
    /// The bytes in `data`.
    pub size: u64,
    /// The file's contents, or null to read them from `path`.
    pub data: *const c_void,
    /// In UTF-8. Buffers that the file names are looked for in its folder. A file that ends in
    /// `.obj` is read as one node. Default null.
    pub path: *const c_char,
    /// Supplies the buffers that the file names, in place of the disk. Default null.
    pub read_buffer: KerfReadBuffer,
    /// Passed to `read_buffer`.
    pub user: *mut c_void,
}
versioned!(KerfLevelFileDesc, user);

impl Default for KerfLevelFileDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            allow_outside_paths: 0,
            size: 0,
            data: std::ptr::null(),
            path: std::ptr::null(),
            read_buffer: None,
            user: std::ptr::null_mut(),
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_level_file_desc_init(
    desc: *mut KerfLevelFileDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Makes colliders for the mesh nodes of a file's default scene. `desc` may be null for the
/// defaults. Skinned and morphed meshes are in their default pose, and no image is read.
///
/// All the level's shapes together count against the context's `max_triangles` and
/// `max_vertices`. A file that would pass a limit is refused before the memory is taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_level_load(
    context: KerfContext,
    file: *const KerfLevelFileDesc,
    desc: *const KerfLevelDesc,
    level: *mut KerfLevel,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        make(context, desc, level, |options, limits| {
            load(&read_desc(file, "file")?, options, limits)
        })
    })
}

#[cfg(feature = "files")]
unsafe fn load(file: &KerfLevelFileDesc, options: &LevelOptions, limits: &Limits) -> Result<Level> {
    use crate::ffi::runtime::{guard::call_host, pointers::flag};
    use crate::files::{LevelFile, ReadOptions, read_level};

    let KerfLevelFileDesc { size, data, user, .. } = *file;
    ensure!(size == 0 || !data.is_null(), NullPointer, "data is null, but its size is {size}");
    ensure!(!data.is_null() || !file.path.is_null(), NullPointer, "path and data are both null");
    check_limit(size, "bytes", limits.max_file_bytes.min(isize::MAX as u64), "max_file_bytes")?;
    let read_buffer = file.read_buffer.map(|hook| {
        move |name: &str, bytes: &mut [u8]| {
            let (name, size) = (std::ffi::CString::new(name)?, bytes.len() as u64);
            let mut status = crate::ffi::KERF_STATUS_IO;
            call_host(|| {
                // SAFETY: the header binds the hook to write no more than `size` bytes.
                status = unsafe { hook(user, name.as_ptr(), bytes.as_mut_ptr().cast(), size) }
            });
            match status {
                crate::ffi::KERF_STATUS_OK => Ok(()),
                status => Err(std::io::Error::other(format!("read_buffer returned {status}"))),
            }
        }
    });
    let allow_outside_paths = flag(file.allow_outside_paths, "allow_outside_paths")?;
    let file = LevelFile {
        // SAFETY: the export's contract.
        path: unsafe { read_text(file.path, "path")? }.map(std::path::Path::new),
        // SAFETY: the export's contract.
        bytes: (!data.is_null())
            .then(|| unsafe { std::slice::from_raw_parts(data.cast(), size as usize) }),
        read_buffer: read_buffer.as_ref().map(|read| read as _),
    };
    read_level(&file, &ReadOptions { limits: *limits, allow_outside_paths }, options)
}

#[cfg(not(feature = "files"))]
unsafe fn load(_: &KerfLevelFileDesc, _: &LevelOptions, _: &Limits) -> Result<Level> {
    Err(crate::error::error!(Unsupported, "reading files needs the cargo feature `files`"))
}

/// One node of the host's own scene.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfLevelNode {
    /// From its own space to its parent's. This one may flatten.
    pub transform: KerfTransform,
    /// Its geometry, or a null handle. The level does not keep it alive.
    pub mesh: KerfMesh,
    /// Its parent's place in the array, earlier or later; or `KERF_NO_NODE`.
    pub parent: u32,
    /// Must be zero.
    pub reserved: u32,
    /// In UTF-8, for filters and marks. It may be null.
    pub name: *const c_char,
}

impl Default for KerfLevelNode {
    fn default() -> Self {
        let (transform, mesh) = Default::default();
        Self { transform, mesh, parent: KERF_NO_NODE, reserved: 0, name: std::ptr::null() }
    }
}

impl KerfLevelNode {
    unsafe fn checked(&self) -> Result<LevelNode> {
        ensure!(self.reserved == 0, "reserved is {}; it must be zero", self.reserved);
        let KerfTransform { x_axis, y_axis, z_axis, translation } = self.transform;
        Ok(LevelNode {
            // SAFETY: the export's contract.
            name: unsafe { read_text(self.name, "its name")? }.unwrap_or_default().into(),
            parent: (self.parent != KERF_NO_NODE).then_some(self.parent),
            transform: DAffine3::from_cols_array_2d(&[x_axis, y_axis, z_axis, translation]),
            mesh: (self.mesh.id != 0).then(|| self.mesh.get()).transpose()?,
        })
    }
}

/// Makes colliders for the host's own nodes, as `kerf_level_load` does for a file's. `desc` may
/// be null for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_level_create(
    context: KerfContext,
    nodes: *const KerfLevelNode,
    count: u32,
    stride: u32,
    desc: *const KerfLevelDesc,
    level: *mut KerfLevel,
) -> KerfStatus {
    let build = |options: &LevelOptions, limits: &Limits| {
        check_limit(count.into(), "nodes", limits.max_nodes, "max_nodes")?;
        let mut checked = try_with_capacity(count as usize)?;
        // SAFETY: the export's contract.
        for (at, node) in unsafe { Array::new(nodes, count, stride, "nodes")? }.iter().enumerate() {
            // SAFETY: the export's contract.
            checked.push(
                unsafe { node.checked() }
                    .map_err(|error| error.within(format_args!("nodes[{at}]")))?,
            );
        }
        Level::from_nodes(&checked, options, limits)
    };
    // SAFETY: the export's contract.
    guard(|| unsafe { make(context, desc, level, build) })
}

unsafe fn make(
    context: KerfContext,
    desc: *const KerfLevelDesc,
    level: *mut KerfLevel,
    build: impl FnOnce(&LevelOptions, &Limits) -> Result<Level>,
) -> Result<()> {
    let context: Arc<Context> = context.get()?;
    // SAFETY: the export's contract.
    let (out, options) = unsafe { (Out::new(level, "level")?, read_options(desc)?) };
    let max_bytes = context.limits.max_bytes.saturating_sub(context.live_bytes());
    let level = build(&options, &Limits { max_bytes, ..context.limits })?;
    let bytes = level.bytes();
    out.write(KerfLevel::register(&context, Arc::new(level), bytes)?)
}
