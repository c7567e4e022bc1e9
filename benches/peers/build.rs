//! Compiles the C++ that stands between the race and its peers.

#[cfg(feature = "bindings")]
#[path = "build/bindings.rs"]
mod bindings;
#[cfg(feature = "cloth")]
#[path = "build/jolt.rs"]
mod jolt;
#[cfg(feature = "level")]
#[path = "build/tinygltf.rs"]
mod tinygltf;
#[cfg(feature = "bindings")]
#[path = "build/unreal.rs"]
mod unreal;
#[cfg(feature = "slice")]
#[path = "build/vtk.rs"]
mod vtk;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    #[cfg(feature = "bindings")]
    bindings::build();
    #[cfg(feature = "cloth")]
    jolt::build();
    #[cfg(feature = "level")]
    tinygltf::build();
    #[cfg(feature = "bindings")]
    unreal::build();
    #[cfg(feature = "slice")]
    vtk::build();
}
