//! `colliders`: a scene's collision triangles in world space.

use super::Command;
use crate::args::{Args, Flag};
use crate::failure::{Failure, Result};
use crate::hulls;
use crate::job::Job;
use crate::pieces::draw_hull;
use crate::render::{CLAY, Picture, distinct};
use crate::summary::Record;
use kerf::files::{encode_level_obj, read_level};
use kerf::geometry::Aabb;
use kerf::glam::Vec3;
use kerf::level::{Level, LevelCollider, LevelForm, LevelOptions, Marks, Space};

pub const COMMAND: Command = Command {
    name: "colliders",
    about: "write a scene's collision triangles in world space",
    usage: "FILE --out FILE.obj",
    takes_file: true,
    flags: &[
        Flag::value("out", "FILE.obj", "the file to write, with an object for each collider"),
        Flag::value("space", "gltf|unity|unreal", "the axes and unit to convert to (default gltf)"),
        Flag::repeated(
            "include",
            "PATTERN",
            "take only these nodes and those below; * and ? are wild",
        ),
        Flag::repeated("exclude", "PATTERN", "leave out these nodes and those below"),
        Flag::value(
            "marks",
            "honor|require|ignore",
            "what UCX_, -col and the like mean (default honor)",
        ),
        Flag::switch("merge", "make one collider of them all"),
        Flag::switch("hulls", "use each node's convex hull"),
        Flag::value("max-hulls", "N", "decompose each node into at most N hulls"),
        hulls::TRIANGLES,
        Flag::value("weld", "DISTANCE", "join vertices this near; 0 joins equal ones"),
        Flag::switch("drop-degenerate", "drop triangles without area"),
        Flag::value("simplify", "DISTANCE", "remove vertices while the surface stays this near"),
        Flag::switch("cutaway", "leave faces seen from behind out of the picture, to look indoors"),
    ],
    run,
};

/// Text lists the colliders only up to this many; JSON always does.
const MAX_ROWS: usize = 40;

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (file, out, options) = (args.file()?, args.required_path("out")?, options(args)?);
    if out
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("glb") || end.eq_ignore_ascii_case("gltf"))
    {
        return Err(Failure::Usage(
            "--out is written as OBJ, so its name must not say glTF".into(),
        ));
    }
    let level = job.read_scene(file, |file, reading| read_level(file, reading, &options))?;
    level.warnings.iter().for_each(|it| job.warn(format!("{}: {it}", file.display())));
    if level.colliders.is_empty() {
        job.warn(format!("{}: no node gives a collider", file.display()));
    }
    job.write(out.to_owned(), encode_level_obj(&level));

    let meshes = || level.shapes.iter().map(|shape| &shape.mesh);
    let bounds = meshes().map(|mesh| mesh.bounds()).fold(Aabb::EMPTY, Aabb::union);
    let listed =
        level.colliders.iter().filter(|_| args.has("json") || level.colliders.len() <= MAX_ROWS);
    job.summary
        .put("colliders", level.colliders.len())
        .put("triangles", level.triangle_count())
        .put("vertices", meshes().map(|mesh| mesh.positions().len()).sum::<usize>())
        .put("area", meshes().map(|mesh| mesh.area()).sum::<f64>() + 0.0)
        .put("size", bounds.size().to_array())
        .put("skipped_primitives", level.skipped_primitives)
        .table("objects", listed.map(|collider| row(&level, collider)).collect());
    job.picture(|| draw(&level, args.has("cutaway")));
    Ok(())
}

fn options(args: &Args) -> Result<LevelOptions> {
    let spaces = [("gltf", Space::SOURCE), ("unity", Space::UNITY), ("unreal", Space::UNREAL)];
    let marks = [("honor", Marks::Honor), ("require", Marks::Require), ("ignore", Marks::Ignore)];
    let patterns = |flag| args.parsed(flag, "a pattern in UTF-8", |text| Some(text.to_owned()));
    let mut options = LevelOptions::default();
    options.form = if args.has("merge") { LevelForm::Merged } else { LevelForm::World };
    options.space = args.choice("space", &spaces)?.unwrap_or_default();
    (options.include, options.exclude) = (patterns("include")?, patterns("exclude")?);
    options.marks = args.choice("marks", &marks)?.unwrap_or_default();
    let max_hulls = hulls::count(args)?;
    (options.convex, options.max_hulls) = (max_hulls.is_some(), max_hulls.unwrap_or(1));
    options.hull_options = hulls::options(args)?;
    options.weld_distance = args.distance("weld")?;
    options.drop_degenerate = args.has("drop-degenerate");
    options.simplify_error = args.distance("simplify")?.unwrap_or(0.0);
    Ok(options)
}

fn row(level: &Level, collider: &LevelCollider) -> Record {
    let shape = level.shape_of(collider);
    let mut materials: Vec<_> = shape.mesh.sections().iter().map(|it| it.material).collect();
    materials.retain(|&material| (material as usize) < level.material_names.len());
    materials.sort_unstable();
    materials.dedup();
    Record::default()
        .with("node", collider.node)
        .with("name", &*collider.name)
        .with("triangles", shape.mesh.triangles().len())
        .with("convex", shape.hull.is_some())
        .with("materials", materials)
}

/// Each collider of a level in world space has its own colour.
pub fn draw(level: &Level, cutaway: bool) -> Picture {
    let mut picture = Picture::default();
    (picture.cutaway, picture.is_faceted) = (cutaway, true);
    for (at, shape) in level.shapes.iter().enumerate() {
        picture.mesh(&shape.mesh, if level.shapes.len() == 1 { CLAY } else { distinct(at) });
        shape.hull.iter().for_each(|hull| draw_hull(&mut picture, hull, Vec3::ZERO));
    }
    picture
}
