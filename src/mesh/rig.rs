//! A skeleton's hierarchy, and which parts of a compound ride one of its joints.

use crate::Result;
use crate::error::ensure;
use crate::memory::{try_collect, try_filled};

/// Stands for no joint.
pub(crate) const NO_JOINT: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Rig {
    parents: Vec<u32>,
    /// How many ancestors each joint has.
    depths: Vec<u32>,
    /// All the joints, each after its parent.
    pub(crate) order: Vec<u32>,
    /// For each part.
    pub(crate) is_attachment: Vec<bool>,
}

impl Rig {
    /// Refuses a parent that is out of range, and a cycle.
    pub(crate) fn new(parents: Vec<u32>, is_attachment: Vec<bool>) -> Result<Self> {
        let count = parents.len();
        for (joint, &parent) in parents.iter().enumerate() {
            let fits = parent == NO_JOINT || (parent as usize) < count;
            ensure!(fits, "joint {joint}'s parent is {parent}, out of range for {count} joints");
        }
        let (mut depths, mut path) = (try_filled(NO_JOINT, count)?, Vec::new());
        for start in 0..count as u32 {
            let mut joint = start;
            while depths.get(joint as usize) == Some(&NO_JOINT) {
                let is_new = path.len() < count;
                ensure!(is_new, "joint {joint} is its own ancestor: the joints form a cycle");
                path.push(joint);
                joint = parents[joint as usize];
            }
            let first = depths.get(joint as usize).map_or(0, |depth| depth + 1);
            path.drain(..).rev().zip(first..).for_each(|(at, depth)| depths[at as usize] = depth);
        }
        let mut order = try_collect(count, 0..count as u32)?;
        order.sort_by_cached_key(|&joint| depths[joint as usize]);
        Ok(Self { parents, depths, order, is_attachment })
    }

    pub(crate) fn joint_count(&self) -> usize {
        self.parents.len()
    }

    pub(crate) fn parent(&self, joint: u32) -> Option<u32> {
        Some(self.parents[joint as usize]).filter(|&parent| parent != NO_JOINT)
    }

    pub(crate) fn depth(&self, joint: u32) -> u32 {
        self.depths[joint as usize]
    }

    /// A joint, and then its ancestors.
    pub(crate) fn lineage(&self, joint: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(joint), |&joint| self.parent(joint))
    }
}
