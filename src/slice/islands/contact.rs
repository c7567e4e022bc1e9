//! Tells whether the surfaces of two shells cross or come close.

use super::Mark;
use super::shells::Shells;
use crate::geometry::Aabb;
use glam::Vec3;
use std::ops::Range;

/// Consecutive triangles are usually neighbours, so this many share a box.
const BLOCK: usize = 8;
/// How much larger than its first triangle's a block's box may be.
const SPREAD: f32 = 6.0;
/// Lists with no more pairs than this are compared one by one.
const FEW_PAIRS: usize = 32;

/// Consecutive triangles, and their box grown by half the gap.
#[derive(Clone, Copy)]
struct Block {
    bounds: Aabb,
    first: u32,
    count: u32,
    is_cap: bool,
}

pub(super) struct Contacts<'a> {
    shells: &'a Shells<'a>,
    /// For each vertex, if the mesh holds both sides of a cut. Nothing touches across it.
    marks: &'a [Mark],
    gap: f32,
    blocks: Vec<Block>,
    /// Each shell's blocks, once a test has needed them.
    blocks_of_shell: Vec<Range<usize>>,
}

impl<'a> Contacts<'a> {
    pub(super) fn new(shells: &'a Shells<'a>, marks: &'a [Mark], gap: f32) -> Self {
        Self { shells, marks, gap, blocks: Vec::new(), blocks_of_shell: vec![0..0; shells.len()] }
    }

    /// Whether a triangle of one shell lies within about the gap of one of the other. Shells
    /// whose caps face each other lie across an earlier cut, as in a ring, and do not count.
    pub(super) fn touch(&mut self, a: u32, b: u32) -> bool {
        let ranges = [a, b].map(|shell| self.blocks_of(shell));
        let mut blocks = std::mem::take(&mut self.blocks);
        let [of_a, of_b] = blocks.get_disjoint_mut(ranges).expect("shells share no block");
        let around_b = self.shells.bounds[b as usize].grown(self.gap / 2.0);
        let is_touching = self.search(of_a, of_b, around_b, false) && {
            let caps = |blocks: &[Block]| -> Vec<_> {
                blocks.iter().copied().filter(|block| block.is_cap).collect()
            };
            !self.search(&mut caps(of_a), &mut caps(of_b), around_b, true)
        };
        self.blocks = blocks;
        is_touching
    }

    fn blocks_of(&mut self, shell: u32) -> Range<usize> {
        if self.blocks_of_shell[shell as usize].is_empty() {
            let start = self.blocks.len();
            for run in self.shells.runs(shell) {
                let is_cap = self.shells.mesh.holds_caps(run.section);
                for first in run.triangles.clone().step_by(BLOCK) {
                    self.add_block(first..run.triangles.end.min(first + BLOCK), is_cap);
                }
            }
            self.blocks_of_shell[shell as usize] = start..self.blocks.len();
        }
        self.blocks_of_shell[shell as usize].clone()
    }

    /// Triangles that turn out to lie far apart get a block each.
    fn add_block(&mut self, triangles: Range<usize>, is_cap: bool) {
        let mesh = self.shells.mesh;
        let box_of = |triangles: Range<usize>| {
            let corners = mesh.triangles[triangles].as_flattened().iter();
            corners
                .map(|&vertex| mesh.positions[vertex as usize])
                .fold(Aabb::EMPTY, Aabb::including)
        };
        let girth = |bounds: Aabb| (bounds.max - bounds.min).element_sum();
        let (first, bounds) = (triangles.start, box_of(triangles.clone()));
        let block = |bounds: Aabb, first: usize, count: usize| Block {
            bounds: bounds.grown(self.gap / 2.0),
            first: first as u32,
            count: count as u32,
            is_cap,
        };
        if girth(bounds) <= SPREAD * girth(box_of(first..first + 1)) {
            self.blocks.push(block(bounds, first, triangles.len()));
        } else {
            self.blocks
                .extend(triangles.map(|single| block(box_of(single..single + 1), single, 1)));
        }
    }

