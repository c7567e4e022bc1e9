//! tinygltf comes from the system: Debian's `libtinygltf-dev`.

pub fn build() {
    let source = "tinygltf/shim.cpp";
    println!("cargo:rerun-if-changed={source}");
    let mut shim = cc::Build::new();
    shim.cpp(true).std("c++17").define("NDEBUG", None).warnings_into_errors(true);
    shim.file(source).compile("tinygltf_shim");
    println!("cargo:rustc-link-lib=tinygltf");
}
