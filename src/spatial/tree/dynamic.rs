//! A tree whose items come, move and go one at a time.
//!
//! An item goes down to the node that it enlarges least, and a full node splits in two, as in
//! Guttman's R-tree (1984). Every node but the root keeps at least two children.

use super::{Child, Node, Tree, WIDTH, half_area};
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{growth_to_hold, heap_bytes, try_collect, try_filled, try_hold};

/// Walks have room for a hundred levels, and a built tree has at most sixty.
const MAX_HEIGHT: usize = 80;

/// A debug build validates a tree up to this size after every edit, and larger ones when rebuilt.
const VALIDATED_NODES: usize = 32;

/// A lane of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place(u32);

impl Place {
    const NONE: Self = Self(u32::MAX);

    fn new(node: usize, lane: usize) -> Self {
        Self((node * WIDTH + lane) as u32)
    }

    fn node(self) -> usize {
        self.0 as usize / WIDTH
    }

    fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// What a lane holds.
#[derive(Clone, Copy, PartialEq)]
struct Branch {
    child: Child,
    bounds: Aabb,
    layers: u32,
}

impl Branch {
    const NONE: Self = Self { child: Child::NONE, bounds: Aabb::EMPTY, layers: 0 };
}

/// Each leaf is one item, by the number that its owner gave it.
pub(crate) struct DynamicTree {
    tree: Tree,
    /// For each node, the lane that holds it.
    parents: Vec<Place>,
    /// For each item, the lane that holds it.
    places: Vec<Place>,
    unused_nodes: Vec<u32>,
    /// At least the number of levels.
    height: usize,
}

impl DynamicTree {
    pub(crate) fn new() -> Self {
        let (tree, parents) = (Tree { nodes: vec![Node::EMPTY] }, vec![Place::NONE]);
        Self { tree, parents, places: Vec::new(), unused_nodes: Vec::new(), height: 1 }
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn bytes(&self) -> usize {
        let links = heap_bytes(&self.parents) + heap_bytes(&self.places);
        self.tree.bytes() + links + heap_bytes(&self.unused_nodes)
    }

    /// The bytes that [`Self::reserve`] adds.
    pub(crate) fn growth_for(&self, count: usize) -> usize {
        growth_to_hold(&self.tree.nodes, count + 1)
            + growth_to_hold(&self.parents, count + 1)
            + growth_to_hold(&self.unused_nodes, count + 1)
            + growth_to_hold(&self.places, count)
    }

    /// Makes room for the items below `count`, so that no edit of them allocates.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<()> {
        try_hold(&mut self.tree.nodes, count + 1)?;
        try_hold(&mut self.parents, count + 1)?;
        try_hold(&mut self.unused_nodes, count + 1)?;
        try_hold(&mut self.places, count)?;
        self.places.resize(count.max(self.places.len()), Place::NONE);
        Ok(())
    }

    /// Builds the tree anew, for the quickest walks. A failure changes nothing.
    pub(crate) fn rebuild(&mut self) -> Result<()> {
        let places = self.places.iter().filter(|&&place| place != Place::NONE);
        let items = try_collect(self.places.len(), places.map(|&place| self.branch_at(place)))?;
        let (tree, order) = Tree::build(items.len(), 1, |item| items[item].bounds)?;
        let parents = try_filled(Place::NONE, tree.nodes.len())?;
        let mut built = Self { tree, parents, ..Self::new() };
        built.reserve(self.places.len())?;
        for node in (0..built.tree.nodes.len()).rev() {
            for lane in built.tree.nodes[node].lanes() {
                let child = built.tree.nodes[node].children[lane];
                let branch = match child.is_leaf() {
                    true => items[order[child.index()] as usize],
                    false => built.summary(child.index()),
                };
                built.put(Place::new(node, lane), branch);
            }
        }
        built.height = built.height_of(0);
        built.validate();
        *self = built;
        Ok(())
    }

    pub(crate) fn insert(&mut self, item: usize, bounds: Aabb, layers: u32) -> Result<()> {
        if self.height >= MAX_HEIGHT {
            self.rebuild()?;
        }
        self.sink(Branch { child: Child::leaf(item, 1), bounds, layers });
        self.validate_if_small();
        Ok(())
    }

