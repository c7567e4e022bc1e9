//! Keeps a tree quick while its items move.
//!
//! A tree that is only edited decays. So the items that have moved lie under a root of their own,
//! and are grouped anew after as many moves as there are of them.

use super::edit::{Branch, DynamicTree, MAX_HEIGHT, MOVING, Place, STILL};
use crate::geometry::Aabb;
use crate::spatial::tree::morton::Curve;
use crate::spatial::tree::{Child, Node, WIDTH};
use std::ops::Range;

/// A moving item that has stretched its node so often looks for another.
const MAX_STRETCHES: u8 = 4;
/// A few items are not grouped anew on every move.
const LEAST_MOVES: usize = 32;

impl DynamicTree {
    /// Gives an item new bounds and layers.
    pub(crate) fn update(&mut self, item: usize, bounds: Aabb, layers: u32) {
        let (place, branch) =
            (self.places[item], Branch { child: Child::leaf(item, 1), bounds, layers });
        let home = match place.node() {
            root @ (STILL | MOVING) => self.tree.nodes[root].bounds(),
            node => self.branch_at(self.parents[node]).bounds,
        };
        let stays = home.encloses(bounds)
            || self.stretches[item].as_mut().is_some_and(|count| {
                *count += 1;
                *count < MAX_STRETCHES && home.overlaps(&bounds)
            });
        if stays {
            self.put(place, branch);
            self.refit_above(place.node());
        } else {
            self.remove(item);
            self.sink(MOVING, branch);
            (self.stretches[item], self.moving_count) = (Some(0), self.moving_count + 1);
        }
        self.moves += usize::from(self.stretches[item].is_some());
        if self.moves >= self.moving_count.max(LEAST_MOVES) || self.heights[MOVING] >= MAX_HEIGHT {
            self.regroup();
        }
        self.validate_if_small();
    }

    /// As [`Self::update`] for each of up to `count` items, and quicker if they are many.
    pub(crate) fn update_all(
        &mut self,
        count: usize,
        items: impl Iterator<Item = (usize, Aabb, u32)>,
    ) {
        // Grouping an item costs about a quarter of an update.
        if count < (self.moving_count / 4).max(LEAST_MOVES) {
            return items.for_each(|(item, bounds, layers)| self.update(item, bounds, layers));
        }
        self.loosen(MOVING);
        for (item, bounds, layers) in items {
            let branch = Branch { child: Child::leaf(item, 1), bounds, layers };
            if self.stretches[item].is_some() {
                self.loose[self.places[item].0 as usize] = branch;
            } else if self.branch_at(self.places[item]) != branch {
                self.remove_from_its_node(item);
                self.add_loose(branch);
                self.moving_count += 1;
            }
        }
        self.group_loose();
        self.validate_if_small();
    }

    fn regroup(&mut self) {
        self.loosen(MOVING);
        self.group_loose();
    }

    /// Frees the nodes under one, and lists their items. The recursion is as deep as the tree.
    fn loosen(&mut self, node: usize) {
        for lane in self.tree.nodes[node].lanes() {
            let branch = self.branch_at(Place::new(node, lane));
            if branch.child.is_leaf() {
                self.add_loose(branch);
            } else {
                self.loosen(branch.child.index());
                self.unused_nodes.push(branch.child.index() as u32);
            }
        }
    }

    /// While an item is loose, its place is the one in that list.
    fn add_loose(&mut self, item: Branch) {
        self.places[item.child.index()] = Place(self.loose.len() as u32);
        self.stretches[item.child.index()] = Some(0);
        self.loose.push(item);
    }

    fn group_loose(&mut self) {
        let (mut loose, mut order) =
            (std::mem::take(&mut self.loose), std::mem::take(&mut self.order));
        order.resize(loose.len(), 0);
        let curve = &mut Curve::new(&mut order, |at| loose[at].bounds);
        self.tree.nodes[MOVING] = Node::EMPTY;
        self.heights[MOVING] = self.group_under(MOVING, 0, (curve, &loose), 0..loose.len());
        loose.clear();
        (self.loose, self.order, self.moves) = (loose, order, 0);
    }

    /// Fills an empty node, and gives the number of levels from there down.
    fn group_under(
        &mut self,
        node: usize,
        depth: usize,
        (curve, items): (&mut Curve<impl Fn(usize) -> Aabb>, &[Branch]),
        run: Range<usize>,
    ) -> usize {
        let mut below = 0;
        if run.len() <= WIDTH {
            for (lane, at) in run.enumerate() {
                self.put(Place::new(node, lane), items[curve.number(at)]);
            }
            return 1;
        }
        for (lane, run) in curve.children(run, depth).enumerate() {
            let branch = if run.len() == 1 {
                items[curve.number(run.start)]
            } else {
                let child = self.empty_node();
                below = below.max(self.group_under(child, depth + 1, (curve, items), run));
                self.summary(child)
            };
            self.put(Place::new(node, lane), branch);
        }
        1 + below
    }
}
