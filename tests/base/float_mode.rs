//! A host thread that flushes denormals and rounds towards zero.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

use crate::streams::*;
use kerf::ffi::*;
use kerf_testkit::host::{Host, buffer, ok, stream};
use kerf_testkit::shapes::torus;
use std::arch::asm;
use std::hint::black_box;

/// Switches this thread between the default mode and the odd one.
#[inline(never)]
pub fn toggle_mode() {
    #[cfg(target_arch = "x86_64")]
    unsafe {
        let mut mode = 0u32;
        asm!("stmxcsr [{0}]", "xor dword ptr [{0}], 0xE040", "ldmxcsr [{0}]", in(reg) &raw mut mode);
    }
    #[cfg(target_arch = "aarch64")]
    unsafe {
        asm!("mrs {0}, fpcr", "eor {0}, {0}, 0x1C00000", "msr fpcr, {0}", out(reg) _);
    }
}

#[inline(never)]
pub fn is_flushing() -> bool {
    black_box(black_box(f32::MIN_POSITIVE) * black_box(0.5)).to_bits() == 0
}

#[test]
fn a_flushing_host_gets_the_same_bits_and_keeps_its_mode() {
    let (host, model) = (Host::default(), torus(12, 8));
    let values = [1e-40f64, 0.1, -3e-42];
    let custom = given(KERF_ATTRIBUTE_CUSTOM, stream(&values, KERF_FORMAT_F64, 1));
    let work = || {
        let mesh = create(&host, &desc_of(&[positions(&TRIANGLE), custom]));
        let mut bits = [0u32; 3];
        ok(read(mesh, KERF_ATTRIBUTE_CUSTOM, 0, buffer(&mut bits, KERF_FORMAT_F32, 1)));
        assert_eq!(read(mesh, 99, 0, KerfBuffer::default()), INVALID);
        (bits, mass(model.upload(&host)))
    };
    let usual = work();
    assert_eq!(usual.0, values.map(|value| (value as f32).to_bits()));
    assert!(!is_flushing());
    toggle_mode();
    let (odd, is_kept) = (work(), is_flushing());
    toggle_mode();
    assert!(is_kept);
    assert_eq!(odd, usual);
}
