//! Locking that lets queries from many threads share no cache line.

mod lock;
pub(crate) mod readers;

pub(crate) use lock::{Holder, Lock, ReadGuard, WriteGuard};
