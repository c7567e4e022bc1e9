//! The narrow phase: whether the surfaces of two shells cross or come close.

use super::block_cache::BlockCache;
use super::blocks::{BLOCK, Block, Lanes, around, bounds_of, halve, keep_near, open_near};
use super::mark::Mark;
use super::oriented::OrientedBox;
use super::shells::{Shells, Subset};
use super::triangles::{Nearness, PACKET, Packet};
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::geometry::tolerance::BOX_TEST;
use crate::geometry::{Aabb, Side};
use crate::memory::{try_filled, try_hold, try_with_capacity};
use fearless_simd::prelude::*;
use glam::Vec3;

/// Lists of blocks with no more pairs than this are not halved further.
const FEW_PAIRS: usize = 96;
/// Room for so many blocks serves most shells.
const ROOM: usize = 128;
/// An oriented box costs about one test of the triangles. Two shells get theirs once so many of
/// their tests have found nothing.
const MISSES_FOR_BOXES: u32 = 4;

pub(super) struct NarrowPhase<'a, 'b> {
    cache: &'b mut BlockCache<'a>,
    /// Each vertex's, if the shells hold both sides of a cut. Nothing touches across it.
    marks: &'b [Mark],
    nearness: Nearness,
    /// Whether there may be caps of both sides of one cut.
    may_face: bool,
    /// The middle of all the shells.
    origin: Vec3,
    misses: Vec<u32>,
    /// Empty until a shell has one.
    oriented: Vec<Option<OrientedBox>>,
    /// Room for the near blocks of two shells, and for their near triangles.
    blocks: [Vec<Block>; 2],
    triangles: [Vec<Block>; 2],
}

impl<'a, 'b> NarrowPhase<'a, 'b> {
    pub(super) fn new(
        cache: &'b mut BlockCache<'a>,
        marks: &'b [Mark],
        gap: f32,
        may_face: bool,
    ) -> Result<Self> {
        let bounds = cache.shells.bounds.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        Ok(Self {
            marks,
            nearness: Nearness { gap, unit: bounds.diagonal().max(1e-30).recip() },
            may_face,
            origin: bounds.center(),
            misses: try_filled(0, cache.shells.bounds.len())?,
            oriented: Vec::new(),
            blocks: [try_with_capacity(ROOM)?, try_with_capacity(ROOM)?],
            triangles: [try_with_capacity(ROOM)?, try_with_capacity(ROOM)?],
            cache,
        })
    }

    pub(super) fn gap(&self) -> f32 {
        self.nearness.gap
    }

    /// Whether a triangle of one shell lies within about the gap of one of the other. Shells
    /// whose caps face each other lie across an earlier cut, as in a ring, and do not count.
    pub(super) fn touch(&mut self, a: u32, b: u32) -> Result<bool> {
        let misses = self.misses[a as usize].saturating_add(self.misses[b as usize]);
        if misses >= MISSES_FOR_BOXES && self.are_boxes_apart(a, b)? {
            return Ok(false);
        }
        if self.meet(a, b, Subset::All)? {
            return Ok(!(self.may_face && self.meet(a, b, Subset::Caps)?));
        }
        self.misses[a as usize] += 1;
        self.misses[b as usize] += 1;
        Ok(false)
    }

    fn are_boxes_apart(&mut self, a: u32, b: u32) -> Result<bool> {
        if self.oriented.is_empty() {
            self.oriented = try_filled(None, self.misses.len())?;
        }
        let (shells, origin, unit) = (self.cache.shells, self.origin, self.nearness.unit);
        let mut box_of = |shell: u32| {
            *self.oriented[shell as usize]
                .get_or_insert_with(|| OrientedBox::around(shells, shell, origin, unit))
        };
        // Each box was rounded on the way into its own axes, and on the way back.
        Ok(box_of(a).is_apart_from(&box_of(b), self.nearness.scaled_gap() + 4.0 * BOX_TEST))
    }

