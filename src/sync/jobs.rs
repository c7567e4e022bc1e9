//! Work that the host's parallel-for may spread over its threads.

use crate::Result;
use parking_lot::Mutex;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

type Body<'a> = &'a (dyn Fn(Range<usize>) -> Result<()> + Sync);
type ParallelFor = dyn Fn(u32, Body<'_>) -> Result<()> + Send + Sync;

/// By default it all runs on the calling thread.
#[derive(Clone, Default)]
pub(crate) struct Jobs(Option<Arc<ParallelFor>>);

impl fmt::Debug for Jobs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.0.is_some() { "parallel" } else { "serial" })
    }
}

impl Jobs {
    /// Work is divided no finer, since each task starts with memory of its own.
    const MOST_TASKS: usize = 32;

    /// `parallel_for` runs its body on disjoint ranges that cover a count.
    pub(crate) fn new(
        parallel_for: impl Fn(u32, Body<'_>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self(Some(Arc::new(parallel_for)))
    }

    /// What `work` gives for ranges that cover `0..count`, in their order. The whole must not depend
    /// on where they are divided. A task is worth at least `least` items.
    pub(crate) fn gather<T: Send>(
        &self,
        count: usize,
        least: usize,
        work: impl Fn(Range<usize>) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let tasks = (count / least.max(1)).min(Self::MOST_TASKS);
        let Some(parallel_for) = self.0.as_ref().filter(|_| tasks > 1) else {
            return work(0..count);
        };
        let results = Mutex::new(Vec::new());
        parallel_for(tasks as u32, &|range| {
            let made = work(range.start * count / tasks..range.end * count / tasks)?;
            results.lock().push((range.start, made));
            Ok(())
        })?;
        let mut results = results.into_inner();
        results.sort_by_cached_key(|result| result.0);
        Ok(results.into_iter().flat_map(|result| result.1).collect())
    }
}
