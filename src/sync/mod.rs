//! Locking that lets queries from many threads share no cache line.

mod backoff;
mod batch;
mod lock;
pub(crate) mod readers;

pub(crate) use backoff::Backoff;
pub(crate) use lock::{Lock, ReadGuard, WriteGuard};
