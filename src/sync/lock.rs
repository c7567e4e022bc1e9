//! The lock around every object that can be edited.

use super::readers::{self, Reader};
use crate::error::{ensure, error};
use crate::{Error, Result};
use parking_lot::{Condvar, Mutex};
use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// Who takes a lock, which decides whether others may wait for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder {
    /// A call that runs none of the host's code. Others wait for it.
    Call,
    /// A call that waits in the host's parallel-for, where the same thread may call Kerf again.
    /// Waiting for it could deadlock, so others get a busy status.
    Batch,
}

#[derive(Default)]
struct State {
    writer: Option<Holder>,
    batch_readers: u32,
    interrupted: bool,
}

/// A reader-writer lock. Guards may be dropped on another thread. Never take it twice.
pub(crate) struct Lock<T: ?Sized> {
    /// Set while there is a writer, and for good once one has panicked.
    closed: AtomicBool,
    state: Mutex<State>,
    released: Condvar,
    value: UnsafeCell<T>,
}

// SAFETY: the guards give either many shared references or one exclusive reference.
unsafe impl<T: Send + Sync + ?Sized> Sync for Lock<T> {}

fn busy() -> Error {
    error!(Busy, "a batch that is still running holds the object; call again when it returns")
}

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self {
            closed: AtomicBool::new(false),
            state: Mutex::default(),
            released: Condvar::new(),
            value: UnsafeCell::new(value),
        }
    }
}

impl<T: ?Sized> Lock<T> {
    /// The value, for an owner that keeps writers out by other means.
    #[inline]
    pub(crate) fn as_ptr(&self) -> *const T {
        self.value.get()
    }

    fn address(&self) -> usize {
        (&raw const self.closed).addr()
    }

    /// Shared access. For a [`Holder::Call`] this writes to no shared memory.
    #[inline(always)]
    pub(crate) fn read(&self, holder: Holder) -> Result<ReadGuard<'_, T>> {
        if holder == Holder::Batch {
            self.state_without_writer()?.batch_readers += 1;
            return Ok(ReadGuard { lock: self, reader: None });
        }
        loop {
            let reader = readers::announce(self.address());
            if !self.closed.load(SeqCst) {
                return Ok(ReadGuard { lock: self, reader: Some(reader) });
            }
            drop(reader);
            drop(self.state_without_writer()?);
        }
    }

    /// Exclusive access. A panic while it is held leaves the object fit only for destruction.
    pub(crate) fn write(&self, holder: Holder) -> Result<WriteGuard<'_, T>> {
        let mut state = self.state_without_writer()?;
        if state.batch_readers != 0 {
            return Err(busy());
        }
        state.writer = Some(holder);
        self.closed.store(true, SeqCst);
        drop(state);
        readers::wait_until_unused(self.address());
        Ok(WriteGuard { lock: self })
    }

    fn state_without_writer(&self) -> Result<parking_lot::MutexGuard<'_, State>> {
        let mut state = self.state.lock();
        loop {
            ensure!(
                !state.interrupted,
                Interrupted,
                "a fault interrupted an earlier edit of the object; it can only be destroyed"
            );
            match state.writer {
                None => return Ok(state),
                Some(Holder::Batch) => return Err(busy()),
                Some(Holder::Call) => self.released.wait(&mut state),
            }
        }
    }
}

pub(crate) struct ReadGuard<'a, T: ?Sized> {
    lock: &'a Lock<T>,
    /// `None` for a batch, which is counted instead.
    reader: Option<Reader>,
}

impl<T: ?Sized> Deref for ReadGuard<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: a writer waits for announced readers and gives way to counted ones.
        unsafe { &*self.lock.value.get() }
    }
}

impl<T: ?Sized> Drop for ReadGuard<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.reader.is_none() {
            self.lock.state.lock().batch_readers -= 1;
        }
    }
}

pub(crate) struct WriteGuard<'a, T: ?Sized> {
    lock: &'a Lock<T>,
}

impl<T: ?Sized> Deref for WriteGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: this is the only guard.
        unsafe { &*self.lock.value.get() }
    }
}

impl<T: ?Sized> DerefMut for WriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this is the only guard.
        unsafe { &mut *self.lock.value.get() }
    }
}

impl<T: ?Sized> Drop for WriteGuard<'_, T> {
    fn drop(&mut self) {
        let mut state = self.lock.state.lock();
        state.writer = None;
        state.interrupted = std::thread::panicking();
        self.lock.closed.store(state.interrupted, SeqCst);
        self.lock.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn readers_never_see_half_an_edit() {
        let lock = Lock::new([0u32; 16]);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    for _ in 0..2000 {
                        lock.write(Holder::Call).unwrap().iter_mut().for_each(|n| *n += 1);
                        let seen = lock.read(Holder::Call).unwrap();
                        assert!(seen.iter().all(|&n| n == seen[0]));
                    }
                });
            }
        });
        assert_eq!(lock.read(Holder::Call).unwrap()[15], 8000);
    }

    #[test]
    fn only_calls_that_conflict_with_a_batch_are_busy() {
        let lock = Lock::new(1);
        let batch = lock.read(Holder::Batch).unwrap();
        assert_eq!(*lock.read(Holder::Call).unwrap(), 1);
        assert_eq!(lock.write(Holder::Call).err().unwrap().kind(), ErrorKind::Busy);
        drop(batch);
        let batch = lock.write(Holder::Batch).unwrap();
        assert_eq!(lock.read(Holder::Call).err().unwrap().kind(), ErrorKind::Busy);
        drop(batch);
        assert!(lock.write(Holder::Call).is_ok());
    }

    #[test]
    fn a_panic_during_an_edit_closes_the_object() {
        let lock = Lock::new(1);
        let edit = std::panic::AssertUnwindSafe(|| {
            let _guard = lock.write(Holder::Call).unwrap();
            panic!("injected");
        });
        assert!(std::panic::catch_unwind(edit).is_err());
        assert_eq!(lock.read(Holder::Call).err().unwrap().kind(), ErrorKind::Interrupted);
        assert_eq!(lock.write(Holder::Call).err().unwrap().kind(), ErrorKind::Interrupted);
    }
}
