//! Ties a cloth to a moving volume, and to the other layers of its group.

use super::collision::Collider;
use super::object::{Change, Cloth};
use super::ties::Group;
use crate::Result;
use crate::limits::check_limit;

/// Each layer collides with all beneath it.
const MAX_LAYERS: u32 = 16;

impl Cloth {
    /// Pins particles to a collider's transform, as both stand now: those listed, or else those
    /// inside it. The cloth need not collide with it. Gives their number. Unpinning ends it.
    pub fn attach(&mut self, collider: &Collider, particles: Option<&[u32]>) -> Result<usize> {
        let (own, theirs) = (self.transform(), collider.transform());
        let inverse = theirs.linear().inverse();
        let shown = |cloth: &Self, at: u32| cloth.particles.shown[at as usize].position.as_dvec3();
        let local =
            |cloth: &Self, at| inverse * (own.apply(shown(cloth, at)) - theirs.translation());
        let mut chosen = particles.unwrap_or_default().to_vec();
        for at in (0..self.particle_count() as u32).filter(|_| particles.is_none()) {
            if collider.holds(local(self, at))? && self.surface.is_alive(at) {
                chosen.push(at);
            }
        }
        crate::memory::check()?;
        self.pin(&chosen)?;
        for &particle in &chosen {
            self.ties.attachments.add(particle, collider, local(self, particle));
        }
        Ok(chosen.len())
    }

    /// Makes a group of these cloths, the innermost first, in which each stays outside those before
    /// it. Step them in that order. A cloth is in one group at most, and a group of one is none.
    pub fn group(cloths: &mut [&mut Self]) -> Result<()> {
        let (count, mut group) = (cloths.len(), Group::default());
        Self::check_group_size(count)?;
        cloths.iter_mut().enumerate().for_each(|(at, it)| it.join(&mut group, at + 1 == count));
        Ok(())
    }

    pub(crate) fn check_group_size(count: usize) -> Result<()> {
        check_limit(count as u64, "cloths", MAX_LAYERS, "for one group")
    }

    pub(crate) fn join(&mut self, group: &mut Group, is_outermost: bool) {
        self.ties.layer = group.next_layer(is_outermost);
        self.changed(Change::Forces);
    }
}
