//! Reports on a mesh and copies it into the host's buffers.

use super::copy::{KerfVertexBuffer, copy_blocks, vertex_buffers};
use super::{KerfAttribute, KerfMesh, KerfSection, attribute_code};
use crate::Result;
use crate::error::ensure;
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::{Handle, Out, OutArray, OutStruct, guard, read_value, versioned};
use crate::ffi::{KerfBounds, KerfBuffer, KerfMassInfo, KerfStatus, KerfWinding};
use crate::mesh::BLOCK;
use crate::mesh::Winding;
use crate::zone::Zone;

/// A mesh's counts and bounds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfMeshInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Elements that each attribute has.
    pub vertex_count: u32,
    /// Three for each triangle.
    pub index_count: u32,
    /// Sections, empty ones included.
    pub section_count: u32,
    /// The winding that its indices read back in.
    pub winding: KerfWinding,
    /// The box around its triangles.
    pub bounds: KerfBounds,
}
versioned!(KerfMeshInfo, bounds);

/// How a mesh's triangles connect, once vertices at equal positions count as one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfTopologyInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Distinct positions that triangles use.
    pub welded_vertex_count: u32,
    /// Groups of triangles that connect through vertices.
    pub shell_count: u32,
    /// Edges with one triangle.
    pub open_edge_count: u32,
    /// Edges with more than two triangles.
    pub non_manifold_edge_count: u32,
    /// Edges not used equally often in both directions. The mesh is closed when there are none.
    pub unbalanced_edge_count: u32,
    /// Triangles with two corners at one position. Their edges are not counted.
    pub collapsed_triangle_count: u32,
}
versioned!(KerfTopologyInfo, collapsed_triangle_count);

/// An attribute that a mesh has.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfVertexAttribute {
    /// What it means.
    pub attribute: KerfAttribute,
    /// Which set it is.
    pub set: u32,
    /// Components for each vertex.
    pub components: u32,
}

/// Reports a mesh's counts and bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_info(mesh: KerfMesh, info: *mut KerfMeshInfo) -> KerfStatus {
    guard(|| {
        let mesh = mesh.borrow()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(KerfMeshInfo {
            struct_size: 0,
            vertex_count: mesh.positions.len() as u32,
            index_count: mesh.triangles.len() as u32 * 3,
            section_count: mesh.sections.len() as u32,
            winding: mesh.winding as KerfWinding,
            bounds: mesh.bounds.into(),
        })
    })
}

/// Reports shells and faulty edges. The first call on a mesh welds it and allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_topology(
    mesh: KerfMesh,
    info: *mut KerfTopologyInfo,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.get()?;
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        let topology = mesh.try_topology()?;
        out.write(KerfTopologyInfo {
            struct_size: 0,
            welded_vertex_count: topology.welded_vertices,
            shell_count: topology.shells,
            open_edge_count: topology.open_edges,
            non_manifold_edge_count: topology.non_manifold_edges,
            unbalanced_edge_count: topology.unbalanced_edges,
            collapsed_triangle_count: topology.collapsed_triangles,
        })
    })
}

/// Reports volume, area, centre of mass and inertia, of an open mesh too. A sheet counts as its
/// area times the mesh's `sheet_thickness`. If there is any triangle the volume is positive, the
/// inertia is that of a real body, and the centre lies within the bounds. The first call on a
/// mesh may decide what is solid, and allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_mass(mesh: KerfMesh, info: *mut KerfMassInfo) -> KerfStatus {
    guard(|| {
        let mesh = mesh.get()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(mesh.try_mass_properties()?.into())
    })
}

/// Lists a mesh's attributes, position first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_attributes(
    mesh: KerfMesh,
    attributes: *mut KerfVertexAttribute,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(attributes, capacity, stride, "attributes")?, Out::new(count, "count")?)
        };
        let channels = mesh.layout.channels();
        let describe = |index: usize| {
            let channel = index.checked_sub(1).map(|other| channels[other]);
            let (attribute, set) = attribute_code(channel.map(|channel| channel.attribute));
            KerfVertexAttribute {
                attribute,
                set,
                components: channel.map_or(3, |channel| channel.components as u32),
            }
        };
        out.fill((0..channels.len() + 1).map(describe), &count)
    })
}

/// Lists a mesh's sections. They follow each other and cover all its indices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_sections(
    mesh: KerfMesh,
    sections: *mut KerfSection,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(sections, capacity, stride, "sections")?, Out::new(count, "count")?)
        };
        let sections = mesh.sections.iter().map(|section| KerfSection {
            first_index: section.triangles.start * 3,
            index_count: section.triangles.len() as u32 * 3,
            base_vertex: 0,
            material: section.material,
            is_cap: section.is_cap.into(),
        });
        out.fill(sections, &count)
    })
}

/// Copies attributes into the host's vertices, converting their formats. Each buffer needs room
/// for `vertex_count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_read_vertices(
    mesh: KerfMesh,
    buffers: *const KerfVertexBuffer,
    buffer_count: u32,
) -> KerfStatus {
    guard(|| {
        let _zone = Zone::ReadMesh.enter();
        let mesh = mesh.borrow()?;
        // SAFETY: the export's contract.
        unsafe {
            copy_blocks(&mesh, vertex_buffers(buffers, buffer_count)?, |first, copies| {
                copies.iter().map_while(Option::as_ref).for_each(|copy| copy.run(first, BLOCK));
            })
        }
    })
}

/// Copies a mesh's indices, in its own winding. `indices` needs room for `index_count` elements
/// of one integer component, wide enough to number every vertex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_read_indices(
    mesh: KerfMesh,
    indices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.borrow()?;
        // SAFETY: the export's contract.
        let target = unsafe {
            index_target(indices, mesh.triangles.len() * 3, mesh.positions.len(), "indices")?
        };
        write_triangles(&target, &mesh.triangles, mesh.winding);
        Ok(())
    })
}

/// Copies, for each vertex, the number of the first vertex at the same position. `ids` is as
/// for indices, with room for `vertex_count`. The first call on a mesh welds it and allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_read_weld_ids(
    mesh: KerfMesh,
    ids: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.get()?;
        // SAFETY: the export's contract.
        let target =
            unsafe { index_target(ids, mesh.positions.len(), mesh.positions.len(), "ids")? };
        target.write_whole(mesh.try_weld_ids()?, 1);
        Ok(())
    })
}

/// Checks a buffer that is to take `count` indices into `vertex_count` vertices.
pub(crate) unsafe fn index_target(
    buffer: *const KerfBuffer,
    count: usize,
    vertex_count: usize,
    name: &str,
) -> Result<Target> {
    // SAFETY: the caller's contract.
    let target = unsafe { Target::new(&read_value(buffer, name)?, count, name)? };
    ensure!(
        target.components() == 1,
        "{name} have {} components; they take 1",
        target.components()
    );
    target.check_whole(vertex_count.saturating_sub(1) as u32, name)?;
    Ok(target)
}

/// Writes triangles of the standard winding to an [`index_target`], in the host's winding.
pub(crate) fn write_triangles(target: &Target, triangles: &[[u32; 3]], winding: Winding) {
    if winding == Winding::Standard {
        return target.write_whole(triangles.as_flattened(), 1);
    }
    let mut turned = [[0; 3]; 128];
    for (number, block) in triangles.chunks(turned.len()).enumerate() {
        turned.iter_mut().zip(block).for_each(|(to, &from)| *to = winding.convert(from));
        target
            .window(number * turned.len() * 3, block.len() * 3)
            .write_whole(turned.as_flattened(), 1);
    }
}
