//! Allocation that fails with a status, for sizes that come from input.

use crate::Result;
use crate::error::error;

/// An empty vector with room for `capacity` elements.
pub(crate) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    try_reserve_exact(&mut vector, capacity)?;
    crate::pages::prefer_huge(vector.spare_capacity_mut());
    Ok(vector)
}

/// A vector of `len` copies of `value`.
pub(crate) fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut vector = try_with_capacity(len)?;
    vector.resize(len, value);
    Ok(vector)
}

/// Makes room for `additional` more elements.
pub(crate) fn try_reserve_exact<T>(vector: &mut Vec<T>, additional: usize) -> Result<()> {
    vector.try_reserve_exact(additional).map_err(|_| {
        let bytes = additional.saturating_mul(size_of::<T>());
        error!(OutOfMemory, "the allocator refused {bytes} bytes")
    })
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

/// Asks for `bytes` and gives them back, before work that takes about as much in many blocks.
pub(crate) fn probe_room(bytes: u64) -> Result<()> {
    let block = try_with_capacity::<u8>(bytes.try_into().unwrap_or(usize::MAX))?;
    drop(std::hint::black_box(block));
    Ok(())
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
