//! Copies a cloth's state out and back. `docs/cloth-state.md` describes the layout.
//!
//! The lasting part, which every later release reads, is the [`structure`] that the user made and
//! its [`motion`]. The solver's caches follow, for this release alone.

mod format_1;
mod motion;
mod structure;

use super::drive::JumpDetector;
use super::object::Cloth;
use super::room::Room;
use crate::Result;
use crate::error::ensure;
use crate::record::{Checksum, Reader, Writer, damaged, require};
use motion::Motion;

const MAGIC: u32 = u32::from_le_bytes(*b"Kerf");
/// Counts changes to the lasting part. Every earlier format must stay readable.
const FORMAT: u32 = 2;
/// Counts changes to the caches' layout or meaning between two releases.
const CACHE_REVISION: u32 = 2;

/// The magic word, the format, and the length of the whole state in words, low half first.
type StateHeader = [u32; 4];

/// What this release's caches start with.
fn release_tag() -> [u32; 4] {
    let [major, minor, patch] = [
        env!("CARGO_PKG_VERSION_MAJOR"),
        env!("CARGO_PKG_VERSION_MINOR"),
        env!("CARGO_PKG_VERSION_PATCH"),
    ]
    .map(|number| number.parse().unwrap_or(0));
    [major, minor, patch, CACHE_REVISION]
}

impl Cloth {
    /// Replaces `state` with all that later steps depend on, but for the colliders. Later releases
    /// restore it too.
    pub fn save(&self, state: &mut Vec<u32>) {
        state.clear();
        self.write_state(self.state_len(), &mut |words| state.extend_from_slice(words));
    }

    /// Refuses what is no state of `len` words, before any more of it is read. Gives its format.
    pub(crate) fn check_state_header(header: Option<StateHeader>, len: u64) -> Result<u32> {
        let [magic, format, low, high] = header.ok_or_else(damaged)?;
        ensure!(magic == MAGIC && format > 0, "the state is not a cloth's");
        ensure!(
            format <= FORMAT,
            Unsupported,
            "the state has format {format}, from a later release; this one reads up to {FORMAT}"
        );
        let saved = u64::from(low) | u64::from(high) << 32;
        ensure!(saved == len, "the state has {len} words of 4 bytes, but was saved with {saved}");
        Ok(format)
    }

    /// How many words a state takes now.
    pub(crate) fn state_len(&self) -> usize {
        Writer::run(None, |writer| self.write_body(0, writer)) + Checksum::default().words().len()
    }

    /// `len` is from [`Self::state_len`].
    pub(crate) fn write_state(&self, len: usize, sink: &mut dyn FnMut(&[u32])) {
        Writer::run_with_checksum(sink, |writer| self.write_body(len, writer));
    }

    fn write_body(&self, len: usize, writer: &mut Writer) {
        writer.value(([MAGIC, FORMAT], len as u64));
        structure::write_surface(&self.surface, writer);
        structure::write_makeup(self, writer);
        motion::write(self, writer);
        writer.value(release_tag());
        self.solver.save_order(writer);
        writer.value(self.drive.pins.detector);
        self.drive.skin.iter().for_each(|skin| writer.value((skin.detector, skin.limits)));
        self.solver.save(writer);
        self.collision.save(&self.surface, writer);
    }

    /// Becomes the cloth that was saved, which undoes later edits too. Unless the topology, the
    /// pins, the paint, the skin or the material differ, it is quick and allocates nothing.
    pub fn restore(&mut self, state: &[u32]) -> Result<()> {
        self.restore_within(&Room::UNLIMITED, state)
    }

    pub(crate) fn restore_within(&mut self, room: &Room, state: &[u32]) -> Result<()> {
        let format = Self::check_state_header(state.first_chunk().copied(), state.len() as u64)?;
        let body = Checksum::strip(state)?;
        let (_, parts): (&StateHeader, _) = body.split_first_chunk().ok_or_else(damaged)?;
        if format == FORMAT {
            return self.read_parts(room, Reader(parts), false);
        }
        let migrated = format_1::migrate(Reader(parts))?;
        self.read_parts(room, Reader(&migrated), true)
    }

    /// `is_from_1_0` for a cloth that may still simulate its back faces.
    fn read_parts(&mut self, room: &Room, parts: Reader, is_from_1_0: bool) -> Result<()> {
        let mut reader = parts;
        let is_same_surface =
            reader.skip_equal(|writer| structure::write_surface(&self.surface, writer));
        if is_same_surface && reader.skip_equal(|writer| structure::write_makeup(self, writer)) {
            let motion = Motion::read(&mut reader, self)?;
            let has_caches = reader.value::<[u32; 4]>()? == release_tag();
            if has_caches && reader.skip_equal(|writer| self.solver.save_order(writer)) {
                motion.apply(self);
                self.read_caches(room, Some(reader));
                return Ok(());
            }
        }
        // The new cloth takes the place of this one.
        let mut room =
            Room { held_bytes: room.held_bytes.saturating_sub(self.bytes() as u64), ..*room };
        let mut reader = parts;
        let mut cloth = structure::read(&mut reader, &room, is_from_1_0)?;
        let is_same_surface =
            is_same_surface && cloth.surface.backs.len() == self.surface.backs.len();
        cloth.surface.version = self.surface.version + u64::from(!is_same_surface);
        Motion::read(&mut reader, &cloth)?.apply(&mut cloth);
        room.held_bytes += cloth.bytes() as u64;
        cloth.collision.adopt(&self.collision, true);
        let has_caches = reader.value::<[u32; 4]>()? == release_tag()
            && cloth.solver.restore_order(&mut reader).is_ok();
        cloth.read_caches(&room, has_caches.then_some(reader));
        crate::memory::check()?;
        cloth.ties = std::mem::take(&mut self.ties);
        *self = cloth;
        Ok(())
    }

    /// Caches that are missing, or do not fit this cloth and its colliders, are made anew.
    fn read_caches(&mut self, room: &Room, reader: Option<Reader>) {
        let read = |mut reader: Reader| {
            let sound = |detector: JumpDetector| require(detector.is_sound()).map(|()| detector);
            self.drive.pins.detector = sound(reader.value()?)?;
            if let Some(skin) = &mut self.drive.skin {
                skin.detector = sound(reader.value()?)?;
                skin.limits = reader.value()?;
                skin.limits = skin
                    .limits
                    .map(|it| if it.lag.length() < 1e12 { it } else { Default::default() });
            }
            self.solver.restore(&mut reader, self.particles.len())?;
            self.collision.restore(&mut reader, room, &self.surface)
        };
        if reader.map(read).is_none_or(|outcome| outcome.is_err()) {
            self.collision.forget_motion();
        }
    }
}
