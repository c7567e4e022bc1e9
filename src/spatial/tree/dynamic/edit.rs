//! Adds and removes items one at a time.
//!
//! An item goes down to the node that it enlarges least, and a full node splits in two, as in
//! Guttman's R-tree (1984). Every node but a root keeps at least two children.

use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{growth_to_hold, heap_bytes, try_collect, try_hold};
use crate::spatial::tree::{Child, Node, Tree, WIDTH, half_area};
use std::ops::Range;

/// Walks have room for a hundred levels, and a built tree has at most sixty.
pub(super) const MAX_HEIGHT: usize = 80;

/// A debug build validates a tree up to this size after every edit, and larger ones when rebuilt.
const VALIDATED_NODES: usize = 32;

/// The roots, by their nodes' numbers.
pub(super) const STILL: usize = 0;
pub(super) const MOVING: usize = 1;

/// A lane of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(pub(super) u32);

impl Place {
    const NONE: Self = Self(u32::MAX);

    pub(super) fn new(node: usize, lane: usize) -> Self {
        Self((node * WIDTH + lane) as u32)
    }

    pub(super) fn node(self) -> usize {
        self.0 as usize / WIDTH
    }

    fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// What a lane holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Branch {
    pub(super) child: Child,
    pub(super) bounds: Aabb,
    pub(super) layers: u32,
}

impl Branch {
    const NONE: Self = Self { child: Child::NONE, bounds: Aabb::EMPTY, layers: 0 };
}

/// Each leaf is one item, by the number that its owner gave it.
pub(crate) struct DynamicTree {
    pub(super) tree: Tree,
    /// For each node, the lane that holds it.
    pub(super) parents: Vec<Place>,
    /// For each item, the lane that holds it.
    pub(super) places: Vec<Place>,
    pub(super) unused_nodes: Vec<u32>,
    /// For each item under the moving root, how often it has stretched its node.
    pub(super) stretches: Vec<Option<u8>>,
    pub(super) moving_count: usize,
    /// Since the moving items were grouped.
    pub(super) moves: usize,
    /// Room for grouping them.
    pub(super) loose: Vec<Branch>,
    pub(super) order: Vec<u64>,
    /// At least the number of levels under each root.
    pub(super) heights: [usize; 2],
}

impl DynamicTree {
    pub(crate) fn new() -> Self {
        Self {
            tree: Tree { nodes: vec![Node::EMPTY; 2] },
            parents: vec![Place::NONE; 2],
            places: Vec::new(),
            unused_nodes: Vec::new(),
            stretches: Vec::new(),
            moving_count: 0,
            moves: 0,
            loose: Vec::new(),
            order: Vec::new(),
            heights: [1; 2],
        }
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The nodes from which walks start.
    #[inline]
    pub(crate) fn roots(&self) -> Range<usize> {
        STILL..MOVING + usize::from(self.moving_count > 0)
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.tree.nodes[STILL].bounds().union(self.tree.nodes[MOVING].bounds())
    }

    pub(crate) fn bytes(&self) -> usize {
        let links = heap_bytes(&self.parents) + heap_bytes(&self.places);
        self.tree.bytes()
            + links
            + heap_bytes(&self.unused_nodes)
            + heap_bytes(&self.stretches)
            + heap_bytes(&self.loose)
            + heap_bytes(&self.order)
    }

    /// The bytes that [`Self::reserve`] adds.
    pub(crate) fn growth_for(&self, count: usize) -> usize {
        growth_to_hold(&self.tree.nodes, count + 2)
            + growth_to_hold(&self.parents, count + 2)
            + growth_to_hold(&self.unused_nodes, count + 2)
            + growth_to_hold(&self.places, count)
            + growth_to_hold(&self.stretches, count)
            + growth_to_hold(&self.loose, count)
            + growth_to_hold(&self.order, count)
    }

    /// Makes room for the items below `count`, so that no edit of them allocates.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<()> {
        try_hold(&mut self.tree.nodes, count + 2)?;
        try_hold(&mut self.parents, count + 2)?;
        try_hold(&mut self.unused_nodes, count + 2)?;
        try_hold(&mut self.places, count)?;
        try_hold(&mut self.stretches, count)?;
        try_hold(&mut self.loose, count)?;
        try_hold(&mut self.order, count)?;
        self.places.resize(count.max(self.places.len()), Place::NONE);
        self.stretches.resize(self.places.len(), None);
        Ok(())
    }

