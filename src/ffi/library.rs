//! What belongs to no object: version, allocator, instruction set and the latest message.

use super::KerfStatus;
use super::runtime::guard::last_message;
use super::runtime::pointers::choice;
use super::runtime::{allocator, guard};
use crate::error::error;
use crate::geometry::InstructionSet;
use std::ffi::{c_char, c_void};

/// The message of this thread's latest failure: one line of UTF-8, empty before the first.
/// Never null. Kerf owns it, and the thread's next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_last_error() -> *const c_char {
    last_message()
}

/// This header's version: major * 1000000 + minor * 1000 + patch.
pub const KERF_VERSION: u32 = 1001000;

/// The library's version. It serves this header if it is at least `KERF_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_version() -> u32 {
    KERF_VERSION
}

/// Returns `size` bytes at a multiple of `alignment`, a power of two, or null. Any block may be
/// refused: the call then gives `KERF_STATUS_OUT_OF_MEMORY` and changes nothing, or succeeds with
/// its usual result. To get that far Kerf borrows from the system's allocator. It repays that by
/// the end of the call, except for what an edit or a cloth's step leaves in its object.
pub type KerfAllocate =
    Option<unsafe extern "C" fn(user: *mut c_void, size: usize, alignment: usize) -> *mut c_void>;

/// Frees a block, given the size and alignment that it was allocated with.
pub type KerfFree = Option<
    unsafe extern "C" fn(user: *mut c_void, block: *mut c_void, size: usize, alignment: usize),
>;

/// Makes all of Kerf's memory come from the host. Call it once, before the first context. The
/// hooks must serve any thread until the process ends, and must not call Kerf. `free` gets only
/// blocks that `allocate` gave. `user` may be null.
///
/// A build for Rust hosts returns `KERF_STATUS_UNSUPPORTED`: those keep their global allocator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_allocator_set(
    allocate: KerfAllocate,
    free: KerfFree,
    user: *mut c_void,
) -> KerfStatus {
    guard(|| {
        let allocate = allocate.ok_or_else(|| error!(NullPointer, "allocate is null"))?;
        let free = free.ok_or_else(|| error!(NullPointer, "free is null"))?;
        // SAFETY: the export's contract.
        unsafe { allocator::install(allocator::Hooks { allocate, free, user }) }
    })
}

/// For a Rust program that is linked with the C library's allocator and makes no context. While
/// hooks may still come in, that allocator keeps a list of its blocks.
pub fn rule_out_allocator_hooks() {
    allocator::settle();
}

/// The vector instructions that Kerf runs on. All give the same bits.
pub type KerfSimd = u32;
/// The fastest that the CPU has. This is the default.
pub const KERF_SIMD_BEST: KerfSimd = 0;
/// Plain arithmetic.
pub const KERF_SIMD_SCALAR: KerfSimd = 1;
/// The x86-64 baseline.
pub const KERF_SIMD_SSE2: KerfSimd = 2;
/// x86-64 from about 2013 on.
pub const KERF_SIMD_AVX2: KerfSimd = 3;
/// The arm64 baseline.
pub const KERF_SIMD_NEON: KerfSimd = 4;
/// WebAssembly's 128-bit vectors.
pub const KERF_SIMD_WASM128: KerfSimd = 5;

/// The instructions in use; never `KERF_SIMD_BEST`.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_simd_get() -> KerfSimd {
    InstructionSet::current() as KerfSimd
}

/// Makes the whole process use other instructions, to compare paths or to rule one out.
/// A set that the CPU lacks gets `KERF_STATUS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_simd_set(simd: KerfSimd) -> KerfStatus {
    use InstructionSet::{Avx2, Neon, Scalar, Sse2, Wasm128};
    guard(|| {
        let sets = [InstructionSet::best(), Scalar, Sse2, Avx2, Neon, Wasm128];
        choice(simd, &sets, "simd", "KERF_SIMD_")?.select()
    })
}
