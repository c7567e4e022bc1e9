//! One pass over each kind of constraint, eight at a time.
//!
//! The method is small-step XPBD (Macklin and others, 2019): one pass a substep, so no multiplier
//! is stored.

use super::batches::Batches;
use super::points::{Point, Wide, each, gather, scatter, spread, without_mass};
use fearless_simd::{f32x8, prelude::*};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Added under a root or a division, so that a collapsed element gives zero and not NaN.
pub(super) const TINY: f32 = 1e-30;

/// The most that one pass turns a hinge, in radians. Its gradient holds for small turns only.
const MAX_TURN: f32 = 0.5;

/// Values: the rest length, and each end's share of the correction.
pub(super) type Springs = Batches<2, 3>;
/// Particles: the edge's ends, then the two wings. Values: the rest angle, and compliance over the
/// squared substep.
pub(super) type Hinges = Batches<4, 2>;
/// Particles as for [`Hinges`]. Values: the weights of the last three, and all four shares.
pub(super) type Stencils = Batches<4, 7>;

/// XPBD's denominator, from the constraint's own inverse mass and its compliance over the squared
/// substep. A single pass acts as if the compliance were higher by half that inverse mass, so that
/// much is taken off: a material is then as stiff at every substep rate that can carry it.
pub(super) fn denominator(inverse_mass: f64, softness: f64) -> f64 {
    inverse_mass.max(0.5 * inverse_mass + softness).max(f64::MIN_POSITIVE)
}

#[inline(always)]
pub(super) fn solve_springs<S: Simd>(simd: S, springs: &Springs, points: &mut [Point]) {
    for run in springs.runs(points.len()) {
        for batch in run {
            let [first, second] = &batch.particles;
            // SAFETY: `runs` checked the indices.
            let (a, b) = unsafe { (gather(simd, points, first), gather(simd, points, second)) };
            let apart = each!(I => without_mass(b[I] - a[I]));
            let (wide, _) = Wide::from_rows(apart);
            let length = (wide.dot(wide) + TINY).sqrt();
            let excess = (length - f32x8::load_array_ref(simd, &batch.values[0])) / length;
            let pull_a = spread(excess * f32x8::load_array_ref(simd, &batch.values[1]));
            let pull_b = spread(excess * f32x8::load_array_ref(simd, &batch.values[2]));
            // SAFETY: as above.
            unsafe {
                scatter(points, first, each!(I => a[I] + apart[I] * pull_a[I]));
                scatter(points, second, each!(I => b[I] - apart[I] * pull_b[I]));
            }
        }
    }
}

/// Calls `visit` with each spring that is over `limit` times its rest length, and that ratio. It
/// may name a spring twice.
#[inline(always)]
pub(super) fn for_each_overstretched<S: Simd>(
    simd: S,
    springs: &Springs,
    points: &[Point],
    limit: f32,
    visit: &mut dyn FnMut([u32; 2], f32),
) {
    for run in springs.runs(points.len()) {
        for batch in run {
            let [first, second] = &batch.particles;
            // SAFETY: `runs` checked the indices.
            let (a, b) = unsafe { (gather(simd, points, first), gather(simd, points, second)) };
            let (apart, _) = Wide::from_rows(each!(I => b[I] - a[I]));
            let rest = f32x8::load_array_ref(simd, &batch.values[0]) + TINY;
            let ratio = apart.dot(apart).sqrt() / rest;
            if ratio.simd_gt(limit).any_true() {
                for lane in (0..first.len()).filter(|&lane| ratio[lane] > limit) {
                    visit([first[lane], second[lane]], ratio[lane]);
                }
            }
        }
    }
}

