//! Tells a damaged state from a sound one.

/// Fletcher's checksum.
#[derive(Default)]
pub(super) struct Checksum([u64; 2]);

impl Checksum {
    pub(super) fn add(&mut self, words: &[u32]) {
        self.0 = words.iter().fold(self.0, |[sum, weighted], &word| {
            let sum = sum.wrapping_add(word.into());
            [sum, weighted.wrapping_add(sum)]
        });
    }

    pub(super) fn words(&self) -> [u32; 4] {
        let [a, b] = self.0;
        [a, a >> 32, b, b >> 32].map(|part| part as u32)
    }
}
