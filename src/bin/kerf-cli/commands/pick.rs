//! `pick`: casts a file's rays at a model or a heightmap.

use super::Command;
use crate::args::{Args, Flag};
use crate::failure::{Failure, Result};
use crate::formats::{heightmap, rays};
use crate::job::{Job, ends_in};
use crate::progress::Progress;
use crate::render::{CLAY, Color, Picture, camera_on};
use crate::summary::Record;
use kerf::files::{HeightmapOptions, Materials, RawSample, decode_text, read_bytes};
use kerf::geometry::Aabb;
use kerf::glam::{DVec2, Vec3};
use kerf::pick::{Hit, MeshTree, Ray, RayOptions, Terrain};
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "pick",
    about: "cast rays at a model or a heightmap, and print `hit T X Y Z` or `miss` for each",
    usage: "FILE --rays RAYS [--size X,Z] [--height H]",
    takes_file: true,
    flags: &[
        Flag::value("rays", "RAYS", "a file with an origin and a direction on each line"),
        Flag::value("size", "X,Z", "what a heightmap spans (default 1 a cell)"),
        Flag::value("height", "H", "a heightmap's height at full scale, or for a float of 1"),
        Flag::value(
            "dimensions",
            "WxH",
            "the columns and rows of a headerless file that is not square",
        ),
        Flag::value(
            "sample-type",
            "u8|u16|f32",
            "what a headerless file holds, if its size leaves a doubt",
        ),
        Flag::switch("big-endian", "a headerless file has the high byte first"),
        Flag::switch("front-only", "pass through surfaces that face away"),
    ],
    run,
};

const HEIGHTMAP_FLAGS: &[&str] = &["size", "height", "dimensions", "sample-type", "big-endian"];

enum Subject {
    Model(Box<(MeshTree, Materials)>),
    Ground(Terrain),
}

impl Subject {
    fn bounds(&self) -> Aabb {
        match self {
            Self::Model(model) => model.0.bounds(),
            Self::Ground(terrain) => terrain.bounds(),
        }
    }

    fn cast(&self, ray: &Ray, options: &RayOptions) -> Option<(Hit, Color)> {
        match self {
            Self::Model(model) => model.0.raycast(ray, options).map(|hit| {
                let (tree, materials) = &**model;
                let color = materials.color(tree.mesh().sections()[hit.section as usize].material);
                (hit, color.map_or(CLAY, |color| Vec3::from_slice(&color)))
            }),
            Self::Ground(terrain) => terrain
                .raycast(ray, options)
                .map(|hit| (hit, ground_color(&terrain.bounds(), &hit))),
        }
    }
}

/// Grass, rock and snow, from the lowest ground to the highest.
pub fn ground_color(bounds: &Aabb, hit: &Hit) -> Color {
    let level = 2.0 * (hit.point.y as f32 - bounds.min.y) / bounds.size().y.max(1e-30);
    let low = Vec3::new(0.14, 0.3, 0.08).lerp(Vec3::new(0.42, 0.34, 0.25), level.clamp(0.0, 1.0));
    low.lerp(Vec3::splat(0.9), (level - 1.0).clamp(0.0, 1.0))
}

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (path, rays) = (args.file()?, args.path("rays"));
    if rays.is_none() && !args.has("png") {
        return Err(args.missing("rays"));
    }
    let subject = if ends_in(path, &heightmap::EXTENSIONS) {
        Subject::Ground(read_ground(path, args, job)?)
    } else {
        let known = heightmap::EXTENSIONS.map(|it| format!(".{it}")).join(", ");
        let is_model = ends_in(path, &["fbx", "glb", "gltf", "kerf", "obj"]);
        if !is_model && HEIGHTMAP_FLAGS.iter().any(|flag| args.has(flag)) {
            let (name, end) = (path.display(), path.extension().unwrap_or_default().display());
            return Err(Failure::Input(format!(
                "{name}: Kerf does not read \".{end}\" files as heightmaps; it reads {known}"
            )));
        }
        args.refuse_any(HEIGHTMAP_FLAGS, &format!("is for heightmaps: {known}"))?;
        let model = job.read_model(path)?;
        Subject::Model(Box::new((MeshTree::new(model.mesh.into())?, model.materials)))
    };
    let rays = rays.map_or(Ok(Vec::new()), |path| read_rays(path, job))?;

    let (back_faces, progress) = (!args.has("front-only"), Progress::new("Casting", rays.len()));
    let cast = |ray: &Ray, options: &RayOptions| {
        let mut options = *options;
        options.back_faces = back_faces;
        subject.cast(ray, &options)
    };
    let answer = |ray| {
        progress.advance(1);
        cast(ray, &RayOptions::default()).map(|(hit, _)| hit)
    };
    let hits: Vec<_> = rays.iter().map(answer).collect();
    drop(progress);

    let points: Vec<_> = hits.iter().flatten().map(|hit| hit.point).collect();
    job.summary.put("ray_count", rays.len()).put("hit_count", points.len());
    if args.has("json") {
        job.summary.table("rays", hits.iter().map(record).collect());
    } else {
        job.text = Some(hits.iter().map(line).collect());
    }
    if args.has("png") {
        let picture = Picture::traced(&camera_on(&subject.bounds())?, cast, &points)?;
        job.picture(|| picture);
    }
    Ok(())
}

