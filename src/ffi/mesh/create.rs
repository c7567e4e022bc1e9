//! Makes a mesh from the host's buffers.

use super::{KerfAttribute, KerfMesh, KerfSection, read_attribute};
use crate::Result;
use crate::error::{ensure, error};
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::pointers::{check_capacity, choice, flag};
use crate::ffi::runtime::{Array, Context, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{
    KERF_WINDING_STANDARD, KerfContext, KerfStatus, KerfStream, KerfWinding, read_winding,
};
use crate::limits::check_limit;
use crate::memory::{try_filled, try_with_capacity};
use crate::mesh::{Attribute, Layout, Mesh, MeshBuilder, Section, SectionKind};
use crate::zone::Zone;
use std::sync::Arc;

/// One attribute of the host's vertices.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfVertexStream {
    /// What it means.
    pub attribute: KerfAttribute,
    /// Which set it is, for attributes that have several; else zero.
    pub set: u32,
    /// An element for each vertex.
    pub stream: KerfStream,
}

/// What a host says of a section's triangles.
pub type KerfSectionKind = u32;
/// Kerf decides for each shell whether it is a solid or a sheet.
pub const KERF_SECTION_KIND_AUTO: KerfSectionKind = 0;
/// Each shell that has one of them is a solid, unless it is flat.
pub const KERF_SECTION_KIND_SOLID: KerfSectionKind = 1;
/// They are sheets, even where they are closed.
pub const KERF_SECTION_KIND_SHEET: KerfSectionKind = 2;

/// Stands for a thousandth of the mesh's diagonal.
pub const KERF_SHEET_THICKNESS_AUTO: f32 = -1.0;

/// How to make a mesh. Degenerate and duplicate triangles and unused vertices are accepted.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfMeshDesc {
    /// Set by `kerf_mesh_desc_init`.
    pub struct_size: u32,
    /// How many `streams` there are.
    pub stream_count: u32,
    /// The attributes, in any order. The count of the positions is the count of vertices.
    pub streams: *const KerfVertexStream,
    /// Three for each triangle, of one integer component. Default null: the vertices are
    /// taken in threes.
    pub indices: KerfStream,
    /// Ranges of the indices; those in none are left out. Default null: one section, of
    /// material 0.
    pub sections: *const KerfSection,
    /// How many `sections` there are.
    pub section_count: u32,
    /// Bytes from one section to the next; zero when there is no gap.
    pub section_stride: u32,
    /// The mesh and its pieces read back in this winding. Default standard.
    pub winding: KerfWinding,
    /// Each vertex moves onto an earlier one within this fraction of the mesh's diagonal, to
    /// close cracks. Default 0: only equal positions count as one. No vertex is removed.
    pub weld_tolerance: f32,
    /// Overrules what Kerf takes each section for: one for each of `sections`, or just one if
    /// there are none. Pieces inherit them. Default null: Kerf decides.
    pub section_kinds: *const KerfSectionKind,
    /// How thick a sheet counts as in the mass of the mesh and its pieces, in the mesh's own
    /// units. Default `KERF_SHEET_THICKNESS_AUTO`.
    pub sheet_thickness: f32,
    /// Must be zero.
    pub reserved: u32,
}
versioned!(KerfMeshDesc, weld_tolerance);

impl Default for KerfMeshDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            stream_count: 0,
            streams: std::ptr::null(),
            indices: KerfStream::default(),
            sections: std::ptr::null(),
            section_count: 0,
            section_stride: 0,
            winding: KERF_WINDING_STANDARD,
            weld_tolerance: 0.0,
            section_kinds: std::ptr::null(),
            sheet_thickness: KERF_SHEET_THICKNESS_AUTO,
            reserved: 0,
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_desc_init(desc: *mut KerfMeshDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a mesh from a copy of the host's data. Vertices keep their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_create(
    context: KerfContext,
    desc: *const KerfMeshDesc,
    mesh: *mut KerfMesh,
) -> KerfStatus {
    guard(|| {
        let _zone = Zone::CreateMesh.enter();
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (out, mesh) =
            unsafe { (Out::new(mesh, "mesh")?, build(&context, &read_desc(desc, "desc")?)?) };
        out.write(KerfMesh::adopt(&context, Arc::new(mesh))?)
    })
}

