//! Joins the shells whose surfaces cross or come close.

use super::blocks::{
    BLOCK, Block, Lanes, add_blocks, box_of, halve, is_within, keep_near, lanes_of, reach_of,
};
use super::labels::Labels;
use super::mark::Mark;
use super::shells::{Shell, Shells};
use super::triangles::{are_apart, face_each_other};
use crate::Result;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::memory::{try_collect, try_filled, try_grow};
use crate::mesh::Role;
use crate::mesh::groups::ranges;
use crate::spatial::DisjointSets;
use fearless_simd::{f32x8, prelude::*};
use std::ops::Range;

/// Lists with no more pairs than this are compared one by one.
const FEW_PAIRS: usize = 96;

pub(super) struct Contacts<'a> {
    shells: &'a Shells<'a>,
    /// In the order of the shells' members, if they hold both sides of a cut. Nothing touches
    /// across it.
    marks: Vec<Mark>,
    gap: f32,
    /// Whether there are caps of more than one side of one cut.
    may_face: bool,
    blocks: Vec<Block>,
    /// Each shell's blocks, once a test has needed them: all, and again those of its caps.
    ranges: Vec<[Range<usize>; 2]>,
}

impl<'a> Contacts<'a> {
    pub(super) fn new(
        shells: &'a Shells<'a>,
        labels: &Labels,
        marks: &[Mark],
        gap: f32,
    ) -> Result<Self> {
        let mut sorted = try_filled(Mark::default(), marks.len())?;
        for ((&mark, &shell), &number) in marks.iter().zip(&labels.of_vertex).zip(&shells.numbers) {
            sorted[shells.all[shell as usize].kept.start + number as usize] = mark;
        }
        let source = shells.stock.source;
        let may_face = !marks.is_empty()
            || (0..source.sections.len() as u32).any(|section| source.holds_caps(section));
        let ranges = try_filled([0..0, 0..0], shells.all.len())?;
        Ok(Self { shells, marks: sorted, gap, may_face, blocks: Vec::new(), ranges })
    }

    /// A contact is soon found, while proving that there is none takes long. So the pairs that
    /// overlap most go first, and spare the tests of those that they connect.
    pub(super) fn join_touching(
        mut self,
        pairs: &[[u32; 2]],
        islands: &mut DisjointSets,
    ) -> Result<()> {
        let girth = |bounds: Aabb| bounds.grown(self.gap).size().element_sum();
        let rank = |&pair: &[u32; 2]| {
            let [a, b] = pair.map(|shell| self.shells.all[shell as usize].bounds);
            let share = girth(a.intersection(b)) / girth(a).min(girth(b)).max(f32::MIN_POSITIVE);
            (!share.to_bits(), pair)
        };
        let mut ranked = try_collect(pairs.len(), pairs.iter().map(rank))?;
        ranked.sort_unstable_by_key(|pair| pair.0);
        for (_, [a, b]) in ranked {
            if islands.root(a) != islands.root(b) && self.touch([a as usize, b as usize])? {
                islands.join(a, b);
            }
        }
        Ok(())
    }

    /// Whether a triangle of one shell lies within about the gap of one of the other. Shells
    /// whose caps face each other lie across an earlier cut, as in a ring, and do not count.
    fn touch(&mut self, pair: [usize; 2]) -> Result<bool> {
        pair.iter().try_for_each(|&shell| self.make_blocks(shell))?;
        let mut search = |must_face: bool| {
            let ranges = pair.map(|shell| self.ranges[shell][usize::from(must_face)].clone());
            let Ok([a, b]) = self.blocks.get_disjoint_mut(ranges) else { return false };
            let [first, second] = pair.map(|shell| &self.shells.all[shell]);
            let search = Search { marks: &self.marks, gap: self.gap, must_face };
            search.run((first, a), (second, b), &lanes_of(second.bounds))
        };
        Ok(search(false) && !(self.may_face && search(true)))
    }

