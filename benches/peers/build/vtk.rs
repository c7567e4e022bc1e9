//! Compiles the shim for the VTK under `KERF_VTK`, if that is set. The race does not link to it.

use std::env;
use std::path::PathBuf;
use std::process::Command;

const MODULES: [&str; 5] =
    ["FiltersCore", "CommonExecutionModel", "CommonDataModel", "CommonCore", "sys"];

pub fn build() {
    println!("cargo:rerun-if-changed=vtk");
    println!("cargo:rerun-if-env-changed=KERF_VTK");
    // Only a release build is ever timed, so lints and tests need no VTK.
    let is_timed = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let Some(prefix) = env::var_os("KERF_VTK").map(PathBuf::from).filter(|_| is_timed) else {
        return;
    };
    // The headers' folder and the libraries' names both end in the version.
    let folders = prefix.join("include").read_dir().into_iter().flatten().flatten();
    let version = folders
        .filter_map(|folder| Some(folder.file_name().to_str()?.strip_prefix("vtk-")?.to_owned()))
        .max()
        .expect("KERF_VTK is a prefix with include/vtk-VERSION");
    let shim = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("vtk.so");
    let prefix = prefix.display();
    let mut compiler = Command::new(env::var_os("CXX").unwrap_or("c++".into()));
    compiler.args(["-std=c++17", "-O3", "-DNDEBUG", "-shared", "-fPIC", "vtk/shim.cpp"]);
    compiler.args([
        format!("-isystem{prefix}/include/vtk-{version}"),
        format!("-idirafter{prefix}/include"),
        format!("-L{prefix}/lib"),
        format!("-Wl,-rpath,{prefix}/lib"),
    ]);
    compiler.args(MODULES.map(|module| format!("-lvtk{module}-{version}"))).arg("-o").arg(&shim);
    assert!(compiler.status().is_ok_and(|status| status.success()), "{compiler:?} failed");
    println!("cargo:rustc-env=KERF_VTK_SHIM={}", shim.display());
}