    /// Keeps the blocks of each list that reach the other's box, then halves the longer list.
    /// The recursion is as deep as the logarithms of the two lengths.
    fn search(&self, a: &mut [Block], b: &mut [Block], around_b: Aabb, must_face: bool) -> bool {
        let (a, around_a) = keep_overlapping(a, &around_b);
        let (b, around_b) = keep_overlapping(b, &around_a);
        if a.len() * b.len() <= FEW_PAIRS {
            return a.iter().any(|a| {
                b.iter().any(|b| a.bounds.overlaps(&b.bounds) && self.blocks_touch(a, b, must_face))
            });
        }
        let (longer, around_longer, other, around_other) = if a.len() >= b.len() {
            (a, around_a, b, around_b)
        } else {
            (b, around_b, a, around_a)
        };
        let (axis, middle) = (around_longer.size().max_position(), longer.len() / 2);
        longer.select_nth_unstable_by(middle, |p, q| {
            p.bounds.min[axis].total_cmp(&q.bounds.min[axis])
        });
        let (low, high) = longer.split_at_mut(middle);
        self.search(low, other, around_other, must_face)
            || self.search(high, other, around_other, must_face)
    }

    fn blocks_touch(&self, a: &Block, b: &Block, must_face: bool) -> bool {
        let mesh = self.shells.mesh;
        let reaching = |block: &Block, other: &Block| {
            let (mut found, mut count) =
                ([([Vec3::ZERO; 3], Aabb::EMPTY, Mark::default()); BLOCK], 0);
            for &triangle in &mesh.triangles[block.first as usize..][..block.count as usize] {
                let corners = mesh.corners(triangle);
                let bounds =
                    corners.into_iter().fold(Aabb::EMPTY, Aabb::including).grown(self.gap / 2.0);
                let [p, q, r] = triangle
                    .map(|vertex| self.marks.get(vertex as usize).copied().unwrap_or_default());
                found[count] = (corners, bounds, p | q | r);
                count += usize::from(bounds.overlaps(&other.bounds));
            }
            (found, count)
        };
        let ((of_a, count_a), (of_b, count_b)) = (reaching(a, b), reaching(b, a));
        of_a[..count_a].iter().any(|a| {
            of_b[..count_b].iter().any(|b| {
                a.1.overlaps(&b.1)
                    && !a.2.is_across_from(b.2)
                    && (!must_face || face_each_other(&a.0, &b.0))
                    && !are_apart(&a.0, &b.0, self.gap)
            })
        })
    }
}

/// Moves the blocks that overlap `other` to the front, and gives them with the box around them.
fn keep_overlapping<'a>(blocks: &'a mut [Block], other: &Aabb) -> (&'a mut [Block], Aabb) {
    let (mut kept, mut around) = (0, Aabb::EMPTY);
    for index in 0..blocks.len() {
        if blocks[index].bounds.overlaps(other) {
            around = around.union(blocks[index].bounds);
            blocks.swap(kept, index);
            kept += 1;
        }
    }
    (&mut blocks[..kept], around)
}

fn face_each_other(a: &[Vec3; 3], b: &[Vec3; 3]) -> bool {
    let [a, b] = [a, b].map(|[p, q, r]| (q - p).cross(r - p).normalize_or_zero());
    a.dot(b) < -0.999
}

/// Whether an axis parts two triangles by more than `gap`. These axes and those of the boxes
/// find the true distance but between corners, where they find at least 0.57 of it.
fn are_apart(a: &[Vec3; 3], b: &[Vec3; 3], gap: f32) -> bool {
    let origin = a[0].as_dvec3();
    let [a, b] = [a, b].map(|corners| corners.map(|corner| corner.as_dvec3() - origin));
    let parts = |axis: glam::DVec3| {
        let [along_a, along_b] =
            [a, b].map(|[p, q, r]| glam::DVec3::new(p.dot(axis), q.dot(axis), r.dot(axis)));
        let space = (along_a.min_element() - along_b.max_element())
            .max(along_b.min_element() - along_a.max_element());
        space > 0.0 && space * space > f64::from(gap) * f64::from(gap) * axis.length_squared()
    };
    let [edges_a, edges_b] = [a, b].map(|[p, q, r]| [q - p, r - q, p - r]);
    let [normal_a, normal_b] = [edges_a, edges_b].map(|edges| edges[0].cross(edges[1]));
    parts(normal_a)
        || parts(normal_b)
        || (0..3).any(|edge| {
            parts(normal_a.cross(edges_a[edge])) || parts(normal_b.cross(edges_b[edge]))
        })
        || edges_a.iter().any(|p| edges_b.iter().any(|&q| parts(p.cross(q))))
}
