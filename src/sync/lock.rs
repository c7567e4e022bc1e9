//! The lock around every object that can be edited.

use super::batch::{Batch, this_thread};
use super::readers::{self, Reader};
use crate::Result;
use crate::error::ensure;
use parking_lot::{Condvar, Mutex};
use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut, Range};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr};

type Link = AtomicPtr<Batch<'static>>;

#[derive(Default)]
struct State {
    has_writer: bool,
    interrupted: bool,
    /// The batches that no writer has seen through. Each takes itself off before it ends.
    batches: Link,
    /// The address of the one that the writer is at, which does not end meanwhile.
    awaited: usize,
}

impl State {
    fn first_batch(&self) -> Option<&Batch<'static>> {
        // SAFETY: a listed batch is alive, and cannot leave while the state is locked.
        unsafe { self.batches.load(Relaxed).as_ref() }
    }

    fn batches(&self) -> impl Iterator<Item = &Batch<'static>> {
        // SAFETY: as above.
        std::iter::successors(self.first_batch(), |it| unsafe { it.link.load(Relaxed).as_ref() })
    }

    fn unlist(&self, batch: &Batch) {
        let mut links = std::iter::once(&self.batches).chain(self.batches().map(|it| &it.link));
        if let Some(link) = links.find(|link| std::ptr::addr_eq(link.load(Relaxed), batch)) {
            link.store(batch.link.load(Relaxed), Relaxed);
        }
    }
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

    /// Shared access, which writes to no shared memory. Run none of the host's code under it.
    #[inline(always)]
    pub(crate) fn read(&self) -> Result<ReadGuard<'_, T>> {
        loop {
            let reader = readers::announce(self.address());
            if !self.closed.load(SeqCst) {
                return Ok(ReadGuard { lock: self, _reader: reader });
            }
            drop(reader);
            drop(self.state_without_writer()?);
        }
    }

    /// Shared access for `work` on `count` items. `run` has them done by [`Batch::advance`], and may
    /// call the host for that.
    pub(crate) fn read_in_batch(
        &self,
        count: usize,
        work: &(dyn Fn(&T, Range<usize>) + Sync),
        run: impl FnOnce(&Batch) -> Result<()>,
    ) -> Result<()>
    where
        T: Send + Sync,
    {
        struct Listed<'a, T: ?Sized>(&'a Lock<T>, &'a Batch<'a>);
        impl<T: ?Sized> Drop for Listed<'_, T> {
            fn drop(&mut self) {
                let (mut state, address) = (self.0.state.lock(), std::ptr::from_ref(self.1).addr());
                state.unlist(self.1);
                self.0.released.wait_while(&mut state, |state| state.awaited == address);
            }
        }
        // SAFETY: a writer sees each listed batch through first, and then it has no item left.
        let work = |items| work(unsafe { &*self.value.get() }, items);
        let (batch, state) = (Batch::new(count, &work), self.state_without_writer()?);
        let next = state.batches.swap(std::ptr::from_ref(&batch).cast_mut().cast(), Relaxed);
        batch.link.store(next, Relaxed);
        drop(state);
        let _listed = Listed(self, &batch);
        run(&batch)
    }

    /// Exclusive access. A panic while it is held leaves the object fit only for destruction.
    pub(crate) fn write(&self) -> Result<WriteGuard<'_, T>> {
        let mut state = self.state_without_writer()?;
        ensure!(
            !state.batches().any(|batch| batch.thread == this_thread()),
            Busy,
            "this thread is within a batch that holds the object; call again when it returns"
        );
        state.has_writer = true;
        self.closed.store(true, SeqCst);
        let guard = WriteGuard { lock: self };
        while let Some(batch) = state.first_batch().map(std::ptr::from_ref) {
            // SAFETY: it is listed now, and then awaited.
            let batch = unsafe { &*batch };
            state.unlist(batch);
            state.awaited = std::ptr::from_ref(batch).addr();
            drop(state);
            batch.see_through();
            state = self.state.lock();
            state.awaited = 0;
            self.released.notify_all();
        }
        drop(state);
        readers::wait_until_unused(self.address());
        Ok(guard)
    }

    fn state_without_writer(&self) -> Result<parking_lot::MutexGuard<'_, State>> {
        let mut state = self.state.lock();
        self.released.wait_while(&mut state, |state| state.has_writer);
        ensure!(
            !state.interrupted,
            Interrupted,
            "a fault interrupted an earlier edit of the object; it can only be destroyed"
        );
        Ok(state)
    }
}

pub(crate) struct ReadGuard<'a, T: ?Sized> {
    lock: &'a Lock<T>,
    _reader: Reader,
}

impl<T: ?Sized> Deref for ReadGuard<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: a writer waits for announced readers.
        unsafe { &*self.lock.value.get() }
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
        (state.has_writer, state.awaited) = (false, 0);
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
                        lock.write().unwrap().iter_mut().for_each(|n| *n += 1);
                        let seen = lock.read().unwrap();
                        assert!(seen.iter().all(|&n| n == seen[0]));
                    }
                });
            }
        });
        assert_eq!(lock.read().unwrap()[15], 8000);
    }

    #[test]
    fn an_edit_that_a_batch_waits_for_finishes_that_batch_first() {
        let (lock, seen) = (Lock::new(1), Mutex::new(Vec::new()));
        let work =
            |value: &i32, items: Range<usize>| seen.lock().extend(items.map(|it| (it, *value)));
        let run = |batch: &Batch| {
            batch.advance(10);
            assert_eq!(lock.write().err().unwrap().kind(), ErrorKind::Busy);
            std::thread::scope(|scope| _ = scope.spawn(|| *lock.write().unwrap() = 2));
            assert_eq!(*lock.read()?, 2);
            batch.advance(290);
            Ok(())
        };
        lock.read_in_batch(300, &work, run).unwrap();
        assert!(seen.into_inner().into_iter().eq((0..300).map(|item| (item, 1))));
    }

    #[test]
    fn a_panic_during_an_edit_closes_the_object() {
        let lock = Lock::new(1);
        let edit = std::panic::AssertUnwindSafe(|| {
            let _guard = lock.write().unwrap();
            panic!("injected");
        });
        assert!(std::panic::catch_unwind(edit).is_err());
        assert_eq!(lock.read().err().unwrap().kind(), ErrorKind::Interrupted);
        assert_eq!(lock.write().err().unwrap().kind(), ErrorKind::Interrupted);
    }
}