fn read_ground(path: &Path, args: &Args, job: &mut Job) -> Result<Terrain> {
    let mut options = HeightmapOptions::default();
    options.big_endian = args.has("big-endian");
    let types = [("u8", RawSample::U8), ("u16", RawSample::U16), ("f32", RawSample::F32)];
    options.sample = args.choice("sample-type", &types)?;
    options.dimensions = args.dimensions("dimensions")?;
    let (size, height) = (args.lists("size")?.pop().map(DVec2::from), args.number("height")?);
    if let Some(size) = size.filter(|size| size.min_element() <= 0.0) {
        return Err(Failure::Usage(format!(
            "--size is {},{}; both must be above zero",
            size.x, size.y
        )));
    }
    job.protect(path);
    let map =
        heightmap::read(path, &options).map_err(|it| Failure::Input(with_flag(it.to_string())))?;
    map.warnings
        .iter()
        .for_each(|it| job.warn(format!("{}: {}", path.display(), with_flag(it.clone()))));
    let size = size.unwrap_or(DVec2::from(map.dimensions.map(f64::from)) - 1.0);
    // Samples that are far past their full scale are lengths already.
    let are_lengths = map.samples.iter().any(|sample| sample.abs() > 2.0 * map.full_scale);
    Ok(map.to_terrain(
        size,
        height.unwrap_or(if are_lengths { 1.0 } else { size.max_element() / 8.0 }),
    )?)
}

/// Adds to the library's advice the flag that follows it.
fn with_flag(message: String) -> String {
    let flags = [
        ("give its dimensions", " with --dimensions WxH"),
        ("give its sample type", " with --sample-type"),
        ("the other order", " (--big-endian)"),
    ];
    let flag = flags.iter().find(|(advice, _)| message.ends_with(advice));
    message + flag.map_or("", |it| it.1)
}

fn read_rays(path: &Path, job: &mut Job) -> Result<Vec<Ray>> {
    job.protect(path);
    let bytes = read_bytes(path, &job.read_options.limits)?;
    let ((text, replaced), name) = (decode_text(&bytes), path.display());
    let rays = rays::parse(&text).map_err(|why| Failure::Input(format!("{name}: {why}")))?;
    let warnings = replaced.into_iter().chain(rays.is_empty().then(|| "it holds no ray".into()));
    warnings.for_each(|it| job.warn(format!("{name}: {it}")));
    Ok(rays)
}

/// Twelve digits: far more than a file's floats hold, and none of the noise of rounding.
fn line(hit: &Option<Hit>) -> String {
    let Some(Hit { distance, point, .. }) = *hit else { return "miss\n".into() };
    let noise = 1e-13 * distance;
    let [t, x, y, z] =
        [distance, point.x, point.y, point.z].map(|number| match number.abs() > noise {
            true => format!("{number:.11e}").parse().unwrap_or(number),
            false => 0.0,
        });
    format!("hit {t} {x} {y} {z}\n")
}

fn record(hit: &Option<Hit>) -> Record {
    Record::default()
        .with("hit", hit.is_some())
        .with("distance", hit.map(|hit| hit.distance))
        .with("point", hit.map(|hit| hit.point.to_array()))
        .with("normal", hit.map(|hit| hit.normal.to_array()))
        .with("triangle", hit.map(|hit| hit.triangle))
        .with("back_face", hit.map(|hit| hit.is_back_face))
}