    /// Builds the tree anew, for the quickest walks. A failure changes nothing.
    pub(crate) fn rebuild(&mut self) -> Result<()> {
        let places = self.places.iter().filter(|&&place| place != Place::NONE);
        let items = try_collect(self.places.len(), places.map(|&place| self.branch_at(place)))?;
        let (tree, order) = Tree::build_for(true, items.len(), 1, |item| items[item].bounds)?;
        let mut built = Self::new();
        built.reserve(self.places.len())?;
        built.copy_under(STILL, (&tree, 0), &|at| items[order[at] as usize]);
        built.heights[STILL] = built.height_of(STILL);
        built.validate();
        *self = built;
        Ok(())
    }

    /// Fills a node as one of a built tree is filled.
    fn copy_under(
        &mut self,
        node: usize,
        (tree, from): (&Tree, usize),
        item: &dyn Fn(usize) -> Branch,
    ) {
        for lane in tree.nodes[from].lanes() {
            let branch = match tree.nodes[from].children[lane] {
                child if child.is_leaf() => item(child.index()),
                child => {
                    let below = self.empty_node();
                    self.copy_under(below, (tree, child.index()), item);
                    self.summary(below)
                }
            };
            self.put(Place::new(node, lane), branch);
        }
    }

    pub(crate) fn insert(&mut self, item: usize, bounds: Aabb, layers: u32) -> Result<()> {
        if self.heights[STILL] >= MAX_HEIGHT {
            self.rebuild()?;
        }
        self.sink(STILL, Branch { child: Child::leaf(item, 1), bounds, layers });
        self.validate_if_small();
        Ok(())
    }

    pub(crate) fn remove(&mut self, item: usize) {
        self.remove_from_its_node(item);
        self.moving_count -= usize::from(self.stretches[item].take().is_some());
        self.validate_if_small();
    }

    pub(super) fn remove_from_its_node(&mut self, item: usize) {
        let place = std::mem::replace(&mut self.places[item], Place::NONE);
        self.put(place, Branch::NONE);
        let mut node = place.node();
        let mut lanes = self.tree.nodes[node].lanes();
        if let (Some(lane), None) = (lanes.next(), lanes.next()) {
            let last = self.branch_at(Place::new(node, lane));
            if node > MOVING {
                self.unused_nodes.push(node as u32);
                self.put(self.parents[node], last);
                node = self.parents[node].node();
            } else if !last.child.is_leaf() {
                self.unused_nodes.push(last.child.index() as u32);
                self.fill(node, &self.branches_of(last.child.index()));
            }
        }
        self.refit_above(node);
    }

    pub(super) fn validate_if_small(&self) {
        if self.tree.nodes.len() <= VALIDATED_NODES {
            self.validate();
        }
    }

    /// In a debug build, checks the tree, and that links and layers lead from each item to its root.
    fn validate(&self) {
        if !cfg!(debug_assertions) {
            return;
        }
        let items = self.places.iter().enumerate().filter(|(_, place)| **place != Place::NONE);
        let counts = [STILL, MOVING].map(|root| self.tree.validate_under(root, 1));
        assert_eq!(counts, [items.clone().count() - self.moving_count, self.moving_count]);
        let is_low = [STILL, MOVING].iter().all(|&root| self.height_of(root) <= self.heights[root]);
        assert!(is_low, "the tree is higher than it says");
        for (item, &(mut place)) in items {
            let Branch { child, layers, .. } = self.branch_at(place);
            assert_eq!(child, Child::leaf(item, 1), "an item is not in its place");
            while place.node() > MOVING {
                let above = self.branch_at(self.parents[place.node()]);
                assert_eq!(above.child, Child::node(place.node()), "a node is not in its place");
                assert_eq!(above.layers & layers, layers, "a node hides an item's layers");
                place = self.parents[place.node()];
            }
            assert_eq!(place.node() == MOVING, self.stretches[item].is_some());
        }
    }

    #[inline]
    pub(super) fn branch_at(&self, place: Place) -> Branch {
        let (node, lane) = (&self.tree.nodes[place.node()], place.lane());
        Branch {
            child: node.children[lane],
            bounds: node.bounds_of(lane),
            layers: node.layers[lane],
        }
    }

    fn branches_of(&self, node: usize) -> [Branch; WIDTH] {
        std::array::from_fn(|lane| self.branch_at(Place::new(node, lane)))
    }

