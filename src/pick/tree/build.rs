//! Builds a binary tree by the binned surface-area heuristic (Wald, 2007), and folds it into
//! the cheapest wide one (Ylitie, Karras and Laine, 2017).

use super::{Child, Node, Tree, WIDTH};
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_grow, try_with_capacity};
use glam::Vec3;
use std::ops::Range;

const BINS: usize = 16;
/// Below this depth runs are halved, which bounds the depth at 60.
const FREE_DEPTH: u32 = 32;
/// What visiting a leaf costs, in visits of a node.
const LEAF_COST: f32 = 1.5;

/// A box as its lowest corner and its negated highest, so that one minimum joins two.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Extent([f32; 8]);

impl Extent {
    const EMPTY: Self = Self([f32::MAX; 8]);
    /// Makes an item's number a normal float, to travel in the spare lane.
    const ITEM_MARK: u32 = 1 << 30;

    fn of_item(item: u32, Aabb { min, max }: Aabb) -> Self {
        let item = f32::from_bits(item | Self::ITEM_MARK);
        Self([min.x, min.y, min.z, 0.0, -max.x, -max.y, -max.z, item])
    }

    fn item(&self) -> u32 {
        self.0[7].to_bits() ^ Self::ITEM_MARK
    }

    #[inline(always)]
    fn join(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = if *own < other { *own } else { other };
        }
    }

    fn bounds(&self) -> Aabb {
        Aabb { min: Vec3::from_slice(&self.0), max: -Vec3::from_slice(&self.0[4..]) }
    }

    /// Twice the centre.
    #[inline(always)]
    fn middle(&self) -> [f32; 4] {
        std::array::from_fn(|axis| self.0[axis] - self.0[axis + 4])
    }

    /// Half the surface, after scaling by `unit`.
    #[inline(always)]
    fn area(&self, unit: f32) -> f32 {
        let [x, y, z] = [0, 1, 2].map(|axis| (self.0[axis] + self.0[axis + 4]) * unit);
        x * y + z * (x + y)
    }
}

fn around(items: &[Extent]) -> Extent {
    let mut all = Extent::EMPTY;
    items.iter().for_each(|item| all.join(item));
    all
}

/// A node of the binary tree. Its second child comes just before it.
struct Fork {
    bounds: Aabb,
    /// Set where all its items are best kept in one leaf.
    leaf: Option<Child>,
    first_child: u32,
    /// The least cost of its items as one child of a wide node, as up to two, and so on.
    costs: [f32; WIDTH],
    /// How many of those children go to the first child's items; zero if it stays whole.
    shares: [u8; WIDTH],
    /// The same for the eight children that it has as a wide node itself.
    own_share: u8,
}

struct Builder {
    items: Vec<Extent>,
    forks: Vec<Fork>,
    leaf_size: usize,
    /// Scales lengths so that areas neither overflow nor vanish.
    unit: f32,
}

impl Tree {
    /// A tree over `count` items with boxes that are not empty, and the order of the items that
    /// its leaves, of at most `leaf_size`, refer to.
    pub(crate) fn build(
        count: usize,
        leaf_size: usize,
        bounds_of: impl Fn(usize) -> Aabb,
    ) -> Result<(Self, Vec<u32>)> {
        let items =
            try_collect(count, (0..count).map(|at| Extent::of_item(at as u32, bounds_of(at))))?;
        Self::over(items, leaf_size)
    }

    fn over(items: Vec<Extent>, leaf_size: usize) -> Result<(Self, Vec<u32>)> {
        assert!((1..=WIDTH).contains(&leaf_size));
        if items.is_empty() {
            return Ok((Self { nodes: vec![Node::EMPTY] }, Vec::new()));
        }
        let (count, all) = (items.len(), around(&items));
        let unit = all.bounds().size().max_element().max(1e-30).recip();
        let mut builder = Builder { items, forks: Vec::new(), leaf_size, unit };
        let root = builder.divide(0..count, &all, 0)?;
        let mut nodes = try_with_capacity(builder.count_nodes(root))?;
        builder.fold(root, &mut nodes);
        Ok((Self { nodes }, try_collect(count, builder.items.iter().map(Extent::item))?))
    }
}

