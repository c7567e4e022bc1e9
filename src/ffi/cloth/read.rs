//! Reports on a cloth and copies it into the host's buffers.

use super::KerfCloth;
use crate::Result;
use crate::cloth::{Cloth, ClothVertex, Shading};
use crate::error::{ensure, error};
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::{Array, OutStruct, guard, read_value, versioned};
use crate::ffi::{
    KerfBounds, KerfBuffer, KerfStatus, KerfVertexBuffer, KerfWinding, index_target, read_attribute,
};
use crate::mesh::{Attribute, Winding};

/// A cloth's counts and condition.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfClothInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Particles, counting those that have no triangle.
    pub particle_count: u32,
    /// Grows whenever triangles, vertices or stitches change: then read the indices again.
    pub topology_version: u64,
    /// Render vertices.
    pub vertex_count: u32,
    /// Three for each triangle, counting those that were removed.
    pub index_count: u32,
    /// Stitches, open or shut.
    pub stitch_count: u32,
    /// Constraints against stretch.
    pub stretch_constraint_count: u32,
    /// Constraints against bending.
    pub bend_constraint_count: u32,
    /// The winding that its indices read back in.
    pub winding: KerfWinding,
    /// 1 while it sleeps, and so does not move.
    pub is_asleep: u32,
    /// In kilograms.
    pub mass: f32,
    /// The box around its triangles, in its own space.
    pub bounds: KerfBounds,
    /// The work that collision did in the latest step, in units of some nanoseconds.
    pub work: u64,
    /// The most that it may do, which follows from the particles and the substeps.
    pub work_budget: u64,
    /// 1 if it gave up contacts to stay within that.
    pub is_over_budget: u32,
    /// From 0, the nearest, to 3: see `kerf_cloth_set_view`.
    pub level_of_detail: u32,
}
versioned!(KerfClothInfo, bounds);

/// A table that `kerf_cloth_read_data` copies.
pub type KerfClothData = u32;
/// For each particle, three components: where it is.
pub const KERF_CLOTH_DATA_POSITIONS: KerfClothData = 0;
/// For each particle, three components: its velocity within the cloth's space, in the mesh's
/// units a second.
pub const KERF_CLOTH_DATA_VELOCITIES: KerfClothData = 1;
/// For each particle, its mass in kilograms; zero if it has no triangle.
pub const KERF_CLOTH_DATA_MASSES: KerfClothData = 2;
/// For each particle, an integer: 1 if it is pinned, else 0.
pub const KERF_CLOTH_DATA_PINNED: KerfClothData = 3;
/// For each render vertex, its particle.
pub const KERF_CLOTH_DATA_VERTEX_PARTICLES: KerfClothData = 4;
/// For each render vertex, the vertex of the original mesh whose other attributes it has.
pub const KERF_CLOTH_DATA_VERTEX_ORIGINS: KerfClothData = 5;
/// For each triangle, its number in the original mesh.
pub const KERF_CLOTH_DATA_TRIANGLE_ORIGINS: KerfClothData = 6;
/// For each stitch, two components: its particles.
pub const KERF_CLOTH_DATA_STITCHES: KerfClothData = 7;

/// Reports a cloth's counts, bounds and mass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_get_info(
    cloth: KerfCloth,
    info: *mut KerfClothInfo,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        cloth.read(|cloth| {
            let [stretch, bend] = cloth.constraint_counts();
            out.write(KerfClothInfo {
                struct_size: 0,
                particle_count: cloth.particle_count() as u32,
                topology_version: cloth.topology_version(),
                vertex_count: cloth.vertex_count() as u32,
                index_count: 3 * cloth.triangles().len() as u32,
                stitch_count: cloth.stitches().len() as u32,
                stretch_constraint_count: stretch as u32,
                bend_constraint_count: bend as u32,
                winding: cloth.winding() as KerfWinding,
                is_asleep: cloth.is_asleep().into(),
                mass: cloth.masses().map(f64::from).sum::<f64>() as f32,
                bounds: cloth.bounds().into(),
                work: cloth.work().done,
                work_budget: cloth.work().budget,
                is_over_budget: cloth.work().is_over_budget.into(),
                level_of_detail: cloth.level_of_detail(),
            })
        })
    })
}

