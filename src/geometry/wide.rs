//! Eight 3D vectors at once, and the lane arithmetic that kernels share.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::{Mat3, Vec3};

/// How many values a kernel takes at once, on every instruction set.
pub(crate) const LANES: usize = 8;

/// Keeps a divisor from zero.
pub(crate) const TINY: f32 = 1e-36;

/// glam's `try_normalize`, with the same bits, for use within a kernel. glam takes its square roots
/// with an SSE instruction, which among AVX ones stalls the CPU for some hundred cycles.
#[inline(always)]
pub(crate) fn unit(vector: Vec3) -> Option<Vec3> {
    let scale = 1.0 / vector.length_squared().sqrt();
    (scale.is_finite() && scale > 0.0).then_some(vector * scale)
}

/// Eight vectors of four numbers: row `i` holds vector `i` in its low half and `i + 4` in its high.
pub(crate) type Rows<S> = [f32x8<S>; 4];

/// `each!(i => expression)` is the four rows that the expression gives. Unlike a closure, it is
/// sure to be compiled for the kernel's instruction set.
macro_rules! each {
    ($i:ident => $row:expr) => {
        [
            {
                const $i: usize = 0;
                $row
            },
            {
                const $i: usize = 1;
                $row
            },
            {
                const $i: usize = 2;
                $row
            },
            {
                const $i: usize = 3;
                $row
            },
        ]
    };
}
pub(crate) use each;

/// Eight vectors, by component.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd> {
    pub(crate) x: f32x8<S>,
    pub(crate) y: f32x8<S>,
    pub(crate) z: f32x8<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, vector: Vec3) -> Self {
        let Vec3 { x, y, z } = vector;
        Self { x: f32x8::splat(simd, x), y: f32x8::splat(simd, y), z: f32x8::splat(simd, z) }
    }

    /// The vectors, and the fourth number of each.
    #[inline(always)]
    pub(crate) fn from_rows(rows: Rows<S>) -> (Self, f32x8<S>) {
        let [x, y, z, w] = transpose(rows);
        (Self { x, y, z }, w)
    }

    #[inline(always)]
    pub(crate) fn to_rows(self, fourth: f32x8<S>) -> Rows<S> {
        transpose([self.x, self.y, self.z, fourth])
    }

    #[inline(always)]
    pub(crate) fn to_vectors(self) -> [Vec3; LANES] {
        let (rows, mut points) = (self.to_rows(self.x), [[0.0; 4]; LANES]);
        for (index, row) in rows.into_iter().enumerate() {
            let (low, high) = row.split();
            (points[index], points[index + 4]) = (low.to_array(), high.to_array());
        }
        points.map(|[x, y, z, _]| Vec3::new(x, y, z))
    }

    #[inline(always)]
    pub(crate) fn lane(self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub(crate) fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        Self {
            x: mask.select(yes.x, no.x),
            y: mask.select(yes.y, no.y),
            z: mask.select(yes.z, no.z),
        }
    }

    /// Component by component, as [`least`].
    #[inline(always)]
    pub(crate) fn least(self, other: Self) -> Self {
        Self { x: least(self.x, other.x), y: least(self.y, other.y), z: least(self.z, other.z) }
    }

    #[inline(always)]
    pub(crate) fn most(self, other: Self) -> Self {
        Self { x: most(self.x, other.x), y: most(self.y, other.y), z: most(self.z, other.z) }
    }

    /// With zero for each component that is smaller than `least`.
    #[inline(always)]
    pub(crate) fn flushed(self, least: f32) -> Self {
        let zero = f32x8::splat(self.x.simd, 0.0);
        Self {
            x: self.x.abs().simd_lt(least).select(zero, self.x),
            y: self.y.abs().simd_lt(least).select(zero, self.y),
            z: self.z.abs().simd_lt(least).select(zero, self.z),
        }
    }

    #[inline(always)]
    pub(crate) fn transformed(self, matrix: &Mat3) -> Self {
        let simd = self.x.simd;
        Self::splat(simd, matrix.x_axis) * self.x
            + Self::splat(simd, matrix.y_axis) * self.y
            + Self::splat(simd, matrix.z_axis) * self.z
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// `tiny` is added to the squared length, so that zero stays zero.
    #[inline(always)]
    pub(crate) fn unit(self, tiny: f32) -> Self {
        self * (f32x8::splat(self.x.simd, 1.0) / (self.dot(self) + tiny).sqrt())
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl<S: Simd> std::ops::Add for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> std::ops::Sub for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> std::ops::Mul<f32x8<S>> for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x8<S>) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

/// One number for each lane.
pub(crate) type Row = [f32; LANES];

/// Eight vectors in memory, by component.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vectors(pub(crate) [Row; 3]);

impl Vectors {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(wide: Wide<S>) -> Self {
        Self([wide.x.to_array(), wide.y.to_array(), wide.z.to_array()])
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        let [x, y, z] = &self.0;
        Wide { x: row(simd, x), y: row(simd, y), z: row(simd, z) }
    }

    #[inline]
    pub(crate) fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, value: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = value.to_array();
    }
}

#[inline(always)]
pub(crate) fn row<S: Simd>(simd: S, values: &Row) -> f32x8<S> {
    f32x8::load_array_ref(simd, values)
}

/// The lanes whose bits are set, lowest first.
#[inline]
pub(crate) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask32x8<S>) -> u32 {
    mask.to_bitmask() as u32
}

/// Unlike `min`, this treats zeros and NaN alike on every instruction set: it gives `b`.
#[inline(always)]
pub(crate) fn least<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(a, b)
}

/// The counterpart of [`least`].
#[inline(always)]
pub(crate) fn most<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_gt(b).select(a, b)
}

/// The least of some lanes, none of them negative. NaN if there is none.
#[inline(always)]
pub(crate) fn least_of<S: Simd>(values: f32x8<S>, lanes: u32) -> f32 {
    let is_wanted = mask32x8::from_bitmask(values.simd, lanes.into());
    let ordered: u32x8<S> = values.bitcast();
    f32::from_bits(is_wanted.select(ordered, u32x8::splat(values.simd, u32::MAX)).reduce_min())
}

/// Turns rows into all the first, second, third and fourth numbers, and back.
#[inline(always)]
pub(crate) fn transpose<S: Simd>([a, b, c, d]: Rows<S>) -> Rows<S> {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip_halves(a, c), zip_halves(b, d));
    let ((x, y), (z, w)) = (zip_halves(ac_low, bd_low), zip_halves(ac_high, bd_high));
    [x, y, z, w]
}

/// Interleaves within each half, which AVX2 does far faster than across them.
#[inline(always)]
fn zip_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if a.simd.level().as_avx2().is_some() {
        use std::arch::x86_64::{_mm256_unpackhi_ps, _mm256_unpacklo_ps};
        let (simd, a, b) = (a.simd, a.into(), b.into());
        // SAFETY: the token proves that the CPU has AVX2.
        let (low, high) = unsafe { (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)) };
        return (low.simd_into(simd), high.simd_into(simd));
    }
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}
