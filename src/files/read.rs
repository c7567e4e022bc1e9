//! Hands a model file to the reader of its format.

use super::format::Format;
use super::scene_file::LevelFile;
use super::{Model, ReadOptions, gltf, obj, stored};
use crate::Result;
use crate::error::ensure;
use std::path::Path;

/// Reads an OBJ, glTF or GLB file, or a saved compound.
pub fn read_model(path: &Path, options: &ReadOptions) -> Result<Model> {
    read_model_from(&LevelFile::at(path), options, None)
}

/// Reads a glTF or GLB file as it stands `seconds` into the animation of this name or number.
pub fn read_model_in_pose(
    path: &Path,
    options: &ReadOptions,
    animation: &str,
    seconds: f64,
) -> Result<Model> {
    read_model_from(&LevelFile::at(path), options, Some((animation, seconds)))
}

/// Reads a model that may be in memory, perhaps at some seconds into an animation.
pub fn read_model_from(
    file: &LevelFile,
    options: &ReadOptions,
    moment: Option<(&str, f64)>,
) -> Result<Model> {
    read(file, options, moment).map_err(|error| file.blame(error))
}

fn read(file: &LevelFile, options: &ReadOptions, moment: Option<(&str, f64)>) -> Result<Model> {
    let ((source, surroundings), limits) = (file.open(options)?, &options.limits);
    match Format::of(&source, file.path)? {
        Format::Gltf => gltf::read_model(source, surroundings, file.read_buffer, moment, limits),
        Format::Obj => {
            ensure!(moment.is_none(), "an OBJ file has no animations");
            obj::read_model(&source.read_all()?, surroundings, limits)
        }
        Format::Kerf => {
            ensure!(moment.is_none(), "a saved compound has no animations");
            stored::read_model(&source.read_all()?, limits)
        }
    }
}
