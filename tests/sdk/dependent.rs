//! A Rust program that depends on the crate.

use kerf::ffi::{KERF_STATUS_OK, KerfContext, kerf_context_create, kerf_context_destroy};

fn main() {
    let mut context = KerfContext::default();
    // SAFETY: the descriptor may be null, and the output is a live handle.
    assert_eq!(unsafe { kerf_context_create(std::ptr::null(), &mut context) }, KERF_STATUS_OK);
    assert_eq!(kerf_context_destroy(context), KERF_STATUS_OK);
}
