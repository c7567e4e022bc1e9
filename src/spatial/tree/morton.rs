//! Groups boxes along Morton's curve, some ten times as fast as the surface-area heuristic does.
//!
//! After Lauterbach and others, "Fast BVH Construction on GPUs" (2009).

use super::WIDTH;
use crate::geometry::Aabb;
use glam::Vec3;
use std::ops::Range;

/// Below this level runs are halved, which bounds the depth of the tree.
const FREE_DEPTH: usize = 24;
/// A box that is wider than this share of all the centres' spread is kept apart from smaller ones.
const LARGE: f32 = 0.125;

/// A run of boxes in the curve's order. Each entry has a place on the curve above a box's number.
pub(super) struct Curve<'a, B> {
    entries: &'a mut [u64],
    number_bits: u32,
    bounds_of: B,
}

/// Puts two zeros after each of the lowest sixteen bits.
#[inline]
fn spread(bits: u64) -> u64 {
    let steps =
        [(16, 0xFF00_00FF), (8, 0x00F0_0F00_F00F), (4, 0x0C30_C30C_30C3), (2, 0x2492_4924_9249)];
    steps.iter().fold(bits, |bits, (shift, kept)| (bits | bits << shift) & kept)
}

impl<'a, B: Fn(usize) -> Aabb> Curve<'a, B> {
    /// There is an entry for each box, with any value.
    pub(super) fn new(entries: &'a mut [u64], bounds_of: B) -> Self {
        entries.iter_mut().zip(0..).for_each(|(entry, number)| *entry = number);
        Self { number_bits: usize::BITS - entries.len().leading_zeros(), entries, bounds_of }
    }

    /// The box at a place in the order.
    pub(super) fn number(&self, at: usize) -> usize {
        (self.entries[at] & ((1 << self.number_bits) - 1)) as usize
    }

    fn differing_bits(&self, run: &Range<usize>) -> u64 {
        (self.entries[run.start] ^ self.entries[run.end - 1]) >> self.number_bits
            << self.number_bits
    }

    /// Lays a curve through just these boxes, so a few that lie far off cost the rest no precision.
    fn sort(&mut self, run: Range<usize>) {
        let center = |at| (self.bounds_of)(self.number(at)).center();
        let all = run.clone().map(center).fold(Aabb::EMPTY, Aabb::including);
        let width = all.size().max_element();
        let scale = 65535.0 / width.max(1e-30);
        for at in run.clone() {
            let (number, bounds) = (self.number(at), (self.bounds_of)(self.number(at)));
            let Vec3 { x, y, z } = (bounds.center() - all.min) * scale;
            let place = [x, z, y].iter().fold(0, |all, &it| all << 1 | spread((it as u16).into()));
            let is_large = (bounds.max - bounds.min).max_element() > LARGE * width;
            let key = u64::from(is_large) << 63 | place << 15;
            self.entries[at] = key >> self.number_bits << self.number_bits | number as u64;
        }
        self.entries[run].sort_unstable();
    }

    /// Where a run of two or more divides.
    fn middle(&mut self, run: &Range<usize>, depth: usize) -> usize {
        if depth < FREE_DEPTH && self.differing_bits(run) == 0 {
            self.sort(run.clone());
        }
        match self.differing_bits(run).checked_ilog2().filter(|_| depth < FREE_DEPTH) {
            Some(bit) => {
                run.start + self.entries[run.clone()].partition_point(|it| it >> bit & 1 == 0)
            }
            None => run.start.midpoint(run.end),
        }
    }

    /// The runs under the children of a node, of which there are at least two for two boxes.
    pub(super) fn children(
        &mut self,
        run: Range<usize>,
        depth: usize,
    ) -> impl Iterator<Item = Range<usize>> + use<B> {
        let (mut runs, mut count): ([Range<usize>; WIDTH], _) = (Default::default(), 1);
        runs[0] = run;
        while count < WIDTH {
            let Some(longest) =
                runs.iter_mut().max_by_key(|run| run.len()).filter(|it| it.len() > WIDTH)
            else {
                break;
            };
            let middle = self.middle(longest, depth);
            runs[count] = middle..std::mem::replace(&mut longest.end, middle);
            count += 1;
        }
        // Lanes that are left take boxes that would else need a node of their own.
        let divided = count;
        for at in 0..divided {
            if count + runs[at].len() <= WIDTH + 1 {
                while runs[at].len() > 1 {
                    runs[count] = runs[at].end - 1..runs[at].end;
                    (runs[at].end, count) = (runs[at].end - 1, count + 1);
                }
            }
        }
        runs.into_iter().take(count).filter(|run| !run.is_empty())
    }
}
