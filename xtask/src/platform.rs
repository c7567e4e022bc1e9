//! The platforms that Kerf is built for.

use std::env::consts::{ARCH, OS};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum System {
    Linux,
    Windows,
    MacOs,
    Android,
    Ios,
    Emscripten,
}

#[derive(PartialEq, Eq, Debug)]
pub struct Platform {
    pub name: &'static str,
    pub triple: &'static str,
    pub system: System,
}

const fn platform(name: &'static str, triple: &'static str, system: System) -> Platform {
    Platform { name, triple, system }
}

/// Only Windows has Microsoft's linker.
const WINDOWS: &str =
    if cfg!(target_env = "msvc") { "x86_64-pc-windows-msvc" } else { "x86_64-pc-windows-gnu" };

pub static PLATFORMS: [Platform; 8] = [
    platform("linux-x64", "x86_64-unknown-linux-gnu", System::Linux),
    platform("linux-arm64", "aarch64-unknown-linux-gnu", System::Linux),
    platform("windows-x64", WINDOWS, System::Windows),
    platform("macos-arm64", "aarch64-apple-darwin", System::MacOs),
    platform("macos-x64", "x86_64-apple-darwin", System::MacOs),
    platform("android-arm64", "aarch64-linux-android", System::Android),
    platform("ios-arm64", "aarch64-apple-ios", System::Ios),
    platform("emscripten", "wasm32-unknown-emscripten", System::Emscripten),
];

impl Platform {
    /// By its name or its Rust target.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        PLATFORMS.iter().find(|known| known.name == name || known.triple == name).ok_or_else(|| {
            let names: Vec<_> = PLATFORMS.iter().map(|known| known.name).collect();
            format!("{name:?} is no platform; choose from {}", names.join(", "))
        })
    }

    pub fn host() -> Result<&'static Self, String> {
        Self::named(&format!("{OS}-{}", ARCH.replace("x86_64", "x64").replace("aarch64", "arm64")))
    }

    pub fn is_host(&self) -> bool {
        Self::host().is_ok_and(|host| host == self)
    }

    pub fn is_desktop(&self) -> bool {
        matches!(self.system, System::Linux | System::Windows | System::MacOs)
    }

    pub fn is_msvc(&self) -> bool {
        self.triple.ends_with("msvc")
    }

    /// The environment variable that gives cargo a setting for this target.
    pub fn cargo_setting(&self, name: &str) -> String {
        format!("CARGO_TARGET_{}_{name}", self.triple.to_uppercase().replace('-', "_"))
    }
}