/// Writes positions, normals, tangents and the first UV set into the host's vertices, in the
/// cloth's space. Each of up to four buffers needs room for `vertex_count` elements. Normals are
/// smooth across seams, and tangents follow U. Once warm it allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_read_vertices(
    cloth: KerfCloth,
    buffers: *const KerfVertexBuffer,
    buffer_count: u32,
) -> KerfStatus {
    guard(|| {
        cloth.read(|cloth| {
            // SAFETY: the export's contract.
            let copy = unsafe { VertexCopy::plan(buffers, buffer_count, cloth.vertex_count())? };
            cloth.shade(copy.shading, &mut |first, vertices| copy.run(first, vertices));
            Ok(())
        })
    })
}

/// Which fields of each [`ClothVertex`] go where.
pub(super) struct VertexCopy {
    /// Each with its field's first float.
    targets: [Option<(Target, usize)>; 4],
    pub(super) shading: Shading,
}

impl VertexCopy {
    const WIDTH: usize = size_of::<ClothVertex>() / size_of::<f32>();
    pub(super) const NONE: Self = Self { targets: [None; 4], shading: Shading::Positions };

    /// Whether a cloth works this attribute out.
    pub(super) fn has(attribute: Option<Attribute>) -> bool {
        matches!(attribute, None | Some(Attribute::Normal | Attribute::Tangent | Attribute::Uv(0)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.targets[0].is_none()
    }

    pub(super) unsafe fn plan(
        buffers: *const KerfVertexBuffer,
        count: u32,
        vertices: usize,
    ) -> Result<Self> {
        ensure!(count <= 4, "buffer_count is {count}, but a cloth has only 4 attributes");
        let mut copy = Self::NONE;
        for (index, given) in
            // SAFETY: the export's contract.
            unsafe { Array::new(buffers, count, 0, "buffers")? }.iter().enumerate()
        {
            // SAFETY: as above.
            let added = unsafe { copy.add(&given, vertices) };
            added.map_err(|error| error.within(format_args!("buffers[{index}]")))?;
        }
        Ok(copy)
    }

    pub(super) unsafe fn add(&mut self, given: &KerfVertexBuffer, vertices: usize) -> Result<()> {
        let (field, shading) = match read_attribute(given.attribute, given.set)? {
            None => (0..3, Shading::Positions),
            Some(Attribute::Normal) => (3..6, Shading::Normals),
            Some(Attribute::Tangent) => (6..10, Shading::Tangents),
            Some(Attribute::Uv(0)) => (10..12, Shading::Positions),
            Some(other) => return Err(error!(InvalidArgument, "a cloth has no {other}")),
        };
        // SAFETY: the export's contract.
        let target = unsafe { Target::new(&given.buffer, vertices, "buffer")? };
        let (asked, there) = (target.components(), field.len());
        ensure!(asked <= there, "components is {asked}, but the attribute has only {there}");
        let free = self.targets.iter_mut().find(|target| target.is_none());
        *free.ok_or_else(|| {
            error!(InvalidArgument, "a cloth's 4 attributes are asked for more than once")
        })? = Some((target, field.start));
        self.shading = self.shading.max(shading);
        Ok(())
    }

    pub(super) fn run(&self, first: usize, vertices: &[ClothVertex]) {
        const { assert!(Self::WIDTH == 12) };
        let rows: &[f32] = bytemuck::cast_slice(vertices);
        for (target, offset) in self.targets.iter().flatten() {
            target.window(first, vertices.len()).write_floats(&rows[*offset..], Self::WIDTH);
        }
    }
}

/// Copies the indices, as `kerf_mesh_read_indices` does. A triangle that was removed keeps its
/// place, with one vertex three times, so the mesh's sections still hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_read_indices(
    cloth: KerfCloth,
    indices: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        cloth.read(|it| unsafe {
            write_indices(it.triangles(), it.winding(), it.vertex_count(), indices)
        })
    })
}