    fn make_blocks(&mut self, number: usize) -> Result<()> {
        let (stock, shell) = (self.shells.stock, &self.shells.all[number]);
        if !self.ranges[number][0].is_empty() {
            return Ok(());
        }
        for only_caps in [false, true].into_iter().take(1 + usize::from(self.may_face)) {
            let start = self.blocks.len();
            for (group, range) in ranges(&shell.runs) {
                if !only_caps || (group.role != Role::Lid && stock.pieces.holds_caps(group.section))
                {
                    try_grow(&mut self.blocks, range.len())?;
                    with_lanes!(simd => add_blocks(simd, shell, range, &mut self.blocks));
                }
            }
            self.ranges[number][usize::from(only_caps)] = start..self.blocks.len();
        }
        Ok(())
    }
}

/// Some of a shell's blocks.
type Candidates<'a> = (&'a Shell, &'a mut [Block]);

struct Search<'a> {
    marks: &'a [Mark],
    gap: f32,
    must_face: bool,
}

impl Search<'_> {
    /// Keeps the blocks of each list that reach the other's box, then halves the longer list.
    /// The recursion's depth grows with the logarithms of the two lengths.
    fn run(
        &self,
        (first, a): Candidates<'_>,
        (second, b): Candidates<'_>,
        around_b: &Lanes,
    ) -> bool {
        let ((count_a, around_a), (count_b, around_b)) = with_lanes!(simd => {
            let of_a = keep_near(simd, a, around_b, self.gap);
            (of_a, if of_a.0 == 0 { of_a } else { keep_near(simd, b, &of_a.1, self.gap) })
        });
        let mut lists =
            [(first, &mut a[..count_a], around_a), (second, &mut b[..count_b], around_b)];
        if count_a * count_b <= FEW_PAIRS {
            let [(_, a, _), (_, b, _)] = lists;
            return with_lanes!(simd => self.compare_lists(simd, (first, a), (second, b)));
        }
        if count_a < count_b {
            lists.reverse();
        }
        let [(shell, longer, around), (other, rest, around_rest)] = lists;
        let (low, high) = halve(longer, &around);
        self.run((shell, low), (other, rest), &around_rest)
            || self.run((shell, high), (other, rest), &around_rest)
    }

    #[inline(always)]
    fn compare_lists<S: Simd>(
        &self,
        simd: S,
        (first, a): Candidates<'_>,
        (second, b): Candidates<'_>,
    ) -> bool {
        for a in &*a {
            let reach = reach_of(f32x8::from_slice(simd, &a.0), self.gap);
            for b in &*b {
                if is_within(f32x8::from_slice(simd, &b.0), reach)
                    && self.compare_blocks(simd, (first, a), (second, b))
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(always)]
    fn compare_blocks<S: Simd>(
        &self,
        simd: S,
        (first, a): (&Shell, &Block),
        (second, b): (&Shell, &Block),
    ) -> bool {
        let reach = reach_of(f32x8::from_slice(simd, &a.0), self.gap);
        let (mut near, mut count) = ([(reach, 0); BLOCK], 0);
        for number in b.triangles() {
            let bounds = box_of(simd, second, second.triangles[number]);
            near[count % BLOCK] = (bounds, number);
            count += usize::from(is_within(bounds, reach));
        }
        if count == 0 {
            return false;
        }
        for &triangle in &first.triangles[a.triangles()] {
            let reach = reach_of(box_of(simd, first, triangle), self.gap);
            for &(bounds, other) in &near[..count] {
                if is_within(bounds, reach)
                    && self.triangles_touch((first, triangle), (second, second.triangles[other]))
                {
                    return true;
                }
            }
        }
        false
    }

    #[inline(never)]
    fn triangles_touch(&self, a: (&Shell, [u32; 3]), b: (&Shell, [u32; 3])) -> bool {
        let mark = |(shell, triangle): (&Shell, [u32; 3])| {
            let of = |corner: usize| self.marks[shell.kept.start + triangle[corner] as usize];
            of(0) | of(1) | of(2)
        };
        if !self.marks.is_empty() && mark(a).is_across_from(mark(b)) {
            return false;
        }
        let (a, b) = (a.0.corners(a.1), b.0.corners(b.1));
        (!self.must_face || face_each_other(&a, &b)) && !are_apart(&a, &b, self.gap)
    }
}
