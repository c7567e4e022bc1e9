//! `cave`: a map, read or generated, becomes a top, walls and outlines.

use super::Command;
use crate::args::{Args, FARTHEST, FORMAT, Flag};
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::render::{BLUE, INK, Picture};
use kerf::files::{MapOptions, Materials, read_map};
use kerf::glam::Vec3;
use kerf::level::{Cave, CaveMap, CaveOptions, GeneratorOptions, Outline, Outlines};
use kerf::mesh::Mesh;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "cave",
    about: "turn a text map, a PNG or a seed into a cave's top, walls and outlines",
    usage: "(MAP | --size WxH --seed S) [--wall-height H] --out DIR",
    takes_file: true,
    flags: &[
        Flag::value("out", "DIR", "the folder for top.glb, walls.glb and outlines.json"),
        Flag::value("wall-height", "H", "how far the walls hang below y = 0 (default 2)"),
        Flag::value("cell-size", "DISTANCE", "the distance between samples (default 1)"),
        Flag::value("uv-scale", "SCALE", "texture repeats in a unit of length (default 1)"),
        Flag::switch("smooth-walls", "blend the walls' normals"),
        Flag::switch("write-floor", "also write floor.glb"),
        Flag::switch("write-solid", "also write solid.glb: the rock, closed"),
        Flag::value("simplify", "DISTANCE", "let outlines.json stray this far from the walls"),
        Flag::value("threshold", "FRACTION", "how dark a pixel must be to be rock (default 0.5)"),
        Flag::switch("invert", "swap rock and open space in MAP"),
        Flag::value("size", "WxH", "generate a map of W columns and H rows, and write map.txt"),
        Flag::value("seed", "S", "a whole number that picks the generated map"),
        Flag::value("fill", "FRACTION", "the chance that a cell starts as rock (default 0.48)"),
        Flag::value("smoothing", "N", "smoothing passes (default 5)"),
        Flag::value("border", "N", "the width of the frame of rock (default 1)"),
        Flag::value("min-room", "N", "fill rooms of fewer cells (default 16)"),
        Flag::value("min-pillar", "N", "remove pillars of fewer cells (default 8)"),
        Flag::value("passage-radius", "N", "cells cleared to each side of a passage (default 1)"),
        Flag::switch("no-passages", "leave the rooms apart"),
        FORMAT,
    ],
    run,
};

const READER_FLAGS: &[&str] = &["threshold", "invert"];
#[rustfmt::skip]
const GENERATOR_FLAGS: &[&str] = &[
    "size", "seed", "fill", "smoothing", "border", "min-room", "min-pillar", "passage-radius",
    "no-passages",
];

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let folder = args.required_path("out")?;
    let (options, tolerance) = (cave_options(args)?, args.distance("simplify")?);
    let map = match args.optional_file() {
        Some(path) => read(path, args, job)?,
        None => generate(folder, args, job)?,
    };
    let is_all = |is_rock: bool| {
        (0..map.rows()).all(|row| (0..map.columns()).all(|at| map.is_rock(at, row) == is_rock))
    };
    if is_all(false) {
        job.warn("the map has no rock".into());
    } else if is_all(true) {
        job.warn("the map has no open space".into());
    }
    job.summary.put("columns", map.columns()).put("rows", map.rows());
    let cave = Cave::new(map, &options)?;
    let chunk = cave.chunk(0, &job.read_options.limits)?;
    let (top, walls, mut outlines) = (chunk.top()?, chunk.walls()?, chunk.outlines()?);
    if let Some(tolerance) = tolerance {
        outlines = outlines.simplified(tolerance)?;
    }

    let materials = materials();
    job.write_model(folder, "top", &top, &materials)?;
    job.write_model(folder, "walls", &walls, &materials)?;
    job.write(folder.join("outlines.json"), outlines_json(&outlines));
    if args.has("write-floor") {
        job.write_model(folder, "floor", &chunk.floor()?, &materials)?;
    }
    if args.has("write-solid") {
        job.write_model(folder, "solid", &chunk.solid()?, &materials)?;
    }
    job.summary
        .put("top_triangles", top.triangles().len())
        .put("top_area", top.area())
        .put("wall_triangles", walls.triangles().len())
        .put("outlines", outlines.len())
        .put("holes", outlines.iter().filter(|outline| outline.is_hole).count())
        .put("outline_points", outlines.iter().map(|outline| outline.points.len()).sum::<usize>());
    if args.has("png") {
        let floor = chunk.floor()?;
        job.picture(|| draw(&[&top, &walls, &floor], &outlines));
    }
    Ok(())
}

