//! SplitMix64 (Steele, Lea and Flood, 2014). What seeds generate rests on it, so it never changes.

pub(crate) struct Random(pub(crate) u64);

impl Random {
    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        let mixed = self.high_bits();
        mixed ^ mixed >> 31
    }

    /// As [`Self::bits`] without its last step, which leaves the lowest bits poorly mixed.
    #[inline]
    pub(crate) fn high_bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB)
    }

    /// From 0 up to but not including 1.
    pub(crate) fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}
