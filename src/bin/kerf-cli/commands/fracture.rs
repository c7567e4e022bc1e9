//! `fracture`: breaks a model into Voronoi cells.

use super::{Command, slice};
use crate::args::{Args, FORMAT, Flag};
use crate::failure::{Failure, Result};
use crate::hulls;
use crate::job::Job;
use crate::pieces::Pieces;
use crate::progress::Progress;
use crate::summary::Record;
use kerf::files::{Materials, Model};
use kerf::geometry::InstructionSet;
use kerf::glam::DVec3;
use kerf::slice::{Contact, FractureOptions, Impact, Pattern, Roughness, Scatter, Sites, fracture};
use std::path::Path;
use std::time::Instant;

pub const PATTERN: Flag =
    Flag::value("pattern", "stone|glass|wood|brick", "how the material cracks (default stone)");
pub const DIRECTION: Flag =
    Flag::value("direction", "X,Y,Z", "wood's grain, or upwards for bricks");
pub const CAPS: Flag =
    Flag::value("caps", "closed|all|none", "which shells get inner faces (default closed)");
pub const MIN_VOLUME: Flag = Flag::value("min-volume", "V", "drop smaller pieces");

pub const COMMAND: Command = Command {
    name: "fracture",
    about: "break a model into closed pieces, with their convex colliders and contacts",
    usage: "FILE --pieces N --seed S [--impact X,Y,Z,RADIUS]... [--local] [--hulls] --out DIR",
    takes_file: true,
    flags: &[
        Flag::value("pieces", "N", "how many cells; one that holds islands gives several pieces"),
        Flag::value("seed", "S", "a whole number that picks the cells"),
        Flag::repeated("impact", "X,Y,Z,RADIUS", "crowd the cells around a point"),
        Flag::switch("local", "break only what is within each impact's radius; piece-0 stays"),
        PATTERN,
        DIRECTION,
        Flag::value("rough", "DEPTH", "let the cracks stray this far from flat"),
        Flag::value("rough-scale", "LENGTH", "the distance between their bumps (default 4 depths)"),
        Flag::value("out", "DIR", "the folder for piece-N.glb, their hulls and contacts.json"),
        Flag::switch("connected", "split each cell by connectivity alone"),
        Flag::switch("hulls", "give each piece its convex hull"),
        Flag::value("max-hulls", "N", "decompose each piece into at most N hulls"),
        hulls::TRIANGLES,
        hulls::INSET,
        CAPS,
        super::slice::LIDS,
        MIN_VOLUME,
        FORMAT,
    ],
    run,
};

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (file, folder) = (args.file()?, args.required_path("out")?);
    let count = args.number("pieces")?.ok_or_else(|| args.missing("pieces"))?;
    let seed = args.number("seed")?.ok_or_else(|| args.missing("seed"))?;
    let impact = |[x, y, z, radius]: [f64; 4]| Impact {
        point: DVec3::new(x, y, z).as_vec3(),
        radius: radius as f32,
    };
    let impacts: Vec<_> = args.lists("impact")?.into_iter().map(impact).collect();
    let (mut scatter, mut options) = (Scatter::new(count, seed), options(args)?);
    scatter.impact = impacts.first().copied();
    match (options.local, impacts.len()) {
        (true, 0) => return Err(args.missing("impact")),
        (false, 2..) => {
            return Err(Failure::Usage("--impact is given twice, which takes --local".into()));
        }
        _ => {}
    }
    let Model { mesh, materials, hulls, .. } =
        slice::read_for_cutting(job, file, &mut options.slice)?;
    job.summary.put("input_volume", mesh.mass_properties().volume);
    if options.local {
        let hulls = hulls::for_cutting(args, &mesh, hulls)?;
        let (mut pieces, start) = (Pieces::whole(mesh, hulls), Instant::now());
        hit(job, &mut pieces, (scatter, &impacts), options)?;
        let microseconds = start.elapsed().as_micros() as u64;
        job.summary.put("unbroken_pieces", pieces.unbroken());
        return finish(job, folder, pieces, materials, microseconds);
    }

    let start = Instant::now();
    let cut = fracture(&mesh, &Sites::Scattered(scatter), &options)?;
    let microseconds = start.elapsed().as_micros() as u64;

    let center = scatter.impact.map_or(mesh.bounds().center(), |impact| impact.point);
    let contacts = cut.contacts.iter().map(describe).collect();
    job.write(
        folder.join("contacts.json"),
        Record::default().table("contacts", contacts).to_json(),
    );
    job.summary.put("contacts", cut.contacts.len());
    finish(job, folder, Pieces::shattered(&cut, center), materials, microseconds)
}

pub fn pattern(args: &Args) -> Result<Pattern> {
    let direction = args.lists("direction")?.pop().map(|it| DVec3::from(it).as_vec3());
    let patterns = [
        ("stone", Pattern::Stone),
        ("glass", Pattern::Glass),
        ("wood", Pattern::Wood { grain: direction }),
        ("brick", Pattern::Brick { up: direction }),
    ];
    let pattern = args.choice("pattern", &patterns)?.unwrap_or_default();
    if matches!(pattern, Pattern::Stone | Pattern::Glass) {
        args.refuse_any(&["direction"], "is for --pattern wood or brick")?;
    }
    Ok(pattern)
}

fn options(args: &Args) -> Result<FractureOptions> {
    let mut options = FractureOptions::default();
    (options.max_hulls, options.slice) = (hulls::count_for_pieces(args)?, slice::options(args)?);
    options.local = args.has("local");
    options.pattern = pattern(args)?;
    options.roughness = args.number("rough")?.filter(|&depth| depth != 0.0).map(Roughness::new);
    match &mut options.roughness {
        Some(roughness) => roughness.scale = args.number("rough-scale")?.unwrap_or(roughness.scale),
        None => args.refuse_any(&["rough-scale"], "needs --rough")?,
    }
    Ok(options)
}

/// Each impact has the seed after the last one's.
fn hit(
    job: &mut Job,
    pieces: &mut Pieces,
    (mut scatter, impacts): (Scatter, &[Impact]),
    mut options: FractureOptions,
) -> Result<()> {
    let progress = Progress::new("Breaking", impacts.len());
    for (&impact, number) in impacts.iter().zip(1..) {
        scatter.impact = Some(impact);
        let has_met = pieces.damage(options.slice.limits, |mesh, hulls| {
            options.slice.hulls = hulls.to_vec();
            fracture(mesh, &Sites::Scattered(scatter), &options)
        })?;
        if !has_met {
            job.warn(format!("impact {number} breaks nothing"));
        }
        scatter.seed = scatter.seed.wrapping_add(1);
        progress.advance(1);
    }
    pieces.put_largest_first();
    if pieces.unbroken() == 0 {
        job.warn("nothing stays: every piece is a shard".into());
    }
    Ok(())
}

pub fn finish(
    job: &mut Job,
    folder: &Path,
    pieces: Pieces,
    materials: Materials,
    microseconds: u64,
) -> Result<()> {
    let rows = pieces.write(job, folder, &materials)?;
    job.summary
        .put("dropped_pieces", pieces.dropped_pieces)
        .put("simd", InstructionSet::current().name())
        .put("microseconds", microseconds)
        .table("pieces", rows);
    job.picture(|| pieces.draw(&materials));
    Ok(())
}

fn describe(contact: &Contact) -> Record {
    Record::default()
        .with("pieces", contact.pieces)
        .with("area", contact.area)
        .with("center", contact.center.to_array())
        .with("normal", contact.normal.to_array())
}
