//! The `.meta` file that Unity wants beside every file and folder of a package.

use crate::files;
use crate::shell::Outcome;
use std::path::Path;

/// FNV-1a of the path within the package. Scenes refer to components by this, so a component's
/// file must never move, and the hash never change.
pub fn guid(path: &str) -> String {
    const BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let bytes = path.bytes().chain(super::NAME.bytes());
    format!(
        "{:032x}",
        bytes.fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
    )
}

/// `settings` are lines below the importer's name.
pub fn write(package: &Path, path: &str, importer: &str, settings: &str) -> Outcome {
    let kind = if package.join(path).is_dir() { "folderAsset: yes\n" } else { "" };
    let head = format!("fileFormatVersion: 2\nguid: {}\n{kind}", guid(path));
    let tail = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";
    let text = format!("{head}{importer}:\n  externalObjects: {{}}\n{settings}{tail}");
    files::write(&package.join(format!("{path}.meta")), text)
}

/// Writes those that are missing below `folder`, which is empty or ends in a slash.
pub fn write_missing(package: &Path, folder: &str) -> Outcome {
    for entry in files::entries(&package.join(folder)) {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let path = format!("{folder}{name}");
        if name.starts_with('.') {
            files::remove(&entry)?;
            continue;
        }
        if entry.is_dir() {
            write_missing(package, &format!("{path}/"))?;
        }
        // Unity does not import a folder that ends in a tilde, but samples are copied out of one.
        let is_ignored =
            name.ends_with('~') || name.ends_with(".meta") || path.starts_with("Documentation~");
        if is_ignored || package.join(format!("{path}.meta")).exists() {
            continue;
        }
        let (importer, settings) = match name.rsplit_once('.') {
            _ if path == "package.json" => ("PackageManifestImporter", ""),
            Some((_, "cs")) => ("MonoImporter", "  serializedVersion: 2\n  executionOrder: 0\n"),
            Some((_, "asmdef")) => ("AssemblyDefinitionImporter", ""),
            Some((_, "md" | "txt")) => ("TextScriptImporter", ""),
            _ => ("DefaultImporter", ""),
        };
        write(package, &path, importer, settings)?;
    }
    Ok(())
}