/// Position, five single attributes, three kinds of eight sets and three kinds of 1,024.
pub(crate) fn check_attribute_count(count: u32, name: &str) -> Result<()> {
    ensure!(count <= 3102, "{name} is {count}, but there are only 3102 attributes and sets");
    Ok(())
}

unsafe fn build(context: &Context, desc: &KerfMeshDesc) -> Result<Mesh> {
    let winding = read_winding(desc.winding)?;
    ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
    // SAFETY: the export's contract.
    let (positions, attributes) = unsafe { read_streams(desc)? };
    let vertex_count = positions.count();
    check_limit(vertex_count as u64, "vertices", context.limits.max_vertices, "max_vertices")?;
    let layout = Layout::new(attributes.iter().map(|(kind, source)| (*kind, source.components())))?;
    for (attribute, source) in &attributes {
        check_capacity(source.count(), vertex_count, &attribute.to_string())?;
    }
    let vertex_bytes = vertex_count as u64 * (4 + layout.width() as u64) * 4;
    context.check_room(vertex_bytes + u64::from(desc.indices.count) * 4)?;

    // SAFETY: the export's contract.
    let (triangles, mut sections) = unsafe { read_triangles(desc, vertex_count, context)? };
    if !desc.section_kinds.is_null() {
        if sections.is_empty() {
            sections.push(Section::new(0..triangles.len() as u32, 0));
        }
        // SAFETY: the export's contract.
        unsafe { read_kinds(desc.section_kinds, &mut sections)? };
    }
    let rows = read_rows(&layout, &attributes, vertex_count)?;
    let mut builder = MeshBuilder::new(positions.read_points("positions")?, triangles)
        .sections(sections)
        .winding(winding)
        .weld_tolerance(desc.weld_tolerance);
    if desc.sheet_thickness != KERF_SHEET_THICKNESS_AUTO {
        builder = builder.sheet_thickness(desc.sheet_thickness);
    }
    builder.build_with_rows(layout, rows)
}

unsafe fn read_kinds(kinds: *const KerfSectionKind, sections: &mut [Section]) -> Result<()> {
    let known = [SectionKind::Auto, SectionKind::Solid, SectionKind::Sheet];
    // SAFETY: the export's contract.
    let kinds = unsafe { Array::new(kinds, sections.len() as u32, 0, "section_kinds")? };
    for (index, (section, kind)) in sections.iter_mut().zip(kinds.iter()).enumerate() {
        section.kind = choice(kind, &known, "the kind", "KERF_SECTION_KIND_")
            .map_err(|error| error.within(format_args!("section_kinds[{index}]")))?;
    }
    Ok(())
}

unsafe fn read_streams(desc: &KerfMeshDesc) -> Result<(Source, Vec<(Attribute, Source)>)> {
    check_attribute_count(desc.stream_count, "stream_count")?;
    // SAFETY: the export's contract.
    let streams = unsafe { Array::new(desc.streams, desc.stream_count, 0, "streams")? };
    let (mut positions, mut attributes) = (None, Vec::new());
    for (index, given) in streams.iter().enumerate() {
        let locate = |error: crate::Error| error.within(format_args!("streams[{index}]"));
        // SAFETY: the export's contract.
        let source = unsafe { Source::new(&given.stream, "stream") }.map_err(locate)?;
        match read_attribute(given.attribute, given.set).map_err(locate)? {
            Some(attribute) => attributes.push((attribute, source)),
            None => {
                ensure!(positions.replace(source).is_none(), "positions are given twice");
            }
        }
    }
    let missing = || error!(InvalidArgument, "streams hold no KERF_ATTRIBUTE_POSITION");
    Ok((positions.ok_or_else(missing)?, attributes))
}