    /// A node as its parent holds it.
    pub(super) fn summary(&self, index: usize) -> Branch {
        let node = &self.tree.nodes[index];
        let layers = node.layers.iter().fold(0, |all, layers| all | layers);
        Branch { child: Child::node(index), bounds: node.bounds(), layers }
    }

    #[inline]
    pub(super) fn put(&mut self, place: Place, Branch { child, bounds, layers }: Branch) {
        let (node, lane) = (&mut self.tree.nodes[place.node()], place.lane());
        (node.children[lane], node.layers[lane]) = (child, layers);
        node.set_bounds(lane, bounds);
        if child != Child::NONE {
            (if child.is_leaf() { &mut self.places } else { &mut self.parents })[child.index()] =
                place;
        }
    }

    fn fill(&mut self, node: usize, branches: &[Branch]) {
        for lane in 0..WIDTH {
            self.put(Place::new(node, lane), branches.get(lane).copied().unwrap_or(Branch::NONE));
        }
    }

    pub(super) fn empty_node(&mut self) -> usize {
        let Some(node) = self.unused_nodes.pop() else {
            self.tree.nodes.push(Node::EMPTY);
            self.parents.push(Place::NONE);
            return self.parents.len() - 1;
        };
        self.tree.nodes[node as usize] = Node::EMPTY;
        node as usize
    }

    fn new_node(&mut self, branches: &[Branch]) -> Branch {
        let node = self.empty_node();
        self.fill(node, branches);
        self.summary(node)
    }

    pub(super) fn refit_above(&mut self, mut node: usize) {
        while node > MOVING {
            let (place, summary) = (self.parents[node], self.summary(node));
            if self.branch_at(place) == summary {
                return;
            }
            self.put(place, summary);
            node = place.node();
        }
    }

    /// Goes down until the item's best neighbour is another item, or is smaller than it.
    pub(super) fn sink(&mut self, mut node: usize, item: Branch) {
        let cost = |branch: &Branch| {
            let joined = half_area(&branch.bounds.union(item.bounds));
            // The small share that is left prefers the tighter of two boxes that need not grow.
            joined - if branch.child.is_leaf() { 0.0 } else { 0.99 * half_area(&branch.bounds) }
        };
        loop {
            let branches = self.branches_of(node).into_iter().filter(|it| it.child != Child::NONE);
            match branches.map(|it| (cost(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, Branch { child, bounds, .. }))
                    if !child.is_leaf() && half_area(&item.bounds) <= half_area(&bounds) =>
                {
                    node = child.index();
                }
                _ => return self.attach(node, item),
            }
        }
    }

    fn attach(&mut self, mut node: usize, mut branch: Branch) {
        loop {
            let children = self.tree.nodes[node].children;
            if let Some(lane) = children.iter().position(|&child| child == Child::NONE) {
                self.put(Place::new(node, lane), branch);
                return self.refit_above(node);
            }
            let mut branches = [branch; WIDTH + 1];
            branches[..WIDTH].copy_from_slice(&self.branches_of(node));
            let (kept, moved) = divide(&mut branches);
            branch = self.new_node(moved);
            if node <= MOVING {
                let other = self.new_node(kept);
                self.fill(node, &[other, branch]);
                self.heights[node] = self.height_of(node);
                return;
            }
            self.fill(node, kept);
            self.put(self.parents[node], self.summary(node));
            node = self.parents[node].node();
        }
    }

    fn height_of(&self, node: usize) -> usize {
        let inner = self.tree.nodes[node].children.into_iter().filter(|child| !child.is_leaf());
        1 + inner.map(|child| self.height_of(child.index())).max().unwrap_or(0)
    }
}

/// The two groups, of at least three, that rays meet least often.
fn divide(branches: &mut [Branch; WIDTH + 1]) -> (&[Branch], &[Branch]) {
    let area = |group: &[Branch]| {
        half_area(&group.iter().fold(Aabb::EMPTY, |bounds, branch| bounds.union(branch.bounds)))
    };
    let (mut sorted, mut least, mut kept) = (*branches, f64::INFINITY, WIDTH / 2);
    for axis in 0..3 {
        let key = |branch: &Branch| branch.bounds.center()[axis] + 0.0;
        sorted.sort_unstable_by(|a, b| key(a).total_cmp(&key(b)).then(a.child.0.cmp(&b.child.0)));
        for count in [4, 5, 3, 6] {
            let cost = area(&sorted[..count]) + area(&sorted[count..]);
            if cost < least {
                (*branches, least, kept) = (sorted, cost, count);
            }
        }
    }
    branches.split_at(kept)
}
