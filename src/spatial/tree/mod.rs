//! A bounding-volume tree with eight children a node, over any items that have boxes.
//!
//! [`Tree::build`] also gives an order of the items. A query visits leaves, each a range of that
//! order, and leaves the test of the items themselves to its caller.

mod build;
mod dynamic;
mod morton;
mod moving;
mod remove;
mod split;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use dynamic::DynamicTree;
pub(crate) use moving::{Passage, Passenger};
pub(crate) use walk::{BoxRay, Items};

use crate::geometry::Aabb;
use crate::memory::heap_bytes;
use glam::Vec3;
use std::ops::Range;

/// The children of a node, and the most items in a leaf.
pub(crate) const WIDTH: usize = 8;

/// The most levels that a walk has room for. A built tree has at most 60, and an edited one 80.
const MAX_DEPTH: usize = 100;

/// A node's number, or a run of one to eight items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Child(u32);

impl Child {
    const NONE: Self = Self(u32::MAX);
    const LEAF: u32 = 1 << 31;
    const COUNT_SHIFT: u32 = 28;

    fn node(node: usize) -> Self {
        Self(node as u32)
    }

    fn leaf(first: usize, count: usize) -> Self {
        debug_assert!((1..=WIDTH).contains(&count) && first < 1 << Self::COUNT_SHIFT);
        Self(Self::LEAF | (count as u32 - 1) << Self::COUNT_SHIFT | first as u32)
    }

    #[inline(always)]
    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    /// The node's number, or the first item's.
    #[inline(always)]
    fn index(self) -> usize {
        (self.0 & ((1 << Self::COUNT_SHIFT) - 1)) as usize
    }

    #[inline(always)]
    fn items(self) -> Range<usize> {
        self.index()..self.index() + (self.0 >> Self::COUNT_SHIFT & 7) as usize + 1
    }
}

/// Four cache lines. A lane without a child has an empty box.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node {
    /// For each axis, the children's lowest sides and then their highest.
    sides: [[[f32; WIDTH]; 2]; 3],
    children: [Child; WIDTH],
    /// In a scene, all the layers under each child.
    layers: [u32; WIDTH],
}

impl Node {
    const EMPTY: Self = Self {
        sides: [[[f32::MAX; WIDTH], [f32::MIN; WIDTH]]; 3],
        children: [Child::NONE; WIDTH],
        layers: [0; WIDTH],
    };

    #[inline]
    fn bounds_of(&self, lane: usize) -> Aabb {
        let [x, y, z] = &self.sides;
        let corner = |side: usize| Vec3::new(x[side][lane], y[side][lane], z[side][lane]);
        Aabb { min: corner(0), max: corner(1) }
    }

    #[inline]
    fn set_bounds(&mut self, lane: usize, bounds: Aabb) {
        for (axis, [low, high]) in self.sides.iter_mut().enumerate() {
            (low[lane], high[lane]) = (bounds.min[axis], bounds.max[axis]);
        }
    }

    fn bounds(&self) -> Aabb {
        let [x, y, z] = &self.sides;
        let (min, max) = ([x, y, z].map(|it| lowest(&it[0])), [x, y, z].map(|it| highest(&it[1])));
        Aabb { min: min.into(), max: max.into() }
    }

    /// The lanes that hold a child.
    fn lanes(&self) -> impl Iterator<Item = usize> + use<> {
        let children = self.children;
        (0..WIDTH).filter(move |&lane| children[lane] != Child::NONE)
    }
}

/// Node 0 is the root. A [`DynamicTree`] has a second.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub(crate) fn bounds(&self) -> Aabb {
        self.nodes[0].bounds()
    }

    /// Eight boxes that hold all the items between them: for each axis, their lowest sides and
    /// their highest. Some may be the same.
    pub(crate) fn top_boxes(&self) -> [[[f32; WIDTH]; 2]; 3] {
        let mut root = self.nodes[0].clone();
        for lane in (0..WIDTH).filter(|&lane| self.nodes[0].children[lane] == Child::NONE) {
            root.set_bounds(lane, root.bounds_of(0));
        }
        root.sides
    }

    /// Takes a new box for each leaf's items. The nodes must lie as they were built, with
    /// parents before their children.
    #[inline(always)]
    pub(crate) fn refit(&mut self, mut bounds_of: impl FnMut(Range<usize>) -> Aabb) {
        for node in (0..self.nodes.len()).rev() {
            for lane in self.nodes[node].lanes() {
                let child = self.nodes[node].children[lane];
                let bounds = match child.is_leaf() {
                    true => bounds_of(child.items()),
                    false => {
                        debug_assert!(child.index() > node, "a child lies before its parent");
                        self.nodes[child.index()].bounds()
                    }
                };
                self.nodes[node].set_bounds(lane, bounds);
            }
        }
    }

    /// In a debug build, checks what walks rely on: each box holds those below it, a lane without
    /// a child is empty, and no path is longer than a walk's stack allows.
    fn validate(&self, items: usize) {
        debug_assert_eq!(self.validate_under(0, 1), items, "the leaves do not hold every item");
    }

    /// Gives the count of items under a node.
    fn validate_under(&self, node: usize, depth: usize) -> usize {
        assert!(depth <= MAX_DEPTH, "the tree is too deep, or has a circle");
        let node = &self.nodes[node];
        let items_under = |lane: usize| match (node.children[lane], node.bounds_of(lane)) {
            (Child::NONE, bounds) => {
                assert_eq!(bounds, Aabb::EMPTY, "a lane without a child has a box");
                0
            }
            (child, _) if child.is_leaf() => child.items().len(),
            (child, bounds) => {
                let below = self.nodes[child.index()].bounds();
                assert_eq!(bounds.union(below), bounds, "a box does not hold those below it");
                self.validate_under(child.index(), depth + 1)
            }
        };
        (0..WIDTH).map(items_under).sum()
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.nodes)
    }
}

/// In halves, which the compiler turns into vector instructions.
#[inline(always)]
fn reduce(lanes: &[f32; WIDTH], either: impl Fn(f32, f32) -> f32) -> f32 {
    let [a, b, c, d] = [0, 1, 2, 3].map(|lane| either(lanes[lane], lanes[lane + 4]));
    either(either(a, c), either(b, d))
}

#[inline(always)]
pub(crate) fn lowest(lanes: &[f32; WIDTH]) -> f32 {
    reduce(lanes, |a, b| if a < b { a } else { b })
}

#[inline(always)]
pub(crate) fn highest(lanes: &[f32; WIDTH]) -> f32 {
    reduce(lanes, |a, b| if a > b { a } else { b })
}

/// Half the surface of a box: the odds that a ray meets it.
#[inline]
fn half_area(bounds: &Aabb) -> f64 {
    let size = bounds.size().as_dvec3();
    size.x * size.y + size.z * (size.x + size.y)
}
