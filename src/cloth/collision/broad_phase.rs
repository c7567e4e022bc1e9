//! The boxes that colliders sweep through, eight to a test.

use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Vectors, Wide, bits, lanes_of, least_of};
use crate::memory::heap_bytes;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// Eight colliders and their boxes. A spare lane has an empty box.
#[derive(Clone, Copy)]
pub(super) struct Group {
    low: Vectors,
    high: Vectors,
    pub(super) colliders: [u32; LANES],
    pub(super) used: u32,
}

impl Group {
    /// How far each box is from `region`, squared.
    #[inline(always)]
    pub(super) fn squared_gaps<S: Simd>(&self, simd: S, region: &Aabb) -> f32x8<S> {
        let below = self.low.load(simd) - Wide::splat(simd, region.max);
        let above = Wide::splat(simd, region.min) - self.high.load(simd);
        let gap = below.most(above).most(Wide::splat(simd, Vec3::ZERO));
        gap.dot(gap)
    }
}

#[derive(Clone, Default)]
pub(super) struct BroadPhase {
    pub(super) groups: Vec<Group>,
}

impl BroadPhase {
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = (u32, Aabb)>) {
        let [low, high] = [1e18, -1e18].map(|far| Vectors([[far; LANES]; 3]));
        self.groups.clear();
        for (index, (collider, bounds)) in boxes.enumerate() {
            let lane = index % LANES;
            if lane == 0 {
                self.groups.push(Group { low, high, colliders: [0; LANES], used: 0 });
            }
            let group = &mut self.groups[index / LANES];
            group.low.set(lane, bounds.min);
            group.high.set(lane, bounds.max);
            (group.colliders[lane], group.used) = (collider, group.used | 1 << lane);
        }
    }

    /// Whether `accepts` holds for a collider within `reach` of `path`. `clearance` falls to the
    /// distance of the others.
    pub(super) fn any_near(
        &self,
        path: &Aabb,
        reach: f32,
        clearance: &mut f32,
        mut accepts: impl FnMut(u32) -> bool,
    ) -> bool {
        self.groups.iter().any(|group| {
            let (near, others) = with_lanes!(simd => {
                let gaps = group.squared_gaps(simd, path);
                let near = bits(gaps.simd_le(reach * reach)) & group.used;
                (near, least_of(gaps, !near & group.used))
            });
            *clearance = clearance.min(others.sqrt());
            lanes_of(near).any(|lane| accepts(group.colliders[lane]))
        })
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.groups)
    }
}