pub(super) unsafe fn write_indices(
    triangles: impl ExactSizeIterator<Item = [u32; 3]>,
    winding: Winding,
    vertex_count: usize,
    indices: *const KerfBuffer,
) -> Result<()> {
    // SAFETY: the caller's contract.
    let target = unsafe { index_target(indices, 3 * triangles.len(), vertex_count, "indices")? };
    in_chunks(triangles.map(|it| winding.convert(it)), |first, chunk| {
        target.window(3 * first, 3 * chunk.len()).write_whole(chunk.as_flattened(), 1);
    });
    Ok(())
}

/// Copies a table. Its elements have one component unless the constant says otherwise, and
/// numbers of particles, vertices and triangles need an integer format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_read_data(
    cloth: KerfCloth,
    data: KerfClothData,
    buffer: *const KerfBuffer,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| cloth.read(|cloth| unsafe { Table::read(buffer)? }.fill(cloth, data)))
}

/// A buffer that the export's contract covers.
pub(super) struct Table(KerfBuffer);

impl Table {
    pub(super) unsafe fn read(buffer: *const KerfBuffer) -> Result<Self> {
        // SAFETY: the export's contract.
        unsafe { read_value(buffer, "buffer") }.map(Self)
    }

    fn fill(&self, cloth: &Cloth, data: KerfClothData) -> Result<()> {
        match data {
            KERF_CLOTH_DATA_POSITIONS => self.floats(cloth.positions().map(|it| it.to_array())),
            KERF_CLOTH_DATA_VELOCITIES => self.floats(cloth.velocities().map(|it| it.to_array())),
            KERF_CLOTH_DATA_MASSES => self.floats(cloth.masses().map(|mass| [mass])),
            KERF_CLOTH_DATA_PINNED => self.numbers(cloth.pinned().map(|is| [is.into()])),
            KERF_CLOTH_DATA_VERTEX_PARTICLES => {
                self.numbers(cloth.vertex_particles().map(|it| [it]))
            }
            KERF_CLOTH_DATA_VERTEX_ORIGINS => self.numbers(cloth.vertex_origins().map(|it| [it])),
            KERF_CLOTH_DATA_TRIANGLE_ORIGINS => {
                self.numbers(cloth.triangle_origins().map(|it| [it]))
            }
            KERF_CLOTH_DATA_STITCHES => self.numbers(cloth.stitches()),
            _ => Err(error!(
                InvalidArgument,
                "data is {data}, which is no KERF_CLOTH_DATA_ constant"
            )),
        }
    }

    pub(super) fn target(&self, count: usize, components: usize) -> Result<Target> {
        // SAFETY: the contract of `read`.
        let target = unsafe { Target::new(&self.0, count, "buffer")? };
        let given = target.components();
        ensure!(given == components, "buffer: components is {given}; the table has {components}");
        Ok(target)
    }

    pub(super) fn floats<const N: usize>(
        &self,
        rows: impl ExactSizeIterator<Item = [f32; N]>,
    ) -> Result<()> {
        let target = self.target(rows.len(), N)?;
        in_chunks(rows, |first, it| {
            target.window(first, it.len()).write_floats(it.as_flattened(), N)
        });
        Ok(())
    }

    pub(super) fn numbers<const N: usize>(
        &self,
        rows: impl ExactSizeIterator<Item = [u32; N]> + Clone,
    ) -> Result<()> {
        let target = self.target(rows.len(), N)?;
        target.check_whole(rows.clone().flatten().max().unwrap_or(0), "the table's numbers")?;
        in_chunks(rows, |first, it| {
            target.window(first, it.len()).write_whole(it.as_flattened(), N)
        });
        Ok(())
    }
}

/// Calls `write` with each run of rows and the number of its first.
fn in_chunks<T: Copy + Default, const N: usize>(
    mut rows: impl ExactSizeIterator<Item = [T; N]>,
    write: impl Fn(usize, &[[T; N]]),
) {
    let (mut chunk, count) = ([[T::default(); N]; 128], rows.len());
    for first in (0..count).step_by(chunk.len()) {
        chunk.iter_mut().zip(&mut rows).for_each(|(slot, row)| *slot = row);
        write(first, &chunk[..chunk.len().min(count - first)]);
    }
}
