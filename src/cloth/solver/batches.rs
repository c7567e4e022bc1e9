//! Constraints, coloured into full vector lanes.
//!
//! No two constraints of a colour share a particle, and each colour is packed densely. Adding a
//! constraint takes the first colour that its particles leave free; removing one moves the colour's
//! last into the gap. Both take constant time, so edits never leave lanes empty.

use crate::cloth::points::Doubled;
use crate::geometry::wide::LANES;
use crate::memory::heap_bytes;

/// Constraints that find all other colours taken go here, one to a batch.
const OVERFLOW: usize = u64::BITS as usize;

/// Eight constraints of `P` particles and `V` values each. Spare lanes repeat the first lane, so
/// they write the same result again.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Batch<const P: usize, const V: usize> {
    pub(crate) particles: [[Doubled; LANES]; P],
    pub(crate) values: [[f32; LANES]; V],
}

pub(crate) type Constraint<const P: usize, const V: usize> = ([u32; P], [f32; V]);

impl<const P: usize, const V: usize> Batch<P, V> {
    pub(crate) fn splat((particles, values): Constraint<P, V>) -> Self {
        Self {
            particles: particles.map(|p| [Doubled::new(p); LANES]),
            values: values.map(|v| [v; LANES]),
        }
    }

    pub(crate) fn lane(&self, lane: usize) -> Constraint<P, V> {
        use std::array::from_fn;
        (from_fn(|row| self.particles[row][lane].particle()), from_fn(|row| self.values[row][lane]))
    }

    pub(crate) fn set_lane(&mut self, lane: usize, (particles, values): Constraint<P, V>) {
        self.particles
            .iter_mut()
            .zip(particles)
            .for_each(|(row, particle)| row[lane] = Doubled::new(particle));
        self.values.iter_mut().zip(values).for_each(|(row, value)| row[lane] = value);
    }
}

#[derive(Clone)]
struct Colour<const P: usize, const V: usize> {
    batches: Vec<Batch<P, V>>,
    owners: Vec<u32>,
    per_batch: usize,
}

impl<const P: usize, const V: usize> Colour<P, V> {
    fn get(&self, index: usize) -> Constraint<P, V> {
        self.batches[index / self.per_batch].lane(index % self.per_batch)
    }

    fn write(&mut self, index: usize, constraint: Constraint<P, V>) {
        let batch = index / self.per_batch;
        self.batches[batch].set_lane(index % self.per_batch, constraint);
        if index.is_multiple_of(self.per_batch) {
            let used = (self.owners.len() - index).min(self.per_batch);
            (used..LANES).for_each(|lane| self.batches[batch].set_lane(lane, constraint));
        }
    }

    fn push(&mut self, owner: u32, constraint: Constraint<P, V>) {
        let index = self.owners.len();
        self.owners.push(owner);
        match index % self.per_batch {
            0 => self.batches.push(Batch::splat(constraint)),
            _ => self.write(index, constraint),
        }
    }

    fn pop(&mut self) -> (u32, Constraint<P, V>) {
        let index = self.owners.len() - 1;
        let last = (self.owners[index], self.get(index));
        self.owners.pop();
        match index % self.per_batch {
            0 => drop(self.batches.pop()),
            lane => self.write(index - lane, self.get(index - lane)),
        }
        last
    }
}

#[derive(Clone, Copy)]
struct Slot {
    colour: u32,
    index: u32,
}

const VACANT: Slot = Slot { colour: u32::MAX, index: 0 };

/// Constraints of one kind. Each has an owner, a small number by which it is found again.
#[derive(Clone, Default)]
pub(crate) struct Batches<const P: usize, const V: usize> {
    colours: Vec<Colour<P, V>>,
    /// For each particle, a bit for each colour that moves it. No stored index is past its end.
    taken: Vec<u64>,
    slots: Vec<Slot>,
}

impl<const P: usize, const V: usize> Batches<P, V> {
    /// The batches in solving order, in runs that share no particle, having checked that their
    /// indices are below `point_count`.
    #[inline(always)]
    pub(crate) fn runs(&self, point_count: usize) -> impl Iterator<Item = &[Batch<P, V>]> {
        self.numbered_runs(point_count).map(|(_, run)| run)
    }

