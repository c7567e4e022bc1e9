//! Planes laid out to be tested against a point eight at a time.

use crate::Result;
use crate::geometry::Plane;
use crate::geometry::lanes::with_lanes;
use crate::memory::try_filled;
use glam::{DVec3, Vec3};

const LANES: usize = 8;

/// The X, Y and Z of eight normals, and the planes' distances.
type Block = [[f32; LANES]; 4];

/// Planes that no point lies in front of.
const VACANT: Block = [[0.0; LANES], [0.0; LANES], [0.0; LANES], [f32::MAX; LANES]];

/// How far a point lies in front of one of a set's planes. The plane's number takes the place of
/// the distance's lowest bits, so that one integer maximum finds both.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Violation(i32);

impl Violation {
    /// The point is behind every plane.
    pub(super) const NONE: Self = Self(0);
}

/// Points are given relative to the set's origin, which keeps `f32` precise enough.
pub(super) struct PlaneSet {
    blocks: Vec<Block>,
    origin: DVec3,
    /// The bits of a [`Violation`] that hold the plane's number.
    number_mask: i32,
}

impl PlaneSet {
    /// A [`Violation`] then keeps three bits of its distance's mantissa.
    pub(super) const MAX_PLANES: usize = 1 << 20;

    /// A point counts as behind a plane until it is `tolerance` in front. Planes past
    /// [`Self::MAX_PLANES`] are left out, which only makes what they enclose larger.
    pub(super) fn new(
        planes: impl ExactSizeIterator<Item = Plane>,
        origin: DVec3,
        tolerance: f64,
    ) -> Result<Self> {
        let count = planes.len().min(Self::MAX_PLANES);
        let mut blocks = try_filled(VACANT, count.div_ceil(LANES))?;
        for (number, plane) in planes.take(count).enumerate() {
            let parts = plane.normal().extend(tolerance - plane.signed_distance(origin));
            for (row, part) in blocks[number / LANES].iter_mut().zip(parts.to_array()) {
                row[number % LANES] = part as f32;
            }
        }
        Ok(Self { blocks, origin, number_mask: count.next_power_of_two().max(LANES) as i32 - 1 })
    }

    /// `point` relative to the set's origin.
    #[inline]
    pub(super) fn local(&self, point: Vec3) -> Vec3 {
        (point.as_dvec3() - self.origin).as_vec3()
    }

    /// Lets points lie `extra` farther in front of one plane.
    pub(super) fn loosen(&mut self, number: usize, extra: f32) {
        if let Some(block) = self.blocks.get_mut(number / LANES) {
            block[3][number % LANES] += extra;
        }
    }

    pub(super) fn remove(&mut self, number: usize) {
        self.blocks[number / LANES][3][number % LANES] = f32::MAX;
    }

    pub(super) fn is_removed(&self, number: usize) -> bool {
        self.blocks[number / LANES][3][number % LANES] == f32::MAX
    }

    /// The number of the plane that is violated.
    pub(super) fn number_of(&self, violation: Violation) -> usize {
        (violation.0 & self.number_mask) as usize
    }

    /// The plane that `point` lies farthest in front of. Call it within [`with_lanes!`].
    #[inline(always)]
    pub(super) fn worst(&self, point: Vec3) -> Violation {
        // A positive float orders as its bits do, and a negative one is a negative integer.
        let (mut worst, mut numbers) = ([0; LANES], [0, 1, 2, 3, 4, 5, 6, 7]);
        for block in &self.blocks {
            let distances = distances(block, point);
            for lane in 0..LANES {
                let key = distances[lane].to_bits() as i32 & !self.number_mask | numbers[lane];
                worst[lane] = worst[lane].max(key);
                numbers[lane] += LANES as i32;
            }
        }
        let worst = worst.into_iter().fold(0, i32::max);
        if worst > self.number_mask { Violation(worst) } else { Violation::NONE }
    }

    /// Whether one plane has all the points in front of it. Call it within [`with_lanes!`].
    #[inline(always)]
    pub(super) fn excludes<const COUNT: usize>(&self, points: [Vec3; COUNT]) -> bool {
        for block in &self.blocks {
            // The sign bit stays clear in a lane only if no point is behind that plane.
            let mut signs = [0; LANES];
            for point in points {
                let distances = distances(block, point);
                for lane in 0..LANES {
                    signs[lane] |= distances[lane].to_bits() as i32;
                }
            }
            if signs.into_iter().fold(-1, |all, sign| all & sign) >= 0 {
                return true;
            }
        }
        false
    }

    /// Whether all the points, which are not relative to the origin, are behind every plane.
    pub(super) fn holds(&self, points: &[Vec3]) -> bool {
        with_lanes!(_ => {
            for &point in points {
                if self.excludes([self.local(point)]) {
                    return false;
                }
            }
            true
        })
    }
}

#[inline(always)]
fn distances([x, y, z, distance]: &Block, point: Vec3) -> [f32; LANES] {
    let mut distances = [0.0; LANES];
    for lane in 0..LANES {
        distances[lane] =
            x[lane] * point.x + y[lane] * point.y + (z[lane] * point.z - distance[lane]);
    }
    distances
}
