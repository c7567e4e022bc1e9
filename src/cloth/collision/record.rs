//! Turns what collision remembers into words and back, for rollback.

use crate::Result;
use crate::cloth::points::Point;
use crate::error::{ensure, error};
use crate::geometry::wide::Vectors;
use glam::Vec3;

/// A value of fixed size, whose numbers can be shown as words and set from them.
pub(super) trait Record: Copy {
    /// Passes each word to `swap` and takes what it gives.
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32);
}

/// `record!(Type: field, ...)` implements [`Record`] over all of a struct's fields.
macro_rules! record {
    ($type:ty: $($field:tt),+) => {
        impl $crate::cloth::collision::record::Record for $type {
            fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
                $(self.$field.exchange(swap);)+
            }
        }
    };
}
pub(super) use record;

record!(Vec3: x, y, z);
record!(Point: position);
record!(Vectors: 0);

impl Record for u32 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        *self = swap(*self);
    }
}

impl Record for f32 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        *self = Self::from_bits(swap(self.to_bits()));
    }
}

impl Record for f64 {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        let (low, high) = (swap(self.to_bits() as u32), swap((self.to_bits() >> 32) as u32));
        *self = Self::from_bits(u64::from(high) << 32 | u64::from(low));
    }
}

impl<T: Record, const N: usize> Record for [T; N] {
    fn exchange(&mut self, swap: &mut impl FnMut(u32) -> u32) {
        self.iter_mut().for_each(|value| value.exchange(swap));
    }
}

/// Hands records on as words, many at a time.
pub(super) struct Writer<'a> {
    write: &'a mut dyn FnMut(&[u32]),
    words: [u32; 256],
    used: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(write: &'a mut dyn FnMut(&[u32])) -> Self {
        Self { write, words: [0; 256], used: 0 }
    }

    pub(super) fn value(&mut self, mut value: impl Record) {
        value.exchange(&mut |word| {
            if self.used == self.words.len() {
                self.flush();
            }
            self.words[self.used] = word;
            self.used += 1;
            word
        });
    }

    pub(super) fn list(&mut self, values: &[impl Record]) {
        self.value(values.len() as u32);
        values.iter().for_each(|&value| self.value(value));
    }

    pub(super) fn flush(&mut self) {
        (self.write)(&self.words[..std::mem::take(&mut self.used)]);
    }
}

/// Reads what a [`Writer`] wrote.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) words: &'a [u32],
    /// False for a first pass, which only checks.
    pub(super) commits: bool,
}

const DAMAGED: &str = "the state's contacts are damaged";

impl Reader<'_> {
    pub(super) fn value<T: Record + Default>(&mut self) -> Result<T> {
        let (mut value, mut used) = (T::default(), 0);
        value.exchange(&mut |_| {
            used += 1;
            self.words.get(used - 1).copied().unwrap_or(0)
        });
        let rest = self.words.get(used..);
        self.words = rest.ok_or_else(|| error!(InvalidArgument, "{DAMAGED}"))?;
        Ok(value)
    }

    pub(super) fn value_into<T: Record + Default>(&mut self, place: &mut T) -> Result<()> {
        let value = self.value()?;
        if self.commits {
            *place = value;
        }
        Ok(())
    }

    /// Reads a list whose elements must each be `valid`, and gives its length.
    pub(super) fn list_into<T: Record + Default>(
        &mut self,
        list: &mut Vec<T>,
        valid: impl Fn(&T) -> bool,
    ) -> Result<usize> {
        let count: u32 = self.value()?;
        if self.commits {
            list.clear();
        }
        for _ in 0..count {
            let value = self.value()?;
            self.require(valid(&value))?;
            if self.commits {
                list.push(value);
            }
        }
        Ok(count as usize)
    }

    pub(super) fn require(&self, holds: bool) -> Result<()> {
        ensure!(holds, "{DAMAGED}");
        Ok(())
    }
}
