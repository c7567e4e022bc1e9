//! Chooses the instruction sets to compile, and how the shared library is linked.

use std::env;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");

    // See `InstructionSet::available`.
    println!("cargo:rustc-check-cfg=cfg(baseline_only)");
    let has_vectors =
        env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64" || arch == "aarch64");
    let is_wasm128 = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|it| it.contains("simd128"));
    if is_wasm128 || has_vectors && env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo:rustc-cfg=baseline_only");
    }

    // Unloading would leave the host's threads with dangling thread-locals.
    let os = env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if matches!(os.as_str(), "linux" | "android" | "freebsd") {
        println!("cargo:rustc-cdylib-link-arg=-Wl,-z,nodelete");
    }
    if env::var_os("CARGO_FEATURE_C_LIBRARY").is_some() {
        let arguments: &[&str] = match os.as_str() {
            "linux" => &["-soname,libkerf.so.1", "--build-id=sha1"],
            "android" => &["-soname,libkerf.so", "-z,max-page-size=16384"],
            "macos" => &["-install_name,@rpath/libkerf.1.dylib"],
            _ => &[],
        };
        for argument in arguments {
            println!("cargo:rustc-cdylib-link-arg=-Wl,{argument}");
        }
    }
}