    /// The same, each after its colour and the number there of its first batch.
    #[inline(always)]
    pub(crate) fn numbered_runs(
        &self,
        point_count: usize,
    ) -> impl Iterator<Item = ([u32; 2], &[Batch<P, V>])> {
        assert!(self.taken.len() <= point_count);
        (0..).zip(&self.colours).flat_map(|(number, colour)| {
            let longest = if colour.per_batch == 1 { 1 } else { usize::MAX };
            (0..)
                .zip(colour.batches.chunks(longest))
                .map(move |(first, run)| ([number, first], run))
        })
    }

    /// A batch by its colour and its number there, with the same check.
    #[inline(always)]
    pub(crate) fn batch(&self, [colour, number]: [u32; 2], point_count: usize) -> &Batch<P, V> {
        assert!(self.taken.len() <= point_count);
        &self.colours[colour as usize].batches[number as usize]
    }

    pub(crate) fn batch_count(&self) -> usize {
        self.colours.iter().map(|colour| colour.batches.len()).sum()
    }

    /// Each constraint with its owner.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, Constraint<P, V>)> {
        self.colours.iter().flat_map(|colour| {
            colour.owners.iter().enumerate().map(|(index, &owner)| (owner, colour.get(index)))
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.colours.iter().map(|colour| colour.owners.len()).sum()
    }

    /// Adds, changes or removes the owner's constraint. One that keeps its particles keeps its
    /// place in the order, so cloth at rest is not stirred.
    pub(crate) fn set(&mut self, owner: u32, constraint: Option<Constraint<P, V>>) {
        let slot = self.slots.get(owner as usize).copied().unwrap_or(VACANT);
        if let Some(colour) = self.colours.get_mut(slot.colour as usize) {
            let (old, _) = colour.get(slot.index as usize);
            if let Some(same) = constraint.filter(|(particles, _)| *particles == old) {
                return colour.write(slot.index as usize, same);
            }
            let (last_owner, last) = colour.pop();
            if last_owner != owner {
                colour.owners[slot.index as usize] = last_owner;
                colour.write(slot.index as usize, last);
                self.slots[last_owner as usize] = slot;
            }
            self.slots[owner as usize] = VACANT;
            old.iter().for_each(|&particle| self.taken[particle as usize] &= !bit(slot.colour));
            let end = self.colours[slot.colour as usize].owners.len() as u32;
            self.validate_batch(slot);
            self.validate_batch(Slot { index: end, ..slot });
        }
        if let Some(constraint) = constraint {
            self.insert(owner, constraint);
        }
    }

    fn insert(&mut self, owner: u32, constraint: Constraint<P, V>) {
        self.insert_into(self.taken_at(constraint.0).trailing_ones(), owner, constraint);
    }

    fn taken_at(&self, particles: [u32; P]) -> u64 {
        particles.iter().fold(0, |all, &at| all | self.taken.get(at as usize).unwrap_or(&0))
    }

    fn insert_into(&mut self, colour: u32, owner: u32, constraint: Constraint<P, V>) {
        let particles = constraint.0.map(|particle| particle as usize);
        grow(&mut self.taken, particles.into_iter().max().unwrap_or(0) + 1, 0);
        grow(&mut self.slots, owner as usize + 1, VACANT);
        particles.iter().for_each(|&at| self.taken[at] |= bit(colour));
        while self.colours.len() <= colour as usize {
            let per_batch = if self.colours.len() == OVERFLOW { 1 } else { LANES };
            self.colours.push(Colour { batches: Vec::new(), owners: Vec::new(), per_batch });
        }
        let chosen = &mut self.colours[colour as usize];
        self.slots[owner as usize] = Slot { colour, index: chosen.owners.len() as u32 };
        chosen.push(owner, constraint);
        self.validate_batch(self.slots[owner as usize]);
    }

    /// In a debug build, checks what the kernels' unchecked reads and writes rely on, in the batch
    /// of a slot: its particles are within `taken`, no two of its constraints share one, and its
    /// spare lanes repeat the first.
    fn validate_batch(&self, slot: Slot) {
        if !cfg!(debug_assertions) {
            return;
        }
        let colour = &self.colours[slot.colour as usize];
        let number = slot.index as usize / colour.per_batch;
        let Some(owners) = colour.owners.chunks(colour.per_batch).nth(number) else { return };
        let particles = |lane: usize| colour.batches[number].lane(lane).0;
        for (lane, &owner) in owners.iter().enumerate() {
            let Slot { colour: mark, index } = self.slots[owner as usize];
            assert_eq!((mark, index as usize), (slot.colour, number * colour.per_batch + lane));
            for particle in particles(lane) {
                assert_eq!(self.taken[particle as usize] & bit(mark), bit(mark));
                assert!((0..lane).all(|other| !particles(other).contains(&particle)));
            }
        }
        assert!((owners.len()..LANES).all(|lane| particles(lane) == particles(0)));
    }

    /// Gives back what building left over, but for a little room for edits.
    pub(crate) fn trim(&mut self) {
        fn trim<T>(vector: &mut Vec<T>) {
            vector.shrink_to(vector.len() + vector.len() / 16);
        }
        trim(&mut self.taken);
        trim(&mut self.slots);
        for colour in &mut self.colours {
            trim(&mut colour.batches);
            trim(&mut colour.owners);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let colours = self.colours.iter().map(|c| heap_bytes(&c.batches) + heap_bytes(&c.owners));
        colours.sum::<usize>() + heap_bytes(&self.taken) + heap_bytes(&self.slots)
    }
}

/// The order in which constraints of any kind are solved.
pub(crate) trait Order {
    fn colour_count(&self) -> usize;

    fn owners(&self, colour: usize) -> &[u32];

    /// Takes on an order, given as each colour's owners, if it is one for these constraints.
    fn reorder(&mut self, colours: &[Vec<u32>]) -> bool;
}

impl<const P: usize, const V: usize> Order for Batches<P, V> {
    fn colour_count(&self) -> usize {
        self.colours.iter().rposition(|colour| !colour.owners.is_empty()).map_or(0, |last| last + 1)
    }

    fn owners(&self, colour: usize) -> &[u32] {
        &self.colours[colour].owners
    }

    fn reorder(&mut self, colours: &[Vec<u32>]) -> bool {
        let (mut new, mut slots) = (Self::default(), self.slots.clone());
        for (colour, owners) in (0..=OVERFLOW as u32).zip(colours) {
            for &owner in owners {
                let slot = slots
                    .get_mut(owner as usize)
                    .map_or(VACANT, |it| std::mem::replace(it, VACANT));
                let found =
                    self.colours.get(slot.colour as usize).map(|it| it.get(slot.index as usize));
                match found.filter(|found| new.taken_at(found.0) & bit(colour) == 0) {
                    Some(constraint) => new.insert_into(colour, owner, constraint),
                    None => return false,
                }
            }
        }
        new.trim();
        let is_whole = new.len() == self.len();
        if is_whole {
            *self = new;
        }
        is_whole
    }
}

fn bit(colour: u32) -> u64 {
    1u64.checked_shl(colour).unwrap_or(0)
}

fn grow<T: Copy>(vector: &mut Vec<T>, len: usize, value: T) {
    vector.resize(len.max(vector.len()), value);
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::{BTreeMap, BTreeSet};

    #[test]
    fn any_sequence_of_edits_keeps_lanes_full_and_disjoint() {
        let mut random = crate::geometry::Random(1);
        let mut below = |bound: u64| (random.bits() % bound) as u32;
        let (mut batches, mut expected) = (Batches::<2, 1>::default(), BTreeMap::new());
        for round in 0..20_000 {
            let owner = below(900);
            // A third of them meet in particle 0, which overflows the colours.
            let first = below(60) * below(3);
            let second = 200 + below(if round % 2 == 0 { 2 } else { 100 });
            let constraint = (below(4) != 0).then_some(([first, second], [round as f32]));
            batches.set(owner, constraint);
            expected.remove(&owner);
            expected.extend(constraint.map(|constraint| (owner, constraint)));
        }
        assert_eq!(batches.iter().collect::<BTreeMap<_, _>>(), expected);
        assert!(!batches.colours[OVERFLOW].owners.is_empty());
        for colour in &batches.colours {
            assert_eq!(colour.batches.len(), colour.owners.len().div_ceil(colour.per_batch));
            for (batch, owners) in colour.batches.iter().zip(colour.owners.chunks(colour.per_batch))
            {
                let moved: BTreeSet<_> = batch.particles.as_flattened().iter().collect();
                assert_eq!(moved.len(), 2 * owners.len());
                assert!((owners.len()..LANES).all(|lane| batch.lane(lane) == batch.lane(0)));
            }
        }
    }
}
