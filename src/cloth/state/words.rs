//! Writes and reads lists of 32-bit words.

use crate::Result;
use crate::error::error;
use crate::geometry::MAX_COORDINATE;
use glam::Vec3;

pub(super) type Sink<'a> = &'a mut dyn FnMut(&[u32]);

/// Counts words, and hands them to a sink if there is one.
pub(super) struct Writer<'a> {
    pub(super) len: usize,
    pub(super) sink: Option<Sink<'a>>,
}

impl Writer<'_> {
    pub(super) fn words(&mut self, words: &[u32]) {
        self.len += words.len();
        if let Some(sink) = &mut self.sink {
            sink(words);
        }
    }

    pub(super) fn floats<const N: usize>(&mut self, fields: [&mut f32; N]) {
        self.words(&fields.map(|field| field.to_bits()));
    }

    pub(super) fn wide(&mut self, values: impl IntoIterator<Item = u64>) {
        values.into_iter().for_each(|bits| self.words(&[bits as u32, (bits >> 32) as u32]));
    }

    /// A count, and then the words of each item.
    pub(super) fn list<T, const N: usize>(&mut self, items: &[T], words: impl Fn(&T) -> [u32; N]) {
        self.words(&[items.len() as u32]);
        self.len += items.len() * N;
        let Some(sink) = &mut self.sink else { return };
        let mut buffer = [[0; N]; 64];
        for items in items.chunks(buffer.len()) {
            buffer.iter_mut().zip(items).for_each(|(out, item)| *out = words(item));
            sink(buffer[..items.len()].as_flattened());
        }
    }
}

/// Takes words from the front of a slice.
pub(super) struct Reader<'a>(pub(super) &'a [u32]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u32]> {
        self.0.split_off(..count).ok_or_else(damaged)
    }

    pub(super) fn words<const N: usize>(&mut self) -> Result<[u32; N]> {
        Ok(self.take(N)?.as_chunks().0[0])
    }

    pub(super) fn floats<const N: usize>(&mut self, fields: [&mut f32; N]) -> Result<()> {
        let words = self.words::<N>()?;
        fields.into_iter().zip(words).for_each(|(field, word)| *field = f32::from_bits(word));
        Ok(())
    }

    pub(super) fn wide<const N: usize>(&mut self) -> Result<[u64; N]> {
        let halves = self.take(2 * N)?;
        Ok(std::array::from_fn(|at| {
            u64::from(halves[2 * at]) | u64::from(halves[2 * at + 1]) << 32
        }))
    }

    /// A list whose every item is valid.
    pub(super) fn list<const N: usize>(
        &mut self,
        is_valid: impl Fn(&[u32; N]) -> bool,
    ) -> Result<&'a [[u32; N]]> {
        let [count] = self.words()?;
        let items = self.take((count as usize).saturating_mul(N))?.as_chunks().0;
        require(items.iter().fold(true, |all, item| all & is_valid(item)))?;
        Ok(items)
    }

    /// Passes over what `write` writes, if that comes next.
    pub(super) fn skip_equal(&mut self, write: impl FnOnce(&mut Writer)) -> bool {
        let mut rest = Some(self.0);
        let compare = &mut |words: &[u32]| {
            rest = rest
                .and_then(|rest| (rest.get(..words.len())? == words).then(|| &rest[words.len()..]));
        };
        write(&mut Writer { len: 0, sink: Some(compare) });
        rest.inspect(|rest| self.0 = rest).is_some()
    }
}

pub(super) fn damaged() -> crate::Error {
    error!(InvalidArgument, "the state is damaged or cut short")
}

pub(super) fn require(holds: bool) -> Result<()> {
    holds.then_some(()).ok_or_else(damaged)
}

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

pub(super) fn bits(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(f32::to_bits)
}

/// The vector in the first three words.
pub(super) fn vector(words: &[u32]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| f32::from_bits(words[axis])))
}

/// Whether the words are coordinates that a step can leave.
pub(super) fn are_coordinates(words: &[u32]) -> bool {
    words.iter().fold(true, |all, &word| all & (f32::from_bits(word).abs() <= 4.0 * MAX_COORDINATE))
}

pub(super) fn are_finite(words: &[u32]) -> bool {
    words.iter().fold(true, |all, &word| all & f32::from_bits(word).is_finite())
}
