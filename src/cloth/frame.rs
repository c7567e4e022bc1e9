//! What one step shows to collision.

use super::surface::Surface;
use crate::geometry::Transform;

/// One step. Lengths are in the mesh's unit.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) surface: &'a Surface,
    /// Seconds in a substep.
    pub(crate) substep: f32,
    /// At least one.
    pub(crate) substeps: u32,
    /// Takes the cloth's space to the world at the end of the step. It is rigid.
    pub(crate) to: Transform,

    pub(crate) units_per_meter: f32,
    pub(crate) thickness: f32,
    pub(crate) static_friction: f32,
    pub(crate) kinetic_friction: f32,
    pub(crate) self_collision: bool,
}
