//! The one serialiser of saved data.

mod checksum;
mod file;
mod words;

pub(crate) use checksum::Checksum;
pub(crate) use file::FileKind;
pub(crate) use words::{List, Reader, Record, Writer, damaged, record, require};
