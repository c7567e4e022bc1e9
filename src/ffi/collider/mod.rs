//! Colliders, which cloth stays outside of: their handle, and their use by a cloth.

mod create;

mod motion;

pub use create::*;
pub use motion::*;

use super::runtime::{Array, Handle, Kind, OutStruct, guard, handle, versioned};
use super::{KerfCloth, KerfStatus};
use crate::Result;
use crate::cloth::{Cloth, Collider};
use crate::limits::check_limit;
use crate::memory::try_collect;

/// Each particle that looks around checks the bounds of them all.
const MAX_COLLIDERS: u32 = 4096;

/// A shape with a place in the world, which any number of cloths can stay outside of. Each step
/// of a cloth sweeps it from where that cloth last saw it to where it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCollider {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfCollider, Collider, Kind::COLLIDER);

/// How far a cloth lies inside its colliders and itself. Depths are in the mesh's unit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfClothOverlap {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Free particles that are inside a collider.
    pub inside_particle_count: u32,
    /// The depth of the deepest of them.
    pub particle_depth: f32,
    /// The depth of the deepest point of an edge between free particles.
    pub edge_depth: f32,
    /// Pairs of triangles that cross, other than at stitches or in the rest shape.
    pub crossing_count: u32,
}
versioned!(KerfClothOverlap, crossing_count);

/// Destroys a collider's handle. Cloths that list it keep colliding with it, where it last stood,
/// until they are given another list.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_collider_destroy(collider: KerfCollider) -> KerfStatus {
    guard(|| collider.destroy())
}

/// Keeps the cloth outside these colliders and no others, from its next step on. It takes at most
/// 4096, and keeps them alive. Giving the same ones again changes nothing. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_colliders(
    cloth: KerfCloth,
    colliders: *const KerfCollider,
    count: u32,
) -> KerfStatus {
    guard(|| {
        check_limit(count.into(), "colliders", MAX_COLLIDERS, "for one cloth")?;
        // SAFETY: the export's contract.
        let handles = unsafe { Array::new(colliders, count, 0, "colliders")? };
        let look_up = |(index, handle): (usize, KerfCollider)| match handle.borrow() {
            Ok(collider) => Ok(collider.clone()),
            Err(error) => Err(error.within(format_args!("colliders[{index}]"))),
        };
        let colliders =
            handles.iter().enumerate().map(look_up).collect::<Result<Vec<Collider>>>()?;
        cloth.edit(|cloth| {
            cloth.set_colliders(&colliders);
            Ok(())
        })
    })
}

/// Pins particles to a collider's transform, as both stand now: the `count` that are listed or, with
/// null `particles`, those inside the collider. The cloth need not collide with it, and keeps it
/// alive. Pinning or unpinning a particle ends that. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_attach(
    cloth: KerfCloth,
    collider: KerfCollider,
    particles: *const u32,
    count: u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let listed = unsafe { Array::new(particles, count, 0, "particles")? };
        let (collider, listed) = (collider.get()?, try_collect(count as usize, listed.iter())?);
        cloth.edit(|it| it.attach(&collider, (!particles.is_null()).then_some(&listed)).map(drop))
    })
}

/// Measures the cloth against its colliders as its latest step saw them, and against itself. It is
/// for tools and tests: it allocates, and takes as long as many steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_get_overlap(
    cloth: KerfCloth,
    overlap: *mut KerfClothOverlap,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(overlap, "overlap")? };
        let found = cloth.read(Cloth::overlap)?;
        out.write(KerfClothOverlap {
            struct_size: 0,
            inside_particle_count: found.inside_particle_count,
            particle_depth: found.particle_depth,
            edge_depth: found.edge_depth,
            crossing_count: found.crossing_count,
        })
    })
}
