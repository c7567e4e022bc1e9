//! A host of the C ABI: a context that cleans up, and helpers for statuses and streams.

use kerf::ffi::*;
use kerf::geometry::InstructionSet;
use std::ffi::{CStr, c_void};
use std::sync::Mutex;

pub fn last_error() -> String {
    unsafe { CStr::from_ptr(kerf_last_error()) }.to_str().unwrap().to_owned()
}

/// Asserts that a call succeeded.
#[track_caller]
#[inline]
pub fn ok(status: KerfStatus) {
    assert!(status == KERF_STATUS_OK, "status {status}: {}", last_error());
}

/// Asserts that a call failed with `expected`, and with a message that holds `words`.
#[track_caller]
pub fn refused(status: KerfStatus, expected: KerfStatus, words: &str) {
    let message = last_error();
    assert_eq!(status, expected, "{message}");
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

/// Calls a function that fills an output struct, with `struct_size` set, and gives the struct.
#[track_caller]
pub fn info<T: Default>(get: impl FnOnce(*mut T) -> KerfStatus) -> T {
    let mut value = T::default();
    assert!(size_of::<T>() >= 4);
    unsafe { (&raw mut value).cast::<u32>().write_unaligned(size_of::<T>() as u32) };
    ok(get(&raw mut value));
    value
}

/// Calls a function that writes one value, such as a new handle, and gives it.
#[track_caller]
pub fn made<T: Default>(create: impl FnOnce(*mut T) -> KerfStatus) -> T {
    let mut value = T::default();
    ok(create(&raw mut value));
    value
}

/// Calls a function of (array, capacity, count) once to count and once to fill.
#[track_caller]
pub fn list<T: Default + Clone>(get: impl Fn(*mut T, u32, *mut u32) -> KerfStatus) -> Vec<T> {
    let mut count = made(|count| get(std::ptr::null_mut(), 0, count));
    let mut values = vec![T::default(); count as usize];
    ok(get(values.as_mut_ptr(), count, &raw mut count));
    values
}

/// A stream over whole elements of `values`.
pub fn stream<T>(values: &[T], format: KerfFormat, components: u32) -> KerfStream {
    let (count, stride) = (values.len() as u32, size_of::<T>() as u32);
    KerfStream { data: values.as_ptr().cast(), count, stride, format, components }
}

/// A buffer over whole elements of `values`.
pub fn buffer<T>(values: &mut [T], format: KerfFormat, components: u32) -> KerfBuffer {
    let (capacity, stride) = (values.len() as u32, size_of::<T>() as u32);
    KerfBuffer { data: values.as_mut_ptr().cast(), capacity, stride, format, components }
}

/// A context that is destroyed on drop.
pub struct Host {
    pub context: KerfContext,
}

impl Default for Host {
    fn default() -> Self {
        Self::with(&KerfContextDesc::default())
    }
}

impl Host {
    pub fn with(desc: &KerfContextDesc) -> Self {
        Self { context: made(|context| unsafe { kerf_context_create(desc, context) }) }
    }

    /// A context whose parallel-for gives half of each batch to a new thread.
    pub fn with_two_threads() -> Self {
        Self::with(&KerfContextDesc { parallel_for: Some(on_two_threads), ..Default::default() })
    }

    pub fn info(&self) -> KerfContextInfo {
        info(|info| unsafe { kerf_context_get_info(self.context, info) })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        kerf_context_destroy(self.context);
    }
}

unsafe extern "C" fn on_two_threads(
    _: *mut c_void,
    count: u32,
    _: u32,
    task: KerfTask,
    data: *mut c_void,
) {
    let (task, address) = (task.unwrap(), data.expose_provenance());
    std::thread::scope(|scope| {
        scope.spawn(|| unsafe {
            task(std::ptr::with_exposed_provenance_mut(address), count / 2, count)
        });
        unsafe { task(data, 0, count / 2) };
    });
}

/// Runs `work` on each instruction set that the CPU has, asserts that all agree, and gives the
/// result. Compare that with a pinned value to hold other platforms to it as well.
#[track_caller]
pub fn same_on_every_path<T: PartialEq + std::fmt::Debug>(work: impl Fn() -> T) -> T {
    static CHOOSING: Mutex<()> = Mutex::new(());
    let _turn = CHOOSING.lock();
    let run = |set: InstructionSet| {
        ok(kerf_simd_set(set as KerfSimd));
        (set, work())
    };
    let mut results: Vec<_> = InstructionSet::available().map(run).collect();
    let (_, scalar) = results.remove(0);
    for (set, result) in results {
        assert_eq!(result, scalar, "{set:?} differs from the scalar path");
    }
    scalar
}

/// FNV-1a over words, for pinning results.
pub fn hash_words(hash: u64, words: impl IntoIterator<Item = u32>) -> u64 {
    words
        .into_iter()
        .fold(hash, |hash, word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01B3))
}
