//! Somebody else's Rust library, with a standard library and an allocator of its own.

#[unsafe(no_mangle)]
pub extern "C" fn other_catches_a_panic() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(7))).is_err().into()
}
