//! A scene file as colliders.

use super::format::Format;
use super::scene_file::LevelFile;
use super::source::Surroundings;
use super::{ReadOptions, gltf, obj, stored};
use crate::Result;
use crate::level::{Level, LevelNode, LevelOptions};
use std::sync::Arc;

/// Reads the colliders of a glTF or GLB scene. An OBJ file or a saved compound is one node, named
/// after the file.
pub fn read_level(
    file: &LevelFile,
    reading: &ReadOptions,
    options: &LevelOptions,
) -> Result<Level> {
    crate::fault::point!();
    read(file, reading, options).map_err(|error| file.blame(error))
}

fn read(file: &LevelFile, reading: &ReadOptions, options: &LevelOptions) -> Result<Level> {
    let ((source, surroundings), limits) = (file.open(reading)?, &reading.limits);
    let model = match Format::of(&source, file.path)? {
        Format::Gltf => {
            return gltf::read_level(source, surroundings, file.read_buffer, options, limits);
        }
        Format::Kerf => stored::read_model(&source.read_all()?, limits)?,
        Format::Obj => obj::read_model(
            &source.read_all()?,
            Surroundings { folder: None, ..surroundings },
            limits,
        )?,
    };
    let names = model.materials.summaries().into_iter().map(|material| material.name);
    let node =
        LevelNode { name: file.stem(), mesh: Some(Arc::new(model.mesh)), ..LevelNode::default() };
    let level = Level::from_nodes(&[node], options, limits)?;
    // No material library is looked for, so only the warnings about the file itself count.
    let warnings = model.warnings.into_iter().filter(|it| !it.starts_with("material"));
    Ok(Level { material_names: names.collect(), warnings: warnings.collect(), ..level })
}
