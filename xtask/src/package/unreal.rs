//! The Unreal plugin, ready for a project's `Plugins` folder.

use super::Package;
use crate::files;
use crate::library::Built;
use crate::shell::{Outcome, root};
use std::path::Path;

const LIBRARY: &str = "Source/ThirdParty/KerfLibrary";

pub fn write(package: &Package, folder: &Path) -> Outcome {
    files::copy(&root().join("unreal/Kerf"), folder)?;
    files::copy(&root().join("docs/unreal.md"), &folder.join("README.md"))?;
    files::copy(&root().join("include"), &folder.join(LIBRARY).join("include"))?;
    package.write_licenses(&folder.join("Licenses"))?;
    let descriptor = files::read(&folder.join("Kerf.uplugin"))?;
    if !descriptor.contains(&format!(r#""VersionName": "{}""#, package.version)) {
        return Err(format!("Kerf.uplugin does not name version {}", package.version));
    }

    let mut for_macs = Vec::new();
    for built in &package.builds {
        let Some(name) = library_file(built.platform.name) else { continue };
        let (from, to) = (binary(built, name)?, folder.join(LIBRARY).join("lib").join(name));
        if name.ends_with(".dylib") {
            for_macs.push(files::read_bytes(&from)?);
            files::write(&to, universal(&for_macs)?)?;
        } else {
            files::copy(&from, &to)?;
        }
    }
    Ok(())
}

/// Where `KerfLibrary.Build.cs` looks for a platform's library.
pub fn library_file(platform: &str) -> Option<&'static str> {
    Some(match platform {
        "windows-x64" => "Win64/kerf.dll",
        "linux-x64" => "Linux/libkerf.so",
        "linux-arm64" => "LinuxArm64/libkerf.so",
        "macos-arm64" | "macos-x64" => "Mac/libkerf.dylib",
        "android-arm64" => "Android/libkerf.a",
        "ios-arm64" => "IOS/libkerf.a",
        _ => return None,
    })
}

fn binary(built: &Built, name: &str) -> Outcome<std::path::PathBuf> {
    let found = if name.ends_with(".a") { Some(built.archive()) } else { built.shared() };
    found.ok_or(format!("{} has no shared library", built.platform.name))
}

/// Joins Mach-O files into one that serves each of their CPUs, as `lipo` does.
fn universal(slices: &[Vec<u8>]) -> Outcome<Vec<u8>> {
    const ALIGNMENT_BITS: u32 = 14;
    let mut header = vec![0xCAFE_BABE, slices.len() as u32];
    let mut file = vec![0; 8 + 20 * slices.len()];
    for slice in slices {
        let word = |at: usize| slice.get(at..at + 4)?.try_into().ok().map(u32::from_le_bytes);
        let (Some(0xFEED_FACF), Some(cpu), Some(variant)) = (word(0), word(4), word(8)) else {
            return Err("a macOS library is no 64-bit Mach-O file".into());
        };
        file.resize(file.len().next_multiple_of(1 << ALIGNMENT_BITS), 0);
        header.extend([cpu, variant, file.len() as u32, slice.len() as u32, ALIGNMENT_BITS]);
        file.extend(slice);
    }
    file.splice(..header.len() * 4, header.into_iter().flat_map(u32::to_be_bytes));
    Ok(file)
}