fn cave_options(args: &Args) -> Result<CaveOptions> {
    let mut options = CaveOptions::default();
    let length = |name| args.number_in(name, 1e-12..=FARTHEST);
    let cell_size = length("cell-size")?.unwrap_or(1.0);
    options.column_step *= cell_size;
    options.row_step *= cell_size;
    options.wall_height = length("wall-height")?.unwrap_or(options.wall_height);
    options.uv_scale = length("uv-scale")?.unwrap_or(options.uv_scale);
    options.smooth_walls = args.has("smooth-walls");
    Ok(options)
}

fn read(path: &Path, args: &Args, job: &mut Job) -> Result<CaveMap> {
    args.refuse_any(GENERATOR_FLAGS, "is for a generated map; leave out either it or MAP")?;
    let mut options = MapOptions::default();
    options.threshold = args.number("threshold")?.unwrap_or(options.threshold);
    options.invert = args.has("invert");
    options.limits = job.read_options.limits;
    job.protect(path);
    Ok(read_map(path, &options)?)
}

fn generate(folder: &Path, args: &Args, job: &mut Job) -> Result<CaveMap> {
    let no_map = || Failure::Usage("give a MAP, or --size WxH and --seed S".into());
    let [columns, rows] = args.dimensions("size")?.ok_or_else(no_map)?;
    args.refuse_any(READER_FLAGS, "is for a MAP that is read from a file")?;
    let mut options = GeneratorOptions::default();
    options.seed = args.number("seed")?.ok_or_else(|| args.missing("seed"))?;
    options.fill = args.number("fill")?.unwrap_or(options.fill);
    options.smoothing = args.number("smoothing")?.unwrap_or(options.smoothing);
    options.border = args.number("border")?.unwrap_or(options.border);
    options.min_room = args.number("min-room")?.unwrap_or(options.min_room);
    options.min_pillar = args.number("min-pillar")?.unwrap_or(options.min_pillar);
    options.passage_radius = args.number("passage-radius")?.unwrap_or(options.passage_radius);
    options.join_rooms = !args.has("no-passages");
    let map = CaveMap::generate(columns, rows, &options, &job.read_options.limits)?;
    job.write(folder.join("map.txt"), map_text(&map));
    Ok(map)
}

fn map_text(map: &CaveMap) -> String {
    let cell = |column, row| if map.is_rock(column, row) { '#' } else { '.' };
    let line = |row| (0..map.columns()).map(move |column| cell(column, row)).chain(['\n']);
    (0..map.rows()).flat_map(line).collect()
}

/// A loop a line. Each is turned round, so that the shoelace formula over `[x, z]` is positive
/// for an outer edge and negative for a hole.
pub fn outlines_json(outlines: &Outlines) -> String {
    let line = |outline: Outline<'_>| {
        let points = outline.points.iter().rev().map(|point| format!("[{}, {}]", point.x, point.z));
        format!("\n  [{}]", points.collect::<Vec<_>>().join(", "))
    };
    format!("{{\"outlines\": [{}\n]}}\n", outlines.iter().map(line).collect::<Vec<_>>().join(","))
}

/// In the order of a cave's material numbers.
pub fn materials() -> Materials {
    let mut materials = Materials::default();
    materials.add("top", [0.2, 0.22, 0.25, 1.0]);
    materials.add("walls", [0.55, 0.3, 0.16, 1.0]);
    materials.add("floor", [0.8, 0.7, 0.5, 1.0]);
    materials
}

/// Seen steeply, with row 0 at the back. Outer edges are black, and holes blue.
pub fn draw(meshes: &[&Mesh], outlines: &Outlines) -> Picture {
    let (mut picture, materials) = (Picture::default(), materials());
    picture.eye = Vec3::new(0.12, 1.0, 0.6);
    meshes.iter().for_each(|mesh| picture.model(mesh, &materials, Vec3::ZERO));
    for outline in outlines.iter() {
        picture.ring(outline.points, if outline.is_hole { BLUE } else { INK }, 1.0);
    }
    picture
}
