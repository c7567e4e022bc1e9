//! Carries a detailed render mesh on a coarse cloth.

use super::read::VertexCopy;
use super::{KerfCloth, SharedCloth};
use crate::cloth::{Detail, Shading};
use crate::error::ensure;
use crate::ffi::runtime::{Handle, Kind, Out, guard, handle};
use crate::ffi::{KerfMesh, KerfStatus, KerfVertexBuffer};
use std::sync::Arc;

/// A render mesh that follows a cloth, which it keeps alive.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfClothDetail {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfClothDetail, (Detail, Arc<SharedCloth>), Kind::CLOTH_DETAIL);

/// Binds each vertex of `mesh` to the nearest triangle of the cloth as that was made. It does not
/// keep the mesh. Its vertices follow their triangles through edits, but its own triangles are
/// never cut.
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
        context.check_room(Detail::estimate_bytes(mesh.positions().len()) as u64)?;
        let detail = cloth.read(|cloth| Detail::new(cloth, &mesh))?;
        let bytes = detail.bytes();
        out.write(KerfClothDetail::register(&context, Arc::new((detail, cloth)), bytes)?)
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
        let (detail, cloth) = &*detail.get()?;
        // SAFETY: the export's contract.
        let copy = unsafe { VertexCopy::plan(buffers, buffer_count, detail.vertex_count())? };
        ensure!(
            detail.has_tangents || copy.shading < Shading::Tangents,
            "the mesh has no tangents"
        );
        cloth.read(|it| {
            detail.shade(it, copy.shading, &mut |first, vertices| copy.run(first, vertices))
        })
    })
}

/// Destroys a detailed mesh.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_detail_destroy(detail: KerfClothDetail) -> KerfStatus {
    guard(|| detail.destroy())
}
