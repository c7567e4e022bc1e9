//! The doorway that every export and every parallel task goes through.

use super::float_mode::{DefaultFloatMode, in_host_mode};
use crate::error::error;
use crate::ffi::{KERF_STATUS_OK, KerfStatus, status_of};
use crate::memory::refusals;
use crate::{Error, ErrorKind, Result, zone};
use std::any::Any;
use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // No destructor: the host's threads may outlive anything that could run one.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Runs an export's body, and turns its failure or panic into a status and a message.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> KerfStatus {
    let outcome = protect(body);
    let ran_out = refusals::end_call();
    match outcome {
        Ok(()) => KERF_STATUS_OK,
        Err(error) => report(error, ran_out),
    }
}

/// Leaves Kerf for one of the host's hooks, which may call Kerf again or resume on another thread.
pub(crate) fn call_host(hook: impl FnOnce()) {
    zone::set_aside(|| refusals::set_aside(|| in_host_mode(hook)));
}

/// Runs `body` in the default floating-point mode, and turns its panic into an error.
#[inline]
pub(crate) fn protect(body: impl FnOnce() -> Result<()>) -> Result<()> {
    // A call that is not inlined keeps arithmetic from moving across the change of mode.
    #[inline(never)]
    fn run(body: impl FnOnce() -> Result<()>) -> Result<()> {
        body()
    }
    let _mode = DefaultFloatMode::enter();
    catch_unwind(AssertUnwindSafe(|| run(body))).unwrap_or_else(|panic| Err(describe(&*panic)))
}

#[cold]
fn describe(panic: &(dyn Any + Send)) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no detail");
    error!(Internal, "a fault in Kerf was caught, please report it: {text}")
}

/// Allocates nothing. Whatever a call that ran out of memory made of that, memory is the cause.
#[cold]
fn report(error: Error, ran_out: bool) -> KerfStatus {
    let kind = if ran_out { ErrorKind::OutOfMemory } else { error.kind() };
    let cause = if kind == error.kind() { "" } else { "the allocator refused a block, and then: " };
    let mut line = Line { bytes: [0; MESSAGE_BYTES], used: 0 };
    // An error here only cuts a long message short.
    let _ = write!(line, "{cause}{error}");
    MESSAGE.set(line.bytes);
    status_of(kind)
}

/// Whole characters, and at least one zero after them.
struct Line {
    bytes: [u8; MESSAGE_BYTES],
    used: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            // A user's text must not end the string early or add lines to a log.
            let character = if character.is_control() { ' ' } else { character };
            if self.used + character.len_utf8() >= MESSAGE_BYTES {
                return Err(fmt::Error);
            }
            self.used += character.encode_utf8(&mut self.bytes[self.used..]).len();
        }
        Ok(())
    }
}

/// This thread's latest message, valid while the thread lives.
pub(crate) fn last_message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

/// Stops panics from printing. Only a C library owns its panic hook.
pub(crate) fn silence_panics() {
    static SILENCED: std::sync::Once = std::sync::Once::new();
    let hook = |panic: &std::panic::PanicHookInfo| {
        // In WebAssembly a trap follows, and the message is all that the host can still read.
        if cfg!(panic = "abort") {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            report(describe(panic.payload()).within(&place), false);
        }
    };
    if cfg!(any(feature = "c-library", feature = "web")) {
        SILENCED.call_once(|| std::panic::set_hook(Box::new(hook)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::KERF_STATUS_INTERNAL;

    fn message() -> String {
        // SAFETY: the buffer always ends in a zero.
        unsafe { std::ffi::CStr::from_ptr(last_message()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_comes_back_as_a_status() {
        assert_eq!(guard(|| panic!("injected {}", 7)), KERF_STATUS_INTERNAL);
        assert!(message().ends_with("injected 7"));
    }

    #[test]
    fn a_refusal_that_was_unwrapped_is_still_out_of_memory() {
        let refused = || crate::memory::try_with_capacity::<u8>(usize::MAX);
        let unwrapped = || refused().map(drop).map_err(|error| panic!("{error}"));
        assert_eq!(guard(unwrapped), crate::ffi::KERF_STATUS_OUT_OF_MEMORY);
        assert_eq!(guard(|| panic!("the next call")), KERF_STATUS_INTERNAL);
    }

    #[test]
    fn a_long_message_stays_one_line_of_whole_characters() {
        guard(|| Err(error!(BadFile, "a\0b\nc{}", "é".repeat(600))));
        assert!(message().starts_with("a b cé"));
        assert_eq!(message().len(), MESSAGE_BYTES - 1);
    }
}
