//! A scene file as colliders.

use super::gltf::{self, ReadBuffer};
use super::read::is_gltf;
use super::source::{Source, Surroundings, quote_path};
use super::{ReadOptions, obj};
use crate::Result;
use crate::error::{ensure, error};
use crate::level::{Level, LevelNode, LevelOptions};
use crate::limits::check_limit;
use std::path::Path;
use std::sync::Arc;

/// Where a scene comes from.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct LevelFile<'a> {
    /// The file. Buffers that it names are looked for in its folder.
    pub path: Option<&'a Path>,
    /// The file's contents, if they are in memory already.
    pub bytes: Option<&'a [u8]>,
    /// Supplies the buffers that the file names, in place of the disk. It gets a decoded path
    /// from the file's folder, and fills the slice with that file's first bytes.
    pub read_buffer: Option<ReadBuffer<'a>>,
}

impl<'a> LevelFile<'a> {
    /// A file on disk.
    pub fn at(path: &'a Path) -> Self {
        Self { path: Some(path), ..Self::default() }
    }
}

/// Reads the colliders of a glTF or GLB scene. An OBJ file is one node, named after the file.
pub fn read_level(
    file: &LevelFile,
    reading: &ReadOptions,
    options: &LevelOptions,
) -> Result<Level> {
    crate::fault::point!();
    read(file, reading, options).map_err(|error| match file.path {
        Some(path) => error.within(quote_path(path)),
        None => error.within("the file"),
    })
}

fn read(file: &LevelFile, reading: &ReadOptions, options: &LevelOptions) -> Result<Level> {
    let (limits, allow_outside) = (&reading.limits, reading.allow_outside_paths);
    let source = match (file.bytes, file.path) {
        (Some(bytes), _) => Source::Memory(bytes.into()),
        (None, Some(path)) => Source::open(path, limits)?,
        (None, None) => return Err(error!(InvalidArgument, "it has neither a path nor data")),
    };
    check_limit(source.len(), "bytes", limits.max_file_bytes, "max_file_bytes")?;
    ensure!(source.len() > 0, BadFile, "it is empty");
    let nowhere = Surroundings { folder: None, allow_outside };
    let Some(path) = file.path else {
        return gltf::read_level(source, nowhere, file.read_buffer, options, limits);
    };
    if is_gltf(&source, path)? {
        return gltf::read_level(
            source,
            Surroundings::of(path, allow_outside),
            file.read_buffer,
            options,
            limits,
        );
    }
    let model = obj::read_model(&source.read_all()?, nowhere, limits)?;
    let names =
        (0..model.materials.count()).map(|at| model.materials.name(at).unwrap_or_default().into());
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let node = LevelNode { name, mesh: Some(Arc::new(model.mesh)), ..LevelNode::default() };
    Ok(Level { material_names: names.collect(), ..Level::from_nodes(&[node], options, limits)? })
}
