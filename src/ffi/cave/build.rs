//! Meshes one chunk of a cave.

use super::KerfCave;
use crate::error::ensure;
use crate::ffi::runtime::{Handle, OutStruct, guard, versioned};
use crate::ffi::{KerfMesh, KerfOutlines, KerfStatus};
use std::sync::Arc;

/// Parts of a cave, as bits.
pub type KerfCavePart = u32;
/// The upper face of the rock.
pub const KERF_CAVE_PART_TOP: KerfCavePart = 1;
/// The walls, facing the open space and out of the map. There are none between chunks.
pub const KERF_CAVE_PART_WALLS: KerfCavePart = 2;
/// The open space at the foot of the walls, facing up.
pub const KERF_CAVE_PART_FLOOR: KerfCavePart = 4;
/// Top, walls and bottom as one closed mesh. It has walls toward the next chunks too.
pub const KERF_CAVE_PART_SOLID: KerfCavePart = 8;
/// The outlines of the top, which need not be built. Their vertex numbers are the top's, and
/// hold for the solid too.
pub const KERF_CAVE_PART_OUTLINES: KerfCavePart = 16;

/// What a build made. Parts that were not asked for are null; the others may be empty. Meshes
/// have normals and UV set 0, and materials 0 for the top, 1 for walls and 2 for floor or bottom.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCaveParts {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Always zero.
    pub reserved: u32,
    /// For `KERF_CAVE_PART_TOP`.
    pub top: KerfMesh,
    /// For `KERF_CAVE_PART_WALLS`.
    pub walls: KerfMesh,
    /// For `KERF_CAVE_PART_FLOOR`.
    pub floor: KerfMesh,
    /// For `KERF_CAVE_PART_SOLID`.
    pub solid: KerfMesh,
    /// For `KERF_CAVE_PART_OUTLINES`.
    pub outlines: KerfOutlines,
}
versioned!(KerfCaveParts, outlines);

/// Creates the `wanted` parts of one chunk, as the map now is. Where chunks meet, their vertices
/// agree bit for bit. Builds of one cave may run on many threads at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cave_build(
    cave: KerfCave,
    chunk: u32,
    wanted: KerfCavePart,
    parts: *mut KerfCaveParts,
) -> KerfStatus {
    guard(|| {
        let (lock, context) = cave.get_with_context()?;
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(parts, "parts")? };
        ensure!(
            (1..2 * KERF_CAVE_PART_OUTLINES).contains(&wanted),
            "wanted is {wanted}; it must be one or more KERF_CAVE_PART_ bits"
        );
        let wants = |part: KerfCavePart| wanted & part != 0;
        let cave = lock.read()?;
        let chunk = cave.chunk_beside(chunk, &context.limits, context.live_bytes())?;
        let meshes = [
            wants(KERF_CAVE_PART_TOP).then(|| chunk.top()).transpose()?,
            wants(KERF_CAVE_PART_WALLS).then(|| chunk.walls()).transpose()?,
            wants(KERF_CAVE_PART_FLOOR).then(|| chunk.floor()).transpose()?,
            wants(KERF_CAVE_PART_SOLID).then(|| chunk.solid()).transpose()?,
        ];
        let loops = wants(KERF_CAVE_PART_OUTLINES).then(|| chunk.outlines()).transpose()?;
        drop(cave);

        let (mut handles, mut outlines) = ([KerfMesh::default(); 4], KerfOutlines::default());
        let adopt_all = || {
            for (handle, mesh) in handles.iter_mut().zip(meshes) {
                if let Some(mesh) = mesh {
                    *handle = KerfMesh::adopt(&context, Arc::new(mesh))?;
                }
            }
            if let Some(loops) = loops {
                outlines = KerfOutlines::adopt(&context, loops)?;
            }
            Ok(())
        };
        if let Err(error) = adopt_all() {
            handles.into_iter().for_each(|handle| drop(handle.destroy()));
            return Err(error);
        }
        let [top, walls, floor, solid] = handles;
        out.write(KerfCaveParts { struct_size: 0, reserved: 0, top, walls, floor, solid, outlines })
    })
}
