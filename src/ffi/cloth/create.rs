//! Makes a cloth from a mesh or a grid.

use super::settings::read_options_over;
use super::{KerfCloth, KerfClothMaterial, KerfClothSettings, entry, room_in};
use crate::Result;
use crate::cloth::{Bending, Cloth, ClothOptions, Room, estimate_bytes, grid};
use crate::error::ensure;
use crate::ffi::runtime::pointers::{choice, flag};
use crate::ffi::runtime::{Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfContext, KerfMesh, KerfStatus, KerfWinding, read_winding};

/// How a cloth resists folding.
pub type KerfBending = u32;
/// Not at all.
pub const KERF_BENDING_NONE: KerfBending = 0;
/// By a spring across each edge. The cheapest, but too soft in gentle curves.
pub const KERF_BENDING_DISTANCE: KerfBending = 1;
/// Linearly in the positions. Its rest shape is always flat.
pub const KERF_BENDING_ISOMETRIC: KerfBending = 2;
/// By the angle at each edge, which keeps pleats and collars.
pub const KERF_BENDING_DIHEDRAL: KerfBending = 3;

/// A parallelogram of vertices, row after row, that faces `cross(down, across)`. Vertex and
/// particle `row * columns + column` has the UV `column / (columns - 1), row / (rows - 1)`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfClothGrid {
    /// The first vertex.
    pub origin: [f32; 3],
    /// From the first vertex of a row to its last.
    pub across: [f32; 3],
    /// From the first vertex of a column to its last.
    pub down: [f32; 3],
    /// Vertices in a row, at least 2.
    pub columns: u32,
    /// Vertices in a column, at least 2.
    pub rows: u32,
    /// The winding that its indices read back in.
    pub winding: KerfWinding,
}

/// How to make a cloth. Give one of `mesh` and `grid`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfClothDesc {
    /// Set by `kerf_cloth_desc_init`.
    pub struct_size: u32,
    /// Default `KERF_BENDING_DIHEDRAL`.
    pub bending: KerfBending,
    /// The rest shape. The cloth keeps its vertices' and triangles' numbers, but not the mesh.
    /// Vertices at one position share a particle.
    pub mesh: KerfMesh,
    /// The rest shape, if there is no mesh.
    pub grid: KerfClothGrid,
    /// Default null: cotton.
    pub material: *const KerfClothMaterial,
    /// Default null: as from `kerf_cloth_settings_init`.
    pub settings: *const KerfClothSettings,
    /// The mesh's units in a metre: 100 for centimetres. Default 1.
    pub units_per_meter: f32,
    /// 1 if the cloth wants to lie flat. Default 0: it keeps the mesh's angles.
    pub rest_flat: u32,
    /// 1 if no particle may get farther from the pins than it is along the cloth. Default 1.
    pub tethers: u32,
    /// 1 if two triangles that share their longest edge get the other diagonal too. Default 0.
    pub brace_quads: u32,
}
versioned!(KerfClothDesc, brace_quads);

impl Default for KerfClothDesc {
    fn default() -> Self {
        let options = ClothOptions::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            bending: options.bending as KerfBending,
            mesh: KerfMesh::default(),
            grid: KerfClothGrid::default(),
            material: std::ptr::null(),
            settings: std::ptr::null(),
            units_per_meter: options.units_per_meter,
            rest_flat: options.rest_flat.into(),
            tethers: options.tethers.into(),
            brace_quads: options.brace_quads.into(),
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_desc_init(desc: *mut KerfClothDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a cloth, at rest and without pins. Its mass comes from its area and its density.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_create(
    context: KerfContext,
    desc: *const KerfClothDesc,
    cloth: *mut KerfCloth,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (out, desc) = unsafe { (Out::new(cloth, "cloth")?, read_desc(desc, "desc")?) };
        // SAFETY: as above.
        let cloth = build(&room_in(&context), &desc, &unsafe { read_options(&desc)? })?;

        let (object, bytes) = entry(cloth);
        out.write(KerfCloth::register(&context, object, bytes)?)
    })
}

unsafe fn read_options(desc: &KerfClothDesc) -> Result<ClothOptions> {
    // SAFETY: the export's contract.
    let given = unsafe {
        read_options_over(Default::default(), desc.material, desc.settings, desc.units_per_meter)?
    };
    Ok(ClothOptions {
        bending: choice(desc.bending, &Bending::ALL, "bending", "KERF_BENDING_")?,
        rest_flat: flag(desc.rest_flat, "rest_flat")?,
        tethers: flag(desc.tethers, "tethers")?,
        brace_quads: flag(desc.brace_quads, "brace_quads")?,
        ..given
    })
}

fn build(room: &Room, desc: &KerfClothDesc, options: &ClothOptions) -> Result<Cloth> {
    let KerfClothGrid { origin, across, down, columns, rows, winding } = desc.grid;
    let sources = u8::from(desc.mesh.id != 0) + u8::from(columns != 0 || rows != 0);
    ensure!(sources == 1, "a cloth takes one of mesh and grid, but {sources} are given");
    if desc.mesh.id != 0 {
        let mesh = desc.mesh.get()?;
        return Cloth::within(room, &mesh, mesh.winding(), options);
    }
    let (count, winding) = (u64::from(columns) * u64::from(rows), read_winding(winding)?);
    room.admit_particles(count)?;
    room.admit(estimate_bytes(count as usize, 2 * count as usize))?;
    let mesh = grid(origin.into(), across.into(), down.into(), columns, rows)?;
    let cloth = Cloth::within(room, &mesh, winding, options)?;
    let is_whole = cloth.particle_count() == cloth.vertex_count();
    ensure!(
        is_whole,
        "the grid's vertices coincide: across or down is too short, or they are parallel"
    );
    Ok(cloth)
}
