//! Reports what Kerf takes a mesh's shells for.

use super::KerfMesh;
use crate::error::ensure;
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::{Handle, OutStruct, guard, read_value, versioned};
use crate::ffi::{KerfBuffer, KerfStatus};
use crate::memory::try_collect;
use crate::mesh::Role;

/// The part that a triangle plays in what its mesh encloses.
pub type KerfRole = u32;
/// It bounds a solid, which cuts cap.
pub const KERF_ROLE_SOLID: KerfRole = 0;
/// It bounds a solid, but faces into it.
pub const KERF_ROLE_TURNED: KerfRole = 1;
/// It bounds nothing: a leaf, a banner or a cape.
pub const KERF_ROLE_SHEET: KerfRole = 2;
/// It lies on another triangle, which counts for both.
pub const KERF_ROLE_DOUBLED: KerfRole = 3;

/// What Kerf takes a mesh's shells for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfSolidityInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Shells that bound a solid, or a cavity in one.
    pub solid_shell_count: u32,
    /// Shells that bound nothing.
    pub sheet_shell_count: u32,
    /// Triangles that bound a solid, the turned ones included.
    pub solid_triangle_count: u32,
    /// Those of them that face into it.
    pub turned_triangle_count: u32,
    /// Triangles of sheets.
    pub sheet_triangle_count: u32,
    /// Triangles that lie on others, and do not count.
    pub doubled_triangle_count: u32,
    /// Triangles that Kerf made to close holes and cracks. They are not among the mesh's.
    pub lid_triangle_count: u32,
    /// How thick a sheet counts as.
    pub sheet_thickness: f32,
}
versioned!(KerfSolidityInfo, sheet_thickness);

/// Reports which shells are solids and which are sheets. That is decided once for a mesh, by the
/// first call that needs it, and pieces inherit it. Call this on a worker after loading to spare
/// the first cut that work; no result changes by it. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_get_solidity(
    mesh: KerfMesh,
    info: *mut KerfSolidityInfo,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.get()?;
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        let solidity = mesh.solidity()?;
        out.write(KerfSolidityInfo {
            struct_size: 0,
            solid_shell_count: solidity.solid_shells,
            sheet_shell_count: solidity.sheet_shells,
            solid_triangle_count: solidity.solid_triangles,
            turned_triangle_count: solidity.turned_triangles,
            sheet_triangle_count: solidity.sheet_triangles,
            doubled_triangle_count: solidity.doubled_triangles,
            lid_triangle_count: solidity.lid_triangles,
            sheet_thickness: mesh.sheet_thickness(),
        })
    })
}

/// Copies each triangle's `KerfRole`. `roles` needs room for a third of `index_count` elements of
/// one integer component. It decides what is solid unless that is done, and allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mesh_read_roles(
    mesh: KerfMesh,
    roles: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let mesh = mesh.get()?;
        let count = mesh.triangles.len();
        // SAFETY: the export's contract.
        let target = unsafe { Target::new(&read_value(roles, "roles")?, count, "roles")? };
        let components = target.components();
        ensure!(components == 1, "roles have {components} components; they take 1");
        target.check_whole(KERF_ROLE_DOUBLED, "roles")?;
        let codes = mesh.roles()?.into_iter().map(|role| match role {
            Role::Solid | Role::Lid => KERF_ROLE_SOLID,
            Role::Turned => KERF_ROLE_TURNED,
            Role::Sheet => KERF_ROLE_SHEET,
            Role::Doubled => KERF_ROLE_DOUBLED,
        });
        target.write_whole(&try_collect(count, codes)?, 1);
        Ok(())
    })
}
