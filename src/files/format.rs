//! Tells the formats of models apart.

use super::source::Source;
use super::text::quote;
use crate::Result;
use crate::body::Compound;
use crate::error::ensure;
use std::path::Path;

/// How files start that are taken for models, whatever their names.
const OTHER_FORMATS: [(&[u8], &str); 7] = [
    (b"Kaydara FBX", "FBX, which only the tool reads"),
    (b"; FBX", "FBX, which only the tool reads"),
    (b"BLENDER", "a Blender file, which Kerf does not read; export it as glTF"),
    (b"PXR-USDC", "USD, which Kerf does not read"),
    (b"#usda", "USD, which Kerf does not read"),
    (b"PK\x03\x04", "a ZIP archive, which Kerf does not read"),
    (b"version https://git-", "a Git LFS pointer, not the file itself"),
];

/// A format of models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// As JSON or GLB.
    Gltf,
    /// Wavefront's.
    Obj,
    /// A saved compound.
    Kerf,
}

impl Format {
    /// Data without a path is glTF unless it is a saved compound.
    pub(super) fn of(source: &Source, path: Option<&Path>) -> Result<Self> {
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let start = source.read(0, source.len().min(20))?;
        let other = OTHER_FORMATS.iter().find(|it| start.starts_with(it.0));
        ensure!(other.is_none(), Unsupported, "it is {}", other.map_or("", |it| it.1));
        if extension == "gltf" || extension == "glb" {
            return Ok(Self::Gltf);
        }
        if extension == "kerf" || Compound::is_saved(&start) {
            return Ok(Self::Kerf);
        }
        if path.is_none() || start.starts_with(b"glTF") || start.starts_with(b"{") {
            return Ok(Self::Gltf);
        }
        ensure!(
            extension == "obj",
            Unsupported,
            "Kerf does not read {} files as models; a model's name ends in .glb, .gltf or .obj, \
             or in .kerf, or for the tool in .fbx",
            quote(&format!(".{}", extension.to_string_lossy()))
        );
        Ok(Self::Obj)
    }
}
