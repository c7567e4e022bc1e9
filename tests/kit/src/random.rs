//! Seeded random numbers that are the same on every platform.

use kerf::glam::Vec3;

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    pub fn point(&mut self, min: Vec3, max: Vec3) -> Vec3 {
        Vec3::new(
            self.between(min.x, max.x),
            self.between(min.y, max.y),
            self.between(min.z, max.z),
        )
    }

    pub fn direction(&mut self) -> Vec3 {
        loop {
            let point = self.point(Vec3::NEG_ONE, Vec3::ONE);
            if (0.01..1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }
}
