//! What a context holds: limits, the host's parallel-for, and the account of its objects.

use super::guard::{call_host, protect};
use crate::error::{ensure, error};
use crate::ffi::KerfParallelFor;
use crate::memory::refusals;
use crate::sync::Jobs;
use crate::zone::Zone;
use crate::{Error, Limits, Result};
use parking_lot::Mutex;
use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub(crate) struct Context {
    pub(crate) limits: Limits,
    parallel_for: KerfParallelFor,
    user: *mut c_void,
    pub(super) is_destroyed: AtomicBool,
    pub(super) objects: AtomicU64,
    pub(super) bytes: AtomicU64,
}

// SAFETY: `user` is only handed back to the host's hook, which any thread may call.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

impl Context {
    /// # Safety
    ///
    /// The hook does what the header asks of it, given `user`, as long as the context lives.
    pub(crate) unsafe fn new(
        limits: Limits,
        parallel_for: KerfParallelFor,
        user: *mut c_void,
    ) -> Self {
        Self {
            limits,
            parallel_for,
            user,
            is_destroyed: AtomicBool::new(false),
            objects: AtomicU64::new(0),
            bytes: AtomicU64::new(0),
        }
    }

    pub(crate) fn live_objects(&self) -> u64 {
        self.objects.load(Relaxed)
    }

    pub(crate) fn live_bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Refuses work that would take the context past its bytes. Call it before allocating.
    pub(crate) fn check_room(&self, bytes: u64) -> Result<()> {
        let (held, limit) = (self.live_bytes(), self.limits.max_bytes);
        ensure!(
            held.saturating_add(bytes) <= limit,
            LimitExceeded,
            "{bytes} more bytes beside the context's {held} are past the limit max_bytes = {limit}"
        );
        Ok(())
    }

    /// The host's parallel-for, as the features know it.
    pub(crate) fn jobs(self: &Arc<Self>) -> Jobs {
        let context = self.clone();
        match self.parallel_for {
            Some(_) => Jobs::new(move |count, body| context.for_each_range(count, 1, body)),
            None => Jobs::default(),
        }
    }

    /// Runs `body` on disjoint ranges that cover `0..count`, through the host's parallel-for if
    /// there is one. Of several failures it returns the one from the lowest range.
    ///
    /// The host's code runs meanwhile: hold objects by `Arc`, and locks by `Lock::read_in_batch`.
    pub(crate) fn for_each_range(
        &self,
        count: u32,
        min_range: u32,
        body: &(dyn Fn(Range<usize>) -> Result<()> + Sync),
    ) -> Result<()> {
        let Some(parallel_for) = self.parallel_for.filter(|_| count > min_range) else {
            return body(0..count as usize);
        };
        let batch = Batch {
            count,
            body,
            done: AtomicU64::new(0),
            failure: Mutex::new(None),
            refusals: Default::default(),
        };
        let data = (&raw const batch).cast_mut().cast();
        // SAFETY: the header binds the hook to return only after every task has.
        call_host(|| unsafe { parallel_for(self.user, count, min_range, Some(run_task), data) });
        batch.refusals.pass_to_call();
        match (batch.failure.into_inner(), batch.done.into_inner()) {
            (Some((_, error)), _) => Err(error),
            (None, done) if done == u64::from(count) => Ok(()),
            (None, done) => {
                Err(error!(InvalidArgument, "the parallel_for hook ran {done} items of {count}"))
            }
        }
    }
}

struct Batch<'a> {
    count: u32,
    body: &'a (dyn Fn(Range<usize>) -> Result<()> + Sync),
    done: AtomicU64,
    failure: Mutex<Option<(u32, Error)>>,
    refusals: refusals::OfTasks,
}

unsafe extern "C" fn run_task(data: *mut c_void, begin: u32, end: u32) {
    // SAFETY: `data` is the batch that `for_each_range` is waiting on.
    let batch = unsafe { &*data.cast::<Batch<'_>>() };
    let range = begin.min(batch.count) as usize..end.max(begin).min(batch.count) as usize;
    batch.done.fetch_add(range.len() as u64, Relaxed);
    let run = || {
        let _zone = Zone::Job.enter();
        (batch.body)(range)
    };
    if let Err(error) = protect(run) {
        let mut failure = batch.failure.lock();
        if failure.as_ref().is_none_or(|&(first, _)| begin < first) {
            *failure = Some((begin, error));
        }
    }
    batch.refusals.end_task();
}
