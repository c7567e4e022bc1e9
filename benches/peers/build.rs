//! Compiles the C++ that stands between the race and its peers.

#[cfg(feature = "cloth")]
#[path = "build/jolt.rs"]
mod jolt;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    #[cfg(feature = "cloth")]
    jolt::build();
}
