//! What calls return.

use crate::ErrorKind;

/// What a call returns: one of the `KERF_STATUS_` constants. Treat any but OK as a failure.
pub type KerfStatus = i32;

/// The call did its work.
pub const KERF_STATUS_OK: KerfStatus = 0;
/// A value breaks a documented rule: a NaN, an index out of range, an unknown constant.
pub const KERF_STATUS_INVALID_ARGUMENT: KerfStatus = 1;
/// A required pointer is null.
pub const KERF_STATUS_NULL_POINTER: KerfStatus = 2;
/// A handle is zero.
pub const KERF_STATUS_NULL_HANDLE: KerfStatus = 3;
/// A handle's object was destroyed, or never existed.
pub const KERF_STATUS_STALE_HANDLE: KerfStatus = 4;
/// A handle belongs to another kind of object.
pub const KERF_STATUS_WRONG_HANDLE_KIND: KerfStatus = 5;
/// A stream, buffer or array holds fewer elements than are needed.
pub const KERF_STATUS_BUFFER_TOO_SMALL: KerfStatus = 6;
/// The input is past one of the context's limits.
pub const KERF_STATUS_LIMIT_EXCEEDED: KerfStatus = 7;
/// The allocator refused.
pub const KERF_STATUS_OUT_OF_MEMORY: KerfStatus = 8;
/// An edit came from within a batch that holds the object, on the thread that made that call.
pub const KERF_STATUS_BUSY: KerfStatus = 9;
/// A file is damaged or is not of its format.
pub const KERF_STATUS_BAD_FILE: KerfStatus = 10;
/// A file could not be read or written.
pub const KERF_STATUS_IO: KerfStatus = 11;
/// This build or this CPU cannot do what was asked.
pub const KERF_STATUS_UNSUPPORTED: KerfStatus = 12;
/// A fault in Kerf was caught. Please report its message.
pub const KERF_STATUS_INTERNAL: KerfStatus = 13;
/// An earlier fault left the object half edited. It can only be destroyed.
pub const KERF_STATUS_INTERRUPTED: KerfStatus = 14;
/// The host's progress hook asked to stop.
pub const KERF_STATUS_CANCELLED: KerfStatus = 15;

pub(crate) fn status_of(kind: ErrorKind) -> KerfStatus {
    match kind {
        ErrorKind::InvalidArgument => KERF_STATUS_INVALID_ARGUMENT,
        ErrorKind::NullPointer => KERF_STATUS_NULL_POINTER,
        ErrorKind::NullHandle => KERF_STATUS_NULL_HANDLE,
        ErrorKind::StaleHandle => KERF_STATUS_STALE_HANDLE,
        ErrorKind::WrongHandleKind => KERF_STATUS_WRONG_HANDLE_KIND,
        ErrorKind::BufferTooSmall => KERF_STATUS_BUFFER_TOO_SMALL,
        ErrorKind::LimitExceeded => KERF_STATUS_LIMIT_EXCEEDED,
        ErrorKind::OutOfMemory => KERF_STATUS_OUT_OF_MEMORY,
        ErrorKind::Busy => KERF_STATUS_BUSY,
        ErrorKind::BadFile => KERF_STATUS_BAD_FILE,
        ErrorKind::Io => KERF_STATUS_IO,
        ErrorKind::Unsupported => KERF_STATUS_UNSUPPORTED,
        ErrorKind::Internal => KERF_STATUS_INTERNAL,
        ErrorKind::Interrupted => KERF_STATUS_INTERRUPTED,
        ErrorKind::Cancelled => KERF_STATUS_CANCELLED,
    }
}
