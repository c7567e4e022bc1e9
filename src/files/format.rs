//! Tells the formats of models apart.

use super::source::Source;
use crate::Result;
use crate::body::Compound;
use crate::error::ensure;
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// As JSON or GLB.
    Gltf,
    Obj,
    /// A saved compound.
    Kerf,
}

impl Format {
    /// Data without a path is glTF unless it is a saved compound.
    pub(super) fn of(source: &Source, path: Option<&Path>) -> Result<Self> {
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        if extension == "gltf" || extension == "glb" {
            return Ok(Self::Gltf);
        }
        let start = source.read(0, source.len().min(4))?;
        if extension == "kerf" || Compound::is_saved(&start) {
            return Ok(Self::Kerf);
        }
        if path.is_none() || *start == *b"glTF" || start.starts_with(b"{") {
            return Ok(Self::Gltf);
        }
        ensure!(
            extension == "obj",
            Unsupported,
            "a model's name ends in .glb, .gltf or .obj, or in .kerf"
        );
        Ok(Self::Obj)
    }
}
