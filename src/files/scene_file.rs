//! A file on disk or in memory, with the buffers that it names.

use super::model::ReadOptions;
use super::source::{ReadBuffer, Source, Surroundings, quote_path};
use crate::error::{ensure, error};
use crate::limits::check_limit;
use crate::{Error, Result};
use std::path::Path;

/// Where a scene comes from.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct LevelFile<'a> {
    /// The file. Buffers that it names are looked for in its folder.
    pub path: Option<&'a Path>,
    /// The file's contents, if they are in memory already.
    pub bytes: Option<&'a [u8]>,
    /// Supplies the buffers that the file names, in place of the disk. It gets a decoded path
    /// from the file's folder, and fills the slice with that file's first bytes.
    pub read_buffer: Option<ReadBuffer<'a>>,
}

impl<'a> LevelFile<'a> {
    /// A file on disk.
    pub fn at(path: &'a Path) -> Self {
        Self { path: Some(path), ..Self::default() }
    }

    pub(super) fn open(&self, options: &ReadOptions) -> Result<(Source<'a>, Surroundings<'a>)> {
        let (limits, allow_outside) = (&options.limits, options.allow_outside_paths);
        let source = match (self.bytes, self.path) {
            (Some(bytes), _) => Source::Memory(bytes.into()),
            (None, Some(path)) => Source::open(path, limits)?,
            (None, None) => return Err(error!(InvalidArgument, "it has neither a path nor data")),
        };
        check_limit(source.len(), "bytes", limits.max_file_bytes, "max_file_bytes")?;
        ensure!(source.len() > 0, BadFile, "it is empty");
        let nowhere = Surroundings { folder: None, allow_outside };
        Ok((source, self.path.map_or(nowhere, |path| Surroundings::of(path, allow_outside))))
    }

    /// Puts its name before a message.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.within(self.path.map_or("the file".into(), quote_path))
    }

    pub(super) fn stem(&self) -> String {
        self.path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy().into_owned()
    }
}
