//! Locking that lets queries from many threads share no cache line.

mod lock;
pub(crate) mod readers;

#[allow(unused_imports, reason = "no object is mutable yet")]
pub(crate) use lock::{Holder, Lock, ReadGuard, WriteGuard};
