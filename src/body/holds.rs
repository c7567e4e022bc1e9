//! How much of a compound each joint moves.

use crate::Result;
use crate::error::ensure;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_filled};
use crate::mesh::{Attribute, Mesh, Rig, influences};

/// A joint shapes the vertices in which it has at least this weight. Colliders go by those.
pub(super) const FIRM_WEIGHT: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hold {
    pub(super) joint: u32,
    /// The sum of its weights over the vertices.
    pub(super) weight: f32,
    /// The same without the attachments.
    pub(super) skin: f32,
    /// Around the vertices that it shapes, as they are bound.
    pub(super) region: Aabb,
}

/// Those of the joints that have a weight, ascending.
#[derive(Debug, Default)]
pub(super) struct Holds(pub(super) Vec<Hold>);

impl Holds {
    /// The vertices' parts are in range. A joint that is not is refused.
    pub(super) fn of(mesh: &Mesh, rig: &Rig) -> Result<Self> {
        let (Some(joints), Some(part)) =
            (mesh.layout.find(Attribute::Joints), mesh.layout.find(Attribute::PART))
        else {
            return Ok(Self::default());
        };
        let count = rig.joint_count();
        let mut all =
            try_filled(Hold { joint: 0, weight: 0.0, skin: 0.0, region: Aabb::EMPTY }, count)?;
        for (row, &position) in mesh.rows.chunks_exact(mesh.layout.width()).zip(&mesh.positions) {
            let is_skin = !rig.is_attachment[row[part.offset] as usize];
            for (joint, weight) in influences(joints, row) {
                ensure!(
                    (joint as usize) < count,
                    "a vertex has joint {joint}, out of range for {count} joints"
                );
                let hold = &mut all[joint as usize];
                (hold.joint, hold.weight) = (joint, hold.weight + weight);
                hold.skin += if is_skin { weight } else { 0.0 };
                if weight >= FIRM_WEIGHT {
                    hold.region = hold.region.including(position);
                }
            }
        }
        let used = all.iter().copied().filter(|hold| hold.weight > 0.0);
        try_collect(used.clone().count(), used).map(Self)
    }

    pub(super) fn on(&self, joint: u32) -> Option<&Hold> {
        self.0.binary_search_by_key(&joint, |hold| hold.joint).ok().map(|at| &self.0[at])
    }

    /// The same if it shapes any vertex.
    pub(super) fn firm_on(&self, joint: u32) -> Option<&Hold> {
        self.on(joint).filter(|hold| !hold.region.is_empty())
    }

    /// The highest of the `owned` joints that moves anything, or else the heaviest of all.
    pub(super) fn root(&self, rig: &Rig, owned: &[u32]) -> Option<u32> {
        let rank = |hold: &&Hold| match owned.binary_search(&hold.joint) {
            Ok(_) => (hold.skin == 0.0, rig.depth(hold.joint), !hold.weight.to_bits()),
            Err(_) => (true, u32::MAX, !hold.weight.to_bits()),
        };
        self.0.iter().min_by_key(rank).map(|hold| hold.joint)
    }
}
