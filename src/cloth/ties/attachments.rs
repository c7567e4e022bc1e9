//! Pins that follow a collider's transform.

use crate::cloth::collision::Collider;
use crate::cloth::drive::Drive;
use crate::geometry::{MAX_COORDINATE, Transform};
use glam::{DVec3, Vec3};
use std::collections::BTreeMap;

/// For each particle, its collider and its place in that one's space.
#[derive(Clone, Default)]
pub(crate) struct Attachments(BTreeMap<u32, (Collider, DVec3)>);

impl Attachments {
    pub(crate) fn add(&mut self, particle: u32, collider: &Collider, place: DVec3) {
        self.0.insert(particle, (collider.clone(), place));
    }

    pub(crate) fn remove(&mut self, particles: &[u32]) {
        particles.iter().for_each(|particle| drop(self.0.remove(particle)));
    }

    /// Gives a particle that was split off the attachment of the one that it came from.
    pub(crate) fn inherit(&mut self, particle: u32, parent: u32) {
        self.0.remove(&particle);
        self.0.extend(self.0.get(&parent).cloned().map(|it| (particle, it)));
    }

    /// Sends each pin to where its collider now has it.
    pub(crate) fn aim(&self, Drive { space, pins, .. }: &mut Drive) {
        let (cloth, far): (&Transform, _) = (&space.to, Vec3::splat(MAX_COORDINATE));
        for (&particle, (collider, place)) in &self.0 {
            let way = collider.transform().apply(*place) - cloth.translation();
            let to = cloth.linear().transpose_mul_vec3(way).as_vec3().clamp(-far, far);
            pins.find(particle).into_iter().for_each(|pin| pin.to = to);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len() * size_of::<(u32, Collider, DVec3)>()
    }
}