fn read_rows(
    layout: &Layout,
    attributes: &[(Attribute, Source)],
    vertex_count: usize,
) -> Result<Vec<f32>> {
    let width = layout.width();
    // With many morph targets the product can pass 32 bits.
    let mut rows = try_filled(0.0, vertex_count.saturating_mul(width))?;
    for (attribute, source) in attributes {
        let offset = layout.find(*attribute).map_or(0, |channel| channel.offset);
        let rows = rows.get_mut(offset..).unwrap_or_default();
        if let Attribute::Label(_) = attribute {
            let bits = bytemuck::cast_slice_mut(rows);
            source.read_whole(vertex_count, bits, width, "labels")?;
        } else {
            source.read_floats(vertex_count, rows, width);
        }
    }
    Ok(rows)
}

unsafe fn read_triangles(
    desc: &KerfMeshDesc,
    vertex_count: usize,
    context: &Context,
) -> Result<(Vec<[u32; 3]>, Vec<Section>)> {
    let limits = &context.limits;
    let is_indexed = !desc.indices.data.is_null() || desc.indices.count != 0;
    let index_count = if is_indexed { desc.indices.count as usize } else { vertex_count };
    check_limit(index_count as u64 / 3, "triangles", limits.max_triangles, "max_triangles")?;
    check_limit(desc.section_count.into(), "sections", limits.max_nodes, "max_nodes")?;
    // SAFETY: the export's contract.
    let sections =
        unsafe { Array::new(desc.sections, desc.section_count, desc.section_stride, "sections")? };
    ensure!(
        index_count % 3 == 0 || desc.section_count != 0,
        "there are {index_count} {}, which is not three for each triangle",
        if is_indexed { "indices" } else { "vertices and no indices" }
    );

    let mut triples = try_filled([0; 3], index_count.div_ceil(3))?;
    let indices = &mut triples.as_flattened_mut()[..index_count];
    if is_indexed {
        // SAFETY: the export's contract.
        let source = unsafe { Source::new(&desc.indices, "indices")? };
        ensure!(
            source.components() == 1,
            "indices have {} components; they take 1",
            source.components()
        );
        source.read_whole(index_count, indices, 1, "indices")?;
    } else {
        indices.iter_mut().zip(0..).for_each(|(index, vertex)| *index = vertex);
    }
    if desc.section_count == 0 {
        return Ok((triples, Vec::new()));
    }
    gather_sections(indices, sections, vertex_count, context)
}

/// Lays the sections' triangles end to end.
fn gather_sections(
    indices: &[u32],
    given: Array<KerfSection>,
    vertex_count: usize,
    context: &Context,
) -> Result<(Vec<[u32; 3]>, Vec<Section>)> {
    let total: u64 = given.iter().map(|section| u64::from(section.index_count / 3)).sum();
    check_limit(total, "triangles", context.limits.max_triangles, "max_triangles")?;
    // Sections may overlap, and then hold more than the indices that were given.
    context.check_room(total * size_of::<[u32; 3]>() as u64)?;
    let mut triangles = try_with_capacity(total as usize)?;
    let mut sections = try_with_capacity(given.iter().len())?;
    for (number, section) in given.iter().enumerate() {
        let KerfSection { first_index, index_count, base_vertex, material, is_cap } = section;
        let own =
            indices.get(first_index as usize..).and_then(|rest| rest.get(..index_count as usize));
        let Some((own, [])) = own.map(<[u32]>::as_chunks::<3>) else {
            return Err(error!(
                InvalidArgument,
                "sections[{number}] takes {index_count} indices from {first_index} on; \
                 it must take whole triangles from the {} that there are",
                indices.len()
            ));
        };
        let fits = |index: u32| (index.saturating_add(base_vertex) as usize) < vertex_count;
        if let Some(at) = own.as_flattened().iter().position(|&index| !fits(index)) {
            let at = at + first_index as usize;
            let vertex = u64::from(indices[at]) + u64::from(base_vertex);
            ensure!(
                false,
                "sections[{number}]: indices[{at}] names vertex {vertex}, out of range for {vertex_count} vertices"
            );
        }
        let first = triangles.len() as u32;
        triangles.extend(own.iter().map(|triangle| triangle.map(|index| index + base_vertex)));
        let is_cap = flag(is_cap, "is_cap")
            .map_err(|error| error.within(format_args!("sections[{number}]")))?;
        sections.push(Section { is_cap, ..Section::new(first..triangles.len() as u32, material) });
    }
    Ok((triangles, sections))
}
