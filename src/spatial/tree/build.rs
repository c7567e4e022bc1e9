//! Builds a binary tree, and folds it into the cheapest wide one (Ylitie, Karras and Laine, 2017).

use super::split::{Costing, Extent, around, split};
use super::{Child, Node, Tree, WIDTH};
use crate::Result;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::memory::{try_collect, try_grow, try_with_capacity};
use crate::zone::Zone;
use std::hint::select_unpredictable;
use std::ops::Range;

/// What visiting a leaf costs, and each item in it, in visits of a node.
const LEAF_COST: f32 = 1.0;
const ITEM_COST: f32 = 0.1;

/// The least cost of some items as one child of a wide node, as up to two, and so on.
type Costs = [f32; WIDTH];

/// A node of the binary tree. Its second child comes just before it.
struct Fork {
    bounds: Aabb,
    /// Set where all its items are best kept in one leaf.
    leaf: Option<Child>,
    first_child: u32,
    /// For each of its [`Costs`], how many of those children go to the first child's items; zero
    /// if it stays whole.
    shares: [u8; WIDTH],
    /// The same for the eight children that it has as a wide node itself.
    own_share: u8,
}

struct Builder {
    items: Vec<Extent>,
    forks: Vec<Fork>,
    leaf_size: usize,
    costing: Costing,
}

impl Tree {
    /// A tree over `count` items with boxes that are not empty, and the order of the items that
    /// its leaves, of at most `leaf_size`, refer to.
    pub(crate) fn build(
        count: usize,
        leaf_size: usize,
        bounds_of: impl Fn(usize) -> Aabb,
    ) -> Result<(Self, Vec<u32>)> {
        Self::build_for(false, count, leaf_size, bounds_of)
    }

    /// The same, for a tree that mostly rays search if `is_for_rays`.
    pub(crate) fn build_for(
        is_for_rays: bool,
        count: usize,
        leaf_size: usize,
        bounds_of: impl Fn(usize) -> Aabb,
    ) -> Result<(Self, Vec<u32>)> {
        let _zone = Zone::Tree.enter();
        let items =
            try_collect(count, (0..count).map(|at| Extent::of_item(at as u32, bounds_of(at))))?;
        Self::over(items, leaf_size, is_for_rays)
    }

    fn over(items: Vec<Extent>, leaf_size: usize, is_for_rays: bool) -> Result<(Self, Vec<u32>)> {
        assert!((1..=WIDTH).contains(&leaf_size));
        if items.is_empty() {
            return Ok((Self { nodes: vec![Node::EMPTY] }, Vec::new()));
        }
        let (count, all) = (items.len(), with_lanes!(simd => around(simd, &items)));
        let unit = all.bounds().size().max_element().max(1e-30).recip();
        let mut builder = Builder {
            items,
            forks: try_with_capacity(count)?,
            leaf_size,
            costing: Costing { unit, is_for_rays },
        };
        let (root, _) = builder.divide(0..count, &all, 0)?;
        let mut nodes = try_with_capacity(builder.count_nodes(root))?;
        builder.fold(root, &mut nodes);
        let tree = Self { nodes };
        tree.validate(count);
        Ok((tree, try_collect(count, builder.items.iter().map(Extent::item))?))
    }
}

impl Builder {
    fn divide(
        &mut self,
        range: Range<usize>,
        extent: &Extent,
        depth: u32,
    ) -> Result<(usize, Costs)> {
        let area = extent.area(self.costing.unit);
        let mut fork = Fork {
            bounds: extent.bounds(),
            leaf: (range.len() <= self.leaf_size).then(|| Child::leaf(range.start, range.len())),
            first_child: u32::MAX,
            shares: [0; WIDTH],
            own_share: 0,
        };
        let mut costs = [area * (LEAF_COST + ITEM_COST * range.len() as f32); WIDTH];
        if range.len() > self.leaf_size.min(2) {
            let (count, [low, high]) =
                split(&mut self.items[range.clone()], extent, self.costing, depth);
            let first = self.divide(range.start..range.start + count, &low, depth + 1)?;
            let second = self.divide(range.start + count..range.end, &high, depth + 1)?;
            fork.first_child = first.0 as u32;
            fork.plan(&mut costs, area, &first.1, &second.1);
        }
        try_grow(&mut self.forks, 1)?;
        self.forks.push(fork);
        Ok((self.forks.len() - 1, costs))
    }

    /// The forks that become the children of the wide node at `fork`.
    fn children_of(&self, fork: usize) -> impl Iterator<Item = usize> + use<> {
        let (mut children, mut count) = ([0; WIDTH], 0);
        self.gather(fork, WIDTH, self.forks[fork].own_share, &mut |child| {
            children[count] = child;
            count += 1;
        });
        children.into_iter().take(count)
    }

    fn gather(&self, fork: usize, lanes: usize, share: u8, found: &mut impl FnMut(usize)) {
        if share == 0 {
            return found(fork);
        }
        let first = (self.forks[fork].first_child as usize, usize::from(share));
        for (child, lanes) in [first, (fork - 1, lanes - first.1)] {
            self.gather(child, lanes, self.forks[child].shares[lanes - 1], found);
        }
    }

    fn count_nodes(&self, fork: usize) -> usize {
        let inner = self.children_of(fork).filter(|&child| self.forks[child].leaf.is_none());
        1 + inner.map(|child| self.count_nodes(child)).sum::<usize>()
    }

    fn fold(&self, fork: usize, nodes: &mut Vec<Node>) -> Child {
        let node = nodes.len();
        nodes.push(Node::EMPTY);
        for (lane, child) in self.children_of(fork).enumerate() {
            let Fork { bounds, leaf, .. } = self.forks[child];
            nodes[node].children[lane] = leaf.unwrap_or_else(|| self.fold(child, nodes));
            nodes[node].set_bounds(lane, bounds);
        }
        Child::node(node)
    }
}

impl Fork {
    fn plan(&mut self, costs: &mut Costs, area: f32, first: &Costs, second: &Costs) {
        // The share rides in a cost's lowest bits, so that the least is found without a branch.
        let best_share = |lanes: usize| {
            let ranked = |share: usize| {
                (first[share - 1] + second[lanes - share - 1]).to_bits() & !7 | share as u32
            };
            let best = (1..lanes).fold(u32::MAX, |best, share| best.min(ranked(share)));
            (f32::from_bits(best & !7), best as u8 & 7)
        };
        let (spread, own_share) = best_share(WIDTH);
        self.own_share = own_share;
        if self.leaf.is_none() {
            *costs = [area + spread; WIDTH];
        }
        for lanes in 2..WIDTH {
            let (cost, share) = best_share(lanes);
            let divides = (cost < costs[0]) | self.leaf.is_none();
            costs[lanes - 1] = select_unpredictable(divides, cost, costs[0]);
            self.shares[lanes - 1] = share * u8::from(divides);
        }
    }
}