impl Builder {
    fn divide(&mut self, range: Range<usize>, extent: &Extent, depth: u32) -> Result<usize> {
        let area = extent.area(self.unit);
        let mut fork = Fork {
            bounds: extent.bounds(),
            leaf: (range.len() <= self.leaf_size).then(|| Child::leaf(range.start, range.len())),
            first_child: u32::MAX,
            costs: [area * LEAF_COST; WIDTH],
            shares: [0; WIDTH],
            own_share: 0,
        };
        // Half-full leaves are not divided, which bounds the memory a triangle.
        if range.len() > (self.leaf_size * 3 / 4).max(1) {
            let items = &mut self.items[range.clone()];
            let best = (depth < FREE_DEPTH).then(|| split(items, self.leaf_size, self.unit));
            let (count, [low, high]) = best.flatten().unwrap_or_else(|| halve(items, extent));
            let first = self.divide(range.start..range.start + count, &low, depth + 1)?;
            let second = self.divide(range.start + count..range.end, &high, depth + 1)?;
            fork.first_child = first as u32;
            fork.plan(area, &self.forks[first].costs, &self.forks[second].costs);
        }
        try_grow(&mut self.forks, 1)?;
        self.forks.push(fork);
        Ok(self.forks.len() - 1)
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
    fn plan(&mut self, area: f32, first: &[f32; WIDTH], second: &[f32; WIDTH]) {
        let best_share = |lanes: usize| {
            let cost = |share: usize| (first[share - 1] + second[lanes - share - 1], share as u8);
            (1..lanes).map(cost).fold(cost(lanes / 2), |a, b| if b.0 < a.0 { b } else { a })
        };
        let (spread, own_share) = best_share(WIDTH);
        self.own_share = own_share;
        if self.leaf.is_none() {
            self.costs = [area + spread; WIDTH];
        }
        for lanes in 2..WIDTH {
            let (cost, share) = best_share(lanes);
            if cost < self.costs[0] || self.leaf.is_none() {
                (self.costs[lanes - 1], self.shares[lanes - 1]) = (cost, share);
            }
        }
    }
}

/// Puts the items on one side of the cheapest plane first. Gives their count and the box of each
/// side, or `None` if all have one centre.
fn split(items: &mut [Extent], leaf_size: usize, unit: f32) -> Option<(usize, [Extent; 2])> {
    let mut middles = Extent::EMPTY;
    for [x, y, z, _] in items.iter().map(Extent::middle) {
        middles.join(&Extent([x, y, z, 0.0, -x, -y, -z, 0.0]));
    }
    let used = (items.len() / 4 + 3).min(BINS);
    let scale: [f32; 4] = std::array::from_fn(|axis| {
        let width = -middles.0[axis + 4] - middles.0[axis];
        if width > 1e-30 { used as f32 * 0.999 / width } else { 0.0 }
    });
    let bins_of = |item: &Extent| -> [usize; 4] {
        let middle = item.middle();
        // Adding 2^23 leaves the rounded number in the low bits, with no conversion.
        let place = |axis: usize| (middle[axis] - middles.0[axis]) * scale[axis] - 0.499;
        std::array::from_fn(|axis| (place(axis) + 12_582_912.0).to_bits() as usize % BINS)
    };
    let (mut extents, mut counts) = ([[Extent::EMPTY; BINS]; 3], [[0; BINS]; 3]);
    for item in &*items {
        for (axis, bin) in bins_of(item).into_iter().enumerate().take(3) {
            extents[axis][bin].join(item);
            counts[axis][bin] += 1;
        }
    }
    let (axis, plane) = cheapest_plane(&extents, &counts, used, leaf_size, unit)?;
    let mut count = 0;
    for at in 0..items.len() {
        let is_low = bins_of(&items[at])[axis] < plane;
        items.swap(count, at);
        count += usize::from(is_low);
    }
    Some((count, [around(&extents[axis][..plane]), around(&extents[axis][plane..used])]))
}

/// The axis, and how many bins lie below the plane.
fn cheapest_plane(
    extents: &[[Extent; BINS]; 3],
    counts: &[[u32; BINS]; 3],
    used: usize,
    leaf_size: usize,
    unit: f32,
) -> Option<(usize, usize)> {
    // Counting whole leaves favours full ones.
    let spare = leaf_size.next_power_of_two() as u32 - 1;
    let cost = |extent: &Extent, count: u32| match count {
        0 => f32::INFINITY,
        _ => extent.area(unit) * (((count + spare) & !spare) + count / 4) as f32,
    };
    let (mut least, mut best) = (f32::INFINITY, None);
    for axis in 0..3 {
        let (mut above, mut extent, mut count) = ([0.0; BINS], Extent::EMPTY, 0);
        for bin in (1..used).rev() {
            extent.join(&extents[axis][bin]);
            count += counts[axis][bin];
            above[bin] = cost(&extent, count);
        }
        (extent, count) = (Extent::EMPTY, 0);
        for plane in 1..used {
            extent.join(&extents[axis][plane - 1]);
            count += counts[axis][plane - 1];
            let total = cost(&extent, count) + above[plane];
            if total < least {
                (least, best) = (total, Some((axis, plane)));
            }
        }
    }
    best
}

fn halve(items: &mut [Extent], extent: &Extent) -> (usize, [Extent; 2]) {
    let (axis, half) = (extent.bounds().size().max_position(), items.len() / 2);
    items.sort_unstable_by(|a, b| {
        a.middle()[axis].total_cmp(&b.middle()[axis]).then(a.item().cmp(&b.item()))
    });
    (half, [around(&items[..half]), around(&items[half..])])
}
