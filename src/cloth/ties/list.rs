//! All of a cloth's ties.

use super::attachments::Attachments;
use super::group::Layer;
use super::wearer::Wearer;
use crate::cloth::collision::{Collider, Collision};
use crate::geometry::Transform;
use crate::memory::heap_bytes;
use glam::Mat4;

/// A joint of a bone chain.
#[derive(Clone, Copy)]
pub(crate) struct ChainLink {
    pub(crate) particle: u32,
    pub(crate) is_tip: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Ties {
    /// A garment may be dressed and have no wearer to collide with.
    pub(crate) is_dressed: bool,
    pub(crate) wearer: Option<Wearer>,
    pub(crate) layer: Layer,
    pub(crate) attachments: Attachments,
    /// Chain after chain, from root to tip.
    pub(crate) chains: Vec<ChainLink>,
    /// The host's latest pose, if there is a wearer or the cloth was ever culled.
    pub(crate) pose: Vec<Mat4>,
    /// Whether that pose has yet to reach the skin, and the wearer.
    pub(crate) is_pose_due: [bool; 2],
    colliders: Vec<Collider>,
}

impl Ties {
    /// Gives collision the wearer and the layers beneath, in their places, or takes them away.
    pub(crate) fn lend_colliders(
        &mut self,
        are_wanted: bool,
        transform: &Transform,
        collision: &mut Collision,
    ) {
        let had_any = !self.colliders.is_empty();
        self.colliders.clear();
        if are_wanted {
            if let Some(wearer) = &self.wearer {
                wearer.place(transform, &self.pose, std::mem::take(&mut self.is_pose_due[1]));
                self.colliders.extend_from_slice(&wearer.colliders);
            }
            self.colliders.extend(self.layer.beneath());
        }
        if had_any || !self.colliders.is_empty() {
            collision.set_own_colliders(&self.colliders);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.wearer.as_ref().map_or(0, Wearer::bytes)
            + self.layer.bytes()
            + self.attachments.bytes()
            + heap_bytes(&self.chains)
            + heap_bytes(&self.pose)
            + heap_bytes(&self.colliders)
    }
}