    /// Gives an item new bounds and layers. One that leaves its node's box finds a new node.
    pub(crate) fn update(&mut self, item: usize, bounds: Aabb, layers: u32) {
        let (place, branch) =
            (self.places[item], Branch { child: Child::leaf(item, 1), bounds, layers });
        let is_at_home = place.node() == 0 || {
            let home = self.branch_at(self.parents[place.node()]).bounds;
            home.encloses(bounds)
        };
        if is_at_home || self.height >= MAX_HEIGHT {
            self.put(place, branch);
            self.refit_above(place.node());
        } else {
            self.remove(item);
            self.sink(branch);
        }
        self.validate_if_small();
    }

    pub(crate) fn remove(&mut self, item: usize) {
        let place = std::mem::replace(&mut self.places[item], Place::NONE);
        self.put(place, Branch::NONE);
        let mut node = place.node();
        let mut lanes = self.tree.nodes[node].lanes();
        if let (Some(lane), None) = (lanes.next(), lanes.next()) {
            let last = self.branch_at(Place::new(node, lane));
            if node != 0 {
                self.unused_nodes.push(node as u32);
                self.put(self.parents[node], last);
                node = self.parents[node].node();
            } else if !last.child.is_leaf() {
                self.unused_nodes.push(last.child.index() as u32);
                self.fill(0, &self.branches_of(last.child.index()));
            }
        }
        self.refit_above(node);
        self.validate_if_small();
    }

    fn validate_if_small(&self) {
        if self.tree.nodes.len() <= VALIDATED_NODES {
            self.validate();
        }
    }

    /// In a debug build, checks the tree, and that links and layers lead from each item to the root.
    fn validate(&self) {
        if !cfg!(debug_assertions) {
            return;
        }
        let items = self.places.iter().enumerate().filter(|(_, place)| **place != Place::NONE);
        self.tree.validate(items.clone().count());
        assert!(self.height_of(0) <= self.height, "the tree is higher than it says");
        for (item, &(mut place)) in items {
            let Branch { child, layers, .. } = self.branch_at(place);
            assert_eq!(child, Child::leaf(item, 1), "an item is not in its place");
            while place.node() != 0 {
                let above = self.branch_at(self.parents[place.node()]);
                assert_eq!(above.child, Child::node(place.node()), "a node is not in its place");
                assert_eq!(above.layers & layers, layers, "a node hides an item's layers");
                place = self.parents[place.node()];
            }
        }
    }

    fn branch_at(&self, place: Place) -> Branch {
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
    fn summary(&self, index: usize) -> Branch {
        let node = &self.tree.nodes[index];
        let layers = node.layers.iter().fold(0, |all, layers| all | layers);
        Branch { child: Child::node(index), bounds: node.bounds(), layers }
    }

    fn put(&mut self, place: Place, Branch { child, bounds, layers }: Branch) {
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

    fn new_node(&mut self, branches: &[Branch]) -> Branch {
        let node = self.unused_nodes.pop().map(|node| node as usize).unwrap_or_else(|| {
            self.tree.nodes.push(Node::EMPTY);
            self.parents.push(Place::NONE);
            self.parents.len() - 1
        });
        self.fill(node, branches);
        self.summary(node)
    }

    fn refit_above(&mut self, mut node: usize) {
        while node != 0 {
            let (place, summary) = (self.parents[node], self.summary(node));
            if self.branch_at(place) == summary {
                return;
            }
            self.put(place, summary);
            node = place.node();
        }
    }

    /// Goes down until the item's best neighbour is another item, or is smaller than it.
    fn sink(&mut self, item: Branch) {
        let cost = |branch: &Branch| {
            let joined = half_area(&branch.bounds.union(item.bounds));
            // The small share that is left prefers the tighter of two boxes that need not grow.
            joined - if branch.child.is_leaf() { 0.0 } else { 0.99 * half_area(&branch.bounds) }
        };
        let mut node = 0;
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
            if node == 0 {
                let other = self.new_node(kept);
                self.fill(0, &[other, branch]);
                self.height = self.height_of(0);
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
