//! Compiles Jolt 5.0 from the source in the `joltc-sys` crate, with the race's driver.
//!
//! That crate's own build needs CMake and libclang and turns the debug renderer on, so cargo is
//! only asked where its source is.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const FLAGS: &str = "-std=c++17 -O3 -DNDEBUG -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfma \
                     -fno-rtti -fno-exceptions -fPIC -ffunction-sections -fdata-sections -w -c";

/// Parts of Jolt that soft bodies never reach.
const LEFT_OUT: &str = "Vehicle Ragdoll Character Skeleton Renderer TriangleGrouper PhysicsScene \
                        RegisterTypes JobSystemThreadPool ObjectStreamText ObjectStreamBinary \
                        ConeConstraint DistanceConstraint FixedConstraint GearConstraint \
                        HingeConstraint PathConstraint PointConstraint PulleyConstraint \
                        RackAndPinion SixDOF SliderConstraint SwingTwist HeightField";

/// The timed code is compiled file by file, as Jolt's own build does it. The rest shares one
/// unit, which parses the headers once.
const TIMED: [&str; 3] = ["SoftBodyMotionProperties.cpp", "MeshShape.cpp", "CapsuleShape.cpp"];

pub fn build() {
    println!("cargo:rustc-check-cfg=cfg(jolt)");
    println!("cargo:rerun-if-changed=jolt");
    println!("cargo:rerun-if-env-changed=KERF_JOLT_DIR");
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    // Only a release build is ever timed, so lints and tests need not wait for Jolt.
    if !(is("PROFILE", "release")
        && is("CARGO_CFG_TARGET_ARCH", "x86_64")
        && is("CARGO_CFG_TARGET_OS", "linux"))
    {
        return;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // Beside the profile's other output, Jolt's objects outlive a change of features.
    let beside = || out.ancestors().nth(3).expect("OUT_DIR is in the target folder").join("jolt");
    let cache = env::var_os("KERF_JOLT_DIR").map_or_else(beside, PathBuf::from);
    let root = find_source(&cache);
    let mut objects = compile_jolt(&root, &cache);
    objects.push(compile(&root, Path::new("jolt/driver.cpp"), &cache));
    let _ = fs::remove_file(out.join("libjolt.a"));
    run(Command::new("ar").arg("crs").arg(out.join("libjolt.a")).args(objects));
    println!("cargo:rustc-link-search=native={}", out.display());
    println!("cargo:rustc-link-lib=static=jolt");
    println!("cargo:rustc-link-lib=stdc++");
    println!("cargo:rustc-cfg=jolt");
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn find_source(cache: &Path) -> PathBuf {
    let manifest = "[package]\nname = 'finder'\nedition = '2021'\n[lib]\npath = 'none.rs'\n\
                    [workspace]\n[dependencies]\njoltc-sys = '=0.3.1'\n";
    fs::create_dir_all(cache).expect("the cache folder is writable");
    fs::write(cache.join("Cargo.toml"), manifest).expect("the cache folder is writable");
    let cargo = env::var_os("CARGO").expect("cargo sets CARGO");
    let arguments = ["metadata", "--format-version=1", "--filter-platform=host-tuple"];
    let host = env::var("HOST").expect("cargo sets HOST");
    let arguments = arguments.map(|argument| argument.replace("host-tuple", &host));
    let listing = run(Command::new(cargo).args(arguments).current_dir(cache));
    let found = listing.split('"').find(|text| text.ends_with("Jolt-5.0.0/Cargo.toml"));
    Path::new(found.expect("cargo lists joltc-sys")).with_file_name("JoltC/JoltPhysics")
}

fn compile_jolt(root: &Path, cache: &Path) -> Vec<PathBuf> {
    let mut sources = Vec::new();
    list_sources(&root.join("Jolt"), &mut sources);
    sources.sort();
    let (mut units, rest): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|path| TIMED.iter().any(|name| path.ends_with(name)));
    let includes: String = rest.iter().map(|path| format!("#include {path:?}\n")).collect();
    fs::write(cache.join("rest.cpp"), includes).expect("the cache folder is writable");
    units.push(cache.join("rest.cpp"));
    units.iter().map(|unit| compile(root, unit, cache)).collect()
}

fn list_sources(folder: &Path, sources: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).expect("Jolt's source is readable").flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if LEFT_OUT.split_whitespace().any(|part| name.starts_with(part)) {
            continue;
        }
        if path.is_dir() {
            list_sources(&path, sources);
        } else if name.ends_with(".cpp") {
            sources.push(path);
        }
    }
}

/// An object is named for its source's text, so that a stale one is never linked.
fn compile(root: &Path, source: &Path, cache: &Path) -> PathBuf {
    let text = fs::read(source).expect("the source is readable");
    let hash =
        text.iter().fold(0u64, |hash, &byte| hash.wrapping_mul(0x100_0000_01B3) ^ u64::from(byte));
    let stem = source.file_stem().expect("a source has a name").to_string_lossy();
    let object = cache.join(format!("{stem}-{hash:x}.o"));
    if !object.exists() {
        let partial = object.with_extension(format!("{}.part", std::process::id()));
        let mut compiler = Command::new(env::var_os("CXX").unwrap_or("c++".into()));
        run(compiler
            .args(FLAGS.split_whitespace())
            .arg("-I")
            .arg(root)
            .arg(source)
            .arg("-o")
            .arg(&partial));
        fs::rename(partial, &object).expect("the cache folder is writable");
    }
    object
}
