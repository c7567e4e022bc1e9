//! The one error type: a kind for programs and a message for people.

use std::fmt;

/// What every fallible call returns.
pub type Result<T> = std::result::Result<T, Error>;

/// The class of a failure. Each has a status in the C ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value breaks a documented rule.
    InvalidArgument,
    /// A required pointer is null.
    NullPointer,
    /// A handle is zero.
    NullHandle,
    /// A handle's object was destroyed, or never existed.
    StaleHandle,
    /// A handle belongs to another kind of object.
    WrongHandleKind,
    /// A buffer holds fewer elements than are needed.
    BufferTooSmall,
    /// The input is past one of the [`Limits`](crate::Limits).
    LimitExceeded,
    /// The allocator refused.
    OutOfMemory,
    /// A running batch holds the object.
    Busy,
    /// A file is damaged or is not of its format.
    BadFile,
    /// A file could not be read or written.
    Io,
    /// This build or this CPU cannot do what was asked.
    Unsupported,
    /// A fault in Kerf was caught.
    Internal,
    /// An earlier fault left the object half edited.
    Interrupted,
    /// The caller's progress hook asked to stop.
    Cancelled,
}

/// A failure, with a one-line message that names the argument, the element and the rule.
#[derive(Clone, Debug)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new((kind, message)))
    }

    /// The class of the failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// Says where the failure lies, as `place: message`.
    #[cold]
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind(), format!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}

/// `error!(Kind, "format", ...)` makes an [`Error`].
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))
    };
}

/// `ensure!(condition, "format", ...)` returns an invalid-argument error unless the condition
/// holds; `ensure!(condition, Kind, "format", ...)` returns another kind.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($kind, $($message)+));
        }
    }};
    ($condition:expr, $($message:tt)+) => {
        $crate::error::ensure!($condition, InvalidArgument, $($message)+)
    };
}

pub(crate) use {ensure, error};