/// Isometric bending (Bergou and others, 2006): the weighted sum of four points is zero when they
/// lie flat.
#[inline(always)]
pub(super) fn solve_stencils<S: Simd>(simd: S, stencils: &Stencils, points: &mut [Point]) {
    for run in stencils.runs(points.len()) {
        for batch in run {
            // SAFETY: `runs` checked the indices.
            let rows = each!(K => unsafe { gather(simd, points, &batch.particles[K]) });
            let mut sum = [f32x8::splat(simd, 0.0); 4];
            for k in 1..4 {
                let weight = spread(f32x8::load_array_ref(simd, &batch.values[k - 1]));
                sum = each!(I => sum[I] + without_mass(rows[k][I] - rows[0][I]) * weight[I]);
            }
            for (k, row) in rows.iter().enumerate() {
                let share = spread(f32x8::load_array_ref(simd, &batch.values[3 + k]));
                let moved = each!(I => row[I] - sum[I] * share[I]);
                // SAFETY: as above.
                unsafe { scatter(points, &batch.particles[k], moved) };
            }
        }
    }
}

/// Dihedral bending, with the gradients of Bridson and others (2003).
#[inline(always)]
pub(super) fn solve_hinges<S: Simd>(simd: S, hinges: &Hinges, points: &mut [Point]) {
    let one = f32x8::splat(simd, 1.0);
    for run in hinges.runs(points.len()) {
        for batch in run {
            let ends =
                // SAFETY: `runs` checked the indices.
                each!(K => Wide::from_rows(unsafe { gather(simd, points, &batch.particles[K]) }));
            let origin = ends[0].0;
            let (edge, left, right) = (ends[1].0 - origin, ends[2].0 - origin, ends[3].0 - origin);
            let (left_normal, right_normal) = (edge.cross(left), right.cross(edge));
            let squared = edge.dot(edge) + TINY;
            let (length, per_squared) = (squared.sqrt(), one / squared);
            let angle = atan2(length * left_normal.dot(right), left_normal.dot(right_normal));
            let error = wrapped(angle - f32x8::load_array_ref(simd, &batch.values[0]));

            let by_left = left_normal * (length / (left_normal.dot(left_normal) + TINY));
            let by_right = right_normal * (length / (right_normal.dot(right_normal) + TINY));
            let against_end = by_left * (left.dot(edge) * per_squared)
                + by_right * (right.dot(edge) * per_squared);
            // The gradients at the edge's two ends are negated.
            let gradients = [by_left + by_right - against_end, against_end, by_left, by_right];
            let parts = each!(K => ends[K].1 * gradients[K].dot(gradients[K]));
            let inverse_mass = (parts[0] + parts[1]) + (parts[2] + parts[3]) + TINY;
            let soft = inverse_mass * 0.5 + f32x8::load_array_ref(simd, &batch.values[1]);
            let slowest = inverse_mass * (error.abs() * (1.0 / MAX_TURN)).max(one);
            let push = error / soft.max(slowest);

            let moved = each!(K => {
                let ((position, inverse_mass), gradient) = (ends[K], gradients[K]);
                let shift = gradient * (push * inverse_mass);
                (if K < 2 { position + shift } else { position - shift }).to_rows(inverse_mass)
            });
            // SAFETY: as above.
            each!(K => unsafe { scatter(points, &batch.particles[K], moved[K]) });
        }
    }
}

/// Within 1e-5 (Abramowitz and Stegun, 4.4.49).
#[inline(always)]
fn atan2<S: Simd>(y: f32x8<S>, x: f32x8<S>) -> f32x8<S> {
    let (rise, run) = (y.abs(), x.abs());
    let slope = rise.min(run) / (rise.max(run) + TINY);
    // The small term keeps the powers of a nearly flat hinge clear of denormals.
    let square = slope * slope + 1e-12;
    let series = ((square * 0.020_835_1 - 0.085_133) * square + 0.180_141) * square - 0.330_299_5;
    let angle = (series * square + 0.999_866) * slope;
    let angle = rise.simd_gt(run).select(-angle + FRAC_PI_2, angle);
    x.simd_lt(0.0).select(-angle + PI, angle).copysign(y)
}

#[inline(always)]
fn wrapped<S: Simd>(angle: f32x8<S>) -> f32x8<S> {
    angle.abs().simd_gt(PI).select(angle - f32x8::splat(angle.simd, TAU).copysign(angle), angle)
}
