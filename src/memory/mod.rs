//! What happens when the host's allocator refuses a block.
//!
//! - Asked for through a `try_*` helper here, the block is an `OutOfMemory` error at once. Take
//!   blocks whose size follows the input this way, and before changing any object.
//! - Any other block is lent by the system's allocator, so plain growth is safe everywhere. The
//!   call then fails at its next helper, or at the [`check`] before it makes a handle, fills a
//!   cache or starts an edit. Its loans go back as it returns.
//! - An edit that has begun finishes on its loans, and the object keeps them.
//!
//! A Rust program has no such hook: there, only the helpers survive a refusal.

pub(crate) mod refusals;

pub(crate) use refusals::{check, without_failing};

use crate::error::error;
use crate::{Error, Result};

/// An empty vector with room for `capacity` elements.
pub(crate) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    try_reserve_exact(&mut vector, capacity)?;
    Ok(vector)
}

/// A vector of `len` copies of `value`.
pub(crate) fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut vector = try_with_capacity(len)?;
    vector.resize(len, value);
    Ok(vector)
}

/// Makes room for `additional` more elements.
#[inline]
pub(crate) fn try_reserve_exact<T>(vector: &mut Vec<T>, additional: usize) -> Result<()> {
    if vector.capacity() - vector.len() >= additional
        || refusals::without_loan(&mut || vector.try_reserve_exact(additional).is_ok())
    {
        return Ok(());
    }
    Err(refusal(additional.saturating_mul(size_of::<T>())))
}

#[cold]
fn refusal(bytes: usize) -> Error {
    refusals::note_failure();
    error!(OutOfMemory, "the allocator refused memory to a call that needs {bytes} more bytes")
}

/// The heap bytes that a vector holds.
pub(crate) fn heap_bytes<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

/// Makes room for `additional` more elements, growing by doubling.
#[inline]
pub(crate) fn try_grow<T>(vector: &mut Vec<T>, additional: usize) -> Result<()> {
    if vector.capacity() - vector.len() >= additional {
        return Ok(());
    }
    try_reserve_exact(vector, additional.max(vector.len()))
}

/// The capacity that holds `count` elements. It grows by half even while few of them are in use.
fn capacity_for<T>(vector: &Vec<T>, count: usize) -> usize {
    let capacity = vector.capacity();
    if count <= capacity { capacity } else { count.max(capacity * 3 / 2) }
}

/// Makes room for `count` elements in all.
pub(crate) fn try_hold<T>(vector: &mut Vec<T>, count: usize) -> Result<()> {
    try_reserve_exact(vector, capacity_for(vector, count) - vector.len())
}

/// The bytes that [`try_hold`] adds.
pub(crate) fn growth_to_hold<T>(vector: &Vec<T>, count: usize) -> usize {
    (capacity_for(vector, count) - vector.capacity()) * size_of::<T>()
}

/// Collects an iterator of at most `capacity` elements.
pub(crate) fn try_collect<T>(capacity: usize, values: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut vector = try_with_capacity(capacity)?;
    vector.extend(values);
    Ok(vector)
}

/// Appends the values that come with `true`, without a branch. `vector` has room for them all.
#[inline(always)]
pub(crate) fn extend_where<T: Copy>(vector: &mut Vec<T>, values: impl Iterator<Item = (T, bool)>) {
    let (room, mut count) = (vector.spare_capacity_mut(), 0);
    for (value, is_wanted) in values {
        room[count].write(value);
        count += usize::from(is_wanted);
    }
    // SAFETY: each of the first `count` places was written before the count passed it.
    unsafe { vector.set_len(vector.len() + count) };
}
