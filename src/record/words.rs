//! Values of fixed size, and lists of them, as 32-bit words.

use crate::Result;
use crate::error::error;
use crate::geometry::wide::Vectors;
use crate::memory::{try_collect, try_grow};
use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};
use std::marker::PhantomData;

/// A value whose numbers can be shown as words and set from them.
pub(crate) trait Record: Copy + Default {
    /// Passes each word to `swap`, in order, and takes what it gives.
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32);

    fn word_count() -> usize {
        let mut count = 0;
        Self::default().exchange(&mut |word| (count += 1, word).1);
        count
    }
}

/// `record!(Type: field, ...)` stores these fields of a struct, in this order.
macro_rules! record {
    ($type:ty: $($field:tt),+) => {
        impl $crate::record::Record for $type {
            #[inline]
            fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
                $($crate::record::Record::exchange(&mut self.$field, swap);)+
            }
        }
    };
}
pub(crate) use record;

record!(Vec2: x, y);
record!(Vec3: x, y, z);
record!(DVec3: x, y, z);
record!(DMat3: x_axis, y_axis, z_axis);
record!(DAffine3: matrix3, translation);
record!(Vectors: 0);

/// `single_word!(Type, to_word, from_word)`
macro_rules! single_word {
    ($type:ty, $to_word:expr, $from_word:expr) => {
        impl Record for $type {
            #[inline]
            fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
                *self = $from_word(swap($to_word(*self)));
            }
        }
    };
}

single_word!(u32, u32::from, u32::from);
single_word!(u16, u32::from, |word| word as u16);
single_word!(f32, f32::to_bits, f32::from_bits);
single_word!(bool, u32::from, |word| word != 0);

impl Record for u64 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        let (low, high) = (swap(*self as u32), swap((*self >> 32) as u32));
        *self = Self::from(high) << 32 | Self::from(low);
    }
}

impl Record for f64 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        let mut bits = self.to_bits();
        bits.exchange(swap);
        *self = Self::from_bits(bits);
    }
}

impl<T: Record, const N: usize> Record for [T; N]
where
    Self: Default,
{
    #[inline]
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        self.iter_mut().for_each(|value| value.exchange(swap));
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    #[inline]
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        self.0.exchange(swap);
        self.1.exchange(swap);
    }
}

pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[u32]);

/// Words that a writer collects before it hands them on. No record is longer.
const BUFFERED: usize = 512;

/// Counts words, and hands them to a sink if there is one.
pub(crate) struct Writer<'a> {
    sink: Option<Sink<'a>>,
    words: [u32; BUFFERED],
    used: usize,
    len: usize,
}

impl<'a> Writer<'a> {
    /// Runs `write`, and gives the number of its words.
    pub(crate) fn run(sink: Option<Sink<'a>>, write: impl FnOnce(&mut Writer)) -> usize {
        let mut writer = Self { sink, words: [0; BUFFERED], used: 0, len: 0 };
        write(&mut writer);
        writer.flush();
        writer.len
    }

    #[inline]
    pub(crate) fn value<T: Record>(&mut self, mut value: T) {
        let count = T::word_count();
        if self.used + count > BUFFERED {
            self.flush();
        }
        let mut places = self.words[self.used..][..count].iter_mut();
        value.exchange(&mut |word| (places.next().map(|place| *place = word), word).1);
        (self.used, self.len) = (self.used + count, self.len + count);
    }

    /// A count, and then each value.
    pub(crate) fn list<T: Record>(&mut self, values: impl ExactSizeIterator<Item = T>) {
        self.value(values.len() as u32);
        match self.sink {
            Some(_) => values.for_each(|value| self.value(value)),
            None => self.len += values.len() * T::word_count(),
        }
    }

    pub(crate) fn slice(&mut self, values: &[impl Record]) {
        self.list(values.iter().copied());
    }

    /// A count of bytes, and then the bytes of UTF-8, padded with zeros.
    pub(crate) fn text(&mut self, text: &str) {
        self.value(text.len() as u32);
        for bytes in text.as_bytes().chunks(4) {
            self.value(bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
    }

    fn flush(&mut self) {
        let words = &self.words[..std::mem::take(&mut self.used)];
        self.sink.iter_mut().for_each(|sink| sink(words));
    }
}

/// A saved list, which is decoded as it is gone through.
#[derive(Clone, Copy)]
pub(crate) struct List<'a, T>(&'a [u32], PhantomData<T>);

impl<'a, T: Record> List<'a, T> {
    pub(crate) fn len(&self) -> usize {
        self.0.len() / T::word_count()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        self.0.chunks_exact(T::word_count()).map(decode)
    }

    pub(crate) fn to_vec(self) -> Result<Vec<T>> {
        try_collect(self.len(), self.iter())
    }

    pub(crate) fn refill(&self, vector: &mut Vec<T>) {
        vector.clear();
        vector.extend(self.iter());
    }
}

#[inline]
fn decode<T: Record>(words: &[u32]) -> T {
    let (mut value, mut words) = (T::default(), words.iter());
    value.exchange(&mut |_| words.next().copied().unwrap_or(0));
    value
}

/// Takes words from the front of a slice.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(pub(crate) &'a [u32]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u32]> {
        self.0.split_off(..count).ok_or_else(damaged)
    }

    pub(crate) fn value<T: Record>(&mut self) -> Result<T> {
        self.take(T::word_count()).map(decode)
    }

    /// A list whose every value is valid.
    pub(crate) fn list<T: Record>(&mut self, is_valid: impl Fn(&T) -> bool) -> Result<List<'a, T>> {
        let count = self.value::<u32>()? as usize;
        let list = List(self.take(count.saturating_mul(T::word_count()))?, PhantomData);
        require(list.iter().fold(true, |all, value| all & is_valid(&value)))?;
        Ok(list)
    }

    pub(crate) fn text(&mut self) -> Result<String> {
        let len = self.value::<u32>()? as usize;
        let bytes = self.take(len.div_ceil(4))?.iter().flat_map(|word| word.to_le_bytes());
        String::from_utf8(try_collect(len, bytes.take(len))?).map_err(|_| damaged())
    }

    /// A count, and then as many values of any length, which is at least a word.
    pub(crate) fn each<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for _ in 0..self.value::<u32>()? {
            try_grow(&mut values, 1)?;
            values.push(read(self)?);
        }
        Ok(values)
    }

    /// Reads a list over the values of a slice, which must be as long.
    pub(crate) fn overwrite<T: Record>(
        &mut self,
        values: &mut [T],
        is_valid: impl Fn(&T) -> bool,
    ) -> Result<()> {
        let list = self.list(is_valid)?;
        require(list.len() == values.len())?;
        values.iter_mut().zip(list.iter()).for_each(|(value, saved)| *value = saved);
        Ok(())
    }

    /// Passes over what `write` writes, if that comes next.
    pub(crate) fn skip_equal(&mut self, write: impl FnOnce(&mut Writer)) -> bool {
        let mut rest = Some(self.0);
        let compare = &mut |words: &[u32]| rest = rest.and_then(|rest| rest.strip_prefix(words));
        Writer::run(Some(compare), write);
        rest.inspect(|rest| self.0 = rest).is_some()
    }
}

pub(crate) fn damaged() -> crate::Error {
    error!(InvalidArgument, "the saved state is damaged or cut short")
}

pub(crate) fn require(holds: bool) -> Result<()> {
    holds.then_some(()).ok_or_else(damaged)
}
