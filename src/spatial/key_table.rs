//! The hash table: open addressing with linear probing, at most half full.

use crate::Result;
use crate::memory::{try_filled, try_with_capacity};
use glam::Vec3;
use std::hint::black_box;

const VACANT: u32 = u32::MAX;
/// A table of up to this many keys stays in the cache, and gains nothing from warming.
const CACHED_KEYS: usize = 1 << 17;

/// Numbers keys of three words in the order they are first seen. Its hash is fixed, so nothing
/// built on it varies from run to run.
pub(crate) struct KeyTable {
    slots: Vec<u32>,
    keys: Vec<[u32; 3]>,
}

impl KeyTable {
    /// A table that holds up to `capacity` keys.
    pub(crate) fn try_new(capacity: usize) -> Result<Self> {
        Ok(Self { slots: vacant_slots(capacity)?, keys: try_with_capacity(capacity)? })
    }

    /// As [`Self::try_new`], for work that cannot fail.
    pub(crate) fn new(capacity: usize) -> Self {
        Self { slots: vec![VACANT; slot_count(capacity)], keys: Vec::with_capacity(capacity) }
    }

    /// The key's number, and whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: [u32; 3]) -> (u32, bool) {
        let slot = self.slot_of(key);
        let is_new = self.slots[slot] == VACANT;
        if is_new {
            assert!(self.keys.len() * 2 < self.slots.len(), "the key table is full");
            self.slots[slot] = self.keys.len() as u32;
            self.keys.push(key);
        }
        (self.slots[slot], is_new)
    }

    /// The key's number. Unlike [`Self::insert`] it does not branch on whether the key is new,
    /// which is faster where about every other one is.
    #[inline(always)]
    pub(crate) fn number(&mut self, key: [u32; 3]) -> u32 {
        let count = self.keys.len();
        assert!(count * 2 < self.slots.len(), "the key table is full");
        // With the key at the end of the list, a vacant slot reads as a match.
        self.keys.push(key);
        let mut slot = home_of(&self.slots, hash_of(key));
        loop {
            let number = self.slots[slot].min(count as u32);
            if !differ(self.keys[number as usize], key) {
                self.slots[slot] = number;
                // SAFETY: this only shortens the list. `truncate` would branch.
                unsafe { self.keys.set_len(count + usize::from(number == count as u32)) };
                return number;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    /// The keys, in the order of their numbers.
    #[inline]
    pub(crate) fn keys(&self) -> &[[u32; 3]] {
        &self.keys
    }

    #[inline]
    pub(crate) fn get(&self, key: [u32; 3]) -> Option<u32> {
        Some(self.slots[self.slot_of(key)]).filter(|&number| number != VACANT)
    }

    #[inline(always)]
    fn slot_of(&self, key: [u32; 3]) -> usize {
        probe(&self.slots, hash_of(key), |number| differ(self.keys[number as usize], key))
    }
}

#[inline]
fn hash_of(key: [u32; 3]) -> u64 {
    let low = u64::from(key[0]) << 32 | u64::from(key[1]);
    let mixed = (low ^ low >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ u64::from(key[2]);
    (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

#[inline]
fn home_of(slots: &[u32], hash: u64) -> usize {
    (hash >> 32) as usize & (slots.len() - 1)
}

/// Word by word, since a wider comparison would take the keys through memory.
#[inline(always)]
fn differ(a: [u32; 3], b: [u32; 3]) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) != 0
}

/// The slot that holds a key's entry, or the vacant one that would.
#[inline(always)]
fn probe(slots: &[u32], hash: u64, is_other: impl Fn(u32) -> bool) -> usize {
    let mut slot = home_of(slots, hash);
    while slots[slot] != VACANT && is_other(slots[slot]) {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}

fn vacant_slots(capacity: usize) -> Result<Vec<u32>> {
    try_filled(VACANT, slot_count(capacity))
}

fn slot_count(capacity: usize) -> usize {
    (capacity * 2 + 1).next_power_of_two()
}

/// Equal for equal positions: adding zero turns -0 into 0.
#[inline]
pub(crate) fn position_key(position: Vec3) -> [u32; 3] {
    (position + 0.0).to_array().map(f32::to_bits)
}

/// For each position, the index of the first one equal to it.
///
/// This is the same table with the keys left where they are, which welds without a copy of them.
pub(crate) fn first_equal_positions(positions: &[Vec3]) -> Result<Vec<u32>> {
    // An entry is a vertex, under as many bits of its hash as fit. Those tell most other
    // positions apart without a look at them, which would miss the cache.
    let vertex_bits = ((positions.len() + 1).next_power_of_two() - 1) as u32;
    let (mut slots, mut ids) =
        (vacant_slots(positions.len())?, try_with_capacity(positions.len())?);
    let mut hashes = [0; 128];
    for block in positions.chunks(hashes.len()) {
        hashes.iter_mut().zip(block).for_each(|(hash, &at)| *hash = hash_of(position_key(at)));
        if positions.len() > CACHED_KEYS {
            // No load waits for another, so the block pays for its cache misses together.
            black_box(hashes.iter().fold(0, |sum, &hash| sum ^ slots[home_of(&slots, hash)]));
        }
        for (&position, &hash) in block.iter().zip(&hashes) {
            let tag = hash as u32 & !vertex_bits;
            let slot = probe(&slots, hash, |entry| {
                let held = || position_key(positions[(entry & vertex_bits) as usize]);
                entry & !vertex_bits != tag || differ(held(), position_key(position))
            });
            slots[slot] = slots[slot].min(tag | ids.len() as u32);
            ids.push(slots[slot] & vertex_bits);
        }
    }
    Ok(ids)
}
