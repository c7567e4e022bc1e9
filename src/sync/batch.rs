//! Queries that the host's parallel-for runs, and that all see one state of an object.
//!
//! An edit must wait for them. But the edit may be a job on the very worker that their tasks are
//! queued behind. So a task takes whichever items are next, and an edit that finds no task running
//! takes them itself.

use super::backoff::Backoff;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU64};

/// So many items at a time, after which an edit looks again whether the tasks have started.
const HELPING: usize = 128;

pub(crate) struct Batch<'a> {
    count: u64,
    work: &'a (dyn Fn(Range<usize>) + Sync),
    /// May pass `count`.
    taken: AtomicU64,
    finished: AtomicU64,
    pub(super) thread: usize,
    /// The next batch of the same lock.
    pub(super) link: AtomicPtr<Batch<'static>>,
}

/// Tells running threads apart.
pub(super) fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

impl<'a> Batch<'a> {
    pub(super) fn new(count: usize, work: &'a (dyn Fn(Range<usize>) + Sync)) -> Self {
        let (taken, finished, link) = Default::default();
        Self { count: count as u64, work, taken, finished, thread: this_thread(), link }
    }

    /// Works on the next so many items, as far as there are any.
    pub(crate) fn advance(&self, items: usize) {
        struct Finish<'a>(&'a AtomicU64, u64);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.fetch_add(self.1, Release);
            }
        }
        let start = self.taken.fetch_add(items as u64, Relaxed);
        let end = (start + items as u64).min(self.count);
        if start < end {
            // Items count as finished after a panic too, or an edit would wait for ever.
            let _finish = Finish(&self.finished, end - start);
            (self.work)(start as usize..end as usize);
        }
    }

    /// Returns once no item is left or running.
    pub(super) fn see_through(&self) {
        let mut backoff = Backoff::default();
        loop {
            match self.finished.load(Acquire) {
                finished if finished == self.count => return,
                finished if finished == self.taken.load(Relaxed) => self.advance(HELPING),
                _ => backoff.pause(),
            }
        }
    }
}
