//! How far a cloth may grow within its context's limits.

use super::Cloth;
use super::surface::with_spare;
use crate::Result;
use crate::limits::{MAX_ELEMENTS, check_limit};

/// About what a particle with one vertex holds.
const PARTICLE_BYTES: u64 = 240;
/// The same for a triangle, with its constraints.
const TRIANGLE_BYTES: u64 = 200;
/// What a skin adds to a particle.
pub(super) const SKIN_BYTES: u64 = 136;
/// The same for a stitch, with its spring.
pub(super) const STITCH_BYTES: u64 = 80;

/// The limits of the cloth's context, and what all its objects hold.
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

    /// Refuses about `bytes` more that the context has no room for.
    pub(crate) fn admit(&self, bytes: u64) -> Result<()> {
        if bytes == 0 {
            return Ok(());
        }
        check_limit(self.held_bytes.saturating_add(bytes), "bytes", self.max_bytes, "max_bytes")
    }
}

impl Cloth {
    /// About the bytes that a cloth of this size holds, without a skin or collision.
    pub(crate) fn estimate_bytes(vertices: usize, triangles: usize) -> u64 {
        size_of::<Self>() as u64
            + PARTICLE_BYTES * with_spare(vertices) as u64
            + TRIANGLE_BYTES * triangles as u64
    }

    /// What a skin like this cloth's holds for so many particles.
    pub(super) fn skin_bytes(&self, particles: usize) -> u64 {
        if self.skin.is_some() { SKIN_BYTES * particles as u64 } else { 0 }
    }

    /// Refuses new particles that do not fit. Past the spare ones, the lists of them double.
    pub(super) fn admit_new_particles(&self, added: usize) -> Result<()> {
        let count = self.particles.len() + added;
        self.room.admit_particles(count as u64)?;
        if count <= self.particles.capacity() {
            return Ok(());
        }
        self.room.admit(PARTICLE_BYTES * count as u64 + self.skin_bytes(count))
    }
}

/// Makes room for `count` elements in all.
pub(super) fn reserve_up_to<T>(vector: &mut Vec<T>, count: usize) {
    vector.reserve_exact(count.saturating_sub(vector.len()));
}
