//! `fracture`: breaks a model into Voronoi cells.

use super::{Command, slice};
use crate::args::{Args, FORMAT, Flag};
use crate::failure::Result;
use crate::hulls;
use crate::job::Job;
use crate::pieces::Pieces;
use crate::summary::Record;
use kerf::files::Model;
use kerf::geometry::InstructionSet;
use kerf::glam::DVec3;
use kerf::slice::{Contact, FractureOptions, Impact, Scatter, Sites, fracture};
use std::time::Instant;

pub const COMMAND: Command = Command {
    name: "fracture",
    about: "break a model into closed pieces, with their convex colliders and contacts",
    usage: "FILE --pieces N --seed S [--hulls] --out DIR",
    takes_file: true,
    flags: &[
        Flag::value("pieces", "N", "how many cells; one that holds islands gives several pieces"),
        Flag::value("seed", "S", "a whole number that picks the cells"),
        Flag::value("impact", "X,Y,Z,RADIUS", "crowd the cells around a point"),
        Flag::value("out", "DIR", "the folder for piece-N.glb, their hulls and contacts.json"),
        Flag::switch("connected", "split each cell by connectivity alone"),
        Flag::switch("hulls", "give each piece its convex hull"),
        Flag::value("max-hulls", "N", "decompose each piece into at most N hulls"),
        hulls::TRIANGLES,
        hulls::INSET,
        Flag::value("caps", "closed|all|none", "which shells get inner faces (default closed)"),
        super::slice::LIDS,
        Flag::value("min-volume", "V", "drop smaller pieces"),
        FORMAT,
    ],
    run,
};

fn run(args: &Args, job: &mut Job) -> Result<()> {
    let (file, folder) = (args.file()?, args.required_path("out")?);
    let count = args.number("pieces")?.ok_or_else(|| args.missing("pieces"))?;
    let seed = args.number("seed")?.ok_or_else(|| args.missing("seed"))?;
    let mut scatter = Scatter::new(count, seed);
    scatter.impact = args.lists("impact")?.pop().map(|[x, y, z, radius]: [f64; 4]| Impact {
        point: DVec3::new(x, y, z).as_vec3(),
        radius: radius as f32,
    });
    let mut options = FractureOptions::default();
    (options.max_hulls, options.slice) = (hulls::count_for_pieces(args)?, slice::options(args)?);
    let Model { mesh, materials, .. } = slice::read_for_cutting(job, file, &mut options.slice)?;

    let start = Instant::now();
    let cut = fracture(&mesh, &Sites::Scattered(scatter), &options)?;
    let microseconds = start.elapsed().as_micros() as u64;

    let center = scatter.impact.map_or(mesh.bounds().center(), |impact| impact.point);
    let pieces = Pieces::shattered(&cut, center);
    let rows = pieces.write(job, folder, &materials)?;
    let contacts = cut.contacts.iter().map(describe).collect();
    job.write(
        folder.join("contacts.json"),
        Record::default().table("contacts", contacts).to_json(),
    );
    job.summary
        .put("input_volume", mesh.mass_properties().volume)
        .put("contacts", cut.contacts.len())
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
