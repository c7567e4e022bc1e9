//! Finds for each point the first of some planes that takes it away.

use super::{Point, Slab};
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::memory::try_grow;
use fearless_simd::{f64x4, prelude::*};

/// The most planes in one pass: a bit for each.
pub(super) const BATCH: usize = 32;
/// With more points than this, it pays to try the first planes before the others.
const MANY_POINTS: usize = 48;

/// A point's number among those that stay, or the plane that takes it. An earlier plane is
/// greater than a later one, and that than any number. Only a plane has the highest bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fate(pub(super) u32);

impl Fate {
    #[inline]
    pub(super) fn taken_by(plane: usize) -> Self {
        Self(!(plane as u32))
    }

    #[inline]
    pub(super) fn plane(self) -> usize {
        !self.0 as usize
    }
}

/// Four slabs: X, Y and Z of their normals, their distances and their thicknesses.
type Block = [[f64; 4]; 5];

/// Every point is far behind this slab.
const IDLE: [f64; 5] = [0.0, 0.0, 0.0, 1.0, 0.0];

#[derive(Default)]
pub(super) struct Fates {
    blocks: Vec<Block>,
    /// The points that are still in the running, from the first that is being tested.
    survivors: Vec<u32>,
    pub(super) all: Vec<Fate>,
}

impl Fates {
    /// Starts again with no point.
    pub(super) fn reset(&mut self, slabs: &[Slab]) {
        self.all.clear();
        self.blocks.clear();
        self.blocks.resize(slabs.len().div_ceil(4), IDLE.map(|value| [value; 4]));
        for (number, (plane, thickness)) in slabs.iter().enumerate() {
            let normal = plane.normal();
            self.set(number, [normal.x, normal.y, normal.z, plane.distance(), *thickness]);
        }
    }

    #[inline]
    fn set(&mut self, number: usize, slab: [f64; 5]) {
        self.blocks[number / 4].iter_mut().zip(slab).for_each(|(row, it)| row[number % 4] = it);
    }

    /// Tests more points against the planes from `first` on, and appends those that stay to
    /// `kept`. Says whether any lies in a plane.
    pub(super) fn add(
        &mut self,
        points: &[Point],
        first: usize,
        kept: &mut Vec<Point>,
    ) -> Result<bool> {
        (first / 4 * 4..first).for_each(|number| self.set(number, IDLE));
        let Self { blocks, survivors, all } = self;
        let known = all.len();
        try_grow(all, points.len())?;
        all.resize(known + points.len(), Fate::default());
        if survivors.len() < points.len() {
            try_grow(survivors, points.len() - survivors.len())?;
            survivors.resize(points.len(), 0);
        }
        let mut test = Test { points, fates: &mut all[known..], survivors, count: points.len() };
        let (first, blocks) = (first / 4, &blocks[first / 4..]);
        let is_touching = with_lanes!(simd => match blocks {
            [only] => test.run::<_, true>(simd, std::slice::from_ref(only), first),
            [nearest, rest @ ..] if points.len() > MANY_POINTS => {
                test.run::<_, true>(simd, std::slice::from_ref(nearest), first)
                    | test.run::<_, false>(simd, rest, first + 1)
            }
            _ => test.run::<_, true>(simd, blocks, first),
        });
        let Test { fates, survivors, count, .. } = test;
        try_grow(kept, count)?;
        let numbers = kept.len() as u32..(kept.len() + count) as u32;
        kept.extend(survivors[..count].iter().zip(numbers).map(|(&point, number)| {
            fates[point as usize] = Fate(number);
            points[point as usize]
        }));
        Ok(is_touching)
    }
}

struct Test<'a> {
    points: &'a [Point],
    fates: &'a mut [Fate],
    survivors: &'a mut [u32],
    count: usize,
}

impl Test<'_> {
    /// Tests `ALL` the points or else the survivors against the blocks from number `first` on.
    /// The heights have the bits of [`crate::geometry::Plane::signed_distance`].
    #[inline(always)]
    fn run<S: Simd, const ALL: bool>(&mut self, simd: S, blocks: &[Block], first: usize) -> bool {
        let points = self.points;
        let (fates, survivors) =
            (&mut self.fates[..points.len()], &mut self.survivors[..points.len()]);
        let (mut clearance, mut count) = (f64x4::splat(simd, f64::MAX), 0);
        for at in 0..if ALL { points.len() } else { self.count } {
            let point = if ALL { at } else { survivors[at] as usize };
            let (position, mut beyond) = (points[point].position, 0u32);
            for block in blocks.iter().rev() {
                let load = |row: usize| f64x4::from_slice(simd, &block[row]);
                let height =
                    load(0) * position.x + load(1) * position.y + load(2) * position.z - load(3);
                beyond = beyond << 4 | height.simd_gt(load(4)).to_bitmask() as u32;
                clearance = clearance.min(height.abs() - load(4));
            }
            fates[point] = Fate::taken_by(4 * first + beyond.trailing_zeros() as usize);
            survivors[count] = point as u32;
            count += usize::from(beyond == 0);
        }
        self.count = count;
        clearance.simd_le(0.0).any_true()
    }
}
