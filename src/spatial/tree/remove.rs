//! Takes items out of a tree as a search finds them, so that no later search meets them.

use super::{Tree, WIDTH};
use crate::Result;
use crate::geometry::Aabb;

impl Tree {
    /// Offers `takes` each item whose box overlaps a finite region, by its place in the tree's
    /// order, and removes those that it takes. Each leaf must be one item.
    pub(crate) fn remove_overlapping(
        &mut self,
        region: &Aabb,
        mut takes: impl FnMut(usize) -> Result<bool>,
    ) -> Result<()> {
        self.remove_under(0, region, &mut takes).map(drop)
    }

    /// Whether anything was removed. The recursion is as deep as the tree.
    fn remove_under(
        &mut self,
        node: usize,
        region: &Aabb,
        takes: &mut impl FnMut(usize) -> Result<bool>,
    ) -> Result<bool> {
        let (mut lanes, mut has_shrunk) = (0u32, false);
        for lane in 0..WIDTH {
            lanes |= u32::from(self.nodes[node].bounds_of(lane).overlaps(region)) << lane;
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let child = self.nodes[node].children[lane];
            let left = if child.is_leaf() {
                debug_assert_eq!(child.items().len(), 1);
                takes(child.index())?.then_some(Aabb::EMPTY)
            } else {
                let has_shrunk = self.remove_under(child.index(), region, takes)?;
                has_shrunk.then(|| self.nodes[child.index()].bounds())
            };
            if let Some(bounds) = left {
                self.nodes[node].set_bounds(lane, bounds);
                has_shrunk = true;
            }
        }
        Ok(has_shrunk)
    }
}
