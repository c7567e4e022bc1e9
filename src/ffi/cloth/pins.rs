//! Pins, moves, drags and paints particles.

use super::{KerfCloth, read_numbers};
use crate::Result;
use crate::cloth::Paint;
use crate::error::ensure;
use crate::ffi::runtime::convert::Source;
use crate::ffi::runtime::pointers::{choice, flag};
use crate::ffi::runtime::{Array, guard, read_value};
use crate::ffi::{KerfStatus, KerfStream};
use crate::memory::try_filled;

/// Where a particle is to go.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfClothMove {
    /// Its number.
    pub particle: u32,
    /// In the cloth's space.
    pub position: [f32; 3],
}

/// What an artist can paint on a cloth.
pub type KerfPaint = u32;
/// A factor on the density, from 1e-6 to 1e6. It starts at 1.
pub const KERF_PAINT_MASS: KerfPaint = 0;
/// A factor on the stiffness against stretch. It starts at 1.
pub const KERF_PAINT_STRETCH: KerfPaint = 1;
/// A factor on the stiffness against bending. It starts at 1.
pub const KERF_PAINT_BEND: KerfPaint = 2;
/// How far a particle may stray from its skinned position, in the mesh's unit. At zero it rides
/// the skin and anchors tethers. It starts without a limit, which is `FLT_MAX`.
pub const KERF_PAINT_MAX_DISTANCE: KerfPaint = 3;
/// How far a particle may sink behind its skinned position, against the normal, in the mesh's
/// unit. It starts without a limit, which is `FLT_MAX`.
pub const KERF_PAINT_BACKSTOP: KerfPaint = 4;
/// A spring towards the skinned position, by its frequency in hertz. It starts at 0.
pub const KERF_PAINT_SPRING: KerfPaint = 5;

/// With `pinned` 1, holds particles where they are in the cloth's space. With 0, lets them go
/// with the velocity that they had. It allocates, and the next step measures the tethers anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_set_pinned(
    cloth: KerfCloth,
    particles: *const u32,
    count: u32,
    pinned: u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let particles = unsafe { read_numbers(particles, count, "particles")? };
        cloth.edit(|cloth| cloth.set_pinned(&particles, flag(pinned, "pinned")?))
    })
}

/// Moves particles. A pinned one travels evenly during the next step and arrives at its end. A
/// free one is put there at once, at rest. Once warm it allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_move(
    cloth: KerfCloth,
    moves: *const KerfClothMove,
    count: u32,
    stride: u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let moves = unsafe { Array::new(moves, count, stride, "moves")? };
        cloth
            .edit(|cloth| cloth.move_each(moves.iter().map(|it| (it.particle, it.position.into()))))
    })
}

/// Pulls a particle towards the three floats at `target`, by a spring of this compliance in m/N.
/// Unlike a pin it gives way to tethers and colliders. Call again to move the target, and with a
/// null target to let go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_drag(
    cloth: KerfCloth,
    particle: u32,
    target: *const f32,
    compliance: f32,
) -> KerfStatus {
    guard(|| {
        cloth.edit(|cloth| match target.is_null() {
            true => cloth.release(particle),
            false => {
                // SAFETY: the export's contract.
                cloth.drag(particle, unsafe { read_value(target.cast(), "target")? }, compliance)
            }
        })
    })
}

/// Sets a property from one value, of one component, for each render vertex. A particle takes
/// the mean of its vertices' values. It costs about as much as creating the cloth.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_paint(
    cloth: KerfCloth,
    property: KerfPaint,
    values: *const KerfStream,
) -> KerfStatus {
    guard(|| {
        let all = [
            Paint::Mass,
            Paint::Stretch,
            Paint::Bend,
            Paint::MaxDistance,
            Paint::Backstop,
            Paint::Spring,
        ];
        let property = choice(property, &all, "property", "KERF_PAINT_")?;
        // SAFETY: the export's contract.
        let stream = unsafe { read_value(values, "values")? };
        cloth.edit(|cloth| {
            // SAFETY: as above.
            cloth.paint(property, &unsafe { read_paint(&stream, "values", cloth.vertex_count())? })
        })
    })
}

/// One value for each of so many vertices.
pub(super) unsafe fn read_paint(stream: &KerfStream, name: &str, count: usize) -> Result<Vec<f32>> {
    // SAFETY: the caller's contract.
    let source = unsafe { Source::new(stream, name)? };
    let (components, given) = (source.components(), source.count());
    ensure!(components == 1, "{name} have {components} components; they take 1");
    ensure!(count == given, "there are {given} {name} for {count} vertices");
    let mut values = try_filled(0.0, count)?;
    source.read_floats(count, &mut values, 1);
    Ok(values)
}
