//! Runs Kerf in the default floating-point mode, whatever mode the host's thread is in.

use arch::{DEFAULT, MODE_BITS, read, write};
use std::cell::Cell;

thread_local! {
    /// The mode that the running call replaced, if it had to.
    static REPLACED: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Not inlined, so that the thread is looked up anew: a call may resume on another one.
#[inline(never)]
fn swap_replaced(mode: Option<u64>) -> Option<u64> {
    REPLACED.replace(mode)
}

/// Runs a hook in the host's own mode, since it may run the host's other jobs meanwhile.
pub(super) fn in_host_mode(hook: impl FnOnce()) {
    let (own, host) = (read(), swap_replaced(None));
    // SAFETY: both modes were read from the CPU.
    unsafe { write(host.unwrap_or(own)) };
    hook();
    // SAFETY: as above.
    unsafe { write(own) };
    swap_replaced(host);
}

/// Sets the default mode if it differs, and restores the host's on drop.
pub(super) struct DefaultFloatMode {
    host: Option<u64>,
}

impl DefaultFloatMode {
    #[inline]
    pub(super) fn enter() -> Self {
        let host = Some(read()).filter(|host| host & MODE_BITS != DEFAULT);
        if let Some(host) = host {
            // SAFETY: the default mode, with the flags that were read.
            unsafe { write(host & !MODE_BITS | DEFAULT) };
            swap_replaced(Some(host));
        }
        Self { host }
    }
}

impl Drop for DefaultFloatMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(host) = self.host {
            swap_replaced(None);
            // SAFETY: `enter` read it.
            unsafe { write(host) };
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod arch {
    use std::arch::asm;

    /// All of MXCSR but its sticky flags: flushing, rounding and exception masks.
    pub(super) const MODE_BITS: u64 = 0xFFC0;
    pub(super) const DEFAULT: u64 = 0x1F80;

    #[inline]
    pub(super) fn read() -> u64 {
        let mut mode = 0u32;
        // SAFETY: stores four bytes to a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode.into()
    }

    /// # Safety
    ///
    /// No bit is set that `read` has not given, but for those of the default.
    #[inline]
    pub(super) unsafe fn write(mode: u64) {
        let mode = mode as u32;
        // SAFETY: the caller's contract.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod arch {
    use std::arch::asm;

    pub(super) const MODE_BITS: u64 = u64::MAX;
    pub(super) const DEFAULT: u64 = 0;

    #[inline]
    pub(super) fn read() -> u64 {
        let mode;
        // SAFETY: reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    /// # Safety
    ///
    /// No bit is set that `read` has not given, but for those of the default.
    #[inline]
    pub(super) unsafe fn write(mode: u64) {
        // SAFETY: the caller's contract.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// WebAssembly has only one mode; other targets keep the host's.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod arch {
    pub(super) const MODE_BITS: u64 = u64::MAX;
    pub(super) const DEFAULT: u64 = 0;

    pub(super) fn read() -> u64 {
        DEFAULT
    }

    pub(super) unsafe fn write(_: u64) {}
}
