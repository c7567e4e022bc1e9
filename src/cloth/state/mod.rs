//! Copies a cloth's state out and back.
//!
//! A state holds the whole cloth but for its list of colliders: a header, the surface, the rest
//! of its [`structure`], its [`motion`], the contacts and a checksum. Restoring compares the surface
//! and the structure with the cloth's own, and builds the constraints anew only if they differ.

mod motion;
mod structure;
mod words;

use super::Cloth;
use crate::Result;
use crate::error::ensure;
use words::{Checksum, Reader, Writer, damaged, require};

const MAGIC: u32 = u32::from_le_bytes(*b"Kerf");
/// Counts changes to the layout before the contacts. Every earlier one must stay readable.
const FORMAT: u32 = 1;

/// The magic word, the format, and the length of the whole state in words, low half first.
type StateHeader = [u32; 4];

impl Cloth {
    /// Replaces `state` with all that later steps depend on, but for the colliders. Later releases
    /// restore it too.
    pub fn save(&self, state: &mut Vec<u32>) {
        state.clear();
        self.write_state(self.state_len(), &mut |words| state.extend_from_slice(words));
    }

    /// Refuses what is no state of `len` words, before any more of it is read.
    pub(crate) fn check_state_header(header: Option<StateHeader>, len: u64) -> Result<()> {
        let [magic, format, low, high] = header.ok_or_else(damaged)?;
        ensure!(magic == MAGIC && format > 0, "the state is not a cloth's");
        ensure!(
            format <= FORMAT,
            Unsupported,
            "the state has format {format}, from a later release; this one reads up to {FORMAT}"
        );
        let saved = u64::from(low) | u64::from(high) << 32;
        ensure!(saved == len, "the state has {len} words of 4 bytes, but was saved with {saved}");
        Ok(())
    }

    /// How many words a state takes now.
    pub(crate) fn state_len(&self) -> usize {
        let mut counter = Writer { len: 0, sink: None };
        self.write_sections(&mut counter);
        size_of::<StateHeader>() / 4 + counter.len + Checksum::default().words().len()
    }

    /// `len` is from [`Self::state_len`].
    pub(crate) fn write_state(&self, len: usize, sink: &mut dyn FnMut(&[u32])) {
        let mut checksum = Checksum::default();
        let both = &mut |words: &[u32]| {
            checksum.add(words);
            sink(words);
        };
        both(&[MAGIC, FORMAT, len as u32, (len as u64 >> 32) as u32]);
        self.write_sections(&mut Writer { len: 0, sink: Some(both) });
        sink(&checksum.words());
    }

    fn write_sections(&self, writer: &mut Writer) {
        self.write_surface(writer);
        self.write_makeup(writer);
        self.write_motion(writer);
        self.collision.save(&self.surface, &mut |words| writer.words(words));
    }

    /// Becomes the cloth that was saved, which undoes later edits too. Unless the topology, the
    /// pins, the paint, the skin or the material differ, it is quick and allocates nothing.
    pub fn restore(&mut self, state: &[u32]) -> Result<()> {
        Self::check_state_header(state.first_chunk().copied(), state.len() as u64)?;
        let (body, expected) = state.split_last_chunk().ok_or_else(damaged)?;
        let mut checksum = Checksum::default();
        checksum.add(body);
        require(checksum.words() == *expected)?;

        let (_, sections): (&StateHeader, _) = body.split_first_chunk().ok_or_else(damaged)?;
        let mut reader = Reader(sections);
        let is_same_surface = reader.skip_equal(|writer| self.write_surface(writer));
        if is_same_surface && reader.skip_equal(|writer| self.write_makeup(writer)) {
            return self.read_motion(reader);
        }
        let mut reader = Reader(sections);
        // The new cloth takes the place of this one.
        let mut room = self.room;
        room.held_bytes = room.held_bytes.saturating_sub(self.bytes() as u64);
        let mut cloth = Self::read_structure(&mut reader, room)?;
        cloth.room.held_bytes += cloth.bytes() as u64;
        cloth.surface.version = self.surface.version + u64::from(!is_same_surface);
        cloth.collision.adopt(&self.collision);
        cloth.read_motion(reader)?;
        crate::memory::check()?;
        *self = cloth;
        Ok(())
    }
}
