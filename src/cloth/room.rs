//! How far a cloth may grow.

use super::surface::with_spare;
use crate::Result;
use crate::limits::{MAX_ELEMENTS, check_limit};

/// About what a cloth holds however small it is.
const CLOTH_BYTES: u64 = 4096;
/// About what a particle with one vertex holds.
pub(super) const PARTICLE_BYTES: u64 = 256;
/// The same for a triangle, with its constraints.
const TRIANGLE_BYTES: u64 = 200;
/// What a skin adds to a particle.
pub(super) const SKIN_BYTES: u64 = 160;
/// The same for a stitch, with its spring.
pub(super) const STITCH_BYTES: u64 = 80;

/// The limits that one call keeps to, and what is held against them already.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    pub(crate) max_particles: u32,
    pub(crate) max_bytes: u64,
    pub(crate) held_bytes: u64,
}

impl Room {
    pub(super) const UNLIMITED: Self =
        Self { max_particles: MAX_ELEMENTS, max_bytes: u64::MAX, held_bytes: 0 };

    pub(crate) fn admit_particles(&self, count: u64) -> Result<()> {
        check_limit(count, "particles", self.max_particles, "max_particles")
    }

    /// Refuses about `bytes` more that there is no room for.
    pub(crate) fn admit(&self, bytes: u64) -> Result<()> {
        if bytes == 0 {
            return Ok(());
        }
        check_limit(self.held_bytes.saturating_add(bytes), "bytes", self.max_bytes, "max_bytes")
    }
}

/// About the bytes that a cloth of this size holds, without a skin or collision.
pub(crate) fn estimate_bytes(vertices: usize, triangles: usize) -> u64 {
    CLOTH_BYTES + PARTICLE_BYTES * with_spare(vertices) as u64 + TRIANGLE_BYTES * triangles as u64
}

/// Makes room for `count` elements in all.
pub(super) fn reserve_up_to<T>(vector: &mut Vec<T>, count: usize) {
    vector.reserve_exact(count.saturating_sub(vector.len()));
}
