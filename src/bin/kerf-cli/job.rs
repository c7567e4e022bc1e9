//! What every command shares: reading models, and gathering files, a picture and a summary.

use crate::args::Args;
use crate::failure::{Failure, Result};
use crate::formats::fbx;
use crate::output::Output;
use crate::render::Picture;
use crate::summary::Record;
use kerf::convex::Hull;
use kerf::files::{self, Format, LevelFile, Materials, Model, ReadOptions};
use kerf::geometry::InstructionSet;
use kerf::mesh::Mesh;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn extension(format: Format) -> &'static str {
    match format {
        Format::Gltf => "glb",
        Format::Obj => "obj",
        Format::Kerf => "kerf",
    }
}

/// Whether a name ends in one of these, in any case.
pub fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

pub struct Job {
    /// Printed when the command has succeeded.
    pub summary: Record,
    /// Printed in place of the summary, unless that is wanted as JSON.
    pub text: Option<String>,
    pub read_options: ReadOptions,
    pub format: Format,
    /// The animation and the time in which models are read, for commands that have those flags.
    moment: Option<(String, f64)>,
    output: Output,
    warnings: Vec<String>,
    /// What the outputs leave out.
    losses: BTreeSet<String>,
    png: Option<PathBuf>,
    wants_json: bool,
}

impl Job {
    /// Applies the flags that all commands have.
    pub fn new(args: &Args) -> Result<Self> {
        use InstructionSet::{Avx2, Neon, Scalar, Sse2};
        let sets = [Scalar, Sse2, Avx2, Neon].map(|set| (set.name(), set));
        args.choice("simd", &sets)?.map_or(Ok(()), InstructionSet::select)?;
        let formats =
            [Format::Gltf, Format::Obj, Format::Kerf].map(|format| (extension(format), format));
        let format = args.choice("format", &formats)?;
        let mut read_options = ReadOptions::default();
        read_options.allow_outside_paths = args.has("allow-outside");
        let animation =
            args.parsed("animation", "a name in UTF-8", |name| Some(name.to_owned()))?.pop();
        let seconds = args.number("time")?;
        if animation.is_none() && seconds.is_some() {
            return Err(args.missing("animation"));
        }
        Ok(Self {
            moment: animation.map(|name| (name, seconds.unwrap_or(0.0))),
            summary: Record::default(),
            text: None,
            read_options,
            format: format.unwrap_or(Format::Gltf),
            output: Output::default(),
            warnings: Vec::new(),
            losses: BTreeSet::new(),
            png: args.path("png").map(Path::to_owned),
            wants_json: args.has("json"),
        })
    }

    pub fn read_model(&mut self, path: &Path) -> Result<Model> {
        let moment = self.moment.clone();
        self.read_model_at(path, moment.as_ref().map(|(name, seconds)| (name.as_str(), *seconds)))
    }

    /// What `--animation` names.
    pub fn animation(&self) -> Option<&str> {
        self.moment.as_ref().map(|(name, _)| name.as_str())
    }

    pub fn read_model_at_rest(&mut self, path: &Path) -> Result<Model> {
        self.read_model_at(path, None)
    }

    fn read_model_at(&mut self, path: &Path, moment: Option<(&str, f64)>) -> Result<Model> {
        let model =
            self.read_scene(path, |file, options| files::read_model_from(file, options, moment))?;
        model.warnings.iter().for_each(|it| self.warn(format!("{}: {it}", path.display())));
        Ok(model)
    }

    /// Hands a model's file to one of the library's readers, as glTF if it is FBX.
    pub fn read_scene<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&LevelFile, &ReadOptions) -> kerf::Result<T>,
    ) -> Result<T> {
        self.protect(path);
        if !ends_in(path, &["fbx"]) {
            return Ok(read(&LevelFile::at(path), &self.read_options)?);
        }
        let scene =
            fbx::read(path, &self.read_options, self.moment.is_some()).map_err(Failure::Input)?;
        scene.warnings.iter().for_each(|it| self.warn(format!("{}: {it}", path.display())));
        Ok(scene.with_file(path, |file| read(file, &self.read_options))?)
    }

    /// Keeps an input that the command reads itself from being replaced by an output.
    pub fn protect(&mut self, input: &Path) {
        self.output.protect(input);
    }

    /// A line for standard error, if the command succeeds.
    pub fn warn(&mut self, message: String) {
        if !self.warnings.contains(&message) {
            self.warnings.push(message);
        }
    }

    /// Writes a file, and the folders above it, if the command succeeds.
    pub fn write(&mut self, path: PathBuf, bytes: impl Into<Vec<u8>>) {
        self.output.add(path, bytes.into());
    }

    /// Writes `stem.glb` into `folder`, or what `--format` asks for, and gives its name.
    pub fn write_model(
        &mut self,
        folder: &Path,
        stem: &str,
        mesh: &Mesh,
        materials: &Materials,
    ) -> Result<String> {
        let name = format!("{stem}.{}", extension(self.format));
        self.write_as(self.format, folder.join(&name), mesh, materials)?;
        Ok(name)
    }

    pub fn write_as(
        &mut self,
        format: Format,
        path: PathBuf,
        mesh: &Mesh,
        materials: &Materials,
    ) -> Result<()> {
        self.losses.extend(files::losses(mesh, materials, format));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let bytes = match format {
            Format::Gltf => files::encode_glb(mesh, materials, &stem)?,
            Format::Obj => {
                let encoded = files::encode_obj(mesh, materials, &stem);
                for (name, bytes) in encoded.companions {
                    self.write(path.with_file_name(name), bytes);
                }
                encoded.obj.into_bytes()
            }
            Format::Kerf => files::encode_kerf(Arc::new(mesh.clone()), &[], materials, 0)?,
        };
        self.write(path, bytes);
        Ok(())
    }

    /// Writes a mesh and its colliders as a stored compound.
    pub fn write_compound(
        &mut self,
        path: PathBuf,
        (mesh, hulls): (&Arc<Mesh>, &[Arc<Hull>]),
        materials: &Materials,
        id: u64,
    ) -> Result<()> {
        self.losses.extend(files::losses(mesh, materials, Format::Kerf));
        self.write(path, files::encode_kerf(mesh.clone(), hulls, materials, id)?);
        Ok(())
    }

    /// Calls `draw` if `--png` was given and has no picture yet.
    pub fn picture(&mut self, draw: impl FnOnce() -> Picture) {
        if let Some(path) = self.png.take() {
            self.write(path, draw().to_png());
        }
    }

    /// Writes the files, prints the warnings and gives the text for standard output.
    pub fn finish(mut self) -> Result<String> {
        if !self.losses.is_empty() {
            self.warnings
                .push(format!("the output leaves out {}", Vec::from_iter(self.losses).join(", ")));
        }
        self.output.commit()?;
        self.warnings.iter().for_each(|warning| crate::complain(&format!("warning: {warning}")));
        Ok(match self.text {
            _ if self.wants_json => self.summary.to_json() + "\n",
            Some(text) => text,
            None => self.summary.to_text(),
        })
    }
}
