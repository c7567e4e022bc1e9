//! Copies one section of a cloth into the host's buffers.

use super::KerfCloth;
use super::read::VertexCopy;
use crate::Result;
use crate::cloth::{Cloth, ClothSection};
use crate::ffi::runtime::{Array, Handle, OutStruct, guard, versioned};
use crate::ffi::{
    AttributeCopy, KerfBuffer, KerfMesh, KerfStatus, KerfVertexBuffer, check_attribute_count,
    index_target, read_attribute, write_triangles,
};
use crate::mesh::Mesh;

/// The size of one section of a cloth. It changes only with the cloth's `topology_version`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfClothSectionInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// The vertices that its triangles use.
    pub vertex_count: u32,
    /// Three for each triangle that has not been removed.
    pub index_count: u32,
}
versioned!(KerfClothSectionInfo, index_count);

/// Reads what a cloth has of one section of `mesh`, which it was made from, with only the vertices
/// that the section uses. The buffers may ask for what `kerf_cloth_read_vertices` gives, and for
/// any other attribute of the mesh. `indices` and `info` may be null, and `buffer_count` zero.
/// Once warm it allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_read_section(
    cloth: KerfCloth,
    mesh: KerfMesh,
    section: u32,
    buffers: *const KerfVertexBuffer,
    buffer_count: u32,
    indices: *const KerfBuffer,
    info: *mut KerfClothSectionInfo,
) -> KerfStatus {
    guard(|| {
        let (shared, mesh) = (cloth.get()?, mesh.get()?);
        check_attribute_count(buffer_count, "buffer_count")?;
        // SAFETY: the export's contract.
        let (buffers, info) = unsafe {
            let info = (!info.is_null()).then(|| OutStruct::new(info, "info")).transpose()?;
            (Array::new(buffers, buffer_count, 0, "buffers")?, info)
        };
        shared.read(|cloth| {
            let mut own = shared.section.lock();
            own.gather(cloth, &mesh, section as usize)?;
            let (vertex_count, index_count) = (own.origins.len(), 3 * own.triangles.len());
            // SAFETY: the export's contract.
            unsafe {
                let indices = (!indices.is_null())
                    .then(|| index_target(indices, index_count, vertex_count, "indices"))
                    .transpose()?;
                copy_vertices(cloth, &mesh, &own, buffers)?;
                indices
                    .inspect(|indices| write_triangles(indices, &own.triangles, cloth.winding()));
            }
            let (vertex_count, index_count) = (vertex_count as u32, index_count as u32);
            info.map_or(Ok(()), |it| {
                it.write(KerfClothSectionInfo { struct_size: 0, vertex_count, index_count })
            })
        })
    })
}

/// Writes nothing unless all the buffers are sound.
unsafe fn copy_vertices(
    cloth: &Cloth,
    mesh: &Mesh,
    section: &ClothSection,
    buffers: Array<KerfVertexBuffer>,
) -> Result<()> {
    let (count, mut simulated) = (section.origins.len(), VertexCopy::NONE);
    for is_checked in [false, true] {
        for (index, given) in buffers.iter().enumerate() {
            // SAFETY: the export's contract.
            let mut copy = || unsafe {
                if !VertexCopy::has(read_attribute(given.attribute, given.set)?) {
                    let copy = AttributeCopy::plan(mesh, &given, count)?;
                    section
                        .origins
                        .iter()
                        .enumerate()
                        .filter(|_| is_checked)
                        .for_each(|(to, &from)| copy.run_one(from as usize, to));
                } else if !is_checked {
                    simulated.add(&given, count)?;
                }
                Result::Ok(())
            };
            copy().map_err(|error| error.within(format_args!("buffers[{index}]")))?;
        }
    }
    if !simulated.is_empty() {
        section
            .shade(cloth, simulated.shading, &mut |first, vertices| simulated.run(first, vertices));
    }
    Ok(())
}
