//! Sums and products without rounding, for the rare sign that `f64` cannot settle.
//!
//! After Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric
//! Predicates" (1997). Fused multiply-add is left out, since not every CPU has it.

/// Room for far more than the dozen parts that real determinants come to.
const MAX_PARTS: usize = 40;

/// A number as a sum of `f64` whose bits do not overlap, smallest first.
#[derive(Clone)]
pub(super) struct Exact {
    parts: [f64; MAX_PARTS],
    len: usize,
}

impl Exact {
    pub(super) fn new(value: f64) -> Self {
        let mut exact = Self { parts: [0.0; MAX_PARTS], len: 0 };
        exact.add(value);
        exact
    }

    fn parts(&self) -> &[f64] {
        &self.parts[..self.len]
    }

    pub(super) fn add(&mut self, mut carry: f64) {
        if carry == 0.0 {
            return;
        }
        let mut kept = 0;
        // A full number gives up its smallest part, hundreds of bits below its largest.
        for at in usize::from(self.len == MAX_PARTS)..self.len {
            let (part, sum) = (self.parts[at], self.parts[at] + carry);
            let taken = sum - part;
            self.parts[kept] = (part - (sum - taken)) + (carry - taken);
            kept += usize::from(self.parts[kept] != 0.0);
            carry = sum;
        }
        self.parts[kept] = carry;
        self.len = kept + usize::from(carry != 0.0);
    }

    pub(super) fn add_product(&mut self, a: f64, b: f64) {
        let halves = |value: f64| {
            let spread = value * 134_217_729.0;
            let high = spread - (spread - value);
            (high, value - high)
        };
        let (product, (a_high, a_low), (b_high, b_low)) = (a * b, halves(a), halves(b));
        self.add(a_low * b_low - (product - a_high * b_high - a_low * b_high - a_high * b_low));
        self.add(product);
    }

    fn add_exact_product(&mut self, sign: f64, a: &Self, b: &Self) {
        for &left in a.parts() {
            b.parts().iter().for_each(|&right| self.add_product(sign * left, right));
        }
    }

    /// The nearest `f64`, within a rounding or two. Its sign is exact.
    fn rounded(&self) -> f64 {
        self.parts().iter().rev().fold(0.0, |sum, part| sum + part)
    }
}

/// `dot(a, cross(b, c))`, with the exact sign.
pub(super) fn determinant(a: &[Exact; 3], b: &[Exact; 3], c: &[Exact; 3]) -> f64 {
    let mut sum = Exact::new(0.0);
    for axis in (0..3).filter(|&axis| a[axis].len != 0) {
        let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
        let mut minor = Exact::new(0.0);
        minor.add_exact_product(1.0, &b[next], &c[last]);
        minor.add_exact_product(-1.0, &b[last], &c[next]);
        sum.add_exact_product(1.0, &a[axis], &minor);
    }
    sum.rounded()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn determinants_of_nearly_dependent_rows_match_integers() {
        let mut random = crate::geometry::Random(1);
        let mut next = |bits: u32| i128::from(random.bits() as i64 >> (64 - bits));
        for _ in 0..2000 {
            let (a, b) = ([(); 3].map(|()| next(40)), [(); 3].map(|()| next(40)));
            let b = [0, 1, 2].map(|axis| a[axis] + b[axis] % 2);
            let c = [0, 1, 2].map(|axis| a[axis] + b[axis] + next(1));
            let term = |i: usize, j: usize, k: usize| a[i] * (b[j] * c[k] - b[k] * c[j]);
            let expected = term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1);
            let [a, b, c] = [a, b, c].map(|row| row.map(|value| Exact::new(value as f64)));
            assert_eq!(determinant(&a, &b, &c), expected as f64);
        }
    }
}
