//! A parsed file, whose buffers and views are loaded on first use and within the limits.

use super::container::Container;
use super::json::{check_version, parse_text, size_up};
use super::schema::{Root, Shading, Whole};
use super::uri::{self, Target};
use super::{extensions, meshopt};
use crate::error::{ensure, error};
use crate::files::source::{ReadBuffer, Source, Surroundings};
use crate::files::text::{decode_text, quote};
use crate::limits::check_limit;
use crate::memory::try_filled;
use crate::{Error, Limits, Result};
use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

pub(super) struct Document<'a> {
    pub(super) root: Root,
    pub(super) limits: Limits,
    pub(super) surroundings: Surroundings<'a>,
    /// About the file as a whole.
    pub(super) warnings: Vec<String>,
    pub(super) shading: Shading,
    source: Source<'a>,
    container: Container,
    read_buffer: Option<ReadBuffer<'a>>,
    buffers: Vec<OnceCell<Source<'static>>>,
    /// Views that were decompressed or read from disk.
    views: Vec<OnceCell<Vec<u8>>>,
    pub(super) bytes_taken: Cell<u64>,
}

/// One of the file's `what`s.
pub(super) fn element<'a, T>(list: &'a [T], index: Whole, what: &str) -> Result<&'a T> {
    let missing = || error!(BadFile, "{what} {index} does not exist: there are {}", list.len());
    list.get(index.index()).ok_or_else(missing)
}

impl<'a> Document<'a> {
    pub(super) fn open(
        source: Source<'a>,
        surroundings: Surroundings<'a>,
        read_buffer: Option<ReadBuffer<'a>>,
        limits: &Limits,
    ) -> Result<Self> {
        check_limit(source.len(), "bytes", limits.max_file_bytes, "max_file_bytes")?;
        let container = Container::of(&source)?;
        let mut document = Self {
            root: Root::default(),
            limits: *limits,
            surroundings,
            warnings: Vec::new(),
            shading: Shading::default(),
            source,
            container,
            read_buffer,
            buffers: Vec::new(),
            views: Vec::new(),
            bytes_taken: Cell::new(0),
        };
        let json = document.json()?;
        document.take_bytes(size_up(&json, limits)?)?;
        let (text, replaced) = decode_text(&json);
        let root: Root = parse_text(&text)?;
        check_version(&root.asset)?;
        let warnings = replaced.into_iter().chain(extensions::check(&root)?).collect();
        document.warnings = warnings;
        document.shading = root.shading();
        document.buffers.resize_with(root.buffers.len(), OnceCell::new);
        document.views.resize_with(root.buffer_views.len(), OnceCell::new);
        document.root = root;
        Ok(document)
    }

    pub(super) fn json(&self) -> Result<Cow<'_, [u8]>> {
        let range = &self.container.json;
        self.source.read(range.start, range.end - range.start)
    }

    /// Counts memory before it is taken. None is given back, so this bounds the work as well.
    pub(super) fn take_bytes(&self, bytes: u64) -> Result<()> {
        let total = self.bytes_taken.get().saturating_add(bytes);
        self.bytes_taken.set(total);
        let limit = self.limits.max_bytes.min(isize::MAX as u64);
        check_limit(total, "decoded bytes", limit, "max_bytes")
    }

    /// A buffer view's bytes, decompressed.
    pub(super) fn view(&self, index: Whole) -> Result<&[u8]> {
        let view = element(&self.root.buffer_views, index, "buffer view")?;
        let kept = &self.views[index.index()];
        if let Some(bytes) = kept.get() {
            return Ok(bytes);
        }
        let load = || match &view.extensions.meshopt {
            None => self.range(view.buffer, view.byte_offset, view.byte_length),
            Some(packing) => {
                let packed =
                    self.range(packing.buffer, packing.byte_offset, packing.byte_length)?;
                self.take_bytes(packing.count.wide() * packing.byte_stride.wide())?;
                meshopt::decode(&packed, packing).map(Cow::Owned)
            }
        };
        match load().map_err(|error| error.within(format_args!("buffer view {index}")))? {
            Cow::Borrowed(bytes) => Ok(bytes),
            Cow::Owned(bytes) => Ok(kept.get_or_init(|| bytes)),
        }
    }

    fn range(&self, buffer: Whole, offset: Whole, len: Whole) -> Result<Cow<'_, [u8]>> {
        let (source, start) = self.locate(buffer, offset, len)?;
        if source.in_memory().is_none() {
            self.take_bytes(len.wide())?;
        }
        source.read(start, len.wide())
    }

    /// Where a range of a buffer is, and at which byte it starts.
    pub(super) fn locate(
        &self,
        buffer: Whole,
        offset: Whole,
        len: Whole,
    ) -> Result<(&Source<'a>, u64)> {
        let (source, start, held) = self.buffer(buffer)?;
        let end = offset.wide() + len.wide();
        ensure!(end <= held, BadFile, "it ends at byte {end} of buffer {buffer}, which has {held}");
        Ok((source, start + offset.wide()))
    }

    /// Where a buffer is, at which byte it starts and how long it is.
    fn buffer(&self, index: Whole) -> Result<(&Source<'a>, u64, u64)> {
        let buffer = element(&self.root.buffers, index, "buffer")?;
        let Some(uri) = buffer.uri.as_deref().filter(|uri| !uri.is_empty()) else {
            return match &self.container.binary {
                Some(chunk) if index.0 == 0 => {
                    Ok((&self.source, chunk.start, chunk.end - chunk.start))
                }
                _ => Err(error!(BadFile, "buffer {index} is missing: it has no URI and no chunk")),
            };
        };
        let kept = &self.buffers[index.index()];
        let source = match kept.get() {
            Some(source) => source,
            None => {
                let source = self.load_buffer(uri, buffer.byte_length);
                let source =
                    source.map_err(|error| error.within(format_args!("buffer {index}")))?;
                kept.get_or_init(|| source)
            }
        };
        Ok((source, 0, source.len()))
    }

    fn load_buffer(&self, uri: &str, len: Whole) -> Result<Source<'static>> {
        let name = match uri::resolve(uri)? {
            Target::Data(bytes) => return Ok(Source::Memory(bytes.into())),
            Target::Path(name) => name,
        };
        let load = || match self.read_buffer {
            Some(read) => {
                let name = self.surroundings.check(&name)?;
                check_limit(len.wide(), "bytes", self.limits.max_file_bytes, "max_file_bytes")?;
                self.take_bytes(len.wide())?;
                let mut bytes = try_filled(0, len.index())?;
                read(&name, &mut bytes).map_err(|cause| error!(Io, "it is missing: {cause}"))?;
                Ok(Source::Memory(bytes.into()))
            }
            None => self.open_buffer(&name, len),
        };
        load().map_err(|error: Error| error.within(quote(&name)))
    }

    fn open_buffer(&self, name: &str, len: Whole) -> Result<Source<'static>> {
        let source = Source::open(&self.surroundings.locate(name)?, &self.limits)?;
        let held = source.len();
        ensure!(held >= len.wide(), BadFile, "it is cut short: it has {held} bytes of {len}");
        // A scene may have a file for each mesh, and a process only so many open at once.
        if self.root.buffers.len() <= 16 {
            return Ok(source);
        }
        self.take_bytes(held)?;
        Ok(Source::Memory(source.read_all()?.into_owned().into()))
    }
}
