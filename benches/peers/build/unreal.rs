//! Compiles the Unreal plugin's slicing node and its stand-ins, as one file as the engine does.

use std::path::{Path, PathBuf};

const PLUGIN: &str = "../../unreal/Kerf/Source/KerfRuntime";
const STAND_INS: &str = "../../unreal/stand-ins";
const PLUGIN_FILES: [&str; 9] = [
    "Background",
    "CutApply",
    "CutJob",
    "Failures",
    "Geometry",
    "Meshes",
    "Module",
    "Shapes",
    "SliceLibrary",
];

pub fn build() {
    println!("cargo:rerun-if-changed=../../unreal");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    let write = |name: &str, text: &str| std::fs::write(out.join(name), text).expect("it is ours");
    for name in ["KerfSliceLibrary", "KerfSliceTypes"] {
        write(&format!("{name}.generated.h"), "#define GENERATED_BODY()\n");
    }
    let sources = (PLUGIN_FILES.iter().map(|name| format!("Kerf{name}")))
        .chain(["Core", "Objects", "ProceduralMesh"].map(|name| format!("StandIn/{name}")))
        .chain(["unreal".into()]);
    write("all.cpp", &sources.map(|name| format!("#include \"{name}.cpp\"\n")).collect::<String>());

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").includes(["../../include", "bindings", STAND_INS]);
    build
        .includes(["Public", "Private"].map(|folder| Path::new(PLUGIN).join(folder)))
        .include(&out);
    build.define("WITH_EDITOR", "0").define("KERF_IS_LINKED", "1").define("NDEBUG", None);
    build.warnings_into_errors(true).file(out.join("all.cpp")).compile("unreal");
}
