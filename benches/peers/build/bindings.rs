//! Compiles the C++ hosts of the `bindings` area.

pub fn build() {
    for folder in ["bindings", "../../bindings/cpp", "../../include"] {
        println!("cargo:rerun-if-changed={folder}");
    }
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").includes(["../../include", "../../bindings/cpp"]);
    build.warnings_into_errors(true).file("bindings/cut.cpp").compile("bindings");
}
