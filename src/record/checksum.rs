//! Tells damaged data from sound.

use super::words::{Writer, damaged, require};
use crate::Result;

/// Fletcher's checksum.
#[derive(Default)]
pub(crate) struct Checksum([u64; 2]);

impl Checksum {
    fn add(&mut self, words: &[u32]) {
        self.0 = words.iter().fold(self.0, |[sum, weighted], &word| {
            let sum = sum.wrapping_add(word.into());
            [sum, weighted.wrapping_add(sum)]
        });
    }

    /// The words before the checksum that ends them, if it is theirs.
    pub(crate) fn strip(words: &[u32]) -> Result<&[u32]> {
        let (body, expected) = words.split_last_chunk().ok_or_else(damaged)?;
        let mut checksum = Self::default();
        checksum.add(body);
        require(checksum.words() == *expected).map(|()| body)
    }

    pub(crate) fn words(&self) -> [u32; 4] {
        let [a, b] = self.0;
        [a, a >> 32, b, b >> 32].map(|part| part as u32)
    }
}

impl Writer<'_> {
    /// Hands `sink` what `write` writes, and then its checksum.
    pub(crate) fn run_with_checksum(sink: &mut dyn FnMut(&[u32]), write: impl FnOnce(&mut Writer)) {
        let mut checksum = Checksum::default();
        let both = &mut |words: &[u32]| {
            checksum.add(words);
            sink(words);
        };
        Writer::run(Some(both), write);
        sink(&checksum.words());
    }
}
