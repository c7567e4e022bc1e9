//! The frame around stored data: a magic word, a format, a length and a checksum.

use super::checksum::Checksum;
use super::words::{Reader, Sink, Writer, damaged, require};
use crate::error::{ensure, error};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_with_capacity};
use crate::{ErrorKind, Limits, Result};

/// The magic word, the format, and the length of the whole in words.
const HEADER_WORDS: usize = 4;

pub(crate) struct FileKind {
    pub(crate) magic: [u8; 4],
    /// Every earlier one must stay readable.
    pub(crate) format: u32,
    pub(crate) name: &'static str,
}

impl FileKind {
    /// How many words a file with this body takes.
    pub(crate) fn len(body: impl FnOnce(&mut Writer)) -> usize {
        HEADER_WORDS + Writer::run(None, body) + Checksum::default().words().len()
    }

    /// `len` is from [`Self::len`].
    pub(crate) fn write(&self, len: usize, sink: Sink, body: impl FnOnce(&mut Writer)) {
        Writer::run_with_checksum(sink, |writer| {
            writer.value(([u32::from_le_bytes(self.magic), self.format], len as u64));
            body(writer);
        });
    }

    pub(crate) fn to_bytes(len: usize, write: impl FnOnce(usize, Sink)) -> Result<Vec<u8>> {
        let mut bytes = try_with_capacity(4 * len)?;
        write(len, &mut |words| bytes.extend(words.iter().flat_map(|word| word.to_le_bytes())));
        Ok(bytes)
    }

    /// Checks the frame, and gives what `body` makes of all that is in it.
    pub(crate) fn read<T>(
        &self,
        bytes: &[u8],
        limits: &Limits,
        body: impl FnOnce(&mut Reader) -> Result<T>,
    ) -> Result<T> {
        self.check_header(bytes)?;
        check_limit(bytes.len() as u64, "bytes", limits.max_bytes, "max_bytes")?;
        let copy;
        // Kerf builds for little-endian machines only.
        let words = match bytemuck::try_cast_slice(bytes) {
            Ok(words) => words,
            Err(_) => {
                let words = bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it));
                copy = try_collect(words.len(), words)?;
                &copy[..]
            }
        };
        let read = || {
            let mut reader =
                Reader(Checksum::strip(words)?.get(HEADER_WORDS..).ok_or_else(damaged)?);
            let value = body(&mut reader)?;
            require(reader.0.is_empty()).map(|()| value)
        };
        read().map_err(|error| match error.kind() {
            ErrorKind::InvalidArgument => error!(BadFile, "it is no sound {}: {error}", self.name),
            _ => error,
        })
    }

    /// Refuses what is no such file of this length, before any more of it is read.
    fn check_header(&self, bytes: &[u8]) -> Result<()> {
        let (len, is_ours) =
            (bytes.len() as u64, bytes.iter().zip(self.magic).all(|(&a, b)| a == b));
        ensure!(is_ours, BadFile, "it is not a saved {}", self.name);
        let Some(header) = bytes.as_chunks::<4>().0.first_chunk::<HEADER_WORDS>() else {
            return Err(error!(BadFile, "it is cut short: it has only {len} bytes"));
        };
        let [_, format, low, high] = header.map(u32::from_le_bytes);
        ensure!(format > 0, BadFile, "it is damaged: it has format 0");
        ensure!(
            format <= self.format,
            Unsupported,
            "it has format {format}, from a later release; this one reads up to {}",
            self.format
        );
        let saved = (u64::from(low) | u64::from(high) << 32).saturating_mul(4);
        ensure!(
            saved == len,
            BadFile,
            "it is cut short or damaged: it has {len} bytes, but was saved with {saved}"
        );
        Ok(())
    }
}
