//! Hands a model file to the reader of its format.

use super::format::Format;
use super::source::{Source, Surroundings, quote_path};
use super::{Model, ReadOptions, gltf, obj, stored};
use crate::Result;
use crate::error::ensure;
use std::path::Path;

/// Reads an OBJ, glTF or GLB file, or a saved compound.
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
    match Format::of(&source, Some(path))? {
        Format::Gltf => gltf::read_model(source, surroundings, moment, &options.limits),
        Format::Obj => {
            ensure!(moment.is_none(), "an OBJ file has no animations");
            obj::read_model(&source.read_all()?, surroundings, &options.limits)
        }
        Format::Kerf => {
            ensure!(moment.is_none(), "a saved compound has no animations");
            stored::read_model(&source.read_all()?, &options.limits)
        }
    }
}
