//! Carries a detailed render mesh on a coarse cloth.

use super::read::{Table, VertexCopy, write_indices};
use super::{KerfCloth, SharedCloth};
use crate::Result;
use crate::cloth::{Cloth, Detail, Shading};
use crate::error::ensure;
use crate::ffi::runtime::{Context, Handle, Kind, Out, OutStruct, guard, handle, versioned};
use crate::ffi::{KerfBuffer, KerfMesh, KerfStatus, KerfVertexBuffer};
use parking_lot::RwLock;
use std::sync::Arc;

/// A render mesh that follows a cloth, which it keeps alive.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfClothDetail {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfClothDetail, (RwLock<Detail>, Arc<SharedCloth>), Kind::CLOTH_DETAIL);

/// A detailed mesh's counts.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfClothDetailInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// The mesh's vertices, and then the copies that cuts have made.
    pub vertex_count: u32,
    /// Grows whenever its triangles change: then read the indices and the origins again.
    pub topology_version: u64,
    /// Three for each triangle, counting those that were removed.
    pub index_count: u32,
    /// 1 if it has tangents to read.
    pub has_tangents: u32,
}
versioned!(KerfClothDetailInfo, has_tangents);

impl KerfClothDetail {
    pub(super) fn adopt(
        context: &Arc<Context>,
        detail: Detail,
        cloth: Arc<SharedCloth>,
    ) -> Result<Self> {
        let bytes = detail.bytes();
        Self::register(context, Arc::new((RwLock::new(detail), cloth)), bytes)
    }

    pub(super) fn read<T>(self, work: impl FnOnce(&Detail, &Cloth) -> Result<T>) -> Result<T> {
        let (detail, cloth) = &*self.get()?;
        cloth.read(|cloth| work(&detail.read(), cloth))
    }
}

/// Binds each vertex of `mesh` to the nearest triangle of the cloth as that was made. It does not
/// keep the mesh. Its vertices follow their triangles through edits, and its own triangles are cut
/// only by `kerf_cloth_detail_follow_cuts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_detail_create(
    cloth: KerfCloth,
    mesh: KerfMesh,
    detail: *mut KerfClothDetail,
) -> KerfStatus {
    guard(|| {
        let ((cloth, context), mesh) = (cloth.get_with_context()?, mesh.get()?);
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(detail, "detail")? };
        context.check_room(Detail::estimate_bytes(&mesh) as u64)?;
        let detail = cloth.read(|cloth| Detail::new(cloth, &mesh))?;
        out.write(KerfClothDetail::adopt(&context, detail, cloth)?)
    })
}

/// Parts the detailed mesh where its cloth has been cut or torn, and reports its counts. Vertices
/// may be appended, and triangles keep their numbers. It costs nothing, and allocates nothing,
/// unless the cloth was edited since the last call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_detail_follow_cuts(
    detail: KerfClothDetail,
    info: *mut KerfClothDetailInfo,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (object, out) = (detail.get()?, unsafe { OutStruct::new(info, "info")? });
        object.1.read(|cloth| {
            let mut own = object.0.write();
            own.follow_cuts(cloth)?;
            if let Ok(entry) = detail.borrow() {
                entry.set_bytes(own.bytes());
            }
            out.write(KerfClothDetailInfo {
                struct_size: 0,
                vertex_count: own.vertex_count() as u32,
                topology_version: own.topology_version(),
                index_count: 3 * own.triangles().len() as u32,
                has_tangents: own.has_tangents.into(),
            })
        })
    })
}

/// As `kerf_cloth_read_vertices`, for each vertex of the detailed mesh. Its own normals and
/// tangents turn with the cloth; without normals it gets the cloth's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_detail_read_vertices(
    detail: KerfClothDetail,
    buffers: *const KerfVertexBuffer,
    buffer_count: u32,
) -> KerfStatus {
    guard(|| {
        detail.read(|detail, cloth| {
            // SAFETY: the export's contract.
            let copy = unsafe { VertexCopy::plan(buffers, buffer_count, detail.vertex_count())? };
            let can_shade = detail.has_tangents || copy.shading < Shading::Tangents;
            ensure!(can_shade, "the mesh has no tangents");
            detail.shade(cloth, copy.shading, &mut |first, vertices| copy.run(first, vertices))
        })
    })
}

/// As `kerf_cloth_read_indices`, for the detailed mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_detail_read_indices(
    detail: KerfClothDetail,
    indices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        detail.read(|it, _| unsafe {
            write_indices(it.triangles(), it.winding, it.vertex_count(), indices)
        })
    })
}

/// For each vertex, copies the number of the mesh's vertex whose other attributes it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_detail_read_origins(
    detail: KerfClothDetail,
    buffer: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        detail.read(|it, _| {
            // SAFETY: the export's contract.
            unsafe { Table::read(buffer)? }.numbers(it.vertex_origins().map(|it| [it]))
        })
    })
}

/// Destroys a detailed mesh.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_detail_destroy(detail: KerfClothDetail) -> KerfStatus {
    guard(|| detail.destroy())
}
