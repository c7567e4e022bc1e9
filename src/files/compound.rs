//! A model file as the parts of a compound.

use super::format::Format;
use super::scene_file::LevelFile;
use super::source::Surroundings;
use super::{ReadOptions, gltf, obj};
use crate::Result;
use crate::body::{CompoundBuilder, Part};
use crate::error::error;
use std::sync::Arc;

/// Reads a glTF or GLB scene with a part for each mesh node, as it is bound: with its attributes,
/// its skin and its morph targets. A rigid mesh below a joint rides that joint. An OBJ file is one
/// part. Add colliders and a mass, and build it.
pub fn read_compound(file: &LevelFile, options: &ReadOptions) -> Result<CompoundBuilder> {
    crate::fault::point!();
    read(file, options).map_err(|error| file.blame(error))
}

fn read(file: &LevelFile, options: &ReadOptions) -> Result<CompoundBuilder> {
    let ((source, surroundings), limits) = (file.open(options)?, &options.limits);
    match Format::of(&source, file.path)? {
        Format::Gltf => gltf::read_parts(source, surroundings, file.read_buffer, limits),
        Format::Kerf => {
            Err(error!(Unsupported, "it is a saved compound, which is restored as it is"))
        }
        Format::Obj => {
            let nowhere = Surroundings { folder: None, ..surroundings };
            let model = obj::read_model(&source.read_all()?, nowhere, limits)?;
            Ok(CompoundBuilder {
                parts: vec![Part { name: file.stem(), ..Part::new(Arc::new(model.mesh)) }],
                materials: model.materials.summaries(),
                v_points_up: model.materials.v_points_up(),
                limits: *limits,
                ..CompoundBuilder::default()
            })
        }
    }
}
