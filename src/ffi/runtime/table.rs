//! The process-wide table that turns handles into objects.
//!
//! A handle is 8 bits of kind, 32 of generation and 24 of slot index. Slots lie in pages that
//! are never freed, so a lookup needs no lock: it announces the slot, then checks the handle.

use super::Context;
use crate::error::{ensure, error};
use crate::memory::{self, try_collect, try_reserve_exact};
use crate::sync::readers::{self, Reader};
use crate::{Error, Result};
use parking_lot::Mutex;
use std::any::Any;
use std::cell::UnsafeCell;
use std::ops::Deref;
use std::ptr::{NonNull, null_mut};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicPtr, AtomicU64};

const INDEX_BITS: u32 = 24;
const KIND_SHIFT: u32 = 56;
const PAGE_SLOTS: usize = 1 << 10;
const PAGE_COUNT: usize = (1 << INDEX_BITS) / PAGE_SLOTS;

/// A kind of object: the number in its handles' top byte, and its name for messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Kind(pub(crate) u8, &'static str);

macro_rules! kinds {
    ($($constant:ident = $number:literal $name:literal,)*) => {
        impl Kind {
            $(pub(crate) const $constant: Self = Self($number, $name);)*
            const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

kinds! {
    CONTEXT = 1 "context",
    MESH = 2 "mesh",
    HULL = 3 "hull",
    CUT = 4 "cut",
    CLOTH = 20 "cloth",
    CLOTH_DETAIL = 21 "cloth detail",
    LEVEL = 35 "level",
    BLADE = 5 "blade",
    COMPOUND = 6 "compound",
    STRUCTURE = 7 "structure",
    COLLIDER = 25 "collider",
    CAVE = 30 "cave",
    OUTLINES = 31 "outlines",
    TERRAIN = 10 "terrain",
    MESH_TREE = 11 "mesh tree",
    SCENE = 12 "scene",
}

/// A handle struct of the C ABI. Implement it with [`handle!`].
///
/// # Safety
///
/// No other handle struct has the same kind: a lookup takes the kind as proof of the type.
pub(crate) unsafe trait Handle: Copy {
    type Object: Send + Sync + 'static;
    const KIND: Kind;
    fn from_id(id: u64) -> Self;
    fn id(self) -> u64;

    /// Borrows the object without touching shared memory. Its destruction waits meanwhile, so
    /// use [`Self::get`] in a call that runs the host's code, creates or destroys objects.
    #[inline]
    fn borrow(self) -> Result<Borrowed<Self::Object>> {
        let entry = find(self.id(), Self::KIND)?;
        // The kind matched, and `register` stores only this type under it.
        Ok(Borrowed { object: Arc::as_ptr(&entry.object).cast(), entry })
    }

    /// The object, kept alive however long it is held.
    fn get(self) -> Result<Arc<Self::Object>> {
        Ok(self.get_with_context()?.0)
    }

    /// The object and the context that it belongs to.
    fn get_with_context(self) -> Result<(Arc<Self::Object>, Arc<Context>)> {
        let entry = find(self.id(), Self::KIND)?;
        let object = entry.object.clone().downcast().expect("a kind has one type");
        Ok((object, entry.context.clone()))
    }

    /// Gives `object` a new handle, and charges `bytes` to the context until it is destroyed.
    fn register(context: &Arc<Context>, object: Arc<Self::Object>, bytes: usize) -> Result<Self> {
        let entry = Entry { object, context: context.clone(), bytes: AtomicU64::new(bytes as u64) };
        insert(Self::KIND, entry).map(Self::from_id)
    }

    /// Registers all the objects or none.
    fn register_all(
        context: &Arc<Context>,
        objects: impl IntoIterator<Item = (Arc<Self::Object>, usize)>,
    ) -> Result<Vec<Self>> {
        let mut handles = Vec::new();
        for (object, bytes) in objects {
            match Self::register(context, object, bytes) {
                Ok(handle) => handles.push(handle),
                Err(error) => {
                    handles.into_iter().for_each(|handle| drop(handle.destroy()));
                    return Err(error);
                }
            }
        }
        Ok(handles)
    }

    /// Ends the handle. The object lives on while a call or another object holds it.
    fn destroy(self) -> Result<()> {
        remove(self.id(), Self::KIND)
    }
}

#[allow(dead_code, reason = "it exists for its implementations to conflict")]
pub(crate) trait IsTaken<const KIND: u8> {}

/// `handle!(KerfMesh, Mesh, Kind::MESH)` ties a handle struct to the object behind it.
macro_rules! handle {
    ($handle:ident, $object:ty, $kind:expr) => {
        impl $crate::ffi::runtime::table::IsTaken<{ $kind.0 }> for () {}

        // SAFETY: a second use of the kind would implement `IsTaken` twice, and not compile.
        unsafe impl $crate::ffi::runtime::Handle for $handle {
            type Object = $object;
            const KIND: $crate::ffi::runtime::Kind = $kind;

            fn from_id(id: u64) -> Self {
                Self { id }
            }

            fn id(self) -> u64 {
                self.id
            }
        }
    };
}
pub(crate) use handle;

struct Entry {
    object: Arc<dyn Any + Send + Sync>,
    context: Arc<Context>,
    bytes: AtomicU64,
}

/// An entry, with the announcement that keeps it in its slot.
struct Found {
    entry: *const Entry,
    _reader: Reader,
}

impl Deref for Found {
    type Target = Entry;

    #[inline]
    fn deref(&self) -> &Entry {
        // SAFETY: `remove` waits for the reader.
        unsafe { &*self.entry }
    }
}

/// An object that cannot be destroyed until this is dropped.
pub(crate) struct Borrowed<T> {
    object: *const T,
    entry: Found,
}

impl<T> Borrowed<T> {
    /// Records the object's size after an edit.
    pub(crate) fn set_bytes(&self, bytes: usize) {
        let before = self.entry.bytes.swap(bytes as u64, Relaxed);
        self.entry.context.bytes.fetch_add((bytes as u64).wrapping_sub(before), Relaxed);
    }
}

impl<T> Deref for Borrowed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the reader keeps the entry, and so the object, in its slot.
        unsafe { &*self.object }
    }
}

#[derive(Default)]
struct Slot {
    /// The handle that is valid here, or zero.
    live: AtomicU64,
    entry: UnsafeCell<Option<Entry>>,
}

// SAFETY: `entry` is written only while `live` is zero and no reader is left.
unsafe impl Sync for Slot {}

impl Slot {
    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

struct Vacancies {
    /// Generation and index for each slot that is free again.
    reusable: Vec<u64>,
    slots_ever_used: usize,
}

impl Vacancies {
    /// The generation and index of a free slot.
    fn take(&mut self) -> Result<u64> {
        if let Some(place) = self.reusable.pop() {
            return Ok(place);
        }
        let index = self.slots_ever_used;
        ensure!(index < 1 << INDEX_BITS, LimitExceeded, "all 2^24 handles are in use");
        if index.is_multiple_of(PAGE_SLOTS) {
            // With room for every slot, destroying an object never allocates.
            try_reserve_exact(&mut self.reusable, (index + PAGE_SLOTS).next_power_of_two())?;
            let page = try_collect(PAGE_SLOTS, (0..PAGE_SLOTS).map(|_| Slot::default()))?;
            PAGES[index / PAGE_SLOTS].store(page.leak().as_mut_ptr(), Release);
        }
        self.slots_ever_used += 1;
        Ok(index as u64)
    }
}

/// The first slot of each page, or null. All zeros take no room in the library's file.
static PAGES: [AtomicPtr<Slot>; PAGE_COUNT] = [const { AtomicPtr::new(null_mut()) }; PAGE_COUNT];
static VACANCIES: Mutex<Vacancies> =
    Mutex::new(Vacancies { reusable: Vec::new(), slots_ever_used: 0 });

fn index_of(id: u64) -> usize {
    (id & ((1 << INDEX_BITS) - 1)) as usize
}

#[inline]
fn slot_at(index: usize) -> Option<&'static Slot> {
    let page = NonNull::new(PAGES[index / PAGE_SLOTS].load(Acquire))?;
    // SAFETY: a page has that many slots, and is never freed.
    Some(unsafe { page.add(index % PAGE_SLOTS).as_ref() })
}

#[inline(always)]
fn find(id: u64, kind: Kind) -> Result<Found> {
    if let Some(slot) = slot_at(index_of(id)).filter(|_| id >> KIND_SHIFT == u64::from(kind.0)) {
        let reader = readers::announce(slot.address());
        if slot.live.load(SeqCst) == id {
            // SAFETY: the handle was live after the announcement, so `remove` waits for the reader.
            let entry = unsafe { &*slot.entry.get() };
            let entry = entry.as_ref().expect("a live slot has an entry");
            return Ok(Found { entry, _reader: reader });
        }
    }
    Err(refusal(id, kind))
}

#[cold]
fn refusal(id: u64, Kind(number, name): Kind) -> Error {
    match Kind::ALL.iter().find(|kind| id >> KIND_SHIFT == u64::from(kind.0)) {
        _ if id == 0 => error!(NullHandle, "the {name} handle is null"),
        Some(Kind(other, given)) if *other != number => {
            error!(WrongHandleKind, "a {given} handle was given where a {name} handle is needed")
        }
        _ => error!(StaleHandle, "the {name} handle {id:#x} is stale: destroyed, or never created"),
    }
}

fn insert(kind: Kind, entry: Entry) -> Result<u64> {
    let (context, bytes) = (&entry.context, entry.bytes.load(Relaxed));
    let mut vacancies = VACANCIES.lock();
    ensure!(!context.is_destroyed.load(Relaxed), StaleHandle, "the context was destroyed");
    context.check_room(bytes)?;
    memory::check()?;
    let place = vacancies.take()?;
    let slot = slot_at(index_of(place)).expect("a vacant place has its page");
    context.bytes.fetch_add(bytes, Relaxed);
    context.objects.fetch_add(u64::from(kind != Kind::CONTEXT), Relaxed);
    let id = u64::from(kind.0) << KIND_SHIFT | place;
    // SAFETY: the slot is vacant, so no reader looks at its entry until `live` is set.
    unsafe { *slot.entry.get() = Some(entry) };
    slot.live.store(id, SeqCst);
    Ok(id)
}

fn remove(id: u64, kind: Kind) -> Result<()> {
    let slot = slot_at(index_of(id))
        .filter(|_| id >> KIND_SHIFT == u64::from(kind.0))
        .filter(|slot| slot.live.compare_exchange(id, 0, SeqCst, Relaxed).is_ok())
        .ok_or_else(|| refusal(id, kind))?;
    readers::wait_until_unused(slot.address());
    // SAFETY: this thread won the slot, and its last reader has left.
    let entry = unsafe { (*slot.entry.get()).take() };
    if let Some(entry) = &entry {
        entry.context.bytes.fetch_sub(entry.bytes.load(Relaxed), Relaxed);
        entry.context.objects.fetch_sub(u64::from(kind != Kind::CONTEXT), Relaxed);
    }
    VACANCIES.lock().reusable.extend(next_generation(id));
    Ok(())
}

/// The slot's next generation and its index, or `None` when it must be retired.
fn next_generation(id: u64) -> Option<u64> {
    let place = (id & ((1 << KIND_SHIFT) - 1)) + (1 << INDEX_BITS);
    (place < 1 << KIND_SHIFT).then_some(place)
}

/// Destroys every handle of `context`, and lets it have no new one.
pub(crate) fn destroy_all_in(context: &Arc<Context>) {
    let slots = {
        let vacancies = VACANCIES.lock();
        context.is_destroyed.store(true, Relaxed);
        vacancies.slots_ever_used
    };
    for slot in (0..slots).filter_map(slot_at) {
        let id = slot.live.load(SeqCst);
        let kind = Kind((id >> KIND_SHIFT) as u8, "object");
        if id != 0 && find(id, kind).is_ok_and(|entry| Arc::ptr_eq(&entry.context, context)) {
            // Another thread may have destroyed it meanwhile, which is as good.
            let _ = remove(id, kind);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_retired_when_its_generations_run_out() {
        let id = |generation: u64| 2 << KIND_SHIFT | generation << INDEX_BITS | 77;
        assert_eq!(next_generation(id(5)), Some(6 << INDEX_BITS | 77));
        assert_eq!(next_generation(id(u32::MAX.into())), None);
    }
}
