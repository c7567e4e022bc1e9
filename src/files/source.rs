//! Opens files within the limits, and keeps one file from naming others that it should not.

use super::text::quote;
use crate::error::{ensure, error};
use crate::limits::check_limit;
use crate::memory::try_with_capacity;
use crate::{Error, Limits, Result};
use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Fills a slice with the first bytes of the file that it is given the name of, or says why not.
pub type ReadBuffer<'a> = &'a dyn Fn(&str, &mut [u8]) -> std::io::Result<()>;

/// Reads a whole file, unless it is past `limits.max_file_bytes`.
pub fn read_bytes(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    read_whole(path, limits).map_err(|error| error.within(quote_path(path)))
}

fn read_whole(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    Ok(Source::open(path, limits)?.read_all()?.into_owned())
}

/// A path for a message.
pub(crate) fn quote_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.contains(char::is_control) { format!("{text:?}") } else { text.into_owned() }
}

fn io_error(cause: std::io::Error) -> Error {
    error!(Io, "it cannot be read: {cause}")
}

/// Bytes in memory or on disk. Of a file, only the ranges that are asked for are read.
pub(crate) enum Source<'a> {
    Memory(Cow<'a, [u8]>),
    File { file: File, len: u64 },
}

impl Source<'_> {
    pub(crate) fn open(path: &Path, limits: &Limits) -> Result<Self> {
        // Opening a pipe could wait for ever.
        let metadata = path.metadata().map_err(io_error)?;
        ensure!(metadata.is_file(), Io, "it is not a regular file");
        check_limit(metadata.len(), "bytes", limits.max_file_bytes, "max_file_bytes")?;
        Ok(Self::File { file: File::open(path).map_err(io_error)?, len: metadata.len() })
    }

    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File { len, .. } => *len,
        }
    }

    /// The bytes, if they are in memory.
    pub(crate) fn in_memory(&self) -> Option<&[u8]> {
        match self {
            Self::Memory(bytes) => Some(bytes),
            Self::File { .. } => None,
        }
    }

    /// Fills all of `room` with the bytes from `start` on.
    pub(crate) fn read_into(&self, start: u64, room: &mut [u8]) -> Result<()> {
        let Self::File { file, .. } = self else {
            return self.read(start, room.len() as u64).map(|bytes| room.copy_from_slice(&bytes));
        };
        let mut file = file;
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(room)).map_err(io_error)
    }

    pub(crate) fn read_all(&self) -> Result<Cow<'_, [u8]>> {
        self.read(0, self.len())
    }

    pub(crate) fn read(&self, start: u64, len: u64) -> Result<Cow<'_, [u8]>> {
        let (end, held) = (start + len, self.len());
        ensure!(end <= held, BadFile, "it is cut short: it has {held} bytes and needs {end}");
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(&bytes[start as usize..end as usize])),
            Self::File { file, .. } => {
                let mut bytes = try_with_capacity(len.try_into().unwrap_or(usize::MAX))?;
                let mut file = file;
                file.seek(SeekFrom::Start(start)).map_err(io_error)?;
                file.take(len).read_to_end(&mut bytes).map_err(io_error)?;
                ensure!(bytes.len() as u64 == len, Io, "it shrank while it was being read");
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

/// Where the files that a model names may lie.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    /// The model's folder, if it came from one.
    pub(crate) folder: Option<&'a Path>,
    pub(crate) allow_outside: bool,
}

const UNLESS_ALLOWED: &str = "which is refused unless outside paths are allowed";

impl<'a> Surroundings<'a> {
    pub(crate) fn of(model: &'a Path, allow_outside: bool) -> Self {
        let folder = model.parent().filter(|folder| !folder.as_os_str().is_empty());
        Self { folder: Some(folder.unwrap_or(Path::new("."))), allow_outside }
    }

    /// Applies the rules to a name, and gives it with forward slashes.
    pub(crate) fn check(&self, name: &str) -> Result<String> {
        ensure!(!name.contains('\0'), BadFile, "its name holds a zero byte");
        let name = name.replace('\\', "/");
        if self.allow_outside {
            return Ok(name);
        }
        let is_absolute = name.starts_with('/') || name.contains(':');
        ensure!(!is_absolute, BadFile, "it is absolute or remote, {UNLESS_ALLOWED}");
        let mut depth = 0;
        for part in name.split('/') {
            depth += match part {
                "" | "." => 0,
                ".." => -1,
                _ => 1,
            };
            ensure!(depth >= 0, BadFile, "it leaves the file's folder, {UNLESS_ALLOWED}");
        }
        Ok(name)
    }

    /// The file that a name stands for.
    pub(crate) fn locate(&self, name: &str) -> Result<PathBuf> {
        let name = self.check(name)?;
        let name = name.strip_prefix("file://").unwrap_or(&name);
        ensure!(!name.contains("://"), Io, "it is remote, and Kerf fetches nothing itself");
        let Some(folder) = self.folder else {
            return Err(error!(Io, "it lies outside the data, and no callback was given for it"));
        };
        let path = folder.join(name);
        if !self.allow_outside {
            let inside = folder.canonicalize().map_err(io_error)?;
            ensure!(
                path.canonicalize().map_err(io_error)?.starts_with(inside),
                BadFile,
                "it is a link that leaves the file's folder, {UNLESS_ALLOWED}"
            );
        }
        Ok(path)
    }

    /// Reads the whole of a named file.
    pub(crate) fn read(&self, name: &str, limits: &Limits) -> Result<Vec<u8>> {
        let bytes = self.locate(name).and_then(|path| read_whole(&path, limits));
        bytes.map_err(|error| error.within(quote(name)))
    }
}
