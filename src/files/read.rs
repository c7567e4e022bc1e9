//! Hands a model file to the reader of its format.

use super::source::{Source, Surroundings, quote_path};
use super::{Model, ReadOptions, gltf, obj};
use crate::Result;
use crate::error::ensure;
use std::path::Path;

/// Reads an OBJ, glTF or GLB file.
pub fn read_model(path: &Path, options: &ReadOptions) -> Result<Model> {
    read(path, options, None).map_err(|error| error.within(quote_path(path)))
}

/// Reads a glTF or GLB file as it stands `seconds` into the animation of this name or number.
pub fn read_model_in_pose(
    path: &Path,
    options: &ReadOptions,
    animation: &str,
    seconds: f64,
) -> Result<Model> {
    read(path, options, Some((animation, seconds))).map_err(|error| error.within(quote_path(path)))
}

fn read(path: &Path, options: &ReadOptions, moment: Option<(&str, f64)>) -> Result<Model> {
    let source = Source::open(path, &options.limits)?;
    ensure!(source.len() > 0, BadFile, "it is empty");
    let surroundings = Surroundings::of(path, options.allow_outside_paths);
    if is_gltf(&source, path)? {
        gltf::read_model(source, surroundings, moment, &options.limits)
    } else {
        ensure!(moment.is_none(), "an OBJ file has no animations");
        obj::read_model(&source.read_all()?, surroundings, &options.limits)
    }
}

/// Whether a model is glTF or GLB, and not OBJ.
pub(super) fn is_gltf(source: &Source, path: &Path) -> Result<bool> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if extension == "gltf" || extension == "glb" {
        return Ok(true);
    }
    let start = source.read(0, source.len().min(4))?;
    let is_gltf = *start == *b"glTF" || start.starts_with(b"{");
    ensure!(
        is_gltf || extension == "obj",
        Unsupported,
        "a model's name ends in .glb, .gltf or .obj"
    );
    Ok(is_gltf)
}
