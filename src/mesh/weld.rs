//! Finds vertices that share a position.

use crate::Result;
use crate::geometry::Aabb;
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
        let slots = try_filled(VACANT, (capacity * 2 + 1).next_power_of_two())?;
        Ok(Self { slots, keys: try_with_capacity(capacity)? })
    }

    /// As [`Self::try_new`], but panics if the allocator refuses.
    pub(crate) fn new(capacity: usize) -> Self {
        Self::try_new(capacity).unwrap_or_else(|error| panic!("{error}"))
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

    #[inline]
    pub(crate) fn get(&self, key: [u32; 3]) -> Option<u32> {
        Some(self.slots[self.slot_of(key)]).filter(|&number| number != VACANT)
    }

    /// Loads what these keys will look at first. No load waits for another key's, so a table that
    /// is larger than the cache pays for its misses together, not one by one.
    #[inline]
    fn warm(&self, keys: impl Iterator<Item = [u32; 3]>) {
        if let Some(last) = self.keys.len().checked_sub(1) {
            let held = keys.map(|key| self.slots[self.home_of(key)] as usize);
            black_box(held.fold(0, |sum, number| sum ^ self.keys[number.min(last)][0]));
        }
    }

    #[inline]
    fn home_of(&self, key: [u32; 3]) -> usize {
        let low = u64::from(key[0]) << 32 | u64::from(key[1]);
        let mixed = (low ^ low >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ u64::from(key[2]);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
        hash as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    fn slot_of(&self, key: [u32; 3]) -> usize {
        let (mut slot, mask) = (self.home_of(key), self.slots.len() - 1);
        // Word by word, since a wider comparison would take the key through memory.
        let differs = |[a, b, c]: [u32; 3]| (a ^ key[0]) | (b ^ key[1]) | (c ^ key[2]) != 0;
        while self.slots[slot] != VACANT && differs(self.keys[self.slots[slot] as usize]) {
            slot = (slot + 1) & mask;
        }
        slot
    }
}

/// Equal for equal positions: adding zero turns -0 into 0.
#[inline]
pub(crate) fn position_key(position: Vec3) -> [u32; 3] {
    (position + 0.0).to_array().map(f32::to_bits)
}

/// For each position, the index of the first one equal to it.
pub(crate) fn try_weld_ids(positions: &[Vec3]) -> Result<Vec<u32>> {
    let mut table = KeyTable::try_new(positions.len())?;
    let mut firsts = try_with_capacity(positions.len())?;
    let mut ids = try_with_capacity(positions.len())?;
    for block in positions.chunks(128) {
        let keys = || block.iter().map(|&position| position_key(position));
        if positions.len() > CACHED_KEYS {
            table.warm(keys());
        }
        for key in keys() {
            let (number, is_new) = table.insert(key);
            if is_new {
                firsts.push(ids.len() as u32);
            }
            ids.push(firsts[number as usize]);
        }
    }
    Ok(ids)
}

/// Moves each position onto the first unmoved one within `distance`. Moves never chain, so no
/// vertex travels farther than that, and equal positions stay equal.
pub(crate) fn snap_together(positions: &mut [Vec3], distance: f32) -> Result<()> {
    let bounds = Aabb::around(positions);
    let (origin, distance) = (bounds.min.as_dvec3(), f64::from(distance));
    if distance <= 0.0 {
        return Ok(());
    }
    // With cells over twice the distance wide, a neighbourhood spans two cells on each axis,
    // rounding or not. Cell numbers may wrap: cells that then share a key only share a list.
    let cell_size = (2.001 * distance).max(f64::from(bounds.diagonal()) * 1e-18);
    let mut cells = KeyTable::try_new(positions.len())?;
    let mut newest_in_cell: Vec<u32> = try_with_capacity(positions.len())?;
    let mut older_in_cell = try_filled(VACANT, positions.len())?;
    for vertex in 0..positions.len() {
        let point = positions[vertex].as_dvec3();
        let cell_of = |offset: f64| {
            ((point + offset - origin) / cell_size + 1.0).to_array().map(|n| n as u64 as u32)
        };
        let range = [cell_of(-distance), cell_of(distance)];
        let mut first = VACANT;
        for corner in 0..8 {
            let key = [0, 1, 2].map(|axis| range[corner >> axis & 1][axis]);
            let mut other = cells.get(key).map_or(VACANT, |cell| newest_in_cell[cell as usize]);
            while other != VACANT {
                if positions[other as usize].as_dvec3().distance_squared(point)
                    <= distance * distance
                {
                    first = first.min(other);
                }
                other = older_in_cell[other as usize];
            }
        }
        if first != VACANT {
            positions[vertex] = positions[first as usize];
            continue;
        }
        let (cell, is_new) = cells.insert(cell_of(0.0));
        if is_new {
            newest_in_cell.push(VACANT);
        }
        older_in_cell[vertex] =
            std::mem::replace(&mut newest_in_cell[cell as usize], vertex as u32);
    }
    Ok(())
}