    fn meet(&mut self, a: u32, b: u32, subset: Subset) -> Result<bool> {
        let (shells, gap, [of_a, of_b]) = (self.cache.shells, self.gap(), &mut self.blocks);
        // The larger shell goes first: it is the likelier to have nothing near the other.
        let girth = |shell: u32| shells.bounds[shell as usize].size().element_sum();
        let (a, b) = if girth(a) >= girth(b) { (a, b) } else { (b, a) };
        self.cache.find((a, subset), &shells.bounds[b as usize].grown(gap), of_a)?;
        if of_a.is_empty() {
            return Ok(false);
        }
        let around_a = with_lanes!(simd => around(simd, of_a));
        self.cache.find((b, subset), &bounds_of(&around_a).grown(gap), of_b)?;
        if of_b.is_empty() {
            return Ok(false);
        }
        let around_b = with_lanes!(simd => around(simd, of_b));
        let most = BLOCK * of_a.len().max(of_b.len()).min(FEW_PAIRS);
        self.triangles.iter_mut().try_for_each(|near| try_hold(near, most))?;
        let mut test = PairTest {
            shells,
            marks: self.marks,
            nearness: self.nearness,
            must_face: matches!(subset, Subset::Caps),
            near: &mut self.triangles,
        };
        Ok(test.descend((of_a, around_a), (of_b, around_b)))
    }
}

/// Some of a shell's blocks, and the box around them.
type Candidates<'a> = (&'a mut [Block], Lanes);

struct PairTest<'a> {
    shells: &'a Shells,
    marks: &'a [Mark],
    nearness: Nearness,
    must_face: bool,
    near: &'a mut [Vec<Block>; 2],
}

impl PairTest<'_> {
    /// Halves the longer list, and keeps what is near of each half and of the other list. Neither
    /// list is empty. The recursion's depth grows with the logarithms of the two lengths.
    fn descend(&mut self, a: Candidates<'_>, b: Candidates<'_>) -> bool {
        if a.0.len().saturating_mul(b.0.len()) <= FEW_PAIRS {
            return with_lanes!(simd => self.compare(simd, a.0, (b.0, &b.1)));
        }
        let ((longer, around), (rest, around_rest)) =
            if a.0.len() < b.0.len() { (b, a) } else { (a, b) };
        let ((low, high), gap) = (halve(longer, &around), self.nearness.gap);
        [low, high].into_iter().any(|half| {
            let (of_half, of_rest) = with_lanes!(simd => {
                let of_half = keep_near(simd, half, &around_rest, gap);
                (of_half, if of_half.0 == 0 { of_half } else { keep_near(simd, rest, &of_half.1, gap) })
            });
            of_rest.0 > 0
                && self.descend(
                    (&mut half[..of_half.0], of_half.1),
                    (&mut rest[..of_rest.0], of_rest.1),
                )
        })
    }

    #[inline(always)]
    fn compare<S: Simd>(
        &mut self,
        simd: S,
        a: &[Block],
        (b, around_b): (&[Block], &Lanes),
    ) -> bool {
        let Self { shells, marks, nearness, must_face, .. } = *self;
        let triangles = &shells.triangles[..];
        let (mesh, gap) = ((&shells.positions[..], triangles), nearness.gap);
        let [near_a, near_b] = &mut *self.near;
        near_a.clear();
        near_b.clear();
        open_near(simd, mesh, a, (around_b, gap), near_a);
        if near_a.is_empty() {
            return false;
        }
        open_near(simd, mesh, b, (&around(simd, near_a), gap), near_b);
        let (singles, packed) =
            if near_a.len() < near_b.len() { (near_a, near_b) } else { (near_b, near_a) };
        if singles.is_empty() {
            return false;
        }
        let triangle_of = |block: &Block| triangles[block.triangles().start];
        let side_of = |[a, b, c]: [u32; 3]| match marks {
            [] => None,
            _ => (marks[a as usize] | marks[b as usize] | marks[c as usize]).lies_on(),
        };
        let mut floats = [[[0.0; PACKET]; 3]; 3];
        for blocks in packed.chunks(PACKET) {
            // For each side of the cut, the lanes that lie wholly on the other.
            let mut across = [0u64; 2];
            for (lane, block) in blocks.iter().enumerate() {
                let triangle = triangle_of(block);
                for (to, corner) in floats.iter_mut().zip(shells.corners(triangle)) {
                    (to[0][lane], to[1][lane], to[2][lane]) = corner.into();
                }
                if let Some(side) = side_of(triangle) {
                    across[usize::from(side == Side::Front)] |= 1 << lane;
                }
            }
            let (packet, filled) = (Packet::new(simd, &floats, gap), (1 << blocks.len()) - 1);
            for block in &*singles {
                let mut lanes = packet.near_box(&block.0) & filled;
                if lanes == 0 {
                    continue;
                }
                let triangle = triangle_of(block);
                lanes &=
                    !side_of(triangle).map_or(0, |side| across[usize::from(side == Side::Back)]);
                if packet.touches(lanes, shells.corners(triangle), nearness, must_face) {
                    return true;
                }
            }
        }
        false
    }
}
