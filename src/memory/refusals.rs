//! What the allocator has refused the call that runs on this thread.
//!
//! Functions that touch the thread's record are not inlined, so that the thread is looked up anew:
//! a call may resume on another one after the host's parallel-for.

use crate::Result;
use crate::error::ensure;
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

/// The host's allocator has refused a block.
const REFUSED: u8 = 1;
/// A refusal has become an error, which may have been dropped or reworded since.
const FAILED: u8 = 2;
/// The block that is being asked for needs no loan: its caller takes no for an answer.
const NO_LOAN: u8 = 4;
/// The work in hand cannot be undone.
const MUST_FINISH: u8 = 8;

thread_local! {
    /// Zero between calls, and while the host's code runs.
    static FLAGS: Cell<u8> = const { Cell::new(0) };
}

// These spare calls the look-up of their thread. A thread needs only its own store to the second.
static HAS_HOOKS: AtomicBool = AtomicBool::new(false);
static WAS_EVER_REFUSED: AtomicBool = AtomicBool::new(false);

/// Call it before the host's allocator serves its first block.
pub(crate) fn expect_hooks() {
    HAS_HOOKS.store(true, Relaxed);
}

#[inline(never)]
fn change(change: impl FnOnce(u8) -> u8) -> u8 {
    FLAGS.with(|flags| flags.replace(change(flags.get())))
}

#[cold]
fn raise(raised: u8) -> u8 {
    WAS_EVER_REFUSED.store(true, Relaxed);
    change(|flags| flags | raised)
}

/// Notes that the host's allocator refused a block, and says whether that has to be lent.
#[cfg(feature = "c-library")]
pub(crate) fn note_refusal() -> bool {
    raise(REFUSED) & NO_LOAN == 0
}

pub(super) fn note_failure() {
    raise(FAILED);
}

/// Runs `reserve`, which says whether it got its block. A call that is bound to fail gets no more.
#[inline]
pub(super) fn without_loan(reserve: &mut dyn FnMut() -> bool) -> bool {
    #[inline(never)]
    fn ask_host(reserve: &mut dyn FnMut() -> bool) -> bool {
        FLAGS.with(|flags| match flags.get() {
            before if before & MUST_FINISH != 0 => reserve(),
            before if before & REFUSED != 0 => false,
            before => {
                flags.set(before | NO_LOAN);
                let is_granted = reserve();
                flags.set(flags.get() & !NO_LOAN);
                is_granted
            }
        })
    }
    if HAS_HOOKS.load(Relaxed) { ask_host(reserve) } else { reserve() }
}

/// Fails if the call has been refused a block. It stands before whatever outlives the call.
#[inline]
pub(crate) fn check() -> Result<()> {
    let flags = if WAS_EVER_REFUSED.load(Relaxed) { change(|flags| flags) } else { 0 };
    ensure!(
        flags & (REFUSED | MUST_FINISH) != REFUSED,
        OutOfMemory,
        "the allocator refused a block"
    );
    Ok(())
}

/// Runs work that cannot be undone: every block that the host refuses is lent, and fails nothing.
#[inline]
pub(crate) fn without_failing<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(u8);
    impl Drop for Restore {
        fn drop(&mut self) {
            change(|_| self.0);
        }
    }
    let _restore = HAS_HOOKS.load(Relaxed).then(|| Restore(change(|flags| flags | MUST_FINISH)));
    work()
}

/// Runs the host's code, which may make other calls on this thread or move this call to another.
pub(crate) fn set_aside(hook: impl FnOnce()) {
    let own = change(|_| 0);
    hook();
    change(|_| own);
}

/// Clears the thread's record as a call ends. Says whether a refusal became an error on the way.
#[inline]
pub(crate) fn end_call() -> bool {
    WAS_EVER_REFUSED.load(Relaxed) && change(|_| 0) & FAILED != 0
}

/// Carries what the tasks of a batch were refused to the call that waits for them.
#[derive(Default)]
pub(crate) struct OfTasks(AtomicU8);

impl OfTasks {
    /// Clears the thread's record as a task ends.
    pub(crate) fn end_task(&self) {
        if WAS_EVER_REFUSED.load(Relaxed) {
            self.0.fetch_or(change(|_| 0), Relaxed);
        }
    }

    pub(crate) fn pass_to_call(self) {
        if let flags @ 1.. = self.0.into_inner() {
            raise(flags);
        }
    }
}
